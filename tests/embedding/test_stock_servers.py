"""Under stock gunicorn and a stock `rq worker`, started as docs/embedding.md says."""

import re
import shlex
import signal
import subprocess
import sys
from itertools import islice

import pytest
import yaml
from redis import Redis
from rq import Queue
from rq.serializers import JSONSerializer

from cardledger import verify
from cardledger.workers.queues import BOT_QUEUES, TURNS
from tests.clients.shell import ROOT, blocks
from tests.support.embedded import Gunicorn
from tests.support.playing import ADA, BOT, bearer, create, ok, play_to_the_end
from tests.support.processes import Cardledger, Process, clean_environment, eventually
from tests.support.sockets import opened

PAGE = (ROOT / "docs/embedding.md").read_text()
WSGI = "cardledger.wsgi:app"


class RqWorker(Process):
    def stop(self, how=signal.SIGKILL):
        """After SIGTERM, RQ may wait a minute for its own subscription to end."""
        return super().stop(how)


def stock_worker(folder, redis_url):
    command = re.search(r"^rq worker .*?(?<!\\)$", PAGE, re.MULTILINE | re.DOTALL)[0]
    _, *words = shlex.split(command.replace("\\\n", "").replace("$REDIS_URL", redis_url))
    assert set(BOT_QUEUES) <= set(words)
    environment = clean_environment() | {"REDIS_URL": redis_url}
    return RqWorker(
        [sys.executable, "-m", "rq.cli", *words], folder / "rq.log", environment, folder
    )


def test_a_whole_game_with_hints_and_a_timer(tmp_path, redis_url):
    with (
        Gunicorn(tmp_path, redis_url, WSGI) as web,
        stock_worker(tmp_path, redis_url) as worker,
        Cardledger(tmp_path, "worker", "--without-rq", redis_url=redis_url),
        web.client() as client,
    ):
        game = create(client, "go_fish", [ADA, BOT])
        url, seat = f"/v1/games/{game['id']}", bearer(game["seat_tokens"][0])
        eventually(lambda: client.get(f"{url}/hint", headers=seat).is_success)
        play_to_the_end(client, game["id"], game["seat_tokens"])
        assert verify(ok(client.get(f"{url}/record"))).holds

        timed = create(client, "go_fish", [ADA, BOT], turn_seconds=1)
        page = ok(client.get(f"/v1/games/{timed['id']}/events?after=1&wait=30"))
        assert page["entries"][0]["by"] == "timeout"
        assert len(Redis.from_url(redis_url).smembers("rq:workers")) == 1
    assert "Traceback" not in web.output() + worker.output()


def test_a_job_that_0_1_0_queued_is_run(tmp_path, redis_url):
    with Gunicorn(tmp_path, redis_url, WSGI) as web, web.client() as client:
        game = create(client, "go_fish", [BOT, ADA])
        queue = Queue(TURNS, connection=Redis.from_url(redis_url), serializer=JSONSerializer)
        eventually(lambda: queue.count)
        queue.empty()
        queue.enqueue("workers.jobs.play_turn", game["id"])
        with stock_worker(tmp_path, redis_url):
            page = ok(client.get(f"/v1/games/{game['id']}/events?after=1&wait=30"))
    assert page["entries"][0]["by"] == "bot"


def test_a_chunked_revocation_revokes(tmp_path, redis_url):
    with Gunicorn(tmp_path, redis_url, WSGI) as web, web.client() as client:
        game = create(client, "go_fish", [ADA, BOT])
        url, as_json = f"/v1/games/{game['id']}", {"Content-Type": "application/json"}
        chunks = iter([b'{"revoke":', b" true}"])
        ok(client.post(f"{url}/seats/0/token", content=chunks, headers=as_json))
        assert client.get(url, headers=bearer(game["seat_tokens"][0])).status_code == 401
        too_long = iter([b"{}", b" " * 65_535])
        assert client.post(f"{url}/abort", content=too_long, headers=as_json).status_code == 413


@pytest.mark.parametrize("flags", [(), ("--preload",), ("-k", "gthread", "--threads", "4")])
def test_a_feed_is_woken_by_a_move_on_another_server(tmp_path, redis_url, flags):
    with (
        Gunicorn(
            tmp_path / "here", redis_url, *flags, WSGI, CARDLEDGER_HEARTBEAT_SECONDS="99"
        ) as here,
        Gunicorn(tmp_path / "there", redis_url, WSGI) as there,
        here.client() as listener,
        there.client() as mover,
    ):
        game = create(mover, "go_fish", [ADA, BOT])
        url = f"/v1/games/{game['id']}"
        with listener.stream("GET", f"{url}/feed") as feed:
            ids = (line for line in feed.iter_lines() if line.startswith("id: "))
            assert next(ids) == "id: 1"
            ok(listener.get("/readyz"))
            ok(mover.post(f"{url}/abort"))
            assert list(islice(ids, 1)) == ["id: 2"]
            if "gthread" not in flags:
                here.stop()
                # A feed that was cut at the graceful time-out would raise.
                assert list(ids) == []
    assert "WORKER TIMEOUT" not in here.output()


def check_prefix(client, prefix):
    created = client.post("/v1/games", json={"game": "go_fish", "seats": [ADA, BOT]})
    assert created.headers["Location"] == f"{prefix}/v1/games/{created.json()['id']}"
    assert yaml.safe_load(client.get("/openapi.yaml").text)["servers"] == [{"url": prefix}]
    for page in (str(client.base_url).rstrip("/"), "/docs/"):
        reached = client.get(page, follow_redirects=True).raise_for_status()
        script = re.search(r'src="([^"]+)"', reached.text)[1]
        assert client.get(reached.url.join(script)).status_code == 200


def test_under_gunicorns_own_prefix(tmp_path, redis_url):
    with (
        Gunicorn(tmp_path, redis_url, WSGI, SCRIPT_NAME="/cards") as web,
        web.client("/cards") as client,
    ):
        check_prefix(client, "/cards")


def test_inside_the_app_that_the_docs_show(tmp_path, redis_url):
    [program] = [text for language, text in blocks("docs/embedding.md") if language == "python"]
    (tmp_path / "mine.py").write_text(program)
    with Gunicorn(tmp_path, redis_url, "mine:app") as web, web.client("/cards") as client:
        check_prefix(client, "/cards")
        outdated = client.get("/v1/rules", headers={"X-App-Version": "1"})
        assert (outdated.status_code, "X-Request-ID" in outdated.headers) == (410, True)
        assert client.get(web.url).text == "My own pages"
        game = create(client, "go_fish", [ADA, BOT])
        with opened(f"{web.url}/cards", game["seat_tokens"][0]) as socket:
            web.stop()
            assert socket.rest() == ([], 1001)


def test_without_a_redis_url_it_says_what_to_set(tmp_path):
    environment = {k: v for k, v in clean_environment().items() if k != "REDIS_URL"}
    program = [sys.executable, "-c", "import cardledger.wsgi"]
    said = subprocess.run(program, env=environment, cwd=tmp_path, capture_output=True, text=True)
    assert "Set CARDLEDGER_REDIS_URL or REDIS_URL" in said.stderr
