"""The part of a game's page that changes: rendered once a change, for every phone that asks."""

import threading
from collections import OrderedDict
from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from flask import Response, render_template
from markupsafe import Markup

from scorekeeper.games.sheet import Deal, Sheet
from scorekeeper.scorebook import story
from scorekeeper.scorebook.scored import ScoredGame, load
from scorekeeper.store.models import Json
from scorekeeper.text import listed
from scorekeeper.web import access, charts
from scorekeeper.web.delivery import etag, tagged
from scorekeeper.web.forms.fields import filled
from scorekeeper.web.forms.games import pad_of

TABLES_KEPT = 100


class Drawn(NamedTuple):
    stamp: str
    kind: str
    html: Markup


# By game, and by whether it is for a scorer. The stamp is checked against the database each time.
_latest: OrderedDict[tuple[str, bool], Drawn] = OrderedDict()
# Every phone at a table asks at once after a change. One draws, and the others wait for it.
_drawing = threading.Lock()


def tag(stamp: str | None = None) -> str:
    mine = access.current()
    return f"{stamp or mine.stamp}-{'score' if mine.can_score else 'watch'}"


def table(game_id: str) -> Drawn:
    mine = access.current()
    if drawn := _kept(game_id, mine):
        return drawn
    with _drawing:
        return _kept(game_id, mine) or _draw(load(mine.book_id, game_id), mine.can_score)


def _kept(game_id: str, mine: access.Access) -> Drawn | None:
    drawn = _latest.get((game_id, mine.can_score))
    return drawn if drawn and drawn.stamp == mine.stamp else None


def after_change(scored: ScoredGame) -> Response:
    """The answer to a save, so that the phone that made it need not ask again."""
    return tagged(Response(_draw(scored, can_score=True).html), tag(scored.game.stamp))


def _draw(scored: ScoredGame, can_score: bool) -> Drawn:
    game = scored.game
    drawn = Drawn(game.stamp, game.kind, _render(scored, can_score))
    _latest.pop((game.public_id, can_score), None)
    _latest[game.public_id, can_score] = drawn
    if len(_latest) > TABLES_KEPT:
        _latest.popitem(last=False)
    return drawn


def _render(scored: ScoredGame, can_score: bool) -> Markup:
    sheet, bidding = scored.sheet, scored.bidding
    state, pad = pad_state(scored, sheet), None
    if can_score and not sheet.result:
        pad = pad_of(scored.game.kind)(sheet)
        known = filled({**pad.blank(), **pad.bid_values(scored.game.bids if bidding else None)})
        pad.process(known)
        state |= {"blank": dict(filled(pad.blank()).lists()), "known": dict(known.lists())}
    return Markup(
        render_template(
            "table/live.html",
            scored=scored,
            sheet=sheet,
            bidding=bidding,
            can_score=can_score,
            pad=pad,
            state=state,
            tag=etag(tag(scored.game.stamp)),
            story=story.turning_points(scored.card_game, sheet) if sheet.result else (),
            chart=charts.running_totals(sheet) if sheet.result else None,
        )
    )


def pad_state(scored: ScoredGame, sheet: Sheet) -> Json:
    """What lets the pad go on to the next hand, and the one after, without the server."""
    names = sheet.labels.players
    return {
        "number": len(sheet.lines) + 1,
        "hand": sheet.hands + 1,
        "deals": [{**deal._asdict(), "text": _in_words(deal, names)} for deal in sheet.deals],
        # The pad is replaced only when this changes, so a new hand never moves a button.
        "shape": sha256(ascii((names, sheet.seats, sheet.rules)).encode()).hexdigest()[:8],
        **pad_of(scored.game.kind).state(sheet),
    }


def _in_words(deal: Deal, names: Sequence[str]) -> str:
    dealer, out = deal
    others = listed(names[player] for player in out[1:])
    sits_out = f", sits out with {others}" if others else ", sits out" if out else ""
    return f"{names[dealer]} deals{sits_out}"
