"""Starting a game, afresh or as a rematch."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.errors import Refused
from scorekeeper.games import card_game
from scorekeeper.games.card_game import CardGame
from scorekeeper.scorebook import books, games, history, players, presets
from scorekeeper.store.database import writing
from scorekeeper.store.models import new_id
from scorekeeper.web import access
from scorekeeper.web.errors import status_of
from scorekeeper.web.forms.new_game import NewGameForm
from scorekeeper.web.forms.rules import RulesForm

blueprint = Blueprint("new_game", __name__)


@blueprint.route("/games/new", methods=["GET", "POST"])
@access.for_scorers
def start() -> ResponseReturnValue:
    book_id = access.book_id()
    game = card_game(request.values.get("game") or history.latest_kind(book_id))
    last = ("As last time", presets.last_used(book_id, game))
    rules_form = RulesForm(game, presets.available(book_id, game), last, request.form)
    form = NewGameForm(request.form or request.args)
    form.token.data = form.token.data or new_id()
    error, status = None, 200
    if request.method == "POST":
        try:
            return redirect(_start(game, form, rules_form), 303)
        except Refused as refusal:
            error, status = refusal, status_of(refusal)
    page = render_template(
        "new_game/start.html",
        game=game,
        form=form,
        rules_form=rules_form,
        regulars=players.regulars(book_id),
        error=error,
    )
    return page, status


def _start(game: CardGame, form: NewGameForm, rules_form: RulesForm) -> str:
    book_id, setup = access.book_id(), form.setup(rules_form.rules())
    played_on = form.played_on.day or access.today()
    with writing(book_id):
        scored = games.start_once(book_id, game, setup, played_on, form.token.data or "")
        if name := rules_form["save_as"].data:
            presets.save(book_id, game, name, setup.rules)
        # Scripts send no time zone, so the scorebook learns it from its first phone.
        if not access.current().time_zone and (zone := access.device_zone()):
            books.set_time_zone(book_id, zone.key)
    if form.totals_only.data and not scored.entries:
        return url_for("entries.new", game_id=scored.game.public_id, form="totals")
    return url_for("table.show", game_id=scored.game.public_id)


@blueprint.post("/games/<game:game_id>/rematch")
def rematch(game_id: str) -> ResponseReturnValue:
    next_id = games.rematch(access.book_id(), game_id, access.today(), "swap" in request.args)
    return redirect(url_for("table.show", game_id=next_id), 303)
