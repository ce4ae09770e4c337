"""The small forms about scorebooks, players and whole games."""

from wtforms import BooleanField, Form, HiddenField, StringField, ValidationError

from scorekeeper.errors import Malformed
from scorekeeper.games.options import Rules
from scorekeeper.games.sheet import Setup
from scorekeeper.text import MAX_NAME, MAX_NOTE
from scorekeeper.web.forms.fields import Day, Many, Number, check


class KeyForm(Form):
    key = StringField("Key")


class NameForm(Form):
    name = StringField("Name", default="", render_kw={"maxlength": MAX_NAME})


class ScorebookForm(NameForm):
    time_zone = StringField(
        "Time zone",
        description="Such as America/Chicago. It dates a game when the device gives no zone.",
        render_kw={"list": "zones"},
    )


class MergeForm(Form):
    into = Number("The same person as")

    def validate_into(self, field: Number) -> None:
        if not 0 < (field.data or 0) < 2**31:
            raise ValidationError("Choose the player to merge with.")


class DetailsForm(Form):
    played_on = Day("Played on")
    note = StringField("Note", render_kw={"maxlength": MAX_NOTE})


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
