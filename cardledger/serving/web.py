"""The web server: gunicorn with gevent, which holds idle feeds cheaply."""

import logging
import os
import resource
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeAlias

from flask import Flask
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger
from prometheus_client import CollectorRegistry, multiprocess

from cardledger.collector import collect_briefly
from cardledger.service.api.app import create_app
from cardledger.serving import exit_reason
from cardledger.serving.web_worker import LARGEST_HEAD_BYTES, Worker
from cardledger.settings import Settings, settings_of_child
from cardledger.wiring.web import web_services

log = logging.getLogger(__name__)

# Connections that are kept free of listeners, so that moves always get through.
_ROOM_FOR_REQUESTS = 4096
_OTHER_DESCRIPTORS = 200
_DRAIN_SECONDS = 5

# An application, and how to end its feeds at a shutdown.
Site: TypeAlias = tuple[Flask, Callable[[], None]]


class _OurLog(Logger):  # type: ignore[misc]
    def setup(self, cfg: Any) -> None:
        self.loglevel = logging.WARNING
        self.error_log.setLevel(self.loglevel)
        self.error_log.propagate = True

    def access(self, *_request: Any) -> None:
        """The app writes each request's line itself."""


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
        collect_briefly()
        return app


def _api(settings: Settings) -> Site:
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    services = web_services(settings, registry)
    return create_app(services), services.watchers.drain


def serve_http(descriptor: int, site: Callable[[Settings], Site] = _api) -> None:
    """Serve on a socket that is already listening."""
    settings = settings_of_child()
    # gunicorn would take it as a path prefix, under which the supervisor finds no /healthz.
    os.environ.pop("SCRIPT_NAME", None)
    connections = _most_connections(settings.max_listeners + _ROOM_FOR_REQUESTS)
    listeners = min(settings.max_listeners, max(connections - _ROOM_FOR_REQUESTS, connections // 2))
    if listeners < settings.max_listeners:
        log.warning("The limit on open files allows only %d listeners in each process", listeners)
    options = {
        "bind": f"fd://{descriptor}",
        "workers": settings.web_workers,
        "worker_class": Worker,
        "worker_connections": connections,
        "keepalive": settings.keep_alive_seconds,
        # The worker limits the head as a whole.
        "limit_request_line": 0,
        "limit_request_fields": LARGEST_HEAD_BYTES // len("a:\r\n"),
        "limit_request_field_size": LARGEST_HEAD_BYTES,
        # Or any process on this machine could choose the app's path, by a header.
        "forwarded_allow_ips": "",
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
