"""A misspelt query parameter is refused by name. Any other unknown one is ignored."""

import pytest

from tests.support.clients import HUMAN, OPEN
from tests.support.contract import SPEC, resolved
from tests.support.tables import ask
from tests.support.tickets import search

PARAMETERS = [
    (method.upper(), path, parameter["name"])
    for path, methods in SPEC["paths"].items()
    for method, operation in methods.items()
    for parameter in map(resolved, operation.get("parameters", ()))
    if parameter["in"] == "query"
]
UNRELATED = "_ __ t v a as ab ts cb id set sent want state start list utm_source nocache token é"


def call(game, method, path, query):
    path = path.replace("{id}", game.id)
    if "{ticket_id}" in path:
        path = search(game.client, "c").path
    if path.startswith("/v1/me/"):
        return game.client.get(path, by=game.client.player_token("c"), **query)
    if method == "POST":
        return game.client.post(path, ask("7"), by=game.credential(0), **query)
    return game.client.get(path, **query)


@pytest.mark.parametrize(("method", "path", "name"), PARAMETERS)
def test_every_parameter_of_every_route_is_guarded(api, method, path, name):
    game = api.go_fish()
    answer = call(game, method, path, {name.upper(): "1"})
    assert answer.pointers == [f"/{name.upper()}"]
    assert f'Did you mean "{name}"?' in answer.json["detail"]
    assert game.view()["version"] == 1


@pytest.mark.parametrize(
    ("path", "meant", "misses"),
    [
        ("/v1/games", "player_id", "playerId player-id playerid player player_ids palyer_id"),
        ("/v1/games", "status", "stauts statu sttatus statis statuses status[]"),
        ("/v1/games/{id}", "seat", "seats saet Seat"),
        ("/v1/games/{id}/events", "wait", "wiat waitt"),
        ("/v1/games/{id}/moves", "dry_run", "dryRun dry-run dry"),
    ],
)
def test_other_spellings_and_typos_are_near_misses(api, path, meant, misses):
    game, method = api.go_fish(), "POST" if path.endswith("moves") else "GET"
    for name in misses.split():
        detail = call(game, method, path, {name: "1"}).json.get("detail")
        assert detail == f'"{name}" is not a parameter. Did you mean "{meant}"?'


@pytest.mark.parametrize(("method", "path"), sorted({found[:2] for found in PARAMETERS}))
def test_unrelated_parameters_are_ignored(api, method, path):
    query = dict.fromkeys(["", *UNRELATED.split()], "1")
    # These need a database or a finished game, and say so only once their query has been accepted.
    needed, status = {
        "/v1/stats": ({"player_id": "c"}, 501),
        "/v1/luck": ({"player_id": "c"}, 501),
        "/v1/leaderboard": ({"game": "go_fish"}, 501),
        "/v1/games/{id}/review": ({"seat": 0}, 409),
    }.get(path, ({}, 200))
    game = api.create("go_fish", HUMAN, OPEN) if "/invite" in path else api.go_fish()
    assert call(game, method, path, query | needed).status == status


def test_a_near_miss_beside_the_right_name_is_ignored(api):
    game = api.go_fish({**HUMAN, "player_id": "c"}, HUMAN)
    api.go_fish()
    listed = api.get("/v1/games", player_id="c", player="Cy").ok()["games"]
    assert [it["id"] for it in listed] == [game.id]


def test_a_feed_names_a_near_miss_of_its_credential_and_when_it_resumes(api):
    game = api.go_fish()
    assert game.get(None, "/feed", accessToken=game.credential(0)).pointers == ["/accessToken"]
    assert game.get(0, "/feed", headers={"Last-Event-ID": "1"}, aftr=1).pointers == ["/aftr"]
