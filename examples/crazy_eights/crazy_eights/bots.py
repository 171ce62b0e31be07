"""Computer opponents. Each sees only its own seat's view and log."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import TypeAlias

from cardledger.kit import RANK_OF, SUIT_OF, Bot, Choice, Entry, TurnView, card_name, opponent
from crazy_eights.rules import points
from crazy_eights.shapes import Event, Move, Options, Play, TableView

View: TypeAlias = TurnView[Move, Options, TableView]
Log: TypeAlias = Sequence[Entry[Move, Event]]

DRAW: Move = {"type": "draw_card"}


@opponent(version="1.0.0")
def easy(view: View, _log: Log, rng: Random) -> Move:
    return rng.choice(_plays(view) or [DRAW])


@opponent(version="1.0.0")
def normal(view: View, _log: Log, rng: Random) -> Move:
    """Keeps its eights for last."""
    return max(_plays(view), key=lambda play: ("suit" not in play, rng.random()), default=DRAW)


@opponent(version="1.0.0")
def hard(view: View, _log: Log, _rng: Random) -> Choice[Move]:
    """Also steers to its longest suit, and sheds costly cards first."""
    held = Counter(SUIT_OF[card] for card in view["table"]["hand"] or () if RANK_OF[card] != "8")

    def appeal(play: Play) -> tuple[bool, int, int]:
        card = play["card"]
        return "suit" not in play, held[play.get("suit", SUIT_OF[card])], points(card)

    play = max(_plays(view), key=appeal, default=None)
    if play is None:
        return Choice(DRAW, lambda _names: "Draw: no card fits.")
    why = "only an eight fits" if "suit" in play else "no suit that fits is longer"
    return Choice(play, lambda _names: f"Play the {card_name(play['card'])}: {why}.")


def show_off(view: View, _log: Log, _rng: Random) -> Move:
    """Plays an eight whenever it has one."""
    return max(_plays(view), key=lambda play: "suit" in play, default=DRAW)


def _plays(view: View) -> list[Play]:
    return [move for move in view["legal_moves"] if move["type"] == "play"]


# One more level, which could as well come from another package.
SHOW_OFF = Bot("show_off", show_off, games=["crazy_eights"])
