"""What everyone at an event looks at: its page, the television and the clock."""

from collections.abc import Callable, Hashable
from datetime import timedelta
from threading import Condition
from typing import Any
from zlib import crc32

from cachetools import LRUCache, cached
from flask import (
    Blueprint,
    Response,
    current_app,
    flash,
    jsonify,
    make_response,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from scorekeeper.errors import NotFound, Refused
from scorekeeper.events import bracket, draws, prizes
from scorekeeper.events.plan import FORMATS
from scorekeeper.scorebook.events import listing, rounds, tables
from scorekeeper.scorebook.events.scored import ScoredEvent, load
from scorekeeper.scorebook.history import Filter
from scorekeeper.scorebook.scored import find_game
from scorekeeper.store.database import db
from scorekeeper.store.models import now
from scorekeeper.web import access, invitations, television
from scorekeeper.web.delivery import etag, unless_unchanged
from scorekeeper.web.errors import status_of

BOARD = "events/board_live.html"
EVENTS_LISTED = 25
PARTS_REMEMBERED = 24
NAME_REMEMBERED = timedelta(days=2)

blueprint = Blueprint("events", __name__, url_prefix="/events")


@blueprint.record_once
def _install(setup: BlueprintSetupState) -> None:
    # A room of phones asks at once after each hand. One draws, and the others wait for it.
    remember = cached(LRUCache(PARTS_REMEMBERED), condition=Condition())
    setup.app.extensions["event_parts"] = remember(_draw_part)
    setup.app.jinja_env.globals.update(
        FORMATS=FORMATS,
        bracket_of=bracket.sections,
        waiting_for=draws.waiting_for,
        prize_rules=prizes,
        television=television,
        invitation_with=invitations.with_key,
    )


@blueprint.app_template_global()
def place_of_game(game_id: str) -> tables.Place | None:
    game = find_game(access.book_id(), game_id)
    return tables.place_of(game) if game else None


def _draw_part(
    template: str, event_id: str, links: bool, page: int, *depends_on: Hashable
) -> tuple[ScoredEvent, Markup]:
    event = load(access.book_id(), event_id)
    db.session.expunge(event.row)  # Other requests will read it.
    return event, Markup(render_template(template, event=event, links=links, page=page))


def _shared(template: str, event_id: str, page: int = 0) -> dict[str, Any]:
    """Give the event, and the part of its page that is drawn once for everyone."""
    mine, draw = access.current(), current_app.extensions["event_parts"]
    links = not mine.event_id  # An event's own key does not open its other games.
    event, html = draw(template, event_id, links, page, mine.stamp, request.url_root, access.zone())
    return {"event": event, "shared": html, "tag": etag(_tag())}


def _tag() -> str:
    return f"{access.current().stamp}-{access.current().can_score:d}"


def _for_this_phone(event_id: str) -> dict[str, Any]:
    values = _shared("events/shared.html", event_id)
    me = request.args.get("me", request.cookies.get("me", type=int), type=int)
    event = values["event"]
    return values | {"me": event.entrant_with(me), "organiser_key": _organiser_key(event)}


def _organiser_key(event: ScoredEvent) -> int:
    """Sum up what the organiser's buttons depend on, so that a saved hand does not move them."""
    latest = [
        (
            (each.tables[0].game_id, each.stage, each.clock_ends_at),
            sorted({table.has_entry for table in each.tables}),
            [(t.number, t.result.picked) for t in each.tables if t.result.is_no_contest],
        )
        for each in event.rounds[-1:]
    ]
    over = [each.result.finished for each in event.rounds]
    waiting = draws.waiting_for(event.state) if all(over[-1:]) else None
    return crc32(ascii((latest, waiting, event.finished, event.warnings)).encode())


@blueprint.get("")
def index() -> str:
    events = listing.listed(access.book_id(), Filter(), EVENTS_LISTED + 1)
    return render_template(
        "events/index.html", events=events[:EVENTS_LISTED], more=events[EVENTS_LISTED:]
    )


@blueprint.get("/<event:event_id>")
def show(event_id: str, error: Refused | None = None) -> Response:
    values = _for_this_phone(event_id)
    page = render_template("events/show.html", error=error, **values)
    response = make_response(page, status_of(error) if error else 200)
    if "me" in request.args:
        here, me = url_for("events.show", event_id=event_id), request.args.get("me", 0, type=int)
        response.set_cookie("me", str(me), NAME_REMEMBERED, path=here, samesite="Lax")
    return response


@blueprint.get("/<event:event_id>/live")
def poll(event_id: str) -> Response:
    def live() -> Response:
        return _update(render_template("events/live.html", **_for_this_phone(event_id)))

    return unless_unchanged(_tag(), live)


@blueprint.get("/<event:event_id>/board")
def board(event_id: str) -> str:
    """Show the television. Without JavaScript, each reload brings its next page."""
    page = request.args.get("page", 0, type=int)
    return render_template("events/board.html", page=page, **_shared(BOARD, event_id, page))


@blueprint.get("/<event:event_id>/board/live")
def poll_board(event_id: str) -> Response:
    return unless_unchanged(_tag(), lambda: _update(_shared(BOARD, event_id)["shared"]))


def _update(html: str) -> Response:
    return jsonify(html=html, tag=etag(_tag()))


@blueprint.get("/<event:event_id>/clock")
def clock(event_id: str) -> Response:
    """Say how long the latest round has left, since a phone's own clock may be wrong."""
    number, ends_at = rounds.latest_clock(event_id)
    return jsonify(round=number, seconds=ends_at and (ends_at - now()).total_seconds())


@blueprint.get("/<event:event_id>/invite")
def invite(event_id: str) -> str:
    return render_template("events/invite.html", event=load(access.book_id(), event_id))


def act(
    event_id: str,
    action: Callable[[], str | None],
    redraw: Callable[[Refused], ResponseReturnValue] | None = None,
    then: str = "events.show",
) -> ResponseReturnValue:
    """Do what an organiser asked, and go on with its message; or show why it cannot be."""
    try:
        message = action()
    except NotFound as refusal:
        return show(event_id, refusal)
    except Refused as refusal:
        return redraw(refusal) if redraw else show(event_id, refusal)
    if message:
        flash(message)
    return redirect(url_for(then, event_id=event_id), 303)
