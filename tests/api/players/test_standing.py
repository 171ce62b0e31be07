"""What players can and can't do for their own statistics and ratings."""

import pytest

from cardledger.audit.players import players_in
from cardledger.domain.ledger.verify import verify
from cardledger.service.application import archive
from tests.support.archived import RESIGN, games_counted, person, stored_ids
from tests.support.clients import API_KEY, HUMAN, OPEN, Game
from tests.support.tickets import PATH, search


@pytest.fixture
def archiving(deploy, database):
    return deploy(database=database)


def won_by_bob(api, creator, top):
    body = {"game": "go_fish", "seats": [HUMAN, OPEN], "stacked_decks": [top]}
    game = Game.made(api, api.post("/v1/games", body, by=creator).ok())
    game.join(by=api.player_token("bob")).ok()
    game.play(0, RESIGN)
    return game


def test_a_game_that_a_player_or_guest_stacked_is_not_counted(archiving, database):
    api = archiving.web(guests=True)
    ada = api.player_token("ada")
    for creator in (ada, None):
        won_by_bob(api, creator, ["7H"])
    archiving.work()
    assert (games_counted(database, "ada"), games_counted(database, "bob")) == (0, 0)
    won_by_bob(api, ada, [])
    won_by_bob(api, API_KEY, ["7H"])
    archiving.work()
    assert (games_counted(database, "ada"), games_counted(database, "bob")) == (1, 2)


def test_practice_stays_practice_through_an_export_and_an_import(archiving, database):
    api = archiving.web()
    game, store = won_by_bob(api, api.player_token("ada"), ["7H"]), api.services.store
    record = archive.verified_record(store, game.id, with_players=True)
    api.delete(game.path).ok()
    match = verify(record).match
    assert archive.restore(store, record, match, longest_name=64, players=players_in(record, match))
    archiving.work()
    assert (stored_ids(database), games_counted(database, "bob")) == ([game.id], 0)


def test_with_strict_ratings_only_the_operator_searches_for_a_rated_game(deployment):
    api = deployment.web(strict_ratings=True)
    ada = api.player_token("ada")
    assert api.post(PATH, {"game": "go_fish", "rated": True}, by=ada).refusal == (403, "forbidden")
    api.post(PATH, {"game": "go_fish"}, by=ada).ok()
    for_ada, for_bob = search(api, "ada", rated=True), search(api, "bob", rated=True)
    assert api.get(for_ada.path, by=ada).ok()["game_id"] == for_bob.game.id
    assert for_bob.game.view(ada)["rated"]


@pytest.mark.parametrize("is_strict", [False, True])
def test_with_strict_ratings_a_rematch_is_unrated(deployment, is_strict):
    api = deployment.web(strict_ratings=is_strict)
    game = api.create("go_fish", person("ada"), person("bob"), rated=True)
    game.play(0, RESIGN)
    assert ("rated" not in game.rematch(0, 1).view()) == is_strict
