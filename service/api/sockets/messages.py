"""What a client has sent on its socket, and what is written back."""

import logging
import time
from functools import lru_cache
from typing import Any, Self

import orjson
from marshmallow import ValidationError

from cardledger.domain.refusal import Refusal
from cardledger.domain.shapes import Json
from cardledger.service import metrics
from cardledger.service.api import bodies, idempotency
from cardledger.service.api.hooks import note_answer
from cardledger.service.api.problems import kind_of, problem, retry_after
from cardledger.service.api.schemas.games import MOVE
from cardledger.service.api.sockets.schemas import CLIENT_MESSAGE, LONGEST_GAME_ID
from cardledger.service.application.callers import SEAT, Access, Caller
from cardledger.service.application.command_handler import CommandHandler
from cardledger.service.application.my_games import MyGame
from cardledger.service.application.playing import Played, PlayMove
from cardledger.service.application.updates import Update

WELCOME, PONG = b'{"type":"welcome"}', b'{"type":"pong"}'

# The names in logs and metrics. A move has the same on both transports.
_OPERATIONS = {kind: f"socket_{kind}" for kind in CLIENT_MESSAGE.members} | {"move": "play_move"}
_UNREAD = "socket_unread"
OPERATIONS = (*_OPERATIONS.values(), _UNREAD)

_MOVE_MESSAGE = CLIENT_MESSAGE.members["move"]


class Message:
    """One message from a client. A fault waits, since a wrong credential is reported first."""

    __slots__ = ("_data", "_parsed", "_started", "game_id", "is_counted", "key", "type")

    # As far as they can be made out, even in a message that is refused.
    type: str | None
    game_id: str | None
    key: str | None

    def __init__(self, data: bytes) -> None:
        self._started = time.perf_counter()
        # Whether the rate limit has had it.
        self.is_counted = False
        self._data = data

    def parsed(self) -> Self:
        """Call it first. It is a step of its own, so that a batch parses its messages together."""
        self._parsed: Json | Exception
        sent: Any = None
        try:
            sent = bodies.parse_json(self._data or b" ", "application/json")
            if move := _well_formed_move(sent):
                self._parsed = move
                self.type, self.game_id, self.key = "move", move["game_id"], move["key"]
                return self
            self._parsed = bodies.validated(CLIENT_MESSAGE, sent)
        except Exception as error:
            self._parsed = error
        self.type = _text(sent, "type", 32)
        self.game_id = _text(sent, "game_id", LONGEST_GAME_ID)
        self.key = _text(sent, "key", idempotency.LONGEST_IDEMPOTENCY_KEY)
        return self

    @property
    def is_well_formed(self) -> bool:
        return not isinstance(self._parsed, Exception)

    @property
    def operation(self) -> str:
        return _OPERATIONS.get(self.type or "", _UNREAD)

    @property
    def body(self) -> Json:
        if isinstance(self._parsed, Exception):
            raise self._parsed
        return self._parsed

    def move_by(self, caller: Caller, commands: CommandHandler) -> PlayMove:
        """The very command that the same move would make over HTTP."""
        body = self.body
        access, sent = Access(caller, body["game_id"], (SEAT,)), body["move"]
        owner = commands.key_owner(access)
        asked = idempotency.fingerprinted(f"/v1/games/{access.game_id}/moves", sent)
        key = owner.request_key(idempotency.key_in(body["key"], owner), asked)
        try:
            return PlayMove(access, key, sent, bodies.validated(MOVE, sent))
        except Refusal as refusal:
            return PlayMove(access, key, sent, refusal)

    def acknowledgement(self, played: Played) -> Json:
        """What the move adds to an update."""
        fields: Json = {"key": self.key, "seq": played.entry["seq"]}
        return {**fields, "replayed": True} if played.is_repeat else fields

    def log(self, request_id: str, code: str | None = None) -> None:
        operation = self.operation
        outcome = {
            "request_id": request_id,
            "operation": operation,
            "transport": "socket",
            "status": kind_of(code).status if code else 200,
            "code": code,
        }
        level = logging.DEBUG if self.type == "ping" and not code else logging.INFO
        note_answer(operation, self._started, self.game_id, level, outcome)


def update_message(game_id: str, update: Update, more: Json) -> bytes:
    message = {"type": "update", "game_id": game_id, "entries": update.entries, "view": update.view}
    return orjson.dumps(message | more)


def reset_message(game_id: str) -> bytes:
    return orjson.dumps({"type": "reset", "game_id": game_id})


def game_message(game_id: str, item: MyGame | None) -> bytes:
    if item is None:
        return orjson.dumps({"type": "game_gone", "game_id": game_id})
    return orjson.dumps({"type": "game", "game": item})


def refused_message(refusal: Refusal, game_id: str | None, key: str | None) -> bytes:
    metrics.REFUSALS.labels(refusal.code).inc()
    known = {"key": key, "game_id": game_id, "retry_after": retry_after(refusal)}
    given = {name: value for name, value in known.items() if value is not None}
    return orjson.dumps({"type": "refused", **given, "problem": problem(refusal)})


def _well_formed_move(sent: Any) -> Json | None:
    """What the schema makes of a move's message. With None, it has yet to judge the whole."""
    fields = _MOVE_MESSAGE.fields
    if type(sent) is not dict or sent.keys() != fields.keys():
        return None
    if sent["type"] != "move" or type(sent["game_id"]) is not str:
        return None
    try:
        return {
            **_addressed_to(sent["game_id"]),
            "key": fields["key"].deserialize(sent["key"]),
            "move": fields["move"].deserialize(sent["move"]),
        }
    except ValidationError:
        return None


@lru_cache(maxsize=4096)
def _addressed_to(game_id: str) -> Json:
    """The part that is the same for all of a game's moves. A refusal is not remembered."""
    loaded: Json = _MOVE_MESSAGE.load({"type": "move", "game_id": game_id}, partial=("key", "move"))
    return loaded


def _text(sent: object, name: str, longest: int) -> str | None:
    value = sent.get(name) if isinstance(sent, dict) else None
    return value if isinstance(value, str) and len(value) <= longest else None
