"""Faults of the archiver and its database, and what must hold of the archive afterwards."""

import signal
import time
import uuid
from contextlib import suppress

from cardledger import wiring
from tests.support import family
from tests.support.archived import RESIGN, database_mentions, games_counted, person, stored_ids
from tests.support.processes import eventually
from tests.support.retrying import bearer

REGULAR = "the-regular"
_ERASED = "someone-erased"
_SETTLE_SECONDS = 30


def kill_archiver(stage, rng):
    """At any of its calls to Redis, with an erasure while it is stopped there."""
    with stage.server.client() as client:
        _finish_a_game(stage, client)
        frozen = stage.freeze_in_a_job("archiver", rng)
        erased = client.delete(f"/v1/players/{_ERASED}")
        family.kill(frozen)
        assert erased.status_code == 204, erased.text


def kill_database(stage, rng):
    stage.postgres.kill()
    with stage.server.client() as client:
        # Play goes on, and so does a delete.
        game_id = _finish_a_game(stage, client)
        client.delete(f"/v1/games/{game_id}").raise_for_status()
        stage.side_games.remove(game_id)
    time.sleep(rng.uniform(0.2, 1.5))
    stage.postgres.start()


def pause_database(stage, _rng):
    stage.postgres.signal(signal.SIGSTOP)
    try:
        with stage.server.client() as client:
            _finish_a_game(stage, client)
            assert client.delete(f"/v1/players/{_ERASED}").status_code == 503
    finally:
        stage.postgres.signal(signal.SIGCONT)
    with stage.server.client() as client:
        eventually(lambda: client.delete(f"/v1/players/{_ERASED}").status_code == 204)


def _finish_a_game(stage, client):
    body = {"game": "go_fish", "seats": [person(_ERASED), person("a-bystander")]}
    keyed = {"Idempotency-Key": str(uuid.uuid4())}
    game = client.post("/v1/games", json=body, headers=keyed).raise_for_status().json()
    stage.side_games.add(game["id"])
    seat = bearer(game["seat_tokens"][0])
    client.post(f"/v1/games/{game['id']}/moves", json=RESIGN, headers=seat).raise_for_status()
    return game["id"]


def with_a_regular(tables):
    """The same player has the first seat at every table, and so has played every game."""
    return [
        table | {"seats": [table["seats"][0] | {"player_id": REGULAR}, *table["seats"][1:]]}
        if table["seats"][0]["kind"] == "human"
        else table
        for table in tables
    ]


def broken_in_the_archive(stage, club):
    """Call it once the club has finished."""
    database = wiring.database(stage.postgres.url(), patience=None)
    expected = sorted([*(game.id for game in club.games), *stage.side_games])
    with suppress(AssertionError):
        eventually(lambda: sorted(stored_ids(database)) == expected, _SETTLE_SECONDS)
    if differing := set(stored_ids(database)) ^ set(expected):
        yield f"the archive has lost these games, or kept them after a delete: {differing}"
    played = len(club.listed(player_id=REGULAR))
    if (counted := games_counted(database, REGULAR)) != played:
        yield f"{played} games were counted as {counted}"
    if database_mentions(database, _ERASED):
        yield "the archive names a player who was erased"
    database.close()
