"""When a webhook that failed is tried again."""

from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz

from cardledger.service.application.webhooks import Announcement
from cardledger.service.store.due import Mark

# Doubling from 2 seconds, and then hourly until more than a day has passed.
RETRY_SECONDS = (*(2**power for power in range(1, 12)), *[3600] * 23)


def pause_seconds(failures: int, retry_after: str | None, now: int) -> float | None:
    """None once it is time to give up.

    The receiver may lengthen a pause, up to our longest. If it could shorten one, the attempts
    that should last a day would be used up in seconds.
    """
    if failures > len(RETRY_SECONDS):
        return None
    asked = _seconds_asked(retry_after.strip(), now) if retry_after else 0
    return max(RETRY_SECONDS[failures - 1], min(asked, RETRY_SECONDS[-1]))


def is_retry(mark: Mark) -> bool:
    """A webhook falls due when its event happens, and only an attempt moves it later."""
    try:
        return mark.due_at >= Announcement.parse(mark.member).at + RETRY_SECONDS[0] * 1000
    except ValueError:
        return True


def _seconds_asked(retry_after: str, now: int) -> float:
    if retry_after.isascii() and retry_after.isdigit():
        return float(retry_after)
    with suppress(ValueError, OverflowError):
        if date := parsedate_tz(retry_after):
            return mktime_tz(date) - now / 1000
    return 0
