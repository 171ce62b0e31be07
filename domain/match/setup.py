"""The settings of a match, which its first event records in full."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from cardledger.domain.cards import Card
from cardledger.domain.events import GameCreated, OnTimeout, SeatSetup
from cardledger.domain.game import Game
from cardledger.domain.games import GAMES, rules_of
from cardledger.domain.options import resolve_options
from cardledger.domain.refusal import InvalidRequest
from cardledger.domain.shapes import Options


@dataclass(frozen=True)
class Setup:
    game: Game
    options: Options
    seats: Sequence[SeatSetup]
    turn_seconds: int | None
    stacked_decks: Sequence[Sequence[Card]]
    on_timeout: OnTimeout = "resign"

    @property
    def sides(self) -> list[list[int]]:
        """The seats of each team, or each seat on its own."""
        return self.game.sides(self.options, len(self.seats))

    @classmethod
    def of(
        cls,
        game: str,
        seats: Sequence[SeatSetup],
        *,
        preset: str | None = None,
        options: Mapping[str, object] | None = None,
        turn_seconds: int | None = None,
        stacked_decks: Sequence[Sequence[Card]] = (),
        rules_version: int | None = None,
        on_timeout: OnTimeout = "resign",
    ) -> Self:
        """Fill in the preset's options. Raises InvalidRequest for a game that can't be played."""
        rules = GAMES[game] if rules_version is None else rules_of(game, rules_version)
        players = len(seats)
        require_players(rules, players)
        preset = rules.presets[0] if preset is None else preset
        resolved = resolve_options(rules.options, options or {}, preset, players, rules.presets)
        rules.check_options(resolved, players)
        _check_stacked_decks(rules, resolved, stacked_decks)
        return cls(rules, resolved, seats, turn_seconds, stacked_decks, on_timeout)

    @classmethod
    def recorded_in(cls, created: GameCreated) -> Self:
        return cls(
            rules_of(created["game"], created["rules_version"]),
            created["options"],
            created["seats"],
            created["turn_seconds"],
            created["stacked_decks"],
            created.get("on_timeout", "resign"),
        )


def require_players(game: Game, players: object) -> None:
    if type(players) is not int or players not in game.players:
        least, most = game.players[0], game.players[-1]
        raise InvalidRequest(
            ("seats",), f"{game.title} takes {least} to {most} players, not {players!r}."
        )


def require_level(game: Game, level: str, path: tuple[str | int, ...]) -> None:
    """For a new bot. A log may name a level whose plug-in is not installed here."""
    if level not in game.bots:
        raise InvalidRequest(path, f"The levels of {game.title} are {', '.join(game.bots)}.")


def _check_stacked_decks(game: Game, options: Options, decks: Sequence[Sequence[Card]]) -> None:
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
