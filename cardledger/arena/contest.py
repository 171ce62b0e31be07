"""A challenger against a rival, with every deal played from every side."""

import signal
from collections.abc import Generator
from dataclasses import dataclass
from multiprocessing import Pool
from statistics import fmean

from cardledger.arena.play import play_game
from cardledger.arena.tally import Tally
from cardledger.domain.events import SeatSetup
from cardledger.domain.match.setup import Setup
from cardledger.domain.shapes import Options

DEALS_PER_TASK = 4


@dataclass(frozen=True)
class Contest:
    """The challenger plays one side, a seat or a team, and the rival plays all the others."""

    game: str
    challenger: str
    rival: str
    players: int
    preset: str
    options: Options
    seed: int

    def setup(self) -> Setup:
        seats = [SeatSetup(kind="bot")] * self.players
        return Setup.of(self.game, seats, preset=self.preset, options=self.options)

    @property
    def sides(self) -> int:
        return len(self.setup().sides)

    def play_deal(self, number: int) -> Tally:
        setup, tally = self.setup(), Tally()
        sides = setup.sides
        for side in sides:
            levels = [self.challenger if it in side else self.rival for it in range(self.players)]
            played = play_game(setup, levels, f"{self.seed}:{number}")
            result = played.ledger.match.result
            assert result
            winners = [it for it in sides if any(seat in result["winners"] for seat in it)]
            score = result["scores"][side[0]]
            rival_scores = [result["scores"][other[0]] for other in sides if other != side]
            tally.add(
                Tally(
                    games=1,
                    wins=(side in winners) / len(winners),
                    ties=len(winners) > 1,
                    margin=score - fmean(rival_scores),
                    thinking=played.thinking,
                    failures=played.failures,
                )
            )
        return tally

    def play(self, deals: int, jobs: int) -> Generator[Tally, None, None]:
        """Each deal's tally, in order, so that the figures don't depend on `jobs`."""
        if jobs == 1:
            yield from map(self.play_deal, range(deals))
            return
        # Ctrl-C reaches the workers too. They ignore it, and leaving the pool ends them.
        with Pool(min(jobs, deals), signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
            yield from pool.imap(self.play_deal, range(deals), DEALS_PER_TASK)
