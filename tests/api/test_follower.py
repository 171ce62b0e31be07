"""A change that comes with a new entry is pushed at once only to a token that it leaves good."""

import pytest

from cardledger.service.application.callers import READERS, Access, Caller
from cardledger.service.application.tokens import Token
from cardledger.service.application.updates import Follower


def follower_of(api, game, credential):
    reader = api.services.store.reader
    follower = Follower(
        reader, Access(Caller.holding(Token.parse(credential)), game.id, READERS), 0
    )
    list(follower.catch_up(reader.load(game.id), 100))
    return follower


@pytest.mark.parametrize(("seat", "is_pushed"), [(0, False), (1, True)])
def test_a_revocation_is_pushed_to_the_other_seat_only(api, seat, is_pushed):
    game = api.go_fish()
    follower = follower_of(api, game, game.credential(seat))
    game.new_token(0, revoke=True)
    assert (follower.step(api.services.store.reader.load(game.id)) is not None) == is_pushed
