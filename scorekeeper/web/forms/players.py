"""The forms about one player."""

from wtforms import Form, ValidationError

from scorekeeper.web.forms.fields import Number


class MergeForm(Form):
    into = Number("The same person as")

    def validate_into(self, field: Number) -> None:
        if not 0 < (field.data or 0) < 2**31:
            raise ValidationError("Choose the player to merge with.")
