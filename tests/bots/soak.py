"""Bot games under random house rules: `python -m tests.bots.soak 2000`."""

import sys
from collections import Counter
from random import Random

from tqdm import trange

from cardledger.arena.play import play_game
from cardledger.arena.tally import percentile
from cardledger.domain.game import LEVELS
from cardledger.domain.games import GAMES
from cardledger.domain.values import Between, ListOf
from cardledger.testing.sampling import random_value
from tests.support.random_games import random_setup


def bot_game(game, seed):
    """Random options, players and levels. A stall raises, and an illegal move is a failure."""
    rng = Random(seed)
    # Further rounds would only repeat these, at three times the cost.
    minimums = random_value(rng, ListOf(Between(0, 300), length=Between(1, 2)))
    fixed = {"minimums": minimums} if game == "hand_and_foot" else {}
    if fixed and rng.random() < 0.1:
        fixed["target_score"] = rng.randint(1, 3000)
    if fixed and rng.random() < 0.2:
        fixed |= {"teams": True, "ask_partner": True, "natural_books": 1, "unnatural_books": 1}
    setup = random_setup(rng, game, seat={"kind": "bot"}, **fixed)
    return play_game(setup, [rng.choice(LEVELS) for _ in setup.seats], str(seed))


def mishaps(played):
    """Fallbacks, and signs of a bot going round in circles."""
    events = [event for entry in played.ledger.history for event in entry["events"]]
    return played.failures + [
        event.get("reason", event["type"])
        for event in events
        if event["type"] == "undo_required" or event.get("reason") == "stalemate"
    ]


def main(games):
    found, moves, thinking = [], 0, {}
    for seed in trange(games, disable=None):
        game = list(GAMES)[seed % len(GAMES)]
        played = bot_game(game, seed)
        found += [f"{game}, seed {seed}: {mishap}" for mishap in mishaps(played)]
        moves += len(played.ledger.history) - 1
        for level, times in played.thinking.items():
            thinking.setdefault((game, level), Counter()).update(times)
    print(f"{games:,} games, {moves:,} moves, {len(found)} mishaps", *found, sep="\n")
    for (game, level), times in sorted(thinking.items()):
        p99, most = percentile(times, 99) / 1000, max(times) / 1000
        print(f"{game} {level}: p99 {p99:.2f} ms, slowest {most:.2f} ms")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1])))
