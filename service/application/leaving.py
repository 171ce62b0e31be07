"""Leaving a seat before the deal, removing someone, and withdrawing from a rematch."""

from dataclasses import replace
from typing import Literal

from cardledger.domain.match import hosting
from cardledger.domain.refusal import Refusal
from cardledger.service.application.callers import Access
from cardledger.service.application.command_handler import (
    Change,
    CommandHandler,
    Prepared,
    retrying,
)
from cardledger.service.application.seating import is_in_charge
from cardledger.service.application.webhooks import News
from cardledger.service.store.commit import RequestKey
from cardledger.service.store.stored import Occupant, StoredGame

# Joining and leaving could otherwise grow the log without end.
MOST_DEPARTURES = 200


def leave(commands: CommandHandler, access: Access, key: RequestKey | None, seat: int) -> None:
    """Open a seat again, or give up one that is only kept for someone."""
    if access.caller.token and access.caller.token.seat == seat:
        # A seat's keys pass to whoever takes it, and this token will never repeat anything.
        key = None

    def attempt() -> None:
        game, repeat = commands.open_with_key(access, key)
        if repeat:
            return
        if seat >= len(game.match.seats):
            raise Refusal("not_found", f"There is no seat {seat}.")
        removed = access.caller.place_in(game) != seat
        if removed and not is_in_charge(access.caller, game):
            raise Refusal("forbidden", "Only the host or the operator may remove someone else.")
        hosting.require_waiting(game.match)
        if game.match.seats[seat].kind != "open":
            commands.commit_together(_departure(commands, game, key, seat, removed=removed))
        elif change := _declining(game, seat, removed=removed):
            commands.commit(game, change, key)

    retrying(attempt)


def _declining(game: StoredGame, seat: int, *, removed: bool) -> Change | None:
    """Anyone may take a released seat. But nobody else can have a rematch's, or the host's."""
    occupant = game.info.occupants[seat]
    if not occupant.reserved:
        is_declined_offer = game.info.is_closed and not removed
        return Change(hosting.call_off(game.match, "aborted")) if is_declined_offer else None
    decision = hosting.call_off(game.match, "aborted") if seat == game.info.host_seat else None
    return Change(decision, game.info.with_occupant(seat, occupant.nobody()))


def _departure(
    commands: CommandHandler, game: StoredGame, key: RequestKey | None, seat: int, *, removed: bool
) -> list[Prepared]:
    change = Change(
        hosting.leave(game.match, seat, removed=removed),
        game.info.with_occupant(seat, _after_leaving(game, seat, removed=removed)),
        news=[News("seat.left", seat, game.info.occupants[seat].player_id)],
    )
    left = commands.prepare(game, change, key)
    after = left.done.game
    if reason := _reason_to_call_off(after, seat):
        return [left, commands.prepare(after, Change(hosting.call_off(after.match, reason)))]
    return [left]


def _after_leaving(game: StoredGame, seat: int, *, removed: bool) -> Occupant:
    occupant = game.info.occupants[seat]
    if game.info.is_closed:
        return occupant.with_tokens_ended()
    unused = occupant.newest_token + 1
    empty = Occupant(first_token=unused, oldest_token=unused, newest_token=unused)
    if occupant.reserved and not removed:
        return replace(empty, player_id=occupant.player_id, reserved=True)
    return empty


def _reason_to_call_off(game: StoredGame, left: int) -> Literal["aborted", "abandoned"] | None:
    seats = game.match.seats
    is_withdrawn_offer = game.info.is_closed and all(seat.kind != "human" for seat in seats)
    if left == game.info.host_seat or is_withdrawn_offer:
        return "aborted"
    return "abandoned" if sum(seat.times_left for seat in seats) >= MOST_DEPARTURES else None
