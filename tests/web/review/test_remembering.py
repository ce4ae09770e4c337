"""Whatever is kept in memory is what would be worked out afresh."""

from scorekeeper.scorebook.scored import update_games
from scorekeeper.store.database import writing
from scorekeeper.store.models import Game
from tests.support.client import FIVE, SHEEPSHEAD_HAND, words

PAGES = ("/", "/standings", "/standings?best=1", "/figures", "/players/2")


def test_no_kind_of_change_leaves_a_stale_answer(app, book, api, scorer, watcher):
    api.start("sheepshead", [*FIVE[:4], "Eddie"], [SHEEPSHEAD_HAND], played_on="2024-01-05")
    game = api.start("sheepshead", played_on="2024-01-12", rules={"stake_cents": 10})
    path, lost = f"/games/{game['id']}", {**SHEEPSHEAD_HAND, "card_points": 20}

    def shown():
        return [api.call("GET", path).json, *(words(watcher.get(each), "main") for each in PAGES)]

    def is_fresh():
        kept = shown()
        with app.app_context(), writing(book.id):
            update_games(Game.book_id == book.id)
        return kept == shown()

    for method, address, body in [
        ("POST", f"{path}/entries", {**SHEEPSHEAD_HAND, "id": "a"}),
        ("POST", f"{path}/entries", {"kind": "pot"}),
        ("POST", f"{path}/entries", {**lost, "before": "a"}),
        ("PUT", f"{path}/entries/a", lost),
        ("PATCH", path, {"rules": {"stake_cents": 25}}),
        ("PATCH", "/scorebook", {"currency": "EUR"}),
        ("POST", f"{path}/entries", {"kind": "end", "id": "end"}),
        ("DELETE", f"{path}/entries/end", None),
        ("PATCH", path, {"played_on": "2024-01-05"}),
        ("DELETE", path, None),
        ("POST", f"{path}/bring-back", None),
    ]:
        assert api.call(method, address, body).status_code < 300, address
        assert is_fresh(), (method, address, body)
    for address, fields in [("2/edit", {"name": "Bob"}), ("5/merge", {"into": 6})]:
        assert scorer.post(f"/players/{address}", fields).status_code < 400
        assert is_fresh(), address


def test_figures_follow_a_merge_with_someone_whose_arrival_was_undone(api, scorer, watcher):
    seating = {"kind": "seating", "seats": [0, 1, 2, 3, 4, "Bob"], "id": "arrival"}
    game = api.start("sheepshead", entries=[SHEEPSHEAD_HAND, seating])
    api.call("DELETE", f"/games/{game['id']}/entries/arrival")
    before = words(watcher.get("/figures"), "main")
    scorer.post("/players/2/merge", {"into": 6})
    assert words(watcher.get("/figures"), "main") == before.replace("Bo ", "Bob ") != before
