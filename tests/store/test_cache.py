"""No answer rests on a stale cache."""

from random import Random

import pytest

from cardledger.domain.ledger.memory import Ledger
from cardledger.domain.match.evolve import fold
from cardledger.domain.match.view import legal_moves
from cardledger.service.application import endings
from cardledger.service.store import keys
from cardledger.service.store.errors import CorruptGame, GameNotFound
from tests.store.games import (
    contents,
    load,
    new_game,
    play,
    request,
    roll_back,
    stored,
    stream_seqs,
)
from tests.support.clients import KINGS, QUEENS, seqs
from tests.support.random_games import random_move, random_setup
from tests.support.tables import DRAW, discard, undo


@pytest.mark.parametrize("seed", range(2))
def test_cached_state_equals_a_full_replay_under_random_play(deployment, redis, clock, seed):
    rng = Random(seed)
    web, worker = deployment.commands(), deployment.commands(whole_logs=True)
    setup = random_setup(rng, "hand_and_foot", minimums=[0, 0])
    game = stored(web, setup, seed=rng.randbytes(32))
    model = Ledger(setup, game.seed, game.match.id, clock.now)

    while (turn := model.match.turn) and model.match.version < 150:
        clock.advance(1)
        model.now = clock.now
        wants_undo = model.match.takebacks and rng.random() < 0.25
        move = random_move(rng, [undo()] if wants_undo else legal_moves(model.match, turn.seat))
        model.play(turn.seat, move)
        assert (
            request(rng.choice([web, worker]), game, move, seat=turn.seat).game.match == model.match
        )
        # Each looks only now and then, so that it falls behind by any number of entries.
        if rng.random() < 0.3:
            after = rng.randrange(max(0, model.match.version - 8), model.match.version)
            seen = load(web, game)
            assert seen.match == model.match
            assert web.store.reader.entries(seen, after, 9) == [
                entry for entry in model.log if entry["seq"] > after
            ]
        if rng.random() < 0.3:
            seen = load(worker, game)
            assert (seen.match, list(seen.recent)) == (model.match, model.log)

    assert len(model.log) < len(model.history)
    assert stream_seqs(redis, game) == seqs(model.log)
    cold = deployment.commands()
    assert load(cold, game).match == load(web, game).match == fold(model.log)
    assert cold.store.reader.history(load(cold, game)) == model.history


@pytest.mark.parametrize("cached_after", range(1, 5))
def test_a_process_that_cached_an_undone_entry_forgets_it(here, there, cached_after):
    game = new_game(here)
    moves = [DRAW, KINGS, QUEENS, undo("move"), undo("move")]
    drawn = play(here, game, DRAW).match.table
    for number, move in enumerate(moves[1:], 1):
        if number == cached_after:
            load(there, game)
        play(here, game, move)
    assert load(there, game).match.table == load(here, game).match.table == drawn


def test_a_cached_game_that_was_deleted_is_not_found(here, there):
    game = new_game(here)
    endings.delete_game(there, game.match.id)
    with pytest.raises(GameNotFound):
        load(here, game)


@pytest.mark.parametrize(
    "since",
    [[], [discard("4C")], [discard("5C"), DRAW]],
    ids=["behind the cache", "at the same seq", "past it"],
)
def test_entries_that_a_failover_lost_are_lost_to_the_cache_too(here, there, redis, since):
    game = play(here, new_game(here), DRAW)
    replica = contents(redis)
    play(here, game, KINGS)
    roll_back(redis, replica)
    for move in since:
        request(there, game, move, seat=load(there, game).match.turn.seat)
    assert load(here, game).match == load(there, game).match
    assert load(here, game).match.version == 2 + len(since)


def test_a_change_beside_the_log_reaches_a_cached_game(here, there):
    game = new_game(here)
    endings.erase_player(there, "u-0")
    assert [occupant.name for occupant in load(here, game).info.occupants] == [None, "Player 1"]


def cached(commands, games):
    return [bool(commands.store.cache.get(game.match.id)) for game in games]


def test_the_cache_is_bounded_and_what_it_drops_is_replayed(deployment):
    commands = deployment.commands(cache_size=2)
    games = [play(commands, new_game(commands), DRAW) for _ in range(3)]
    assert cached(commands, games) == [False, True, True]
    assert load(commands, games[0]).match == games[0].match


def resigned_game(commands):
    return play(commands, new_game(commands), {"type": "resign"})


def test_games_that_end_do_not_push_out_one_in_play(deployment):
    commands = deployment.commands(cache_size=20)
    in_play = new_game(commands)
    ended = [resigned_game(commands) for _ in range(21)]
    assert cached(commands, [in_play, *ended]) == [True, *[False] * 19, True, True]


def test_finished_games_that_are_read_later_may_fill_the_cache(deployment):
    commands = deployment.commands(cache_size=20)
    ended = [resigned_game(commands) for _ in range(20)]
    for game in ended * 2:
        assert load(commands, game).match == game.match
    assert cached(commands, ended) == [True] * 20


def test_a_game_that_was_handed_out_never_changes(here):
    game = play(here, new_game(here), DRAW, KINGS)
    copy = game.match.copy()
    play(here, game, QUEENS, undo(), discard("4C"))
    assert game.match == copy


def test_a_log_with_a_hole_is_called_damaged_and_can_still_be_deleted(here, there, redis):
    game = play(here, new_game(here), DRAW, KINGS)
    redis.xdel(keys.own("log", game.match.id), "2-0")
    with pytest.raises(CorruptGame, match="entry 2"):
        load(there, game)
    endings.delete_game(there, game.match.id)
    assert contents(redis) == {}
