"""Getting people into seats: invites, starting with bots, and seat tokens."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from cardledger.domain.match import hosting
from cardledger.domain.refusal import InvalidRequest, Refusal
from cardledger.service.application.callers import GUEST, OPERATOR, Access, Caller
from cardledger.service.application.keeper import Change, Done, Keeper, retrying
from cardledger.service.store.commit import RequestKey
from cardledger.service.store.errors import CorruptGame, GameNotFound
from cardledger.service.store.rematches import followers_of
from cardledger.service.store.store import Store
from cardledger.service.store.stored import GameInfo, Occupant, StoredGame

BOT_NAME = "Bot"
ALREADY_SEATED = "This player_id already has a seat in the game."

_SERVER = Caller(OPERATOR, "server")


@dataclass(frozen=True)
class Newcomer:
    name: str
    seat: int | None
    player_id: str | None
    entropy: str


def join(
    keeper: Keeper, caller: Caller, key: RequestKey | None, game_id: str, who: Newcomer
) -> Done:
    """The outcome is the seat."""
    if who.player_id is not None and caller.role != OPERATOR:
        raise Refusal("forbidden", "Only the operator may set player_id.")

    def decide(game: StoredGame) -> Change:
        decision = hosting.join(game.match, game.seed, who.seat, who.entropy)
        if who.player_id and any(them.player_id == who.player_id for them in game.info.occupants):
            raise InvalidRequest(("player_id",), ALREADY_SEATED)
        seat = decision.events[0]["seat"]
        return Change(
            decision, game.info.with_occupant(seat, Occupant(who.name, who.player_id)), seat
        )

    return keeper.change(Access(caller, game_id, (OPERATOR, GUEST)), key, decide)


def reserved_seat(game: StoredGame, seat: int, entropy: str) -> Change:
    """Taking a seat in a rematch, where its occupant is named in advance."""
    return Change(hosting.join(game.match, game.seed, seat, entropy), outcome=seat)


def reserved_seat_key(seat: int) -> RequestKey:
    """Its receipt shows that the seat was taken, so that asking again gives the same seat."""
    return _SERVER.request_key(f"seat {seat}", b"")


def take_reserved_seat(keeper: Keeper, game_id: str, seat: int, entropy: str) -> Done:
    """On the server's authority: no token is checked."""
    access, key = Access(_SERVER, game_id, (OPERATOR,)), reserved_seat_key(seat)
    return keeper.change(access, key, lambda game: reserved_seat(game, seat, entropy))


def start_with_bots(keeper: Keeper, access: Access, key: RequestKey | None, level: str) -> Done:
    def decide(game: StoredGame) -> Change:
        decision, info = hosting.start_with_bots(game.match, game.seed, level), game.info
        for seat in game.match.open_seats:
            info = info.with_occupant(seat, Occupant(BOT_NAME))
        return Change(decision, info)

    return keeper.change(access, key, decide)


def issue_token(
    keeper: Keeper, access: Access, key: RequestKey | None, seat: int, *, revoke: bool
) -> Done:
    """The outcome is the new token's number.

    A seat's token leads to the token of that number in each rematch, so they get one too, in
    the same commit.
    """

    def attempt() -> Done:
        game = keeper.open(access)
        if seat >= len(game.match.seats):
            raise Refusal("not_found", f"There is no seat {seat}.")
        if game.match.seats[seat].kind != "human":
            raise InvalidRequest(("seat",), f"Seat {seat} is not a person's, so it has no token.")
        if key and (repeat := keeper.open_with_key(access, key)[1]):
            return repeat
        inherited = _newest_token_before(keeper.store, game, seat)
        rematches = list(_rematches(keeper.store, game, seat))
        newest = max(it.info.occupants[seat].newest_token for it in (game, *rematches))
        issue = partial(
            _one_more_token, seat=seat, number=max(newest, inherited) + 1, revoke=revoke
        )
        changes = [keeper.prepare(game, issue(game), key)]
        changes += [keeper.prepare(rematch, issue(rematch)) for rematch in rematches]
        keeper.commit_together(changes)
        return changes[0].done

    return retrying(attempt)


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
        for game_id in followers_of(store.backend, store.reader, parent.match.id, parent.info):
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
