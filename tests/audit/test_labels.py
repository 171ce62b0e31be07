import pytest

from cardledger.audit.terminal import printable
from cardledger.domain.ledger.labels import player_labels
from cardledger.domain.ledger.story import seat_names
from tests.audit.records import HUMAN, aborted, new_ledger
from tests.support.names import FOR_PLAYERS, FOR_RECORDS


@pytest.mark.parametrize("case", FOR_RECORDS)
def test_replay_gives_each_seat_a_label_of_its_own(run, write, case):
    names, labels = FOR_RECORDS[case]
    record = aborted(new_ledger(seats=[HUMAN] * len(names)), names)
    told = run("replay", write(record)).output
    assert seat_names(names) == labels
    assert [label for label in labels if f"  {printable(label)} " not in told] == []


@pytest.mark.parametrize("case", FOR_PLAYERS)
def test_reasons_call_players_what_the_page_does(case):
    names, labels = FOR_PLAYERS[case]
    assert player_labels(names) == labels


def test_names_that_are_alike_once_clipped_are_numbered():
    one, other = seat_names(["x" * 100 + "a", "x" * 100 + "b"])
    assert (one[-12:], other[-12:]) == ("... (seat 0)", "... (seat 1)")
