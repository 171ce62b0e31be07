"""A client that retries as the docs advise, and notes how each attempt went."""

import random
import threading
import time
import uuid
from typing import NamedTuple

import httpx

_PAUSE = 0.1
HANG_SECONDS = 20


class Attempt(NamedTuple):
    what: str
    # Seconds since the epoch, as Redis on this machine counts them too.
    began: float
    ended: float
    # How long the request asked to be kept waiting.
    wait: float
    # None if the connection failed.
    status: int | None
    # The body of a reply that says the server failed.
    problem: str = ""

    @property
    def seconds(self):
        return self.ended - self.began - self.wait


class Abandoned(Exception):
    """The client was closed while it was still trying."""


class RetryingClient:
    """Sends each attempt to any of the instances, so nothing can rest on a sticky session."""

    def __init__(self, urls):
        self.urls = urls
        self.attempts = []
        self.repeats = self.socket_moves = 0
        self.closed = threading.Event()
        self.http = httpx.Client(timeout=HANG_SECONDS, trust_env=False)

    def get(self, path, token=None, **query):
        return self._send("GET", path, bearer(token), query, None)

    def post(self, path, body, token=None, key=None):
        headers = {**bearer(token), "Idempotency-Key": key or str(uuid.uuid4())}
        response = self._send("POST", path, headers, {}, body)
        self.repeats += "Idempotent-Replayed" in response.headers
        return response

    def delete(self, path):
        return self._send("DELETE", path, {}, {}, None)

    def any_url(self):
        return random.choice(self.urls)

    def _send(self, method, path, headers, query, body):
        while not self.closed.is_set():
            began, status, problem = time.time(), None, ""
            try:
                response = self.http.request(
                    method, self.any_url() + path, params=query, headers=headers, json=body
                )
                status = response.status_code
                problem = response.text if status >= 500 else ""
            except httpx.TransportError:
                pass
            what, wait = f"{method} {path}", query.get("wait", 0)
            self.attempts.append(Attempt(what, began, time.time(), wait, status, problem))
            if status and status < 500:
                return response
            self.closed.wait(_PAUSE)
        raise Abandoned


def bearer(token):
    return {"Authorization": f"Bearer {token}"} if token else {}
