"""The RQ jobs. Each is safe to run twice or late, and all but a review take only ids."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from functools import cache
from pkgutil import resolve_name
from typing import NamedTuple

from cardledger.service import logs
from cardledger.service.application import endings, hints, matchmaking, reviews
from cardledger.service.application.command_handler import CommandHandler
from cardledger.service.application.lost_time import allowing_for_jumps
from cardledger.service.application.shared_metrics import WorkerCounts
from cardledger.service.application.turns import TurnPlayer
from cardledger.service.store import keys
from cardledger.service.store.errors import StorageUnavailable

log = logging.getLogger("workers.jobs")


class JobContext(NamedTuple):
    """What jobs work with. It lasts as long as the worker, and so does its cache."""

    commands: CommandHandler
    counts: WorkerCounts
    turn_player: TurnPlayer


job_context: ContextVar[JobContext] = ContextVar("job_context")


def play_turn(game_id: str) -> None:
    with _working("play_turn", game_id) as context:
        context.turn_player.advance(game_id)


def give_hint(game_id: str, question_id: str) -> None:
    with _working("give_hint", game_id) as context:
        hints.answer_hint(context.commands.store, context.turn_player, game_id, question_id)


def look_at_tickets(*ticket_ids: str) -> None:
    with _working("look_at_tickets", None) as context:
        store = context.commands.store

        def leave_to_sweeper(game_id: str) -> None:
            """A bot that is to start should not wait for a lease that nobody holds."""
            store.turns.bring_forward(keys.tag_of(game_id), {game_id: store.clock.now()})

        matchmaking.look_again(replace(context.commands, dispatch=leave_to_sweeper), ticket_ids)


def review_game(game_id: str, packed_game: str, after: int, question_id: str) -> None:
    with _working("review_game", game_id) as context:
        reviews.review_slice(context.commands.store, packed_game, after, question_id)


def delete_expired_games() -> None:
    with _working("delete_expired_games", None) as context:
        endings.delete_expired_games(allowing_for_jumps(context.commands))


@contextmanager
def _working(job: str, game_id: str | None) -> Iterator[JobContext]:
    context = job_context.get(None) or _context_of_stock_worker()
    before = logs.context.set({"job": job, "game_id": game_id})
    try:
        yield context
        context.counts.report()
    except StorageUnavailable as error:
        log.warning("Redis is unavailable, so the work is left to the sweeper: %s", error)
    finally:
        logs.context.reset(before)


@cache
def _context_of_stock_worker() -> JobContext:
    """`rq worker` runs none of our start-up, so its first job does. That code imports this."""
    context: JobContext = resolve_name("cardledger.embedding:job_context")()
    return context
