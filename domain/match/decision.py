"""What the rules decide, before it is numbered, timed and hashed into an entry."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any, NamedTuple, Self

from cardledger.domain.cards import Card
from cardledger.domain.events import EndReason, GameFinished
from cardledger.domain.game import Draft
from cardledger.domain.match.setup import Setup
from cardledger.domain.match.state import Match
from cardledger.domain.refusal import Refusal
from cardledger.domain.shapes import BotMark, By, Event, Move
from cardledger.domain.shuffle import drawn_seat, reshuffled, shuffle_key, shuffled, stacked


class Decision(NamedTuple):
    events: list[Event]
    by: By = "server"
    seat: int | None = None
    move: Move | None = None


class BotDecision(Decision):
    """One that says which bot chose its move. Programs unpack a Decision, so that is no field."""

    bot: BotMark

    @classmethod
    def of(cls, decision: Decision, bot: BotMark) -> Self:
        marked = cls(*decision)
        marked.bot = bot
        return marked


def new_draft(
    setup: Setup, table: Any, seed: bytes, entropies: Sequence[str], reshuffles: int = 0
) -> Draft:
    """`reshuffles` is how many the game has had. Each has a number, so no two are alike."""
    numbers = count(reshuffles + 1)

    def deck_of(round_number: int) -> list[Card]:
        key = shuffle_key(seed, entropies)
        deck = shuffled(setup.game.deck(setup.options), key, round_number)
        if round_number > len(setup.stacked_decks):
            return deck
        return stacked(deck, setup.stacked_decks[round_number - 1])

    def reshuffle(cards: Iterable[Card]) -> list[Card]:
        return reshuffled(cards, shuffle_key(seed, entropies), next(numbers))

    def draw_seat() -> int:
        return drawn_seat(len(setup.seats), shuffle_key(seed, entropies))

    return Draft(setup.game, table, deck_of, reshuffle, draw_seat)


def game_finished(reason: EndReason, scores: list[int], contenders: Sequence[int]) -> GameFinished:
    """The last event of a game. The best scores among `contenders` share the win."""
    best = max((scores[seat] for seat in contenders), default=None)
    winners = [seat for seat in contenders if scores[seat] == best]
    return {"type": "game_finished", "winners": winners, "scores": scores, "reason": reason}


def require_unfinished(match: Match) -> None:
    if match.status == "finished":
        raise Refusal("game_over", "The game is over.")
