"""A player's list of games."""

import pytest

from cardledger.service.store.listings import BY_END
from tests.api.players.test_seats import ADA, BOB
from tests.support.clients import HUMAN, OPEN
from tests.support.tables import ask


@pytest.fixture
def ada(api):
    return api.player_token("ada")


def mine(api, token, **query):
    games, cursor = [], {}
    while True:
        page = api.get("/v1/me/games", by=token, **query, **cursor).ok()
        games, cursor = games + page["games"], {"cursor": page["next_cursor"]}
        if page["next_cursor"] is None:
            return games


def ids(games):
    return [it["id"] if isinstance(it, dict) else it.id for it in games]


def test_the_latest_change_comes_first_and_the_list_can_be_filtered(api, clock, ada):
    moved, ended_last, ended_first = (api.go_fish(ADA, BOB) for _ in range(3))
    made = []
    for act in (
        ended_first.abort,
        lambda: made.append(api.go_fish(BOB, ADA)),
        lambda: made.append(api.go_fish(ADA, OPEN)),
        ended_last.abort,
        lambda: moved.play(0, ask("7")),
        lambda: api.go_fish(BOB, HUMAN),
    ):
        clock.advance(1)
        act()
    theirs, waiting = made
    for limit in (1, 2, 50):
        games = mine(api, ada, limit=limit)
        assert ids(games) == ids([moved, ended_last, waiting, theirs, ended_first])
    assert [it["you"] for it in games] == [0, 0, 0, 1, 0]
    assert ids(mine(api, ada, status="waiting")) == [waiting.id]
    assert ids(mine(api, ada, status="playing")) == ids([moved, theirs])
    assert ids(mine(api, ada, status="finished", limit=1)) == ids([ended_last, ended_first])
    assert ids(mine(api, ada, my_turn="true")) == [moved.id]
    assert mine(api, ada, my_turn="true", status="finished") == []


def test_games_of_one_millisecond_are_each_listed_once(api, ada):
    games = [api.go_fish(ADA, BOB) for _ in range(7)]
    for game in games[:4]:
        game.abort()
    assert sorted(ids(mine(api, ada, limit=2))) == sorted(ids(games))


def test_it_is_never_the_turn_of_one_who_resigned(api, ada):
    game = api.go_fish(ADA, BOB, HUMAN)
    assert game.play(ada, {"type": "resign"})["view"]["turn"] == 0
    assert mine(api, ada, my_turn="true") == []


def test_a_reserved_seat_comes_with_its_invite_until_it_is_taken(api, ada):
    game = api.go_fish(BOB, OPEN, {**OPEN, "player_id": "ada"})
    [invited] = mine(api, ada)
    assert (invited["you"], invited["invite_code"]) == (2, game.invite_code)
    assert game.join(by=ada).ok()["seat"] == 2
    assert "invite_code" not in mine(api, ada)[0]


def test_a_game_that_the_player_left_is_not_theirs(api, ada):
    game = api.go_fish(BOB, OPEN, OPEN)
    game.join(by=ada, key="k").ok()
    api.delete(f"{game.path}/seats/1", by=ada).ok()
    game.join().ok(), game.join().ok()
    assert mine(api, ada) == []
    assert game.get(ada).refusal == (403, "forbidden")
    assert game.join(by=ada, key="k").ok()["view"]["you"] is None


def test_a_rematch_that_waits_for_the_player_says_where_to_ask(api, ada):
    game = api.go_fish(BOB, ADA)
    game.abort()
    rematch = game.rematch(0)
    [offer] = mine(api, ada, status="waiting")
    assert (offer["id"], offer["you"], offer["rematch_of"]) == (rematch.id, 1, game.id)
    assert "rematch_of" not in mine(api, api.player_token("bob"), status="waiting")[0]


def test_deleted_games_and_an_erased_players_are_gone(api, redis, ada):
    deleted, kept = api.go_fish(ADA, HUMAN), api.go_fish(ADA, HUMAN)
    deleted.abort(), kept.abort()
    api.delete(deleted.path).ok()
    assert ids(mine(api, ada)) == [kept.id]
    api.delete("/v1/players/ada").ok()
    assert redis.keys(f"*:{BY_END}") == []
    assert mine(api, api.player_token("ada")) == []


@pytest.mark.parametrize(
    "query", [{"status": "over"}, {"my_turn": "maybe"}, {"cursor": "x"}, {"myTurn": "true"}]
)
def test_a_bad_query_is_refused(api, ada, query):
    assert api.get("/v1/me/games", by=ada, **query).refusal == (422, "invalid_request")


def test_the_cost_grows_with_neither_others_games_nor_finished_ones(deployment, clock, monkeypatch):
    commands = deployment.commands(tags=1)
    monkeypatch.setattr(deployment, "commands", lambda: commands)
    api, work = deployment.web(), []
    ada, exchange = api.player_token("ada"), commands.store.backend._exchange

    def counted(pool, sent):
        replies = exchange(pool, sent)
        work.append((len(sent), sum(len(it) if isinstance(it, list) else 1 for it in replies)))
        return replies

    def costs():
        """For each query, the commands and the items of their replies in each round trip."""
        found = []
        for query in ({}, {"my_turn": "true"}, {"status": "finished"}, {"status": "waiting"}):
            work.clear()
            assert api.get("/v1/me/games", by=ada, limit=3, **query).ok()["games"]
            found.append(list(work))
        return found

    def add_games(count):
        for _ in range(count):
            clock.advance(1)
            api.go_fish(ADA, BOB).abort()
            api.go_fish(BOB, HUMAN)

    monkeypatch.setattr(commands.store.backend, "_exchange", counted)
    api.go_fish(ADA, BOB), api.go_fish(ADA, OPEN)
    add_games(5)
    with_few = costs()
    add_games(40)
    assert costs() == with_few
