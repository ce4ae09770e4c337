"""Standings and records."""

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.errors import Malformed
from scorekeeper.files import sheets
from scorekeeper.games import GAMES
from scorekeeper.scorebook import history, records, standings
from scorekeeper.web import access, charts
from scorekeeper.web.forms.filters import FilterForm
from scorekeeper.web.views.downloads import download

blueprint = Blueprint("standings", __name__)


def _form() -> FilterForm:
    form = FilterForm(request.args)
    form.game.data = form.game.data or history.latest_kind(access.book_id())
    return form


@blueprint.get("/standings")
def index() -> ResponseReturnValue:
    book_id, form = access.book_id(), _form()
    shown = {"form": form, "years": standings.years(book_id), "today": access.today()}
    try:
        period, least = form.chosen(), form.least.data or 1
    except Malformed as refusal:
        return render_template("standings/index.html", game=None, error=refusal, **shown), 422
    game, table = GAMES[period.kind or ""], standings.of_players(book_id, period, least)
    by_wins = game.ranking.standings[0].name == "wins"
    return render_template(
        "standings/index.html",
        game=game,
        period=period,
        table=table,
        partnerships=standings.of_partnerships(book_id, period, least) if by_wins else (),
        chart=None if by_wins else charts.race(standings.race(period, table)),
        error=None,
        **shown,
    )


@blueprint.get("/standings.csv")
def export() -> Response:
    book_id, form = access.book_id(), _form()
    period, least = form.chosen(), form.least.data or 1
    which = standings.of_partnerships if "partnerships" in request.args else standings.of_players
    rows = [standing.as_json() for standing in which(book_id, period, least)]
    content = sheets.table_csv([standings.COLUMNS, *(list(row.values()) for row in rows)])
    return download(content, f"{period.kind}-standings-{access.today()}", "csv")


@blueprint.get("/records")
def bests() -> str:
    return render_template("standings/records.html", bests=records.of_book(access.book_id()))
