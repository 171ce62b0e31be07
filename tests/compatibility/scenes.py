"""The games that the fixtures hold, played through the API in this process."""

from random import Random

import httpx
from prometheus_client import CollectorRegistry

from cardledger import wiring
from cardledger.domain.times import parse_time
from cardledger.service.api.app import create_app
from cardledger.service.application.schedule import next_work
from cardledger.service.application.shared_metrics import WorkerCounts
from cardledger.service.application.turns import TurnPlayer
from cardledger.service.store.uptime import Heartbeat, Uptime
from cardledger.wiring.web import web_services
from tests.compatibility.releases import API_KEY
from tests.support.playing import ADA, BOT, bearer, create, ok, play_to_the_end
from tests.support.random_games import random_move

# So long ago that a test which minds the games' age fails at once, and not in 90 days.
LONG_AGO = parse_time("2020-01-01T12:00Z")
OPEN, ZOE = {"kind": "open"}, {"kind": "human", "name": "Zoë 🂡", "player_id": "u-zoë"}
TURN_SECONDS = 60
HOUSE_RULES = {
    "go_fish": {"starter": "drawn", "must_hold": False},
    "hand_and_foot": {
        **dict.fromkeys(("teams", "ask_partner", "up_card", "keep_card", "claim_wilds"), True),
        "starter": "drawn",
        "team_size": 2,
        "most_wilds": 2,
        "wilds_on_books": "unnatural",
        "train_pickup": "top_card",
        "pickup_needs": "pair_or_meld",
        "book_bonuses": {"7": 1500},
        "target_score": 5000,
        "minimum_scores": [1000, 2000],
    },
}


class Stage:
    """A server with its own clock. Bots move at once while `bots_move` is set."""

    def __init__(self, settings):
        self.now, self.bots_move, self.rng = LONG_AGO, True, Random(1)
        self.services = web_services(settings, CollectorRegistry())
        # Nobody follows a feed here.
        self.services.store.notices.close()
        self.services.commands.dispatch = self.catch_up
        self._worker = wiring.command_handler(settings, for_worker=True)
        self._worker.store.clock.now = self.services.store.clock.now = lambda: self.now
        # Heartbeats go by the real clock, by which this server is years out.
        self.services.stop.set()
        self._worker.store.uptimes.of = lambda tag: Uptime(tag, self.now, Heartbeat(), Heartbeat())
        self.client = httpx.Client(
            transport=httpx.WSGITransport(create_app(self.services)),
            base_url="http://127.0.0.1",
            headers=bearer(API_KEY),
            event_hooks={"request": [self._tick]},
        )

    def _tick(self, _request):
        self.now += 100

    def catch_up(self, game_id):
        worker = self._worker
        while self.bots_move:
            work = next_work(worker.store.reader.load(game_id), worker.lifetimes)
            if work is None or work.due_at > self.now:
                return
            TurnPlayer(worker, WorkerCounts(worker.store)).advance(game_id)

    def view(self, game, seat=None):
        headers = {} if seat is None else bearer(game["seat_tokens"][seat])
        return ok(self.client.get(f"/v1/games/{game['id']}", headers=headers))

    def post(self, game, path, body, seat=None):
        """Every request has a key, and is noted so that a test can repeat it."""
        credential = API_KEY if seat is None else game["seat_tokens"][seat]
        key = f"key-{self.now}"
        path = path if path.startswith("/") else f"/v1/games/{game['id']}/{path}"
        headers = {**bearer(credential), "Idempotency-Key": key}
        response = self.client.post(path, json=body, headers=headers)
        sent = response.request.content.decode()
        game.setdefault("requests", []).append(
            {"path": path, "headers": headers, "body": sent, "reply": ok(response)}
        )
        return response.json()

    def join(self, game, entropy):
        body = {"invite_code": game["invite_code"], "name": "Grace", "entropy": entropy}
        seated = self.post(game, "/v1/join", body)
        game["seat_tokens"][seated["seat"]] = seated["token"]

    def move(self, game, *kinds):
        """Play a listed move of the first of these kinds that has one, and say which it was."""
        seat = self.view(game)["turn"]
        listed = self.view(game, seat)["legal_moves"]
        moves = next(filter(None, ([m for m in listed if m["type"] == k] for k in kinds)))
        move = random_move(self.rng, moves)
        self.post(game, "moves", move, seat)
        return move["type"]


def finished(stage, name):
    game = create(stage.client, name, [ZOE, BOT], metadata={"room": "lounge"})
    play_to_the_end(stage.client, game["id"], game["seat_tokens"])
    return game


def eventful(stage, name):
    """Other rules, more seats, and a seat that runs out of time until it resigns."""
    options = {"teams": True, "minimums": [50]} if name == "hand_and_foot" else {}
    settings = {"preset": "traditional", "options": options, "turn_seconds": TURN_SECONDS}
    game = create(stage.client, name, [ADA, OPEN, OPEN, BOT], **settings)
    stage.join(game, "dés: 4 1 6")
    game["seat_tokens"][1] = stage.post(game, "seats/1/token", {"revoke": True})["token"]
    stage.post(game, "start", {"level": "easy"})
    while (turn := stage.view(game)["turn"]) is not None:
        if turn == 0:
            stage.now += TURN_SECONDS * 1000
            stage.catch_up(game["id"])
        else:
            stage.post(game, "moves", random_move(stage.rng, stage.view(game, 1)["legal_moves"]), 1)
    return game


def house_rules(stage, name):
    """Bots play under the options that version 2 of the rules brought."""
    game = create(stage.client, name, [ADA, *[BOT] * 5], options=HOUSE_RULES[name])
    stage.post(game, "moves", {"type": "resign"}, 0)
    stage.catch_up(game["id"])
    return game


def last_one_in(stage, name):
    game = create(stage.client, name, [ADA, ZOE, BOT])
    for seat in (0, 1):
        stage.post(game, "moves", {"type": "resign"}, seat)
    return game


def comings_and_goings(stage, name):
    """Someone leaves before the deal, and a bot stands in for someone who is away for long."""
    settings = {"turn_seconds": TURN_SECONDS, "on_timeout": "stand_in"}
    game = create(stage.client, name, [ADA, OPEN, OPEN], **settings)
    stage.join(game, "left out of the shuffle")
    stage.client.delete(f"/v1/games/{game['id']}/seats/1").raise_for_status()
    stage.post(game, "start", {"level": "easy"})
    for _ in range(4):
        stage.now += TURN_SECONDS * 1000
        stage.catch_up(game["id"])
    if stage.view(game)["status"] == "playing":
        stage.post(game, "abort", {})
    return game


def awaiting_answer(stage):
    options = {"teams": True, "ask_partner": True, "natural_books": 0, "unnatural_books": 0}
    game = create(
        stage.client, "hand_and_foot", [ADA, BOT, ZOE, BOT], options=options | {"minimums": [50]}
    )
    stage.move(game, "draw")
    stage.move(game, "ask_to_go_out")
    return game


def waiting(stage, name):
    game = create(stage.client, name, [ZOE, OPEN, OPEN])
    stage.join(game, "before the upgrade")
    return game


def mid_turn(stage, name):
    """In Hand and Foot, a meld has been undone, and a later one still can be."""
    while True:
        game = create(stage.client, name, [ADA, ZOE], hints=False)
        revoked = game["seat_tokens"][1]
        game["seat_tokens"][1] = stage.post(game, "seats/1/token", {"revoke": True})["token"]
        game["revoked_token"] = revoked
        if name == "go_fish":
            for _ in range(5):
                stage.move(game, "ask")
            return game
        stage.move(game, "draw")
        if _melds_and_may_undo(stage, game):
            stage.move(game, "undo")
            if _melds_and_may_undo(stage, game):
                return game
        stage.client.delete(f"/v1/games/{game['id']}")


def bots_turn(stage, name):
    stage.bots_move = False
    game = create(stage.client, name, [ADA, BOT])
    while stage.view(game)["turn"] == 0:
        stage.move(game, "ask", "draw", "discard")
    stage.bots_move = True
    return game


def _melds_and_may_undo(stage, game):
    melded = stage.move(game, "meld", "discard") == "meld"
    return melded and {"type": "undo"} in stage.view(game, 0)["legal_moves"]
