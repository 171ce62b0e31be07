"""0.1.0's workshop, whose courier delivered webhooks as RQ jobs."""

import logging
from typing import NamedTuple

from cardledger import wiring
from cardledger._compat.retired.courier import LEASE_MS, Courier
from cardledger.service.application.command_handler import CommandHandler
from cardledger.service.application.shared_metrics import WorkerCounts
from cardledger.service.application.turns import TurnPlayer
from cardledger.service.store.errors import StorageUnavailable
from cardledger.settings import Settings
from cardledger.wiring.turns import job_context
from cardledger.workers import jobs
from cardledger.workers import sweeper as sweeping
from cardledger.workers.queues import WEBHOOKS, Queues

log = logging.getLogger("workers.jobs")

_LONGEST_QUEUE = 16


class Workshop(NamedTuple):
    """It also serves as a JobContext."""

    keeper: CommandHandler
    tally: WorkerCounts
    stand_in: TurnPlayer
    courier: Courier | None

    @property
    def commands(self) -> CommandHandler:
        return self.keeper

    @property
    def counts(self) -> WorkerCounts:
        return self.tally

    @property
    def turn_player(self) -> TurnPlayer:
        return self.stand_in


class Sweeper(sweeping.Sweeper):
    """It also queues webhooks, for a courier."""

    def __init__(self, keeper: CommandHandler, queues: Queues) -> None:
        super().__init__(keeper, queues)

    def sweep(self) -> bool:
        found, store = super().sweep(), self._store
        now = store.clock.now()
        marks = store.webhooks.oldest(now, _LONGEST_QUEUE) if self._commands.webhooks else []
        claimed = marks[: self._room_in(WEBHOOKS)] if marks else []
        for mark in claimed:
            if store.webhooks.claim(mark.member, now, now + LEASE_MS):
                self._queues.enqueue(WEBHOOKS, "deliver_webhook", mark.member, now + LEASE_MS)
        return found or bool(claimed)


def sweeper(settings: Settings) -> Sweeper:
    return Sweeper(wiring.command_handler(settings), Queues(wiring.queue_url(settings)))


def workshop(settings: Settings) -> Workshop:
    context, courier = job_context(settings), None
    if (url := settings.webhook_url) and (secret := settings.webhook_secret):
        store, timeout = context.commands.store, settings.webhook_timeout_seconds
        courier = Courier(store, context.counts, url, secret, timeout)
    return Workshop(*context, courier)


def deliver_webhook(member: str, lease_ends: int) -> None:
    """With no courier it does nothing, and the webhook worker takes over when the lease ends."""
    context = jobs.job_context.get(None)
    if context and (courier := getattr(context, "courier", None)):
        try:
            courier.deliver(member, lease_ends)
        except StorageUnavailable as error:
            log.warning("Redis is unavailable, so the work is left to the sweeper: %s", error)
        context.counts.report()
