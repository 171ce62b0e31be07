"""Listing "my games"."""

from random import Random

from tests.support.clients import API_KEY, BOT, HUMAN, OPEN
from tests.support.tables import ask

ADA = {**HUMAN, "player_id": "u-17"}


def ids(api, **query):
    return [game["id"] for game in api.get("/v1/games", **query).ok()["games"]]


def pages(api, **query):
    while True:
        page = api.get("/v1/games", **query).ok()
        yield [game["id"] for game in page["games"]]
        if page["next_cursor"] is None:
            return
        query["cursor"] = page["next_cursor"]


def test_games_are_listed_newest_first_by_player_and_status(api, clock):
    games = []
    for seats in ([ADA, OPEN], [ADA, HUMAN], [HUMAN, HUMAN], [ADA, HUMAN]):
        clock.advance(1)
        games.append(api.go_fish(*seats))
    games[3].abort()
    waiting, playing, others, finished = (game.id for game in games)
    assert ids(api) == [finished, others, playing, waiting]
    assert ids(api, player_id="u-17") == [finished, playing, waiting]
    assert ids(api, status="playing") == [others, playing]
    for status, game_id in (("waiting", waiting), ("playing", playing), ("finished", finished)):
        assert ids(api, player_id="u-17", status=status) == [game_id]
    assert ids(api, player_id="u-1") == ids(api, player_id="all") == []


def test_a_game_joins_a_players_list_when_the_player_does(api):
    game = api.go_fish(HUMAN, OPEN)
    game.join(by=API_KEY, player_id="u-17").ok()
    assert ids(api, player_id="u-17", status="playing") == [game.id]
    assert ids(api, status="waiting") == []


def test_an_item_keeps_up_with_its_game(api, clock):
    game = api.go_fish(ADA, HUMAN, turn_seconds=60, metadata={"room": "lounge"})
    for change in (lambda: game.play(0, ask("K")), game.abort):
        clock.advance(1)
        change()
        [item] = api.get("/v1/games").ok()["games"]
        assert item.items() <= game.view().items()
        assert {"seats", "turn", "deadline", "updated_at", "result", "metadata"} <= item.keys()


def test_the_last_page_has_no_cursor(api):
    for _ in range(4):
        api.go_fish()
    assert [len(page) for page in pages(api, limit=2)] == [2, 2]


def test_a_cursor_neither_skips_nor_repeats_while_games_change(api, clock):
    rng, games = Random(5), {}

    def create():
        # Many share a millisecond.
        clock.advance(rng.choice([0, 0, 0.001]))
        game = api.go_fish(ADA, BOT)
        games[game.id] = game

    for _ in range(40):
        create()
    at_first, seen = ids(api, limit=1000), []
    for page in pages(api, player_id="u-17", limit=3):
        seen += page
        create()
        games[rng.choice(list(games))].post("operator", "/abort")
        # Even the game that the cursor points at may go.
        api.delete(games.pop(rng.choice([page[-1], rng.choice(list(games))])).path).ok()
    assert len(seen) == len(set(seen))
    assert [it for it in seen if it in at_first and it in games] == [
        it for it in at_first if it in games
    ]


def test_a_players_list_costs_the_same_however_many_other_games_there_are(api, redis):
    def cost():
        redis.config_resetstat()
        assert len(ids(api, player_id="u-17")) == 1
        stats = redis.info("stats")
        return stats["keyspace_hits"] + stats["keyspace_misses"]

    api.go_fish(ADA, BOT)
    alone = cost()
    for _ in range(50):
        api.go_fish()
    assert cost() == alone > 0
