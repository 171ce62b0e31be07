"""Stock gunicorn and `cardledger worker`, with a database."""

import pytest
from redis import Redis

from cardledger import verify
from tests.support.archived import RESIGN, person, redis_mentions
from tests.support.embedded import Gunicorn
from tests.support.playing import bearer, create, ok
from tests.support.processes import Cardledger, eventually


@pytest.mark.parametrize(
    "flags", [("--preload",), ("-k", "gthread", "--threads", "4")], ids=["gevent", "threads"]
)
def test_a_game_is_archived_rated_and_erased(tmp_path, redis_url, database_url, flags):
    settings = {"redis_url": redis_url, "database_url": database_url, "archive_after_seconds": 0}
    app = (*flags, "cardledger.wsgi:app")
    with (
        Gunicorn(tmp_path, redis_url, *app, CARDLEDGER_DATABASE_URL=database_url) as web,
        web.client() as client,
        Redis.from_url(redis_url) as redis,
    ):
        # With no worker yet, it is the web process that makes the tables.
        assert ok(client.get("/v1/stats?player_id=ada")) == {"games": [], "ratings": []}
        game = create(client, "go_fish", [person("ada"), person("bob")], rated=True)
        url, seat = f"/v1/games/{game['id']}", bearer(game["seat_tokens"][0])
        ok(client.post(f"{url}/moves", json=RESIGN, headers=seat))
        with Cardledger(tmp_path, "worker", "--without-rq", **settings) as worker:
            eventually(lambda: not redis_mentions(redis, game["id"]))

        assert verify(ok(client.get(f"{url}/record", headers=seat))).holds
        assert client.delete("/v1/players/ada").status_code == 204
        ranked = ok(client.get("/v1/leaderboard?game=go_fish"))["players"]
        assert [player["player_id"] for player in ranked] == ["bob"]
        for trouble in ("Traceback", "WORKER TIMEOUT"):
            assert trouble not in web.output() + worker.output()
