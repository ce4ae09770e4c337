"""Each player's page, and looking after their name."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.errors import Illegal, Malformed
from scorekeeper.scorebook import careers, players
from scorekeeper.web import access
from scorekeeper.web.forms.books import NameForm
from scorekeeper.web.forms.fields import check, filled
from scorekeeper.web.forms.players import MergeForm

blueprint = Blueprint("players", __name__, url_prefix="/players")


@blueprint.get("")
def index() -> str:
    return render_template("players/index.html", players=players.everyone(access.book_id()))


@blueprint.get("/<row:player_id>")
def show(player_id: int) -> str:
    book_id = access.book_id()
    player = players.get(book_id, player_id)
    return render_template(
        "players/show.html", player=player, careers=careers.of_player(book_id, player_id)
    )


@blueprint.get("/<row:player_id>/edit")
@access.for_scorers
def edit(player_id: int, error: Exception | None = None) -> ResponseReturnValue:
    player = players.get(access.book_id(), player_id)
    page = render_template(
        "players/edit.html",
        player=player,
        form=NameForm(filled({"name": player.name, **request.form})),
        merge=MergeForm(request.form),
        others=[item for item in players.names(player.book_id).items() if item[0] != player_id],
        error=error,
    )
    return page, 422 if error else 200


@blueprint.post("/<row:player_id>/edit")
def rename(player_id: int) -> ResponseReturnValue:
    try:
        players.rename(access.book_id(), player_id, NameForm(request.form).name.data or "")
    except (Malformed, Illegal) as refusal:
        return edit(player_id, refusal)
    return _show(player_id, "Renamed, in every past game too.")


@blueprint.post("/<row:player_id>/merge")
def merge(player_id: int) -> ResponseReturnValue:
    form = MergeForm(request.form)
    try:
        check(form)
        players.merge(access.book_id(), player_id, form.into.data or 0)
    except (Malformed, Illegal) as refusal:
        return edit(player_id, refusal)
    return _show(form.into.data or 0, "Merged: the games of both are now here.")


@blueprint.post("/<row:player_id>/<any(archive, unarchive):action>")
def archive(player_id: int, action: str) -> ResponseReturnValue:
    players.archive(access.book_id(), player_id, action == "archive")
    archived = "Archived: not offered for new games, but every result stays."
    return _show(player_id, archived if action == "archive" else "Offered for new games again.")


def _show(player_id: int, message: str) -> ResponseReturnValue:
    flash(message)
    return redirect(url_for(".show", player_id=player_id), 303)
