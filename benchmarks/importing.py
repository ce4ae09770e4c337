"""Importing a spreadsheet, beside inserting its rows into one plain table."""

import contextlib
import io
from pathlib import Path
from statistics import median
from tempfile import mkdtemp
from time import perf_counter

from sqlalchemy import Column, Date, Integer, MetaData, Table, create_engine, insert

from benchmarks.club import NAMES, spreadsheet_rows
from scorekeeper.cli import main

ROWS = 20_000
ROUNDS = 3


def ratio(folder: Path) -> float:
    return median(_one_round(Path(mkdtemp(dir=folder))) for _ in range(ROUNDS))


def _one_round(folder: Path) -> float:
    rows = [
        {"Date": day, **dict.fromkeys(NAMES), **scores} for day, scores in spreadsheet_rows(ROWS)
    ]
    lines = [",".join("" if cell is None else str(cell) for cell in row.values()) for row in rows]
    sheet = folder / "club.csv"
    sheet.write_text("\n".join([",".join(rows[0]), *lines]))

    players = (Column(name, Integer) for name in NAMES)
    table = Table("rows", MetaData(), Column("Date", Date), *players)
    engine = create_engine(f"sqlite:///{folder / 'plain.sqlite'}")
    table.create(engine)
    started = perf_counter()
    with engine.begin() as connection:
        connection.execute(insert(table), rows)
    plain = perf_counter() - started
    engine.dispose()

    command = ["import", str(sheet), "--game", "sheepshead", "--data", str(folder / "imported")]
    started = perf_counter()
    with contextlib.redirect_stdout(io.StringIO()) as said:
        failed = main([*command, "--database", ""])
    taken = perf_counter() - started
    if failed or f"{ROWS:,} games added" not in said.getvalue():
        raise SystemExit(f"The import did not take every row: {said.getvalue()[:500]}")
    return taken / plain
