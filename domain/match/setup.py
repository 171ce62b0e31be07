"""The settings of a match, which its first event records in full."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from cardledger.domain.cards import Card
from cardledger.domain.game import Game
from cardledger.domain.games import GAMES
from cardledger.domain.options import PRESETS, resolve_options
from cardledger.domain.refusal import InvalidRequest
from cardledger.domain.shapes import Event, Json, Options

LONGEST_TURN_SECONDS = 30 * 24 * 60 * 60


@dataclass(frozen=True)
class Setup:
    game: Game[Any]
    options: Options
    # Each has a `kind` (human, bot or open), and a bot has a `level`.
    seats: Sequence[Json]
    turn_seconds: int | None
    stacked_decks: Sequence[Sequence[Card]]

    @classmethod
    def of(
        cls,
        game: str,
        seats: Sequence[Json],
        *,
        preset: str = PRESETS[0],
        options: Mapping[str, object] | None = None,
        turn_seconds: int | None = None,
        stacked_decks: Sequence[Sequence[Card]] = (),
    ) -> Self:
        """Fill in the preset's options. Raises InvalidRequest for a game that can't be played."""
        rules, players = GAMES[game], len(seats)
        if players not in rules.players:
            least, most = rules.players[0], rules.players[-1]
            raise InvalidRequest(
                ("seats",), f"{rules.title} takes {least} to {most} players, not {players}."
            )
        resolved = resolve_options(rules.options, options or {}, preset, players)
        rules.check_options(resolved, players)
        _check_stacked_decks(rules, resolved, stacked_decks)
        return cls(rules, resolved, seats, turn_seconds, stacked_decks)

    @classmethod
    def recorded_in(cls, created: Event) -> Self:
        return cls(
            GAMES[created["game"]],
            created["options"],
            created["seats"],
            created["turn_seconds"],
            created["stacked_decks"],
        )


def _check_stacked_decks(
    game: Game[Any], options: Options, decks: Sequence[Sequence[Card]]
) -> None:
    rounds = game.rounds(options)
    if len(decks) > rounds:
        raise InvalidRequest(
            ("stacked_decks",),
            f"There are {len(decks)} stacked decks, and this game deals only {rounds}.",
        )
    for index, top in enumerate(decks):
        copies = Counter(game.deck(options))
        for card in Counter(top) - copies:
            raise InvalidRequest(
                ("stacked_decks", index),
                f"The deck has {copies[card]} of {card}, and this stack asks for more.",
            )
