"""Each player's page, two players side by side, and looking after a name."""

from collections.abc import Callable

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.errors import Illegal, Malformed
from scorekeeper.scorebook import careers, players, standings
from scorekeeper.scorebook.history import Filter
from scorekeeper.store.models import Json
from scorekeeper.web import access, luck_words, player_figures
from scorekeeper.web.forms.books import NameForm
from scorekeeper.web.forms.fields import check, filled
from scorekeeper.web.forms.filters import FilterForm
from scorekeeper.web.forms.players import MergeForm

blueprint = Blueprint("players", __name__, url_prefix="/players")


@blueprint.get("")
def index() -> str:
    return render_template("players/index.html", players=players.everyone(access.book_id()))


@blueprint.get("/<row:player_id>")
def show(player_id: int) -> ResponseReturnValue:
    book_id = access.book_id()

    def contents(form: FilterForm, period: Filter) -> Json:
        found = careers.of_player(book_id, player_id, period)
        found.sort(key=lambda career: career.card_game.key != period.kind)
        years = {each.year for career in found for each in career.years}
        return {"careers": found, "years": sorted(years, reverse=True)}

    return _over_a_period("players/show.html", player_id, contents)


@blueprint.get("/<row:player_id>/compare")
def compare(player_id: int) -> ResponseReturnValue:
    book_id = access.book_id()

    def contents(form: FilterForm, period: Filter) -> Json:
        others = [each for each in players.names(book_id).items() if each[0] != player_id]
        choices = {"others": others, "years": standings.years(book_id)}
        if form.other.data in (None, player_id):
            return {**choices, "other": None, "pairs": []}
        other = players.get(book_id, form.other.data or 0)
        pairs = careers.side_by_side(book_id, player_id, other.id, period)
        pairs.sort(key=lambda pair: pair[0].card_game.key != period.kind)
        return {**choices, "other": other, "pairs": pairs}

    return _over_a_period("players/compare.html", player_id, contents)


def _over_a_period(
    template: str, player_id: int, contents: Callable[[FilterForm, Filter], Json]
) -> ResponseReturnValue:
    """Draw a page about a player, over the period in the address."""
    player, form = players.get(access.book_id(), player_id), FilterForm(request.args)
    shown = {"player": player, "form": form, "today": access.today()}
    try:
        period = form.chosen()
    except Malformed as refusal:
        return render_template(template, error=refusal, other=None, years=(), **shown), 422
    shown |= contents(form, period)
    helpers = {"figures": player_figures, "luck_words": luck_words}
    return render_template(template, error=None, period=period, **helpers, **shown)


@blueprint.get("/<row:player_id>/edit")
@access.for_scorers
def edit(player_id: int, error: Exception | None = None) -> ResponseReturnValue:
    player = players.get(access.book_id(), player_id)
    page = render_template(
        "players/edit.html",
        player=player,
        form=NameForm(filled({"name": player.name, **request.form})),
        merge=MergeForm(request.form),
        others=[item for item in players.names(player.book_id).items() if item[0] != player_id],
        error=error,
    )
    return page, 422 if error else 200


@blueprint.post("/<row:player_id>/edit")
def rename(player_id: int) -> ResponseReturnValue:
    try:
        players.rename(access.book_id(), player_id, NameForm(request.form).name.data or "")
    except (Malformed, Illegal) as refusal:
        return edit(player_id, refusal)
    return _show(player_id, "Renamed, in every past game too.")


@blueprint.post("/<row:player_id>/merge")
def merge(player_id: int) -> ResponseReturnValue:
    form = MergeForm(request.form)
    try:
        check(form)
        players.merge(access.book_id(), player_id, form.into.data or 0)
    except (Malformed, Illegal) as refusal:
        return edit(player_id, refusal)
    return _show(form.into.data or 0, "Merged: the games of both are now here.")


@blueprint.post("/<row:player_id>/<any(archive, unarchive):action>")
def archive(player_id: int, action: str) -> ResponseReturnValue:
    players.archive(access.book_id(), player_id, action == "archive")
    archived = "Archived: not offered for new games, but every result stays."
    return _show(player_id, archived if action == "archive" else "Offered for new games again.")


def _show(player_id: int, message: str) -> ResponseReturnValue:
    flash(message)
    return redirect(url_for(".show", player_id=player_id), 303)
