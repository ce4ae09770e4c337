"""Sheepshead entries. Unless a test says otherwise, Bo picks and Di is the partner."""

from tests.games.play import BO, DI


def picked(had, picker=BO, partner=DI, **more):
    """`had` is the card points or the outcome."""
    field = "outcome" if isinstance(had, str) else "card_points"
    return {"kind": "hand", "picker": picker, "partner": partner, field: had, **more}


def alone(had, picker=BO, **more):
    return picked(had, picker, None, **more)


def leaster(winner, **more):
    return {"kind": "leaster", "winner": winner, **more}


def penalty(loser, reason="moster", **more):
    return {"kind": "penalty", "loser": loser, "reason": reason, **more}


def doubler(hands=None):
    return {"kind": "doubler"} if hands is None else {"kind": "doubler", "hands": hands}


def seating(*seats):
    return {"kind": "seating", "seats": list(seats)}


TIED = leaster(None)
POT = {"kind": "pot"}
