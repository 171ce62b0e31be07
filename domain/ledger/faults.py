"""The ways in which a record fails, and how a fault is put into words."""

import orjson

LONGEST_QUOTE = 72

_ABSENT = object()


class Unreadable(Exception):
    """Not a record that this version can judge. The message says why."""


class Forgery(Exception):
    """An entry that the service could not have written. The message says why."""


def clipped(text: str, most: int = LONGEST_QUOTE) -> str:
    return text if len(text) <= most else text[: most - 3] + "..."


def quoted(value: object) -> str:
    """A value from a record, short enough for a sentence."""
    if value is _ABSENT:
        return "missing"
    try:
        return clipped(orjson.dumps(value, option=orjson.OPT_SORT_KEYS).decode())
    except orjson.JSONEncodeError:
        return "a value with no canonical form"


def difference(recorded: object, decided: object, path: str = "") -> str | None:
    """The first place at which what a record holds is not what the rules give."""
    if isinstance(recorded, dict) and isinstance(decided, dict):
        parts = (
            (recorded.get(key, _ABSENT), decided.get(key, _ABSENT), f"{path}.{clipped(key)}")
            for key in {**decided, **recorded}
        )
    elif isinstance(recorded, list) and isinstance(decided, list):
        parts = (
            (_item(recorded, index), _item(decided, index), f"{path}[{index}]")
            for index in range(max(len(recorded), len(decided)))
        )
    elif type(recorded) is type(decided) and recorded == decided:
        return None
    else:
        wanted = "none" if decided is _ABSENT else quoted(decided)
        return f"{path.removeprefix('.')} is {quoted(recorded)}, but the rules give {wanted}."
    return next(filter(None, (difference(*part) for part in parts)), None)


def _item(items: list[object], index: int) -> object:
    return items[index] if index < len(items) else _ABSENT
