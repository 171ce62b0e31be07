"""Real processes, through a time in which nobody can move."""

import time

from cardledger.domain.ledger.verify import verify
from cardledger.domain.times import parse_time
from tests.support.playing import ADA, BOT, create, ok
from tests.support.processes import Cardledger, RedisServer, Server, free_port

TURN_SECONDS, DOWN_SECONDS = 4, 5.5


def test_a_turn_that_ran_out_while_no_web_process_was_up_is_given_back(tmp_path):
    with (
        RedisServer(tmp_path / "redis") as redis,
        Cardledger(tmp_path / "worker", "worker", redis_url=redis.url),
        Server(tmp_path, redis_url=redis.url, bot_workers=0, port=free_port()) as server,
        server.client() as client,
    ):
        game = create(client, "go_fish", [ADA, BOT], turn_seconds=TURN_SECONDS)
        url = f"/v1/games/{game['id']}"
        server.stop()
        time.sleep(DOWN_SECONDS)
        server.start()
        page = ok(client.get(f"{url}/events", params={"after": 1, "wait": 20}))
        [event] = page["entries"][0]["events"]
        assert (event["type"], event["seat"]) == ("time_returned", 0)
        assert event["ms"] > DOWN_SECONDS * 1000 - 1000
        deadline = parse_time(game["view"]["deadline"]) + event["ms"]
        assert parse_time(page["view"]["deadline"]) == deadline

        timeout = ok(client.get(f"{url}/events", params={"after": 2, "wait": 20}))["entries"][0]
        assert (timeout["by"], parse_time(timeout["at"]) >= deadline) == ("timeout", True)
        ok(client.post(f"{url}/abort"))
        assert verify(ok(client.get(f"{url}/record"))).holds
