"""Games with known cards. Ada's seat is open for a browser, and Bo plays through the API."""

API_KEY = "the-operators-key"

# Ada's hand and foot, Bo's hand and foot, and the top of the stock.
HAND_AND_FOOT = """
    KH KS KD 5C 5D 5H 9C 4H   KC KH KS KD 2C
    9H 4C 4D 6C 6D 7C 7D 8C   10C 10D 10H 10S JC
    5S 9D JD JH
"""
# Ada's hand, Bo's hand, and the top of the stock.
GO_FISH = "7H 7S KD 2C 10C   7D 2H 10D 9S 4C   AS"


class Game:
    def __init__(self, client, created):
        self.client = client
        self.id = created["id"]
        self.invite_code = created["invite_code"]
        self.tokens = created["seat_tokens"]
        self.spectator_token = created["spectator_token"]

    def read(self, path="", seat=1):
        return self._ask("GET", path, seat)

    def play(self, kind, seat=1, **details):
        return self._ask("POST", "/moves", seat, json={"type": kind, **details})["view"]

    def _ask(self, method, path, seat, **more):
        headers = {"Authorization": f"Bearer {self.tokens[seat]}"}
        reply = self.client.request(method, f"/v1/games/{self.id}{path}", headers=headers, **more)
        return reply.raise_for_status().json()


class Deals:
    def __init__(self, operator):
        self.operator = operator

    def create(self, game, deck="", seats=None, **settings):
        seats = seats or [{"kind": "open"}, {"kind": "human", "name": "Bo"}]
        body = {"game": game, "seats": seats, "stacked_decks": [deck.split()], **settings}
        created = self.operator.post("/v1/games", json=body).raise_for_status().json()
        return Game(self.operator, created)

    def go_fish(self, ada, **settings):
        game = self.create("go_fish", GO_FISH, **settings)
        ada.join(game.invite_code)
        return game

    def hand_and_foot(self, ada, **options):
        options = {"hand_size": 8, "foot_size": 5, "minimums": [50], **options}
        game = self.create("hand_and_foot", HAND_AND_FOOT, options=options)
        ada.join(game.invite_code)
        return game


def ask_bo(ada, card):
    ada.pick(card)
    ada.move("Ask Bo")


def first_turns(ada, game):
    """Leaves Ada on turn and opened, holding two 9s, with `4H 9H` in the train."""
    ada.move("Draw")
    ada.pick("KH KS KD 5C 5D 5H 5S")
    ada.move("Open 50/50")
    ada.pick("4H")
    ada.move("Discard")
    game.play("draw")
    game.play("discard", card="9H")
    ada.waits_for_turn()


def meld_every_card(ada, game):
    """Leaves Ada with an empty foot, a natural book and no other."""
    first_turns(ada, game)
    ada.move("Take from the 9 of hearts")
    ada.pick("9C 9D 9H")
    ada.move("Meld")
    ada.sees(".nearest", "In foot")
    ada.pick("KC KD KH KS")
    ada.move("Meld")
    ada.pick("2C")
    ada.move("Add to Meld of 5s: 4 cards, 0 wild")
