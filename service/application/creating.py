"""Creating games."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import sha256

from cardledger.domain.events import OnTimeout, SeatKind, SeatSetup
from cardledger.domain.match import hosting
from cardledger.domain.match.setup import Setup, require_level
from cardledger.domain.refusal import InvalidRequest, Refusal
from cardledger.domain.shapes import Json
from cardledger.domain.shuffle import SEED_BYTES
from cardledger.service.application import seating
from cardledger.service.application.callers import GUEST, OPERATOR, Caller
from cardledger.service.application.command_handler import (
    Change,
    CommandHandler,
    Done,
    retrying,
)
from cardledger.service.application.player_tokens import PlayerToken
from cardledger.service.store import keys
from cardledger.service.store.commit import RequestKey
from cardledger.service.store.errors import (
    Conflict,
    DatabaseNeeded,
    DatabaseUnavailable,
    GameNotFound,
)
from cardledger.service.store.stored import DEFAULT_POOL, GameInfo, JoinPolicy, Occupant


@dataclass(frozen=True)
class NewGame:
    """A request to create a game, as the API's schema loads it."""

    game: str
    seats: Sequence[Json]
    preset: str
    options: Json
    turn_seconds: int | None
    stacked_decks: Sequence[Sequence[str]]
    bot_delay_ms: int
    hints: bool
    metadata: Json | None
    rated: bool = False
    pool: str = DEFAULT_POOL
    host_seat: int | None = None
    join_policy: JoinPolicy = "invite"
    fill_with_bots_after: int | None = None
    on_timeout: OnTimeout = "resign"


def create_game(
    commands: CommandHandler, caller: Caller, key: RequestKey | None, new: NewGame
) -> Done:
    if caller.role != OPERATOR:
        _check_guest_may_create(new, caller.player.player_id if caller.player else None)
    if caller.role == GUEST and new.join_policy == "players":
        raise Refusal("forbidden", seating.PLAYERS_ONLY)
    if caller.player:
        new = _with_player_seated(new, caller.player)
    _check_player_ids_differ(new.seats)
    if new.rated:
        _check_may_be_rated(new)
    setup = Setup.of(
        new.game,
        [logged_seat(seat["kind"], seat.get("level")) for seat in new.seats],
        preset=new.preset,
        options=new.options,
        turn_seconds=new.turn_seconds,
        stacked_decks=new.stacked_decks,
        on_timeout=new.on_timeout,
    )
    for number, seat in enumerate(setup.seats):
        if "level" in seat:
            require_level(setup.game, seat["level"], ("seats", number, "level"))
    if new.host_seat is not None:
        _check_host(new.host_seat, new.seats)
    # The id follows from the key, so a repeat finds the game that the first request made.
    name = sha256(key.name).digest() if key else secrets.token_bytes(32)
    tag = commands.store.tags[int.from_bytes(name[-4:]) % len(commands.store.tags)]
    has_open_seat = any(seat["kind"] == "open" for seat in new.seats)
    info = replace(
        new_info([_occupant(seat) for seat in new.seats]),
        metadata=new.metadata,
        hints=new.hints,
        rated=new.rated,
        pool=new.pool,
        practice=caller.role != OPERATOR and any(new.stacked_decks),
        bot_delay_ms=new.bot_delay_ms,
        host_seat=new.host_seat,
        join_policy=new.join_policy,
        fill_with_bots_after=new.fill_with_bots_after,
        invite_code=keys.invite_code(tag, secrets.token_bytes(10)) if has_open_seat else None,
    )
    return _create_once(commands, keys.game_id(tag, name), setup, info, key)


def new_info(occupants: Sequence[Occupant]) -> GameInfo:
    return GameInfo(new_seed(), secrets.token_hex(16), tuple(occupants))


def new_seed() -> str:
    return secrets.token_hex(SEED_BYTES)


def creation(game_id: str, setup: Setup, info: GameInfo) -> Change:
    return Change(hosting.create(game_id, setup, bytes.fromhex(info.seed)), info)


def logged_seat(kind: SeatKind, level: str | None) -> SeatSetup:
    return {"kind": kind, "level": level or "normal"} if kind == "bot" else {"kind": kind}


def _create_once(
    commands: CommandHandler, game_id: str, setup: Setup, info: GameInfo, key: RequestKey | None
) -> Done:
    change = creation(game_id, setup, info)
    if not key and commands.store.clock.was_just_set:
        # A random id is new, so there is nothing to read but the time.
        with suppress(Conflict):
            return commands.commit(None, change)

    def attempt() -> Done:
        try:
            game, keyed = commands.store.reader.load_with_outcome(game_id, key.name if key else b"")
        except GameNotFound:
            return commands.commit(None, change, key)
        except (DatabaseNeeded, DatabaseUnavailable):
            if key:
                raise
            # A random id is new, whatever the filter of those that have left takes it for.
            return commands.commit(None, change)
        if not (key and keyed):
            # Only an import brings a game without the key of its creation.
            raise Refusal("idempotency_mismatch", "This Idempotency-Key belongs to an older game.")
        return commands.repeat_of(game, key, keyed)

    # Reading first also sets the clock, in a process that has not yet heard from Redis.
    return retrying(attempt)


def _occupant(seat: Json) -> Occupant:
    default_name = seating.BOT_NAME if seat["kind"] == "bot" else None
    player_id = seat.get("player_id")
    reserved = seat["kind"] == "open" and player_id is not None
    return Occupant(seat.get("name") or default_name, player_id, reserved=reserved)


def _check_host(host_seat: int, seats: Sequence[Json]) -> None:
    if host_seat >= len(seats):
        last = len(seats) - 1
        raise InvalidRequest(("host_seat",), f"There is no seat {host_seat}. The last is {last}.")
    if seats[host_seat]["kind"] == "bot":
        raise InvalidRequest(("host_seat",), "A bot can't be the host.")


def _check_guest_may_create(new: NewGame, own_id: str | None) -> None:
    names_another = any(seat.get("player_id") not in (None, own_id) for seat in new.seats)
    if new.metadata is not None or names_another:
        raise Refusal("forbidden", "Only the operator may set player_id or metadata.")
    if new.rated or new.pool != DEFAULT_POOL:
        raise Refusal("forbidden", "Only the operator may set rated or pool.")
    if sum(seat["kind"] == "human" for seat in new.seats) > 1:
        raise Refusal("forbidden", "You get one human seat. Leave the others open, and invite.")


def _with_player_seated(new: NewGame, player: PlayerToken) -> NewGame:
    if not any(seat["kind"] == "human" or seat.get("player_id") for seat in new.seats):
        raise InvalidRequest(
            ("seats",), "A player's game needs a human seat, which they take, or one kept for them."
        )
    seats = [
        {**seat, "player_id": player.player_id, "name": player.name or seat.get("name")}
        if seat["kind"] == "human"
        else seat
        for seat in new.seats
    ]
    return replace(new, seats=seats)


def _check_may_be_rated(new: NewGame) -> None:
    for number, seat in enumerate(new.seats):
        if seat["kind"] == "bot":
            raise InvalidRequest(("seats", number, "kind"), seating.RATED_HAS_NO_BOTS)
        if seat["kind"] == "human" and seat.get("player_id") is None:
            raise InvalidRequest(("seats", number, "player_id"), seating.RATED_NEEDS_IDS)
    if new.fill_with_bots_after is not None:
        raise InvalidRequest(("fill_with_bots_after",), seating.RATED_HAS_NO_BOTS)
    if new.hints:
        raise InvalidRequest(("hints",), "A rated game has no hints.")
    if any(new.stacked_decks):
        raise InvalidRequest(("stacked_decks",), "A rated game has no stacked decks.")


def _check_player_ids_differ(seats: Sequence[Json]) -> None:
    player_ids = [seat.get("player_id") for seat in seats]
    for number, player_id in enumerate(player_ids):
        if player_id is not None and player_id in player_ids[:number]:
            raise InvalidRequest(("seats", number, "player_id"), seating.ALREADY_SEATED)
