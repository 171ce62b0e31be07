"""Tables that keep playing, over HTTP and the socket, and remember what the server told them."""

import json
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

import httpx

from tests.support.devices import Device, follow_once
from tests.support.retrying import Abandoned, RetryingClient, bearer

HUMAN, BOT = {"kind": "human"}, {"kind": "bot", "level": "normal"}
_ONE_SHORT_ROUND = {"minimums": [0], "hand_size": 5, "foot_size": 5}

TABLES = (
    {"game": "go_fish", "seats": [HUMAN, HUMAN]},
    {"game": "go_fish", "seats": [HUMAN, BOT]},
    {"game": "go_fish", "seats": [BOT, BOT], "bot_delay_ms": 60},
    # Nobody comes to this one, so its timer plays, and then resigns the seat.
    {"game": "go_fish", "seats": [HUMAN, BOT], "turn_seconds": 1},
    {"game": "hand_and_foot", "seats": [HUMAN, BOT], "options": _ONE_SHORT_ROUND},
    {"game": "hand_and_foot", "seats": [BOT, BOT], "options": _ONE_SHORT_ROUND, "bot_delay_ms": 40},
)

_THINKING_SECONDS = 0.06
_SECOND_DEVICE_SHARE = 0.3


@dataclass
class Game:
    id: str
    # The entry that each accepted move was answered with, and the move's idempotency key.
    acknowledged: list = field(default_factory=list)
    # What a spectator holds, who has followed the game from one connection to the next.
    followed: list = field(default_factory=list)
    record: dict | None = None
    # Whether its people move, and its spectator follows, on sockets.
    on_sockets: bool = False


class Club:
    """Each table starts one game after another, until `finish`. No other game may be in play."""

    def __init__(self, urls, seed=0, tables=TABLES):
        self.client = RetryingClient(urls)
        self.games = []
        self._seed, self._tables = seed, tables
        self._closing = threading.Event()
        self._threads = ThreadPoolExecutor(4 * len(tables))

    def __enter__(self):
        self.older_games = {game["id"] for game in self.listed()}
        self._hosts = [
            self._threads.submit(self._host, table, number)
            for number, table in enumerate(self._tables)
        ]
        return self

    def __exit__(self, *_):
        self.client.closed.set()
        # The spectator of a stuck game hears nothing until its next heartbeat.
        self._threads.shutdown(wait=False)
        self.client.http.close()

    def finish(self, seconds=90):
        """Let the games in play end, and start no more."""
        self._closing.set()
        give_up_at = time.monotonic() + seconds
        for host in self._hosts:
            with suppress(TimeoutError):
                host.result(give_up_at - time.monotonic())

    def listed(self, **filters):
        games, query = [], {"limit": 100, **filters}
        while True:
            page = self.client.get("/v1/games", **query).raise_for_status().json()
            games += page["games"]
            if not page["next_cursor"]:
                return games
            query["cursor"] = page["next_cursor"]

    def await_progress(self, seconds):
        """Wait for each game in play to move on. Returns the ids of those that did not."""
        give_up_at = time.monotonic() + seconds
        # A client that never gets an answer would otherwise keep this waiting for ever.
        alarm = threading.Timer(seconds + 30, self.client.closed.set)
        alarm.start()
        try:
            while not (waiting := self._positions()) and time.monotonic() < give_up_at:
                time.sleep(0.05)
            while waiting and time.monotonic() < give_up_at:
                time.sleep(0.1)
                waiting &= self._positions()
        finally:
            alarm.cancel()
        for host in self._hosts:
            if host.done():
                host.result()
        return sorted(game_id for game_id, _ in waiting)

    def _positions(self):
        return {(game["id"], game["version"]) for game in self.listed(status="playing")}

    def _host(self, table, number):
        rng = Random(f"{self._seed}:{number}")
        while not self._closing.is_set():
            created = self.client.post("/v1/games", table).raise_for_status().json()
            game = Game(created["id"], on_sockets=number % 2 == 0)
            number += 1
            self.games.append(game)
            spectator = self._threads.submit(self._follow, game, created["spectator_token"])
            self._play(game, created, rng, absent="turn_seconds" in table)
            record = self.client.get(f"/v1/games/{game.id}/record").raise_for_status().json()
            spectator.result()
            game.record = record

    def _play(self, game, created, rng, *, absent):
        path, view = f"/v1/games/{game.id}", created["view"]
        devices = {it: Device(self.client, game.id, it) for it in created["seat_tokens"] if it}
        while view["status"] != "finished":
            token = None if absent else created["seat_tokens"][view["turn"]]
            if token is None:
                self._think()
                page = self.client.get(f"{path}/events", after=view["version"], wait=1)
                view = page.raise_for_status().json()["view"]
            elif view["you"] == view["turn"]:
                self._think()
                view = self._move(game, devices[token], view, rng)
            else:
                view = self.client.get(path, token).raise_for_status().json()
        for device in devices.values():
            device.close()

    def _think(self):
        self._closing.wait(_THINKING_SECONDS)

    def _move(self, game, device, view, rng):
        path, key = f"/v1/games/{game.id}", str(uuid.uuid4())
        move = rng.choice(view["legal_moves"])
        keys = [key]
        if rng.random() < _SECOND_DEVICE_SHARE:
            # The same request twice at once, or a rival one. Either way only one may be played.
            keys.append(rng.choice([key, str(uuid.uuid4())]))
        if len(set(keys)) > 1:
            move = {**move, "expected_version": view["version"]}
        ways = (device.move if game.on_sockets else device.move_over_http, device.move_over_http)
        sent = [self._threads.submit(way, move, k) for way, k in zip(ways, keys, strict=False)]
        replies = [request.result() for request in sent]
        for key, (status, body) in zip(keys, replies, strict=True):
            assert status in (200, 409, 422), body
            if status == 200:
                game.acknowledged.append((key, body["entry"]))
        if len(replies) == 1 and status == 200:
            return body["view"]
        return self.client.get(path, device.token).raise_for_status().json()

    def _follow(self, game, token):
        follow = follow_once if game.on_sockets else _follow_feed_once
        while not self.client.closed.is_set():
            if follow(self.client, game, token):
                return
            time.sleep(0.2)
        raise Abandoned


def _follow_feed_once(client, game, token):
    after = game.followed[-1]["seq"] if game.followed else 0
    url = f"{client.any_url()}/v1/games/{game.id}/feed?after={after}"
    with (
        suppress(httpx.TransportError),
        client.http.stream("GET", url, headers=bearer(token)) as feed,
    ):
        for name, data in feed_events(feed):
            if name == "reset":
                game.followed.clear()
            elif name == "entry":
                game.followed.append(data)
            elif (data and data["status"] == "finished") or client.closed.is_set():
                return True
    return False


def feed_events(response):
    """The name and data of each server-sent event. A heartbeat has neither."""
    name = None
    for line in response.iter_lines():
        if line.startswith("event: "):
            name = line.removeprefix("event: ")
        elif line.startswith("data: "):
            yield name, json.loads(line.removeprefix("data: "))
        elif line.startswith(":"):
            yield None, None
