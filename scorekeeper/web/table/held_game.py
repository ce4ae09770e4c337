"""The copy of a game that a phone holds: the `Game` of `static/js/sync/types.d.ts`."""

from flask import Response

from scorekeeper import currencies
from scorekeeper.files.exports.game_json import held_json
from scorekeeper.scorebook.scored import ScoredGame
from scorekeeper.store.models import Json
from scorekeeper.web.http.responses import etag, json_answer
from scorekeeper.web.security import access


def as_json(scored: ScoredGame, first_row: int = 0) -> Json:
    mine = access.current()
    tag = etag(access.tag_of(scored.game.stamp))
    for_me = {"book": mine.book_id, "can_score": mine.can_score, "sign": currencies.sign()}
    return held_json(scored, first_row) | {"tag": tag, **for_me}


def reply(scored: ScoredGame, first_row: int = 0, **more: object) -> Response:
    return json_answer({"game": as_json(scored, first_row), "first_row": first_row, **more})
