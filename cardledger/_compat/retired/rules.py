"""Parts of the rules that declarations have replaced."""

from collections.abc import Mapping
from typing import Any

from cardledger.domain.game import MATCH_EVENTS, Game
from cardledger.domain.games import GAMES
from cardledger.domain.hand_and_foot.view import View
from cardledger.domain.ledger.chain import canonical, link
from cardledger.domain.visibility import Shown

FACE_DOWN = Shown(public=("seat", "count"), private=("cards",))


def visibility_in(game: str) -> Mapping[str, Shown]:
    return GAMES[game].visibility


def _own_visibility(game: Game) -> dict[str, Shown]:
    return {kind: shown for kind, shown in game.visibility.items() if kind not in MATCH_EVENTS}


GO_FISH_VISIBILITY = _own_visibility(GAMES["go_fish"])
HAND_AND_FOOT_VISIBILITY = _own_visibility(GAMES["hand_and_foot"])


def chain_hash(seed: bytes, previous: str, unhashed: Mapping[str, object]) -> str:
    return link(seed, previous, canonical(unhashed))


def listed(view: View, kind: str) -> list[Any]:
    return [move for move in view["legal_moves"] if move["type"] == kind]
