"""Print the import command's report: how a file was read, what it adds, and its doubts."""

from collections.abc import Iterator, Mapping
from typing import get_args

from scorekeeper.files.importing import Examined, Plan
from scorekeeper.files.importing.plans import AS_NEW, CARRY_ON
from scorekeeper.files.importing.reader.choices import Role
from scorekeeper.games.card_game import CardGame
from scorekeeper.text import count, day, listed, signed

SAMPLE = 5
ROLES = get_args(Role)
_ROWS = {"games": "a game", "hands": "a hand", "players": "one player’s score"}
_FLAGS = {
    "dates": "Add --dates mdy if the month comes first, or --dates dmy if the day does.",
    "played_on": "Add the day of play, as in --date 2024-01-31.",
    "rows": "Add --rows hands or --rows games.",
    "running": "Add --running or --not-running.",
    "first": "Add --first oldest or --first newest.",
    "roles": "Add --skip COLUMN for each that is not, or --column COLUMN=player (or =score).",
    "players": "Add --skip COLUMN for each that is not; if all are, one --column COLUMN=player.",
    "restart": "Add --restart if they begin again there, or --no-restart if they carry on.",
    "split": "Add --split if it does, or --no-split if that day’s players sat together.",
    "sides": "Add --sides pairs or --sides teams.",
    "game": "Choose another --game, or add --rows games or --rows players to read it as it is.",
}


def refusal(examined: Examined) -> str:
    if other := examined.only_other_game:
        return f"No games were found but {other.title}; give --game {other.key}."
    if problem := examined.problem:
        return (
            f"{problem} Add --sheet NAME for that."
            if len(examined.reader.sheets) > 1
            else str(problem)
        )
    return " ".join(f"{text} {_FLAGS[choice]}" for choice, text in examined.questions.items())


def near_repeats(plan: Plan, ticked: list[str]) -> str:
    if plan.waits_for == "earlier":
        return (
            f"{plan.file_name}: Running totals imported before ended on {_scores(plan.earlier)}. "
            "Add --carry-on if these go on from there, or --from-zero if they begin again."
        )
    if plan.waits_for == "later":
        return (
            f"{plan.file_name}: Later running totals may carry on from these, and would then count "
            "twice. If they do, undo that import and give the oldest file first; if they began "
            "again, add --from-zero."
        )
    if plan.waits_for == "handovers":
        pairs = listed(f"{name} may be {into}" for name, into in plan.handovers)
        return (
            f"{plan.file_name}: {pairs}, with one running total. Add --merge if so, since a merge "
            "afterwards would count it twice, or --no-merge if they are different people."
        )
    doubts = [
        f"In {count(rows, 'row')}, {merge.into} has the date and scores that are stored for "
        f"{merge.name}; add --merge if they are one person."
        for merge, rows in plan.respellings
        if merge.token not in ticked
    ]
    if plan.edits and not plan.updates:
        doubts.append(
            f"{count(len(plan.edits), 'row')} may have been edited since an earlier import, "
            f"starting with {plan.edits[0]}. Add --update to correct the games, "
            "or --keep to leave them as they are."
        )
    return f"{plan.file_name}: {' '.join(doubts)} Add --as-new if they are other games."


def _scores(scores: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {signed(score)}" for name, score in scores.items())


def describe_columns(examined: Examined) -> Iterator[str]:
    for table in examined.reader.tables[:SAMPLE]:
        roles = (
            f"{role}: {', '.join(table.labels[column] for column in having)}"
            for role in ROLES
            if (having := table.having(role))
        )
        yield f"Columns in {table.place} – {'; '.join(roles)}."
    if len(examined.reader.tables) > SAMPLE:
        yield f"And {count(len(examined.reader.tables) - SAMPLE, 'more table')}."


def describe(
    game: CardGame, examined: Examined, plan: Plan, ticked: list[str], dry_run: bool
) -> Iterator[str]:
    sheet, read_as = plan.spreadsheet, plan.spreadsheet.read_as
    added = f"{count(len(plan.new_rows), 'game')} {'to add' if dry_run else 'added'}"
    if plan.updates:
        added += f", {len(plan.updates):,} {'to update' if dry_run else 'updated'}"
    yield f"{plan.file_name}: {added}, {plan.already_there:,} already there."
    yield f"Played from {day(sheet.rows[0].played_on)} to {day(sheet.rows[-1].played_on)}."
    if examined.recalled:
        yield "Read with the choices made for the last file with these headings."
    yield from describe_columns(examined)
    yield f"Each row is {_ROWS[read_as.rows or 'games']}."
    if read_as.running:
        order = f", {read_as.first} first" if read_as.first else ""
        yield f"The numbers are running totals{order}."
    if read_as.restart:
        yield "They begin again where they fall back; --no-restart carries them on."
    if plan.earlier and CARRY_ON not in ticked:
        yield f"They begin at zero; --carry-on starts them from {_scores(plan.earlier)}."
    if read_as.split:
        yield "One date’s players sat at several tables; --no-split seats them together."
    if read_as.sides == "pairs":
        yield "A side such as “Ann & Cy” is two players; --sides teams makes it one name."
    yield f"{sheet.zero_reason} --zero chooses the reading."
    if plan.new_players:
        yield f"New players: {listed(plan.new_players)}."
    if plan.matched_players:
        matched = (a if a == b else f"{a} (as {b})" for a, b in plan.matched_players.items())
        yield f"Matched players: {listed(matched)}."
    for edit in (plan.edits if AS_NEW not in ticked or plan.updates else [])[:SAMPLE]:
        yield f"{edit}.{'' if plan.updates else ' --update makes this change.'}"
    for merge in (*plan.merges, *plan.respelled):
        yield f"{merge.name} {'would be' if dry_run else 'is'} merged into {merge.into}."
    for name, into in (offer for offer in plan.offers if offer not in plan.handovers):
        yield f"{name} may be {into}; if so, merge them on the Players page."
    if dry_run:
        for row, _ in plan.new_rows[:SAMPLE]:
            yield f"{day(row.played_on)}: {_scores(row.scores)}"
        totals = (f"{total.name} {total.result}" for total in plan.totals(game))
        yield f"Totals: {', '.join(totals)}."
    for warning in sheet.warnings:
        yield f"Warning: {warning}"
