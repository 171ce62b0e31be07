"""An RQ worker that runs its jobs in its own process."""

import logging
import time
from collections.abc import Sequence
from typing import Any

from rq import SimpleWorker, worker_registration
from rq.serializers import JSONSerializer
from rq.worker import DequeueStrategy

from cardledger.service.store.topology import client_for
from cardledger.workers import jobs

_HEARTBEAT_SECONDS = 5


class _Worker(SimpleWorker):
    # RQ would back off for up to a minute, and leave games waiting after Redis is back.
    max_connection_wait_time = 1.0

    _next_heartbeat = 0.0

    def heartbeat(self, timeout: int | None = None, pipeline: Any = None) -> None:
        """RQ would send five for each job, of three writes each, and most before the job runs."""
        if time.monotonic() >= self._next_heartbeat:
            writes = self.connection.pipeline() if pipeline is None else pipeline
            # A registration expires during a long outage, and RQ would put back only the time.
            writes.hset(self.key, mapping={**self.serialize(), "state": self.get_state()})
            worker_registration.register(self, writes)
            super().heartbeat(timeout, writes)
            if pipeline is None:
                writes.execute()
            self._next_heartbeat = time.monotonic() + _HEARTBEAT_SECONDS

    def subscribe(self) -> None:
        """RQ's thread for remote commands can hold up an exit, and we send none."""


def work(queue_url: str, queues: Sequence[str], job_context: jobs.JobContext) -> None:
    """Returns when told to stop, or when Redis is lost during a job."""
    jobs.job_context.set(job_context)
    logging.getLogger("rq").setLevel(logging.WARNING)
    worker = _Worker(
        list(queues),
        connection=client_for(queue_url),
        serializer=JSONSerializer,
        # RQ waits for a job 15 seconds less than this, and gives up on Redis 10 seconds after.
        worker_ttl=17,
        log_job_description=False,
    )
    worker.work(logging_level="WARNING", dequeue_strategy=DequeueStrategy.ROUND_ROBIN)
