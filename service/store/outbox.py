"""Reading the webhooks that are due, from whichever servers are fit to hand them out."""

import time

from cardledger.service.store import keys
from cardledger.service.store.backend import Backend
from cardledger.service.store.due import WEBHOOKS, Mark, due_key
from cardledger.service.store.errors import StorageUnavailable

_SKIP_SECONDS = 1.0
# A silent server holds up each read that includes it, so it is asked only this share of the time.
_SHARE_SPENT_WAITING = 0.25


class WebhookOutbox:
    def __init__(self, backend: Backend, tags: list[str]) -> None:
        self._backend = backend
        self._skipped_until = dict.fromkeys(tags, 0.0)

    def due(self, now: int, limit: int, since: int = 0) -> list[Mark]:
        """The oldest marks that fell due from `since` to `now`."""
        began = time.monotonic()
        tags = [tag for tag, until in self._skipped_until.items() if until <= began]
        bounds = (since, now, "WITHSCORES", "LIMIT", 0, limit)
        pages = self._backend.gather(
            [("ZRANGEBYSCORE", due_key(WEBHOOKS, tag), *bounds) for tag in tags], partial=True
        )
        failed = [tag for tag, page in zip(tags, pages, strict=True) if page is None]
        if len(failed) == len(self._skipped_until):
            raise StorageUnavailable("no server answered")
        skip_seconds = max(_SKIP_SECONDS, (time.monotonic() - began) / _SHARE_SPENT_WAITING)
        self._skipped_until.update(dict.fromkeys(failed, began + skip_seconds))
        return sorted(
            Mark(int(float(score)), member.decode())
            for page in filter(None, pages)
            for member, score in zip(page[::2], page[1::2], strict=True)
        )[:limit]

    def skip_tag_of(self, member: str) -> None:
        """For a server that refuses writes. Its marks stay the oldest, and would hide the rest."""
        self._skipped_until[keys.tag_of(member)] = time.monotonic() + _SKIP_SECONDS
