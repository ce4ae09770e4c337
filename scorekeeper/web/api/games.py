"""The API's games and their entries."""

from typing import Annotated, Any

from flask import Blueprint, Response, request, url_for
from pydantic import AfterValidator, Field

from scorekeeper.errors import Malformed
from scorekeeper.files.exports.game_json import Game, game_json
from scorekeeper.games import card_game
from scorekeeper.games.shapes import MAX_PLAYERS, Name, Note, Position, Shape, SideNames
from scorekeeper.games.sheet import Setup
from scorekeeper.games.spades.entries import Bids
from scorekeeper.scorebook import entries, games, lineup, presets
from scorekeeper.scorebook.answers import AnyRules, GameKey
from scorekeeper.scorebook.days import Day
from scorekeeper.scorebook.scored import ScoredGame, changing, load
from scorekeeper.store.models import Json
from scorekeeper.web.api.openapi import any_entry, described
from scorekeeper.web.http.parsing import Query, json_body
from scorekeeper.web.http.responses import json_answer, tagged, unless_unchanged
from scorekeeper.web.security import access

blueprint = Blueprint("api", __name__, url_prefix="/api/games")


def _usable_in_a_url(key: str) -> str:
    if not key.isprintable() or {"", ".", ".."} & set(key.split("/")):
        raise ValueError("Make an entry’s “id” from letters, digits and dashes.")
    return key


Key = Annotated[str, Field(min_length=1, max_length=128), AfterValidator(_usable_in_a_url)]
Ordinal = Annotated[int, Field(ge=1, le=1_000_000)]


class NewGame(Shape):
    game: GameKey
    players: Annotated[list[Name], Field(max_length=MAX_PLAYERS)]
    preset: Name | None = None
    rules: AnyRules | None = None
    played_on: Day | None = None
    first_dealer: Position = 0
    side_names: SideNames | None = None


class Amendment(Shape):
    rules: AnyRules | None = None
    played_on: Day | None = None
    note: Note | None = None
    players: Annotated[list[Name], Field(max_length=MAX_PLAYERS)] | None = None
    side_names: SideNames | None = None


class Addition(Shape):
    id: Key | None = None
    number: Ordinal | None = None
    before: Key | None = None


class Correction(Shape):
    id: Key | None = None
    number: Ordinal | None = None
    revision: Ordinal | None = None


class Deletion(Query):
    revision: int | None = None


def _take(shape: type[Shape], body: Json) -> dict[str, Any]:
    """Move a shape's fields out of the body, leaving the entry itself."""
    return {name: body.pop(name) for name in shape.model_fields if name in body}


def _tag(stamp: str) -> str:
    """Name one state of a game, which is the same to every key."""
    return stamp + access.current().book_stamp


def _game(scored: ScoredGame, status: int = 200) -> Response:
    return tagged(json_answer(game_json(scored), status), _tag(scored.game.stamp))


@blueprint.post("")
@described({201: Game}, body=NewGame)
def start() -> Response:
    """Start a game."""
    new, book_id = NewGame.parse(json_body()), access.book_id()
    game = card_game(new.game)
    rules = presets.rules_named(book_id, game, new.preset or "standard").changed(new.rules or {})
    setup = Setup(new.players, rules, len(new.players), new.first_dealer, new.side_names or ())
    scored = games.start(book_id, game, setup, new.played_on or access.today())
    response = _game(scored, 201)
    response.location = url_for(".show", game_id=scored.game.public_id)
    return response


@blueprint.get("/<game:game_id>")
@described({200: Game, 304: None})
def show(game_id: str) -> Response:
    """Read a game, unless If-None-Match has its ETag."""
    mine = access.current()
    return unless_unchanged(_tag(mine.stamp), lambda: _game(load(mine.book_id, game_id)))


@blueprint.patch("/<game:game_id>")
@described({200: Game}, body=Amendment)
def amend(game_id: str) -> Response:
    """Change a game's details, players, team names or rules, and score it again."""
    wanted = Amendment.parse(json_body())
    with changing(access.book_id(), game_id) as scored:
        games.amend(scored, options=wanted.rules, played_on=wanted.played_on, note=wanted.note)
        if wanted.players is not None:
            lineup.replace_players(scored, wanted.players)
        if wanted.side_names is not None:
            lineup.rename_sides(scored, wanted.side_names)
    return _game(scored)


@blueprint.delete("/<game:game_id>")
@described({200: Game})
def delete(game_id: str) -> Response:
    """Delete a game, until it is brought back."""
    return _game(games.set_deleted(access.book_id(), game_id, True))


@blueprint.post("/<game:game_id>/bring-back")
@described({200: Game})
def bring_back(game_id: str) -> Response:
    """Bring back a deleted game."""
    return _game(games.set_deleted(access.book_id(), game_id, False))


@blueprint.route("/<game:game_id>/bids", methods=["PUT", "DELETE"])
@access.for_tables
@described({200: Game}, body=Bids)
def share_bids(game_id: str) -> Response:
    """Show or withdraw the bids of the hand being played."""
    bids = json_body() if request.method == "PUT" else None
    with changing(access.book_id(), game_id) as scored:
        games.share_bids(scored, bids)
    return _game(scored)


@blueprint.post("/<game:game_id>/entries")
@access.for_tables
@described({200: Game, 201: Game}, body=any_entry(Addition))
def add_entry(game_id: str) -> Response:
    """Add an entry. The answer is 200 if its id was already there."""
    body = json_body()
    place = Addition.parse(_take(Addition, body))
    with changing(access.book_id(), game_id) as scored:
        added = entries.record(scored, body, place.id, place.number, place.before)
    return _game(scored, 201 if added else 200)


@blueprint.put("/<game:game_id>/entries/<path:key>")
@access.for_tables
@described({200: Game}, body=any_entry(Correction))
def correct_entry(game_id: str, key: str) -> Response:
    """Replace an entry."""
    body = json_body()
    seen = Correction.parse(_take(Correction, body))
    if seen.id not in (None, key):
        raise Malformed("An entry keeps its “id”; leave it out, or give the one in the address.")
    with changing(access.book_id(), game_id) as scored:
        entries.correct(scored, key, body, seen.revision)
    return _game(scored)


@blueprint.delete("/<game:game_id>/entries/<path:key>")
@access.for_tables
@described({200: Game}, query=Deletion)
def delete_entry(game_id: str, key: str) -> Response:
    """Delete an entry, until it is brought back."""
    with changing(access.book_id(), game_id) as scored:
        entries.delete(scored, key, Deletion.of_request().revision)
    return _game(scored)


@blueprint.post("/<game:game_id>/entries/<path:key>/bring-back")
@access.for_tables
@described({200: Game})
def bring_back_entry(game_id: str, key: str) -> Response:
    """Bring back a deleted entry."""
    with changing(access.book_id(), game_id) as scored:
        entries.bring_back(scored, key)
    return _game(scored)
