"""One webhook worker, and a receiver that takes 100 ms: `scripts/bench webhooks`."""

import re
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import SimpleQueue
from urllib.parse import urlsplit

import orjson
import psutil

from benchmarks.harness import HUMAN, Client, Server, Table, cardledger, report
from cardledger.workers.queues import WEBHOOKS

ANSWER_SECONDS = 0.1
BACKLOG = 3000
HANGING = 20
# Long enough for those that hang to time out, and to hang again.
HANGING_SECONDS = 10
# A new game announces its start and its first turn.
_PER_GAME = 2


class Receiver(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        # The time of each answer, and the port of its connection.
        self.answered: SimpleQueue[tuple[float, int]] = SimpleQueue()
        # From the event to its arrival, for the webhook that came last.
        self.latest_wait = 0.0

    def await_answers(self, count: int) -> list[tuple[float, int]]:
        return [self.answered.get(timeout=150) for _ in range(count)]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    server: Receiver

    def do_POST(self) -> None:
        webhook = orjson.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if webhook["data"]["metadata"]:
            # Until the sender gives up.
            self.rfile.read()
            return
        happened = datetime.fromisoformat(webhook["timestamp"]).timestamp()
        self.server.latest_wait = time.time() - happened
        time.sleep(ANSWER_SECONDS)
        self.wfile.write(b"HTTP/1.1 204 No Content\r\n\r\n")
        self.server.answered.put((time.perf_counter(), self.client_address[1]))


@contextmanager
def webhook_worker_paused(server: Server) -> Iterator[None]:
    children = psutil.Process(server.pid).children()
    [worker] = [it for it in children if it.name() == "webhook worker" or WEBHOOKS in it.cmdline()]
    worker.suspend()
    try:
        yield
    finally:
        worker.resume()


def gauge(server: Server) -> float:
    with closing(HTTPConnection(urlsplit(server.url).netloc)) as connection:
        connection.request("GET", "/metrics")
        metrics = connection.getresponse().read().decode()
    [seconds] = re.findall(r'oldest_due_seconds{kind="webhook"} (.+)', metrics)
    return float(seconds)


def measure_rate(server: Server, receiver: Receiver) -> None:
    client = Client(server.url)
    with webhook_worker_paused(server):
        for _ in range(BACKLOG // _PER_GAME):
            Table(client, "go_fish", [HUMAN, HUMAN])
    started = time.perf_counter()
    first_half = receiver.await_answers(BACKLOG // 2)
    shown, real = gauge(server), receiver.latest_wait
    times, ports = zip(*first_half, *receiver.await_answers(BACKLOG // 2), strict=True)
    rate = BACKLOG / (max(times) - started)
    measured = f"{rate:.0f} a second, over {len(set(ports))} connections"
    report(f"delivering a backlog of {BACKLOG:,}", measured, met=rate >= 200)
    measured = f"{shown:.1f} s, and the webhook that had just arrived waited {real:.1f} s"
    report("the oldest-due gauge, halfway through", measured, met=abs(shown - real) < 1)


def measure_wait(server: Server, receiver: Receiver) -> None:
    client, waits = Client(server.url), []
    for _ in range(HANGING // _PER_GAME):
        Table(client, "go_fish", [HUMAN, HUMAN], metadata={"hangs": True})
    stop_at = time.perf_counter() + HANGING_SECONDS
    while (started := time.perf_counter()) < stop_at:
        Table(client, "go_fish", [HUMAN, HUMAN])
        waits += [(at - started) * 1000 for at, _ in receiver.await_answers(_PER_GAME)]
    waits.sort()
    measured = f"median {waits[len(waits) // 2]:.0f} ms, slowest of {len(waits)} {waits[-1]:.0f} ms"
    report(
        f"from a request to its webhook's answer, {HANGING} hanging", measured, met=waits[-1] < 1000
    )


def main() -> None:
    with Receiver() as receiver:
        threading.Thread(target=receiver.serve_forever, daemon=True).start()
        with cardledger(
            CARDLEDGER_WEBHOOK_URL=f"http://127.0.0.1:{receiver.server_port}/",
            CARDLEDGER_WEBHOOK_SECRET="whsec_" + "c2VjcmV0" * 4,
        ) as server:
            measure_rate(server, receiver)
            measure_wait(server, receiver)
        receiver.shutdown()


if __name__ == "__main__":
    main()
