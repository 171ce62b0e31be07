"""`cardledger.create_app()` is an ordinary Flask app."""

import logging
from io import BytesIO

import pytest
from flask import abort, got_request_exception, request, request_finished

import cardledger
from cardledger.service.api.hooks import EXTENSION
from cardledger.settings import BadSetting, Settings
from tests.support.processes import free_port

NEW_GAME = {"game": "go_fish", "seats": [{"kind": "human"}, {"kind": "human"}]}


@pytest.fixture
def make_app(monkeypatch):
    made = []

    def make(url):
        monkeypatch.setenv("CARDLEDGER_REDIS_URL", url)
        made.append(cardledger.create_app())
        return made[-1]

    yield make
    for app in made:
        app.extensions[EXTENSION].stop.set()
        app.extensions[EXTENSION].store.notices.close()


@pytest.fixture
def app(make_app, redis_url):
    return make_app(redis_url)


def test_every_kind_of_hook_runs_and_may_read_the_body(app):
    seen = []
    app.before_request(lambda: seen.append(request.get_json()["game"]))
    app.after_request(lambda response: seen.append(response.status_code) or response)
    app.teardown_request(lambda _error: seen.append("request"))
    app.teardown_appcontext(lambda _error: seen.append("app"))
    with request_finished.connected_to(lambda *_, **__: seen.append("signal"), app):
        assert app.test_client().post("/v1/games", json=NEW_GAME).status_code == 201
    assert seen == ["go_fish", 201, "signal", "request", "app"]


def test_a_hook_can_refuse_a_request_before_it_changes_anything(app):
    app.before_request(lambda: abort(410) if request.method == "POST" else None)
    client = app.test_client()
    assert client.post("/v1/games", json=NEW_GAME).status_code == 410
    assert client.get("/v1/games").json["games"] == []


def test_an_error_tracker_hears_of_a_failure_and_not_of_a_refusal(app):
    heard = []
    app.add_url_rule("/broken", "broken", lambda: 1 / 0)
    with got_request_exception.connected_to(
        lambda _app, exception, **_: heard.append(exception), app
    ):
        statuses = [app.test_client().get(it).status_code for it in ("/broken", "/v1/games/x")]
    assert (statuses, list(map(type, heard))) == ([500, 404], [ZeroDivisionError])


def test_without_a_key_it_answers_only_its_own_machine(app):
    def status_from(address):
        return app.test_client().get("/v1/games", environ_base={"REMOTE_ADDR": address}).status_code

    assert list(map(status_from, ("127.0.0.1", "::1", "", "192.0.2.7"))) == [200, 200, 200, 403]


def test_chunks_that_a_server_cannot_read_are_not_taken_for_an_empty_body(app):
    client = app.test_client()
    url = client.post("/v1/games", json=NEW_GAME).headers["Location"]
    refused = client.post(
        f"{url}/seats/0/token",
        input_stream=BytesIO(b'{"revoke": true}'),
        headers={"Transfer-Encoding": "chunked", "Content-Type": "application/json"},
    )
    assert (refused.status_code, refused.json["code"]) == (400, "bad_request")
    assert client.get(url).json["version"] == 1


def test_requests_are_logged_through_the_apps_own_handlers(app, caplog):
    with caplog.at_level(logging.INFO):
        app.test_client().get("/v1/rules")
    [record] = [it for it in caplog.records if it.name == "cardledger.requests"]
    assert (record.fields["operation"], record.fields["status"]) == ("get_rules", 200)


def test_it_starts_while_redis_is_down(make_app):
    client = make_app(f"redis://127.0.0.1:{free_port()}").test_client()
    assert [client.get(path).status_code for path in ("/healthz", "/readyz")] == [200, 503]


def test_it_refuses_fewer_tags_than_redis_has_used(app, make_app, redis_url, monkeypatch):
    monkeypatch.setenv("CARDLEDGER_TAGS", "1")
    with pytest.raises(BadSetting, match="CARDLEDGER_TAGS must be at least"):
        make_app(redis_url)


def test_port_is_only_a_fallback():
    assert Settings.read({"PORT": "5000"}).port == 5000
    assert Settings.read({"PORT": "x", "CARDLEDGER_PORT": "6000"}).port == 6000
    assert Settings.read({"REDIS_URL": "redis://localhost"}).redis_url is None
    with pytest.raises(BadSetting, match=r"^PORT must be a whole number"):
        Settings.read({"PORT": "x"})
