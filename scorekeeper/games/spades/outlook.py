"""What a Spades table wants to know about the hand to come."""

from typing import Any, cast

from scorekeeper.errors import Illegal
from scorekeeper.games.card_game import Bidding
from scorekeeper.games.sheet import Sheet
from scorekeeper.games.spades.entries import Bids
from scorekeeper.games.spades.rules import SpadesRules
from scorekeeper.games.spades.table import Contract, Table
from scorekeeper.text import count

NEAR_THE_LIMIT = 0.3
PLAY_ON_POINTS = 250
PLAY_ON_HANDS = 4


def table_of(sheet: Sheet) -> Table:
    return Table(cast(SpadesRules, sheet.rules), sheet.names, [s.players for s in sheet.sides])


def needs(rules: SpadesRules, total: int) -> str:
    if rules.target is None:
        return ""
    return f"{rules.target - total} to win" if total < rules.target else "Needs the lead"


def warning(rules: SpadesRules, bags: int, sets: int) -> str:
    if rules.sets_to_lose and sets and sets == rules.sets_to_lose - 1:
        return "One more set loses"
    if rules.bag_limit and rules.bag_penalty and bags:
        room = rules.bag_limit - bags
        if room <= max(1, round(rules.bag_limit * NEAR_THE_LIMIT)):
            return f"{count(room, 'bag')} from −{rules.bag_penalty}"
    return ""


def may_bid_blind(sheet: Sheet) -> list[bool]:
    lead = max(side.total for side in sheet.sides)
    behind = table_of(sheet).rules.blind_behind or 0
    return [lead - side.total >= behind for side in sheet.sides]


def bidding(raw: Any, sheet: Sheet) -> Bidding:
    bids, table = Bids.parse(raw), table_of(sheet)
    contracts = table.contracts(bids, sheet.hands + 1)
    if contracts is None:
        raise Illegal("The first hand bids itself, so it has no bids to save.")
    spare = table.tricks - sum(contract.tricks for contract in contracts)
    remark = f"{count(spare, 'trick')} unclaimed" if spare else "Every trick is claimed"
    return Bidding(
        [_bid_of(table, bids, side, contract) for side, contract in enumerate(contracts)],
        remark if spare >= 0 else f"Overbid by {-spare}",
    )


def _bid_of(table: Table, bids: Bids, side: int, contract: Contract) -> str:
    words = [f"{contract.tricks}{' blind' if contract.blind else ''}"] if contract.tricks else []
    words += [nil.name for nil in contract.nils]
    players = table.sides[side]
    if bids.bids and len(players) > 1 and not contract.nils:
        return f"Bid {words[0]} ({' + '.join(str(bids.bids[player]) for player in players)})"
    return f"Bid {' + '.join(words)}"


def play_on(sheet: Sheet) -> tuple[str, dict[str, int]] | None:
    """The change of rules that reopens a won game, and the words for it."""
    max_hands = table_of(sheet).rules.max_hands
    used_up = max_hands is not None and sheet.hands >= max_hands
    change = {"max_hands": sheet.hands + PLAY_ON_HANDS} if used_up else {}
    match sheet.result and sheet.result.reason:
        case "target":
            best = max(side.total for side in sheet.sides)
            change["target"] = (best // PLAY_ON_POINTS + 1) * PLAY_ON_POINTS
            words = f"Play on to {change['target']}"
        case "hands":
            words = f"Play {PLAY_ON_HANDS} more hands"
        case _:
            return None
    return (words, change) if sheet.rules.allows(change) else None
