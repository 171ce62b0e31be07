"""The routes of statistics and leaderboards."""

import pytest

from cardledger import wiring
from cardledger.service.history.engines import sqlite_url
from cardledger.service.history.writing import add_game
from tests.support.results import result


@pytest.fixture
def api(deploy, tmp_path):
    database = wiring.database(sqlite_url(tmp_path / "history.sqlite3"), patience=60)
    games = [result((who, 9), (f"{who}'s rival", 4), rated=True) for who in ("ada", "b/ö b")]
    database.write(lambda c: [add_game(c, database.read_models, game) for game in games])
    yield deploy(database=database).web()
    database.close()


def test_a_player_has_statistics_and_a_rank_from_the_first_game(api):
    totals = {"played": 1, "won": 0, "resigned": 0, "best_score": 4, "mean_score": 4}
    rating = {"pool": "default", "rating": 927, "deviation": 322.6, "games": 1, "rank": 3}
    assert api.get("/v1/stats", player_id="b/ö b's rival").ok() == {
        "games": [{"game": "go_fish", **totals, "against_bots": []}],
        "ratings": [{"game": "go_fish", **rating}],
    }


def test_a_leaderboard_comes_in_pages(api):
    first = api.get("/v1/leaderboard", game="go_fish", limit=3).ok()
    last = api.get("/v1/leaderboard", game="go_fish", cursor=first["next_cursor"]).ok()
    ada = {"rank": 1, "name": "Ada", "rating": 1138, "games": 1, "player_id": "ada"}
    assert first["players"][0] == ada
    assert [it["rank"] for it in first["players"] + last["players"]] == [1, 1, 3, 3]
    assert last["next_cursor"] is None
    empty = {"players": [], "next_cursor": None}
    assert api.get("/v1/leaderboard", game="go_fish", pool="cup").ok() == empty


@pytest.mark.parametrize(
    ("path", "query", "pointer"),
    [
        ("/v1/stats", {}, "player_id"),
        ("/v1/stats", {"player_id": ""}, "player_id"),
        ("/v1/leaderboard", {}, "game"),
        ("/v1/leaderboard", {"game": "chess"}, "game"),
        ("/v1/leaderboard", {"game": "go_fish", "limit": 0}, "limit"),
        ("/v1/leaderboard", {"game": "go_fish", "cursor": "9" * 30 + "_1"}, "cursor"),
    ],
)
def test_a_bad_query_names_its_parameter(api, path, query, pointer):
    [found] = api.get(path, **query).pointers
    assert found.endswith(pointer)


@pytest.mark.parametrize("path", ["/v1/stats", "/v1/leaderboard"])
def test_only_the_operator_may_ask_and_only_with_a_database(api, deploy, path):
    query = {"player_id": "ada", "game": "go_fish"}
    assert api.get(path, by=None, **query).status == 401
    assert api.get(path, by=api.go_fish().credentials[0], **query).status == 403
    assert deploy().web().get(path, **query).refusal == (501, "database_needed")
