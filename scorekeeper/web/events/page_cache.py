"""Cache the parts of an event's pages that are the same for every phone."""

from collections.abc import Hashable
from threading import Condition
from time import monotonic
from typing import NamedTuple

from cachetools import LRUCache, cached
from flask import current_app, render_template, request
from flask.sansio.app import App
from markupsafe import Markup

from scorekeeper.scorebook.events.scored import ScoredEvent, load
from scorekeeper.store.database import db
from scorekeeper.web.security import access

PARTS_REMEMBERED = 24


class Part(NamedTuple):
    event: ScoredEvent
    html: Markup
    drawn_at: float


def install(app: App) -> None:
    # While one request draws a part, the others that want it wait.
    remember = cached(LRUCache(PARTS_REMEMBERED), condition=Condition())
    app.extensions["event_parts"] = remember(_draw)


def part(template: str, event_id: str, page: int = 0, may_lag: float = 0) -> Part:
    """Give a part as the event stands now, or as it stood up to `may_lag` seconds ago.

    In a full room a hand is saved more often than a page can be drawn, so polls accept some lag.
    """
    mine, draw = access.current(), current_app.extensions["event_parts"]
    links = not mine.event_id  # An event's own key does not open its other games.
    arguments = (template, event_id, links, page, request.url_root, access.zone(), mine.book_stamp)
    key, oldest = draw.cache_key(*arguments), monotonic() - may_lag
    while True:
        found: Part = draw(*arguments)
        if found.event.row.stamp == mine.stamp or found.drawn_at >= oldest:
            return found
        with draw.cache_condition:
            if draw.cache.get(key) is found:
                del draw.cache[key]


def _draw(template: str, event_id: str, links: bool, page: int, *depends_on: Hashable) -> Part:
    started, event = monotonic(), load(access.book_id(), event_id)
    db.session.expunge(event.row)  # Other requests will read it.
    html = render_template(template, event=event, links=links, page=page)
    return Part(event, Markup(html), started)
