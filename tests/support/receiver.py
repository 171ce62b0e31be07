"""An operator's backend on loopback, which checks webhooks with the `standardwebhooks` package."""

import json
import socket
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from standardwebhooks import Webhook

from tests.support.contract import conforming

SECRET = "whsec_Y2FyZGxlZGdlcidzIHRlc3RzIHNpZ24gd2l0aCB0aGlz"
_CHUNKED = b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n"


class Delivery(NamedTuple):
    path: str
    headers: dict
    body: bytes
    arrived: float
    # The sender's, which tells its connections apart.
    port: int

    @property
    def id(self):
        return self.headers["webhook-id"]

    def verified(self, secret=SECRET):
        return conforming("Webhook", Webhook(secret).verify(self.body, self.headers))


class Receiver(ThreadingHTTPServer):
    """A game's `metadata.answers` lists the statuses for its first deliveries. The rest get 204.

    An answer may also name one of the handler's ways to misbehave, such as "drip".
    Those that never end do so when `release` is set.
    """

    request_queue_size = 256

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}/hook"
        self.connections = []
        self.retry_after = None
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
        self.hang_up()

    def hang_up(self):
        for connection in self.connections:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def about(self, game_id):
        return [delivery for delivery in self.deliveries if game_id.encode() in delivery.body]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def handle(self):
        self.server.connections.append(self.connection)
        with suppress(OSError):
            super().handle()

    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        data = json.loads(body or "{}").get("data", {})
        with self.server.lock:
            earlier = len(self.server.about(data.get("id", "")))
            headers = {name.lower(): value for name, value in self.headers.items()}
            delivery = Delivery(self.path, headers, body, time.monotonic(), self.client_address[1])
            self.server.deliveries.append(delivery)
        answers = (data.get("metadata") or {}).get("answers", [])
        answer = answers[earlier] if earlier < len(answers) else 204
        if isinstance(answer, str):
            getattr(self, f"_{answer}")()
        else:
            self._answer(answer)

    def do_GET(self):
        self.do_POST()

    def _answer(self, status):
        self.send_response(status)
        self.send_header("Location", "/elsewhere")
        self.send_header("Content-Length", "0")
        if self.server.retry_after:
            self.send_header("Retry-After", self.server.retry_after)
        self.end_headers()

    def _hold(self):
        self.server.release.wait()
        self._answer(204)

    def _slow(self):
        time.sleep(1)
        self._answer(204)

    def _hang_up(self):
        self.close_connection = True

    def _short_body(self):
        self.wfile.write(_CHUNKED + b"2\r\nok\r\n0\r\n\r\n")

    def _drip(self):
        self._without_end(b"HTTP/1.1 200 OK\r\nX-Slow: ", b".", 0.05)

    def _dripping_body(self):
        self._without_end(_CHUNKED, b"1\r\n.\r\n", 0.05)

    def _endless_body(self):
        self._without_end(_CHUNKED, b"1000\r\n" + b"." * 0x1000 + b"\r\n", 0)

    def _without_end(self, start, piece, pause):
        self.close_connection = True
        self.wfile.write(start)
        while not self.server.release.wait(pause):
            self.wfile.write(piece)

    def log_message(self, *_):
        pass
