"""The games that the fixtures hold, played through the API in this process."""

from random import Random

import httpx
from prometheus_client import CollectorRegistry

from cardledger import wiring
from cardledger.domain.times import parse_time
from cardledger.service.api.app import create_app
from cardledger.service.application.player_tokens import signed
from cardledger.service.application.schedule import DAY_MS, next_work
from cardledger.service.application.shared_metrics import WorkerCounts
from cardledger.service.application.turns import TurnPlayer
from cardledger.service.store.uptime import Heartbeat, Span, Uptime
from cardledger.wiring.web import web_services
from tests.compatibility.releases import API_KEY
from tests.support.playing import ADA, BOT, bearer, create, ok, play_to_the_end
from tests.support.random_games import random_move

# So long ago that a test which minds the games' age fails at once, and not in 90 days.
LONG_AGO = parse_time("2020-01-01T12:00Z")
OPEN, ZOE = {"kind": "open"}, {"kind": "human", "name": "Zoë 🂡", "player_id": "u-zoë"}
BO = {"name": "Bo", "player_id": "u-bo"}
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

# With those above and the presets, they reach each choice that an option offers.
OTHER_RULES = {
    "go_fish-pairs": (3, {"options": {"book_size": 2, "next_turn": "asked"}}),
    "hand_and_foot-classic": (
        8,
        {
            "preset": "classic",
            "options": {
                "minimums": [50],
                "team_size": 4,
                "wilds_on_books": "none",
                "pickup_needs": "one",
            },
        },
    ),
    "hand_and_foot-no_pickups": (
        6,
        {
            "options": {
                "minimums": [50],
                "teams": True,
                "team_size": 3,
                "pickup_needs": "never",
                "wild_limit": "equal",
                "final_discard": "required",
            }
        },
    ),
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
        self.outages = ()
        self._worker.store.uptimes.of = lambda tag: Uptime(
            tag, self.now, Heartbeat(gaps=self.outages), Heartbeat()
        )
        self.client = httpx.Client(
            transport=httpx.WSGITransport(create_app(self.services)),
            base_url="http://127.0.0.1",
            headers=bearer(API_KEY),
            event_hooks={"request": [self._tick]},
        )

    def _tick(self, _request):
        self.now += 100

    def player_token(self, player_id, name):
        """For longer than the API allows, or it would have expired by now."""
        keys = self.services.store.player_keys
        grant = keys.grant(player_id, self.now, 100_000 * DAY_MS, None, revoke=False)
        return signed(grant.key, player_id, name, grant.expires_at)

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
    asked = stage.client.post(
        f"/v1/games/{game['id']}/rematch/commitment", headers=bearer(game["seat_tokens"][0])
    )
    return game | {"rematch_commitment": ok(asked)["commitment"]}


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
    return among_bots(stage, name, 6, {"options": HOUSE_RULES[name]})


def among_bots(stage, name, players, settings):
    game = create(stage.client, name, [ADA, *[BOT] * (players - 1)], **settings)
    stage.post(game, "moves", {"type": "resign"}, 0)
    stage.catch_up(game["id"])
    return game


def last_one_in(stage, name):
    game = create(stage.client, name, [ADA, ZOE, BOT])
    for seat in (0, 1):
        stage.post(game, "moves", {"type": "resign"}, seat)
    return game


def comings_and_goings(stage, name):
    """Someone leaves before the deal, an outage is made good, and a bot stands in for long."""
    settings = {"turn_seconds": TURN_SECONDS, "on_timeout": "stand_in"}
    game = create(stage.client, name, [ADA, OPEN, OPEN], **settings)
    stage.join(game, "left out of the shuffle")
    stage.client.delete(f"/v1/games/{game['id']}/seats/1").raise_for_status()
    stage.post(game, "start", {"level": "easy"})
    stage.outages = (Span(stage.now, stage.now + 9000),)
    for _ in range(5):
        stage.now += TURN_SECONDS * 1000
        stage.catch_up(game["id"])
    stage.outages = ()
    if stage.view(game)["status"] == "playing":
        stage.post(game, "abort", {})
    return game


def dead_end(stage):
    """A seat melds its last card but can't go out, which no bot does, and so must undo."""
    deck = ["KS", "KH", "KD", "KC", "KS", "QS", "QH", "QD", "QC", "QS"]
    deck += [f"{rank}{suit}" for rank in "45678" for suit in "SH"] + ["KH", "KD"]
    options = {"hand_size": 5, "foot_size": 5}
    game = create(stage.client, "hand_and_foot", [ADA, ZOE], options=options, stacked_decks=[deck])
    stage.move(game, "draw")
    for rank in "KQ":
        meld = {"rank": rank, "cards": stage.view(game, 0)["table"]["hand"]}
        stage.post(game, "moves", {"type": "meld", "melds": [meld]}, 0)
    stage.move(game, "undo")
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


def hosted(stage):
    """A guest has been removed, the invite replaced, and a seat is kept for a player."""
    seats = [ZOE, {**OPEN, "player_id": BO["player_id"]}, OPEN]
    game = create(stage.client, "go_fish", seats, host_seat=0, join_policy="players")
    stage.join(game, "removed")
    stage.client.delete(f"/v1/games/{game['id']}/seats/2").raise_for_status()
    game["revoked_token"], game["seat_tokens"][2] = game["seat_tokens"][2], None
    game["replaced_code"] = game["invite_code"]
    game["invite_code"] = stage.post(game, "invite", {}, 0)["invite_code"]
    return game | {"player_token": stage.player_token(**BO)}


def filling(stage):
    """A player's own game, with a stacked deck, whose open seat is due to get a bot."""
    token = stage.player_token(**BO)
    body = {"game": "go_fish", "seats": [{"kind": "human"}, OPEN], "stacked_decks": [["AS"]]}
    body |= {"fill_with_bots_after": TURN_SECONDS, "bot_delay_ms": 1}
    return ok(stage.client.post("/v1/games", json=body, headers=bearer(token)))


def offered_again(stage):
    """A rated game, whose second offer of a rematch stands after the first was withdrawn."""
    game = create(stage.client, "go_fish", [ZOE, {"kind": "human", **BO}], rated=True, pool="club")
    stage.post(game, "moves", {"type": "resign"}, 1)
    ask = {"url": f"/v1/games/{game['id']}/rematch", "headers": bearer(game["seat_tokens"][0])}
    first = ok(stage.client.post(**ask))
    withdrawal = f"/v1/games/{first['id']}/seats/0"
    stage.client.delete(withdrawal, headers=bearer(first["token"])).raise_for_status()
    return game | {"offer": stage.post(game, "rematch", {}, 0)["id"]}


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
