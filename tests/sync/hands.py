"""Hands of six-player Sheepshead that can be told apart by their number."""

DOUBLER = {"kind": "doubler", "hands": 1}


def hand(number, dealt_as=None, **changes):
    """`dealt_as` is the number that a phone which has missed a hand believes it to have."""
    dealer = ((dealt_as or number) - 1) % 6
    picker, partner = (number + 1) % 6, (number + 2) % 6
    play = {"kind": "hand", "picker": picker, "partner": partner, "card_points": number}
    return {**play, "dealer": dealer, "sitting_out": [dealer], **changes}


def hands(*numbers):
    return [hand(number) for number in numbers]


def numbers(entries):
    return [entry.get("card_points", entry["kind"]) for entry in entries]
