"""Playing a game in this process, with no server. docs/python.md is its manual."""

import secrets
import time
from base64 import b32encode
from collections.abc import Mapping
from hashlib import sha256
from typing import Any

import orjson

from cardledger.domain.events import Result, SeatSetup
from cardledger.domain.games import GAMES
from cardledger.domain.ledger.memory import Ledger
from cardledger.domain.ledger.review import Moment, judged_moves, most_important
from cardledger.domain.ledger.story import seat_names
from cardledger.domain.match.bots import Advice, advise
from cardledger.domain.match.hosting import require_seat
from cardledger.domain.match.moves import decide, require_playing, require_version
from cardledger.domain.match.setup import Setup, require_level, require_players
from cardledger.domain.match.view import legal_moves, redact_entry, view
from cardledger.domain.refusal import InvalidRequest
from cardledger.domain.shapes import Entry, Json, View
from cardledger.domain.shuffle import SEED_BYTES
from cardledger.service.api.bodies import parse_json, validated
from cardledger.service.api.schemas.games import moves_of


def new_game(
    game: str,
    players: int = 2,
    *,
    preset: str | None = None,
    options: Mapping[str, object] | None = None,
    seed: int | str | bytes | None = None,
) -> "LocalGame":
    """Deal a game. Raises a `Refusal` if it can't be played.

    The same `seed` and moves give the same game byte for byte, so such a game's clock stands still.

    >>> new_game("go_fish", players=3, options={"hand_size": 4}, seed=1).view(0)["table"]["stock"]
    40
    """
    if not isinstance(game, str) or game not in GAMES:
        raise InvalidRequest(("game",), f"The game must be one of: {', '.join(GAMES)}.")
    require_players(GAMES[game], players)
    chosen = _as_sent({} if options is None else options, ("options",))
    if not isinstance(chosen, dict):
        raise InvalidRequest(("options",), "The options must be a dict.")
    seats = [SeatSetup(kind="human") for _ in range(players)]
    return LocalGame(Setup.of(game, seats, preset=preset, options=chosen), seed)


class LocalGame:
    """A game from `new_game`. All that it returns is a copy, which is yours to change."""

    def __init__(self, setup: Setup, seed: int | str | bytes | None = None) -> None:
        self._is_seeded = seed is not None
        secret = _secret_from(seed)
        self._ledger = Ledger(setup, secret, _id_from(secret), self._now())

    @property
    def turn(self) -> int | None:
        """The seat on turn, or None once the game is over."""
        turn = self._ledger.match.turn
        return turn.seat if turn else None

    @property
    def result(self) -> Result | None:
        """None until the game is over."""
        result: Result | None = _copy(self._ledger.match.result)
        return result

    def view(self, seat: int | None = None) -> View[Any]:
        """All that a seat may know, or with no seat, a spectator."""
        seen: View[Any] = _copy(view(self._ledger.match, self._onlooker(seat)))
        return seen

    def entries(self, seat: int | None = None) -> list[Entry[Any, Any]]:
        """The log as a seat or a spectator may know it, without what was undone."""
        rules, seat = self._ledger.match.game, self._onlooker(seat)
        return [_copy(redact_entry(rules, entry, seat)) for entry in self._ledger.log]

    def legal_moves(self) -> list[Json]:
        """Moves that the seat on turn can play as they are. `resign` is never listed."""
        return [_copy(move) for move in legal_moves(self._ledger.match, self.turn)]

    def play(self, seat: int | None, move: Mapping[str, Any]) -> Entry[Any, Any]:
        """Play a move, and return its entry as that seat may know it.

        A move that the server would refuse raises the same `Refusal`, and changes nothing.
        """
        ledger, rules = self._ledger, self._ledger.match.game
        checked = validated(moves_of(rules.name, rules.rules_version), _as_sent(move, ()))
        if seat is None:
            require_playing(ledger.match)
            raise InvalidRequest(("seat",), "Say which seat plays.")
        self._onlooker(seat)
        decision = decide(ledger.match, ledger.seed, seat, require_version(ledger.match, checked))
        ledger.now = self._now()
        entry: Entry[Any, Any] = _copy(redact_entry(rules, ledger.append(decision), seat))
        return entry

    def hint(self, level: str = "hard") -> Json:
        """What a bot would play for the seat on turn, knowing only what that seat knows."""
        move: Json = _copy(self._advice(level).move)
        return move

    def reason(self, level: str = "hard") -> str | None:
        """Why that bot would play its `hint`, in one sentence. None if it gives no reasons."""
        return self._advice(level).reason

    def review(self, seat: int) -> list[Moment]:
        """The seat's moves so far that `hard` would not have made, the most important first."""
        ledger = self._ledger
        require_seat(ledger.match, seat)
        judged = judged_moves(ledger.history, ledger.seed, seat, self._names())
        return [_copy(moment) for moment in most_important(moment for _, moment in judged)]

    def record(self) -> Json:
        """The whole game, hidden cards and seed included, for `verify`."""
        record: Json = _copy(self._ledger.record([None] * len(self._ledger.match.seats)))
        return record

    def _advice(self, level: str) -> Advice:
        ledger, match = self._ledger, self._ledger.match
        require_level(match.game, level, ("level",))
        require_playing(match)
        advice = advise(match, ledger.seed, ledger.log, level, self._names())
        if advice.failure:
            raise advice.failure
        return advice

    def _names(self) -> list[str]:
        return seat_names([None] * len(self._ledger.match.seats))

    def _onlooker(self, seat: int | None) -> int | None:
        if seat is not None:
            require_seat(self._ledger.match, seat)
        return seat

    def _now(self) -> int:
        return 0 if self._is_seeded else time.time_ns() // 1_000_000


def _secret_from(seed: object) -> bytes:
    if seed is None:
        return secrets.token_bytes(SEED_BYTES)
    if isinstance(seed, bytes):
        return seed if len(seed) == SEED_BYTES else sha256(seed).digest()
    if isinstance(seed, int | str):
        return sha256(str(seed).encode(errors="backslashreplace")).digest()
    raise InvalidRequest(("seed",), "The seed must be a whole number, text or bytes.")


def _id_from(secret: bytes) -> str:
    """In the form of the server's ids, so that a server can import the record."""
    digest = sha256(b"id:" + secret).digest()
    return "00" + b32encode(digest).decode().lower()[:22]


def _as_sent(value: object, path: tuple[str, ...]) -> Any:
    """What the server would read, had this been sent to it."""
    try:
        data = orjson.dumps(dict(value) if isinstance(value, Mapping) else value)
    except orjson.JSONEncodeError as error:
        raise InvalidRequest(path, f"That can't be written as JSON: {error}.") from None
    return parse_json(data, "application/json")


def _copy(value: object) -> Any:
    return orjson.loads(orjson.dumps(value))
