"""What players can and can't do for their own statistics and ratings."""

import pytest

from cardledger.audit.players import players_in
from cardledger.domain.ledger.verify import verify
from cardledger.service.application import archive
from tests.support.archived import RESIGN, games_counted, stored_ids
from tests.support.clients import API_KEY, HUMAN, OPEN, Game


@pytest.fixture
def deployment(deploy, database):
    return deploy(database=database)


def won_by_bob(api, creator, top):
    body = {"game": "go_fish", "seats": [HUMAN, OPEN], "stacked_decks": [top]}
    game = Game.made(api, api.post("/v1/games", body, by=creator).ok())
    game.join(by=api.player_token("bob")).ok()
    game.play(0, RESIGN)
    return game


def test_a_game_that_a_player_or_guest_stacked_is_not_counted(deployment, database):
    api = deployment.web(guests=True)
    ada = api.player_token("ada")
    for creator in (ada, None):
        won_by_bob(api, creator, ["7H"])
    deployment.work()
    assert (games_counted(database, "ada"), games_counted(database, "bob")) == (0, 0)
    won_by_bob(api, ada, [])
    won_by_bob(api, API_KEY, ["7H"])
    deployment.work()
    assert (games_counted(database, "ada"), games_counted(database, "bob")) == (1, 2)


def test_practice_stays_practice_through_an_export_and_an_import(deployment, database, api):
    game, store = won_by_bob(api, api.player_token("ada"), ["7H"]), api.services.store
    record = archive.verified_record(store, game.id, with_players=True)
    api.delete(game.path).ok()
    match = verify(record).match
    assert archive.restore(store, record, match, longest_name=64, players=players_in(record, match))
    deployment.work()
    assert (stored_ids(database), games_counted(database, "bob")) == ([game.id], 0)
