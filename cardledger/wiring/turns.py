"""The sweeper and a bot worker. They have no database, so a slow one can't make a turn late."""

from cardledger.service.application.shared_metrics import WorkerCounts
from cardledger.service.application.turns import TurnPlayer
from cardledger.settings import Settings
from cardledger.wiring import command_handler, queue_url
from cardledger.workers.jobs import JobContext
from cardledger.workers.queues import Queues
from cardledger.workers.sweeper import Sweeper


def job_context(settings: Settings) -> JobContext:
    commands = command_handler(settings, for_worker=True)
    counts = WorkerCounts(commands.store)
    return JobContext(commands, counts, TurnPlayer(commands, counts))


def turn_sweeper(settings: Settings) -> Sweeper:
    return Sweeper(command_handler(settings), Queues(queue_url(settings)))
