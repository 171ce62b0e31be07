"""Archived games with whatever result a test needs. Only their first entry is real."""

from itertools import count

from cardledger.domain.ledger.memory import Ledger
from cardledger.domain.match.setup import Setup
from cardledger.domain.match.view import summary
from cardledger.service.history.games import ArchivedGame
from cardledger.service.history.packing import pack_log
from cardledger.service.store.stored import GameInfo, Occupant

_SEED = bytes(32)
_numbers = count()


def result(*seats, game="go_fish", resigned=(), reason="completed", options=None, **info):
    """Each seat is a player's id and score. An id such as `bot:hard` is a bot."""
    kinds = [
        {"kind": "bot", "level": who[4:]} if who and who.startswith("bot:") else {"kind": "human"}
        for who, _ in seats
    ]
    ledger = Ledger(Setup.of(game, kinds, options=options or {}), _SEED, f"g{next(_numbers)}", 0)
    scores = [score for _, score in seats]
    playing = [seat for seat in range(len(seats)) if seat not in resigned]
    best = max((scores[seat] for seat in playing), default=None)
    winners = [seat for seat in playing if scores[seat] == best]
    outline = summary(ledger.match) | {
        "status": "finished",
        "result": {"winners": winners, "scores": scores, "reason": reason},
    }
    for seat in resigned:
        outline["seats"][seat]["resigned"] = True
    occupants = tuple(
        Occupant(who.title(), who) if who and kind["kind"] == "human" else Occupant()
        for (who, _), kind in zip(seats, kinds, strict=True)
    )
    details = GameInfo(_SEED.hex(), "key", occupants, **info)
    return ArchivedGame(outline, details, ledger.match.head, pack_log(ledger.record()["entries"]))
