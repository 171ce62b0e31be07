import hashlib
import hmac

import pytest
import rfc8785

from cardledger.domain.ledger.chain import canonical
from cardledger.domain.match import hosting
from cardledger.domain.refusal import InvalidRequest
from tests.support.random_games import random_game
from tests.support.tables import SEED, dealt, discard, hand_and_foot

PACK = [rank + suit for suit in "CDHS" for rank in ["A", *map(str, range(2, 11)), "J", "Q", "K"]]
AWKWARD = [
    "",
    'a "quoted" \\ back/slash',
    "".join(map(chr, range(0x100))),
    "\u2028\u2029\ufeff\ufffd\uffff",
    "e\u0301 \u00e9 \u202eabc 牌",
    "\U0001f0cf\U0010ffff",
    "\\ud800 </script>",
]


def sha256(data):
    return hashlib.sha256(data).digest()


def by_the_recipe(unshuffled, entropies, round_number):
    key = sha256(SEED + b"".join(sha256(text.encode()) for text in entropies)).hex()
    tags = [sha256(f"{key}:{round_number}:{i}".encode()) for i in range(len(unshuffled))]
    return [card for _, card in sorted(zip(tags, unshuffled, strict=True))]


def latest_deck(table):
    [deck] = [e["deck"] for e in table.ledger.log[-1]["events"] if e["type"] == "dealt"]
    return deck


def second_deck(**settings):
    table = hand_and_foot("4C 5C", stock="", **settings)
    table.play(discard("4C"))
    return latest_deck(table)


def joined_with(*entropies):
    table = dealt("go_fish", seats=[{"kind": "open"}] * len(entropies))
    for seat in reversed(range(len(entropies))):
        table.ledger.append(hosting.join(table.match, SEED, seat, entropies[seat]))
    return table


def test_the_published_vector():
    assert latest_deck(dealt("go_fish"))[:6] == ["KD", "3H", "10H", "6S", "9C", "2D"]


def test_the_commitment_is_the_hash_of_the_seed():
    assert dealt("go_fish").view()["commitment"] == sha256(SEED).hex()


def test_every_seats_entropy_is_mixed_in_by_seat_and_not_by_arrival():
    entropies = ["first", "", "牌"]
    assert latest_deck(joined_with(*entropies)) == by_the_recipe(PACK, entropies, 1)


def test_each_round_shuffles_packs_that_end_with_their_jokers():
    packs = [*PACK, "JOKER", "JOKER"] * 5
    assert latest_deck(dealt("hand_and_foot")) == by_the_recipe(packs, ["", ""], 1)
    assert second_deck() == by_the_recipe(packs, ["", ""], 2)


def test_stacked_cards_go_on_top_and_the_rest_follow_as_shuffled():
    table, fair = dealt("go_fish", decks=["AS 3H"]), dealt("go_fish")
    rest = [card for card in latest_deck(fair) if card not in ("AS", "3H")]
    assert latest_deck(table) == ["AS", "3H", *rest]
    assert (table.view()["stacked"], fair.view()["stacked"]) == (True, False)


def test_each_stack_is_for_one_round():
    assert second_deck(decks=["", "JOKER*10"])[:10] == ["JOKER"] * 10
    assert second_deck(decks=["JOKER*10"]) == second_deck()


@pytest.mark.parametrize(
    ("game", "decks", "path"),
    [
        ("go_fish", ["AS AS"], ("stacked_decks", 0)),
        ("go_fish", ["JOKER"], ("stacked_decks", 0)),
        ("go_fish", ["AS", "AS"], ("stacked_decks",)),
        ("hand_and_foot", ["AS*5", "AS*6"], ("stacked_decks", 1)),
        ("hand_and_foot", ["AS"] * 5, ("stacked_decks",)),
    ],
)
def test_a_stack_must_fit_the_deck_and_the_rounds(game, decks, path):
    with pytest.raises(InvalidRequest) as caught:
        dealt(game, decks=decks)
    assert caught.value.path == path


def assert_chained(ledger):
    previous = ""
    for entry in ledger.history:
        unhashed = {name: value for name, value in entry.items() if name != "hash"}
        text = rfc8785.dumps(unhashed)
        assert canonical(unhashed) == text
        previous = hmac.new(ledger.seed, previous.encode() + text, "sha256").hexdigest()
        assert entry["hash"] == previous
    assert ledger.match.head == previous


@pytest.mark.parametrize("entropy", AWKWARD, ids=range(len(AWKWARD)))
def test_awkward_entropy_is_hashed_as_rfc_8785_says(entropy):
    assert_chained(joined_with(entropy, entropy).ledger)


def test_entropy_that_has_no_utf_8_form_is_refused():
    with pytest.raises(InvalidRequest) as caught:
        joined_with("", "\ud800")
    assert caught.value.path == ("entropy",)


def test_whole_games_are_chained_over_rfc_8785():
    assert_chained(random_game(1, "go_fish"))
    assert_chained(random_game(1, "hand_and_foot", minimums=[50, 0]))
