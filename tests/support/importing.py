"""A scorebook that files are imported into."""

import json
from datetime import date

from scorekeeper.files import backup, importing
from scorekeeper.files.importing.reader import Choices
from scorekeeper.games import GAMES
from scorekeeper.games.sheet import Setup
from scorekeeper.scorebook import entries, games, history, players, standings
from scorekeeper.scorebook.history import Filter
from scorekeeper.scorebook.scored import changing

SHEEPSHEAD = GAMES["sheepshead"]


class Club:
    def __init__(self, book, game=SHEEPSHEAD):
        self.id, self.game = book.id, game

    def sources(self, texts, name="club.csv", **options):
        files = [text if isinstance(text, bytes) else text.encode() for text in texts]
        return [
            importing.examine(self.game, name, data, Choices(**options), self.id).settled()
            for data in files
        ]

    def plan(self, *texts):
        return importing.plan(self.id, self.game, self.sources(texts))

    def add(self, text, ticked=(), **options):
        """Import a file, and count the games that it added."""
        [plan] = importing.store(self.id, self.game, self.sources([text], **options), ticked)
        return len(plan.new_rows)

    def undo_latest(self):
        importing.undo(self.id, importing.listed(self.id)[0].id)

    def play(self, names, *raw_entries):
        setup = Setup(names, SHEEPSHEAD.rules(), len(names))
        game_id = games.start(self.id, SHEEPSHEAD, setup, date(2024, 2, 1)).game.public_id
        for raw in raw_entries:
            with changing(self.id, game_id) as scored:
                entries.record(scored, raw)
        return game_id

    def correct(self, game_id, points):
        with changing(self.id, game_id) as scored:
            entries.correct(scored, scored.entries[0].id, {"kind": "totals", "points": points})

    @property
    def games(self):
        """List the games, oldest first."""
        return history.everything(self.id, Filter())[::-1]

    @property
    def players(self):
        return {name: player_id for player_id, name in players.names(self.id).items()}

    @property
    def points(self):
        return {s.name: s.points for s in standings.of_players(self.id, Filter("sheepshead"))}


def everything(club):
    """Read the whole scorebook, but for its record of changes."""
    saved = json.loads(backup.dump(club.id))
    for game in saved["games"]:
        game["changes"] = game["updated_at"] = None
        for entry in game["entries"]:
            entry["revision"] = entry["at"] = None
    return saved | {"name": None}
