"""What to call each seat: something that can be seen, and that no other seat is called.

The card table does the same in `page/labels.js`, and tests hold both to one table of cases.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable

from cardledger.domain.ledger.faults import clipped

# Controls, and the letters and symbols that are drawn as a gap.
_GAPS = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159]+")
# What Unicode says to draw as nothing, direction marks included.
_UNSEEN = (
    r"[\xad\u034f\u061c\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    r"\ufe00-\ufe0f\ufeff\ufff0-\ufffb\U0001bca0-\U0001bca3\U0001d173-\U0001d17a"
    r"\U000e0000-\U000e0fff]"
)
_UNSEEN_RUN = re.compile(f"{_UNSEEN}+")
# Emoji and some scripts need these, though never after an ASCII letter.
_SHAPING = re.compile(r"(?<=[^ -~])(\ufe0f?[\u200c\u200d](?=[^ -~])|\ufe0f)")
# Cyrillic and Greek letters, and digits, that pass for Latin letters in one case or the other.
_LOOKALIKES = str.maketrans(
    "авеѕіјкмнорстухαβεζηικμνορτυχi10",  # noqa: RUF001
    "abesljkmhopctyxabezhlkmnoptyxllo",
)
# Sentences use these for the reader, for whoever has left, and for nobody.
_RESERVED = ("You", "Someone", "Open seat")


def player_labels(names: Iterable[str | None]) -> list[str]:
    """For players, who count from 1."""
    return labels(names, lambda seat: f"Player {seat + 1}", lambda seat: f"({seat + 1})")


def labels(
    names: Iterable[str | None], nameless: Callable[[int], str], number: Callable[[int], str]
) -> list[str]:
    """A name that could be taken for another label gets its seat's `number`."""
    given = [clipped(_visible(name or "")) for name in names]
    called = [name or nameless(seat) for seat, name in enumerate(given)]
    # A numbered name may in turn be what a third player is called.
    while True:
        looks = [_look(label) for label in (*called, *_RESERVED)]
        mistakable = [
            seat
            for seat, name in enumerate(given)
            if called[seat] == name and looks.count(looks[seat]) > 1
        ]
        if not mistakable:
            return called
        for seat in mistakable:
            called[seat] = f"{given[seat]} {number(seat)}"


def _visible(name: str) -> str:
    """Empty if there is nothing to see, or only accents."""
    shaped = _UNSEEN_RUN.sub(_shaping_in, _GAPS.sub(" ", name))
    tidy = " ".join(unicodedata.normalize("NFC", shaped).split())
    return tidy if any(unicodedata.category(char)[0] in "LNPS" for char in tidy) else ""


def _shaping_in(run: re.Match[str]) -> str:
    shaping = _SHAPING.match(run.string, run.start())
    return shaping[0] if shaping and shaping.end() == run.end() else ""


def _look(label: str) -> str:
    """The same for labels that a reader could confuse."""
    letters = unicodedata.normalize("NFKD", _UNSEEN_RUN.sub("", label)).upper().lower()
    return letters.replace(" ", "").translate(_LOOKALIKES)
