"""Tables that keep score on paper, and hand in a card of final totals."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.games.entries import End, Totals
from scorekeeper.scorebook import entries
from scorekeeper.scorebook.events.results import ScoredTable
from scorekeeper.scorebook.events.scored import ScoredEvent
from scorekeeper.scorebook.scored import ScoredGame, load
from scorekeeper.store.models import Json


class Card(NamedTuple):
    table: ScoredTable
    scored: ScoredGame

    @property
    def is_on_paper(self) -> bool:
        """Say whether the game holds nothing that a card would wipe out."""
        kinds = [type(record.entry) for record in self.scored.entries]
        return kinds in ([], [Totals], [End])

    @property
    def entry(self) -> Json | None:
        records = self.scored.entries
        return records[0].entry.as_json() if records and self.is_on_paper else None

    def write(self, entry: Json | None) -> None:
        """Put this in place of what the card said. None empties it. Call inside `writing`."""
        old = next(iter(self.scored.entries), None)
        if old and entry:
            entries.correct(self.scored, old.id, entry)
        elif old:
            entries.delete(self.scored, old.id)
        elif entry:
            entries.record(self.scored, entry)


def of_round(event: ScoredEvent, number: int) -> Sequence[Card]:
    return [Card(t, load(event.row.book_id, t.game_id)) for t in event.round(number).tables]
