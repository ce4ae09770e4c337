"""Carrying out a phone's operations in order, up to the first that needs a person's answer."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from scorekeeper.errors import Conflict, Illegal, Malformed
from scorekeeper.scorebook import entries, games
from scorekeeper.scorebook.outbox.lining_up import LineUp, deal_of, play_of
from scorekeeper.scorebook.outbox.operations import Operation, folded
from scorekeeper.scorebook.outbox.proposals import Proposal, Stop
from scorekeeper.scorebook.outbox.receipts import Receipts
from scorekeeper.scorebook.scored import EntryRecord, ScoredGame, changing
from scorekeeper.store.models import Json

REFUSED = "refused"


class Outcome(NamedTuple):
    scored: ScoredGame
    done: list[str]
    same: dict[str, str]  # The phone's keys for entries that another phone had stored first.
    question: Json | None


class _Refusal(Exception):
    """The rules refuse an operation. The arguments are its id and their sentence."""


def deliver(
    book_id: int, game_id: str, operations: Sequence[Operation], has_seen: Callable[[str], bool]
) -> Outcome:
    """Take in an outbox. `has_seen` says whether the phone holds the game with a given stamp."""
    refusals: dict[str, str] = {}
    while True:
        try:
            with changing(book_id, game_id) as scored:
                receipts = Receipts(scored, has_seen(scored.game.stamp))
                return _Delivery(scored, receipts, refusals).run(operations)
        except _Refusal as refusal:
            # It left work half done, so start again, and stop short of it.
            refusals.update([refusal.args])


class _Delivery:
    def __init__(self, scored: ScoredGame, receipts: Receipts, refusals: dict[str, str]) -> None:
        self.scored = scored
        self.receipts = receipts
        self.refusals = refusals
        self.line_up = LineUp(scored, receipts)

    def run(self, operations: Sequence[Operation]) -> Outcome:
        receipts, question = self.receipts, None
        new = (each for each in operations if each.id not in receipts.keys)
        steps = folded(self.scored.card_game, new)
        proposals = [Proposal(self.scored, step.operation) for step in steps]
        for index, step in enumerate(steps):
            try:
                self._carry_out(proposals[index], proposals[index + 1 :])
            except Stop as stop:
                question = stop.question
                break
            except (Malformed, Illegal, Conflict) as refusal:
                raise _Refusal(step.operation.id, str(refusal)) from None
            receipts.add(step.ids)
        receipts.save()
        done = [each.id for each in operations if each.id in receipts.keys]
        keys = {each.key for each in operations}
        same = {mine: theirs for mine, theirs in receipts.same_as.items() if mine in keys}
        return Outcome(self.scored, done, same, question)

    def _carry_out(self, mine: Proposal, later: Sequence[Proposal]) -> None:
        operation = mine.operation
        if operation.id in self.refusals:
            raise mine.stop(REFUSED, error=self.refusals[operation.id])
        is_discarded = (operation.about, operation.answer) == (REFUSED, "theirs")
        if record := mine.key and self.receipts.find(mine.key):
            if not is_discarded and operation.entry != operation.was:
                self._change(mine, record)
        elif mine.key and (is_discarded or operation.entry is None):
            self.receipts.leave_out(operation)
        elif mine.key:
            self.line_up.add(mine, [each for each in later if self._joins(each, operation)])
        elif operation.rules is None:
            self._share_bids(operation)
        elif not is_discarded:
            games.amend(self.scored, options=operation.rules, play_on=operation.play_on)

    def _joins(self, later: Proposal, first: Operation) -> bool:
        """Say whether a later operation adds an entry to the same stretch of the sheet."""
        operation = later.operation
        is_addition = operation.entry is not None and operation.was is None
        return is_addition and operation.before == first.before

    def _change(self, mine: Proposal, record: EntryRecord) -> None:
        """Correct, delete or bring back an entry, unless another phone has changed it too."""
        deletes = mine.operation.entry is None
        if deletes and record.key != mine.key:
            return  # The phone took back its own copy, not knowing that another had stored one.
        now = None if record.deleted else record.entry
        is_contested = play_of(now) not in (play_of(mine.was), play_of(mine.entry))
        if is_contested and mine.answer("changed", record) == "theirs":
            return
        if deletes:
            if now:
                entries.delete(self.scored, record.key)
        elif now:
            # Their correction of the deal stands beside my correction of the play.
            keeps_deal = mine.was and deal_of(mine.entry) == deal_of(mine.was) != deal_of(now)
            deal = now.model_dump(include={*now.deal_fields}) if keeps_deal else {}
            entries.correct(self.scored, record.key, mine.raw | deal)
        elif again := self._entered_again(mine):
            self.receipts.add([mine.key], same_as=again.key)
        else:
            entries.bring_back(self.scored, record.key)
            entries.correct(self.scored, record.key, mine.raw)

    def _entered_again(self, mine: Proposal) -> EntryRecord | None:
        theirs, _ = self.receipts.unseen(mine.operation)
        return next((each for each in theirs if play_of(each.entry) == play_of(mine.entry)), None)

    def _share_bids(self, operation: Operation) -> None:
        """Show bids that are still for the hand being played, over none that the phone missed."""
        scored = self.scored
        above = self.receipts.find(operation.after) if operation.after else None
        if operation.after and (above is None or above.deleted):
            return
        since = scored.entries[scored.entries.index(above) + 1 :] if above else scored.entries
        if any(record.entry.is_hand for record in since):
            return
        if not scored.bidding or _given(scored.game.bids) == _given(operation.old_bids):
            with suppress(Malformed, Illegal, Conflict):
                games.share_bids(scored, operation.bids)


def _given(bids: Json | None) -> Json:
    return {name: value for name, value in (bids or {}).items() if value}
