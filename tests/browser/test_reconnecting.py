"""The guide's client and the card table both outlast a feed's passing refusals."""

from contextlib import ExitStack, contextmanager

from tests.browser.deals import API_KEY, GO_FISH, Deals
from tests.browser.wire import Wire
from tests.clients.shell import blocks
from tests.support.nginx import Nginx
from tests.support.processes import Server, eventually, free_port

[GUIDES_CLIENT] = [text for language, text in blocks("docs/guide.md") if language == "js"]
FOLLOW = f"""([url, token]) => {{
    {GUIDES_CLIENT}
    window.heard = [];
    window.unfollow = follow(url, token, {{
        entry: (entry) => heard.push(entry.seq),
        view: () => {{}},
        reset: () => heard.push("reset"),
        refused: (status) => heard.push(status),
    }});
}}"""
HUMANS = [{"kind": "human"}] * 2


def follow(ada, game):
    ada.excuse("net::ERR_", 401, 404, 429, 502, 503)
    ada.open("/healthz")
    ada.page.evaluate(FOLLOW, [f"/v1/games/{game.id}", game.tokens[0]])


def hears(ada, *expected):
    ada.page.wait_for_function("(count) => heard.length >= count", arg=len(expected))
    assert ada.page.evaluate("heard") == list(expected)
    # Any other address that held a token would be a fault.
    ada.requests[:] = [it for it in ada.requests if "/feed?" not in it.url]


def feed_is_answered(ada, status):
    return ada.page.expect_response(lambda it: "/feed" in it.url and it.status == status)


@contextmanager
def places_taken(operator, game, *credentials):
    """Holds a feed open for each, from when the server has noticed that earlier ones closed."""
    eventually(lambda: "\ncardledger_open_feeds 0.0" in operator.get("/metrics").text)
    with ExitStack() as feeds:
        for credential in credentials:
            path, query = f"/v1/games/{game.id}/feed", {"access_token": credential}
            request = operator.build_request("GET", path, params=query)
            del request.headers["Authorization"]
            feeds.callback(operator.send(request, stream=True).raise_for_status().close)
        yield


def test_the_guides_client_outlasts_a_429_a_503_and_a_proxys_502(visit, tmp_path):
    limits = {"listeners_per_token": 1, "max_listeners": 2, "bot_workers": 0}
    with (
        Server(tmp_path, port=free_port(), api_keys=API_KEY, **limits) as server,
        Nginx(tmp_path, f"location / {{ proxy_pass {server.url.rstrip('/')}; }}") as nginx,
        server.client(API_KEY) as operator,
    ):
        ada, game = visit(nginx.url), Deals(operator).create("go_fish", GO_FISH, HUMANS)
        for status, holders in ((429, [game.tokens[0]]), (503, [API_KEY] * 2)):
            ada.open("/healthz")
            with places_taken(operator, game, *holders), feed_is_answered(ada, status):
                follow(ada, game)
            hears(ada, 1)

        with feed_is_answered(ada, 502):
            server.stop()
        server.start()
        game.play("ask", seat=0, rank="7", target=1)
        hears(ada, 1, 2)

        operator.post(f"/v1/games/{game.id}/seats/0/token", json={"revoke": True})
        hears(ada, 1, 2, 401)


def test_the_guides_client_resumes_from_the_start_after_a_reset(ada, deals):
    game = deals.create("go_fish", GO_FISH, HUMANS)
    lost = 'event: entry\nid: 9\ndata: {"seq": 9}\n\nevent: reset\nid: 0\ndata: {}\n\n'
    stream = {"body": lost, "content_type": "text/event-stream"}
    ada.page.route("**/feed?*", lambda route: route.fulfill(**stream), times=1)
    follow(ada, game)
    hears(ada, 9, "reset", 1)


def test_the_card_table_outlasts_them_too_and_any_other_5xx(ada, deals):
    statuses = [429, 503, 502, 500, 520]
    ada.excuse(*statuses)
    wire = Wire(ada)
    game = deals.go_fish(ada)

    def refuse(route):
        route.fulfill(status=statuses.pop(0), headers={"Retry-After": "0.05"}, body="<h1>No</h1>")

    wire.is_blocked = True
    ada.page.route("**/feed?*", refuse, times=len(statuses))
    with feed_is_answered(ada, 200):
        ada.page.reload()
    game.play("resign")
    ada.sees(".result", "You win!")
    assert statuses == []
