"""Running inside someone else's process: a WSGI server, a Flask app, or `rq worker`."""

import logging
import os
import signal
import threading
from contextlib import suppress
from types import FrameType

from flask import Flask
from gevent import monkey, spawn
from prometheus_client import CollectorRegistry, multiprocess

from cardledger import wiring
from cardledger.service import metrics
from cardledger.service.api import app as api
from cardledger.service.api.hooks import EXTENSION
from cardledger.service.api.services import Services
from cardledger.service.store.errors import StorageUnavailable
from cardledger.serving.redis_checks import check_redis
from cardledger.serving.startup import warn_of_doubtful_settings
from cardledger.settings import BadSetting, Settings, variable
from cardledger.wiring import turns, web
from cardledger.workers.jobs import JobContext

log = logging.getLogger("cardledger")


def create_app() -> Flask:
    """An ordinary Flask app, set up from the environment. It leaves logging as it is.

    Raises `BadSetting` for a wrong variable or an unfit Redis. One that is down gives 503s.
    """
    settings = settings_from_environment()
    warn_of_doubtful_settings(settings, os.environ)
    try:
        wiring.store(settings).ping()
    except StorageUnavailable as error:
        log.warning("Redis is unavailable, so its version and settings are unchecked: %s", error)
    else:
        check_redis(None, settings)
    app = api.create_app(_services(settings))
    _drain_on_sigterm(app)
    _renew_after_a_fork(app, settings)
    return app


def job_context() -> JobContext:
    return turns.job_context(settings_from_environment("RQ_REDIS_URL"))


def settings_from_environment(*other_redis_variables: str) -> Settings:
    settings = Settings.read(os.environ, redis_url=["REDIS_URL", *other_redis_variables])
    if not settings.redis_url:
        raise BadSetting(f"Set {variable('redis_url')} or REDIS_URL to the Redis for the games.")
    return settings


def _services(settings: Settings) -> Services:
    registry = metrics.REGISTRY
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        registry = CollectorRegistry()
        multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return web.web_services(settings, registry)


def _drain_on_sigterm(app: Flask) -> None:
    """In a gevent worker, end feeds and sockets at a shutdown, which would else wait for them."""
    stop_serving = signal.getsignal(signal.SIGTERM)
    if not (monkey.is_module_patched("socket") and callable(stop_serving)):
        return

    def stop(number: int, frame: FrameType | None) -> None:
        stop_serving(number, frame)
        spawn(app.extensions[EXTENSION].watchers.drain)

    # Only the main thread may, and a server that loads the app on another keeps its signals.
    with suppress(ValueError):
        signal.signal(signal.SIGTERM, stop)


def _renew_after_a_fork(app: Flask, settings: Settings) -> None:
    """A server that loads the app and then forks leaves the threads behind that wake feeds."""
    owner = os.getpid()
    # One for each process, made there, because gevent may patch locks only after the fork.
    locks: dict[int, threading.Lock] = {}

    def renew() -> None:
        nonlocal owner
        if owner != (process := os.getpid()):
            with locks.setdefault(process, threading.Lock()):
                if owner != process:
                    app.extensions[EXTENSION] = _services(settings)
                    _drain_on_sigterm(app)
                    owner = process

    # It must come before the hook that picks up the services.
    app.before_request_funcs[None].insert(0, renew)
