"""A game's date and note."""

from wtforms import Form, StringField

from scorekeeper.text import MAX_NOTE
from scorekeeper.web.forms.fields import Day


class DetailsForm(Form):
    played_on = Day("Played on")
    note = StringField("Note", render_kw={"maxlength": MAX_NOTE})
