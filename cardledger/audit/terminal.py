"""Printing text that came from a record, on any terminal or pipe."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

# As a shell reports death by SIGPIPE and SIGINT. Click would exit with 1, which means "false".
_PIPE_CLOSED = 141
_INTERRUPTED = 130
_OUTPUT_FAILED = 2


def printable(text: str) -> str:
    """`text` with control characters, direction marks and the like spelled out as escapes."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def say(lines: Iterable[str], *, err: bool = False) -> None:
    stream = sys.stderr if err else sys.stdout
    if stream is None:
        return
    encoding = stream.encoding or "ascii"
    for line in lines:
        stream.write(printable(line).encode(encoding, "backslashreplace").decode(encoding) + "\n")
    stream.flush()


@contextmanager
def quiet_exits() -> Iterator[None]:
    """End without a traceback when the output is closed or full, or the user interrupts."""
    try:
        yield
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    except OSError as error:
        # Python flushes again as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if isinstance(error, BrokenPipeError):
            sys.exit(_PIPE_CLOSED)
        with suppress(OSError):
            say([f"The output can't be written: {error.strerror}."], err=True)
        sys.exit(_OUTPUT_FAILED)
