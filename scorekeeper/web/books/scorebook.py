"""A scorebook's settings and keys, and switching between those that a device holds."""

import re
from typing import Literal
from zoneinfo import available_timezones

from flask import Blueprint, Response, flash, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper import currencies
from scorekeeper.errors import Illegal
from scorekeeper.files import exports
from scorekeeper.games import GAMES
from scorekeeper.scorebook import books, erasing, house_rules, long_writes, presets
from scorekeeper.scorebook.events.keys import has_many_passes
from scorekeeper.store.database import writing
from scorekeeper.store.models import ID_PATTERN
from scorekeeper.text import clean_name
from scorekeeper.web.books.forms import DeleteForm, HouseRulesForm, ScorebookForm
from scorekeeper.web.http import edits
from scorekeeper.web.http.attachments import download
from scorekeeper.web.http.errors import Attempt, form_page
from scorekeeper.web.http.fields import NameForm, filled
from scorekeeper.web.http.responses import go_to
from scorekeeper.web.http.slow_work import slow_work
from scorekeeper.web.security import access, keyring
from scorekeeper.web.security.invitations import invitations
from scorekeeper.web.settings import settings as host

blueprint = Blueprint("scorebook", __name__)


@blueprint.get("/scorebook")
def settings() -> str:
    saved = presets.saved(access.book_id())
    return render_template("books/scorebook/settings.html", held=keyring.held(), presets=saved)


@blueprint.get("/scorebook/keys")
def keys() -> str:
    if access.current().can_score:
        keyring.add_spare()
    return render_template("books/scorebook/keys.html", invitations=invitations())


@blueprint.get("/scorebook/card")
@access.for_scorers
def card() -> str:
    return render_template("books/scorebook/card.html", invitation=invitations()[0])


@blueprint.get("/scorebook/card.png")
@access.for_scorers
@slow_work
def card_picture() -> Response:
    invitation = invitations()[0]
    details = (access.current().name, invitation.key, invitation.address, invitation.link)
    return download(exports.key_card_png(*details), "scorekeeper-key", "png")


@blueprint.post("/scorebook/keys/<any(score, watch):which>")
def replace_key(which: Literal["score", "watch"]) -> ResponseReturnValue:
    mine = access.current()
    spare = keyring.next_score_key() if which == "score" else None
    with long_writes.removing(mine.book_id, has_many_passes(mine.book_id)) as leftovers:
        key = books.replace_key(mine.book_id, which, spare)
        leftovers.passes = which
        if which == "score":
            books.set_on_one_device(mine.book_id, host().open)
    if which == "score":
        keyring.replace(mine.key, key)
    notice = f"The {which} key is new. Other devices that came in with the old one are locked out."
    return go_to(".keys", notice)


def _details(book_id: int) -> dict[str, str]:
    book = books.get(book_id)
    return {"name": book.name, "time_zone": book.time_zone or "", "currency": book.currency}


@blueprint.route("/scorebook/name", methods=["GET", "POST"])
@access.for_scorers
def rename() -> ResponseReturnValue:
    book_id = access.book_id()
    form = ScorebookForm(request.form or filled(_details(book_id)))
    with Attempt() as attempt:
        if request.method == "POST":
            name, zone = clean_name(form.name.data or ""), form.time_zone.data or ""
            with writing(book_id):
                details = _details(book_id)
                typed = {"name": name, "time_zone": zone}
                typed["currency"] = (form.currency.data or details["currency"]).strip().upper()
                details |= edits.changed_values(details, typed)
                books.set_currency(book_id, details.pop("currency"))
                books.update_details(book_id, **details, unique=not host().open)
            return go_to(".settings", "Saved.")
    lists = {"zones": sorted(available_timezones()), "currencies": currencies.CODES}
    return form_page(
        "books/scorebook/name.html", attempt.error, form=form, shown=_details(book_id), lists=lists
    )


def _house_rules(book_id: int) -> dict[str, str]:
    return {key: house_rules.of(book_id, key) for key in GAMES}


@blueprint.route("/scorebook/house-rules", methods=["GET", "POST"])
@access.for_scorers
def edit_house_rules() -> ResponseReturnValue:
    book_id = access.book_id()
    form = HouseRulesForm(request.form or filled(_house_rules(book_id)))
    with Attempt() as attempt:
        if request.method == "POST":
            typed = house_rules.tidy({field.name: field.data for field in form if field.raw_data})
            with writing(book_id):
                house_rules.save(book_id, edits.changed_values(_house_rules(book_id), typed))
            if re.fullmatch(ID_PATTERN, game_id := request.args.get("from_game", "")):
                return go_to("games.rules", "Saved.", game_id=game_id)
            return go_to(".settings", "Saved.")
    shown = _house_rules(book_id)
    return form_page("books/scorebook/house_rules.html", attempt.error, form=form, shown=shown)


@blueprint.route("/scorebook/new", methods=["GET", "POST"])
@access.for_scorers
def add() -> ResponseReturnValue:
    form = NameForm(request.form)
    with Attempt() as attempt:
        if request.method == "POST":
            made = keyring.hold_new_book(form.name.data or "")
            return go_to("home.index", book=made.book_id)
    return form_page("books/scorebook/new.html", attempt.error, form=form)


@blueprint.post("/scorebook/<row:book_id>/use")
@access.for_watchers
def switch(book_id: int) -> ResponseReturnValue:
    keyring.hold(access.current().key)
    return go_to("home.index")


@blueprint.route("/scorebook/<row:book_id>/leave", methods=["GET", "POST"])
@access.for_watchers
def leave(book_id: int) -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("books/scorebook/leave.html")
    return _forget(f"This device has left “{access.current().name}”. Its key opens it again.")


@blueprint.route("/scorebook/<row:book_id>/delete", methods=["GET", "POST"])
@access.for_scorers
def delete(book_id: int) -> ResponseReturnValue:
    form, error = DeleteForm(request.form), None
    if request.method == "POST":
        if form.confirms(access.current().name):
            slow_work(erasing.delete_book)(book_id)
            return _forget("The scorebook is deleted for good.")
        error = Illegal(f"Type “{access.current().name}” to delete this scorebook.")
    return form_page("books/scorebook/delete.html", error, form=form, size=books.size(book_id))


def _forget(message: str) -> ResponseReturnValue:
    """Drop the scorebook's key, and have the next page clear what the browser kept of it."""
    mine = access.current()
    keyring.forget(mine.key, mine.watch_key)
    flash(str(mine.book_id), "forget-book")
    return go_to("home.index", message, book=None)


@blueprint.post("/games/<game:game_id>/purge")
def purge_game(game_id: str) -> ResponseReturnValue:
    erasing.purge_game(access.book_id(), game_id)
    flash(game_id, "erased")
    return go_to("history.index", "The game is deleted for good.")


@blueprint.post("/scorebook/presets/<row:preset_id>/delete")
def remove_preset(preset_id: int) -> ResponseReturnValue:
    presets.remove(access.book_id(), preset_id)
    return go_to(".settings", "The preset is gone. Games played under it keep their rules.")
