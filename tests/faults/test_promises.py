"""Each check complains of the harm that it is there to find."""

import pytest

from tests.faults.harness import missing_webhooks
from tests.faults.receiver import webhooks_owed
from tests.support import promises
from tests.support.club import Game
from tests.support.random_games import random_game
from tests.support.retrying import Attempt


@pytest.fixture
def game():
    record = random_game(1, "go_fish").record(())
    moves = [entry for entry in record["entries"] if entry["by"] == "player"]
    told = [(f"key {entry['seq']}", dict(entry)) for entry in moves]
    return Game(record["id"], told, list(record["entries"]), record)


HARM = {
    "never finished": lambda game: setattr(game, "record", None),
    "does not verify": lambda game: game.record.update(seed="0" * 64),
    "lost the move": lambda game: game.acknowledged.append(("new", {"seq": 999, "hash": "gone"})),
    "played a move twice": lambda game: game.acknowledged.pop(),
    "requests with": lambda game: game.acknowledged.append(("rival", game.acknowledged[0][1])),
    "feed that differs": lambda game: game.followed.append(game.followed[-1]),
}


def test_a_game_that_came_to_no_harm_gets_no_complaint(game):
    assert list(promises.broken_in(game)) == []


@pytest.mark.parametrize("words", HARM)
def test_each_harm_to_a_game_gets_its_complaint(game, words):
    HARM[words](game)
    [complaint] = promises.broken_in(game)
    assert words in complaint


@pytest.mark.parametrize("rival_of", ["acknowledged", "followed", "record"])
def test_two_entries_with_one_number_are_a_fork(game, rival_of):
    key, entry = game.acknowledged[0]
    shown = Game(game.id, **{rival_of: getattr(game, rival_of)})
    assert list(promises.forks_in(shown)) == []
    shown.acknowledged.append((key, {**entry, "hash": "another"}))
    [complaint] = promises.forks_in(shown)
    assert complaint.endswith(f"forks at entry {entry['seq']}")


def test_a_500_or_a_hang_is_a_bad_answer_and_a_503_or_a_long_poll_is_not():
    attempts = [
        Attempt("refused", 0, 2, 0, 503),
        Attempt("polled", 0, 30, 30, 200),
        Attempt("failed", 0, 1, 0, 500),
        Attempt("slow", 0, 6, 0, 200),
    ]
    assert [line.split()[0] for line in promises.bad_answers(attempts)] == ["failed", "slow"]


def test_a_webhook_that_never_arrives_is_missed(game):
    first, *others, last = webhooks_owed(game.record)
    assert (first[2], others[0][2], last[2]) == ("game.started", "turn.started", "game.finished")
    assert missing_webhooks([game], {first, *others, last}, 0) == []
    assert missing_webhooks([game], {first, *others}, 0) == [f"the webhook {last} never arrived"]
