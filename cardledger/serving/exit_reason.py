"""A pipe through which a child tells its supervisor why it failed."""

import os
from contextlib import suppress

from cardledger.service import logs

VARIABLE = "SUPERVISOR_REASON_FD"
_LONGEST = 400


def report(error: BaseException) -> None:
    """Runs in the child."""
    text = " ".join(logs.without_credentials(f"{type(error).__name__}: {error}").split())
    with suppress(KeyError, OSError):
        os.write(int(os.environ[VARIABLE]), text[:_LONGEST].encode() + b"\n")


class ReasonPipe:
    """Neither end ever waits."""

    def __init__(self) -> None:
        self._reader, self.writer = os.pipe()
        os.set_blocking(self._reader, False)
        os.set_blocking(self.writer, False)

    def take(self) -> str:
        """The first reason that was reported since the last call, if any."""
        try:
            return os.read(self._reader, 2**16).decode(errors="replace").partition("\n")[0]
        except BlockingIOError:
            return ""

    def __del__(self) -> None:
        os.close(self._reader)
        os.close(self.writer)
