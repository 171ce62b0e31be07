"""A record that a caller brings, and its positions."""

from marshmallow import fields

from cardledger.domain.events import EXAMPLE_ID
from cardledger.domain.ledger.chain import next_entry
from cardledger.domain.ledger.record import record_of
from cardledger.domain.match import hosting
from cardledger.domain.match.evolve import fold
from cardledger.domain.match.setup import Setup
from cardledger.domain.shapes import EXAMPLE_TIME, Json
from cardledger.domain.shuffle import SEED_BYTES
from cardledger.domain.times import parse_time
from cardledger.service.api.schemas.base import (
    Reply,
    Request,
    about,
    boolean,
    example,
    many,
    one,
    whole,
)
from cardledger.service.api.schemas.replies import View
from cardledger.service.application.replays import POSITIONS_IN_A_PAGE


def _shortest_record() -> Json:
    """A game that was called off before its deal. An example that is tried out has to verify."""
    seed, now = bytes(SEED_BYTES), parse_time(EXAMPLE_TIME)
    setup = Setup.of("go_fish", [{"kind": "human"}, {"kind": "open"}])
    created = next_entry(hosting.create(EXAMPLE_ID, setup, seed), None, seed, now)
    match = fold([created])
    aborted = next_entry(hosting.call_off(match, "aborted"), match, seed, now)
    return record_of(EXAMPLE_ID, seed, ["Ada", None], [created, aborted])


@example(record=_shortest_record())
class ReplayRequest(Request):
    """A record from any server."""

    record = fields.Dict(required=True, metadata=about("The whole record. It must verify."))
    after = whole("Start with the first entry after this `seq`.", 0, load_default=0)


@example(view=View.example, private=[{"hand": ["7H", "KD"]}, {"hand": ["2C"]}], before_deal=False)
class ReplayPosition(Reply):
    """The table after one entry, as a spectator and each seat saw it."""

    view = one(View)
    private = fields.List(
        fields.Dict(),
        required=True,
        metadata=about("By seat: the fields of its `table` that differ from the spectator's."),
    )
    before_deal = boolean("True for a round's last table. The same entry's new deal follows it.")


@example(view=View.example, positions=[ReplayPosition.example])
class Replay(Reply):
    """A spectator's view of the finished game, and some of its positions."""

    view = one(View)
    positions = many(
        ReplayPosition,
        f"Those of up to {POSITIONS_IN_A_PAGE} entries, oldest first. "
        "A record's pages cover equally many, but for the last.",
    )
