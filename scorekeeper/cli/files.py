"""Commands that read and write files: imports and backups."""

import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from scorekeeper.cli import options
from scorekeeper.cli.books import show_keys
from scorekeeper.errors import Malformed, TooLarge, Unavailable
from scorekeeper.files import backup, importing
from scorekeeper.files.spreadsheets import MAX_BYTES, AmbiguousDates, Order, Zero
from scorekeeper.games import GAMES
from scorekeeper.games.card_game import CardGame
from scorekeeper.scorebook import books
from scorekeeper.store.database import db, sqlite_file
from scorekeeper.store.models import new_id
from scorekeeper.text import count, day, listed, signed

LONG_IMPORT = 2_000  # Rows.
SAMPLE = 5
_FILE = click.Path(dir_okay=False, readable=False, path_type=Path)


@click.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=_FILE)
@options.game
@click.option(
    "--zero",
    type=click.Choice(["absent", "score"]),
    help="Whether 0 means that a player was absent, or broke even.",
)
@click.option(
    "--dates", type=click.Choice(["mdy", "dmy"]), help="Whether the month or the day comes first."
)
@click.option("--dry-run", is_flag=True, help="Say what would be added, and store nothing.")
@options.book
@options.with_database
def import_files(
    files: Sequence[Path],
    game: str,
    zero: Zero | None,
    dates: Order | None,
    dry_run: bool,
    book: str | None,
) -> None:
    """Read a club's spreadsheets: CSV, TSV or XLSX."""
    book_id, card_game = books.named(book).id, GAMES[game]
    sources = [_read(card_game, path, zero, dates) for path in files]
    if dry_run:
        plans = importing.plan(book_id, card_game, sources)
    else:
        rows = sum(len(source.spreadsheet.rows) for source in sources)
        hidden = rows < LONG_IMPORT or not sys.stderr.isatty()
        with click.progressbar(
            length=rows, label="Importing", file=sys.stderr, hidden=hidden
        ) as bar:
            plans = importing.store(book_id, card_game, sources, progress=bar.update)
    for plan in plans:
        click.echo("\n  ".join(_report(plan, dry_run)))
    if dry_run:
        click.echo("This was a dry run; nothing was stored.")


def _read(game: CardGame, path: Path, zero: Zero | None, dates: Order | None) -> importing.Source:
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    try:
        return importing.read(game, path.name, data, zero, dates)
    except AmbiguousDates as doubt:
        raise Malformed(
            f"{path.name}: {str(doubt).removesuffix('.')}; "
            "add --dates mdy if the month comes first, or --dates dmy if the day does."
        ) from None
    except (Malformed, TooLarge) as refusal:
        raise type(refusal)(f"{path.name}: {refusal}") from None


def _report(plan: importing.Plan, dry_run: bool) -> Iterator[str]:
    sheet, added = plan.spreadsheet, "to add" if dry_run else "added"
    games = count(len(plan.new_rows), "game")
    yield f"{plan.file_name}: {games} {added}, {plan.already_there:,} already there."
    if sheet.rows:
        yield f"Played from {day(sheet.rows[0].played_on)} to {day(sheet.rows[-1].played_on)}."
    yield f"{sheet.zero_reason} --zero chooses the reading."
    if plan.new_players:
        yield f"New players: {listed(plan.new_players)}."
    if plan.matched_players:
        matched = (a if a == b else f"{a} (as {b})" for a, b in plan.matched_players.items())
        yield f"Matched players: {listed(matched)}."
    for name, into in plan.offers:
        yield f"{name} may be {into}; if so, merge them on the Players page."
    for row, _ in plan.new_rows[: SAMPLE if dry_run else 0]:
        scores = ", ".join(f"{name} {signed(score)}" for name, score in row.scores.items())
        yield f"{day(row.played_on)}: {scores}"
    for warning in sheet.warnings:
        yield f"Warning: {warning}"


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
    """An earlier backup of that name stays until this one is on disk."""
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
