"""The example programs, built and run by the commands of their README."""

import re

import pytest

from tests.clients.proxy import later_version_of
from tests.clients.shell import run
from tests.clients.stories import require_true_stories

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

    with server.client() as operator:
        require_true_stories(printed, operator)
