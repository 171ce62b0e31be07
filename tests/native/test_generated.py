"""The clients that the page for apps generates, and the examples that play through them."""

import os

import pytest

from tests.clients.proxy import from_the_future, later_version_of
from tests.clients.shell import ROOT
from tests.clients.stories import require_true_stories
from tests.native import builds
from tests.native.tools import API_KEY, call

pytestmark = [pytest.mark.xdist_group("native"), pytest.mark.timeout(900)]

on_request = pytest.mark.skipif(not os.environ.get("EVERY_CLIENT"), reason="set EVERY_CLIENT=1")
FURTHER = [builds.kotlin_gson, builds.kotlin_kotlinx, builds.swift, builds.dart, builds.csharp]


def test_every_client_is_generated_with_no_warning(generated):
    log = (generated / "log").read_text().splitlines()
    assert [line for line in log if line.startswith(("WARN", "ERROR"))] == []
    # These show that the generators' messages were let through.
    begun = [line for line in log if line.startswith("INFO") and "OpenAPI Generator: " in line]
    assert len(begun) == len(list(ROOT.glob("examples/apps/*.yaml"))) == 5


def with_new_values(reply):
    """Besides the new event and fields: a new kind of seat, and a new card."""
    later = from_the_future(reply, {"type": "confetti_thrown", "seat": 0, "colours": ["red"]})
    if view := later.get("view"):
        view["seats"][1]["kind"] = "ghost"
        view["table"]["hand"] = [*(view["table"]["hand"] or ()), "EXCUSE"]
    return later


@pytest.mark.parametrize(
    "build",
    [builds.kotlin_on_debians_jars, *(pytest.param(it, marks=on_request) for it in FURTHER)],
)
def test_a_client_plays_each_game_among_things_that_it_does_not_know(build, generated, server):
    command = build(generated / "clients")
    with later_version_of(server.url, with_new_values) as url:
        printed = call(generated, *command, SERVER=url, API_KEY=API_KEY)
    with server.client(API_KEY) as operator:
        require_true_stories(printed, operator)
