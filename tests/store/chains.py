"""Chains of rematches in each of their states, and all that can be done to them."""

import hmac
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from cardledger.domain.match import hosting
from cardledger.domain.match.setup import Setup
from cardledger.service.application import creating, endings, playing, rematching, seating
from cardledger.service.application.callers import OPERATOR, SEAT, Access, Caller
from cardledger.service.application.command_handler import Change
from cardledger.service.application.tokens import Token, token_for
from cardledger.service.store import keys
from cardledger.service.store.commit import RequestKey
from cardledger.service.store.stored import Occupant
from tests.support.clients import HUMAN, OPEN
from tests.support.in_process import DAY
from tests.support.tables import RESIGN

RETENTION_DAYS = 1
# She has seat 0. It is her tokens that are issued and revoked, and she who is erased.
ADA = Occupant("Ada Lovelace", "u-ada")

_OPERATOR = Caller(OPERATOR, "")


class Operation(NamedTuple):
    kind: str
    # Its game's place in the chain, if it has one game.
    place: int | None
    act: Callable

    def __str__(self):
        return self.kind if self.place is None else f"{self.kind} on game {self.place}"

    def on(self, commands):
        """Always with the same idempotency key, so that doing it twice is a repeat."""
        return self.act(commands, RequestKey(str(self).encode(), b"the same"))


class Chain:
    """`games` are oldest first, and include any that was deleted."""

    def __init__(self, commands, clock, first_seat=HUMAN):
        self._commands, self._clock = commands, clock
        self._deleted = None
        occupants = [ADA if first_seat == HUMAN else Occupant(), Occupant("Bo", "u-bo")]
        setup = Setup.of("go_fish", [first_seat, HUMAN])
        self.games = [self._create(keys.game_id("00", bytes(16)), setup, occupants)]

    def finished(self):
        self.games[-1] = _abort(self.games[-1], self._commands, None).game
        if len(self.games) == 1:
            # So that retention takes the first game, and no other.
            self._clock.advance(2 * RETENTION_DAYS * DAY)
        return self

    def asked(self, *seats):
        asked = [_ask(self.games[-1], self._commands, None, seat=seat) for seat in seats]
        self.games.append(asked[-1].game)
        return self

    def half_made(self):
        """What 0.1.0 left if it died before linking a rematch, and later revoked a token."""
        old = self.games.pop()
        setup = replace(old.match.setup, seats=[OPEN, OPEN])
        new = self._create(_rematch_id(old), setup, old.info.occupants, rematch_of=old.match.id)
        revoked = old.info.with_occupant(0, replace(ADA, oldest_token=1, newest_token=1))
        self.games += [self._commands.commit(old, Change(info=revoked)).game, new]
        return self

    def without(self, place):
        self._deleted = place
        endings.delete_game(self._commands, self.games[place].match.id)
        return self

    def ids(self):
        """Of every game that there is, or that one more request can make."""
        return [self.games[0].match.id, *map(_rematch_id, self.games)]

    def operations(self):
        found = [Operation("erase", None, _erase), Operation("expire", None, _expire)]
        for place, game in enumerate(self.games):
            if place != self._deleted:
                acts = _acts_on(game).items()
                found += [Operation(kind, place, partial(act, game)) for kind, act in acts]
        return found

    def _create(self, game_id, setup, occupants, **details):
        info = replace(creating.new_info(occupants), **details)
        creation = Change(hosting.create(game_id, setup, bytes.fromhex(info.seed)), info)
        return self._commands.commit(None, creation, RequestKey(b"rematch", b"")).game


CHAINS = {
    "waiting": partial(Chain, first_seat=OPEN),
    "finished": lambda *parts: Chain(*parts).finished(),
    "offered": lambda *parts: Chain(*parts).finished().asked(1),
    "half made": lambda *parts: Chain(*parts).finished().half_made(),
    "twice finished": lambda *parts: Chain(*parts).finished().asked(0, 1).finished(),
    "three long": lambda *parts: CHAINS["twice finished"](*parts).asked(0, 1),
    "with a gap": lambda *parts: CHAINS["three long"](*parts).without(1),
}


def issue(game, commands, key, *, revoke):
    return seating.issue_token(commands, _as_operator(game), key, 0, revoke=revoke)


def _acts_on(game):
    acts = {
        "issue": partial(issue, revoke=False),
        "revoke": partial(issue, revoke=True),
        "delete": lambda game, commands, _key: endings.delete_game(commands, game.match.id),
    }
    if game.match.status == "finished":
        return acts | {"ask as Ada": _ask_with_no_key, "ask as Bo": partial(_ask, seat=1)}
    if game.match.status == "playing":
        return acts | {"resign": _resign}
    joins = {} if game.info.rematch_of else {"join": _join}
    return acts | joins | {"start": _start, "abort": _abort}


def _rematch_id(game):
    """Written out here, since stored games rely on it."""
    name = hmac.digest(game.info.token_key.encode(), b"rematch", "sha256")
    return keys.game_id(game.match.id[:2], name)


def _as_operator(game):
    return Access(_OPERATOR, game.match.id, (OPERATOR,))


def _as_seat(game, seat):
    token = Token.parse(token_for(game, seat, game.info.occupants[seat].newest_token))
    return Access(Caller.holding(token), game.match.id, (SEAT,))


def _ask(game, commands, key, *, seat):
    return rematching.rematch(commands, _as_seat(game, seat), key, rematching.RematchWish(""))


def _ask_with_no_key(game, commands, _key):
    """Noting a key writes to the old game, which would hide a missing check of that game."""
    return _ask(game, commands, None, seat=0)


def _resign(game, commands, key):
    return playing.play_move(commands, playing.PlayMove(_as_seat(game, 0), key, RESIGN, RESIGN))


def _join(game, commands, key):
    newcomer = seating.Newcomer(ADA.name, 0, ADA.player_id, "")
    return seating.join(commands, _OPERATOR, key, game.match.id, newcomer)


def _start(game, commands, key):
    return commands.handle(seating.StartWithBots(_as_operator(game), key, "easy"))


def _abort(game, commands, key):
    return commands.handle(endings.Abort(_as_operator(game), key))


def _erase(commands, _key):
    endings.erase_player(commands, ADA.player_id)


def _expire(commands, _key):
    endings.delete_expired_games(commands)
