"""Long logs are read a page at a time, and rightly, whatever happens between two pages."""

import subprocess
import sys
from random import Random

import pytest

from cardledger.domain.ledger.memory import Ledger
from cardledger.domain.match.evolve import fold
from cardledger.domain.match.view import legal_moves
from cardledger.service.application import endings
from cardledger.service.store import codec, history, keys, reader, replay
from cardledger.service.store.errors import CorruptGame, GameNotFound, StorageUnavailable
from tests.store.games import contents, load, new_game, play, request, roll_back, stored
from tests.support.clients import KINGS, QUEENS
from tests.support.random_games import random_move, random_setup
from tests.support.tables import DRAW, discard, undo

PAGE = 4


class Pauses:
    """Counts the pauses between pages, and runs `meanwhile` in each, as another request would."""

    def __init__(self):
        self.count = 0
        self.meanwhile = None

    def __call__(self):
        self.count += 1
        if action := self.meanwhile:
            self.meanwhile = None
            self.meanwhile = action if action() == "again" else None


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    pauses = Pauses()
    for module in (history, reader):
        monkeypatch.setattr(module, "PAGE", PAGE)
        monkeypatch.setattr(module, "give_way", pauses)
    return pauses


@pytest.fixture
def unpacked(monkeypatch):
    """Every stored entry that has been decoded."""
    seen, unpack = [], codec.unpack

    def spy(packed, where):
        seen.append(where)
        return unpack(packed, where)

    for module in (codec, history):
        monkeypatch.setattr(module, "unpack", spy)
    return seen


class RandomGame:
    """Played with many undos, both in the store and in a model."""

    def __init__(self, commands, clock, seed, entries):
        self._commands, self._rng = commands, Random(seed)
        setup = random_setup(self._rng, "hand_and_foot", minimums=[0] * 8)
        self.game = stored(commands, setup, seed=self._rng.randbytes(32))
        self.model = Ledger(setup, self.game.seed, self.game.match.id, clock.now)
        while self.model.match.version < entries:
            self.move()
        assert len(self.model.log) < len(self.model.history)

    def move(self):
        match, rng = self.model.match, self._rng
        seat, wants_undo = match.turn.seat, match.takebacks and rng.random() < 0.3
        undos = [undo(), undo("move")]
        move = random_move(rng, undos if wants_undo else legal_moves(match, seat))
        self.model.play(seat, move)
        self.game = request(self._commands, self.game, move, seat=seat).game


def with_undos(commands, times):
    """Entry 2 is a draw. Then each meld is taken back by the entry after it."""
    return play(commands, new_game(commands), DRAW, *[KINGS, undo("move")] * times)


def test_the_match_at_any_entry_is_the_fold_of_the_history_so_far(here, there, clock):
    played = RandomGame(here, clock, seed=0, entries=90)
    game, entries = load(there, played.game), played.model.history
    for seq in Random(0).sample(range(1, len(entries) + 1), len(entries)):
        assert there.store.reader.match_at(game, seq) == fold(entries[:seq])
        assert there.store.reader.entry(game, seq) == entries[seq - 1]


def test_a_step_reads_only_the_entries_since_a_checkpoint(here, unpacked):
    game = with_undos(here, 60)

    def entries_read(seq):
        unpacked.clear()
        here.store.reader.match_at(game, seq)
        return len(unpacked)

    assert entries_read(2) == 2
    assert entries_read(121) == 121
    assert max(entries_read(seq) for seq in range(120, 0, -1)) == 16


def test_an_undone_entry_is_found_without_reading_the_history(here, unpacked):
    game = with_undos(here, 20)
    assert here.store.reader.entry(game, 41)["move"]["type"] == "meld"
    assert len(unpacked) <= PAGE


def test_checkpoints_are_bounded_and_the_least_used_go_first(here):
    games = [new_game(here).match for _ in range(3)]
    checkpoints = replay.Checkpoints(size=2)
    for match in games:
        checkpoints.put(replay.Checkpoint(match, 0))
        checkpoints.before(games[0].id, 2, 1)
    assert [bool(checkpoints.before(match.id, 2, 1)) for match in games] == [True, False, True]


def test_a_checkpoint_of_entries_that_a_failover_lost_is_not_used(here, there, redis):
    game = play(here, new_game(here), DRAW)
    replica = contents(redis)
    lost = play(here, game, *[KINGS, undo("move")] * 8)
    here.store.reader.match_at(lost, 17)
    roll_back(redis, replica)
    play(there, game, KINGS, *[QUEENS, undo("move")] * 8)
    game = load(here, game)
    assert here.store.reader.match_at(game, 17) == fold(here.store.reader.history(game)[:17])


@pytest.mark.parametrize("seed", range(2))
def test_reads_are_right_while_moves_and_undos_land_between_their_pages(
    deployment, here, clock, pauses, seed
):
    played = RandomGame(here, clock, seed, entries=30)
    model = played.model
    for _ in range(2):
        pauses.meanwhile = lambda: played.move() or "again"
        cold = deployment.commands(whole_logs=True)
        game = load(cold, played.game)
        assert (game.match, list(game.recent)) == (model.match, model.log)
        so_far = model.history[:]
        assert cold.store.reader.history(game) == so_far
        assert len(model.history) > len(so_far)


def test_a_load_starts_again_when_the_end_of_its_page_is_undone(here, there, pauses):
    game = play(here, new_game(here), DRAW, *[KINGS, undo("move")] * 4, KINGS, QUEENS)
    # The second page ends with the first of the two melds.
    pauses.meanwhile = lambda: "again" if pauses.count < 2 else play(here, game, undo())
    assert load(there, game).match == load(here, game).match
    assert load(there, game).match.version == game.match.version + 1


def test_a_gap_whose_undo_was_lost_between_two_pages_is_not_damage(here, there, redis, pauses):
    game = play(here, new_game(here), DRAW, KINGS, QUEENS, undo("move"), QUEENS, undo("move"))
    replica, expected = contents(redis), game.match
    # It takes back entry 3, and is itself on the second page.
    play(here, game, undo("move"))
    pauses.meanwhile = lambda: roll_back(redis, replica)
    assert load(there, game).match == expected


def test_a_hole_on_an_early_page_is_damage(here, there, redis):
    game = with_undos(here, 10)
    redis.xdel(keys.own("log", game.match.id), "2-0")
    with pytest.raises(CorruptGame, match="entry 2 is missing"):
        load(there, game)
    with pytest.raises(CorruptGame, match="entry 2 is missing"):
        here.store.reader.match_at(game, 5)


READS = {
    "history": lambda commands, game: commands.store.reader.history(game),
    "a past match": lambda commands, game: commands.store.reader.match_at(game, 21),
}


@pytest.mark.parametrize("read", [*READS.values(), load], ids=[*READS, "a cold load"])
def test_a_game_deleted_between_two_pages_is_not_found(here, there, pauses, read):
    game = with_undos(here, 10)
    pauses.meanwhile = lambda: endings.delete_game(here, game.match.id)
    with pytest.raises(GameNotFound):
        read(there, game)


@pytest.mark.parametrize("read", READS.values(), ids=READS)
def test_entries_lost_between_two_pages_are_an_outage_and_not_damage(here, redis, pauses, read):
    game = play(here, new_game(here), DRAW)
    replica = contents(redis)
    game = play(here, game, *[KINGS, undo("move")] * 10, discard("4C"))
    pauses.meanwhile = lambda: roll_back(redis, replica)
    with pytest.raises(StorageUnavailable):
        read(here, game)


def test_giving_way_lets_a_request_whose_socket_is_ready_run():
    program = """
from gevent import monkey, sleep, spawn
monkey.patch_all()
import socket
from cardledger.service.store.pacing import give_way

ours, theirs = socket.socketpair()
request = spawn(theirs.recv, 1)
sleep(0.01)
ours.send(b"x")
give_way()
give_way()
assert request.value == b"x"
"""
    subprocess.run([sys.executable, "-c", program], check=True, timeout=60)
