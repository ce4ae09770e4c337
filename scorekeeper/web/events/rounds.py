"""What an organiser does to a round: drawing it, seats, the clock and paper cards."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.errors import Conflict, Malformed, Refused
from scorekeeper.scorebook import presets
from scorekeeper.scorebook.events import cards, recovery, rounds
from scorekeeper.scorebook.events.scored import Entrant, ScoredEvent, changing, load
from scorekeeper.text import count, listed
from scorekeeper.web.events.actions import act, button, draw_in_turn
from scorekeeper.web.events.card_forms import CardsForm
from scorekeeper.web.events.forms import ClockForm, DrawForm, FormatForm
from scorekeeper.web.http import edits
from scorekeeper.web.http.errors import form_page
from scorekeeper.web.security import access
from scorekeeper.web.table.forms.rules import RulesForm

blueprint = Blueprint("event_rounds", __name__, url_prefix="/events/<event:event_id>")

ROUND = "/rounds/<int:number>"


def _entrant(event: ScoredEvent, field: str) -> int:
    """Forms name an entrant by a player's id, which stays true when positions change."""
    entrant = event.entrant_with(request.form.get(field, type=int))
    if entrant is None:
        raise Malformed("Choose from the names that are shown.")
    return entrant.position


@contextmanager
def _same_draw(event_id: str, number: int, with_games: bool = False) -> Iterator[ScoredEvent]:
    """Open the event, unless the form's round has since been taken back and drawn again."""
    with changing(access.book_id(), event_id, number if with_games else None) as event:
        draw = event.round(number).tables[0].game_id
        if request.form.get("draw", draw) != draw:
            raise Conflict(
                f"Round {number} was drawn again on another phone; check the new tables."
            )
        yield event


def _check_not_moved(event: ScoredEvent, number: int, entrant: Entrant) -> None:
    """Refuse to move someone from a seat that they have left, which could undo the same swap."""
    shown, player = request.form.getlist("seated", type=int), entrant.player_ids[0]
    seated = [event.entrants[each].player_ids[0] for each in event.round(number).result.entrants]
    if shown and [each == player for each in shown] != [each == player for each in seated]:
        raise Conflict(f"{entrant.name} moved while this page was open; check the new seats.")


@blueprint.post(ROUND)
@button
def draw(event_id: str, number: int) -> str | None:
    try:
        wanted = DrawForm(request.form).wanted(number)
        rounds.draw(access.book_id(), event_id, wanted, draw_in_turn)
    except rounds.AlreadyDrawn as other_phone:
        return str(other_phone)
    return None


@blueprint.route(f"{ROUND}/format", methods=["GET", "POST"])
@access.for_scorers
def change_format(event_id: str, number: int) -> ResponseReturnValue:
    book_id = access.book_id()
    event = load(book_id, event_id)
    if number != len(event.rounds) + 1:
        event.round(number)  # Raises, unless another phone has just drawn it.
    form = FormatForm(request.form or FormatForm.after(event))
    layout = event.state.layout(event.state.upcoming)
    known = presets.available(book_id, layout.game)
    before = ("As planned" if event.state.planned else "As so far", layout.rules)
    rules_form = RulesForm(layout.game, known, before, request.form)

    def page(error: Refused | None = None) -> ResponseReturnValue:
        values = {"form": form, "rules_form": rules_form, "number": number}
        return form_page("events/format.html", error, event=event, **values)

    def action() -> None:
        wanted = DrawForm(request.form).wanted(number, **form.stage(rules_form.rules()))
        if name := rules_form["save_as"].data:  # First, since a draw cannot share its transaction.
            presets.save(book_id, layout.game, name, rules_form.rules())
        rounds.draw(book_id, event_id, wanted, draw_in_turn)

    return act(event_id, action, page) if request.method == "POST" else page()


@blueprint.post(f"{ROUND}/take-back")
@button
def take_back(event_id: str, number: int) -> str:
    with _same_draw(event_id, number):
        rounds.take_back(access.book_id(), event_id, number)
    return f"Round {number} is taken back. Any cards printed for it no longer work."


@blueprint.route(f"{ROUND}/swap", methods=["GET", "POST"])
@access.for_scorers
def swap(event_id: str, number: int) -> ResponseReturnValue:
    def page(error: Refused | None = None) -> ResponseReturnValue:
        event = load(access.book_id(), event_id)
        return form_page("events/swap.html", error, event=event, round=event.round(number))

    def action() -> str:
        with _same_draw(event_id, number) as event:
            ticked = map(event.entrant_with, request.form.getlist("entrant", type=int))
            pair = [entrant for entrant in ticked if entrant]
            if len(pair) != 2:
                raise Malformed(f"Tick the two who change places; this has {len(pair)}.")
            for entrant in pair:
                _check_not_moved(event, number, entrant)
            rounds.swap(access.book_id(), event_id, number, pair[0].position, pair[1].position)
        return f"{pair[0].name} and {pair[1].name} have changed places."

    return act(event_id, action, page) if request.method == "POST" else page()


@blueprint.post("/kept")
@button
def settle_kept_game(event_id: str) -> str:
    game_id = request.form.get("game", "")
    if "leave_out" in request.form:
        recovery.leave_out(access.book_id(), event_id, game_id)
        return "That game is left out of the event, and stays in History."
    table, moved = recovery.count(access.book_id(), event_id, game_id)
    others = f" That moves {listed(moved)}: check the seats." if moved else ""
    return f"That game now counts as table {table}.{others}"


@blueprint.post(f"{ROUND}/clock")
@button
def set_clock(event_id: str, number: int) -> str | None:
    with _same_draw(event_id, number) as event:
        if event.round(number).clock_ends_at and "start" in request.form:
            return "The clock was already started on another phone."
        rounds.set_clock(access.book_id(), event_id, number, ClockForm(request.form).wanted())
    return None


@blueprint.post(f"{ROUND}/end")
@button
def end_games(event_id: str, number: int) -> str:
    with _same_draw(event_id, number, with_games=True):
        rounds.end_games(access.book_id(), event_id, number)
    return f"Every game of round {number} is ended."


@blueprint.post(f"{ROUND}/tables/<int:table>/winner")
@button
def pick_winner(event_id: str, number: int, table: int) -> str:
    with _same_draw(event_id, number) as event:
        team, shown = _entrant(event, "entrant"), request.form.getlist("picked", type=int)
        rounds.pick_winner(access.book_id(), event_id, number, table, team, replacing=shown)
    return f"{event.entrants[team].name} go through."


@blueprint.get(f"{ROUND}/tables/<int:table>")
@access.for_scorers
def table_code(event_id: str, number: int, table: int) -> str:
    event = load(access.book_id(), event_id)
    found = event.table(number, table)
    return render_template("events/table_code.html", event=event, number=number, table=found)


@blueprint.route(f"{ROUND}/cards", methods=["GET", "POST"])
@access.for_scorers
def enter_cards(event_id: str, number: int) -> ResponseReturnValue:
    def read(event: ScoredEvent) -> CardsForm:
        return CardsForm(cards.of_round(event, number), request.form, event.by_wins)

    def page(error: Refused | None = None) -> ResponseReturnValue:
        event = load(access.book_id(), event_id)
        return form_page("events/cards.html", error, event=event, number=number, form=read(event))

    def action() -> str:
        with changing(access.book_id(), event_id, games_of=number) as event:
            form = read(event)
            changed = edits.changed_values(form.stored(), form.typed())
            form.save(changed)
        return f"{count(len(changed), 'card')} saved."

    return act(event_id, action, page) if request.method == "POST" else page()
