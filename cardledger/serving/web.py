"""The web server: gunicorn with gevent, which holds idle feeds cheaply."""

import gc
import logging
import resource
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

import gevent
import orjson
from flask import Flask
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger
from gunicorn.workers.ggevent import GeventWorker
from prometheus_client import CollectorRegistry, multiprocess

from cardledger import wiring
from cardledger.settings import Settings, settings_of_child
from domain.refusal import Refusal
from service.api.app import create_app
from service.api.problems import MEDIA_TYPE, problem
from service.api.services import Services

log = logging.getLogger(__name__)

# Connections that are kept free of listeners, so that moves always get through.
_ROOM_FOR_REQUESTS = 4096
_OTHER_DESCRIPTORS = 200
_DRAIN_SECONDS = 5
# Longer than the minute for which load balancers tend to keep an idle connection.
_KEEPALIVE_SECONDS = 75


class Worker(GeventWorker):  # type: ignore[misc]
    """Drains promptly, and answers broken HTTP with a problem document."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._awaiting_request: set[Any] = set()

    @contextmanager
    def timeout_ctx(self) -> Iterator[None]:
        """Wraps each connection's wait for its next request."""
        connection = gevent.getcurrent()
        self._awaiting_request.add(connection)
        try:
            with gevent.Timeout(self.cfg.keepalive if self.alive else 0.1, False):  # type: ignore[arg-type]
                yield
        except gevent.GreenletExit:
            pass
        finally:
            self._awaiting_request.discard(connection)

    def handle_exit(self, sig: int, frame: Any) -> None:
        super().handle_exit(sig, frame)
        gevent.spawn(self._drain)

    def handle_error(self, req: Any, client: Any, addr: Any, exc: BaseException) -> None:
        # gunicorn's own would answer in HTML, and log the request's line with any token in it.
        log.warning("A request could not be read: %s", type(exc).__name__)
        refusal = Refusal("bad_request", "The request is not valid HTTP, or its head is too large.")
        body = orjson.dumps(problem(refusal))
        head = (
            f"HTTP/1.1 400 Bad Request\r\nConnection: close\r\nContent-Type: {MEDIA_TYPE}\r\n"
            f"Content-Length: {len(body)}\r\n\r\n"
        )
        with suppress(OSError):
            client.sendall(head.encode() + body)

    def _drain(self) -> None:
        if self.app.services:
            self.app.services.watchers.drain()
        for connection in tuple(self._awaiting_request):
            if connection in self._awaiting_request:
                connection.kill(block=False)


class _OurLog(Logger):  # type: ignore[misc]
    def setup(self, cfg: Any) -> None:
        self.loglevel = logging.WARNING
        self.error_log.setLevel(self.loglevel)
        self.error_log.propagate = True


class _Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, settings: Settings, options: dict[str, Any]) -> None:
        self._settings = settings
        self._options = options
        self.services: Services | None = None
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        """Runs in each worker, after the fork."""
        registry = CollectorRegistry()
        multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
        self.services = wiring.web_services(self._settings, registry)
        app = create_app(self.services)
        # What exists now lives for ever, so the collector need not look at it again.
        gc.freeze()
        return app


def serve_http(descriptor: int) -> None:
    """Serve on a socket that the supervisor has bound."""
    settings = settings_of_child()
    connections = _most_connections(settings.max_listeners + _ROOM_FOR_REQUESTS)
    listeners = min(settings.max_listeners, max(connections - _ROOM_FOR_REQUESTS, connections // 2))
    if listeners < settings.max_listeners:
        log.warning("The limit on open files allows only %d listeners in each process", listeners)
    options = {
        "bind": f"fd://{descriptor}",
        "workers": settings.web_workers,
        "worker_class": Worker,
        "worker_connections": connections,
        "backlog": 4096,
        "keepalive": _KEEPALIVE_SECONDS,
        "graceful_timeout": _DRAIN_SECONDS,
        "logger_class": _OurLog,
        "control_socket_disable": True,
        # The application decides which proxies to believe.
        "forwarded_allow_ips": "",
        "child_exit": lambda _server, worker: multiprocess.mark_process_dead(worker.pid),  # type: ignore[no-untyped-call]
    }
    _Server(replace(settings, max_listeners=listeners), options).run()


def _most_connections(wanted: int) -> int:
    """Raise the limit on open files as far as is needed and allowed."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    needed = wanted + _OTHER_DESCRIPTORS
    if soft != resource.RLIM_INFINITY and soft < needed:
        with suppress(ValueError, OSError):
            allowed = needed if hard == resource.RLIM_INFINITY else min(needed, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
            soft = allowed
        return max(soft - _OTHER_DESCRIPTORS, soft // 2)
    return wanted
