"""Metrics and logs, with two web processes and two bot workers."""

import re
import socket
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.deployment.calls import Table, log_lines, metric, refusal
from tests.deployment.servers import paused
from tests.support import family
from tests.support.club import BOT
from tests.support.processes import RedisServer, Server, eventually

pytestmark = pytest.mark.xdist_group("watching")

KEY = "the-operator-has-this-key"
OPERATIONS = Path(__file__).parents[2] / "docs" / "operations.md"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("watching")
    with RedisServer(folder / "redis") as redis, socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        server = Server(
            folder,
            redis_url=redis.url,
            api_keys=KEY,
            web_workers=2,
            bot_workers=2,
            webhook_url=f"http://127.0.0.1:{deaf.getsockname()[1]}/",
            webhook_secret="a" * 24,
        )
        with server:
            yield SimpleNamespace(redis=redis, server=server)


@pytest.fixture
def clients(site):
    """One for each web process, which its kept connection goes on reaching."""
    eventually(lambda: len(family.web_workers(site.server)) == 2)
    with ExitStack() as stack:
        found = []
        for other in family.web_workers(site.server):
            other.suspend()
            try:
                found.append(stack.enter_context(site.server.client(KEY)))
                found[-1].get("/healthz")
            finally:
                other.resume()
        yield found


def test_only_the_operator_gets_metrics(site, clients):
    token = Table(clients[0]).tokens[0]
    assert refusal(site.server.client().get("/metrics")) == (401, "unauthorized")
    assert refusal(site.server.client(token).get("/metrics")) == (403, "forbidden")


def test_each_series_is_there_before_its_first_event(tmp_path):
    with Server(tmp_path, bot_workers=0) as server, server.client() as client:

        def series():
            return dict(re.findall(r"^(\w.*) (\S+)$", client.get("/metrics").text, re.MULTILINE))

        before = series()
        Table(client).move(client)
        client.get("/nowhere")
        client.post("/v1/games", json={})
        assert series().keys() == before.keys()
    for code in ("internal_error", "game_corrupt", "storage_unavailable", "too_many_listeners"):
        assert before[f'cardledger_refusals_total{{code="{code}"}}'] == "0.0"
    assert before['cardledger_moves_total{game="hand_and_foot"}'] == "0.0"


def test_every_web_process_reports_the_sum_of_all(clients):
    first, second = clients
    table = Table(first)
    rises = [
        ("moves_total", {"game": "go_fish"}, 2),
        ("request_seconds_count", {"operation": "play_move"}, 4),
        ("refusals_total", {"code": "version_conflict"}, 2),
        ("cache_misses_total", {}, 1),
        ("conflicts_total", {}, 1),
    ]
    wanted = {name: metric(first, name, **labels) + rise for name, labels, rise in rises}
    hits = metric(first, "cache_hits_total")
    move = table.next_move(first)
    move["json"]["expected_version"] = 1
    # The second has yet to read the game, and the first then decides on a stale copy.
    statuses = [client.post(**move).status_code for client in (second, first, second)]
    assert statuses == [200, 409, 409]
    table.move(first)

    for client in clients:
        assert {name: metric(client, name, **labels) for name, labels, _ in rises} == wanted
        assert metric(client, "cache_hits_total") > hits


def test_open_feeds_are_added_up_and_those_of_a_dead_process_are_not(site, clients):
    def open_feeds():
        return metric(site.server.client(KEY), "open_feeds")

    table = Table(clients[0])
    with table.feed(clients[0]), table.feed(clients[1]):
        assert open_feeds() == 2
        family.kill(family.web_workers(site.server)[:1])
        eventually(lambda: open_feeds() == 1)
    eventually(lambda: open_feeds() == 0)


def test_the_workers_figures_are_added_up(clients):
    client = clients[0]
    moves, thoughts = metric(client, "bot_moves_total"), "bot_thinking_seconds_count"
    tables = [Table(client, [BOT, BOT], bot_delay_ms=1) for _ in range(3)]
    for table in tables:
        table.await_end(client)
    played = sum(table.view(client)["version"] - 1 for table in tables)
    eventually(lambda: metric(client, "bot_moves_total") == moves + played)
    assert metric(client, thoughts) >= played
    assert metric(client, "bot_thinking_seconds_sum") > 0
    eventually(lambda: metric(client, "webhook_failures_total") >= 6)
    assert metric(client, "webhook_deliveries_total") == 0


def test_work_that_nobody_takes_grows_old(site, clients):
    client, [sweeper] = clients[0], family.in_role(site.server, "sweeper")
    sweeper.suspend()
    try:
        table = Table(client, [BOT, BOT], bot_delay_ms=500)
        eventually(lambda: metric(client, "oldest_due_seconds", kind="turn") > 0.3)
    finally:
        sweeper.resume()
    client.delete(table.path)
    assert metric(client, "oldest_due_seconds", kind="turn") == 0


def test_metrics_are_served_while_redis_is_down(site, clients):
    assert metric(clients[0], "redis_up") == 1
    with paused(site.redis):
        assert "cardledger_redis_up 0.0" in clients[0].get("/metrics").text


def test_the_operations_page_lists_every_metric_and_no_other(clients):
    Table(clients[0]).move(clients[0])
    clients[0].get("/nowhere")
    served = re.findall(r"^# TYPE (cardledger_\w+)", clients[0].get("/metrics").text, re.MULTILINE)
    page = OPERATIONS.read_text()
    assert sorted(re.findall(r"^\| `(cardledger_\w+)` \|", page, re.MULTILINE)) == sorted(served)
    in_alerts = re.findall(r"cardledger_\w+", page.partition("### Alerts")[2])
    assert {name.removesuffix("_bucket") for name in in_alerts} <= set(served)


def test_a_log_line_is_json_with_the_request_and_its_game(site, clients):
    client = clients[0]
    table = Table(client)
    move = table.next_move(client)
    move["headers"]["X-Request-ID"] = "from-the-proxy"
    assert client.post(**move).headers["X-Request-ID"] == "from-the-proxy"
    made_up = client.get(table.path).headers["X-Request-ID"]

    lines = {line.get("request_id"): line for line in log_lines(site.server)}
    about = {"game_id": table.id, "operation": "play_move", "status": 200, "level": "info"}
    assert about.items() <= lines["from-the-proxy"].items()
    assert lines[made_up]["game_id"] == table.id
    eventually(
        lambda: any(
            (line.get("job"), line.get("game_id")) == ("deliver_webhook", table.id)
            for line in log_lines(site.server)
        )
    )
    after_the_welcome = site.server.output().partition("Ctrl-C stops it.\n")[2]
    assert all(line.startswith("{") for line in after_the_welcome.splitlines())
    assert not any(secret in site.server.output() for secret in (KEY, *table.tokens))
