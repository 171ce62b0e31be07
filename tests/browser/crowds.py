"""Games played a long way through the API, the same way every time. Ada has the first seat."""

import math
from random import Random

from cardledger.domain.cards import JOKER, PACK

NAMES = ("Ada", "Bo", "Christabel", "Dmitri", "Eun-ji", "Femi", "Gwendolyn", "Hal")


def sit_down(ada, game):
    ada.enter(f"/#/game/{game.id}", game.tokens[0])


def go_fish(deals, players, asks, **options):
    """After so many asks, Ada is on turn. With None, the game is over."""
    game = _create(deals, "go_fish", PACK, players, options)
    rng, view = Random(players), game.read(seat=0)
    while not view["result"]:
        if asks is not None and view["version"] > asks and view["turn"] == 0:
            break
        view = _make(game, view, rng.choice)
    return game


def hand_and_foot(deals, players, turns, *, hoards_after=math.inf, **options):
    """Ada is to draw, after so many turns each. Nobody takes the train, so it grows long.

    With `turns` None, the round is played to its end.
    After her turn number `hoards_after`, Ada melds only to open.
    """
    options = {"packs": min(max(players + 1, 5), 8), **options}
    game = _create(
        deals, "hand_and_foot", (*PACK, JOKER, JOKER) * options["packs"], players, options
    )
    rng, view = Random(players), game.read(seat=0)

    def choose(moves):
        keeps = begun > hoards_after and view["turn"] == 0 and view["table"]["sides"][0]["opened"]
        kinds = ("draw", "discard") if keeps else ("draw", "meld", "discard")
        kind = next(kind for kind in kinds if any(move["type"] == kind for move in moves))
        return rng.choice([move for move in moves if move["type"] == kind])

    begun = 0
    while not view["table"]["rounds"]:
        if view["turn"] == 0 and view["table"]["phase"] == "draw":
            if begun == turns:
                break
            begun += 1
        view = _make(game, view, choose)
    return game


def hoard(deals):
    """Ada holds 38 cards, and the train has 52. A wild book is needed, so Bo can't go out."""
    return hand_and_foot(deals, 2, 26, hoards_after=0, hand_size=15, wild_books=1)


def _create(deals, kind, cards, players, options):
    deck = Random(players).sample(cards, len(cards))
    seats = [{"kind": "human", "name": name} for name in NAMES[:players]]
    return deals.create(kind, " ".join(deck), seats, options=options)


def _make(game, view, choose):
    seat = view["turn"]
    moves = view["legal_moves"] or game.read(seat=seat)["legal_moves"]
    move = dict(choose(moves))
    return game.play(move.pop("type"), seat, **move)
