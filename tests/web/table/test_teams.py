"""Team names, substitutes, and putting the players right after the start."""

import pytest

from scorekeeper.files import backup
from scorekeeper.scorebook import players, standings
from scorekeeper.scorebook.history import Filter
from tests.support.client import FOUR, SPADES_HAND, totals, words

OWLS = ["Owls", None]
END = {"kind": "end"}
ED_FOR_CY = {"kind": "seating", "seats": [0, 1, "Ed", 3]}


def sides(game):
    return [side["name"] for side in game["sides"]]


def amend(api, game, **fields):
    return api.call("PATCH", f"/games/{game['id']}", fields)


def everyone(app, book):
    with app.app_context():
        return {name: player for player, name in players.names(book.id).items()}


def records(app, book):
    with app.app_context():
        rows = standings.of_players(book.id, Filter("spades"))
    return {row.name: (row.wins, row.losses, row.ties) for row in rows}


def test_a_side_goes_by_its_team_name(api, scorer):
    game = api.start(side_names=[" Owls ", None], entries=[SPADES_HAND, END])
    assert (sides(game), game["side_names"]) == (["Owls", "Bo & Di"], OWLS)
    assert game["entries"][0]["explanation"][0].startswith("Owls: Bid 8")
    assert "Owls win" in scorer.get(f"/games/{game['id']}/sheet.txt").text
    assert sides(amend(api, game, side_names=[None, "Larks"]).json) == ["Ann & Cy", "Larks"]
    log = words(scorer.get(f"/games/{game['id']}/changes"), ".card")
    assert "Was Owls, no name Became no name, Larks" in log


@pytest.mark.parametrize("names", [["Owls"], ["Owls", "owls"], ["A", "B", "C"], ["x" * 41, None]])
def test_each_side_takes_one_name_of_its_own(api, names):
    body = {"game": "spades", "players": FOUR, "side_names": names}
    assert api.call("POST", "/games", body).status_code == 422
    assert amend(api, api.start(), side_names=names).status_code == 422


def test_a_pair_keeps_its_name_wherever_it_sits_until_it_is_taken_away(api):
    api.start(side_names=OWLS)
    assert sides(api.start(players=["Ed", "Cy", "Di", "Ann"])) == ["Ed & Di", "Owls"]
    assert sides(api.start(players=["Ann", "Cy", "Bo", "Di"])) == ["Ann & Bo", "Cy & Di"]
    api.start(side_names=[None, None])
    assert sides(api.start()) == ["Ann & Cy", "Bo & Di"]


def test_a_name_follows_a_merge_and_goes_with_a_deleted_game(api, app, book):
    named = api.start(players=["Ann", "Bo", "Cyrus", "Di"], side_names=OWLS)
    api.start(players=["Cy", "Ed"])
    ids = everyone(app, book)
    with app.app_context():
        players.merge(book.id, ids["Cyrus"], ids["Cy"])
    again = api.start()
    assert sides(again)[0] == "Owls"
    for game in (named, again):
        api.call("DELETE", f"/games/{game['id']}")
    assert sides(api.start())[0] == "Ann & Cy"


@pytest.mark.parametrize(("query", "names"), [("", "Owls"), ("?swap=1", "Ann & Di")])
def test_a_rematch_keeps_the_names_only_of_the_same_sides(api, scorer, query, names):
    game = api.start(side_names=OWLS, entries=[SPADES_HAND, END])
    scorer.post(f"/games/{game['id']}/rematch{query}")
    assert sides(api.read({"id": api.read(game)["rematch"]}))[0] == names


def test_partners_are_put_right_and_the_hands_stay_with_the_seats(api, app, book):
    game = api.start(entries=[SPADES_HAND, END])
    mended = amend(api, game, players=["Bo", "Ann", "Cy", "Di"]).json
    assert (sides(mended), totals(mended)) == (["Bo & Cy", "Ann & Di"], [82, -50])
    assert mended == api.read(game)
    assert records(app, book) == {
        **dict.fromkeys(["Bo", "Cy"], (1, 0, 0)),
        **dict.fromkeys(["Ann", "Di"], (0, 1, 0)),
    }


def test_a_mistyped_name_is_replaced_and_leaves_no_player_behind(api, app, book):
    game = api.start(players=["Anm", *FOUR[1:]], side_names=OWLS)
    assert sides(amend(api, game, players=FOUR).json) == ["Owls", "Bo & Di"]
    assert list(everyone(app, book)) == FOUR


def test_a_team_name_goes_with_its_pair_when_the_players_are_put_right(api):
    api.start(side_names=OWLS)
    game = api.start()
    assert sides(amend(api, game, players=["Bo", "Ann", "Di", "Cy"]).json) == ["Bo & Di", "Owls"]
    assert amend(api, game, players=["Ann", "Cy", "Bo", "Di"]).json["side_names"] == [None, None]


@pytest.mark.parametrize("names", [FOUR[:3], [*FOUR, "Ed"], ["Ann", "ann", "Cy", "Zed"], []])
def test_the_players_are_as_many_as_before_and_all_different(api, app, book, names):
    game = api.start()
    assert amend(api, game, players=names).status_code == 422
    assert (api.read(game), list(everyone(app, book))) == (game, FOUR)


def test_the_result_goes_to_those_seated_at_the_end(api, app, book, scorer):
    game = api.start(side_names=OWLS, entries=[SPADES_HAND, ED_FOR_CY, SPADES_HAND, END])
    assert (game["sides"][0]["players"], sides(game)[0]) == ([0, 4], "Owls")
    assert set(records(app, book)) == {"Ann", "Bo", "Di", "Ed"}
    scorer.post(f"/games/{game['id']}/rematch")
    rematch = api.read({"id": api.read(game)["rematch"]})
    assert (rematch["players"], sides(rematch)[0]) == (["Ann", "Bo", "Ed", "Di"], "Owls")


def test_the_story_credits_a_hand_to_those_who_played_it(api, scorer):
    game = api.start(entries=[SPADES_HAND, ED_FOR_CY, END])
    assert "Largest swing: Ann &amp; Cy +82" in scorer.get(f"/games/{game['id']}/story").text


def test_a_substitution_can_be_undone(api, app, book):
    game = api.start(entries=[SPADES_HAND, ED_FOR_CY | {"id": "sub"}, END])
    undone = api.call("DELETE", f"/games/{game['id']}/entries/sub").json
    assert (sides(undone)[0], set(records(app, book))) == ("Ann & Cy", set(FOUR))


@pytest.mark.parametrize(
    ("entries", "record"),
    [
        ([END], None),
        ([{"kind": "totals", "points": [0, 0]}], None),
        ([SPADES_HAND, {"kind": "end", "forfeit": [0, 1]}], None),
        ([{"kind": "end", "forfeit": [1]}], (1, 0, 0)),
        ([SPADES_HAND, {"kind": "end", "forfeit": [0]}], (0, 1, 0)),
        ([{"kind": "adjustment", "points": [90, 90]}, END], (0, 0, 1)),
    ],
)
def test_what_a_game_that_was_not_played_out_adds_to_a_record(api, app, book, entries, record):
    api.start(entries=entries)
    assert records(app, book).get("Ann") == record


def test_a_backup_keeps_teams_nicknames_substitutes_and_playing_on(api, app, book, scorer):
    game = api.start(side_names=OWLS, rules={"target": 80}, entries=[ED_FOR_CY, SPADES_HAND])
    scorer.post(f"/games/{game['id']}/play-on")
    amend(api, game, players=["Al", "Bo", "Cy", "Di", "Ed"], side_names=["Owls", "Larks"])
    al = everyone(app, book)["Al"]
    with app.app_context():
        players.set_nickname(book.id, al, "Ace")
        saved = backup.dump(book.id)
        renamed = saved.replace(b'"Family"', b'"Copy"')
        assert backup.dump(backup.restore(renamed).id) == renamed
    assert all(word in saved for word in (b"Ace", b"Larks", b'"before_play_on":{"target":80}'))
    assert api.read(game)["labels"]["players"][0][0] == "Ace"


def test_team_names_are_dropped_when_the_rules_make_other_sides(api):
    game = api.start(side_names=["Owls", "Larks"], entries=[SPADES_HAND])
    assert sides(amend(api, game, rules={"target": 300}).json) == ["Owls", "Larks"]
    assert sides(amend(api, game, rules={"partners": False}).json) == FOUR
    amend(api, game, side_names=["Ace", None, None, "Deuce"])
    assert amend(api, game, rules={"partners": True}).status_code == 200
    assert sides(api.read(game)) == ["Ann & Cy", "Bo & Di"]


@pytest.mark.parametrize("entry", [SPADES_HAND | {"renege": 3}, END | {"forfeit": [3]}])
def test_a_deleted_entry_may_name_a_side_that_is_gone(api, app, book, scorer, entry):
    game = api.start(rules={"partners": False}, entries=[entry | {"id": "slip"}])
    api.call("DELETE", f"/games/{game['id']}/entries/slip")
    assert amend(api, game, rules={"partners": True}).status_code == 200
    assert "Side 4" in words(scorer.get(f"/games/{game['id']}/changes"), ".card")
    with app.app_context():
        assert backup.restore(backup.dump(book.id)).name == "Family (2)"


def test_a_new_game_takes_its_names_from_the_latest_games_that_have_any(api, monkeypatch):
    monkeypatch.setattr("scorekeeper.scorebook.teams.LATEST_NAMED", 2)
    others = {"players": ["Ed", "Fay", "Gus", "Hal"], "side_names": ["Larks", None]}
    api.start(side_names=OWLS)
    api.start("sheepshead")
    api.start(**others)
    assert api.start()["side_names"] == OWLS
    api.start(**others)
    api.start(**others)
    assert api.start()["side_names"] == [None, None]
