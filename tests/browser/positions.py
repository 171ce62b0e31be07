"""Games of Hand and Foot that are played through the API to where a test begins."""

from itertools import chain, islice

from cardledger.domain.cards import SUITS
from tests.support.tables import cards

NAMES = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")


def seated(ada, deals, hands, stock="", players=2, preset="family", clock=None, **options):
    """Ada at a game in which any seat can also move through the API.

    `hands` is each seat's hand and foot in turn, with bars between. Later ones may be left out.
    `clock` is the seconds for a turn.
    """
    piles = [cards(pile) for pile in hands.split("|")]
    hand, foot = len(piles[0]), len(piles[1]) if piles[1:] else 5
    spare = iter([rank + suit for rank in ("4", "6", "8", "10") for suit in SUITS] * 8)
    sizes = ([hand, foot] * players)[len(piles) :]
    deck = [*chain(*piles), *islice(spare, sum(sizes)), *cards(stock)]
    seats = [{"kind": "human", "name": name} for name in NAMES[:players]]
    options = {"hand_size": hand, "foot_size": foot, "packs": 8, "starter": "seat_0", **options}
    settings = {"preset": preset, "options": options} | ({"turn_seconds": clock} if clock else {})
    game = deals.create("hand_and_foot", " ".join(deck), seats, **settings)
    ada.enter(f"/#/game/{game.id}", game.tokens[0])
    return game


def play_for(ada, game, *moves):
    """Makes moves through the API for whoever is on turn, and waits until Ada sees them."""
    view = game.read()
    for move in moves:
        details = dict(move)
        view = game.play(details.pop("type"), view["turn"], **details)
    ada.page.wait_for_selector(f"main[aria-busy=false][data-version='{view['version']}']")
