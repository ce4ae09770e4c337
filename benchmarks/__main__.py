"""Measure everything, print it as a table, and fail if a target is missed."""

import os
import platform
import sys
import tempfile
from pathlib import Path
from statistics import median, quantiles

from benchmarks import (
    club,
    events,
    full_scorebook,
    importing,
    load,
    locks,
    neighbours,
    reach,
    reading,
    speed,
    taps,
)
from benchmarks.baseline import create_baseline
from scorekeeper.cli.serve import tune_python

GAMES = 2_000


def main(folder: Path) -> bool:
    print("Building the clubs; this takes a few minutes in all.", file=sys.stderr)
    tune_python()
    small, large = club.build(folder / "small", GAMES), club.build(folder / "large", GAMES * 10)
    unit, times = speed.ratios(create_baseline(folder), small, large)
    streaming, streaming_growth = reading.growth(small, GAMES)
    imported = importing.ratio(folder)
    outcome = load.run(small)
    delays = reach.seconds(small)
    early, late = taps.costs(small)
    held = locks.longest(folder / "limits")
    lock_seconds = held.seconds | full_scorebook.longest(folder / "full")
    typical, slow = median(outcome.saves) * 1000, quantiles(outcome.saves, n=100)[-1] * 1000
    beside = neighbours.run(folder / "neighbours")
    at_the_limits = neighbours.run(folder / "limits", held.key)
    event = events.run(folder)

    rows: list[tuple[str, float | None, float | None]] = [
        ("The page of a 30-hand game", times["page"], 3),
        ("The same, for the first phone after a change", times["page after a change"], None),
        ("A poll that finds no change", times["poll"], 0.75),
        ("Saving hand 30, synced to disk", times["save"], 4),
        ("The same from the pad", times["tap"], 4),
        ("From the tap to a second phone, median seconds", median(delays), None),
        ("The same, the slowest of 30 hands", delays[-1], 2),
        ("Choosing on the pad at hand 20, ms", early.choosing, None),
        ("The same at hand 200, over that", late.choosing / early.choosing, 1.5),
        ("Saving on the pad at hand 20, ms", early.saving, None),
        ("The same at hand 200, over that", late.saving / early.saving, 1.5),
        *((f"The lock, seconds. {name}", seconds, 0.5) for name, seconds in lock_seconds.items()),
    ]
    for name, most, growth in (
        ("home", 5, 1.5),
        ("history", 5, 1.5),
        ("standings", 10, 10),
        ("player", 10, 10),
        ("figures", 20, 10),
        ("public standings", 10, 10),
        ("list", None, 1.5),
        ("end of the list", None, 1.5),
        ("list for one player", None, 1.5),
    ):
        rows.append((f"{name.capitalize()}, 2,000 games", times[name], most))
        rows.append(
            (
                f"{name.capitalize()}, 20,000 over 2,000",
                times[f"large {name}"] / times[name],
                growth,
            )
        )
    for name in speed.REUSE_SUMS:
        title, changed = f"{name.capitalize()}, first after a change", times[f"{name}, changed"]
        rows += [
            (title, changed, None),
            (f"{title}, 20,000 over 2,000", times[f"large {name}, changed"] / changed, 10),
            (f"{title}, a season's best nights", times[f"{name}, season"], None),
        ]
    rows += [
        ("Every hand of 2,000 games as CSV, peak MB", streaming, None),
        ("The same, over 200 games", streaming_growth, 1.5),
        ("Importing 20,000 rows, over a plain insert", imported, 10),
        ("A save under load, median ms", typical, None),
        ("The same, at the 99th percentile", slow, 250),
        ("Peak memory under load, MB", outcome.megabytes, 120),
        ("Failed requests under load", outcome.failed, 0),
        ("Hands lost or doubled", outcome.lost_or_doubled, 0),
        ("Failed saves beside a flood of PDFs and an import", beside.failed, 0),
        ("Those saves at the 99th percentile, seconds", beside.percentile_99, 1),
        ("Failed saves beside those and the longest writes", at_the_limits.failed, 0),
        ("These at the 99th percentile, seconds", at_the_limits.percentile_99, None),
        ("The slowest draw of 200 entrants, seconds", event.slowest_draw, 5),
        ("An event's idle poll, over a game's", event.idle_poll, 1.25),
        ("40 tables in one event: a hand to the television, seconds", event.slowest_television, 2),
        ("The same: failed requests", event.failed, 0),
        ("The same: hands lost or doubled", event.lost_or_doubled, 0),
    ]
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    print(f"Baseline: {unit * 1000:.2f} ms\n\n| Work | Measured | At most |\n| --- | --- | --- |")
    missed = [name for name, got, limit in rows if got and limit is not None and got > limit]
    for name, got, limit in rows:
        shown = "not measured" if got is None else f"{got:.3g}"
        print(
            f"| {name} | {shown}{' MISSED' * (name in missed)} | {'' if limit is None else limit} |"
        )
    print(f"\nLoad: {outcome.requests:,} requests.")
    print(
        f"Neighbours: {len(beside.saves):,} saves; {beside.pdfs[200]:,} PDFs made and "
        f"{beside.pdfs[503]:,} refused; the import took {beside.import_seconds:.0f} s."
    )
    return not missed


if __name__ == "__main__":
    # On the disk that real data would be on: a temporary folder may be in memory.
    instance = Path(__file__).resolve().parent.parent / "instance"
    with tempfile.TemporaryDirectory(dir=instance, ignore_cleanup_errors=True) as scratch:
        sys.exit(0 if main(Path(scratch)) else 1)
