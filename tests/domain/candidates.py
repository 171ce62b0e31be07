"""Moves that a player might try, listed or not, made from nothing but their view."""

from collections import Counter

from cardledger.domain.cards import CARDS, RANKS
from tests.domain.brute_force import is_natural, is_wild, rank_of, without
from tests.support.tables import ASK_TO_GO_OUT, DRAW, NO, YES, ask, discard, undo


def plausible_move(rng, seen):
    """Often legal, often just short of it, and sometimes the whole hand at once."""
    table = seen["table"]
    if rng.random() < 0.1:
        return undo(rng.choice(["turn", "move"]))
    card = rng.choice(table["hand"] if table["hand"] and rng.random() < 0.9 else CARDS)
    if seen["game"] == "go_fish":
        return ask(rank_of(card), rng.choice([None, *range(-1, len(seen["seats"]) + 1)]))
    if rng.random() < 0.05:
        return rng.choice([ASK_TO_GO_OUT, YES, NO])
    if rng.random() < 0.1:
        return rng.choice([DRAW, discard(card), {"type": "meld", "melds": [_item("K", [card])]}])
    if table["phase"] != "draw":
        return {"type": "meld", "melds": _some_melds(rng, seen, table["hand"])}
    if seen["options"]["train_pickup"] == "top_card":
        hand = [*table["train"][-1:], *table["hand"]]
        return {"type": "take_train", "melds": _some_melds(rng, seen, hand)}
    melds = _some_melds(rng, seen, table["hand"]) if rng.random() < 0.5 else []
    return {"type": "take_train", "count": rng.randint(0, len(table["train"])), "melds": melds}


def moves_to_list(seen):
    """Every move of the kinds that an opened side's view must list if they are accepted."""
    table, hand = seen["table"], seen["table"]["hand"]
    if seen["game"] == "go_fish":
        return [ask(rank, seat) for rank in RANKS for seat in range(len(seen["seats"]))]
    if table["phase"] == "draw":
        return [DRAW, undo(), *_pickups(seen)]
    ranks = sorted({rank_of(card) for card in CARDS if is_natural(card)} | {"WILD"})
    wilds = [card for card in hand if is_wild(card)]
    items = [
        _item(rank, [card])
        for card in dict.fromkeys(hand)
        for rank in (ranks if is_wild(card) else [rank_of(card)])
    ]
    for rank in set(ranks) - _unfinished_ranks(seen):
        naturals = [card for card in hand if rank_of(card) == rank]
        trios = (naturals[:count] + wilds[: 3 - count] for count in range(4))
        items += [_item(rank, trio) for trio in trios if len(trio) == 3]
    melds = [{"type": "meld", "melds": [item]} for item in items]
    return [undo(), ASK_TO_GO_OUT, YES, NO, *map(discard, dict.fromkeys(hand)), *melds]


def gist(move):
    """What a move does, leaving out the choices that the list makes for the player."""
    if move["type"] == "take_train":
        return "take_train", move["count"]
    if move["type"] == "meld" and len(move["melds"][0]["cards"]) == 3:
        return "new meld", move["melds"][0]["rank"]
    return str(sorted(move.items()))


def own_side(seen):
    return next(side for side in seen["table"]["sides"] if seen["you"] in side["seats"])


def _item(rank, cards):
    return {"rank": rank, "cards": cards}


def _unfinished_ranks(seen):
    closed = seen["options"]["closed_books"]
    return {meld["rank"] for meld in own_side(seen)["melds"] if not (closed and meld["book"])}


def _pickups(seen):
    train, hand = seen["table"]["train"], seen["table"]["hand"]
    if seen["options"]["train_pickup"] == "any_card":
        return [{"type": "take_train", "count": count + 1} for count in range(len(train))]
    if not train:
        return []
    rank, count = rank_of(train[-1]), len(train[-seen["options"]["train_limit"] :])
    naturals = [card for card in hand if rank_of(card) == rank]
    if is_wild(train[-1]):
        plans = [[_item(onto, [train[-1], *naturals[:2]])] for onto in ("WILD", *RANKS)]
        return [{"type": "take_train", "count": count, "melds": plan} for plan in plans]
    wilds = list(filter(is_wild, hand))
    claim = _item(rank, [train[-1], *naturals[:2]])
    spare = [*naturals[2:], *wilds]
    fillings = [spare[:1], spare[:2], spare[-1:], spare[-2:]] if spare else []
    plans = [[claim], *([_item(rank, filling), claim] for filling in fillings)]
    for others in ([], naturals[:1], naturals[:1] + wilds[:1]):
        plans.append([_item(rank, [train[-1], *others])])
    return [{"type": "take_train", "count": count, "melds": plan} for plan in plans]


def _some_melds(rng, seen, hand):
    eagerness, on_table = rng.choice([0.4, 1]), _unfinished_ranks(seen)
    items = [
        _item(rank, [card for card in hand if rank_of(card) == rank][: rng.choice([3, 7, 99])])
        for rank, count in Counter(map(rank_of, filter(is_natural, hand))).items()
        if (rank in on_table or count >= 3 or rng.random() < 0.05) and rng.random() < eagerness
    ]
    rest = without(hand, [card for item in items for card in item["cards"]])
    for wild in filter(is_wild, rest):
        if rng.random() < eagerness / 2:
            if not items or rng.random() < 0.2:
                items.append(_item(rng.choice(sorted(on_table | {"WILD"})), []))
            rng.choice(items)["cards"].append(wild)
    return items
