"""Phones lose their connection, servers restart, and Redis goes away."""

import json
import time
from itertools import islice
from random import Random
from uuid import uuid4

import pytest

from tests.support.clients import API_KEY, BOT, HUMAN, KINGS, OPEN, seqs
from tests.support.feeds import following, log_after
from tests.support.processes import eventually
from tests.support.random_games import random_move
from tests.support.tables import DRAW, ask, discard, undo

pytestmark = pytest.mark.xdist_group("pair")


class Phone:
    """Seat 0 of a game. Each request and each feed goes to either process, and may be cut off."""

    def __init__(self, games, rng):
        self.games, self.rng = games, rng
        self.received, self.accepted, self.replays = [], [], 0

    def move(self, move):
        key = str(uuid4())
        while self.rng.random() < 0.4:
            self._send_and_hang_up(json.dumps(move), key)
        answer = self.rng.choice(self.games).move(0, move, key=key)
        self.accepted.append(answer.ok()["entry"]["seq"])
        self.replays += answer.replayed

    def listen(self):
        """Read a little of the feed. Gives the view, if it has caught up."""
        last_seen = self.received[-1]["seq"] if self.received else 0
        with following(self.rng.choice(self.games), 0, last_seen=last_seen) as feed:
            for event, data in islice(feed, self.rng.randint(1, 4)):
                if event == "entry":
                    self.received.append(data)
                elif event == "view" and (data["legal_moves"] or data["result"]):
                    return data
        return None

    def _send_and_hang_up(self, body, key):
        game = self.rng.choice(self.games)
        request = (
            f"POST {game.path}/moves HTTP/1.1\r\nHost: localhost\r\nIdempotency-Key: {key}\r\n"
            f"Authorization: Bearer {game.credential(0)}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}"
        ).encode()
        with game.client.connect() as connection:
            connection.sendall(request[: self.rng.choice([None, None, 40, -3])])


def test_a_client_on_a_bad_connection_ends_with_exactly_the_servers_log(here, there):
    game, rng = here.hand_and_foot(HUMAN, BOT), Random(4)
    phone = Phone([game, game.via(there)], rng)
    for move in (DRAW, KINGS, undo()):
        eventually(phone.listen)
        phone.move(move)
    while (view := eventually(phone.listen))["legal_moves"]:
        phone.move(random_move(rng, view["legal_moves"]))

    assert seqs(phone.received) == sorted(set(seqs(phone.received)))
    assert log_after(phone.received) == game.log(0) != phone.received
    played = [entry for entry in game.record()["entries"] if entry["by"] == "player"]
    assert seqs(played) == phone.accepted
    assert phone.replays > 0


def test_a_feed_resumes_after_its_server_has_restarted(here, there):
    game = here.hand_and_foot()
    game.play(0, DRAW, KINGS)
    with following(game.via(there), 1) as feed:
        received, _ = feed.catch_up()
        there.server.stop()
        assert feed.rest() == []
    game.play(0, undo(), discard("4C"))
    there.server.start()
    with following(game.via(there), 1, last_seen=received[-1]["seq"]) as feed:
        assert log_after(received + feed.catch_up()[0]) == game.log(1)


def test_without_redis_every_answer_is_a_quick_503_and_then_play_goes_on(pair, here, there):
    game, waiting = here.go_fish(HUMAN, BOT), here.go_fish(HUMAN, OPEN)
    requests = (
        lambda: game.move(0, ask("K"), key="k"),
        lambda: game.move(0, ask("A")),
        *(lambda route=route: game.get(0, route) for route in ("", "/events", "/feed", "/hint")),
        lambda: waiting.join(by=API_KEY),
        lambda: here.post("/v1/games", {"game": "go_fish", "seats": [HUMAN, BOT]}),
        lambda: here.get("/v1/games"),
        lambda: here.delete(game.path),
        lambda: here.delete("/v1/players/u-17"),
        lambda: here.get("/readyz"),
    )
    with following(game.via(there), 0) as feed:
        feed.catch_up()
        pair.redis.stop()
        try:
            for request in requests:
                asked_at = time.monotonic()
                assert request().refusal == (503, "storage_unavailable")
                assert time.monotonic() - asked_at < 3
            assert here.get("/healthz").status == here.get("/v1/rules").status == 200
        finally:
            pair.redis.start()
        assert not game.move(0, ask("K"), key="k").replayed
        assert [entry["by"] for entry in feed.catch_up(3)[0][:2]] == ["player", "bot"]
