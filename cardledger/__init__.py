"""An event-sourced, provably fair backend for card games.

>>> import cardledger
>>> game = cardledger.new_game("go_fish", players=2)
>>> while game.result is None:
...     entry = game.play(game.turn, game.hint())
>>> cardledger.verify(game.record()).holds
True
"""

from importlib import import_module
from typing import TYPE_CHECKING

from cardledger._compat import importer as _importer

__all__ = ["LocalGame", "Refusal", "Verdict", "create_app", "new_game", "verify"]

if TYPE_CHECKING:
    from cardledger.domain.ledger.verify import Verdict, verify
    from cardledger.domain.refusal import Refusal
    from cardledger.embedding import create_app
    from cardledger.library import LocalGame, new_game
else:
    # Each is imported on first use, so that `cardledger verify` starts without Flask or Redis.
    _HOMES = {
        "LocalGame": "library",
        "Refusal": "domain.refusal",
        "Verdict": "domain.ledger.verify",
        "create_app": "embedding",
        "new_game": "library",
        "verify": "domain.ledger.verify",
    }

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


_importer.install()
