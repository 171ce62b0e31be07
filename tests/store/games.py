"""Games made and played through the store, with no HTTP."""

from dataclasses import replace
from itertools import count

from cardledger.domain.match import hosting
from cardledger.domain.match.moves import decide
from cardledger.domain.match.setup import Setup
from cardledger.service.application import playing
from cardledger.service.application.callers import SEAT, Access, Caller
from cardledger.service.application.command_handler import Change
from cardledger.service.application.creating import new_info
from cardledger.service.application.tokens import Token, token_for
from cardledger.service.store import keys
from cardledger.service.store.commit import RequestKey
from cardledger.service.store.stored import Occupant
from tests.support.clients import FOOT_DECK, HUMAN
from tests.support.tables import SEED, cards

KEY = RequestKey(b"a key", b"a fingerprint")

_numbers = count()


def stored(commands, setup, *, seed=SEED, **details):
    number = next(_numbers)
    game_id = keys.game_id(commands.store.tags[number % 16], number.to_bytes(13) + bytes(3))
    players = [Occupant(f"Player {seat}", f"u-{seat}") for seat in range(len(setup.seats))]
    code = keys.invite_code(game_id[:2], number.to_bytes(6) + bytes(4))
    info = replace(new_info(players), seed=seed.hex(), invite_code=code, **details)
    return commands.commit(None, Change(hosting.create(game_id, setup, seed), info)).game


def new_game(commands, *seats, turn_seconds=None, **details):
    """Hand and Foot, dealt from FOOT_DECK."""
    setup = Setup.of(
        "hand_and_foot",
        seats or [HUMAN, HUMAN],
        options={"packs": 6, "minimums": [50]},
        turn_seconds=turn_seconds,
        stacked_decks=[cards(FOOT_DECK)],
    )
    return stored(commands, setup, **details)


def append(commands, game, move, key=None):
    """One try, on exactly this copy of the game."""
    decision = decide(game.match, game.seed, game.match.turn.seat, move)
    return commands.commit(game, Change(decision), key).game


def request(commands, game, move, key=None, seat=0):
    """As a request does it, catching up after a conflict."""
    access = Access(Caller.holding(Token.parse(token_for(game, seat))), game.match.id, (SEAT,))
    return commands.handle(playing.PlayMove(access, key, move, move))


def play(commands, game, *moves):
    return [request(commands, game, move).game for move in moves][-1]


def load(commands, game):
    return commands.store.reader.load(game.match.id)


def stream_seqs(redis, game):
    items = redis.xrange(keys.own("log", game.match.id))
    assert all(item_id.endswith(b"-0") for item_id, _ in items)
    return [int(item_id[:-2]) for item_id, _ in items]


def contents(redis):
    readers = {
        b"stream": redis.xrange,
        b"hash": redis.hgetall,
        b"string": redis.get,
        b"list": lambda key: redis.lrange(key, 0, -1),
        b"zset": lambda key: redis.zrange(key, 0, -1, withscores=True),
    }
    return {key: readers[redis.type(key)](key) for key in redis.keys("*")}


def roll_back(redis, earlier):
    """What a failover to a replica that was behind does to the games in `contents`."""
    redis.flushall()
    for key, value in earlier.items():
        if b":log:" in key:
            for item_id, fields in value:
                redis.xadd(key, fields, id=item_id)
        elif isinstance(value, dict):
            redis.hset(key, mapping=value)
