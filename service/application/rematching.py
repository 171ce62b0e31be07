"""Offering and accepting a rematch. A finished game has one offer standing at a time."""

from dataclasses import replace
from typing import NamedTuple

from cardledger.domain.match import hosting
from cardledger.domain.match.setup import Setup
from cardledger.domain.refusal import Refusal
from cardledger.domain.shuffle import commitment_to
from cardledger.service.application import creating, seating
from cardledger.service.application.callers import Access, Caller
from cardledger.service.application.command_handler import (
    Change,
    CommandHandler,
    Prepared,
    retrying,
)
from cardledger.service.application.seating import Seated
from cardledger.service.application.webhooks import News
from cardledger.service.store.commit import RequestKey
from cardledger.service.store.errors import GameNotFound
from cardledger.service.store.rematches import rematch_id_of
from cardledger.service.store.store import Store
from cardledger.service.store.stored import GameInfo, StoredGame

# Each is a game that is kept, and that a revocation has to reach.
MOST_OFFERS = 20


class RematchWish(NamedTuple):
    entropy: str
    # If given, a seat is taken only in the game that has it, and no entropy is passed over.
    commitment: str | None = None
    may_be_rated: bool = True


class NextDeal(NamedTuple):
    commitment: str
    # Whether the caller has its seat there already, and so can add no entropy.
    seated: bool


class _Offers(NamedTuple):
    standing: StoredGame | None
    # Those that have been called off since the finished game last changed.
    called_off: list[StoredGame]
    # The finished game's info, once it counts them.
    info: GameInfo


def rematch(
    commands: CommandHandler, access: Access, key: RequestKey | None, wish: RematchWish
) -> Seated:
    """Take the caller's seat in the follow-up game, which the first to ask creates."""
    return retrying(lambda: _try_rematch(commands, access, key, wish))


def next_deal(commands: CommandHandler, access: Access) -> NextDeal:
    """The commitment of the game that asking for a rematch would lead to. It offers nothing."""

    def attempt() -> NextDeal:
        old = commands.open(access)
        _require_played(old)
        if standing := _offers_after(commands.store, old).standing:
            place = standing.match.seats[access.caller.seat_in(old)]
            return NextDeal(standing.match.commitment, seated=place.kind == "human")
        seed = old.info.rematch_seed or creating.new_seed()
        if seed != old.info.rematch_seed:
            commands.commit(old, Change(info=replace(old.info, rematch_seed=seed)))
        return NextDeal(commitment_to(bytes.fromhex(seed)), seated=False)

    return retrying(attempt)


def _try_rematch(
    commands: CommandHandler, access: Access, key: RequestKey | None, wish: RematchWish
) -> Seated:
    """One commit, which fails if the old game's tokens or names have changed since it was read."""
    old, repeat = commands.open_with_key(access, key)
    _require_played(old)
    caller, offers = access.caller, _offers_after(commands.store, old)
    if repeat and (answer := _answer_if_overtaken(caller, old, offers)):
        return answer
    seat, info = caller.seat_in(old), offers.info
    changes: list[Prepared] = []

    def add(before: StoredGame | None, change: Change, key: RequestKey | None = None) -> StoredGame:
        changes.append(commands.prepare(before, change, key))
        return changes[-1].done.game

    new = offers.standing or add(None, _new_offer(old, info, wish))
    if wish.commitment is not None and wish.commitment.lower() != new.match.commitment:
        raise Refusal("commitment_changed", "The rematch has another commitment now.")
    was_seated = new.match.seats[seat].kind == "human"
    is_unused = was_seated and wish.entropy not in ("", new.match.seats[seat].entropy)
    if is_unused and wish.commitment is not None and not repeat:
        raise Refusal("already_seated", "Your seat in the rematch was taken with other entropy.")
    if not was_seated:
        is_offer = offers.standing is None and len(new.match.open_seats) > 1
        news = [News("rematch.offered", seat)] if is_offer else []
        new = add(new, Change(hosting.join(new.match, new.seed, seat, wish.entropy), news=news))
    if (with_tokens := seating.with_tokens_of(old, new)) != new.info:
        new = add(new, Change(info=with_tokens))

    # Later keys are not noted, or asking again and again would fill Redis with them.
    noted = None if repeat or was_seated else key
    if offers.standing is None or old.info.rematch_id != new.match.id:
        # The seed is used up, since the new game's record will show it.
        add(old, Change(info=replace(info, rematch_id=new.match.id, rematch_seed=None)), noted)
        if offers.called_off:
            adopted = commands.store.rematches.adopted_by(old.match.id)
            changes[-1].pending.adopt([*adopted, *(it.match.id for it in offers.called_off)])
    elif noted:
        add(old, Change(), noted)
    if changes:
        commands.commit_together(changes, unchanged=[old])
    else:
        commands.store.writer.confirm(new)
    return Seated(new, seat, was_seated, _token_number(caller, old, new))


def _require_played(old: StoredGame) -> None:
    if old.match.status != "finished":
        raise Refusal("game_not_finished", "Finish this game before asking for a rematch.")
    if old.match.open_seats:
        raise Refusal("game_not_started", "This game never began, so it has no rematch.")


def _offers_after(store: Store, old: StoredGame) -> _Offers:
    info, called_off = old.info, list[StoredGame]()
    while True:
        try:
            offer = store.reader.load(rematch_id_of(old.match.id, info))
        except GameNotFound:
            return _Offers(None, called_off, info)
        if offer.match.status != "finished" or not offer.match.open_seats:
            return _Offers(offer, called_off, info)
        called_off.append(offer)
        info = replace(info, offers_called_off=info.offers_called_off + 1)


def _answer_if_overtaken(caller: Caller, old: StoredGame, offers: _Offers) -> Seated | None:
    """For a repeat, which must not undo a withdrawal, or make an offer a second time."""
    seat = caller.seat_in(old)
    if offer := offers.standing or next(reversed(offers.called_off), None):
        place, number = offer.match.seats[seat], _token_number(caller, old, offer)
        if place.kind == "human":
            return None if offers.standing else Seated(offer, seat, True, number)
        if place.times_left:
            # A number from before the withdrawal, since a bot may yet take the seat.
            first = offer.info.occupants[seat].first_token
            as_sent = caller.token.number if caller.token else 0
            return Seated(offer, seat, True, min(as_sent, first - 1))
    if offers.info.offers_called_off:
        raise Refusal("game_over", "That rematch was called off. Ask again with a new key.")
    return None


def _token_number(caller: Caller, old: StoredGame, new: StoredGame) -> int:
    """Which token of the rematch the caller's leads to. A player keeps its own."""
    if caller.token is None:
        return 0
    was, now = (game.info.occupants[caller.seat] for game in (old, new))
    return caller.token.number - was.first_token + now.first_token


def _new_offer(old: StoredGame, info: GameInfo, wish: RematchWish) -> Change:
    if info.offers_called_off >= MOST_OFFERS:
        raise Refusal("forbidden", f"{MOST_OFFERS} rematches of this game have been called off.")
    return creating.creation(rematch_id_of(old.match.id, info), *_follow_up(old, wish))


def _follow_up(old: StoredGame, wish: RematchWish) -> tuple[Setup, GameInfo]:
    # People's seats stay open until they ask. With no invite code, nobody else can take them.
    was, seats = old.info, old.match.seats
    reopened = [creating.logged_seat("bot" if s.kind == "bot" else "open", s.level) for s in seats]
    has_host = was.host_seat is not None and seats[was.host_seat].kind == "human"
    info = replace(
        # Tokens keep their numbers, so that one that is revoked leads to none that is not.
        creating.new_info([replace(them, reserved=False) for them in was.occupants]),
        seed=was.rematch_seed or creating.new_seed(),
        metadata=was.metadata,
        hints=was.hints,
        # A player who has been erased has no rating to play for.
        rated=was.rated and wish.may_be_rated and all(them.player_id for them in was.occupants),
        pool=was.pool,
        bot_delay_ms=was.bot_delay_ms,
        host_seat=was.host_seat if has_host else None,
        join_policy=was.join_policy,
        fill_with_bots_after=was.fill_with_bots_after,
        rematch_of=old.match.id,
    )
    return replace(old.match.setup, seats=reopened, stacked_decks=()), info
