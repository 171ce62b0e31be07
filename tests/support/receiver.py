"""An operator's backend on loopback, which checks webhooks with the `standardwebhooks` package."""

import json
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from standardwebhooks import Webhook

from tests.support.contract import conforming

SECRET = "whsec_Y2FyZGxlZGdlcidzIHRlc3RzIHNpZ24gd2l0aCB0aGlz"


class Delivery(NamedTuple):
    path: str
    headers: dict
    body: bytes
    arrived: float

    @property
    def id(self):
        return self.headers["webhook-id"]

    def verified(self):
        return conforming("Webhook", Webhook(SECRET).verify(self.body, self.headers))


class Receiver(ThreadingHTTPServer):
    """A game's `metadata.answers` lists the statuses for its first deliveries. The rest get 204.

    The answer "drip" is one that never ends, until `release` is set.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/hook"
        self.deliveries = []
        self.release = threading.Event()
        self.lock = threading.Lock()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.release.set()
        self.shutdown()
        self.server_close()

    def about(self, game_id):
        return [delivery for delivery in self.deliveries if game_id.encode() in delivery.body]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        data = json.loads(body or "{}").get("data", {})
        with self.server.lock:
            earlier = len(self.server.about(data.get("id", "")))
            headers = {name.lower(): value for name, value in self.headers.items()}
            self.server.deliveries.append(Delivery(self.path, headers, body, time.monotonic()))
        answers = (data.get("metadata") or {}).get("answers", [])
        answer = answers[earlier] if earlier < len(answers) else 204
        with suppress(OSError):
            if answer == "drip":
                self._drip()
            else:
                self.send_response(answer)
                self.send_header("Location", "/elsewhere")
                self.send_header("Content-Length", "0")
                self.end_headers()

    def do_GET(self):
        self.do_POST()

    def _drip(self):
        self.wfile.write(b"HTTP/1.1 200 OK\r\nX-Slow: ")
        while not self.server.release.wait(0.2):
            self.wfile.write(b".")

    def log_message(self, *_):
        pass
