"""Settings, read from `CARDLEDGER_*` variables. docs/operations.md explains each."""

import math
import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any, Self, TypeVar, cast
from urllib.parse import urlsplit

import click
from redis import RedisError

from cardledger.domain import base64url
from cardledger.service import logs
from cardledger.service.api.config import ApiConfig, origin_as_sent
from cardledger.service.application.schedule import Lifetimes
from cardledger.service.application.webhooks import DEFAULT_EVENTS, EVENTS
from cardledger.service.store import keys
from cardledger.service.store.store import DEFAULT_CACHE_SIZE
from cardledger.service.store.topology import SCHEMES, client_for
from cardledger.workers.webhooks.signing import signing_key

PREFIX = "CARDLEDGER_"
DATABASE_FILE = "history.sqlite3"

T = TypeVar("T")


class BadSetting(click.ClickException):
    """One line that says what is wrong, and never quotes a value that may be secret."""

    exit_code = 2


def _setting(default: Any, parse: Callable[[str], T], must_be: str, *, shown: bool = True) -> T:
    metadata = {"parse": parse, "must_be": must_be}
    return cast(T, field(default=default, repr=shown, metadata=metadata))


def _require(value: T, holds: object) -> T:
    if not holds:
        raise ValueError
    return value


def _whole(default: Any, least: int, most: int) -> int:
    def parse(text: str) -> int:
        return _require(int(text), least <= int(text) <= most)

    return _setting(default, parse, f"a whole number from {least} to {most}")


def _positive(default: Any, unit: str) -> float:
    def parse(text: str) -> float:
        return _require(float(text), math.isfinite(float(text)) and 0 < float(text) <= 100_000)

    return _setting(default, parse, f"a number of {unit} above 0, and at most 100000")


def _switch(*, default: bool) -> bool:
    words = dict.fromkeys(("true", "on", "yes", "1"), True)
    words |= dict.fromkeys(("false", "off", "no", "0"), False)
    return _setting(default, lambda text: words[text.lower()], "on or off")


def _several(parse: Callable[[str], T], must_be: str) -> tuple[T, ...]:
    def parse_all(text: str) -> tuple[T, ...]:
        items = tuple(parse(item.strip()) for item in text.split(",") if item.strip())
        return _require(items, items)

    return _setting((), parse_all, f"{must_be}, with commas between them")


def _matching(pattern: str) -> Callable[[str], str]:
    return lambda text: _require(text, re.fullmatch(pattern, text))


def _redis_url() -> str | None:
    def parse(text: str) -> str:
        # redis-py ignores a part that it can't read, and would connect to something else.
        client = client_for(_require(text, re.fullmatch(_REDIS_URL, text)))
        try:
            client.connection_pool.make_connection()
        except RedisError as error:
            raise ValueError from error
        return text

    schemes = ", ".join(f"{scheme}://" for scheme in SCHEMES)
    return _setting(None, parse, f"a Redis URL ({schemes})")


def _http_url(text: str) -> str:
    parts = urlsplit(text)
    return _require(text, parts.scheme in ("http", "https") and parts.hostname and parts.port != 0)


def _database_url(text: str) -> str:
    # SQLAlchemy is slow to import, and most processes have no database.
    from cardledger.service.history.engines import parse_url

    return _require(text, parse_url(text))


def _webhook_events(text: str) -> tuple[str, ...]:
    events = tuple(filter(None, map(str.strip, text.lower().split(","))))
    return EVENTS if events == ("all",) else _require(events, events and set(events) <= set(EVENTS))


def _private_key(text: str) -> bytes:
    """In either alphabet, so that a JWK's `d` will do."""
    return base64url.decode(_matching(r"[A-Za-z0-9+/_-]{43}=?")(text).rstrip("="))


def _folder(text: str) -> Path:
    try:
        return Path(text).expanduser()
    except RuntimeError as no_such_user:
        raise ValueError from no_such_user


def _user_data_dir() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or "~/.local/share").expanduser() / "cardledger"


_SERVERS = r"([^/?#\s]*@)?[^/?#@\s]+"
_REDIS_URL = (
    rf"(rediss?://{_SERVERS}(/\d*)?"
    rf"|rediss?\+sentinel://{_SERVERS}/[^/?#\s]+(/\d*)?"
    r"|unix://([^/?#\s]*@)?/[^?#\n]+)"
    r"(\?[^#\n]*)?"
)
_MOST = 1_000_000_000
_LOG_LEVELS = "debug|info|warning|error"


@dataclass(frozen=True)
class Settings:
    host: str = _setting("127.0.0.1", _matching(r"\S+"), "an address or a host name")
    port: int = _whole(8000, 0, 65535)
    lan: bool = _switch(default=False)
    data_dir: Path = _setting(_user_data_dir(), _folder, "a folder")  # noqa: RUF009
    redis_url: str | None = _redis_url()
    queue_url: str | None = _redis_url()
    web_workers: int = _whole(1, 1, 256)
    bot_workers: int = _whole(1, 0, 256)
    webhook_workers: int = _whole(1, 1, 256)
    log_level: str = _setting(
        "info", lambda text: _matching(_LOG_LEVELS)(text.lower()), "debug, info, warning or error"
    )

    api_keys: tuple[str, ...] = _several(_matching(r"[!-~]+"), "keys of printable ASCII")
    guests: bool = _switch(default=False)
    cors_origins: tuple[str, ...] = _several(
        origin_as_sent, "* or origins such as https://app.example"
    )
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = _several(
        ip_network, "addresses or networks such as 10.0.0.0/8"
    )
    webhook_url: str | None = _setting(None, _http_url, "an http:// or https:// URL")
    webhook_secret: str | None = _setting(
        None,
        lambda text: _require(text, [signing_key(secret.strip()) for secret in text.split(",")]),
        "whsec_ and then at least 16 bytes in base64 (openssl rand -base64 32), "
        "or several such with commas between them",
    )

    rate_limit: bool = _switch(default=True)
    token_limit: int = _whole(ApiConfig.token_limit, 1, _MOST)
    guest_limit: int = _whole(ApiConfig.guest_limit, 1, _MOST)
    bad_credential_limit: int = _whole(ApiConfig.bad_credential_limit, 1, _MOST)
    invite_guess_limit: int = _whole(ApiConfig.invite_guess_limit, 1, _MOST)
    listeners_per_token: int = _whole(ApiConfig.listeners_per_token, 1, _MOST)
    max_listeners: int = _whole(ApiConfig.max_listeners, 1, _MOST)
    heartbeat_seconds: float = _positive(ApiConfig.heartbeat_seconds, "seconds")

    waiting_days: float = _positive(Lifetimes.waiting_days, "days")
    idle_days: float = _positive(Lifetimes.idle_days, "days")
    retention_days: float | None = _positive(Lifetimes.retention_days, "days")

    min_replicas: int = _whole(0, 0, 16)
    tags: int = _whole(keys.DEFAULT_TAGS, 1, keys.MOST_TAGS)
    cache_size: int = _whole(DEFAULT_CACHE_SIZE, 1, _MOST)

    proxy_signs_in: bool = _switch(default=False)
    return_time: bool = _switch(default=True)
    webhook_timeout_seconds: float = _positive(5, "seconds")
    webhook_concurrency: int = _whole(64, 1, 1000)
    # Longer than the minute for which most load balancers keep an idle connection.
    keep_alive_seconds: int = _whole(75, 1, 86_400)

    database_url: str | None = _setting(
        None,
        _database_url,
        "a URL such as sqlite:////var/lib/history.sqlite3 or postgresql://user@host/database",
    )
    archive_after_seconds: int | None = _whole(None, 0, _MOST)
    review_limit: int = _whole(ApiConfig.review_limit, 1, _MOST)
    webhook_events: tuple[str, ...] = _setting(
        DEFAULT_EVENTS, _webhook_events, f"all, or some of {', '.join(EVENTS)}"
    )

    player_limit: int = _whole(ApiConfig.player_limit, 1, _MOST)
    strict_ratings: bool = _switch(default=False)
    socket_patience_seconds: float = _positive(ApiConfig.socket_patience_seconds, "seconds")
    signing_key: bytes | None = _setting(
        None, _private_key, "32 bytes in base64 (openssl rand -base64 32)", shown=False
    )

    def __post_init__(self) -> None:
        if bool(self.webhook_url) != bool(self.webhook_secret):
            raise BadSetting(
                f"Set both {PREFIX}WEBHOOK_URL and {PREFIX}WEBHOOK_SECRET, or neither."
            )

    @property
    def database_in_use(self) -> str | None:
        """Several machines may share a Redis URL, and a file on each would split the history."""
        if self.database_url or self.redis_url:
            return self.database_url
        from cardledger.service.history.engines import sqlite_url

        return sqlite_url(self.data_dir / DATABASE_FILE)

    @classmethod
    def read(cls, environment: Mapping[str, str], **fallbacks: Sequence[str]) -> Self:
        """An empty variable counts as unset. `fallbacks` are other variables, by setting."""
        values, fallbacks = {}, {"port": ["PORT"], **fallbacks}
        for setting in fields(cls):
            names = (variable(setting.name), *fallbacks.get(setting.name, ()))
            name = next((name for name in names if environment.get(name, "").strip()), "")
            if text := environment.get(name, "").strip():
                try:
                    values[setting.name] = setting.metadata["parse"](text)
                except (ValueError, KeyError, TypeError):
                    raise BadSetting(f"{name} must be {setting.metadata['must_be']}.") from None
        return cls(**values)


def variable(setting: str) -> str:
    return PREFIX + setting.upper()


def with_flags(environment: Mapping[str, str], **flags: object) -> dict[str, str]:
    """Flags override variables, and reach child processes as variables."""
    given = {variable(name): str(value) for name, value in flags.items() if value is not None}
    return {**environment, **given}


def unknown_variables(environment: Mapping[str, str]) -> list[str]:
    known = {variable(setting.name) for setting in fields(Settings)}
    return sorted(name for name in environment if name.startswith(PREFIX) and name not in known)


def settings_of_child() -> Settings:
    """The settings that the supervisor has checked and passed on, with logging set up."""
    settings = Settings.read(os.environ)
    logs.configure(settings.log_level)
    return settings
