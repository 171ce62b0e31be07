"""The operator's backend: it takes webhooks, and turns a few away at first."""

import threading
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from standardwebhooks import Webhook

SECRET = "whsec_" + "c2VjcmV0" * 4
_REFUSE_EVERY = 40


class Receiver(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.arrived = Counter()
        self.seen_ids = set()
        # Called with each webhook before it is answered. If it returns true, none is given.
        self.hangs = lambda _hook: False

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A worker may be killed halfway through its request, which then has not arrived."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        hook, seen = Webhook(SECRET).verify(body, dict(self.headers)), self.server.seen_ids
        if self.server.hangs(hook):
            return
        is_new = self.headers["webhook-id"] not in seen
        seen.add(self.headers["webhook-id"])
        if is_new and len(seen) % _REFUSE_EVERY == 0:
            self.send_response(500)
        else:
            self.server.arrived[hook["data"]["id"], hook["data"]["version"], hook["type"]] += 1
            self.send_response(204)
        self.end_headers()

    def log_message(self, *_):
        pass


def webhooks_owed(record):
    """Worked out from the record, and not by the code that sends them."""
    seats = record["entries"][0]["events"][0]["seats"]
    people = {number for number, seat in enumerate(seats) if seat["kind"] == "human"}
    for entry in record["entries"]:
        for event in entry["events"]:
            if event["type"] == "resigned":
                people.discard(event["seat"])
            elif event["type"] == "dealt" and event["round"] == 1:
                yield record["id"], entry["seq"], "game.started"
            elif event["type"] == "turn_started" and event["seat"] in people:
                yield record["id"], entry["seq"], "turn.started"
            elif event["type"] == "game_finished":
                yield record["id"], entry["seq"], "game.finished"
