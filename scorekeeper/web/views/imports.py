"""Bringing in a club's spreadsheet: choose it, look it over, import it, and perhaps undo it."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.errors import Conflict, Illegal, Malformed, Refused, TooLarge
from scorekeeper.files import importing
from scorekeeper.files.spreadsheets import MAX_BYTES, AmbiguousDates
from scorekeeper.text import count
from scorekeeper.web import access, errors
from scorekeeper.web.forms.files import MAX_CARRIED, MAX_UPLOAD, ImportForm, uploaded

TOO_LARGE = f"An import can be {MAX_BYTES >> 20} MB; split this file into smaller ones."

blueprint = Blueprint("imports", __name__, url_prefix="/imports")


@blueprint.get("")
@access.for_scorers
def index() -> ResponseReturnValue:
    return _index(None)


def _index(error: Refused | None) -> ResponseReturnValue:
    page = render_template(
        "imports/index.html",
        games=importing.importable(),
        imports=importing.listed(access.book_id()),
        error=error,
    )
    return page, errors.status_of(error) if error else 200


@blueprint.post("/upload")
@access.takes_up_to(MAX_UPLOAD)
def upload() -> ResponseReturnValue:
    form = ImportForm(request.form)
    try:
        form.carry(*uploaded(TOO_LARGE))
    except (Malformed, TooLarge) as refusal:
        return _index(refusal)
    return _preview(form)


@blueprint.post("/preview")
@access.takes_up_to(MAX_CARRIED)
def preview() -> ResponseReturnValue:
    return _preview(ImportForm(request.form))


def _preview(form: ImportForm, error: Conflict | None = None) -> ResponseReturnValue:
    ticked = set() if error else set(form.merge.given)
    try:
        [plan] = importing.plan(access.book_id(), form.card_game(), [form.source()], ticked)
    except Conflict as refusal:
        return _preview(form, refusal)
    except AmbiguousDates as doubt:
        return render_template("imports/dates.html", form=form, doubt=doubt)
    except (Malformed, Illegal, TooLarge) as refusal:
        return _index(refusal)
    page = render_template("imports/preview.html", form=form, plan=plan, error=error)
    return page, 409 if error else 200


@blueprint.post("")
@access.takes_up_to(MAX_CARRIED)
def add() -> ResponseReturnValue:
    form = ImportForm(request.form)
    try:
        sources, ticked = [form.source()], set(form.merge.given)
        [plan] = importing.store(access.book_id(), form.card_game(), sources, ticked)
    except Conflict as refusal:
        return _preview(form, refusal)
    except (Malformed, Illegal, TooLarge) as refusal:
        return _index(refusal)
    added = count(len(plan.new_rows), "game")
    flash(f"{plan.file_name}: {added} added, {plan.already_there:,} already there.")
    return redirect(url_for(".index"), 303)


@blueprint.post("/<row:import_id>/undo")
def undo(import_id: int) -> ResponseReturnValue:
    importing.undo(access.book_id(), import_id)
    flash("The import is undone. Its file can be imported again.")
    return redirect(url_for(".index"), 303)
