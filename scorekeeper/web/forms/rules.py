"""The rules form, built from a game's declared options."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from wtforms import BooleanField, Field, HiddenField, StringField
from wtforms.form import BaseForm

from scorekeeper.errors import Malformed
from scorekeeper.games.card_game import CardGame
from scorekeeper.games.options import DISPUTED, Option, Preset, Rules
from scorekeeper.web.forms.fields import Choice, Number, Values, check, filled

AS_BEFORE = " before"  # No preset's key has a space in it.


def _is_below_zero(option: Option) -> bool:
    return option.bounds is not None and option.bounds[0] < 0


def _field(option: Option) -> Any:
    if option.choices:
        return Choice(option.label, option.choices.items(), description=option.help)
    if option.bounds is None:
        return BooleanField(option.label, description=option.help)
    label = f"{option.label}, in points below zero" if _is_below_zero(option) else option.label
    return Number(label, description=option.help, render_kw={"placeholder": "Off"})


def _sent(rules: Rules) -> Values:
    values = {}
    for name, option in rules.options().items():
        value = getattr(rules, name)
        if option.choices:
            value = str(value)
        elif value and _is_below_zero(option):
            value = -value
        values[name] = value
    return filled(values)


class RulesForm(BaseForm):
    """A preset, and the options on top of it.

    Without JavaScript the options do not follow a change of preset. So `shown` names the preset
    that filled them, and only those that differ from it are laid over the one chosen.
    """

    def __init__(
        self,
        game: CardGame,
        presets: Mapping[str, Preset],
        before: tuple[str, Rules],
        sent: Values | None,
    ) -> None:
        title, rules = before
        self.game, self.presets = game, dict(presets)
        start = next((key for key, preset in presets.items() if preset.rules == rules), AS_BEFORE)
        if start == AS_BEFORE:
            self.presets = {start: Preset(title, " · ".join(rules.summary()), rules), **presets}
        fields: dict[str, Any] = {
            "preset": Choice("Rules", [(key, p.title) for key, p in self.presets.items()]),
            "shown": HiddenField(),
            "save_as": StringField("Save these rules as a preset named"),
            **{name: _field(option) for name, option in game.rules.options().items()},
        }
        super().__init__(fields)
        if not sent:
            sent = _sent(rules)
            sent.update({"preset": start, "shown": start})
        self.process(sent)

    @property
    def up_front(self) -> list[Field]:
        return self._groups()[DISPUTED]

    @property
    def folded(self) -> dict[str, list[Field]]:
        return {name: fields for name, fields in self._groups().items() if name != DISPUTED}

    def _groups(self) -> dict[str, list[Field]]:
        groups = defaultdict(list)
        for name, option in self.game.rules.options().items():
            groups[option.group].append(self[name])
        return groups

    @property
    def preset_values(self) -> dict[str, dict[str, str]]:
        return {key: _sent(preset.rules).to_dict() for key, preset in self.presets.items()}

    def rules(self) -> Rules:
        check(self)
        chosen = self.presets[self["preset"].data or next(iter(self.presets))].rules
        if not self["shown"].data:
            return chosen
        shown = (
            self.presets[self["shown"].data].rules if self["shown"].data in self.presets else None
        )
        typed = {name: self._value(name, option) for name, option in chosen.options().items()}
        return chosen.changed(
            {name: v for name, v in typed.items() if shown is None or v != getattr(shown, name)}
        )

    def _value(self, name: str, option: Option) -> Any:
        value = self[name].data
        if value is None and not self.game.rules.may_be_off(name):
            raise Malformed(f"“{option.label}” cannot be left empty; fill it in.")
        return -abs(value) if value and _is_below_zero(option) else value
