"""Properties over every value in a record."""

from collections import defaultdict
from random import Random

import pytest

from cardledger.domain.cards import CARDS, RANKS
from cardledger.domain.games import GAMES
from cardledger.domain.ledger.verify import verify
from tests.audit.records import caught, eventful_record, rechained, saved

GONE = object()
ODD_VALUES = [
    *(GONE, None, True, -1, 1.5, 2**63, "", "\x1b[2J", "x" * 5000),
    *([], [[]], [None], {}, {"type": []}),
]
# What the rules leave to a person's choice. Another choice may make another legal game.
CHOSEN = {
    "game_created": {"options", "seats", "turn_seconds", "stacked_decks"},
    "seat_joined": {"entropy"},
    # A plug-in's level need not be installed where its games are verified.
    "bot_seated": {"level"},
    "token_issued": {"seat", "revoked"},
}

pytestmark = pytest.mark.parametrize("game", GAMES)


def places(value, path=()):
    """The path to every value inside `value`, lists and objects included."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from places(value[key], (*path, key))


def value_at(value, path):
    for key in path:
        value = value[key]
    return value


def kinds_of_place(record):
    """Paths into the entries, grouped so that a rare field is tried as surely as a common one."""
    entries, kinds = record["entries"], defaultdict(list)
    for path in places(entries):
        if len(path) > 1:
            owner = (
                value_at(entries, path[:3])["type"]
                if path[1:2] == ("events",) and len(path) > 2
                else ""
            )
            kinds[owner, *(key for key in path if isinstance(key, str))].append(path)
    return kinds


def with_value(record, path, value):
    record = saved(record)
    holder = value_at(record["entries"], path[:-1])
    if value is GONE:
        del holder[path[-1]]
    else:
        holder[path[-1]] = value
    return record


def near_miss(rng, value):
    """Another value that looks right."""
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return value + rng.choice([-1, 1])
    for family in (CARDS, RANKS):
        if value in family:
            return rng.choice([other for other in family if other != value])
    if isinstance(value, str):
        return value[:-1] + ("1" if value.endswith("0") else "0")
    if isinstance(value, list):
        return rng.choice([value[1:], [*value, value[0]]]) if value else [0]
    return 0 if value is None else {**value, "extra": 0}


def changes(record, paths, rng):
    for path in rng.sample(paths, min(len(paths), 4)):
        yield path, with_value(record, path, near_miss(rng, value_at(record["entries"], path)))


def test_changing_any_one_hashed_value_fails_at_that_entry(game):
    record, rng = eventful_record(game), Random(1)
    for paths in kinds_of_place(record).values():
        for path, forged in changes(record, paths, rng):
            assert caught(forged)[0] == path[0] + 1, path


def test_changing_any_rule_bearing_event_fails_there_even_with_a_new_chain(game):
    record, rng = eventful_record(game), Random(2)
    for (owner, *names), paths in kinds_of_place(record).items():
        if owner and CHOSEN.get(owner, set()).isdisjoint(names[1:2]):
            for path, forged in changes(record, paths, rng):
                verdict = verify(rechained(forged))
                assert (verdict.holds, verdict.seq) == (False, path[0] + 1), path


def test_an_odd_value_in_anything_that_is_decided_from_is_refused_in_a_short_sentence(game):
    record = eventful_record(game)
    inputs = {"", "game_created", "seat_joined", "bot_seated", "token_issued"}
    for (owner, *names), paths in kinds_of_place(record).items():
        if owner not in inputs or names == ["hash"]:
            continue
        path = paths[0]
        # The rest is cut, for speed. A value that is let through then shows as "incomplete".
        start = {**record, "entries": record["entries"][: path[0] + 1]}
        honest = value_at(start["entries"], path)
        for odd in ODD_VALUES:
            if not (type(odd) is type(honest) and odd == honest) and not is_allowed(names, odd):
                verdict = verify(rechained(with_value(start, path, odd)))
                assert verdict.status in ("false", "unreadable"), (path, odd)
                assert len(verdict.reason) <= 400


def is_allowed(names, value):
    """Whether the service could have written an odd value there."""
    match names[-1]:
        case "entropy":
            return isinstance(value, str)
        case "turn_seconds":
            return value is None
        case "target" | "count":
            return value is None or value is GONE
        case "scope":
            return value is GONE
        case "lucky_draw" | "closed_books" | "up_card" | "keep_card":
            return value is True
        case "stacked_decks":
            return value == [[]]
    return False
