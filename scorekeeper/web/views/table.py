"""The screens that stay open during a game: the sheet with its pad, and the board."""

from flask import Blueprint, Response, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.errors import NotFound
from scorekeeper.games import GAMES
from scorekeeper.scorebook.scored import load
from scorekeeper.web import access, live
from scorekeeper.web.delivery import unless_unchanged
from scorekeeper.web.invitations import invitations
from scorekeeper.web.views import past_game

blueprint = Blueprint("table", __name__, url_prefix="/games/<game:game_id>")


@blueprint.get("")
def show(game_id: str) -> ResponseReturnValue:
    if page := past_game.reading_page(game_id):
        return page
    try:
        drawn = live.table(game_id)
    except NotFound:
        scored = load(access.book_id(), game_id, deleted_too=True)
        return render_template("games/deleted.html", scored=scored), 404
    return render_template(
        "table/show.html", game_id=game_id, game=GAMES[drawn.kind], table=drawn.html
    )


@blueprint.get("/live")
def poll(game_id: str) -> Response:
    return unless_unchanged(live.tag(), lambda: Response(live.table(game_id).html))


@blueprint.get("/board")
def board(game_id: str) -> ResponseReturnValue:
    scored = load(access.book_id(), game_id)
    if scored.game.followed_by:
        return redirect(url_for(".board", game_id=scored.game.followed_by))
    return render_template("table/board.html", scored=scored)


@blueprint.get("/board/live")
def poll_board(game_id: str) -> Response:
    def totals() -> Response:
        scored = load(access.book_id(), game_id)
        return Response(render_template("table/board_live.html", scored=scored))

    return unless_unchanged(live.tag(), totals)


@blueprint.get("/invite")
def invite(game_id: str) -> str:
    return render_template("table/invite.html", game_id=game_id, invitations=invitations(game_id))
