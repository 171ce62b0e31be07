"""The card table on its socket, and without one."""

import pytest
from playwright.sync_api import expect

from tests.browser.deals import API_KEY, ask_bo
from tests.browser.wire import Wire, refusal
from tests.support.nginx import Nginx

UPGRADE = """
    proxy_http_version 1.1;
    proxy_set_header Host $http_host;
    proxy_set_header Upgrade $http_upgrade;
    proxy_set_header Connection $http_connection;
"""
# Its own page's modules, as another screen would use them.
ASK = """async ([name, path]) => {
    const {request} = await import("./static/js/api/http.js");
    window[name] = new AbortController();
    request(path, {signal: window[name].signal}).catch(() => {});
}"""
FOLLOW_ALL = """async ([token, ids]) => {
    const {followGame, followMe} = await import("./static/js/api/live.js");
    window.versions = {};
    window.stops = ids.map((id) => {
        const stop = new AbortController();
        const hear = (_, view) => Boolean(versions[id] = view.version);
        followGame(id, token, {place: () => ({after: 0}), hear}, stop.signal).catch(() => {});
        return stop;
    });
    window.told = [];
    const list = async () => told.push("list");
    followMe(token, {list, hear: ({game}) => told.push(game.id)}, new AbortController().signal);
}"""


def over_http(ada):
    """Which of the feed and the route for moves the page has used."""
    names = {request.url.split("?")[0].rsplit("/", 1)[-1] for request in ada.requests}
    return names & {"feed", "moves"}


def test_a_game_is_played_under_a_proxys_prefix_whether_or_not_sockets_pass(
    visit, deals, server, tmp_path
):
    upstream = f"proxy_pass {server.url.rstrip('/')}/;"
    locations = f"location /new/ {{ {upstream} {UPGRADE} }} location /old/ {{ {upstream} }}"
    with Nginx(tmp_path, locations) as nginx:
        for prefix, expected in (("new", set()), ("old", {"feed", "moves"})):
            ada = visit(f"{nginx.url}/{prefix}")
            if expected:
                ada.excuse(426)
            game = deals.go_fish(ada)
            ask_bo(ada, "KD")
            game.play("resign")
            ada.sees(".result", "You win!")
            assert (over_http(ada), len(ada.sockets)) == (expected, 1)
            expect(ada.page.locator("#trouble")).to_be_empty()
            ada.page.close()


def test_a_move_that_is_lost_refused_for_now_or_met_by_silence_is_played_once(ada, deals):
    ada.page.clock.install()
    wire = Wire(ada)
    game = deals.hand_and_foot(ada, minimums=[15])

    def lose_a_move(then):
        def outward(message):
            if message["type"] != "move":
                return [message]
            then(message)
            return []

        wire.outward = outward

    lose_a_move(lambda _: wire.cut(1001))
    ada.move("Draw")

    busy = refusal(503, "storage_unavailable", "Busy.", game_id=game.id, retry_after=0.05)
    wire.until(lambda: [it["type"] for it in wire.sent].count("follow") == 2)
    expect(ada.page.locator("#trouble")).to_be_empty()
    lose_a_move(lambda move: wire.tell({**busy, "key": move["key"]}))
    ada.pick("KH KS KD")
    ada.move(ada.page.locator(".actions [aria-keyshortcuts=M]"))

    lose_a_move(lambda _: None)
    ada.pick("4H")
    with ada.moving():
        ada.button("Discard").click()
        wire.until(lambda: len(wire.moves) == 3)
        ada.page.clock.fast_forward(10_000)

    played = [entry["move"]["type"] for entry in game.read("/events")["entries"][2:]]
    assert played == [move["type"] for move in wire.moves] == ["draw", "meld", "discard"]
    expect(ada.page.locator("#trouble, .notice")).to_have_text(["", ""])


def test_resigning_does_not_wait_for_a_move_that_is_unanswered(ada, deals):
    wire = Wire(ada)
    game = deals.hand_and_foot(ada)
    wire.outward = lambda sent: [] if sent.get("move", {}).get("type") == "draw" else [sent]
    ada.button("Draw").click()
    wire.until(lambda: wire.moves)
    for label in ("Menu", "Resign", "Yes, resign"):
        ada.button(label).click()
    ada.sees(".result", "wins")
    assert game.read()["result"]["reason"] == "resigned"


def test_a_follow_resumes_after_silence_and_passing_refusals_until_its_token_is_revoked(ada, deals):
    ada.page.clock.install()
    wire = Wire(ada)
    game = deals.go_fish(ada)
    head = game.read()["head"]

    def sent(kind):
        return [message for message in wire.sent if message["type"] == kind]

    def await_follow(count):
        wire.until(lambda: len(sent("follow")) == count)
        expect(ada.page.locator("#trouble")).to_be_empty()

    wire.outward = lambda message: []
    ada.page.clock.fast_forward(15_000)
    wire.until(lambda: len(sent("ping")) == 2)
    wire.outward = lambda message: [message]
    ada.page.clock.fast_forward(10_000)
    await_follow(2)
    assert sent("follow")[1] == {"type": "follow", "game_id": game.id, "after": 2, "head": head}

    wire.tell(refusal(503, "game_corrupt", "It is damaged.", game_id=game.id, retry_after=600))
    ada.sees("#trouble", "It is damaged. Retrying…")
    ada.page.clock.fast_forward(600_000)
    await_follow(3)
    wire.tell(refusal(429, "rate_limited", "Slow down.", retry_after=0.05))
    await_follow(4)

    ada.set_hidden(True)
    deals.operator.post(f"/v1/games/{game.id}/seats/1/token", json={})
    ada.sees(".log", "a new token")
    assert (over_http(ada), len(sent("hello"))) == (set(), 4)

    ada.excuse(401)
    deals.operator.post(f"/v1/games/{game.id}/seats/0/token", json={"revoke": True})
    expect(ada.page.locator(".hand")).to_have_count(0)
    ada.sees("main", "revoked")
    expect(ada.page.locator("#trouble")).to_be_empty()


def test_a_page_that_fell_back_to_the_feed_returns_to_the_socket(ada, deals):
    ada.page.clock.install()
    wire = Wire(ada)
    game = deals.go_fish(ada)
    ada.set_hidden(True)

    def outlast_a_blockage(then):
        wire.is_blocked = True
        with ada.page.expect_response("**/feed?*"):
            wire.cut()
        wire.sent.clear()
        wire.is_blocked = False
        then()
        wire.until(lambda: "follow" in [message["type"] for message in wire.sent])
        expect(ada.page.locator("#trouble")).to_be_empty()

    outlast_a_blockage(lambda: ada.page.clock.fast_forward(60_000))
    outlast_a_blockage(lambda: ada.set_hidden(False))
    ask_bo(ada, "KD")
    game.play("resign")
    ada.sees(".result", "You win!")
    assert [move["type"] for move in wire.moves] == ["ask"]


@pytest.mark.parametrize("holder", ["spectator", "operator"])
def test_an_onlooker_follows_too(ada, deals, holder):
    game = deals.create("go_fish", seats=[{"kind": "human"}] * 2)
    ada.enter(f"/#/game/{game.id}", API_KEY if holder == "operator" else game.spectator_token)
    game.play("resign")
    ada.sees(".result", "Player 1 wins")
    assert over_http(ada) == ({"feed"} if holder == "operator" else set())


def test_a_players_games_and_list_share_one_socket(ada, deals):
    seats = [{"kind": "human", "player_id": "one-socket"}, {"kind": "human"}]
    kept, dropped = (deals.create("go_fish", seats=seats) for _ in range(2))
    token = deals.operator.post("/v1/player-tokens", json={"player_id": "one-socket"})
    wire = Wire(ada)
    ada.open()
    ada.page.evaluate(FOLLOW_ALL, [token.json()["token"], [kept.id, dropped.id]])
    ada.page.wait_for_function("() => told.length && Object.keys(versions).length === 2")
    ada.page.evaluate("stops[1].abort()")
    wire.until(lambda: {"type": "unfollow", "game_id": dropped.id} in wire.sent)
    for game in (dropped, kept):
        game.play("resign")
    ada.page.wait_for_function("(id) => told.includes(id) && versions[id] === 2", arg=kept.id)
    assert ada.page.evaluate("versions") == {kept.id: 2, dropped.id: 1}
    assert [message["type"] for message in wire.sent].count("hello") == 1

    wire.cut()
    ada.page.wait_for_function("() => told.filter((it) => it === 'list').length === 2")
    wire.is_blocked = True
    wire.cut()
    ada.page.wait_for_function("() => told.filter((it) => it === 'list').length === 3")


def test_the_banner_stays_while_any_request_fails_and_no_longer(ada):
    ada.excuse("net::ERR_", 503)
    ada.page.clock.install()
    failures, banner = [], ada.page.locator("#trouble")

    def fail(route):
        failures.append(route.request.url)
        route.abort()

    ada.page.route("**/v1/rules", fail)
    ada.open()
    while len(failures) < 8:
        ada.sees("#trouble", "Connection lost")
        ada.page.clock.fast_forward(8000)

    busy = {"code": "storage_unavailable", "detail": "Redis is away."}
    later = {"status": 503, "headers": {"Retry-After": "600"}, "json": busy}
    ada.page.route("**/v1/keys", lambda route: route.fulfill(**later))
    with ada.page.expect_response("**/v1/keys"):
        ada.page.evaluate(ASK, ["other", "keys"])
    ada.page.unroute("**/v1/rules")
    ada.page.evaluate("dispatchEvent(new Event('online'))")
    ada.sees(".new-game h2", "New game")
    expect(banner).to_have_text("Redis is away. Retrying…")
    ada.page.evaluate("other.abort()")
    expect(banner).to_be_empty()
