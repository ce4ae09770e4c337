"""Entries from the forms. With JavaScript the answer is the new table; without, a redirect."""

from hashlib import sha256

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from scorekeeper.errors import Conflict, Illegal, Malformed, Refused
from scorekeeper.games.sheet import Sheet
from scorekeeper.scorebook import entries, games, players
from scorekeeper.scorebook.scored import EntryRecord, ScoredGame, changing, load
from scorekeeper.web import access, errors, live
from scorekeeper.web.forms.entries import EntryForm, Placement
from scorekeeper.web.forms.fields import check, filled
from scorekeeper.web.forms.games import forms_of, pad_of

blueprint = Blueprint("entries", __name__, url_prefix="/games/<game:game_id>")


@blueprint.get("/entries/new")
@access.for_scorers
def new(game_id: str) -> str:
    scored, place = load(access.book_id(), game_id), Placement(request.args)
    return _page(scored, place, _form_class(scored, place)(_sheet_at(scored, place)))


@blueprint.get("/entries/<row:entry_id>")
@access.for_scorers
def edit(game_id: str, entry_id: int) -> str:
    scored = load(access.book_id(), game_id)
    written = entries.existing(scored, entry_id)
    kind = written.entry.kind if written.entry.kind in forms_of(scored.game.kind) else "pad"
    place = Placement(filled({"form": kind, "replaces": entry_id, "revision": written.revision}))
    form = _form_class(scored, place)(_sheet_at(scored, place), old=written.entry)
    return _page(scored, place, form)


@blueprint.post("/entries")
def save(game_id: str) -> ResponseReturnValue:
    place = Placement(request.form)
    try:
        with changing(access.book_id(), game_id) as scored:
            _save(scored, place)
    except (Malformed, Illegal, Conflict) as refusal:
        return _refuse(load(access.book_id(), game_id), place, refusal)
    return _done(scored)


def _save(scored: ScoredGame, place: Placement) -> None:
    check(place)
    key = _key(place)
    if key and scored.find(key):
        return
    raw = _form_class(scored, place)(_sheet_seen(scored, place), request.form).entry()
    try:
        if place.replaces.data is None:
            entries.record(scored, raw, key, place.number.data, place.before.data)
        else:
            entries.correct(scored, place.replaces.data, raw, place.revision.data)
    except entries.Overtaken as overtaken:
        if not (overtaken.theirs and entries.says_the_same(scored, overtaken.theirs, raw)):
            raise


def _key(place: Placement) -> str | None:
    """From the form's id and what is in it: after Back, one form can carry a different hand."""
    sent = [item for item in request.form.lists() if item[0] not in ("csrf_token", "number")]
    return sha256(ascii(sorted(sent)).encode()).hexdigest()[:16] if place.id.data else None


def _refuse(scored: ScoredGame, place: Placement, refusal: Refused) -> ResponseReturnValue:
    status, theirs = errors.status_of(refusal), None
    if isinstance(refusal, entries.Overtaken):
        theirs = refusal.theirs
    if errors.wants_json():
        return errors.answer(str(refusal), status, theirs=theirs and _described(scored, theirs))
    if theirs:
        place.revision.typed = str(theirs.revision)
    form_class = _form_class(scored, place)
    form = form_class(_sheet_at(scored, place), request.form)
    form.move_from(form_class(_sheet_seen(scored, place)))
    again = " Yours is below: save it again to keep it." if theirs else ""
    return _page(scored, place, form, f"{refusal}{again}"), status


def _described(scored: ScoredGame, written: EntryRecord) -> dict[str, str | int]:
    entry = written.entry
    text = entry.describe(scored.sheet.names)
    return {"id": written.id, "revision": written.revision, "text": text, "isHand": entry.is_hand}


@blueprint.post("/entries/withdraw")
def withdraw(game_id: str) -> ResponseReturnValue:
    """Undo a form that was sent without an answer, and so may or may not have been saved."""
    key = _key(Placement(request.form))
    if key is None:
        raise Malformed("Send the entry as it was sent before, with its id.")
    with changing(access.book_id(), game_id) as scored:
        if scored.find(key):
            entries.undo(scored, key)
    return _done(scored)


@blueprint.post("/bids")
def share_bids(game_id: str) -> ResponseReturnValue:
    try:
        with changing(access.book_id(), game_id) as scored:
            place = Placement(request.form)
            pad = pad_of(scored.game.kind)(scored.sheet, request.form)
            entries.check_next(scored, place.number.data)
            games.share_bids(scored, None if "clear" in request.form else pad.bids())
    except (Malformed, Illegal) as refusal:
        return _refuse(scored, place, refusal)
    return _done(scored)


@blueprint.post("/entries/<row:entry_id>/undo")
def undo(game_id: str, entry_id: int) -> ResponseReturnValue:
    with changing(access.book_id(), game_id) as scored:
        entries.undo(scored, entry_id, request.args.get("revision", type=int))
    return _done(scored, "Undone. The change log can bring it back.")


@blueprint.post("/entries/<row:entry_id>/delete")
def delete(game_id: str, entry_id: int) -> ResponseReturnValue:
    with changing(access.book_id(), game_id) as scored:
        written = scored.find(entry_id)
        if not (written and written.deleted):
            entries.delete(scored, entry_id, request.args.get("revision", type=int))
    return _done(scored, "Deleted. The change log can bring it back.")


@blueprint.post("/entries/<row:entry_id>/bring-back")
def bring_back(game_id: str, entry_id: int) -> ResponseReturnValue:
    with changing(access.book_id(), game_id) as scored:
        entries.bring_back(scored, entry_id)
    return _done(scored)


def _done(scored: ScoredGame, notice: str | None = None) -> ResponseReturnValue:
    if errors.wants_json():
        return live.after_change(scored)
    if notice:
        flash(notice)
    return redirect(url_for("table.show", game_id=scored.game.public_id), 303)


def _form_class(scored: ScoredGame, place: Placement) -> type[EntryForm]:
    form = forms_of(scored.game.kind).get(place.form.data or "pad")
    if form is None:
        raise NotFound
    return form


def _anchor(scored: ScoredGame, place: Placement) -> EntryRecord | None:
    entry_id = place.replaces.data or place.before.data
    return entries.existing(scored, entry_id) if entry_id else None


def _sheet_at(scored: ScoredGame, place: Placement) -> Sheet:
    anchor = _anchor(scored, place)
    return scored.sheet_before(anchor) if anchor else scored.sheet


def _sheet_seen(scored: ScoredGame, place: Placement) -> Sheet:
    """The sheet as it was on the phone, which another may have added to since."""
    if 0 < (number := place.number.data or 0) <= len(scored.entries):
        return scored.sheet_before(scored.entries[number - 1])
    return _sheet_at(scored, place)


def _page(scored: ScoredGame, place: Placement, form: EntryForm, error: str | None = None) -> str:
    anchor = _anchor(scored, place)
    return render_template(
        "entries/form.html",
        scored=scored,
        place=place,
        form=form,
        forms=forms_of(scored.game.kind),
        anchor=anchor,
        line=scored.sheet.lines[scored.entries.index(anchor)] if anchor else None,
        state=live.pad_state(scored, form.sheet),
        regulars=players.regulars(access.book_id()),
        error=error,
    )
