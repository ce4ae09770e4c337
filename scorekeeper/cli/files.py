"""Commands that read and write files: imports and backups."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, get_args

import click

from scorekeeper.cli import import_report, options
from scorekeeper.cli.books import show_keys
from scorekeeper.errors import Conflict, Malformed, TooLarge, Unavailable
from scorekeeper.files import backup, importing
from scorekeeper.files.importing import Examined, Plan, Source
from scorekeeper.files.importing.plans import (
    APART,
    AS_NEW,
    CARRY_ON,
    FROM_ZERO,
    KEEP,
    UPDATE,
    check_replaced_once,
)
from scorekeeper.files.importing.reader import MAX_BYTES, Choices
from scorekeeper.files.importing.reader.choices import Layout, Sides
from scorekeeper.games import GAMES
from scorekeeper.games.card_game import CardGame
from scorekeeper.scorebook import books, days
from scorekeeper.store.database import db, sqlite_file
from scorekeeper.store.models import new_id
from scorekeeper.text import listed, name_key

LONG_IMPORT = 2_000  # Rows.
_FILE = click.Path(dir_okay=False, readable=False, path_type=Path)


@click.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=_FILE)
@options.game
@click.option(
    "--rows",
    type=click.Choice(get_args(Layout)),
    help="Whether a row is a game, a hand of one game, or one player’s score in a game.",
)
@click.option("--running/--not-running", default=None, help="Whether they are running totals.")
@click.option(
    "--first",
    type=click.Choice(["oldest", "newest"]),
    help="Which row of running totals is at the top, where no date shows it.",
)
@click.option(
    "--restart/--no-restart",
    default=None,
    help="Whether running totals that fall in a new year or worksheet have begun again.",
)
@click.option(
    "--carry-on/--from-zero", default=None, help="Whether they go on from an earlier file’s."
)
@click.option(
    "--split/--no-split", default=None, help="Whether one date’s players sat at several tables."
)
@click.option(
    "--sides",
    type=click.Choice(get_args(Sides)),
    help="Whether a side such as “Salt & Pepper” is two players, or one team’s name.",
)
@click.option("--sheet", "sheets", metavar="NAME", multiple=True, help="Read only this worksheet.")
@click.option("--skip", metavar="COLUMN", multiple=True, help="Leave out this heading or letter.")
@click.option(
    "--column",
    metavar="COLUMN=ROLE",
    multiple=True,
    help=f"ROLE is {listed(import_report.ROLES, 'or')}.",
)
@click.option("--date", metavar="YYYY-MM-DD", help="The date for a file that has none.")
@click.option(
    "--dates", type=click.Choice(["mdy", "dmy"]), help="Whether the month or the day comes first."
)
@click.option(
    "--zero",
    type=click.Choice(["absent", "score"]),
    help="Whether 0 means that a player was absent, or broke even.",
)
@click.option(
    "--merge/--no-merge", default=None, help="Take a corrected name for the stored player."
)
@click.option("--update", is_flag=True, help="Update the games whose rows were edited.")
@click.option("--keep", is_flag=True, help="Leave those games as they are, and add only the rest.")
@click.option("--as-new", is_flag=True, help="Add rows as new games, though they resemble others.")
@click.option("--dry-run", is_flag=True, help="Say what would be added, and store nothing.")
@options.book
@options.with_database
def import_files(
    files: Sequence[Path],
    game: str,
    skip: Sequence[str],
    column: Sequence[str],
    date: str | None,
    carry_on: bool | None,
    merge: bool | None,
    update: bool,
    keep: bool,
    as_new: bool,
    dry_run: bool,
    book: str | None,
    **chosen: Any,
) -> None:
    """Read score sheets: CSV, TSV, XLSX, XLS or ODS."""
    book_id, card_game = books.named(book).id, GAMES[game]
    roles: dict[str, Any] = dict([*map(_role, column), *((label, "skipped") for label in skip)])
    choices = Choices(**chosen, roles=roles, played_on=days.parse_day(date) if date else None)
    examined = [_examine(card_game, path, choices, book_id) for path in files]
    _check_columns_exist(examined, [*roles])
    sources = [_settled(each, dry_run) for each in examined]
    answers = {UPDATE: update, KEEP: keep, AS_NEW: as_new, APART: merge is False}
    answers |= {CARRY_ON: carry_on is True, FROM_ZERO: carry_on is False}
    ticked = [answer for answer, is_given in answers.items() if is_given]
    for plan in importing.plan(book_id, card_game, sources, ticked) if merge else ():
        ticked += [each.token for each in (*plan.handovers, *(r.merge for r in plan.respellings))]
    try:
        plans = (
            importing.plan(book_id, card_game, sources, ticked)
            if dry_run
            else _store(book_id, card_game, sources, ticked)
        )
    except Conflict:
        _check_decided(importing.plan(book_id, card_game, sources, ticked), ticked)
        raise
    for each, plan in zip(examined, plans, strict=True):
        click.echo("\n  ".join(import_report.describe(card_game, each, plan, ticked, dry_run)))
    if dry_run:
        click.echo("This was a dry run; nothing was stored.")
        _check_decided(plans, ticked)
        check_replaced_once(plans)


def _role(text: str) -> tuple[str, Any]:
    label, _, role = text.rpartition("=")
    if not label or role not in import_report.ROLES:
        raise Malformed(
            f"Write --column as in Ann=player; a role is {listed(import_report.ROLES, 'or')}."
        )
    return label, role


def _examine(game: CardGame, path: Path, choices: Choices, book_id: int) -> Examined:
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    try:
        return importing.examine(game, path.name, data, choices, book_id)
    except (Malformed, TooLarge) as refusal:
        raise type(refusal)(f"{path.name}: {refusal}") from None


def _check_columns_exist(examined: list[Examined], labels: list[str]) -> None:
    tables = [table for each in examined for table in each.reader.tables]
    for label in labels:
        if tables and not any(name_key(label) in table.columns_by_key for table in tables):
            raise Malformed(f"No column is called “{label}”; give its heading or its letter.")


def _settled(examined: Examined, dry_run: bool) -> Source:
    if examined.source and not examined.questions:
        return examined.source
    if dry_run:
        columns = import_report.describe_columns(examined)
        click.echo("\n  ".join([f"{examined.file_name}:", *columns]))
    raise Malformed(f"{examined.file_name}: {import_report.refusal(examined)}")


def _store(book_id: int, game: CardGame, sources: list[Source], ticked: list[str]) -> list[Plan]:
    rows = sum(len(source.spreadsheet.rows) for source in sources)
    hidden = rows < LONG_IMPORT or not sys.stderr.isatty()
    with click.progressbar(length=rows, label="Importing", file=sys.stderr, hidden=hidden) as bar:
        return importing.store(book_id, game, sources, ticked, bar.update)


def _check_decided(plans: list[Plan], ticked: list[str]) -> None:
    for plan in plans:
        if plan.undecided:
            raise Conflict(import_report.near_repeats(plan, ticked))


@click.command("backup")
@click.argument("file", type=_FILE)
@options.book
@options.with_database
def back_up(file: Path, book: str | None) -> None:
    """Write one scorebook, without its keys, to a JSON file."""
    chosen = books.named(book)
    if file.resolve() == sqlite_file(db.engine):
        raise Unavailable(f"{file} is the database itself; choose another name for the backup.")
    try:
        _write_whole(file, backup.dump(chosen.id))
    except OSError as error:
        raise Unavailable(f"Cannot write {file} ({error.strerror}); choose another.") from None
    click.echo(f"Backed up “{chosen.name}” to {file}.", err=not file.is_file())


def _write_whole(path: Path, content: bytes) -> None:
    """Write a file so that an earlier one of that name stays until this one is on disk."""
    if path.exists() and not path.is_file():  # A pipe or a device must not be replaced.
        path.write_bytes(content)
        return
    target = path.resolve()
    partial = target.with_name(f".{new_id()}.partial")
    try:
        with partial.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            partial.chmod(target.stat().st_mode)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


@click.command()
@click.argument("file", type=_FILE)
@options.with_database
def restore(file: Path) -> None:
    """Add a scorebook from a backup, with new keys."""
    show_keys(backup.restore(file.read_bytes()))


COMMANDS = (import_files, back_up, restore)
