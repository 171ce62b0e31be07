"""The example programs, built and run by the commands of their README."""

import re

import pytest

from tests.clients.proxy import NEW_REASON, later_version_of
from tests.clients.shell import run
from tests.support.playing import ok

pytestmark = pytest.mark.xdist_group("clients")

EXAMPLES = [("python_client", "python examples"), ("typescript_client", "node examples")]


@pytest.mark.parametrize("client", ["python_client", "typescript_client"])
def test_a_client_is_generated_with_no_warning(request, client):
    assert not re.search("warn|error|⚠", request.getfixturevalue(client), re.IGNORECASE)


@pytest.mark.parametrize(("client", "command"), EXAMPLES)
def test_an_example_plays_both_games_among_events_that_it_does_not_know(
    request, client, command, checkout, readme, server
):
    request.getfixturevalue(client)
    with later_version_of(server.url) as url:
        printed = run(readme(command), checkout, SERVER=url, API_KEY="")

    stories = printed.split("Game ")[1:]
    with server.client() as operator:
        for game, story in zip(("go_fish", "hand_and_foot"), stories, strict=True):
            game_id, *told, last = story.splitlines()
            view = ok(operator.get(f"/v1/games/{game_id}"))
            assert (view["game"], view["status"]) == (game, "finished")
            assert last == f"The game is over ({NEW_REASON}). Scores: {view['result']['scores']}"
            entries = ok(operator.get(f"/v1/games/{game_id}/record"))["entries"]
            kinds = [event["type"] for entry in entries for event in entry["events"]]
            worth_telling = ("asked", "book_laid", "book_completed", "discarded")
            assert len(told) == sum(map(kinds.count, worth_telling))
