"""The fields that the forms share, and the step from a form's errors to one sentence."""

import re
from collections.abc import Iterable, Mapping
from datetime import date, timedelta
from typing import Any

from werkzeug.datastructures import MultiDict
from wtforms import Field, Form, StringField, ValidationError
from wtforms.form import BaseForm
from wtforms.widgets import TextInput

from scorekeeper import text
from scorekeeper.errors import Malformed
from scorekeeper.scorebook import days
from scorekeeper.web.security import access

Values = MultiDict[str, str]


def filled(values: Mapping[str, Any]) -> Values:
    """Write values as a browser sends them: true is a ticked box; None and false are absent."""
    sent: Values = MultiDict()
    for name, value in values.items():
        for item in value if isinstance(value, list | range) else [value]:
            if item is not None and item is not False:
                sent.add(name, "y" if item is True else str(item))
    return sent


def check(form: BaseForm) -> None:
    if not form.validate():
        raise Malformed(next(str(error) for field in form for error in field.errors))


class Choice(Field):
    """Radio buttons that may all be off. The data is the value chosen, or None.

    Unlike `RadioField`, it keeps the type of each value: a bid is 3 or "nil".
    """

    def __init__(self, label: str, choices: Iterable[tuple[Any, str]], **kwargs: Any) -> None:
        self.labels = dict(choices)
        super().__init__(label, **kwargs)

    def process_formdata(self, valuelist: list[Any]) -> None:
        sent = valuelist[0] if valuelist else ""
        self.data = next((value for value in self.labels if str(value) == sent), None)
        if sent and sent not in map(str, self.labels):
            raise ValueError(f"{self.label.text}: choose one of those shown.")


class Choices(Choice):
    """Checkboxes. The data is the list of the values ticked."""

    def process_formdata(self, valuelist: list[Any]) -> None:
        for sent in valuelist:
            super().process_formdata([sent])
        self.data = [value for value in self.labels if str(value) in valuelist]


class Number(Field):
    """A whole number, or None if left empty. What was typed is kept, to show it again."""

    widget = TextInput()
    typed = ""
    data: int | None = None

    def _value(self) -> str:
        return self.typed

    def process_formdata(self, valuelist: list[Any]) -> None:
        self.typed = valuelist[-1].strip() if valuelist else ""
        digits = self.typed.replace("−", "-")
        if re.fullmatch(r"[-+]?[0-9]{1,12}", digits):
            self.data = int(digits)
        elif digits:
            raise ValueError(f"{self.label.text}: type a whole number, such as 25.")


class Signed(Number):
    """A + or − button and then digits, under one name: phone keypads have no minus."""

    is_negative = False

    def process_formdata(self, valuelist: list[Any]) -> None:
        self.is_negative = valuelist[:-1] == ["-"]
        super().process_formdata(valuelist)
        if self.is_negative and self.data:
            self.data = -abs(self.data)

    @staticmethod
    def sent(value: int) -> list[str]:
        return ["-" if value < 0 else "+", str(abs(value) or "")]


class Day(StringField):
    """A date. `macros.html` draws it, which is quicker than a widget."""

    day: date | None = None

    def pre_validate(self, form: BaseForm) -> None:
        try:
            self.day = days.parse_day(self.data) if self.data else None
        except Malformed as refusal:
            raise ValidationError(str(refusal)) from None


def check_has_come(day: date | None) -> None:
    """Refuse a game played in the future. Without the device's zone, its today may be tomorrow."""
    if day and day > access.today() + timedelta(days=0 if access.device_zone() else 1):
        raise Malformed(f"{text.day(day)} has not come yet; give the date when it was played.")


class Many(Field):
    """Every value sent under one name, in order."""

    data: list[str]

    def process_data(self, value: Any) -> None:
        self.data = []

    def process_formdata(self, valuelist: list[Any]) -> None:
        self.data = list(valuelist)

    @property
    def non_blank(self) -> list[str]:
        return [value for value in self.data if value.strip()]


class NameForm(Form):
    name = StringField("Name", default="", render_kw={"maxlength": text.MAX_NAME})
