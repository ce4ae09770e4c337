"""How a room full of players is split into tables."""

from scorekeeper.games.card_game import Room
from scorekeeper.games.options import Rules
from scorekeeper.games.sheepshead.rules import SheepsheadRules
from scorekeeper.games.sheepshead.table import LARGEST_HAND


def _hand_size(rules: Rules) -> int:
    assert isinstance(rules, SheepsheadRules)
    return rules.players_per_hand or LARGEST_HAND


def _tables(players: int, rules: Rules) -> list[int]:
    """Make a table for each full hand, and spread the rest over them."""
    size = _hand_size(rules)
    # Eight or nine at one table would spend the evening sitting out.
    tables = 2 if size == LARGEST_HAND and players in (8, 9) else max(players // size, 1)
    return [players // tables + (table < players % tables) for table in range(tables)]


def _rules_at(seats: int, rules: Rules) -> Rules:
    """Let a table that is too small for the event's hand play with everyone that it has."""
    return rules.changed({"players_per_hand": None}) if seats < _hand_size(rules) else rules


ROOM = Room(_tables, _rules_at)
