"""Placing a phone's new entries among those that other phones have put in the same place."""

from collections.abc import Sequence
from datetime import timedelta
from difflib import SequenceMatcher

from scorekeeper.errors import Refused
from scorekeeper.games.entries import Entry
from scorekeeper.scorebook import entries
from scorekeeper.scorebook.outbox.proposals import Proposal
from scorekeeper.scorebook.outbox.receipts import Receipts
from scorekeeper.scorebook.scored import EntryRecord, ScoredGame
from scorekeeper.store.models import Json

LOOK_AHEAD = 100
# No two hands are played this close together, and two phones' clocks are not further apart.
ONE_HAND = timedelta(minutes=1)


def play_of(entry: Entry | None) -> str:
    """Spell an entry without its deal, which a phone that missed a hand has wrong."""
    return entry.model_dump_json(exclude={*entry.deal_fields}) if entry else ""


def deal_of(entry: Entry | None) -> Json:
    deal = entry.model_dump(include={*entry.deal_fields}, exclude_none=True) if entry else {}
    return {name: sorted(v) if isinstance(v, list) else v for name, v in deal.items()}


class LineUp:
    """Walks down two lists: equal entries are stored once, and extra ones take their places."""

    def __init__(self, scored: ScoredGame, receipts: Receipts) -> None:
        self.scored = scored
        self.receipts = receipts
        self.lead = 0  # How many more hands this phone has than the others, down to here.
        self.in_step = False  # The entry just above was in both lists.
        self.kept: set[str] = set()  # Their entries that the person has said are other hands.

    def add(self, mine: Proposal, following: Sequence[Proposal]) -> None:
        """Place `mine`, which this phone's `following` entries come after."""
        theirs, below = self.receipts.unseen(mine.operation)
        if not theirs or mine.entry is None:
            self._insert(mine, below)
            return
        ours = [play_of(each.entry) for each in (mine, *following[:LOOK_AHEAD])]
        others = [play_of(record.entry) for record in theirs[:LOOK_AHEAD]]
        # The first stretch that both lists have: where it starts in each, and how long it is.
        if ours[0] == others[0]:
            here, there, length = 0, 0, 1 + (ours[1:2] == others[1:2] != [])
        else:
            matcher = SequenceMatcher(a=ours, b=others, autojunk=False)
            here, there, length = matcher.get_matching_blocks()[0]
        rivals = theirs[:there] if length else theirs
        if length and here == 0:
            self.lead -= sum(record.entry.is_hand for record in rivals)
            is_certain = length > 1 or (self.in_step and not rivals)
            self._match(mine, theirs[there], [*rivals, theirs[there]], is_certain)
        elif not rivals:
            self.lead += mine.entry.is_hand
            self._insert(mine, theirs[0])
        elif self._says_the_same(mine.entry, rivals[0]):
            self._merge(mine, rivals[0])
        elif rival := _most_alike(mine.entry, rivals):
            self._settle_clash(mine, rival, rivals)
        else:
            self._settle_order(mine, rivals)

    def _match(
        self, mine: Proposal, theirs: EntryRecord, rivals: Sequence[EntryRecord], is_certain: bool
    ) -> None:
        """Store one hand for two. The phone that missed no hand knows who sat out."""
        if not mine.entry or deal_of(mine.entry) in ({}, deal_of(theirs.entry)):
            is_doubtful = False
        elif self.lead == 0:
            is_doubtful = mine.entry.sat_out() not in (None, theirs.entry.sat_out())
        else:
            # In an evening the same picker and partner do win twice.
            is_doubtful = not is_certain and abs(mine.at - theirs.at) > ONE_HAND
        if is_doubtful:
            self._settle_clash(mine, theirs, rivals)
            return
        if self.lead > 0:
            entries.correct(self.scored, theirs.key, mine.raw)
        self._merge(mine, theirs)

    def _says_the_same(self, mine: Entry, theirs: EntryRecord) -> bool:
        """Say whether two hands differ only in how they were entered: "won", and "had 75"."""
        ours, others = (
            e.model_dump(exclude={*e.deal_fields}, exclude_none=True) for e in (mine, theirs.entry)
        )
        if not mine.is_hand or any(ours[name] != others[name] for name in ours.keys() & others):
            return False
        index = self.scored.entries.index(theirs)
        above = [record.entry for record in self.scored.entries[:index]]
        try:
            line = self.scored.card_game.score(self.scored.setup, [*above, mine], index).lines[-1]
        except Refused:
            return False
        other = self.scored.sheet.lines[index]
        return line.counted and (line.points, line.marks) == (other.points, other.marks)

    def _settle_clash(
        self, mine: Proposal, theirs: EntryRecord, rivals: Sequence[EntryRecord]
    ) -> None:
        is_settled = theirs.key in self.kept and _differences(mine.entry, theirs) > 1
        answer = "both" if is_settled else mine.answer("clash", theirs)
        if answer == "mine":
            entries.correct(self.scored, theirs.key, mine.raw)
        if answer in ("mine", "theirs"):
            self._merge(mine, theirs)
        else:
            self.kept.add(theirs.key)
            newer = next((record for record in rivals if record.at - mine.at > ONE_HAND), None)
            self._insert(mine, newer or self._below(rivals[-1]))

    def _settle_order(self, mine: Proposal, theirs: Sequence[EntryRecord]) -> None:
        answer = mine.answer("order", theirs[0])
        if answer == "theirs":
            self.receipts.leave_out(mine.operation)
        else:
            self._insert(mine, self._below(theirs[-1]) if answer == "both" else theirs[0])

    def _below(self, record: EntryRecord) -> EntryRecord | None:
        return next((each for each in self.scored.entries if each.position > record.position), None)

    def _insert(self, mine: Proposal, before: EntryRecord | None) -> None:
        entries.add(self.scored, mine.raw, mine.key, before.key if before else None, mine.at)
        self.in_step = False

    def _merge(self, mine: Proposal, theirs: EntryRecord) -> None:
        self.receipts.add([mine.key], same_as=theirs.key)
        self.in_step = True


def _most_alike(mine: Entry, rivals: Sequence[EntryRecord]) -> EntryRecord | None:
    """Find their likeliest version of my entry. None means that all are of other sorts."""
    alike = [r for r in rivals if r.entry.kind == mine.kind or (r.entry.is_hand and mine.is_hand)]
    return min(alike, key=lambda record: _differences(mine, record), default=None)


def _differences(mine: Entry | None, theirs: EntryRecord) -> int:
    fields = mine.model_dump(exclude={*mine.deal_fields}) if mine else {}
    return sum(getattr(theirs.entry, name, None) != value for name, value in fields.items())
