"""The RQ jobs. Each takes only ids, and is safe to run twice or late."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from cardledger.service import logs
from cardledger.service.application import endings, hints
from cardledger.service.application.figures import Tally
from cardledger.service.application.keeper import Keeper
from cardledger.service.application.lost_time import allowing_for_jumps
from cardledger.service.application.turns import StandIn
from cardledger.service.application.webhooks import Announcement
from cardledger.service.store.errors import StorageUnavailable
from cardledger.workers.courier import Courier

log = logging.getLogger("workers.jobs")


class Workshop(NamedTuple):
    """What jobs work with. It lasts as long as the worker, and so does its cache."""

    keeper: Keeper
    tally: Tally
    stand_in: StandIn
    courier: Courier | None


workshop: ContextVar[Workshop] = ContextVar("workshop")


def play_turn(game_id: str) -> None:
    with _working("play_turn", game_id) as shop:
        shop.stand_in.advance(game_id)


def give_hint(game_id: str, ticket: str) -> None:
    with _working("give_hint", game_id) as shop:
        hints.answer_hint(shop.keeper.store, shop.stand_in, game_id, ticket)


def deliver_webhook(member: str, lease_ends: int) -> None:
    with _working("deliver_webhook", Announcement.parse(member).game_id) as shop:
        if shop.courier:
            shop.courier.deliver(member, lease_ends)


def delete_expired_games() -> None:
    with _working("delete_expired_games", None) as shop:
        endings.delete_expired_games(allowing_for_jumps(shop.keeper))


@contextmanager
def _working(job: str, game_id: str | None) -> Iterator[Workshop]:
    shop = workshop.get()
    before = logs.context.set({"job": job, "game_id": game_id})
    try:
        yield shop
        shop.tally.report()
    except StorageUnavailable as error:
        log.warning("Redis is unavailable, so the work is left to the sweeper: %s", error)
    finally:
        logs.context.reset(before)
