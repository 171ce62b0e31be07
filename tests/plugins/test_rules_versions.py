"""A log keeps the rules that it began with."""

from dataclasses import replace

import pytest

import cardledger
from cardledger.domain.games import GAMES, UnknownRules
from cardledger.domain.ledger.story import story
from cardledger.domain.match.evolve import fold

FIRST = GAMES["go_fish"]
# A book scores ten, and every event is told in one word.
SECOND = replace(
    FIRST,
    rules_version=3,
    scores=lambda table: [10 * books for books in table.scores()],
    notation=replace(FIRST.notation, tell=lambda *_: ["New."]),
    earlier=[FIRST],
)


def finished():
    game = cardledger.new_game("go_fish", seed=1)
    while game.result is None:
        game.play(game.turn, game.hint())
    return game.record()


def test_each_record_is_folded_verified_and_told_by_its_own_version(hosted):
    old = finished()
    hosted(SECOND)
    new = finished()
    for record, rules, points in ((old, FIRST, 13), (new, SECOND, 130)):
        match = fold(record["entries"])
        assert (match.game, sum(match.result["scores"])) == (rules, points)
        assert cardledger.verify(record).holds
        told = "".join(story(record["entries"], ["Ada", "Bo"]))
        assert ("New." in told) == (rules is SECOND)


def test_a_version_that_is_not_installed_is_unreadable_and_not_false(hosted):
    old = finished()
    hosted(replace(SECOND, earlier=[]))
    verdict = cardledger.verify(old)
    assert verdict.status == "unreadable"
    assert "version 2 of the rules of go_fish is not installed" in verdict.reason
    with pytest.raises(UnknownRules):
        fold(old["entries"])
