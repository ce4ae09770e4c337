"""What one side scores for one hand, before any bag penalty."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from scorekeeper.errors import Illegal
from scorekeeper.games.sheet import Event, Part
from scorekeeper.games.spades.table import Contract, Nil, Table
from scorekeeper.text import count, number, signed


@dataclass(slots=True)
class SideScore:
    mark: str = ""
    parts: list[Part] = field(default_factory=list)
    sentences: list[str] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    bags: int = 0
    is_set: bool = False

    @property
    def points(self) -> int:
        return sum(part.points for part in self.parts)

    def add(self, label: str, points: int) -> None:
        self.parts.append(Part(label, points))
        self.sentences.append(f"{label}: {signed(points)}.")

    def explained(self) -> str:
        return " ".join([*self.sentences, f"Total {number(self.points)}."])


def score_side(
    table: Table, side: int, contract: Contract | None, taken: int, own: Sequence[int | None]
) -> SideScore:
    players = table.sides[side]
    if contract is None:
        score = SideScore(mark=f"–/{taken}")
        score.add(f"No bids, took {taken}", 10 * taken)
    else:
        score = _score_bid(table, players, contract, taken, own)
    if taken == table.tricks:
        score.events.append(Event("bostons", players))
        if table.rules.boston_bonus:
            score.add("Boston", table.rules.boston_bonus)
    return score


def _score_bid(
    table: Table, players: Sequence[int], contract: Contract, taken: int, own: Sequence[int | None]
) -> SideScore:
    rules = table.rules
    nils = [(nil, _own_tricks(table, nil, own)) for nil in contract.nils]
    nil_tricks = sum(tricks for _, tricks in nils)
    together = len(nils) > 1 and rules.double_nil == "together"
    toward = taken if rules.failed_nil_tricks == "help" else taken - nil_tricks

    score = SideScore(mark=_mark(contract, taken), is_set=toward < contract.tricks)
    over = 0 if together else max(toward - contract.tricks, 0)
    nil_bags = nil_tricks if rules.failed_nil_tricks == "bags" and not together else 0
    score.bags = over + nil_bags

    if contract.tricks:
        _add_contract(score, table, contract, toward, apart=toward != taken)
        score.events += [
            Event("contracts", players),
            Event("sets" if score.is_set else "contracts_made", players),
        ]
    _add_nils(score, table, nils, together)
    if loose := nil_bags if contract.tricks else score.bags:
        score.add(f"{count(loose, 'bag')} from nil", loose * rules.bag_value)
    score.events += [Event("bid_hands", players), Event("bags", players, score.bags)]
    return score


def _own_tricks(table: Table, nil: Nil, own: Sequence[int | None]) -> int:
    tricks = own[nil.player]
    if tricks is None:
        name = table.names.players[nil.player]
        raise Illegal(f"{name} bid {nil.name}; say how many tricks {name} took.")
    return tricks


def _mark(contract: Contract, taken: int) -> str:
    bids = [f"{contract.tricks}{'B' if contract.blind else ''}"] if contract.tricks else []
    bids += ["N" if nil.name == "nil" else "BN" for nil in contract.nils]
    return f"{'+'.join(bids)}/{taken}"


def _add_contract(
    score: SideScore, table: Table, contract: Contract, toward: int, apart: bool
) -> None:
    short, over = contract.tricks - toward, max(toward - contract.tricks, 0)
    points, why = _contract_points(table, contract, short)
    label = f"Bid {contract.tricks}{' blind' if contract.blind else ''}, took {toward}"
    label += f"{' without the nil' if apart else ''}{f' ({why})' if why else ''}"
    score.parts.append(Part(label, points))
    bags = ""
    if over:
        value = table.rules.bag_value
        score.parts.append(Part(count(over, "bag"), over * value))
        bags = {1: " + {}", -1: " − {}", 0: ", nothing for {} over"}[value]
        bags = bags.format(count(over, "bag" if value else "trick"))
    score.sentences.append(f"{label}: {'set, ' if short > 0 else ''}{number(points)}{bags}.")


def _contract_points(table: Table, contract: Contract, short: int) -> tuple[int, str]:
    """The points, and the house rules that made them other than ten a trick."""
    rules, made = table.rules, short <= 0
    for_all = rules.all_bid_made if made else rules.all_bid_set
    for_ten = rules.ten_bid_made if made else rules.ten_bid_set
    if for_all is not None and contract.tricks == table.tricks:
        points, why = for_all, [f"every trick for {for_all}"]
    elif for_ten is not None and contract.tricks >= 10:
        points, why = for_ten, [f"ten for {for_ten}"]
    elif made or rules.set_penalty == "bid":
        points, why = 10 * contract.tricks, []
    elif rules.set_penalty == "short":
        points, why = 10 * short, [f"{short} short"]
    else:
        points, why = 0, []
    if contract.blind and (made or rules.blind_set_doubled):
        points, why = 2 * points, [*why, "blind ×2"]
    return points if made else -points, ", ".join(why)


def _add_nils(
    score: SideScore, table: Table, nils: Sequence[tuple[Nil, int]], together: bool
) -> None:
    both_fall = together and any(tricks for _, tricks in nils)
    for nil, tricks in nils:
        bid = f"{table.names.players[nil.player]}’s {nil.name}"
        if tricks:
            score.add(f"{bid} took {tricks}", -nil.value)
        elif both_fall:
            score.add(f"{bid} falls with the partner’s", -nil.value)
        else:
            score.add(f"{bid} made", nil.value)
        score.events += [
            Event("nils", [nil.player]),
            Event("nils_failed" if tricks else "nils_made", [nil.player]),
        ]
