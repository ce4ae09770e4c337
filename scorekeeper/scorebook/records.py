"""A scorebook's bests."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from scorekeeper.games import GAMES
from scorekeeper.games.card_game import CardGame
from scorekeeper.scorebook import careers, players
from scorekeeper.scorebook.careers import Played
from scorekeeper.scorebook.summary import BEST_HAND
from scorekeeper.text import listed

HOLDERS_NAMED = 4


class Record(NamedTuple):
    title: str
    value: int
    holders: str
    game: Played | None = None  # Where it was first set.


def of_book(book_id: int) -> list[tuple[CardGame, list[Record]]]:
    seats, names = careers.played(book_id), players.names(book_id)
    return [
        (card_game, [record for record in _records(card_game, of_kind, names) if record.value])
        for kind, card_game in GAMES.items()
        if (of_kind := [seat for seat in seats if seat.kind == kind])
    ]


def _records(game: CardGame, seats: Sequence[Played], names: dict[int, str]) -> Iterator[Record]:
    def in_one_game(title: str, measure: Callable[[Played], int], sign: int = 1) -> Record:
        best = max(seats, key=lambda seat: sign * measure(seat))
        shared = [s for s in seats if s.row_id == best.row_id and measure(s) == measure(best)]
        return Record(title, measure(best), listed(names[s.player_id] for s in shared), best)

    def tallied(event: str) -> Callable[[Played], int]:
        return lambda seat: (seat.tally or {}).get(event, 0)

    by_player = defaultdict(list)
    for seat in seats:
        by_player[seat.player_id].append(seat)

    def over_all_games(title: str, measure: Callable[[list[Played]], int]) -> Record:
        values = {names[player]: measure(games) for player, games in by_player.items()}
        best = max(values.values())
        holders = sorted(name for name, value in values.items() if value == best)
        if len(holders) > HOLDERS_NAMED:
            holders[HOLDERS_NAMED - 1 :] = [f"{len(holders) - HOLDERS_NAMED + 1} others"]
        return Record(title, best, listed(holders))

    run = "run of plus games" if game.ranking.zero_sum else "winning streak"
    yield in_one_game("Highest score", lambda seat: seat.total)
    yield in_one_game("Lowest score", lambda seat: seat.total, sign=-1)
    yield in_one_game("Best hand", tallied(BEST_HAND), sign=-game.ranking.total.order(1))
    for event, title in game.statistics.records.items():
        yield in_one_game(title, tallied(event))
    yield over_all_games(f"Longest {run}", lambda games: careers.streaks_of(games).best)
    yield over_all_games("Most wins", lambda games: sum(seat.won for seat in games))
    yield over_all_games("Most games", len)
