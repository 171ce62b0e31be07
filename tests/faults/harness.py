"""Playing games through a series of faults, and judging what came of it."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from random import Random
from typing import NamedTuple

from tests.faults.faults import BREAK_CONNECTIONS, FAULTS
from tests.faults.history import broken_in_the_archive, with_a_regular
from tests.faults.matchmaking import Seekers
from tests.faults.receiver import webhooks_owed
from tests.faults.stage import staged
from tests.support import promises
from tests.support.club import TABLES, Club
from tests.support.processes import eventually

_CALM_SECONDS = 0.3
# Enough for a lease to run out, and then for several retries.
_WEBHOOK_SECONDS = 60


class Episode(NamedTuple):
    fault: Callable
    began: float
    # When its cause was gone, and when every game in play had moved since.
    recovered: float
    resumed: float

    def covers(self, attempt):
        return attempt.ended >= self.began and attempt.began <= self.resumed


@dataclass
class Outcome:
    club: Club
    # How often each webhook arrived.
    webhooks: dict
    tickets: dict
    episodes: list = field(default_factory=list)
    complaints: list = field(default_factory=list)
    attempts_judged: int = 0


def schedule(seed, count):
    """Shuffled rounds of every kind, so that even a short run has them all."""
    rng = Random(seed)

    def rounds():
        while True:
            yield from rng.sample(FAULTS, len(FAULTS))

    return list(islice(rounds(), count))


def run(folder, seed, faults, source=None, on_episode=lambda _episode: None, *, stop_early=True):
    """The seed fixes the faults, but not their timing."""
    with (
        staged(folder, source) as stage,
        Club([stage.server.url], seed, with_a_regular(TABLES)) as club,
        Seekers(club.client, seed) as seekers,
    ):
        outcome = Outcome(club, stage.receiver.arrived, seekers.tickets)
        if stuck := club.await_progress(promises.RESUME_SECONDS):
            outcome.complaints += _not_resumed(stuck, "the start")
        for number, fault in enumerate(faults):
            time.sleep(_CALM_SECONDS)
            outcome.complaints += _failures_without_a_fault(outcome)
            # A forked game may never finish, so this can't wait for the end.
            if stop_early:
                outcome.complaints += (it for game in club.games for it in promises.forks_in(game))
            if outcome.complaints and stop_early:
                return outcome
            began = time.time()
            fault(stage, Random(f"{seed}:{number}"))
            recovered = time.time()
            stuck = club.await_progress(promises.RESUME_SECONDS)
            outcome.episodes.append(Episode(fault, began, recovered, time.time()))
            outcome.complaints += _not_resumed(stuck, f"fault {number + 1}, {fault.__name__}")
            on_episode(outcome.episodes[-1])
        if not (outcome.complaints and stop_early):
            seekers.finish()
            club.finish()
            outcome.complaints += seekers.broken(club)
            stage.side_games.update(game["id"] for game in seekers.games(club))
            club.older_games |= stage.side_games
            outcome.complaints += promises.broken_by(club)
            outcome.complaints += broken_in_the_archive(stage, club)
            outcome.complaints += _failures_without_a_fault(outcome)
            outcome.complaints += missing_webhooks(club.games, outcome.webhooks, _WEBHOOK_SECONDS)
        return outcome


def missing_webhooks(games, arrived, seconds):
    owed = {hook for game in games if game.record for hook in webhooks_owed(game.record)}
    with suppress(AssertionError):
        eventually(lambda: all(hook in arrived for hook in owed), seconds)
    return [f"the webhook {hook} never arrived" for hook in owed if hook not in arrived]


def _not_resumed(stuck, after):
    return [f"{game_id} did not resume after {after}" for game_id in stuck]


def _failures_without_a_fault(outcome):
    for attempt in outcome.club.client.attempts[outcome.attempts_judged :]:
        outcome.attempts_judged += 1
        if attempt.status in (None, 503):
            faults = {episode.fault for episode in outcome.episodes if episode.covers(attempt)}
            if attempt.status and not faults:
                yield (
                    f"{attempt.what} got a 503 while nothing was wrong, "
                    f"after {attempt.seconds:.1f} s: {attempt.problem}"
                )
            elif not attempt.status and not faults.intersection(BREAK_CONNECTIONS):
                yield f"{attempt.what} was never answered, though no web process was killed"
