"""The forms that open, start and name a scorebook."""

from wtforms import Form, StringField

from scorekeeper.text import MAX_NAME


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
