"""What may be played, and what comes of it."""

from typing import get_args

from cardledger.kit import RANK_OF, SUIT_OF, Card, Draft, Refusal, card_name, in_order
from crazy_eights.shapes import Event, Move, Play, Suit
from crazy_eights.table import Table

# Players who never change their ways could otherwise pass the same cards round for ever.
RESHUFFLES_TO_STALEMATE = 20

REFUSALS = {
    "card_not_held": "You hold no king of hearts.",
    "card_does_not_follow": "Play an eight, or follow the suit or the rank.",
    "wrong_suit": "Name a suit with an eight, and only then.",
    "must_play": "You have a card to play, so you can't draw.",
}
_POINTS = {"8": 50, "K": 10, "Q": 10, "J": 10, "A": 1}


def start(draft: Draft[Table, Event]) -> None:
    table, size = draft.table, draft.table.options["hand_size"]
    draft.shuffle(1)
    for seat in range(len(table.hands)):
        draft.emit({"type": "hand_dealt", "seat": seat, "count": size, "cards": table.stock[:size]})
    draft.emit({"type": "starter_turned", "card": table.stock[0]})
    draft.start_turn(draft.first_seat(table.options["starter"]))


def decide(draft: Draft[Table, Event], seat: int, move: Move) -> None:
    table = draft.table
    keeps_turn = _play(draft, seat, move) if move["type"] == "play" else _draw(draft, seat)
    if not table.hands[seat]:
        draft.end_game("completed")
    elif table.reshuffles >= RESHUFFLES_TO_STALEMATE:
        draft.end_game("stalemate")
    elif not keeps_turn:
        draft.start_turn((seat + 1) % len(table.hands))


def _play(draft: Draft[Table, Event], seat: int, move: Play) -> bool:
    table, card = draft.table, move["card"]
    if card not in table.hands[seat]:
        raise Refusal("card_not_held", f"You hold no {card_name(card)}.")
    if card not in _playable(table, seat):
        raise Refusal("card_does_not_follow", REFUSALS["card_does_not_follow"])
    if ("suit" in move) != (RANK_OF[card] == "8"):
        raise Refusal("wrong_suit", REFUSALS["wrong_suit"])
    suit = move.get("suit", SUIT_OF[card])
    draft.emit({"type": "card_played", "seat": seat, "card": card, "suit": suit})
    return False


def _draw(draft: Draft[Table, Event], seat: int) -> bool:
    table = draft.table
    if _playable(table, seat):
        raise Refusal("must_play", REFUSALS["must_play"])
    if not table.stock and len(table.pile) > 1:
        draft.reshuffle(table.pile[:-1])
    if not table.stock:
        return False
    draft.emit({"type": "cards_drawn", "seat": seat, "count": 1, "cards": table.stock[:1]})
    return table.options["keep_drawing"] or bool(_playable(table, seat))


def _playable(table: Table, seat: int) -> list[Card]:
    ranks = ("8", RANK_OF[table.pile[-1]])
    hand = in_order(table.hands[seat])
    return [card for card in hand if RANK_OF[card] in ranks or SUIT_OF[card] == table.suit]


def legal_moves(table: Table, seat: int) -> list[Move]:
    moves: list[Move] = []
    for card in _playable(table, seat):
        if RANK_OF[card] == "8":
            moves += [Play(type="play", card=card, suit=suit) for suit in get_args(Suit)]
        else:
            moves.append({"type": "play", "card": card})
    return moves or [{"type": "draw_card"}]


def points(card: Card) -> int:
    return _POINTS.get(RANK_OF[card]) or int(RANK_OF[card])


def scores(table: Table) -> list[int]:
    """Each card left in a hand counts against it."""
    return [-sum(map(points, hand)) for hand in table.hands]
