"""An import's updates and merges are made and undone in batches, and are still all or nothing."""

from itertools import count

import pytest
from sqlalchemy import event

from scorekeeper.errors import Unavailable
from scorekeeper.files import importing
from scorekeeper.files.importing import UPDATE
from scorekeeper.scorebook import games, long_writes, pauses, players
from scorekeeper.store.database import db
from tests.support.importing import Club, everything
from tests.support.long_writes import fail

pytestmark = pytest.mark.sqlite

SEASON = "Date,Ann,Bo,Curt\n" + "".join(
    f"2020-01-{abs(n)},{3 * n},{-n},{-2 * n}\n" for n in (10, -11, 12, -13, 14, -15)
)
RESPELLED = SEASON.replace("Curt", "Kurt").replace("Ann", "Anne")
EDITED = RESPELLED.replace("30,-10,", "31,-11,").replace("01-15", "01-16") + "2020-02-01,2,-1,-1\n"
TICKED = ["curt kurt", "ann anne", UPDATE]


@pytest.fixture
def club(app, book, monkeypatch):
    """Curt will be merged into Kurt, leaving a placeholder, and Ann will be renamed."""
    with app.app_context():
        club = Club(book)
        club.add(SEASON)
        games.set_deleted(club.id, club.play(["Curt", "Kurt", "Ed"]), True)
        monkeypatch.setattr(pauses, "TURN_SECONDS", 0)
        monkeypatch.setattr(players, "SEATS_AT_ONCE", 2)
        yield club


def cut_short(monkeypatch, write, pause):
    """Fail at a pause, and at every one until the write has returned. Tell whether it came."""
    calls = count()
    with monkeypatch.context() as failing:
        failing.setattr(pauses, "sleep", lambda _: next(calls) >= pause and fail())
        try:
            write()
        except Unavailable:
            return True
    return next(calls) > pause


def test_an_import_cut_short_at_any_pause_leaves_the_scorebook_as_it_was(club, monkeypatch):
    before, pause = everything(club), 0
    while cut_short(monkeypatch, lambda: club.add(EDITED, TICKED), pause):
        long_writes.tidy_up()
        assert everything(club) == before, pause
        pause += 1
    [undoing, _] = (each.undoing for each in importing.listed(club.id))
    assert (undoing.updated, len(undoing.merged), pause > 5) == (2, 2, True)


def test_an_undo_cut_short_at_any_pause_still_reaches_its_end(club, monkeypatch):
    before = everything(club)
    for pause in count():
        club.add(EDITED, TICKED)
        was_cut = cut_short(monkeypatch, club.undo_latest, pause)
        assert long_writes.is_whole(club.id) != was_cut
        long_writes.tidy_up()
        assert everything(club) == before, pause
        if not was_cut:
            break
    assert pause > 5


def test_no_commit_moves_more_than_a_batch_of_seats(club):
    moved = [0]

    @event.listens_for(db.engine, "after_cursor_execute")
    def count_seats(_, cursor, statement, *__):
        moved[-1] += cursor.rowcount * statement.startswith("UPDATE seats SET player_id")

    event.listen(db.engine, "commit", lambda _: moved.append(0))
    club.add(RESPELLED, TICKED)
    club.undo_latest()
    assert [n for n in moved if n] == [2] * 6


def test_a_merge_is_undone_after_its_placeholder_was_given_a_name(club):
    club.add(RESPELLED, TICKED)
    players.rename(club.id, club.players["Curt (2)"], "Gus")
    club.undo_latest()
    assert (club.points["Curt"], long_writes.is_whole(club.id)) == (6, True)
