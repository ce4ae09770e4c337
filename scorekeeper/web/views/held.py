"""What a phone's script asks for: the game that it holds, and taking in its outbox."""

from flask import Blueprint, Response, request
from pydantic_core import to_json

from scorekeeper.files.game_json import held_json
from scorekeeper.scorebook import entries
from scorekeeper.scorebook.scored import ScoredGame, load
from scorekeeper.store.models import Json
from scorekeeper.web import access
from scorekeeper.web.delivery import etag, unless_unchanged

blueprint = Blueprint("held", __name__, url_prefix="/games")


@blueprint.before_app_request
def _note_the_device() -> None:
    device = request.cookies.get("device", "")
    if request.method == "POST" and device.isalnum():
        entries.sign_as(device[:16])


@blueprint.app_template_global()
def held_game(scored: ScoredGame) -> Json:
    """Give the `Game` of `static/js/sync/types.d.ts`."""
    mine = access.current()
    tag = etag(_tag(scored.game.stamp))
    return held_json(scored) | {"tag": tag, "book": mine.book_id, "can_score": mine.can_score}


def _tag(stamp: str) -> str:
    return f"{stamp}-{'score' if access.current().can_score else 'watch'}"


def _reply(scored: ScoredGame, **more: object) -> Response:
    return Response(to_json({"game": held_game(scored), **more}), mimetype="application/json")


@blueprint.get("/<game:game_id>/held")
def poll(game_id: str) -> Response:
    mine = access.current()
    return unless_unchanged(_tag(mine.stamp), lambda: _reply(load(mine.book_id, game_id)))
