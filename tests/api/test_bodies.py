"""What saves work on a body changes nothing about how it is read."""

import pytest

from cardledger.domain.refusal import Refusal
from cardledger.service.api import bodies
from cardledger.service.api.schemas.games import MOVE


@pytest.mark.parametrize("number", ["2.0", "2e0", "20E-1", "-2.0", "-0", "-0.0"])
@pytest.mark.parametrize("place", ['{"a":%s}', '{"a":\r\n\t %s}', '{"a":[%s]}', '{"a":["", %s]}'])
def test_a_whole_number_is_an_integer_however_and_wherever_it_is_written(place, number):
    value = bodies.parse_json((place % number).encode(), "application/json")["a"]
    assert type(value[-1] if isinstance(value, list) else value) is int


@pytest.mark.parametrize("lookalike", [True, 1.0, "1"])
def test_a_remembered_move_lets_in_none_that_only_looks_like_it(lookalike):
    bodies.validated(MOVE, {"type": "ask", "rank": "7", "target": 1})
    with pytest.raises(Refusal, match="target"):
        bodies.validated(MOVE, {"type": "ask", "rank": "7", "target": lookalike})


def test_a_remembered_move_is_not_shared():
    move = {"type": "meld", "melds": [{"rank": "7", "cards": ["7S"]}]}
    bodies.validated(MOVE, move)["melds"][0]["cards"].clear()
    assert bodies.validated(MOVE, move) == move
