import pytest
from playwright.sync_api import expect

from tests.browser.deals import ask_bo
from tests.browser.wire import Wire
from tests.support.processes import Server, free_port

NOTE_VERSIONS = """(main) => {
    window.shown = new Set();
    new MutationObserver(() => shown.add(Number(main.dataset.version)))
        .observe(main, {attributeFilter: ["data-version"]});
}"""


def miss_three_moves(ada, game):
    """Bo plays while Ada is offline. Returns the last version."""
    ask_bo(ada, "KD")
    ada.excuse("ERR_INTERNET_DISCONNECTED")
    ada.page.context.set_offline(True)
    ada.sees("#trouble", "Connection lost")
    ada.page.locator("main").evaluate(NOTE_VERSIONS)
    views = [game.play("ask", rank=rank) for rank in ("7", "2", "9")]
    ada.page.context.set_offline(False)
    return views[-1]["version"]


def test_moves_missed_while_offline_are_shown_one_by_one(visit, deals):
    ada = visit(pace="fast")
    last = miss_three_moves(ada, deals.go_fish(ada))
    ada.waits_for_turn()
    assert ada.page.evaluate("[...shown]")[-3:] == [last - 2, last - 1, last]
    assert sum(line.startswith("Bo asked") for line in ada.log()) == 3
    expect(ada.page.locator("#trouble")).to_be_empty()


def test_a_player_can_skip_ahead_of_slow_moves(visit, deals):
    ada = visit(pace="slow")
    game = deals.go_fish(ada)
    # Pauses never end, so only the button can bring the table up to date.
    ada.page.evaluate("performance.now = () => (window.ticks = (window.ticks ?? 0) - 1e6)")
    miss_three_moves(ada, game)
    ada.button("Skip ahead").click()
    ada.sees(".status", "Your turn")
    assert ada.hand() == ["AS", "10C", "KD"]


def test_a_hidden_tab_gives_up_its_feed_and_catches_up_when_shown(ada, deals):
    Wire(ada).is_blocked = True
    game = deals.go_fish(ada)
    with ada.page.expect_event("requestfailed", lambda request: "/feed" in request.url):
        ada.set_hidden(True)
    expect(ada.page.locator("#trouble")).to_be_empty()
    game.play("resign")
    ada.set_hidden(False)
    ada.sees(".result", "You win!")


def test_a_reload_and_a_server_restart_both_resume_the_game(visit, tmp_path):
    with Server(tmp_path, port=free_port()) as keyless:
        ada = visit(keyless.url)
        ada.excuse("net::ERR_", 503)
        ada.start("Hand and Foot", "Easy bot")
        ada.move("Draw")
        hand, log = ada.hand(), ada.log()
        ada.page.reload()
        ada.waits_for_turn()
        assert (ada.hand(), ada.log()) == (hand, log)

        keyless.stop()
        ada.sees("#trouble", "…")
        keyless.start()
        ada.pick(hand[0])
        ada.move("Discard")
        ada.sees(".log", "Otter discarded")
        expect(ada.page.locator("#trouble")).to_be_empty()
        assert ada.log()[: len(log)] == log

        # With no seat and no credential, it has no token for a socket.
        ada.page.evaluate("localStorage.clear()")
        ada.page.goto(ada.page.url.removesuffix("/0"))
        ada.sees(".status", "You are watching.")
        ada.page.close()


def test_a_move_keeps_its_key_through_a_lost_socket_a_lost_reply_a_503_and_a_429(ada, deals):
    ada.excuse("net::ERR_", 429, 503)
    wire = Wire(ada)
    game, keys = deals.go_fish(ada), []

    def lose_the_answer(message):
        if "key" not in message:
            return [message]
        keys.append(message["key"])
        wire.cut()
        return []

    def unreliable(route):
        keys.append(route.request.headers["idempotency-key"])
        if len(keys) == 2:
            route.fetch()
            route.abort()
        elif status := {3: 503, 4: 429}.get(len(keys)):
            route.fulfill(status=status, headers={"Retry-After": "0.1"}, json={"detail": "Busy."})
        else:
            route.continue_()

    wire.inward = lose_the_answer
    ada.page.route("**/moves", unreliable)
    ask_bo(ada, "7H")
    assert keys == [keys[0]] * 5
    assert game.read()["version"] == 3
    expect(ada.page.locator("#trouble, .notice")).to_have_text(["", ""])


@pytest.mark.parametrize("told", ["on the socket", "on the feed", "by another entry"])
def test_entries_that_the_server_lost_are_dropped_but_their_head_is_kept(ada, deals, told):
    wire = Wire(ada)
    game = deals.go_fish(ada)
    view = game.read()
    events = [{"type": "confetti_thrown"}, {"type": "token_issued", "seat": 1}]
    phantom = {"seq": 3, "at": view["updated_at"], "seat": None, "by": "server", "hash": "0" * 64}

    def add_a_phantom(message):
        if message["type"] == "update":
            wire.inward = lambda later: [later]
            message["entries"].append({**phantom, "events": events})
            message["view"] |= {"version": 3, "head": phantom["hash"]}
        return [{"type": "fanfare"}, message]

    wire.inward = add_a_phantom
    ada.page.reload()
    ada.sees(".log", "a new token")
    if told == "by another entry":
        deals.operator.post(f"/v1/games/{game.id}/seats/1/token", json={}).raise_for_status()
    else:
        wire.is_blocked = told == "on the feed"
        wire.cut()

    ada.sees(".notice", "The server lost its latest moves.")
    assert ada.log()[:2] == ["The table was set.", "You sat down. The cards were dealt."]
    assert len(ada.log()) == 2 + (told == "by another entry")
    ask_bo(ada, "7H")
    ada.resign()
    ada.watch_replay()
    ada.sees(".findings", "Moves that you were shown in play are missing from this record.")


def test_a_deleted_game_ends_the_visit_and_says_so(ada, deals):
    ada.excuse(404)
    deals.operator.delete(f"/v1/games/{deals.go_fish(ada).id}").raise_for_status()
    ada.sees("main.lobby [role=alert]", "The server no longer has it.")
