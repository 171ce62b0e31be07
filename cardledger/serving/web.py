"""The web server: gunicorn with gevent, which holds idle feeds cheaply."""

import gc
import logging
import resource
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeAlias

import gevent
from flask import Flask
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger
from gunicorn.workers.ggevent import GeventWorker
from prometheus_client import CollectorRegistry, multiprocess

from cardledger import wiring
from cardledger.service.api.app import create_app
from cardledger.serving import exit_reason
from cardledger.serving.connection import Connection
from cardledger.settings import Settings, settings_of_child

log = logging.getLogger(__name__)

# Connections that are kept free of listeners, so that moves always get through.
_ROOM_FOR_REQUESTS = 4096
_OTHER_DESCRIPTORS = 200
# A busy moment holds thousands of objects that will free themselves, with no collection.
_YOUNG_OBJECTS = 20_000
_CROWDED = 0.9
_UNACKNOWLEDGED_MS = 30_000
_DRAIN_SECONDS = 5
_DRAIN_TICK = 0.25

_WSGI = {
    "wsgi.version": (1, 0),
    "wsgi.url_scheme": "http",
    "wsgi.errors": sys.stderr,
    "wsgi.multithread": True,
    "wsgi.multiprocess": True,
    "wsgi.run_once": False,
    "SCRIPT_NAME": "",
}

# An application, and how to end its feeds at a shutdown.
Site: TypeAlias = tuple[Flask, Callable[[], None]]


class Worker(GeventWorker):  # type: ignore[misc]
    """Serves each connection with our own loop, and drains promptly."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._connections: set[Connection] = set()
        self._idlers: dict[Connection, None] = {}

    def handle(self, listener: socket.socket, client: socket.socket, addr: Any) -> None:
        host, port = listener.getsockname()[:2]
        environ = {**_WSGI, "SERVER_NAME": host, "SERVER_PORT": str(port), "REMOTE_ADDR": addr[0]}
        # With every place taken, a new client would be left waiting.
        if len(self._connections) >= _CROWDED * self.worker_connections and self._idlers:
            next(iter(self._idlers)).close_soon()
        connection = Connection(self.wsgi, client, environ, self._idlers)
        self._connections.add(connection)
        try:
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            # Or a feed to a phone that has vanished would stay open for a quarter of an hour.
            if sys.platform == "linux":
                client.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNACKNOWLEDGED_MS)
            connection.serve()
        except Exception:
            log.exception("A connection failed")
        finally:
            self._connections.remove(connection)
            client.close()

    def handle_exit(self, sig: int, frame: Any) -> None:
        super().handle_exit(sig, frame)
        gevent.spawn(self._drain)

    def _drain(self) -> None:
        # Connections are still accepted until gunicorn's loop next wakes.
        while True:
            self.app.end_listeners()
            for connection in self._connections:
                connection.close_soon()
            gevent.sleep(_DRAIN_TICK)


class _OurLog(Logger):  # type: ignore[misc]
    def setup(self, cfg: Any) -> None:
        self.loglevel = logging.WARNING
        self.error_log.setLevel(self.loglevel)
        self.error_log.propagate = True


class _Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, build: Callable[[], Site], options: dict[str, Any]) -> None:
        self._build = build
        self._options = options
        self.end_listeners: Callable[[], None] = lambda: None
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        """Runs in each worker, after the fork."""
        try:
            app, self.end_listeners = self._build()
        except Exception as error:
            # gunicorn logs it, and exits with a bare status.
            exit_reason.report(error)
            raise
        # What exists now lives for ever, so the collector need not look at it again.
        gc.freeze()
        gc.set_threshold(_YOUNG_OBJECTS)
        return app


def _api(settings: Settings) -> Site:
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    services = wiring.web_services(settings, registry)
    return create_app(services), services.watchers.drain


def serve_http(descriptor: int, site: Callable[[Settings], Site] = _api) -> None:
    """Serve on a socket that is already listening."""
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
        "graceful_timeout": _DRAIN_SECONDS,
        "logger_class": _OurLog,
        "control_socket_disable": True,
        "child_exit": lambda _server, worker: multiprocess.mark_process_dead(worker.pid),  # type: ignore[no-untyped-call]
    }
    _Server(lambda: site(replace(settings, max_listeners=listeners)), options).run()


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
