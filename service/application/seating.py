"""Getting people into seats: invites, starting with bots, and seat tokens."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from cardledger.domain.match import hosting
from cardledger.domain.match.setup import require_level
from cardledger.domain.refusal import InvalidRequest, Refusal
from cardledger.service.application.callers import GUEST, OPERATOR, SEAT, Access, Caller
from cardledger.service.application.command_handler import Change, CommandHandler, Done, retrying
from cardledger.service.application.invites import require_invited
from cardledger.service.store.commit import RequestKey
from cardledger.service.store.errors import CorruptGame, GameNotFound
from cardledger.service.store.store import Store
from cardledger.service.store.stored import GameInfo, Occupant, StoredGame

BOT_NAME = "Bot"
ALREADY_SEATED = "This player_id already has a seat in the game."
RATED_HAS_NO_BOTS = "A rated game has no bots."
RATED_NEEDS_IDS = "Everyone in a rated game needs a player_id."
PLAYERS_ONLY = "This game is for signed-in players only."
NO_INVITE = "This game has no invite code."
# Each leaves an idempotency key in Redis.
MOST_NEW_INVITES = 20

# A join's outcome is its token's number times this, plus its seat.
_SEATS = 16


@dataclass(frozen=True)
class Newcomer:
    name: str | None
    seat: int | None
    player_id: str | None
    entropy: str
    # If given, it must be the one in force.
    invite_code: str | None = None


class Seated(NamedTuple):
    game: StoredGame
    seat: int
    is_repeat: bool
    token_number: int = 0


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
        if who.invite_code is not None:
            require_invited(game.info, who.invite_code)
        if game.info.join_policy == "players" and self.access.caller.role == GUEST:
            raise Refusal("forbidden", PLAYERS_ONLY)
        seat = _seat_for(game, who)
        decision = hosting.join(game.match, game.seed, seat, who.entropy)
        _require_free_for(game, who, seat)
        if game.info.rated and who.player_id is None:
            raise InvalidRequest(("player_id",), RATED_NEEDS_IDS)
        occupant = replace(game.info.occupants[seat], name=who.name, player_id=who.player_id)
        info = game.info.with_occupant(seat, occupant)
        # A repeat must get this token, even if the seat is someone else's by then.
        return Change(decision, info, outcome=occupant.first_token * _SEATS + seat)


@dataclass(frozen=True)
class StartWithBots:
    access: Access
    key: RequestKey | None
    level: str

    def decide(self, game: StoredGame) -> Change:
        require_right_to_start(self.access.caller, game)
        require_level(game.match.game, self.level, ("level",))
        return filled_with_bots(game, self.level)


@dataclass(frozen=True)
class RenewInvite:
    access: Access
    key: RequestKey | None

    def decide(self, game: StoredGame) -> Change:
        require_right_to_renew(self.access.caller, game)
        hosting.require_waiting(game.match)
        if game.info.is_closed:
            raise Refusal("not_found", NO_INVITE)
        if game.info.invites_renewed >= MOST_NEW_INVITES:
            raise Refusal("forbidden", f"This game has had {MOST_NEW_INVITES} new invite codes.")
        return Change(info=replace(game.info, invites_renewed=game.info.invites_renewed + 1))


def require_right_to_start(caller: Caller, game: StoredGame) -> None:
    if game.info.host_seat is not None and not is_in_charge(caller, game):
        raise Refusal("forbidden", "Only the host or the operator may start this game.")


def require_right_to_renew(caller: Caller, game: StoredGame) -> None:
    if not is_in_charge(caller, game):
        raise Refusal("forbidden", "Only the host or the operator may replace the invite code.")


def filled_with_bots(game: StoredGame, level: str = "normal") -> Change:
    decision, info = hosting.start_with_bots(game.match, game.seed, level), game.info
    if info.rated:
        raise InvalidRequest((), RATED_HAS_NO_BOTS)
    for seat in game.match.open_seats:
        info = info.with_occupant(seat, replace(info.occupants[seat].nobody(), name=BOT_NAME))
    return Change(decision, info)


def is_in_charge(caller: Caller, game: StoredGame) -> bool:
    """Whether the caller is the operator, or sits in the host's seat."""
    is_host = caller.role_in(game) == SEAT and caller.seat_in(game) == game.info.host_seat
    return is_host or caller.role == OPERATOR


def join(
    commands: CommandHandler, caller: Caller, key: RequestKey | None, game_id: str, who: Newcomer
) -> Seated:
    if who.player_id is not None and caller.role != OPERATOR:
        raise Refusal("forbidden", "Only the operator may set player_id.")
    if player := caller.player:
        who = replace(who, name=player.name or who.name, player_id=player.player_id)
    done = commands.handle(Join(Access(caller, game_id, (OPERATOR, GUEST)), key, who))
    token_number, seat = divmod(done.outcome, _SEATS)
    return Seated(done.game, seat, done.is_repeat, token_number)


def issue_token(
    commands: CommandHandler, access: Access, key: RequestKey | None, seat: int, *, revoke: bool
) -> IssuedToken:
    """A seat's token leads to a token of each rematch, so they get one too."""

    def attempt() -> Done:
        game = commands.open(access)
        if seat >= len(game.match.seats):
            raise Refusal("not_found", f"There is no seat {seat}.")
        if game.match.seats[seat].kind != "human":
            raise InvalidRequest(("seat",), f"Seat {seat} is not a person's, so it has no token.")
        if key and (repeat := commands.open_with_key(access, key)[1]):
            return repeat
        inherited = _tokens_issued_before(commands.store, game, seat)
        rematches = list(_rematches(commands.store, game, seat))
        issued = max(_tokens_issued(it.info.occupants[seat]) for it in (game, *rematches))
        issue = partial(_one_more_token, seat=seat, nth=max(issued, inherited) + 1, revoke=revoke)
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
            ahead = now.first_token - was.first_token
            oldest = max(was.oldest_token + ahead, now.oldest_token)
            newest = max(was.newest_token + ahead, now.newest_token)
            info = info.with_occupant(seat, replace(now, oldest_token=oldest, newest_token=newest))
    return info


def _seat_for(game: StoredGame, who: Newcomer) -> int:
    """The seat that is asked for, or reserved for them, or else the lowest that anyone may take."""
    if who.seat is not None:
        return who.seat
    holders = {seat: game.info.occupants[seat].player_id for seat in game.match.open_seats}
    for wanted in (who.player_id, None):
        for seat, holder in holders.items():
            if holder == wanted:
                return seat
    # None will do, and the checks that follow say why.
    return min(holders, default=0)


def _require_free_for(game: StoredGame, who: Newcomer, seat: int) -> None:
    held = game.info.seat_of(who.player_id) if who.player_id else None
    if held in game.match.open_seats and held != seat:
        raise InvalidRequest(("seat",), f"Seat {held} is reserved for this player.")
    if held not in (None, seat):
        raise InvalidRequest(("player_id",), ALREADY_SEATED)
    if game.info.occupants[seat].player_id not in (None, who.player_id):
        raise Refusal("game_full", f"Seat {seat} is reserved for someone else.")


def _tokens_issued(occupant: Occupant) -> int:
    """Besides the first."""
    return occupant.newest_token - occupant.first_token


def _tokens_issued_before(store: Store, game: StoredGame, seat: int) -> int:
    """In the game before this one, which is ahead only if 0.1.0 failed to pass a token on."""
    if game.info.rematch_of:
        with suppress(GameNotFound, CorruptGame):
            return _tokens_issued(store.reader.outline(game.info.rematch_of).info.occupants[seat])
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


def _one_more_token(game: StoredGame, *, seat: int, nth: int, revoke: bool) -> Change:
    match, occupant = game.match, game.info.occupants[seat]
    number = occupant.first_token + nth
    oldest = number if revoke else occupant.oldest_token
    info = game.info.with_occupant(
        seat, replace(occupant, oldest_token=oldest, newest_token=number)
    )
    # A finished game's record never changes, and an empty seat has no cards to guard.
    told = match.status != "finished" and match.seats[seat].kind == "human"
    return Change(
        hosting.announce_token(match, seat, revoked=revoke) if told else None, info, number
    )
