"""What a player may do, and what anyone but the operator may learn, on each route there is."""

import pytest

from cardledger import wiring
from cardledger.service.api.routes import GROUPS
from cardledger.service.history.engines import sqlite_url
from cardledger.service.history.writing import add_game
from tests.api.live.test_secrets import cards_in
from tests.api.test_access import GUARDED, NEED_A_DATABASE, SEAT, call
from tests.support.clients import GUEST, HUMAN, OPEN, PLAYER, SPECTATOR
from tests.support.results import result
from tests.support.tables import cards

# `call` asks about the first.
ME, RIVAL, STRANGER, METADATA = "u-17", "the rival's id", "the stranger's id", "the metadata"
# Seat 0's cards, with the one that its move wins.
HAND = "7H 7S KD 2C 3C 7C"
STATUSES = ("waiting", "playing", "finished")


def game_that_is(status, api):
    seats = [{**HUMAN, "player_id": ME}, {**HUMAN, "player_id": RIVAL}]
    game = api.go_fish(*seats, *[OPEN] * (status == "waiting"), metadata={"note": METADATA})
    if status == "finished":
        game.abort()
    return game


def test_every_route_that_takes_a_credential_is_in_the_spec_and_so_in_the_table():
    guarded = [it for group in GROUPS for it in group.operations if it.roles]
    assert [it.path for it in guarded if not it.in_spec] == []
    assert len(guarded) == len(GUARDED)


def test_a_player_may_do_what_its_seat_may_and_nothing_in_anothers_game(api):
    me, stranger = api.player_token(ME), api.player_token(STRANGER)
    for route, status, allowed in GUARDED:
        game = game_that_is(status, api)
        before, is_in_game = game.view(), "{id}" in route
        if is_in_game:
            assert call(route, game, stranger).refusal == (403, "forbidden"), route
            assert game.view() == before
        answer = call(route, game, stranger if route == "POST /v1/join" else me)
        if (SEAT if is_in_game else PLAYER) in allowed:
            assert answer.status < 300 or (route in NEED_A_DATABASE and answer.status == 501), route
        else:
            assert (answer.refusal, game.view()) == ((403, "forbidden"), before), route


def test_a_token_that_is_not_good_is_unauthorized(deployment, clock):
    api = deployment.web(bad_credential_limit=None)
    games = {status: game_that_is(status, api) for status in STATUSES}
    revoked, erased = api.player_token(ME), api.player_token(STRANGER)
    good, expired = api.player_token(ME, revoke=True), api.player_token(ME, ttl_seconds=1)
    for game in games.values():
        game.view(good), game.view(expired)
    api.delete(f"/v1/players/{STRANGER.replace(' ', '%20')}").ok()
    clock.advance(1)
    who, name, expiry, signature = good.split(".")
    wrong = [
        *(revoked, erased, expired),
        f"{who}.{name}.{int(expiry) + 1}.{signature}",
        f"{who}.RXZl.{expiry}.{signature}",
        f"{who}.{name}.{expiry}.{api.player_token(RIVAL)[-32:]}",
        f"clp_gA.{name}.{expiry}.{signature}",
    ]
    for route, status, _ in GUARDED:
        for credential in wrong:
            answer = call(route, games[status], credential)
            assert answer.refusal == (401, "unauthorized"), (route, credential)


@pytest.fixture
def ranked(deploy, tmp_path):
    """A server that has rated both players."""
    database = wiring.database(sqlite_url(tmp_path / "history.sqlite3"), patience=60)
    game = result((ME, 9), (RIVAL, 4), rated=True)
    database.write(lambda connection: add_game(connection, database.read_models, game))
    limits = dict.fromkeys(
        ("guest_limit", "player_limit", "bad_credential_limit", "invite_guess_limit")
    )
    yield deploy(database=database).web(guests=True, **limits)
    database.close()


@pytest.mark.parametrize("status", STATUSES)
def test_nobody_learns_anothers_id_token_or_cards_or_any_metadata(ranked, status):
    api, game, answered = ranked, None, set()
    players = {who: api.player_token(who) for who in (ME, STRANGER)}
    for route, *_ in GUARDED:
        for who in (GUEST, SPECTATOR, SEAT, ME, STRANGER):
            game = game or game_that_is(status, api)
            credential = players.get(who) or game.credential(who)
            answer = call(route, game, credential)
            text = f"{answer.headers} {answer.body.decode()}"
            assert answer.status < 500, (route, who)

            secrets = {RIVAL, METADATA, STRANGER, *players.values()} - {who, credential}
            # In quotes, since so short an id might turn up in a random token.
            secrets |= set() if who == ME else {f'"{ME}"'}
            secrets |= {game.credential(0), game.credential(1)} - {credential}
            assert [it for it in secrets if it in text] == [], (route, who)
            # A new game has cards of its own.
            if status == "playing" and answer.status != 201:
                own = HAND if who in (SEAT, ME) else ""
                assert cards_in(text) <= set(cards(own)), (route, who)
                answered |= {(who, card) for card in cards_in(text)}
            if answer.status < 300 and not route.startswith("GET"):
                game = None
    assert status != "playing" or {(ME, "KD"), (SEAT, "KD")} <= answered


def test_a_player_sees_its_own_statistics_and_a_leaderboard_without_ids(ranked):
    me = ranked.player_token(ME)
    own = ranked.get("/v1/stats", player_id=ME).ok()
    assert own["ratings"]
    assert (
        ranked.get("/v1/stats", by=me).ok()
        == ranked.get("/v1/stats", by=me, player_id=ME).ok()
        == own
    )
    assert ranked.get("/v1/stats", by=me, player_id=RIVAL).refusal == (403, "forbidden")
    board = ranked.get("/v1/leaderboard", by=me, game="go_fish").ok()["players"]
    ids = [it["player_id"] for it in ranked.get("/v1/leaderboard", game="go_fish").ok()["players"]]
    assert [it.pop("you", False) for it in board] == [it == ME for it in ids]
    assert [set(it) for it in board] == [{"rank", "name", "rating", "games"}] * 2
