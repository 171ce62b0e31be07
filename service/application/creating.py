"""Creating games and their rematches."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import sha256

from cardledger.domain.events import SeatKind, SeatSetup
from cardledger.domain.match import hosting
from cardledger.domain.match.setup import Setup, require_level
from cardledger.domain.refusal import InvalidRequest, Refusal
from cardledger.domain.shapes import Json
from cardledger.domain.shuffle import SEED_BYTES
from cardledger.service.application import seating
from cardledger.service.application.callers import OPERATOR, Access, Caller
from cardledger.service.application.command_handler import (
    Change,
    CommandHandler,
    Done,
    Prepared,
    retrying,
)
from cardledger.service.application.player_tokens import PlayerToken
from cardledger.service.application.seating import Seated
from cardledger.service.store import keys
from cardledger.service.store.commit import RequestKey
from cardledger.service.store.errors import DatabaseNeeded, DatabaseUnavailable, GameNotFound
from cardledger.service.store.rematches import rematch_id_of
from cardledger.service.store.stored import DEFAULT_POOL, GameInfo, Occupant, StoredGame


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


def create_game(
    commands: CommandHandler, caller: Caller, key: RequestKey | None, new: NewGame
) -> Done:
    if caller.role != OPERATOR:
        _check_guest_may_create(new)
    if caller.player:
        new = _with_player_seated(new, caller.player)
    _check_player_ids_differ(new.seats)
    if new.rated:
        _check_may_be_rated(new)
    setup = Setup.of(
        new.game,
        [_logged_seat(seat["kind"], seat.get("level")) for seat in new.seats],
        preset=new.preset,
        options=new.options,
        turn_seconds=new.turn_seconds,
        stacked_decks=new.stacked_decks,
    )
    for number, seat in enumerate(setup.seats):
        if "level" in seat:
            require_level(setup.game, seat["level"], ("seats", number, "level"))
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
        bot_delay_ms=new.bot_delay_ms,
        invite_code=keys.invite_code(tag, secrets.token_bytes(10)) if has_open_seat else None,
    )
    return _create_once(commands, keys.game_id(tag, name), setup, info, key)


def rematch(
    commands: CommandHandler, access: Access, key: RequestKey | None, entropy: str
) -> Seated:
    """Take the caller's seat in the one follow-up game, which the first to ask creates."""
    return Seated(*retrying(lambda: _try_rematch(commands, access, key, entropy)))


def new_info(occupants: Sequence[Occupant]) -> GameInfo:
    return GameInfo(secrets.token_hex(SEED_BYTES), secrets.token_hex(16), tuple(occupants))


def _create_once(
    commands: CommandHandler, game_id: str, setup: Setup, info: GameInfo, key: RequestKey | None
) -> Done:
    creation = _creation(game_id, setup, info)

    def attempt() -> Done:
        try:
            game, keyed = commands.store.reader.load_with_outcome(game_id, key.name if key else b"")
        except GameNotFound:
            return commands.commit(None, creation, key)
        except (DatabaseNeeded, DatabaseUnavailable):
            if key:
                raise
            # A random id is new, whatever the filter of those that have left takes it for.
            return commands.commit(None, creation)
        if not (key and keyed):
            # Only an import brings a game without the key of its creation.
            raise Refusal("idempotency_mismatch", "This Idempotency-Key belongs to an older game.")
        return commands.repeat_of(game, key, keyed)

    # Reading first also sets the clock, in a process that has not yet heard from Redis.
    return retrying(attempt)


def _try_rematch(
    commands: CommandHandler, access: Access, key: RequestKey | None, entropy: str
) -> Done:
    """One commit, which fails if the old game's tokens or names have changed since it was read."""
    old, repeat = commands.open_with_key(access, key)
    if old.match.status != "finished":
        raise Refusal("game_not_finished", "Finish this game before asking for a rematch.")
    if old.match.open_seats:
        raise Refusal("game_not_started", "This game never began, so it has no rematch.")
    seat, new_id = access.caller.seat_in(old), rematch_id_of(old.match.id, old.info)
    seat_key = seating.reserved_seat_key(seat)
    changes: list[Prepared] = []

    def add(before: StoredGame | None, change: Change, key: RequestKey | None = None) -> StoredGame:
        changes.append(commands.prepare(before, change, key))
        return changes[-1].done.game

    try:
        new, seated = commands.store.reader.load_with_outcome(new_id, seat_key.name)
        is_linked = old.info.rematch_id == new_id
    except GameNotFound:
        new, seated, is_linked = add(None, _creation(new_id, *_follow_up(old))), None, False
    if not seated:
        new = add(new, seating.reserved_seat(new, seat, entropy), seat_key)
    if (info := seating.with_tokens_of(old, new)) != new.info:
        new = add(new, Change(info=info))
    # Later keys are not noted, or asking again and again would fill Redis with them.
    noted = None if repeat or seated else key
    if noted or not is_linked:
        add(old, Change(info=None if is_linked else replace(old.info, rematch_id=new_id)), noted)
    if seated and not changes:
        return commands.repeat_of(new, seat_key, seated)
    commands.commit_together(changes, unchanged=[old])
    return Done(new, seat, is_repeat=seated is not None)


def _creation(game_id: str, setup: Setup, info: GameInfo) -> Change:
    return Change(hosting.create(game_id, setup, bytes.fromhex(info.seed)), info)


def _follow_up(old: StoredGame) -> tuple[Setup, GameInfo]:
    # People's seats stay open until they ask. With no invite code, nobody else can take them.
    seats = [_logged_seat("bot" if s.kind == "bot" else "open", s.level) for s in old.match.seats]
    info = replace(
        # Tokens keep their numbers, so that one that is revoked leads to none that is not.
        new_info(old.info.occupants),
        metadata=old.info.metadata,
        hints=old.info.hints,
        # A player who has been erased has no rating to play for.
        rated=old.info.rated and all(them.player_id for them in old.info.occupants),
        pool=old.info.pool,
        bot_delay_ms=old.info.bot_delay_ms,
        rematch_of=old.match.id,
    )
    return replace(old.match.setup, seats=seats, stacked_decks=()), info


def _logged_seat(kind: SeatKind, level: str | None) -> SeatSetup:
    return {"kind": kind, "level": level or "normal"} if kind == "bot" else {"kind": kind}


def _occupant(seat: Json) -> Occupant:
    default_name = seating.BOT_NAME if seat["kind"] == "bot" else None
    return Occupant(seat.get("name") or default_name, seat.get("player_id"))


def _check_guest_may_create(new: NewGame) -> None:
    if new.metadata is not None or any(seat.get("player_id") for seat in new.seats):
        raise Refusal("forbidden", "Only the operator may set player_id or metadata.")
    if new.rated or new.pool != DEFAULT_POOL:
        raise Refusal("forbidden", "Only the operator may set rated or pool.")
    if sum(seat["kind"] == "human" for seat in new.seats) > 1:
        raise Refusal("forbidden", "You get one human seat. Leave the others open, and invite.")


def _with_player_seated(new: NewGame, player: PlayerToken) -> NewGame:
    if not any(seat["kind"] == "human" for seat in new.seats):
        raise InvalidRequest(("seats",), "A player's game needs a human seat, which they take.")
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
    if new.hints:
        raise InvalidRequest(("hints",), "A rated game has no hints.")
    if any(new.stacked_decks):
        raise InvalidRequest(("stacked_decks",), "A rated game has no stacked decks.")


def _check_player_ids_differ(seats: Sequence[Json]) -> None:
    player_ids = [seat.get("player_id") for seat in seats]
    for number, player_id in enumerate(player_ids):
        if player_id is not None and player_id in player_ids[:number]:
            raise InvalidRequest(("seats", number, "player_id"), seating.ALREADY_SEATED)
