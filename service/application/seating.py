"""Getting people into seats: invites, starting with bots, and seat tokens."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from domain.match import hosting
from domain.refusal import InvalidRequest, Refusal
from service.application.callers import GUEST, OPERATOR, Access, Caller
from service.application.keeper import Change, Done, Keeper
from service.store.commit import RequestKey
from service.store.errors import GameNotFound
from service.store.stored import Occupant, StoredGame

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


def take_reserved_seat(keeper: Keeper, game_id: str, seat: int, entropy: str) -> Done:
    """For a rematch. Asking again gives the same seat."""

    def decide(game: StoredGame) -> Change:
        return Change(hosting.join(game.match, game.seed, seat, entropy), outcome=seat)

    key = _SERVER.request_key(f"seat {seat}", b"")
    return keeper.change(Access(_SERVER, game_id, (OPERATOR,)), key, decide)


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

    A seat's token leads to the token of that number in each rematch, so they get one too.
    """
    game = keeper.open(access)
    if seat >= len(game.match.seats):
        raise Refusal("not_found", f"There is no seat {seat}.")
    if game.match.seats[seat].kind != "human":
        raise InvalidRequest(("seat",), f"Seat {seat} is not a person's, so it has no token.")
    rematches = [] if keeper.is_repeat(access.game_id, key) else _rematches(keeper, game, seat)
    number = 0
    for game_id in [*reversed(rematches), access.game_id]:
        decide = partial(_one_more_token, seat=seat, least=number, revoke=revoke)
        done = keeper.change(access._replace(game_id=game_id), key, decide)
        number = done.outcome
    return done


def _rematches(keeper: Keeper, game: StoredGame, seat: int) -> list[str]:
    """The games that follow on from this one, for as long as a bot has not taken the seat."""
    game_ids = []
    with suppress(GameNotFound):
        while game.info.rematch_id:
            game = keeper.store.reader.load(game.info.rematch_id)
            if game.match.seats[seat].kind == "bot":
                break
            game_ids.append(game.match.id)
    return game_ids


def _one_more_token(game: StoredGame, *, seat: int, least: int, revoke: bool) -> Change:
    match, occupant = game.match, game.info.occupants[seat]
    number = max(occupant.newest_token + 1, least)
    oldest = number if revoke else occupant.oldest_token
    info = game.info.with_occupant(
        seat, replace(occupant, oldest_token=oldest, newest_token=number)
    )
    # A finished game's record never changes, and an empty seat has no cards to guard.
    told = match.status != "finished" and match.seats[seat].kind == "human"
    return Change(
        hosting.announce_token(match, seat, revoked=revoke) if told else None, info, number
    )
