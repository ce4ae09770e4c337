"""Who the names in a spreadsheet are. A player is told by the key of their present name."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from scorekeeper.errors import Conflict
from scorekeeper.files.importing.lookalikes import Lookalikes
from scorekeeper.files.spreadsheets import Row
from scorekeeper.scorebook import players
from scorekeeper.text import name_key


class Merge(NamedTuple):
    """A new name, and the player whom it may mean."""

    name: str
    into: str

    @property
    def token(self) -> str:
        return f"{name_key(self.name)} {name_key(self.into)}"


class Roster:
    def __init__(self, book_id: int) -> None:
        by_id = {player.id: player for player in players.everyone(book_id)}
        former = players.former_spellings(book_id)
        self.names = {player.name_key: player.name for player in by_id.values()}
        self.aliases = {
            key: by_id[player].name_key for key, player in former.items() if key not in self.names
        }

    def who(self, key: str) -> str:
        return self.aliases.get(key, key)

    def meet(self, rows: Sequence[Row], ticked: Collection[str]) -> list[Merge]:
        """Settle the names in these rows. Gives the merges on offer, and makes those ticked."""
        played: dict[str, set[int]] = defaultdict(set)
        for number, row in enumerate(rows):
            for name in row.scores:
                played[name].add(number)
        offers = self._offers(played, self._seat(played))
        chosen = {offer.token for offer in offers} & set(ticked)
        for token in ticked:
            key, _, into = token.partition(" ")
            if token in chosen:
                self.aliases[key] = into
            elif self.who(key) != into:
                raise Conflict("A merge that you ticked no longer fits; look at the names again.")
        return offers

    def _seat(self, played: dict[str, set[int]]) -> dict[str, set[int]]:
        """The rows of each player. A former name in a row with the present one is someone else."""
        seated: dict[str, set[int]] = defaultdict(set)
        for name in sorted(played, key=lambda name: name_key(name) in self.aliases):
            key = name_key(name)
            if not played[name].isdisjoint(seated[self.who(key)]):
                del self.aliases[key]
            seated[self.who(key)] |= played[name]
        return seated

    def _offers(self, played: dict[str, set[int]], seated: dict[str, set[int]]) -> list[Merge]:
        """Each offer allows for those before it, so that any of them can be ticked together."""
        lookalikes, offers = Lookalikes(), []
        for name in self.names.values():
            lookalikes.add(name)
        strangers = [name for name in played if self.who(name_key(name)) not in self.names]
        for name in sorted(strangers, key=lambda name: -len(played[name])):
            apart = (o for o in lookalikes.of(name) if played[name].isdisjoint(seated[name_key(o)]))
            if into := next(apart, None):
                offers.append(Merge(name, into))
                seated[name_key(into)] |= played[name]
            else:
                lookalikes.add(name)
        return offers
