"""A move's message is judged by its schema, whatever the process remembers of earlier ones."""

from itertools import product

import orjson
from marshmallow import ValidationError

from cardledger.service.api.problems import InvalidFields, problem
from cardledger.service.api.sockets.messages import Message
from cardledger.service.api.sockets.schemas import CLIENT_MESSAGE

ABSENT = object()
ODD = [ABSENT, None, True, 7, [], {}, ""]
FIELDS = {
    "type": ["move", "follow", *ODD],
    "game_id": ["a game", "g" * 65, *ODD],
    "key": ["k", "k" * 129, "k\n", "é", *ODD],
    "move": [{"type": "draw"}, None, ABSENT, 7],
    "after": [ABSENT, 1],
}


def by_the_schema(sent):
    try:
        return CLIENT_MESSAGE.load(sent)
    except ValidationError as error:
        return problem(InvalidFields(error))


def as_a_message(sent):
    try:
        return Message(orjson.dumps(sent)).parsed().body
    except InvalidFields as refusal:
        return problem(refusal)


def test_a_message_gets_its_schemas_verdict():
    moves = 0
    for values in product(*FIELDS.values()):
        sent = {name: it for name, it in zip(FIELDS, values, strict=True) if it is not ABSENT}
        verdict = as_a_message(sent)
        assert verdict == by_the_schema(sent), sent
        moves += verdict["type"] == "move"
    assert moves == 2
