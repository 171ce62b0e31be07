"""The fixtures of the version in hand hold all that it can write, so later ones are held to it."""

from dataclasses import MISSING, fields
from importlib.metadata import version

import pytest

from cardledger.domain.games import GAMES
from cardledger.domain.values import Flag
from cardledger.service.store.stored import GameInfo, Occupant
from tests.compatibility import releases
from tests.compatibility.dump import as_bytes

RELEASE = releases.FOLDER / version("cardledger")


@pytest.fixture(scope="module")
def events():
    """By game, those of all its records."""
    found = {}
    for record in map(releases.read, (RELEASE / "records").iterdir()):
        own = [event for entry in record["entries"] for event in entry["events"]]
        found.setdefault(own[0]["game"], []).extend(own)
    return found


def choices_of(values):
    return (False, True) if isinstance(values, Flag) else getattr(values, "choices", ())


def test_the_records_have_every_type_of_event(events):
    reached = {event["type"] for own in events.values() for event in own}
    assert {kind for name in events for kind in GAMES[name].event_shapes} - reached == set()


@pytest.mark.parametrize("name", ["go_fish", "hand_and_foot"])
def test_the_records_have_each_choice_of_every_option(events, name):
    played = [event["options"] for event in events[name] if event["type"] == "game_created"]
    missing = [
        (option.name, choice)
        for option in GAMES[name].options
        for choice in choices_of(option.values)
        if all(options[option.name] != choice for options in played)
    ]
    assert missing == []


def test_the_stored_games_use_every_field_of_their_info():
    commands = releases.read(RELEASE / "redis.json.gz")
    infos = [GameInfo.unpack(as_bytes(it[3])) for it in commands if it[::2] == ["HSET", "info"]]
    occupants = [occupant for info in infos for occupant in info.occupants]
    for kind, stored in ((GameInfo, infos), (Occupant, occupants)):
        optional = [field for field in fields(kind) if field.default is not MISSING]
        unused = [
            f.name for f in optional if all(getattr(it, f.name) == f.default for it in stored)
        ]
        assert unused == []
