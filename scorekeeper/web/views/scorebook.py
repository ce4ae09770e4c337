"""Looking after a scorebook, and the ones that this device holds."""

from typing import Literal
from zoneinfo import available_timezones

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.errors import Illegal, Malformed, NotFound
from scorekeeper.scorebook import books, presets
from scorekeeper.web import access
from scorekeeper.web.forms.books import NameForm, ScorebookForm
from scorekeeper.web.forms.fields import filled
from scorekeeper.web.invitations import invitations

blueprint = Blueprint("scorebook", __name__, url_prefix="/scorebook")


def _back(message: str) -> ResponseReturnValue:
    flash(message)
    return redirect(url_for(".settings"), 303)


@blueprint.get("")
def settings() -> str:
    book_id = access.book_id()
    return render_template(
        "scorebook/settings.html", held=access.held(), presets=presets.saved(book_id)
    )


@blueprint.get("/keys")
def keys() -> str:
    return render_template("scorebook/keys.html", invitations=invitations())


@blueprint.post("/keys/<any(score, watch):which>")
def replace_key(which: Literal["score", "watch"]) -> ResponseReturnValue:
    key = books.replace_key(access.book_id(), which)
    access.hold(key)
    flash(f"The {which} key is new. Other devices that came in with the old one are locked out.")
    return redirect(url_for(".keys"), 303)


@blueprint.route("/name", methods=["GET", "POST"])
@access.for_scorers
def rename() -> ResponseReturnValue:
    mine, error = access.current(), None
    form = ScorebookForm(request.form or filled({"name": mine.name, "time_zone": mine.time_zone}))
    if request.method == "POST":
        try:
            books.describe(mine.book_id, form.name.data or "", form.time_zone.data)
            return _back("Saved.")
        except (Malformed, Illegal) as refusal:
            error = refusal
    zones = sorted(available_timezones())
    page = render_template("scorebook/name.html", form=form, zones=zones, error=error)
    return page, 422 if error else 200


@blueprint.route("/new", methods=["GET", "POST"])
@access.for_scorers
def add() -> ResponseReturnValue:
    form, error = NameForm(request.form), None
    if request.method == "POST":
        try:
            zone = access.device_zone()
            access.hold(books.add(form.name.data or "", zone.key if zone else None).score_key)
            return redirect(url_for("home.index"), 303)
        except (Malformed, Illegal) as refusal:
            error = refusal
    return render_template("scorebook/new.html", form=form, error=error), 422 if error else 200


@blueprint.post("/<row:book_id>/use")
@access.for_watchers
def switch(book_id: int) -> ResponseReturnValue:
    access.hold(_held(book_id).key)
    return redirect(url_for("home.index"), 303)


@blueprint.post("/<row:book_id>/leave")
@access.for_watchers
def leave(book_id: int) -> ResponseReturnValue:
    flash(f"This device has left “{_held(book_id).name}”. Its key opens it again.")
    access.let_go(book_id)
    return redirect(url_for("home.index"), 303)


def _held(book_id: int) -> access.Access:
    for book in access.held():
        if book.book_id == book_id:
            return book
    raise NotFound("This device does not hold that scorebook; join it with its key.")


@blueprint.post("/presets/<row:preset_id>/delete")
def remove_preset(preset_id: int) -> ResponseReturnValue:
    presets.remove(access.book_id(), preset_id)
    return _back("The preset is gone. Games played under it keep their rules.")
