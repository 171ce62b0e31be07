"""Nobody receives anything that depends on a card that they can't see."""

from collections import Counter
from itertools import islice
from random import Random

import pytest

from cardledger.domain.games import GAMES
from cardledger.domain.ledger.memory import Ledger
from cardledger.domain.match.setup import Setup
from cardledger.domain.match.view import redact_entry, view
from cardledger.domain.visibility import redact
from tests.domain.brute_force import rank_of
from tests.domain.seeds import seeds
from tests.support.random_games import random_ledger, random_moves
from tests.support.tables import kinds

# Each event's fields: those for everyone, and those for the seats that it is about.
COMMON = {
    "game_created": ("id game rules_version options seats turn_seconds commitment on_timeout", ""),
    "seat_joined": ("seat entropy", ""),
    "seat_left": ("seat removed", ""),
    "bot_seated": ("seat level", ""),
    "time_returned": ("seat ms", ""),
    "token_issued": ("seat revoked", ""),
    "dealt": ("round", ""),
    "cards_drawn": ("seat count", "cards"),
    "starter_drawn": ("seat", ""),
    "turn_started": ("seat resumed", ""),
    "timed_out": ("seat", ""),
    "resigned": ("seat", ""),
    "undone": ("seqs", ""),
    "game_finished": ("winners scores reason", ""),
}
FIELDS = {
    "go_fish": {
        **COMMON,
        "hand_dealt": ("seat count foot", "cards"),
        "asked": ("seat target rank", ""),
        "missed": ("seat target rank", ""),
        "cards_given": ("seat to rank count", "cards"),
        "card_shown": ("seat card", ""),
        "book_laid": ("seat rank cards", ""),
    },
    "hand_and_foot": {
        **COMMON,
        "hand_dealt": ("seat count foot", "cards"),
        "replacements_drawn": ("seat count", "cards"),
        "foot_picked_up": ("seat count", "cards"),
        "red_three_laid": ("seat side card", ""),
        "train_taken": ("seat count cards claimed", ""),
        "melded": ("seat side meld rank cards", ""),
        "book_completed": ("seat side meld rank book", ""),
        "book_spoiled": ("seat side meld rank book", ""),
        "opened": ("seat side points", ""),
        "discarded": ("seat card", ""),
        "undo_required": ("seat", ""),
        "card_turned_up": ("card buried", ""),
        "partner_asked": ("seat partner", ""),
        "partner_answered": ("seat yes", ""),
        "went_out": ("seat", ""),
        "round_scored": ("round reason went_out sides", ""),
    },
}


@pytest.mark.parametrize("game", GAMES)
def test_each_event_shows_each_seat_exactly_its_fields(game):
    assert set(GAMES[game].visibility) == set(FIELDS[game])
    for kind, (public, private) in FIELDS[game].items():
        names = f"{public} {private} cards deck stacked_decks seed added_later".split()
        event = dict.fromkeys(names, "?") | {"type": kind, "seat": 0, "to": 1}
        for seat in (0, 1, 2, None):
            is_about = seat == 0 or (seat == 1 and kind == "cards_given")
            expected = f"type {public} {private if is_about else ''}".split()
            assert redact(event, seat, GAMES[game].visibility) == {n: event[n] for n in expected}


def test_an_event_that_nobody_has_listed_shows_only_its_type():
    event = {"type": "peeked", "seat": 0, "cards": ["AS"]}
    assert redact(event, 0, GAMES["go_fish"].visibility) == {"type": "peeked"}


def started(seed, game):
    rng = Random(seed)
    return rng, random_ledger(rng, game, **({} if game == "go_fish" else {"minimums": [50]}))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", seeds(10))
def test_no_event_has_a_field_that_nobody_has_thought_about(game, seed):
    rng, ledger = started(seed, game)
    for entry in [*ledger.log, *random_moves(rng, ledger)]:
        for event in entry["events"]:
            known = " ".join(FIELDS[game][event["type"]]).split()
            unused = {"on_timeout", "foot"} if game == "go_fish" else {"on_timeout"}
            if "partner_answered" not in kinds(entry["events"]):
                unused.add("resumed")
            assert set(event) - {"type", "deck", "stacked_decks"} == set(known) - unused


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", seeds(10))
def test_shuffling_the_cards_that_a_seat_cannot_see_does_not_change_its_view(game, seed):
    rng, ledger = started(seed, game)
    for entry in random_moves(rng, ledger):
        if entry["seq"] % 5:
            continue
        match = ledger.match
        seat = rng.choice([None, *range(len(match.seats)), *[match.turn and match.turn.seat] * 4])
        twin = match.copy()
        table = twin.table
        feet = [list(foot) for foot in getattr(table, "feet", ())]
        piles = [table.stock, *feet, *(h for n, h in enumerate(table.hands) if n != seat)]
        hidden = [card for pile in piles for card in pile]
        rng.shuffle(hidden)
        for pile in piles:
            pile[:] = [hidden.pop() for _ in pile]
        if feet:
            table.feet = list(map(tuple, feet))
        assert view(twin, seat) == view(match, seat)


def events_in(ledger):
    return [event for entry in ledger.history for event in entry["events"]]


def replayed(ledger, deck, entries):
    """The same moves on another deck."""
    setup = ledger.match.setup
    twin = Ledger(Setup(setup.game, setup.options, setup.seats, None, [deck]), ledger.seed)
    for entry in entries:
        twin.play(entry["seat"], entry["move"], entry["by"])
    return twin


def received(ledger, seat):
    """All that a seat has been sent, but for the hashes, which are keyed with the seed."""
    game = ledger.match.game
    entries = [redact_entry(game, entry, seat) | {"hash": None} for entry in ledger.history]
    return entries, view(ledger.match, seat) | {"head": None}


def first_holders(ledger):
    """For each place in the deck, the seat that has looked at its card, or "nobody"."""
    table, holders, buried = ledger.match.table, [], 0
    for event in events_in(ledger):
        if event["type"] in ("hand_dealt", "cards_drawn", "replacements_drawn"):
            seat = event["seat"]
            holders += [seat] * event["count"]
            if "foot" in event:
                holders += ["nobody" if table.feet[seat] else seat] * event["foot"]
        elif event["type"] == "card_turned_up":
            holders.append("everyone")
            buried += event["buried"]
    return holders + ["nobody"] * (len(table.stock) - buried)


def with_hidden_cards_swapped(rng, deck, ledger, seat):
    """Swap cards that `seat` has not seen, of ranks that play has not touched."""
    touched = {"3"}
    for event in events_in(ledger):
        if event["type"] in ("asked", "book_laid"):
            touched.add(event["rank"])
        elif event["type"] in ("melded", "discarded"):
            touched.update(map(rank_of, event.get("cards") or [event["card"]]))
    holders, book_size = first_holders(ledger), ledger.match.setup.options.get("book_size", 99)
    places = [
        p
        for p, card in enumerate(deck)
        if holders[p] not in (seat, "everyone") and rank_of(card) not in touched
    ]
    for one, other in zip(places, rng.sample(places, len(places)), strict=True):
        swapped = list(deck)
        swapped[one], swapped[other] = deck[other], deck[one]
        held = Counter((holders[p], rank_of(swapped[p])) for p in places if holders[p] != "nobody")
        # A book would be laid down for all to see.
        if max(held.values(), default=0) < book_size:
            deck = swapped
    return deck


@pytest.mark.parametrize(("game", "most_moves"), [("go_fish", 10), ("hand_and_foot", 25)])
def test_another_deal_of_the_hidden_cards_sends_a_seat_the_same_log(game, most_moves):
    changed = 0
    for seed in seeds(30):
        rng, ledger = started(seed, game)
        [deck] = [event["deck"] for event in events_in(ledger) if event["type"] == "dealt"]
        # The last move is left out, because the end of a round shows every hand.
        moves = list(islice(random_moves(rng, ledger), rng.randint(1, most_moves)))[:-1]
        ledger = replayed(ledger, deck, moves)
        seat = rng.choice([None, *range(len(ledger.match.seats))])
        twin = replayed(ledger, with_hidden_cards_swapped(rng, deck, ledger, seat), moves)
        assert received(twin, seat) == received(ledger, seat), seed
        changed += twin.match.table.hands != ledger.match.table.hands
    assert changed >= 15
