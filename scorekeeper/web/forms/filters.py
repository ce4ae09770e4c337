"""The filters of the history and the standings, which live in the URL."""

import calendar

from wtforms import Form, StringField

from scorekeeper.errors import Malformed
from scorekeeper.games import card_game
from scorekeeper.scorebook import days
from scorekeeper.scorebook.history import Filter
from scorekeeper.web.forms.fields import Day, Number, check

LARGEST = 1_000_000


class FilterForm(Form):
    game = StringField("Game")
    player = Number("Player")
    year = Number("Year")
    month = Number("Month")
    since = Day("From")
    until = Day("To")
    least = Number("Games to be ranked")
    page = Number("Page")
    deleted = StringField()

    def chosen(self) -> Filter:
        check(self)
        for field in (self.player, self.least, self.page):
            if not 0 <= (field.data or 0) <= LARGEST:
                raise Malformed(f"{field.label.text}: give a number from 1 to {LARGEST:,}.")
        since, until = self.since.day, self.until.day
        if not since and not until:
            since, until = days.period(self.year.data, self.month.data)
        if since and until and since > until:
            raise Malformed("The first date is after the last; swap them.")
        kind = card_game(self.game.data).key if self.game.data else None
        return Filter(kind, self.player.data, since, until, bool(self.deleted.data))

    @property
    def in_url(self) -> dict[str, str]:
        """The filter as query arguments, for links that keep it."""
        sent = {field.name: field.raw_data[0] for field in self if field.raw_data}
        return {name: value for name, value in sent.items() if value and name != "page"}

    @property
    def months(self) -> list[tuple[int, str]]:
        return list(enumerate(calendar.month_name))[1:]
