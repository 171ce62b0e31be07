"""examples/backend.py, as its own process, beside the service in this one."""

import json
import signal
import socket
import sys
import threading
import time
from contextlib import ExitStack
from random import Random

import httpx
import pytest
from werkzeug.serving import make_server

from cardledger import wiring
from cardledger.service.application.webhooks import EVENTS
from cardledger.service.history.engines import sqlite_url
from cardledger.settings import Settings
from cardledger.workers.webhooks.signing import Signer
from tests.clients.shell import ROOT, shell_environment
from tests.support.clients import API_KEY, HUMAN, OPEN, OPERATOR, Game
from tests.support.in_process import Deployment, running_redis
from tests.support.processes import Process, eventually, free_port
from tests.support.receiver import SECRET

pytestmark = pytest.mark.xdist_group("example backend")


class App:
    def __init__(self, stack, folder):
        self.address = ("127.0.0.1", free_port())
        url = f"http://127.0.0.1:{self.address[1]}"
        self.http = stack.enter_context(httpx.Client(base_url=url, trust_env=False, timeout=30))
        redis_url, _ = stack.enter_context(running_redis(folder / "redis"))
        database = wiring.database(sqlite_url(folder / "history.sqlite3"), patience=60)
        stack.callback(database.close)
        self.deployment = Deployment.at(
            redis_url, webhook_url=f"{url}/hooks", webhook_events=EVENTS, database=database
        )
        stack.callback(self.deployment.close)
        self.api = self.deployment.web()
        server = make_server("127.0.0.1", 0, self.api.app)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        stack.callback(server.shutdown)
        environment = shell_environment(
            SERVER=f"http://127.0.0.1:{server.port}",
            API_KEY=API_KEY,
            CARDLEDGER_WEBHOOK_SECRET=SECRET,
        )
        command = [sys.executable, ROOT / "examples/backend.py", self.address[1]]
        self.backend = stack.enter_context(Process(command, folder / "log", environment))
        eventually(self._is_listening)

    def _is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(self.address) == 0

    def sign_in(self, name):
        body = {"secret": name * 32, "name": name, "push_address": f"{name}'s phone"}
        return self.http.post("/sign-in", json=body).raise_for_status().json()["token"]

    def pushes(self, name):
        self.deployment.work()
        lines = (line.partition(": ") for line in self.backend.output().splitlines())
        return [text for whom, _, text in lines if whom == f"Push to {name}'s phone"]


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    with ExitStack() as stack:
        yield App(stack, tmp_path_factory.mktemp("backend"))


def test_two_strangers_play_from_quick_match_to_the_leaderboard(app):
    api, tokens = app.api, {name: app.sign_in(name) for name in ("Ada", "Grace")}
    for token in tokens.values():
        ticket = api.post("/v1/matchmaking", {"game": "go_fish", "rated": True}, by=token).ok()
    # Signing in again, as on a new phone, is the same player.
    [listed] = api.get("/v1/me/games", by=app.sign_in("Ada")).ok()["games"]
    assert listed["id"] == ticket["game_id"]
    names = [seat["name"] for seat in listed["seats"]]
    starter, other = names[listed["turn"]], names[1 - listed["turn"]]
    assert sorted(app.pushes(starter)) == ["It's your turn.", "Your game is ready."]
    assert app.pushes(other) == ["Your game is ready."]

    credentials = {seat: tokens[name] for seat, name in enumerate(names)}
    game = Game(api, listed["id"], credentials | {OPERATOR: tokens["Ada"]})
    # Go Fish has thirteen books, so two can't tie.
    [won] = game.play_out(Random(1))["result"]["winners"]
    winner, loser = names[won], names[1 - won]
    assert (app.pushes(winner)[-1], app.pushes(loser)[-1]) == ("You won!", "The game is over.")
    board = api.get("/v1/leaderboard", by=tokens[loser], game="go_fish").ok()["players"]
    assert [(it["rank"], it["name"], it["games"]) for it in board] == [
        (1, winner, 1),
        (2, loser, 1),
    ]


def test_a_rematch_is_offered_by_a_push_and_its_refusal_goes_to_who_offered(app):
    api, (di, ed) = app.api, map(app.sign_in, ("Di", "Ed"))
    body = {"game": "go_fish", "seats": [HUMAN, OPEN]}
    game = Game.made(api, api.post("/v1/games", body, by=di).ok())
    game.join(by=ed).ok()
    game.abort()
    told = {name: len(app.pushes(name)) for name in ("Di", "Ed")}
    offer = game.rematch(di)
    assert app.pushes("Ed")[told["Ed"] :] == ["Play again?"]
    offer.leave(ed, 1).ok()
    news = [app.pushes(name)[count:] for name, count in told.items()]
    assert news == [["The game is over."], ["Play again?"]]


def test_a_webhook_is_pushed_once_and_only_if_it_is_signed_and_wanted(app):
    token = app.sign_in("Cy")
    player_id = app.api.services.player_tokens.parse(token).player_id

    def deliver(webhook_id, version, secret=SECRET, connected=False):
        seats = [{"player_id": player_id}]
        data = {"id": "g", "version": version, "seats": seats, "turn": 0, "connected": connected}
        body = json.dumps({"type": "turn.started", "data": data}).encode()
        headers = Signer(secret).headers(webhook_id, int(time.time()), body)
        return app.http.post("/hooks", content=body, headers=headers).status_code

    assert deliver("forged", 9, "whsec_" + "A" * 44) == 401
    assert [deliver("a", 5), deliver("a", 5), deliver("older", 4)] == [204] * 3
    assert deliver("watching", 6, connected=True) == 204
    assert app.pushes("Cy") == ["It's your turn."]


@pytest.mark.parametrize("body", [[], {"secret": "short"}, {"secret": "s" * 32, "name": "a\nb"}])
def test_a_bad_sign_in_is_refused(app, body):
    assert app.http.post("/sign-in", json=body).status_code == 422


def test_a_busy_backend_turns_no_connection_away(app):
    with ExitStack() as stack:
        app.backend.process.send_signal(signal.SIGSTOP)
        try:
            connections = [
                stack.enter_context(socket.create_connection(app.address, 10))
                for _ in range(Settings.read({}).webhook_concurrency)
            ]
        finally:
            app.backend.process.send_signal(signal.SIGCONT)
        for connection in connections:
            connection.sendall(b"POST /hooks HTTP/1.0\r\n\r\n")
        for connection in connections:
            assert connection.recv(100).split()[1] == b"401"
