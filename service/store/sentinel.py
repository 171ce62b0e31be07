"""Following the primary that Sentinel names, without depending on Sentinel for each command."""

import math
import threading
import time
from contextlib import suppress
from typing import Any

from redis.exceptions import RedisError
from redis.sentinel import MasterNotFoundError, Sentinel, SentinelConnectionPool

_PATIENCE_SECONDS = 0.1
# For this long after no Sentinel has answered, nobody waits for one.
_SILENCE_SECONDS = 5.0


class Sentinels(Sentinel):
    """While no Sentinel answers, the primary is the one that was last named."""

    def __init__(self, addresses: list[tuple[str, int]], sentinel_kwargs: dict[str, Any]) -> None:
        super().__init__(addresses, sentinel_kwargs=sentinel_kwargs)
        self._primary: tuple[str, int] | None = None
        self._failure: str | None = None
        self._asking: threading.Thread | None = None
        self._starting = threading.Lock()
        self._heard = False
        self._silent_until = 0.0

    def discover_master(self, service_name: str) -> tuple[str, int]:
        """Asks in the background, one question at a time, and waits only briefly for the answer."""
        with self._starting:
            if not (self._asking and self._asking.is_alive()):
                self._asking = threading.Thread(target=self._ask, args=(service_name,), daemon=True)
                self._asking.start()
            asking = self._asking
        if self._primary is None:
            asking.join()
        elif time.monotonic() > self._silent_until:
            asking.join(_PATIENCE_SECONDS)
        if self._failure or self._primary is None:
            raise MasterNotFoundError(self._failure)
        return self._primary

    def check_master_state(self, state: Any, service_name: str) -> Any:
        """redis-py calls this with each Sentinel's answer."""
        self._heard = True
        return super().check_master_state(state, service_name)  # type: ignore[no-untyped-call]

    def _ask(self, service_name: str) -> None:
        self._heard = False
        try:
            self._primary, self._failure = super().discover_master(service_name), None
        except RedisError as error:
            # A primary that Sentinel takes for dead is about to be replaced, so it is not used.
            if self._heard or self._primary is None:
                self._failure = str(error)
        self._silent_until = 0.0 if self._heard else time.monotonic() + _SILENCE_SECONDS


class FollowingPool(SentinelConnectionPool):
    """Asks Sentinel every so often, and not only on connecting.

    A primary that has been replaced may go on answering, and all that it is told will be lost.
    """

    _ASK_EVERY = 1.0
    _asked_at = 0.0

    def get_connection(self, *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() > self._asked_at + self._ASK_EVERY:
            self._asked_at = math.inf
            try:
                # This closes the idle connections to an old primary.
                with suppress(RedisError):
                    self.get_master_address()  # type: ignore[no-untyped-call]
            finally:
                self._asked_at = time.monotonic()
        return super().get_connection(*args, **kwargs)
