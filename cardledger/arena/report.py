"""A contest's results as text."""

from cardledger.arena.contest import Contest
from cardledger.arena.tally import Tally, interval, percentile

_ROW = "{:<12}{:>8}{:>18}{:>12}{:>12}"


def report(contest: Contest, tally: Tally) -> str:
    options = "".join(f", {name}={value}" for name, value in contest.options.items())
    sides, rivals = contest.sides, contest.sides - 1
    rival = f"{contest.rival} x{rivals}" if rivals > 1 else contest.rival
    return "\n".join(
        [
            f"{contest.setup().game.title}, {contest.preset}{options}, {contest.players} players",
            f"{tally.games:,} games: {tally.games // sides:,} deals from seed {contest.seed}, "
            f"each played from {'both' if sides == 2 else f'all {sides}'} sides",
            "",
            _ROW.format("bot", "wins", "95% interval", "median", "p99"),
            _row(contest.challenger, contest.challenger, tally.wins, tally),
            _row(rival, contest.rival, tally.games - tally.wins, tally),
            "",
            f"Mean lead of {contest.challenger}: {tally.margin / tally.games:+,.1f}. "
            f"An equal player would win {1 / sides:.1%}.",
            f"Ties: {tally.ties:,}, each split among its winners. Times are CPU time per move.",
            f"Fallback moves: {len(tally.failures):,}.",
        ]
    )


def _row(name: str, level: str, wins: float, tally: Tally) -> str:
    low, high = interval(wins, tally.games)
    times = [f"{percentile(tally.thinking[level], percent) / 1000:.2f} ms" for percent in (50, 99)]
    return _ROW.format(name, f"{wins / tally.games:.1%}", f"{low:.1%} to {high:.1%}", *times)
