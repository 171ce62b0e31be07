"""Getting people into seats: invites, starting with bots, and seat tokens."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from cardledger.domain.match import hosting
from cardledger.domain.match.setup import require_level
from cardledger.domain.refusal import InvalidRequest, Refusal
from cardledger.service.application.callers import GUEST, OPERATOR, Access, Caller
from cardledger.service.application.command_handler import Change, CommandHandler, Done, retrying
from cardledger.service.store.commit import RequestKey
from cardledger.service.store.errors import CorruptGame, GameNotFound
from cardledger.service.store.store import Store
from cardledger.service.store.stored import GameInfo, Occupant, StoredGame

BOT_NAME = "Bot"
ALREADY_SEATED = "This player_id already has a seat in the game."
RATED_HAS_NO_BOTS = "A rated game has no bots."
RATED_NEEDS_IDS = "Everyone in a rated game needs a player_id."

_SERVER = Caller(OPERATOR, "server")


@dataclass(frozen=True)
class Newcomer:
    name: str | None
    seat: int | None
    player_id: str | None
    entropy: str


class Seated(NamedTuple):
    game: StoredGame
    seat: int
    is_repeat: bool


class IssuedToken(NamedTuple):
    game: StoredGame
    number: int
    is_repeat: bool


@dataclass(frozen=True)
class Join:
    access: Access
    key: RequestKey | None
    who: Newcomer

    def decide(self, game: StoredGame) -> Change:
        who = self.who
        decision = hosting.join(game.match, game.seed, who.seat, who.entropy)
        if who.player_id and any(them.player_id == who.player_id for them in game.info.occupants):
            raise InvalidRequest(("player_id",), ALREADY_SEATED)
        if game.info.rated and who.player_id is None:
            raise InvalidRequest(("player_id",), RATED_NEEDS_IDS)
        seat = game.match.open_seats[0] if who.seat is None else who.seat
        info = game.info.with_occupant(seat, Occupant(who.name, who.player_id))
        return Change(decision, info, outcome=seat)


@dataclass(frozen=True)
class StartWithBots:
    access: Access
    key: RequestKey | None
    level: str

    def decide(self, game: StoredGame) -> Change:
        require_level(game.match.game, self.level, ("level",))
        decision, info = hosting.start_with_bots(game.match, game.seed, self.level), game.info
        if info.rated:
            raise InvalidRequest((), RATED_HAS_NO_BOTS)
        for seat in game.match.open_seats:
            info = info.with_occupant(seat, Occupant(BOT_NAME))
        return Change(decision, info)


def join(
    commands: CommandHandler, caller: Caller, key: RequestKey | None, game_id: str, who: Newcomer
) -> Seated:
    if who.player_id is not None and caller.role != OPERATOR:
        raise Refusal("forbidden", "Only the operator may set player_id.")
    if player := caller.player:
        who = replace(who, name=player.name or who.name, player_id=player.player_id)
    return Seated(*commands.handle(Join(Access(caller, game_id, (OPERATOR, GUEST)), key, who)))


def reserved_seat(game: StoredGame, seat: int, entropy: str) -> Change:
    """Taking a seat in a rematch, where its occupant is named in advance."""
    return Change(hosting.join(game.match, game.seed, seat, entropy), outcome=seat)


def reserved_seat_key(seat: int) -> RequestKey:
    """Once used, it shows that the seat was taken, so that asking again gives the same seat."""
    return _SERVER.request_key(f"seat {seat}", b"")


def issue_token(
    commands: CommandHandler, access: Access, key: RequestKey | None, seat: int, *, revoke: bool
) -> IssuedToken:
    """A seat's token leads to the token of that number in each rematch, so they get one too."""

    def attempt() -> Done:
        game = commands.open(access)
        if seat >= len(game.match.seats):
            raise Refusal("not_found", f"There is no seat {seat}.")
        if game.match.seats[seat].kind != "human":
            raise InvalidRequest(("seat",), f"Seat {seat} is not a person's, so it has no token.")
        if key and (repeat := commands.open_with_key(access, key)[1]):
            return repeat
        inherited = _newest_token_before(commands.store, game, seat)
        rematches = list(_rematches(commands.store, game, seat))
        newest = max(it.info.occupants[seat].newest_token for it in (game, *rematches))
        issue = partial(
            _one_more_token, seat=seat, number=max(newest, inherited) + 1, revoke=revoke
        )
        changes = [commands.prepare(game, issue(game), key)]
        changes += [commands.prepare(rematch, issue(rematch)) for rematch in rematches]
        commands.commit_together(changes)
        return changes[0].done

    return IssuedToken(*retrying(attempt))


def with_tokens_of(old: StoredGame, rematch: StoredGame) -> GameInfo:
    """The rematch's info, with any token or revocation that 0.1.0 failed to pass on to it."""
    info = rematch.info
    for seat, (was, now) in enumerate(zip(old.info.occupants, info.occupants, strict=True)):
        if rematch.match.seats[seat].kind != "bot":
            oldest = max(was.oldest_token, now.oldest_token)
            newest = max(was.newest_token, now.newest_token)
            info = info.with_occupant(seat, replace(now, oldest_token=oldest, newest_token=newest))
    return info


def _newest_token_before(store: Store, game: StoredGame, seat: int) -> int:
    """In the game before this one, which is ahead only if 0.1.0 failed to pass a token on."""
    if game.info.rematch_of:
        with suppress(GameNotFound, CorruptGame):
            return store.reader.outline(game.info.rematch_of).info.occupants[seat].newest_token
    return 0


def _rematches(store: Store, game: StoredGame, seat: int) -> Iterator[StoredGame]:
    """The games that follow on from this one, for as long as a bot has not taken the seat."""
    unvisited = [game]
    while unvisited:
        parent = unvisited.pop()
        if parent.match.status != "finished":
            continue
        for game_id in store.rematches.followers_of(parent.match.id, parent.info):
            with suppress(GameNotFound):
                rematch = store.reader.load(game_id)
                if rematch.match.seats[seat].kind != "bot":
                    unvisited.append(rematch)
                    yield rematch


def _one_more_token(game: StoredGame, *, seat: int, number: int, revoke: bool) -> Change:
    match, occupant = game.match, game.info.occupants[seat]
    oldest = number if revoke else occupant.oldest_token
    info = game.info.with_occupant(
        seat, replace(occupant, oldest_token=oldest, newest_token=number)
    )
    # A finished game's record never changes, and an empty seat has no cards to guard.
    told = match.status != "finished" and match.seats[seat].kind == "human"
    return Change(
        hosting.announce_token(match, seat, revoked=revoke) if told else None, info, number
    )
