"""Every pair of operations on a chain of rematches, interleaved and cut short at each Redis call.

The games must end up as if one operation had followed the other, and whatever was acknowledged
must hold.
"""

from contextlib import suppress
from functools import partial
from itertools import combinations_with_replacement, count, product
from random import Random

import pytest

from cardledger.service.application.command_handler import CommandHandler
from cardledger.service.application.schedule import Lifetimes
from cardledger.service.store import keys
from cardledger.service.store.backend import Backend
from cardledger.service.store.errors import GameNotFound
from cardledger.service.store.store import Store
from tests.store.chains import ADA, CHAINS, RETENTION_DAYS, issue
from tests.support.redis_builds import ON_PATH
from tests.support.stepping import Run, stepped

SEED = 11


class Bench:
    """A chain in Redis, which can be put back as it was, and two processes to work on it."""

    def __init__(self, url, redis, clock, make_chain):
        redis.flushall()
        lifetimes = Lifetimes(retention_days=RETENTION_DAYS)
        self.here, self.there, self._observer = (
            CommandHandler(Store(stepped(Backend.at(url)), tags=1), lifetimes) for _ in range(3)
        )
        self._redis = redis
        self.chain = make_chain(self._observer, clock)
        self._ids = self.chain.ids()
        self._probed = set()
        self._saved, self._saved_games = self._dumped(), self.games()
        # Restoring may change the order of a hash's fields.
        self.reset()
        self._restored = self._dumped()

    def reset(self):
        restores = [("RESTORE", key, 0, dumped) for key, dumped in self._saved.items()]
        self._observer.store.backend.send(keys.TAG_COUNT, [("FLUSHALL",), *restores])
        # One process knows the games and the other does not, so both paths are taken.
        for game_id in self._ids:
            self.here.store.cache.drop(game_id)
            self.there.store.cache.drop(game_id)
        for game in self._saved_games.values():
            self.here.store.cache.put(game)

    def is_untouched(self):
        return self._dumped() == self._restored

    def _dumped(self):
        return {key: self._redis.dump(key) for key in self._redis.scan_iter(count=1000)}

    def start(self, first, second):
        self.reset()
        return Run(partial(first.on, self.here)), Run(partial(second.on, self.there))

    def games(self):
        """By their places in the chain."""
        found = {}
        for place, game_id in enumerate(self._ids):
            with suppress(GameNotFound):
                found[place] = self._observer.store.reader.load(game_id)
        return found

    def state(self, games=None):
        """All that is stored, apart from what is random."""
        described = [
            (
                place,
                game.match.version,
                game.match.status,
                tuple(seat.kind for seat in game.match.seats),
                (game.info.occupants, game.info.rematch_id, game.info.rematch_of),
            )
            for place, game in (self.games() if games is None else games).items()
        ]
        return tuple(described), frozenset(self._observer.store.backend.call("KEYS", "*"))

    def judge(self, story, operations, runs, serial_states=None):
        """It changes the games, so it comes last."""
        games = self.games()
        pairs = zip(operations, runs, strict=True)
        acknowledged = [(operation, run.result) for operation, run in pairs if run.succeeded]
        may_rejoin = any(operation.kind == "join" for operation in operations)
        if any(operation.kind == "erase" for operation, _ in acknowledged) and not may_rejoin:
            for place, game in games.items():
                named = game.info.occupants[0]
                assert named.name != ADA.name, f"game {place} keeps her name after {story}"
                assert named.player_id is None, f"game {place} keeps her id after {story}"
        for operation, done in acknowledged:
            if operation.kind == "revoke":
                for place, game in _hers(games).items():
                    held = place < operation.place or _seat(game).oldest_token >= done.number
                    assert held, f"a revoked token opens game {place} after {story}"
        state = self.state(games)
        assert serial_states is None or state in serial_states, f"no order explains {story}"
        if state not in self._probed:
            self._probed.add(state)
            self._revoke_in_the_last(story, _hers(games))
        return state

    def _revoke_in_the_last(self, story, games):
        if games and (last := games[max(games)]).match.seats[0].kind == "human":
            number = issue(last, self._observer, None, revoke=True).number
            newest = max(_seat(game).newest_token for game in games.values())
            assert number > newest, f"a revocation gives out an old token after {story}"

    def in_turn(self, first, second):
        """The state after one has followed the other."""
        runs = self.start(first, second)
        for run in runs:
            run.finish()
        story = f"{first}, and then {second}"
        return self.judge(story, (first, second), runs)


def _seat(game):
    return game.info.occupants[0]


def _hers(games):
    return {place: game for place, game in games.items() if game.match.seats[0].kind != "bot"}


@pytest.fixture(params=CHAINS)
def bench(request, running_build, clock):
    # One build only, since these tests are long.
    return Bench(*running_build(ON_PATH), clock, CHAINS[request.param])


def _stopped_at_each_call(bench, first, second):
    """The two runs, with the first one call further on each time, and the second not begun."""
    for made in count(1):
        runs = bench.start(first, second)
        if runs[0].step(made).dead:
            return
        yield made, runs


def test_any_two_operations_at_once_act_as_one_after_the_other(bench):
    rng = Random(SEED)
    for pair in combinations_with_replacement(bench.chain.operations(), 2):
        orders = dict.fromkeys([pair, pair[::-1]])
        serial_states = {bench.in_turn(*order) for order in orders}

        for first, second in orders:
            for made, runs in _stopped_at_each_call(bench, first, second):
                runs[1].finish()
                runs[0].finish()
                story = f"{second} ran behind call {made} of {first}"
                bench.judge(story, (first, second), runs, serial_states)

        runs, turns = bench.start(*pair), ""
        while not all(run.dead for run in runs):
            turns += rng.choice("01")
            runs[int(turns[-1])].step()
        story = f"{pair[0]} and {pair[1]} took the turns {turns}"
        bench.judge(story, pair, runs, serial_states)


def test_what_is_acknowledged_holds_among_deaths_and_lost_replies(bench):
    rng = Random(SEED)
    for pair in product(bench.chain.operations(), repeat=2):
        runs, turns = bench.start(*pair), []
        while not all(run.dead for run in runs):
            who = rng.choice([number for number, run in enumerate(runs) if not run.dead])
            [fate] = rng.choices([Run.step, Run.lose_reply, Run.kill], [10, 5, 1])
            fate(runs[who])
            turns.append(f"{who}:{fate.__name__}")
        story = f"{pair[0]} and {pair[1]} went {' '.join(turns)}"
        bench.judge(story, pair, runs)


def test_an_operation_that_dies_does_all_or_nothing_and_its_repeat_completes_it(bench):
    operations = bench.chain.operations()
    for dying in operations:
        bench.start(dying, dying)[0].finish()
        whole = bench.state()

        for made, (run, _) in _stopped_at_each_call(bench, dying, dying):
            run.kill()
            # Then whatever runs beside it meets one of the serial orders, which are tested above.
            if bench.is_untouched() or bench.state() == whole:
                continue
            # It takes one game at a time, since a player's games have no tag in common.
            assert dying.kind == "erase", f"{dying} is half done after call {made}"
            for other in operations:
                again, between = bench.start(dying, other)
                again.step(made).kill()
                runs = between.finish(), Run(partial(dying.on, bench.here)).finish()
                story = f"{dying} died after call {made}, {other} ran, and it was repeated"
                bench.judge(story, (other, dying), runs)
