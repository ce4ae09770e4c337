"""The New game form, apart from its rules."""

from wtforms import BooleanField, Form, HiddenField

from scorekeeper.errors import Malformed
from scorekeeper.games.options import Rules
from scorekeeper.games.sheet import Setup
from scorekeeper.web.forms.fields import Day, Many, Number, check


class NewGameForm(Form):
    token = HiddenField()
    seat = Many("Seats")
    first_dealer = Number("First dealer")
    played_on = Day("Played on, if not today")
    totals_only = BooleanField(
        "Record the final totals alone", description="For a game that was kept on paper."
    )

    def setup(self, rules: Rules) -> Setup:
        check(self)
        taken = [seat for seat, name in enumerate(self.seat.data) if name.strip()]
        dealer = self.first_dealer.data
        if dealer and dealer not in taken:
            raise Malformed("Choose a first dealer who has a seat.")
        return Setup(self.seat.given, rules, len(taken), taken.index(dealer) if dealer else 0)
