"""The provably fair shuffle. docs/records.md gives the recipe for other languages."""

from collections.abc import Iterable, Sequence
from hashlib import sha256

from cardledger.domain.cards import Card, in_order, remove

SEED_BYTES = 32


def commitment_to(seed: bytes) -> str:
    return sha256(seed).hexdigest()


def shuffle_key(seed: bytes, entropies: Iterable[str]) -> str:
    """Mix every seat's entropy into the seed, so that no one party chooses the decks."""
    digests = b"".join(sha256(entropy.encode()).digest() for entropy in entropies)
    return sha256(seed + digests).hexdigest()


def shuffled(cards: Sequence[Card], key: str, round_number: int) -> list[Card]:
    prefix, positions = f"{key}:{round_number}:".encode(), range(len(cards))
    tags = [sha256(prefix + b"%d" % position).digest() for position in positions]
    return [cards[position] for position in sorted(positions, key=tags.__getitem__)]


def reshuffled(cards: Iterable[Card], key: str, number: int) -> list[Card]:
    """A game's `number`th reshuffle. The order in which the cards were played has no effect."""
    return shuffled(in_order(cards), f"{key}:reshuffle", number)


def drawn_seat(players: int, key: str) -> int:
    """The seat that would come to the top if the seats were a deck."""
    return int(shuffled([str(seat) for seat in range(players)], f"{key}:starter", 1)[0])


def stacked(deck: Sequence[Card], top: Sequence[Card]) -> list[Card]:
    """Move the first copy of each card in `top` to the top of the deck, in that order."""
    rest = list(deck)
    remove(rest, top)
    return [*top, *rest]
