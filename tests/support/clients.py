"""Calling the API in a test's own words. Every reply is held to the spec on its way back."""

import json
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlencode

from tests.support.contract import check_reply
from tests.support.random_games import random_move
from tests.support.tables import cards, lay

API_KEY = "the-key-of-the-operator"
OPERATOR, SPECTATOR, GUEST, PLAYER = "operator", "spectator", "guest", "player"
HUMAN, BOT, OPEN = {"kind": "human"}, {"kind": "bot", "level": "normal"}, {"kind": "open"}

# Seat 0's hand, seat 1's, and the top of the stock. Asking for 7s hits; for kings or 9s, misses.
FISH_DECK = "7H 7S KD 2C 3C  7C 9D 9H 4S 5S  JC JD QC QD 10C 10D"
# Seat 0's hand and foot, seat 1's hand and foot, and the top of the stock.
FOOT_DECK = "KH*6 QH*3 5C 4C  6C*5 6D*6  9C*5 9D*6  10C*5 10D*6  8C 8D 7C 7D JC JD"
# Seat 0 can open with the kings, and then lay the queens.
KINGS, QUEENS = lay("KH*5"), lay("QH*3")


@dataclass(frozen=True)
class Answer:
    status: int
    headers: Any
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def refusal(self):
        return self.status, self.json.get("code") if self.body else None

    @property
    def pointers(self):
        assert self.refusal == (422, "invalid_request")
        return [error["pointer"] for error in self.json["errors"]]

    @property
    def replayed(self):
        return self.headers.get("Idempotent-Replayed") == "true"

    def ok(self):
        assert self.status in (200, 201, 204), self.body
        return self.json if self.body else None


class Client:
    """`send` takes a method, a path with its query, headers and bytes, and gives an Answer."""

    def __init__(self, send):
        self._send = send

    def request(self, method, path, body=None, *, by=API_KEY, key=None, headers=None, **query):
        """`by` is the credential, or None. A body of bytes is sent as it is."""
        sent = {"Authorization": f"Bearer {by}"} if by else {}
        if key is not None:
            sent["Idempotency-Key"] = key
        if body is not None:
            sent["Content-Type"] = "application/json"
            body = body if isinstance(body, bytes) else json.dumps(body).encode()
        target = f"{path}?{urlencode(query)}" if query else path
        answer = self._send(method, target, sent | (headers or {}), body)
        check_reply(method, path, answer.status, answer.headers, answer.body)
        return answer

    def get(self, path, **more):
        return self.request("GET", path, **more)

    def post(self, path, body=None, **more):
        return self.request("POST", path, body, **more)

    def delete(self, path, **more):
        return self.request("DELETE", path, **more)

    def player_token(self, player_id, **body):
        return self.post("/v1/player-tokens", {"player_id": player_id, **body}).ok()["token"]

    def create(self, game, *seats, deck=None, **settings):
        body = {"game": game, "seats": list(seats or (HUMAN, HUMAN)), **settings}
        if deck:
            body["stacked_decks"] = [cards(deck)]
        return Game.made(self, self.post("/v1/games", body).ok())

    def go_fish(self, *seats, **settings):
        return self.create("go_fish", *seats, deck=FISH_DECK, **settings)

    def hand_and_foot(self, *seats, **settings):
        options = {"packs": 6, "minimums": [50]}
        return self.create("hand_and_foot", *seats, deck=FOOT_DECK, options=options, **settings)


@dataclass(frozen=True)
class Game:
    """`who` is a seat's number, a role, or a credential."""

    client: Client
    id: str
    credentials: dict
    invite_code: str | None = None

    @classmethod
    def made(cls, client, created):
        credentials = {OPERATOR: API_KEY, SPECTATOR: created["spectator_token"], GUEST: None}
        credentials |= dict(enumerate(created["seat_tokens"]))
        return cls(client, created["id"], credentials, created["invite_code"])

    @property
    def path(self):
        return f"/v1/games/{self.id}"

    def via(self, client):
        return replace(self, client=client)

    def credential(self, who):
        return self.credentials.get(who, who)

    def get(self, who, route="", **more):
        return self.client.get(self.path + route, by=self.credential(who), **more)

    def post(self, who, route, body=None, **more):
        return self.client.post(self.path + route, body, by=self.credential(who), **more)

    def move(self, who, move, **more):
        return self.post(who, "/moves", move, **more)

    def play(self, who, *moves):
        """The reply to the last of the moves, which must all be accepted."""
        return [self.move(who, move).ok() for move in moves][-1]

    def view(self, who=OPERATOR, **query):
        return self.get(who, **query).ok()

    def log(self, who=SPECTATOR):
        entries, more = [], True
        while more:
            after = entries[-1]["seq"] if entries else 0
            page = self.get(who, "/events", after=after, limit=1000).ok()
            entries, more = entries + page["entries"], page["more"]
        return entries

    def record(self):
        return self.get(OPERATOR, "/record").ok()

    def abort(self):
        return self.post(OPERATOR, "/abort").ok()

    def leave(self, who, seat, **more):
        return self.client.delete(f"{self.path}/seats/{seat}", by=self.credential(who), **more)

    def new_token(self, seat, **body):
        return self.post(OPERATOR, f"/seats/{seat}/token", body).ok()["token"]

    def join(self, name="Grace", *, by=None, key=None, headers=None, **body):
        body = {"invite_code": self.invite_code, "name": name, **body}
        answer = self.client.post("/v1/join", body, by=by, key=key, headers=headers)
        if answer.status == 200:
            self.credentials[answer.json["seat"]] = answer.json["token"]
        return answer

    def rematch(self, *seats):
        seated = [self.post(seat, "/rematch").ok() for seat in seats]
        credentials = {OPERATOR: API_KEY} | {it["seat"]: it["token"] for it in seated}
        return Game(self.client, seated[0]["id"], credentials)

    def play_out(self, rng, await_bots=None):
        """Post listed moves for each person until the game ends, and return the last view."""
        view = self.view()
        while (turn := view["turn"]) is not None:
            if view["legal_moves"]:
                view = self.play(turn, random_move(rng, view["legal_moves"]))["view"]
            elif self.credentials[turn]:
                view = self.view(turn)
            else:
                await_bots(view)
                view = self.view()
        return view


def seqs(entries):
    return [entry["seq"] for entry in entries]
