"""Sync a phone with the server: send it the game, and take in its outbox."""

from typing import Annotated

from flask import Blueprint, Response, g, request
from flask.typing import ResponseReturnValue
from pydantic import Field

from scorekeeper.errors import NotFound
from scorekeeper.games import card_game
from scorekeeper.games.shapes import MAX_PLAYERS, Name, Position, Shape, SideNames
from scorekeeper.games.sheet import Setup
from scorekeeper.scorebook import entries, erasing, just_saved, outbox
from scorekeeper.scorebook.days import Day
from scorekeeper.scorebook.events.former import TABLE_GONE
from scorekeeper.scorebook.outbox.operations import Id, Milliseconds
from scorekeeper.scorebook.scored import load
from scorekeeper.store.models import Json
from scorekeeper.web.http import errors
from scorekeeper.web.http.parsing import json_body
from scorekeeper.web.http.responses import etag, unless_unchanged
from scorekeeper.web.security import access
from scorekeeper.web.table import held_game

DELETED = "This game has been deleted. History has a list of deleted games, to bring it back."

blueprint = Blueprint("held", __name__, url_prefix="/games")


class Outbox(Shape):
    operations: Annotated[list[outbox.Operation], Field(max_length=outbox.MAX_OPERATIONS)]
    brief: bool = False  # The answer may leave out the rows that the phone holds.


class BegunGame(Shape):
    id: Id
    game: str
    players: Annotated[list[Name], Field(max_length=MAX_PLAYERS)]
    rules: Json | None = None
    played_on: Day | None = None
    first_dealer: Position = 0
    side_names: SideNames | None = None
    rematch_of: Id | None = None
    in_play: bool = False
    at: Milliseconds | None = None


@blueprint.errorhandler(NotFound)
def _no_game(error: NotFound) -> ResponseReturnValue:
    """Tell apart a game that is erased, one that may be brought back, and one that was lost."""
    if str(error) == erasing.ERASED or erasing.is_erased(
        (request.view_args or {}).get("game_id", "")
    ):
        return errors.answer(erasing.ERASED, 404, erased=True)
    if str(error) == TABLE_GONE:
        return errors.answer(TABLE_GONE, 404, deleted=True)
    if "access" in g:
        return errors.answer(DELETED, 404, deleted=True)
    return errors.answer(str(error), 404)


@blueprint.before_app_request
def _note_the_device() -> None:
    device = request.cookies.get("device", "")
    if request.method == "POST" and device.isalnum():
        entries.sign_as(device[:16])


@blueprint.get("/<game:game_id>/held")
def poll(game_id: str) -> Response:
    mine = access.current()
    return unless_unchanged(
        access.tag_of(mine.stamp), lambda: held_game.reply(load(mine.book_id, game_id))
    )


@blueprint.post("/<game:game_id>/held")
@access.for_scripts
@access.for_tables
@access.for_former_tables
def deliver(game_id: str) -> Response:
    sent, mine = Outbox.parse(json_body()), access.current()
    tag = request.headers.get("If-None-Match", "")

    def has_seen(stamp: str) -> bool:
        return stamp in tag  # The game's part of it: a rename since has changed no entry.

    is_current = tag == etag(access.tag_of(mine.stamp))
    held = just_saved.find(game_id, mine.stamp) if sent.brief and is_current else None
    scored, done, same, question = outbox.deliver(mine.book_id, game_id, sent.operations, has_seen)
    first_row = held.rows_kept_in(scored.written, scored.sheet) if held else 0
    return held_game.reply(scored, first_row, done=done, same=same, question=question)


@blueprint.post("/start")
@access.for_scripts
def start() -> Response:
    new = BegunGame.parse(json_body())
    game = card_game(new.game)
    rules, teams = game.rules.parse(new.rules or {}), new.side_names or ()
    setup = Setup(new.players, rules, len(new.players), new.first_dealer, teams)
    day = new.played_on or access.today()
    return held_game.reply(
        outbox.start(
            access.book_id(), new.id, game, setup, day, new.rematch_of, new.in_play, new.at
        )
    )
