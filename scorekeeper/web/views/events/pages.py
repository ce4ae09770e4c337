"""What everyone at an event looks at: its page, the television and the clock."""

from collections.abc import Callable
from datetime import timedelta
from http import HTTPStatus
from typing import Any
from zlib import crc32

from flask import (
    Blueprint,
    Response,
    jsonify,
    make_response,
    render_template,
    request,
    url_for,
)
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from scorekeeper.errors import NotFound, Refused
from scorekeeper.events import bracket, draws, prizes
from scorekeeper.events.plan import FORMATS
from scorekeeper.scorebook.events import listing, rounds, tables
from scorekeeper.scorebook.events.scored import ScoredEvent, load
from scorekeeper.scorebook.history import Filter
from scorekeeper.scorebook.scored import find_game
from scorekeeper.store.models import now
from scorekeeper.web import access, invitations, television
from scorekeeper.web.delivery import etag, unless_unchanged
from scorekeeper.web.errors import status_of
from scorekeeper.web.views import go_to
from scorekeeper.web.views.events import shared_parts
from scorekeeper.web.views.events.shared_parts import Part

PAGE = "events/shared.html"
BOARD = "events/board_live.html"
EVENTS_LISTED = 25
PHONE_LAG = 2  # Seconds.
NAME_REMEMBERED = timedelta(days=2)

blueprint = Blueprint("events", __name__, url_prefix="/events")


@blueprint.record_once
def _install(setup: BlueprintSetupState) -> None:
    shared_parts.install(setup.app)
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


def _tag(stamp: str) -> str:
    return f"{stamp}-{access.current().can_score:d}"


def _values(part: Part) -> dict[str, Any]:
    return {"event": part.event, "shared": part.html, "tag": etag(_tag(part.event.row.stamp))}


def _for_this_phone(part: Part) -> dict[str, Any]:
    me = request.args.get("me", request.cookies.get("me", type=int), type=int)
    key = access.current().can_score and _organiser_key(part.event)
    return _values(part) | {"me": part.event.entrant_with(me), "organiser_key": key}


def _poll(latest: Callable[[], Part], to_html: Callable[[Part], str]) -> Response:
    """Answer with the latest part, unless the page has it. An idle poll reads nothing."""
    idle = unless_unchanged(_tag(access.current().stamp), Response)
    if idle.status_code == HTTPStatus.NOT_MODIFIED:
        return idle
    part = latest()
    tag = _tag(part.event.row.stamp)
    return unless_unchanged(tag, lambda: jsonify(html=to_html(part), tag=etag(tag)))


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
    values = _for_this_phone(shared_parts.part(PAGE, event_id))
    page = render_template("events/show.html", error=error, **values)
    response = make_response(page, status_of(error) if error else 200)
    if "me" in request.args:
        here, me = url_for("events.show", event_id=event_id), request.args.get("me", 0, type=int)
        response.set_cookie("me", str(me), NAME_REMEMBERED, path=here, samesite="Lax")
    return response


@blueprint.get("/<event:event_id>/live")
def poll(event_id: str) -> Response:
    return _poll(
        lambda: shared_parts.part(PAGE, event_id, may_lag=PHONE_LAG),
        lambda part: render_template("events/live.html", **_for_this_phone(part)),
    )


@blueprint.get("/<event:event_id>/board")
def board(event_id: str) -> str:
    """Show the television. Without JavaScript, each reload brings its next page."""
    page = request.args.get("page", 0, type=int)
    values = _values(shared_parts.part(BOARD, event_id, page))
    return render_template("events/board.html", page=page, **values)


@blueprint.get("/<event:event_id>/board/live")
def poll_board(event_id: str) -> Response:
    return _poll(lambda: shared_parts.part(BOARD, event_id), lambda part: part.html)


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
    return go_to(then, message, event_id=event_id)
