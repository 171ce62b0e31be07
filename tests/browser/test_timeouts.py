import re

from playwright.sync_api import expect

from tests.browser.deals import GO_FISH
from tests.browser.visitor import LANDSCAPE, PHONE
from tests.browser.wire import Wire
from tests.support.processes import eventually

BOTS = [{"kind": "bot", "level": "easy", "name": name} for name in ("Bo", "Cy")]
MARK = re.compile(r" Bot Entry (\d+) · .*\d:\d\d:\d\d")


class SlowMotion:
    """Lets Ada's game run out by the server's clock, and then shows it to her a part at a time."""

    def __init__(self, ada, deals, game="go_fish", **settings):
        self._ada, self._wire = ada, Wire(ada)
        self._wire.inward = self._hold_back
        self._client, self._view = deals.operator, None
        self._game = deals.create(game, GO_FISH, turn_seconds=1, bot_delay_ms=0, **settings)
        ada.join(self._game.invite_code)
        self._game.tokens[0] = self._wire.sent[0]["token"]

    def entries(self):
        return self._game.read("/events?limit=500", seat=0)["entries"]

    def timeouts(self, count):
        def seqs():
            found = [it["seq"] for it in self.entries() if it["events"][0]["type"] == "timed_out"]
            return len(found) >= count and found

        return eventually(seqs)

    def await_end(self):
        eventually(lambda: self._game.read(seat=0)["result"])

    def show(self, seq):
        self._view = self._game.read(f"?at={seq}", seat=0)
        self._wire.cut()
        self._ada.page.wait_for_selector(f"main[data-version='{seq}']")

    def _hold_back(self, message):
        if message["type"] != "update":
            return [message]
        self._view = self._view or self._first_view(message["view"])
        shown = [entry for entry in message["entries"] if entry["seq"] <= self._view["version"]]
        return [{**message, "entries": shown, "view": self._view}]

    def _first_view(self, view):
        """However late the page was, it starts from the deal."""
        token = {"Authorization": f"Bearer {self._wire.sent[0]['token']}"}
        return self._client.get(f"/v1/games/{view['id']}?at=2", headers=token).json()


def test_timeouts_are_warned_of_named_and_kept_until_seen(visit, deals):
    ada = visit(size=PHONE)
    game = SlowMotion(ada, deals, seats=[{"kind": "open"}, *BOTS])
    _, second, third = game.timeouts(3)
    game.await_end()
    notice = ada.page.locator(".timeouts")
    expect(notice).to_be_empty()

    ada.set_hidden(True)
    game.show(second - 1)
    expect(notice).to_have_text(
        re.compile(r"^Your time ran out at .*, so a bot played for you. OK$")
    )
    assert ada.page.title() == "Timed out · Your turn · Go Fish"
    ada.page.reload()
    ada.sees(".timeouts", "Your time ran out")

    game.show(third - 1)
    ada.sees(".timeouts", "A bot played for you in 2 turns that ran out")
    ada.sees(".timeouts", "If this turn runs out too, you forfeit the game.")
    ada.assert_accessible()
    ada.button("OK").click()
    ada.page.reload()
    expect(notice).to_have_text("If this turn runs out too, you forfeit the game.")

    game.show(third)
    ada.sees(".timeouts", "third turn in a row, so you forfeited. A bot now plays your cards.")
    ada.sees(".nameplate[data-seat='0']", "out of time")
    assert ada.log()[-1] == "You ran out of time three turns in a row, and forfeited."

    entries = game.entries()
    game.show(entries[-1]["seq"])
    for_ada = [it["seq"] for it in entries[2:] if it["seat"] == 0 and it["seq"] != third]
    assert max(for_ada) > third

    def assert_marked(whom):
        marked = [line for line in ada.log() if "A bot playing for" in line or MARK.search(line)]
        assert [int(MARK.search(line)[1]) for line in marked] == for_ada
        assert all(f"A bot playing for {whom} asked " in line for line in marked)
        assert all(line.count("A bot playing") == 1 for line in marked)
        assert not any("resigned" in line for line in ada.log())

    assert_marked("you")
    ada.watch_replay()
    assert_marked("Ada")


def test_a_forfeit_is_the_cause_of_the_result_and_a_stand_in_brings_no_warning(visit, deals):
    ada, grace = visit(), visit()
    seats = [{"kind": "open"}, BOTS[0]]
    deals.go_fish(ada, seats=seats, turn_seconds=1, bot_delay_ms=0)
    patient = SlowMotion(grace, deals, seats=seats, on_timeout="stand_in")

    ada.sees(".result", "You ran out of time three turns in a row, and forfeited.")
    assert "resign" not in ada.page.inner_text("body")

    patient.show(patient.timeouts(3)[2] - 1)
    grace.sees(".timeouts", "2 turns")
    assert "forfeit" not in grace.page.inner_text("body")


def test_a_bots_turn_and_the_warning_leave_a_phone_its_hand_and_buttons(visit, deals):
    ada = visit(size=LANDSCAPE)
    seats, options = [{"kind": "open"}, BOTS[0]], {"hand_size": 15, "pickup_needs": "never"}
    game = SlowMotion(ada, deals, "hand_and_foot", seats=seats, options=options)
    first, _, third = game.timeouts(3)

    game.show(first)
    ada.sees(".status", "A bot plays for you")
    game.show(third - 1)
    ada.sees(".timeouts", "you forfeit the game")
    for size in (LANDSCAPE, PHONE):
        ada.resize(size)
        for part in (".timeouts", ".clock", ".hand", ".actions"):
            expect(ada.page.locator(part)).to_be_in_viewport(ratio=0.99)
        assert ada.page.locator(".hand").evaluate("(it) => it.scrollHeight <= it.clientHeight + 1")


def test_a_move_of_ones_own_shows_that_a_timeout_was_seen(ada, deals):
    wire = Wire(ada)

    def time_out_at_the_deal(message):
        for entry in message.get("entries", []):
            if entry["seq"] == 2:
                entry |= {"by": "timeout", "events": [{"type": "timed_out", "seat": 0}]}
        return [message]

    wire.inward = time_out_at_the_deal
    deals.go_fish(ada, turn_seconds=600)
    ada.pick("7H")
    ada.sees(".timeouts", "Your time ran out")
    ada.move("Ask Bo")
    expect(ada.page.locator(".timeouts")).to_be_empty()
