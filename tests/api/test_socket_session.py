"""A socket served in this process, where a test can stall its client and see what it waits for."""

import json
import time
from contextlib import ExitStack
from types import SimpleNamespace

import gevent
import pytest
from gevent import socket
from gevent.event import Event
from websockets.client import ClientProtocol
from websockets.frames import Opcode
from websockets.protocol import State
from websockets.uri import parse_uri

from cardledger.service import logs
from cardledger.service.api import hooks, newcomers
from cardledger.service.api.sockets import pulse, session
from cardledger.service.application.playing import PlayMove
from cardledger.service.store import batching
from cardledger.service.store.errors import DatabaseUnavailable
from tests.support.clients import HUMAN, OPEN
from tests.support.tables import ask

ADA = {**HUMAN, "player_id": "ada"}
PATIENCE_SECONDS = 20


class Client:
    def __init__(self, ours, served):
        self.served = served
        self._socket = ours
        self._protocol = ClientProtocol(parse_uri("ws://localhost"), state=State.OPEN)

    def send(self, *messages, then_close=False):
        for message in messages:
            self._protocol.send_text(json.dumps(message).encode())
        if then_close:
            self._protocol.send_close()
        self._socket.sendall(b"".join(self._protocol.data_to_send()))

    def read(self, count):
        messages = []
        while len(messages) < count:
            assert not self._protocol.close_rcvd
            self._protocol.receive_data(self._socket.recv(65536))
            frames = self._protocol.events_received()
            messages += (json.loads(it.data) for it in frames if it.opcode is Opcode.TEXT)
        return messages

    def read_close_code(self):
        while not self._protocol.close_rcvd:
            self._protocol.receive_data(self._socket.recv(65536))
        return self._protocol.close_rcvd.code


@pytest.fixture
def open_socket(monkeypatch):
    # As it is once gevent has patched `time`.
    monkeypatch.setattr(session, "give_way", lambda: gevent.sleep(1e-6))
    monkeypatch.setattr("cardledger.service.api.sockets.connection._LINGER_SECONDS", 0.01)

    def open_socket(api):
        ours, theirs = map(stack.enter_context, socket.socketpair())
        ours.settimeout(PATIENCE_SECONDS)
        theirs.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1)
        served = gevent.spawn(session.Session(theirs, api.services, "127.0.0.1").run)
        stack.callback(served.kill)
        return Client(ours, served)

    with ExitStack() as stack:
        yield open_socket


@pytest.fixture
def connect(open_socket):
    def connect(api, token, *follows):
        client = open_socket(api)
        client.send({"type": "hello", "token": token}, *map(follow, follows))
        client.first_answers = client.read(1 + len(follows))
        return client

    return connect


def follow(game):
    return {"type": "follow", "game_id": game.id}


def move(game, sent):
    return {"type": "move", "game_id": game.id, "key": "k", "move": sent}


def stall(game):
    """More is pushed than the kernel takes, and the client reads none of it."""
    for _ in range(20):
        game.new_token(1)
        gevent.idle()


def test_a_client_that_closes_without_reading_has_its_move_played_and_is_let_go(api, connect):
    game = api.go_fish()
    client = connect(api, game.credential(0), game)
    stall(game)
    client.send(move(game, ask("7")), then_close=True)
    client.served.get(timeout=PATIENCE_SECONDS)
    assert game.log()[-1]["move"] == ask("7")


@pytest.fixture
def line(monkeypatch):
    """Sockets wait in it, as in a burst, until it is set."""
    moves_on = Event()
    monkeypatch.setattr(session, "wait_in_line", lambda _step: moves_on.wait())
    return moves_on


def test_only_silent_sockets_are_turned_away_in_a_burst(api, open_socket, line, monkeypatch):
    monkeypatch.setattr(newcomers, "MOST_NEWCOMERS", 2)
    hello = {"type": "hello", "token": api.go_fish().credential(0)}
    clients = []
    for is_silent in (False, False, False, True, True, True):
        clients.append(open_socket(api))
        if not is_silent:
            clients[-1].send(hello)
        gevent.idle()
    line.set()
    assert clients.pop(3).read_close_code() == 1013
    for client in clients[3:]:
        client.send(hello)
    assert [client.read(1) for client in clients] == [[{"type": "welcome"}]] * 5


def test_a_timely_hello_is_welcomed_however_long_the_line(api, open_socket, line, monkeypatch):
    hello = {"type": "hello", "token": api.go_fish().credential(0)}
    client = open_socket(api)
    client.send(hello)
    gevent.idle()
    monkeypatch.setattr(pulse, "time", SimpleNamespace(monotonic=lambda: time.monotonic() + 3600))
    line.set()
    assert client.read(1) == [{"type": "welcome"}]


def test_a_drain_does_not_wait_for_a_client_that_is_not_reading(deployment, connect):
    api = deployment.web(socket_patience_seconds=3 * PATIENCE_SECONDS)
    game = api.go_fish()
    client = connect(api, game.credential(0), game)
    stall(game)
    api.services.watchers.drain()
    client.served.get(timeout=PATIENCE_SECONDS)


@pytest.mark.parametrize("status", ["waiting", "playing", "finished"])
def test_a_batch_does_not_wait_for_a_players_token_to_be_checked(api, connect, monkeypatch, status):
    game = api.create("go_fish", ADA, OPEN) if status == "waiting" else api.go_fish(ADA, HUMAN)
    client = connect(api, api.player_token("ada"))
    if status == "finished":
        game.abort()
    real, waiters = batching.round_trip, set()

    def round_trip(pool, commands):
        waiters.add(gevent.getcurrent())
        return real(pool, commands)

    monkeypatch.setattr(batching, "round_trip", round_trip)
    client.send(move(game, ask("7")))
    [answer] = client.read(1)
    assert answer["type"] == ("update" if status == "playing" else "refused")
    assert waiters == {client.served}


@pytest.mark.parametrize("sent", [ask("7"), None])
def test_a_revoked_token_can_do_nothing_even_if_its_notice_is_lost(api, connect, sent):
    game = api.go_fish()
    client = connect(api, game.credential(0))
    api.services.commands.notify = lambda *_: None
    game.new_token(0, revoke=True)
    client.send(move(game, sent))
    assert client.read(1)[0]["problem"]["code"] == "unauthorized"
    client.served.get(timeout=PATIENCE_SECONDS)
    assert game.view()["version"] == 2


def test_a_failure_is_logged_with_its_game_and_the_socket_plays_on(api, connect, monkeypatch):
    game, logged = api.go_fish(), []
    client = connect(api, game.credential(0), game)
    with monkeypatch.context() as broken:
        broken.setattr(PlayMove, "decide", lambda *_: 1 / 0)
        broken.setattr(hooks.log, "error", lambda *_, **__: logged.append(logs.context.get()))
        client.send(move(game, ask("7")))
        assert client.read(1)[0]["problem"]["code"] == "internal_error"
    assert [(it["operation"], it["game_id"]) for it in logged] == [("play_move", game.id)]
    client.send(move(game, ask("7")))
    assert client.read(1)[0]["seq"] == 2


def test_a_heartbeat_finds_a_move_whose_notice_was_lost_unless_it_is_unfollowed(
    deployment, connect
):
    api = deployment.web(heartbeat_seconds=0.02)
    left, kept = api.go_fish(ADA, HUMAN), api.go_fish(ADA, HUMAN)
    client = connect(api, api.player_token("ada"), left, kept)
    api.services.commands.notify = lambda *_: None
    # A heartbeat has asked about both by then, and has yet to be answered.
    gevent.sleep(0.03)
    client.send({"type": "unfollow", "game_id": left.id}, {"type": "ping"})
    client.read(1)
    for game in (left, kept):
        game.play(0, ask("7"))
    assert [(it["game_id"], it["view"]["version"]) for it in client.read(1)] == [(kept.id, 2)]


def test_only_a_follows_refusal_has_a_game_and_no_key(api, connect):
    game = api.go_fish()
    client = connect(api, game.credential(0), game)
    keyless = {**move(game, ask("7")), "key": None}
    client.send(keyless, {**follow(game), "type": "ping"}, {**follow(game), "after": -1})
    assert [answer.get("game_id") for answer in client.read(3)] == [None, None, game.id]


def test_live_games_do_not_wait_for_a_listing_that_needs_the_database(
    deployment, connect, monkeypatch
):
    api = deployment.web(heartbeat_seconds=0.2)
    game, missed = api.go_fish(ADA, HUMAN), api.go_fish(ADA, HUMAN)
    client = connect(api, api.player_token("ada"))
    client.send({"type": "follow_me"}, {"type": "ping"})
    client.read(1)

    def fail(*_):
        raise DatabaseUnavailable("it is down")

    with monkeypatch.context() as outage:
        outage.setattr(api.services.store.finder, "page", fail)
        api.services.player_news._doubt_all()
        game.abort()
        assert client.read(1)[0]["game"]["id"] == game.id
    assert missed.id in [message["game"]["id"] for message in client.read(2)]


@pytest.fixture
def loads(api, monkeypatch):
    """The games that are read from Redis. `after` runs once, when the next has been read."""
    reader = api.services.store.reader
    real = reader.load

    class Loads(list):
        after = None

    def load(game_id):
        game = real(game_id)
        loads.append(game_id)
        after, loads.after = loads.after, None
        if after:
            after()
        return game

    loads = Loads()
    monkeypatch.setattr(reader, "load", load)
    return loads


def test_a_follow_that_comes_with_hello_shares_its_read(api, connect, loads):
    game = api.go_fish()
    loads.clear()
    connect(api, game.credential(0), game)
    assert loads == [game.id]


def test_a_later_follow_sees_a_move_whose_notice_has_yet_to_come(api, deployment, connect):
    game = api.go_fish()
    client = connect(api, game.credential(0))
    api.services.watchers.wake = lambda *_: None
    game.via(deployment.web()).play(0, ask("7"))
    client.send({**follow(game), "after": 2})
    assert client.read(1)[0]["view"]["version"] == 2


def test_a_follow_misses_no_move_that_is_announced_while_hello_reads(
    api, deployment, connect, loads
):
    game = api.go_fish()

    def move_elsewhere():
        game.via(deployment.web()).play(0, ask("7"))
        api.services.watchers.wake(game.id)

    loads.after = move_elsewhere
    client = connect(api, game.credential(0), game)
    assert client.first_answers[1]["view"]["version"] == 2
