"""Hypothesis strategies: any legal rules, any legal game, and any JSON."""

from hypothesis import strategies as st

from scorekeeper.games import GAMES
from tests.games.play import Game, adjust
from tests.games.sheepshead.hands import POT, doubler, leaster, penalty, picked, seating

OUTCOMES = ["all_tricks", "schneider_win", "win", "loss", "schneider_loss", "no_tricks"]
any_text = st.text(st.characters(), max_size=12)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | any_text,
    lambda inner: st.lists(inner, max_size=6) | st.dictionaries(any_text, inner, max_size=3),
    max_leaves=8,
)


def _options(key):
    """Drawn from each option's own declaration, so that a new option is covered at once."""
    rules, values = GAMES[key].rules, {}
    for name, option in rules.options().items():
        if option.choices:
            values[name] = st.sampled_from(list(option.choices))
        elif option.bounds:
            off = st.none() if rules.may_be_off(name) else st.nothing()
            values[name] = st.integers(*option.bounds) | off
        else:
            values[name] = st.booleans()
    return st.fixed_dictionaries({}, optional=values)


OPTIONS = {key: _options(key) for key in GAMES}


@st.composite
def spades_games(draw, most_entries=8):
    players, options = draw(st.sampled_from([4, 2, 3, 6])), draw(OPTIONS["spades"])
    if players != 4:
        options.pop("partners", None)
    tricks = options.get("tricks_per_hand") or 13
    if options.get("min_side_bid"):
        options["min_side_bid"] = min(options["min_side_bid"], tricks)
    game = Game("spades", players, first_dealer=draw(st.integers(0, players - 1)), **options)
    for _ in range(draw(st.integers(0, most_entries))):
        write = _spades_hand if draw(st.integers(0, 5)) < 5 else _spades_adjustment
        game.play(write(draw, game.sheet))
    return game


def _several(draw, amount, low, high):
    return draw(st.lists(st.integers(low, high), min_size=amount, max_size=amount))


def _spades_adjustment(draw, sheet):
    sides = len(sheet.sides)
    return adjust(*_several(draw, sides, -300, 300), bags=_several(draw, sides, 0, 30))


def _spades_hand(draw, sheet):
    rules, players = sheet.rules, len(sheet.seats)
    most, least = rules.tricks_per_hand, rules.min_side_bid or 1
    cuts = [0, *sorted(_several(draw, players - 1, 0, most)), most]
    hand = {"kind": "hand", "tricks": [cuts[seat + 1] - cuts[seat] for seat in range(players)]}
    if rules.first_hand_bids_itself and not any(line.hand for line in sheet.lines):
        return hand
    if draw(st.integers(0, 5)) == 5:
        hand["renege"] = draw(st.integers(0, len(sheet.sides) - 1))
        if draw(st.booleans()):
            del hand["tricks"]
    if rules.bidding == "side":
        contracts = hand["side_bids"] = _several(draw, len(sheet.sides), least, most)
    else:
        nils = [nil for nil in ("nil", "blind_nil") if getattr(rules, nil) is not None]
        offered = st.sampled_from([*nils * 3, *range(least, most + 1)])
        bids = hand["bids"] = [draw(offered) for _ in range(players)]
        contracts = [sum(bids[p] for p in s.players if bids[p] not in nils) for s in sheet.sides]
    if rules.blind_side_bid_min:
        hand["blind"] = [c >= rules.blind_side_bid_min and draw(st.booleans()) for c in contracts]
    return hand


@st.composite
def sheepshead_games(draw, most_entries=8):
    """Every adjustment in these sums to zero."""
    options = draw(OPTIONS["sheepshead"])
    least = options.get("players_per_hand") or 3
    players = draw(st.integers(least, 8))
    first_dealer = draw(st.integers(0, players - 1))
    game = Game("sheepshead", players, late=2, first_dealer=first_dealer, **options)
    kinds = st.sampled_from(["hand", "hand", "hand", "doubler", "seating", "adjustment"])
    for kind in draw(st.lists(kinds, max_size=most_entries)):
        if kind == "hand" and not game.result:
            game.play(_sheepshead_hand(draw, game.sheet))
        elif kind == "doubler":
            game.play(doubler(draw(st.integers(1, 3))))
        elif kind == "seating":
            order = draw(st.permutations(range(players + 2)))
            game.play(seating(*order[: draw(st.integers(least, players + 2))]))
        else:
            points = _several(draw, players + 1, -50, 50)
            game.play(adjust(*points, -sum(points)))
    return game


def _sheepshead_hand(draw, sheet):
    playing = [player for player in sheet.seats if player not in sheet.deals[0].sitting_out]
    one, other, *_ = draw(st.permutations(playing))
    partner = other if len(playing) > 3 and draw(st.booleans()) else None
    had = draw(st.integers(0, 120) | st.sampled_from(OUTCOMES))
    pick = picked(had, one, partner, doubles=draw(st.integers(0, 10)))
    others = [leaster(one), leaster(None), penalty(one), POT, POT]
    return draw(st.sampled_from([pick, pick, pick, pick, *others]))


def games(most_entries=8):
    return spades_games(most_entries) | sheepshead_games(most_entries)
