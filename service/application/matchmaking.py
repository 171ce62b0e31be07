"""Quick match: a player takes a ticket, and it leads to one seat or to none."""

import logging
import secrets
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import get_args

from cardledger.domain.events import SeatSetup
from cardledger.domain.games import GAMES
from cardledger.domain.match.setup import Setup
from cardledger.domain.options import Starter
from cardledger.domain.refusal import Refusal
from cardledger.domain.values import OneOf
from cardledger.service.application.callers import Caller
from cardledger.service.application.command_handler import CommandHandler, key_reused
from cardledger.service.application.creating import creation, new_info
from cardledger.service.application.seating import BOT_NAME
from cardledger.service.application.watchers import Watch
from cardledger.service.application.webhooks import News
from cardledger.service.store import keys
from cardledger.service.store.commit import RequestKey
from cardledger.service.store.errors import Conflict, StorageUnavailable
from cardledger.service.store.store import Store
from cardledger.service.store.stored import Occupant
from cardledger.service.store.ticket_queues import TooManySearches, settle_in
from cardledger.service.store.tickets import Outcome, Searching, Settled, Terms, Ticket

log = logging.getLogger("service.application.matchmaking")

_PERSON: SeatSetup = {"kind": "human"}
_BOT: SeatSetup = {"kind": "bot", "level": "normal"}
# The values of the `Starter` option, which a game may call what it likes.
_STARTERS = OneOf(get_args(get_args(Starter)[0]))


@dataclass(frozen=True)
class Search:
    terms: Terms
    player_id: str
    name: str | None
    ttl_seconds: int
    bots_after_seconds: int | None = None
    rating: int | None = None


def take_ticket(
    commands: CommandHandler, search: Search, key: RequestKey | None = None
) -> tuple[Ticket, bool]:
    """The ticket, and whether the player had it already."""
    store, terms, bots_after = commands.store, search.terms, search.bots_after_seconds
    _require_playable(terms)
    if key is None:
        store.set_clock()
    elif store.tickets.first_fingerprint(key) != key.fingerprint:
        raise key_reused()
    new = Searching(
        terms.new_ticket_id(store.tags),
        terms,
        search.player_id,
        search.name,
        search.rating,
        since=store.clock.now(),
        ttl_ms=search.ttl_seconds * 1000,
        bots_after_ms=None if bots_after is None else bots_after * 1000,
    )
    try:
        ticket_id, table = store.tickets.enter(new, key)
    except TooManySearches:
        raise Refusal("rate_limited", "This player has too many searches. Cancel one.") from None
    if ticket_id != new.id:
        return ticket_named(store, ticket_id), True
    # The ticket is stored whatever happens here, and falls due again.
    with suppress(StorageUnavailable):
        if table and (seated := _seat(commands, table)):
            return seated[0], False
    return new, False


def ticket_named(store: Store, ticket_id: str, player_id: str | None = None) -> Ticket:
    """With a `player_id`, another player's ticket is as good as missing."""
    ticket = store.tickets.read(ticket_id)
    if ticket is None or (player_id is not None and ticket.owner != keys.digest(player_id)):
        raise Refusal("not_found", "There is no such ticket.")
    if isinstance(ticket, Searching) and ticket.expires_at <= store.clock.now():
        return _end(store, ticket, "expired")
    return ticket


def await_outcome(
    store: Store, caller: Caller, ticket_id: str, watch: Watch, seconds: float
) -> Ticket:
    """The ticket once it is settled, or else when the time is up."""
    give_up_at = time.monotonic() + seconds
    while True:
        ticket, left = ticket_named(store, ticket_id), give_up_at - time.monotonic()
        if caller.player:
            caller.player.confirm()
        if isinstance(ticket, Settled) or left <= 0 or watch.ended:
            return ticket
        watch.wait(caller.until_expiry(left))


def cancel(store: Store, ticket: Ticket) -> Ticket:
    """It stays matched if its game came first."""
    return _end(store, ticket, "cancelled") if isinstance(ticket, Searching) else ticket


def erase_tickets(store: Store, player_id: str) -> None:
    """From here on, no ticket that the player took earlier can lead to a game."""
    for ticket_id in store.tickets.searches_of(player_id):
        with suppress(Refusal):
            cancel(store, ticket_named(store, ticket_id))
    store.tickets.forget_settled(player_id)


def look_again(commands: CommandHandler, ticket_ids: Sequence[str]) -> None:
    """For tickets that are due: a wider reach, bots, expiry, or a table that was left unmade."""
    store = commands.store
    store.set_clock()
    for ticket_id in ticket_ids:
        try:
            ticket = ticket_named(store, ticket_id)
        except Refusal:
            store.tickets.due.clear(ticket_id)
            continue
        if isinstance(ticket, Searching):
            table = store.tickets.look_again(ticket, store.clock.now()).table
            try:
                if table:
                    _seat(commands, table)
            except StorageUnavailable:
                raise
            except Exception:
                # A plug-in that fails to deal must not hold up the other queues.
                log.exception("A game of %s could not be made for its tickets", ticket.terms.game)


def _end(store: Store, ticket: Searching, outcome: Outcome) -> Ticket:
    settled = Settled(ticket.id, ticket.owner, outcome)
    try:
        store.tickets.settle(ticket, settled, store.clock.now())
    except Conflict:
        return ticket_named(store, ticket.id)
    return settled


def _seat(commands: CommandHandler, table: Sequence[Searching]) -> list[Settled]:
    """One commit makes the game and settles its tickets, unless any has been settled since."""
    store, terms = commands.store, table[0].terms
    # By lot, so that nobody picks a partner or a place by when they ask.
    seats = secrets.SystemRandom().sample(range(terms.players), len(table))
    people = dict(zip(seats, table, strict=True))
    at_table = [people.get(seat) for seat in range(terms.players)]
    rated = terms.rated and all(at_table)
    info = replace(
        new_info(
            [Occupant(it.name, it.player_id) if it else Occupant(BOT_NAME) for it in at_table]
        ),
        rated=rated,
        hints=not rated,
        pool=terms.pool,
    )
    game_id = keys.game_id(keys.tag_of(table[0].id), secrets.token_bytes(32))
    setup = _setup(terms, [_PERSON if it else _BOT for it in at_table])
    news = [News("match.found", seat) for seat in seats]
    change = creation(game_id, setup, info)._replace(news=news)
    prepared, now = commands.prepare(None, change), store.clock.now()
    settled = [Settled(it.id, it.owner, "matched", game_id, seat) for seat, it in people.items()]
    for ticket, outcome in zip(table, settled, strict=True):
        settle_in(prepared.pending.commit, ticket, outcome, now)
    try:
        commands.commit_together([prepared])
    except Conflict:
        store.tickets.give_back(table, now)
        return []
    return settled


@lru_cache(maxsize=256)
def _require_playable(terms: Terms) -> None:
    """So that a table that can't be dealt is refused at once, and not left to expire."""
    _setup(terms, [_PERSON] * terms.players)


def _setup(terms: Terms, seats: Sequence[SeatSetup]) -> Setup:
    drawn = {it.name: "drawn" for it in GAMES[terms.game].options if it.values == _STARTERS}
    return Setup.of(
        terms.game, seats, preset=terms.preset, options=drawn, turn_seconds=terms.turn_seconds
    )
