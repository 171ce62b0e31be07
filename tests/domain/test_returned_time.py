"""Time that is given back after an outage."""

from contextlib import suppress

import pytest

from cardledger.domain.ledger.verify import verify
from cardledger.domain.match import hosting
from cardledger.domain.match.decision import Decision
from cardledger.domain.match.moves import is_overdue, require_version
from cardledger.domain.match.state import LONGEST_TURN_ENTRIES
from cardledger.domain.refusal import Refusal
from tests.audit.records import BOT, HUMAN, aborted, new_ledger


def timed(seats=(HUMAN, HUMAN)):
    return new_ledger("go_fish", seats, turn_seconds=8)


def outage(ledger, ms):
    ledger.now += ms
    return ledger.append(hosting.return_time(ledger.match, ms, ledger.now))


def test_the_deadline_moves_on_by_the_time_returned():
    ledger = timed()
    deadline = ledger.match.deadline
    assert outage(ledger, 9000)["events"] == [{"type": "time_returned", "seat": 0, "ms": 9000}]
    outage(ledger, 6000)
    assert ledger.match.deadline == deadline + 15_000
    assert not is_overdue(ledger.match, deadline + 14_999)
    assert verify(aborted(ledger)).holds


def test_returned_time_does_not_count_toward_a_turns_entries():
    ledger = timed()
    for _ in range(LONGEST_TURN_ENTRIES):
        outage(ledger, 6000)
    assert not ledger.match.turn_is_forfeit


def test_a_move_may_expect_a_version_that_only_returned_time_follows():
    ledger = timed()

    def accepted():
        versions = []
        for version in range(9):
            with suppress(Refusal):
                require_version(ledger.match.copy(), {"expected_version": version})
                versions.append(version)
        return versions

    outage(ledger, 6000)
    outage(ledger, 6000)
    assert accepted() == [1, 2, 3]
    ledger.append(Decision([{"type": "token_issued", "seat": 0, "revoked": False}]))
    assert accepted() == [4]
    outage(ledger, 6000)
    assert accepted() == [4, 5]


def test_a_record_made_in_memory_has_version_2_only_with_returned_time():
    ledger = timed()
    outage(ledger, 6000)
    assert [aborted(it)["format_version"] for it in (timed(), ledger)] == [1, 2]


def test_a_bot_has_no_time_to_get_back():
    with pytest.raises(Refusal, match="No person's clock"):
        outage(timed((BOT, HUMAN)), 9000)


@pytest.mark.parametrize("ms", [-1, 5000, 9001])
def test_a_record_cannot_return_a_moment_or_more_than_the_turn_has_used(ms):
    ledger = timed()
    ledger.now += 9000
    ledger.append(Decision([{"type": "time_returned", "seat": 0, "ms": ms}]))
    verdict = verify(aborted(ledger))
    assert (verdict.status, verdict.seq) == ("false", 2)
