"""Keeping a game's earlier rules, for the logs that began with them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import wraps
from typing import Any

from cardledger.domain.game import Game, Strategy
from cardledger.domain.opponents import Opponent, as_opponent
from cardledger.domain.shapes import Entry, TurnView


def without_options(game: Game, fixed: Mapping[str, object]) -> Game:
    """The game as it was before it had these options, when it always played by these values.

    Its logs and views don't name them. Its rules and bots are given them, and so need no branch.
    """

    def whole(options: Any) -> Any:
        return {**fixed, **options}

    def told(think: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(think)
        def with_all_options(view: TurnView, log: Sequence[Entry], last: Any) -> Any:
            return think({**view, "options": whole(view["options"])}, log, last)

        return with_all_options

    def told_bot(strategy: Strategy) -> Strategy:
        bot = as_opponent(strategy)
        return Opponent(told(bot.choose), bot.version, bot.regret and told(bot.regret))

    return replace(
        game,
        options=[option for option in game.options if option.name not in fixed],
        deck=lambda options: game.deck(whole(options)),
        rounds=lambda options: game.rounds(whole(options)),
        sides=lambda options, players: game.sides(whole(options), players),
        new_table=lambda options, players: game.new_table(whole(options), players),
        check_options=lambda options, players: game.check_options(whole(options), players),
        bots={level: told_bot(strategy) for level, strategy in game.bots.items()},
    )
