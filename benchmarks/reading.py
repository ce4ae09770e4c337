"""The memory that the CSV of every hand takes while it streams, for few games and for many."""

import tracemalloc

from benchmarks.club import Club, night_of


def peak_megabytes(club: Club, games: int) -> float:
    """Download the club's latest games, keeping none of the answer."""
    headers = {"Authorization": f"Bearer {club.key}", "Accept-Encoding": "gzip"}
    tracemalloc.start()
    try:
        address = f"/history/hands.csv?since={night_of(0, games)}"
        answer = club.app.test_client().get(address, headers=headers)
        size = sum(map(len, answer.response))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    if answer.status_code != 200 or size < games * 100:
        raise SystemExit(f"The hands came as {size} bytes, with status {answer.status_code}.")
    return peak / 1e6


def growth(club: Club, games: int) -> tuple[float, float]:
    """Return the peak for so many games in megabytes, and over the peak for a tenth of them."""
    peak_megabytes(club, games // 10)  # Fills the caches, which are no part of the stream.
    few, many = peak_megabytes(club, games // 10), peak_megabytes(club, games)
    return many, many / few
