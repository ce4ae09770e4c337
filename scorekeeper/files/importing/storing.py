"""Carry an import out, and note what it changes, so that it can be undone."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

from sqlalchemy import select, update

from scorekeeper.errors import Conflict
from scorekeeper.files.importing import recording
from scorekeeper.files.importing.edits import Edit
from scorekeeper.files.importing.plans import Plan, check_replaced_once, plan
from scorekeeper.files.importing.sources import Source
from scorekeeper.games.card_game import CardGame
from scorekeeper.games.sheet import Setup
from scorekeeper.scorebook import bounds, bulk, entries, games, long_writes, players
from scorekeeper.scorebook.imports import merging, steps
from scorekeeper.scorebook.imports.records import Changes, ImportedAs, Step, Update
from scorekeeper.scorebook.imports.updating import versions
from scorekeeper.scorebook.long_writes import Leftovers
from scorekeeper.scorebook.pauses import pause_if_due, paused
from scorekeeper.scorebook.scored import changing
from scorekeeper.store.database import db
from scorekeeper.store.models import Game, Import, Player, Seat
from scorekeeper.text import count, name_key


def store(
    book_id: int,
    game: CardGame,
    sources: Sequence[Source],
    ticked: Collection[str] = (),
    progress: Callable[[int], None] | None = None,
) -> list[Plan]:
    """Store all the files or none. Each that changes anything is an import of its own, to undo."""
    with long_writes.all_or_nothing(book_id) as leftovers:
        with paused():
            plans = plan(book_id, game, sources, ticked)
        if undecided := sum(each.undecided for each in plans):
            rows = count(undecided, "row")
            raise Conflict(
                f"{rows} may be here already; choose what to do, so that none is doubled."
            )
        check_replaced_once(plans)
        bounds.check_room(book_id, Game, sum(len(each.new_rows) for each in plans))
        unseated = ~select(Seat.game_id).where(Seat.player_id == Player.id).exists()
        idle = set(
            db.session.scalars(select(Player.name).filter_by(book_id=book_id).where(unseated))
        )
        ids, stored = _add_players(book_id, plans, leftovers), []
        for old, new in (merge for each in plans for merge in each.respelled):
            ids.setdefault(new, ids[old])
        for source, each in zip(sources, plans, strict=True):
            if progress:
                progress(each.already_there)
            if each.new_rows or each.updates or each.merges or each.respelled:
                choices = source.to_remember and source.to_remember.model_dump()
                record = Import(book_id=book_id, file_name=each.file_name, choices=choices)
                db.session.add(record)
                db.session.flush()
                leftovers.imports.append(record.id)
                bulk.add_games(book_id, _games(game, each, record.id, ids), progress)
                for edit in each.updates:
                    _update(book_id, record.id, edit)
                stored.append((record.id, each))
        for import_id, each in stored:
            for old, new in each.respelled:
                gone, holder = ids[old], ids[new]
                merging.merge(book_id, import_id, gone, holder, new)
                ids = {name: holder if was == gone else was for name, was in ids.items()}
        # What a failure could not clear away rides in the last commit.
        for import_id, each in stored:
            changes = Changes(
                spellings=_remember_merges(book_id, each, ids),
                idle=sorted(map(name_key, idle.intersection(each.players.values()))),
            )
            db.session.execute(
                update(Import).filter_by(id=import_id).values(changes=changes.as_json())
            )
        return plans


def _add_players(book_id: int, plans: list[Plan], leftovers: Leftovers) -> dict[str, int]:
    """Add the new players, and give everyone's id by name."""
    names = [name for each in plans for name in each.new_players]
    added = [Player(book_id=book_id, name=name, name_key=name_key(name)) for name in names]
    db.session.add_all(added)
    db.session.flush()
    leftovers.players += [player.id for player in added]
    return {name: player_id for player_id, name in players.names(book_id).items()}


def _games(
    game: CardGame, planned: Plan, import_id: int, player_ids: Mapping[str, int]
) -> Iterator[bulk.WholeGame]:
    usual, solo = game.rules(), game.rules.parse(dict(game.solo_options))
    replacing = [(edit.row, edit.totals) for edit in planned.updates if edit.replaces]
    for row, totals in planned.new_rows + replacing:
        names = [planned.players[name] for name in row.scores]
        rules = solo if len(row.side_names) == len(names) == game.usual_table else usual
        teams = row.side_names if any(row.side_names) else ()
        sheet = recording.sheet_of(game, row, Setup(names, rules, len(names), side_names=teams))
        columns = {"note": row.note, "import_id": import_id, "imported_as": totals.as_json()}
        yield bulk.WholeGame(game, sheet, [player_ids[n] for n in names], row.played_on, columns)


def _update(book_id: int, import_id: int, edit: Edit) -> None:
    pause_if_due()
    game = edit.game.public_id
    before = None if edit.replaces else versions(book_id, [game]).get(game)
    row = _update_game(book_id, edit)
    after = before and versions(book_id, [game])[game]
    made = Update(game=game, imported_as=row, before=before, after=after)
    steps.add(book_id, import_id, Step(update=made).as_json())


def _update_game(book_id: int, edit: Edit) -> ImportedAs:
    """Correct what was edited, or delete a game that is replaced. Give the row as it was."""
    with changing(book_id, edit.game.public_id) as scored:
        row, was = edit.row, ImportedAs.parse(scored.game.imported_as)
        if edit.replaces:
            scored.game.imported_as = None
            games.set_deleted(book_id, edit.game.public_id, True)
            return was
        if edit.is_rescored:
            entry = recording.final_totals(scored.card_game, row)
            entries.correct(scored, scored.entries[0].id, entry)
        played_on = None if edit.totals.date == was.date else row.played_on
        games.amend(scored, played_on=played_on, note=edit.note)
        # Unchanged scores stay as they were read, in the order of the seats.
        scores = edit.totals.scores if edit.is_rescored else was.scores
        now = edit.totals._replace(scores=scores).as_json()
        scored.game.imported_as = was.model_dump(exclude_defaults=True) | now
        return was


def _remember_merges(book_id: int, planned: Plan, ids: Mapping[str, int]) -> list[str]:
    keys = {name_key(name): ids[into] for name, into in planned.merges if into in ids}
    for key, player_id in keys.items():
        players.remember_spelling(players.get(book_id, player_id), key, merged=True)
    return list(keys)
