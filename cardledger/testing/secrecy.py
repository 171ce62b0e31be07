"""That a game leaks no hidden card. Each check yields what is wrong."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from cardledger.domain.cards import RANK_OF, Card
from cardledger.domain.ledger.memory import Ledger
from cardledger.domain.match.state import Match
from cardledger.domain.match.view import legal_moves, redact_entry, view
from cardledger.domain.refusal import Refusal
from cardledger.domain.shapes import Event
from cardledger.testing.rules import everyone_at

# A twin game is played from its start, so only short ones are.
_LONGEST_TWIN = 60


def deal_is_private(ledger: Ledger) -> Iterator[str]:
    """A card that the deal puts in one seat's view alone is in no one else's log."""
    shown = {seat: _shown(ledger.match, seat) for seat in everyone_at(ledger.match)}
    for onlooker in shown:
        told = set(_cards_in(_log_of(ledger, onlooker)))
        for seat, cards in shown.items():
            for card in (cards - shown[onlooker]) & told:
                # With several packs, it may have been another copy.
                if ledger.match.game.deck(ledger.match.setup.options).count(card) == 1:
                    yield f"The deal tells {_called(onlooker)} of {_called(seat)}'s {card}."


def views_show_only_what_was_told(ledger: Ledger) -> Iterator[str]:
    for seat in everyone_at(ledger.match):
        for card in _shown(ledger.match, seat) - set(_cards_in(_log_of(ledger, seat))):
            yield f"The view of {_called(seat)} shows {card}, which no event has shown it."


def unseen_cards_change_no_view(ledger: Ledger, rng: Random) -> Iterator[str]:
    """Two deals that have told a seat the same must give it the same view and moves."""
    decks = [it["deck"] for entry in ledger.log for it in entry["events"] if it["type"] == "dealt"]
    if len(decks) != 1 or len(ledger.history) > _LONGEST_TWIN:
        return
    everyone = everyone_at(ledger.match)
    seat = rng.choice(everyone)
    # Moving the cards of other hands soon makes their moves illegal. Moving the rest never does.
    for knowers in ([seat], everyone):
        seen = {card for knower in knowers for card in _cards_in(_log_of(ledger, knower))}
        unseen = [card for card in decks[0] if card not in seen]
        rng.shuffle(unseen)
        twin = _played_again(ledger, [card if card in seen else unseen.pop() for card in decks[0]])
        same_log = twin and _log_of(twin, seat) == _log_of(ledger, seat)
        if twin and same_log and _position(twin.match, seat) != _position(ledger.match, seat):
            yield f"The view or moves of {_called(seat)} depend on cards that it has not seen."


def move_holds_no_secret(ledger: Ledger) -> Iterator[str]:
    entry = redact_entry(ledger.match.game, ledger.history[-1], None)
    for card in set(_cards_in(entry["move"])) - set(_cards_in(entry["events"])):
        yield f"Everyone sees the move {entry['move']}, though its events hide {card}."


def undo_shows_nothing_new(before: Match, ledger: Ledger) -> Iterator[str]:
    after, entry = ledger.match, ledger.history[-1]
    if after.takebacks and after.takebacks[-1].seq == entry["seq"]:
        for card in _shown(after, entry["seat"]) - _shown(before, entry["seat"]):
            yield f"The move {entry['move']} can be undone, though it showed its player {card}."


def _played_again(ledger: Ledger, deck: list[Card]) -> Ledger | None:
    twin = Ledger(replace(ledger.match.setup, stacked_decks=[deck]), ledger.seed)
    try:
        for entry in ledger.history[1:]:
            assert entry["seat"] is not None
            assert entry["move"] is not None
            twin.play(entry["seat"], entry["move"])
    except Refusal:
        return None
    return twin


def _position(match: Match, seat: int | None) -> object:
    return view(match, seat)["table"], legal_moves(match, seat)


def _log_of(ledger: Ledger, seat: int | None) -> list[list[Event]]:
    return [redact_entry(ledger.match.game, entry, seat)["events"] for entry in ledger.history]


def _shown(match: Match, seat: int | None) -> set[Card]:
    return set(_cards_in(view(match, seat)["table"]))


def _cards_in(value: object) -> Iterator[Card]:
    if isinstance(value, str) and value in RANK_OF:
        yield value
    elif isinstance(value, list | dict):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _cards_in(inner)


def _called(seat: int | None) -> str:
    return "a spectator" if seat is None else f"seat {seat}"
