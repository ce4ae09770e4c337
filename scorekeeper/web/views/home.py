"""The way in: keys, and the games in progress."""

import re

from flask import Blueprint, Response, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import Unauthorized

from scorekeeper.scorebook import history
from scorekeeper.store import health
from scorekeeper.store.models import ID_PATTERN
from scorekeeper.web import access
from scorekeeper.web.forms.books import KeyForm

blueprint = Blueprint("home", __name__)


@blueprint.get("/")
@access.open_to_all
def index() -> str:
    held = access.held()
    if not held:
        return render_template("home/key.html", form=KeyForm(), error=None)
    g.access = held[0]
    return render_template("home/index.html", games=history.in_progress(access.book_id()))


@blueprint.get("/join/<key>")
@access.open_to_all
def join(key: str) -> ResponseReturnValue:
    try:
        access.hold(key)
    except Unauthorized:
        # Redirected too, so that a mistyped key is not the Referer of what the page loads.
        return redirect(url_for(".type_key", unknown=1))
    game_id = request.args.get("game", "")
    is_game = re.fullmatch(ID_PATTERN, game_id)
    return redirect(url_for("table.show", game_id=game_id) if is_game else url_for(".index"))


@blueprint.route("/join", methods=["GET", "POST"])
@access.open_to_all
def type_key() -> ResponseReturnValue:
    form, error = KeyForm(request.form), access.UNKNOWN_KEY if "unknown" in request.args else None
    if request.method == "POST":
        try:
            access.hold(form.key.data or "")
            return redirect(url_for(".index"), 303)
        except Unauthorized:
            error = access.UNKNOWN_KEY
    return render_template("home/key.html", form=form, error=error), 401 if error else 200


@blueprint.get("/healthz")
@access.open_to_all
def healthz() -> Response:
    health.check()
    return Response("ok\n", mimetype="text/plain")
