"""A person at a browser, who notes every error that the page reports."""

import json
import re
import shutil
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

expect.set_options(timeout=30_000)

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 360, "height": 640}
LANDSCAPE = {"width": 640, "height": 360}
SIZES = (PHONE, LANDSCAPE, {"width": 844, "height": 390}, DESKTOP)
# Chromium sends it to loopback, but treats it as any other plain http host.
OTHER_HOST = "kitchen.test"

# The first is the same engine without the windows, which cost more to open than most tests do.
_BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_FLAGS = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {OTHER_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    # A page has over a hundred files, and each would otherwise pass through one more process.
    # This list replaces Playwright's, whose screenshots use the second feature.
    "--enable-features=NetworkServiceInProcess2,CDPScreenshotNewSurface",
    "--in-process-gpu",
    # No page lives long enough to repay optimised code, or the threads that help with it.
    "--js-flags=--no-opt --no-maglev --single-threaded --min-semi-space-size=16",
)
_TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
_REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation",
    (event) => console.error(`CSP: ${event.violatedDirective} ${event.blockedURI}`))"""

# The rest of its report is long, and slow to hand over.
_FIND_VIOLATIONS = "axe.run({resultTypes: ['violations']}).then((report) => report.violations)"
_SET_HIDDEN = """(value) => {
    Object.defineProperty(document, "hidden", {value, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""
# The page drops a second tap that comes too soon. This dates each one late, so no test need wait.
UNHURRIED = """Object.defineProperty(Event.prototype, "timeStamp",
    {get: () => Infinity, configurable: true})"""


def launch(playwright):
    """The browser on PATH, or else Playwright's own."""
    program = next(filter(None, map(shutil.which, _BROWSERS)), None)
    return playwright.chromium.launch(executable_path=program, args=_FLAGS)


def new_context(browser, size=DESKTOP, pace="instant", **settings):
    context = browser.new_context(viewport=size, reduced_motion="reduce", **settings)
    context.add_init_script(";".join(init_scripts(pace)))
    return context


def init_scripts(pace="instant"):
    set_pace = f"localStorage['cardledger.pace'] ??= {json.dumps(json.dumps(pace))}"
    return _REPORT_VIOLATIONS, UNHURRIED, set_pace


class Visitor:
    def __init__(self, context, site):
        self.site = site
        self.page = context.new_page()
        self.requests = []
        self.sockets = []
        self._errors = []
        self._excused = []
        self.page.on("request", lambda request: self.requests.append(request))
        self.page.on("websocket", lambda socket: self.sockets.append(socket))
        self.page.on("pageerror", lambda error: self._errors.append(error.stack))
        self.page.on("console", self._note)

    def _note(self, message):
        if message.type == "error":
            self._errors.append(message.text)

    def excuse(self, *failures):
        """Chromium logs each failed request, even one that a test asked for."""
        self._excused += [f"Failed to load resource: .*{failure}" for failure in failures]
        self._excused += [f"WebSocket connection to .* failed: .*{it}" for it in failures]

    def forget_errors(self):
        self._errors.clear()

    def faults(self):
        errors = [e for e in self._errors if not any(re.match(x, e) for x in self._excused)]
        urls = [request.url for request in self.requests]
        urls += [socket.url.replace("ws", "http", 1) for socket in self.sockets]
        strays = [url for url in urls if "clt_" in url or not url.startswith(f"{self.site}/")]
        return errors + strays

    def open(self, path="/"):
        self.page.goto(self.site + path)

    def set_hidden(self, is_hidden):
        """As when another tab is in front."""
        self.page.evaluate(_SET_HIDDEN, is_hidden)

    def resize(self, size):
        self.page.set_viewport_size(size)
        self.settle()

    def settle(self):
        """Waits until the page has been laid out, and has reacted to that."""
        self.page.evaluate(_TWO_FRAMES)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def sees(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text)

    def start(self, game, *rivals, name="Ada", **house_rules):
        """Through the form. A house rule is named by its label. The first seat starts."""
        self.open()
        self.page.get_by_role("radio", name=game).check()
        self.page.get_by_label("Your name").fill(name)
        self.page.get_by_role("combobox", name=re.compile("^Players")).select_option(
            str(len(rivals) + 1)
        )
        for number, rival in enumerate(rivals, start=2):
            self.page.get_by_label(f"Player {number}").select_option(rival)
        self.page.get_by_text("House rules").click()
        for starter in self.page.get_by_label("Who starts").all():
            starter.select_option("The first seat")
        for rule, value in house_rules.items():
            label = re.compile("^" + rule.replace("_", " ").capitalize())
            self.page.get_by_label(label).fill(str(value))
        self.button("Start game").click()

    def join(self, invite_code, name="Ada"):
        self.open(f"/#/join/{invite_code}")
        self.page.get_by_label("Your name").fill(name)
        self.button("Take a seat").click()
        self.page.wait_for_selector("main[data-version]")

    def seat_another(self, name):
        """From the waiting room. The tab moves to the new seat."""
        self.button("Add a player here").click()
        self.page.get_by_label("Their name").fill(name)
        self.button("Take another seat").click()
        expect(self.page.get_by_role("dialog")).to_have_count(0)
        self.page.wait_for_selector("main[data-version]")

    def invite_code(self):
        site, code = self.page.locator("#invite-link").input_value().split("/#/join/")
        assert site == self.site
        return code

    def stored(self, prefix):
        """What localStorage holds under the names that begin so."""
        stored = self.page.evaluate("({...localStorage})")
        return [json.loads(stored[it]) for it in sorted(stored) if f".{prefix}" in it]

    def enter(self, path, token):
        """Opens a game that this browser has no seat in."""
        self.excuse(401)
        self.open(path)
        self.page.get_by_role("dialog").locator("input").fill(token)
        self.button("Continue").click()
        self.page.wait_for_selector(".board :is(.place, .result)")

    def hand(self):
        return self.page.locator(".hand button").evaluate_all("(c) => c.map((b) => b.dataset.card)")

    def pick(self, cards):
        for card in cards.split():
            self.page.locator(f".hand [data-card='{card}'][aria-pressed=false]").first.click()

    def move(self, control):
        with self.moving():
            (self.button(control) if isinstance(control, str) else control).click()

    @contextmanager
    def moving(self):
        """Waits until the table shows the move that was made inside it."""
        version = self.page.get_attribute("main[data-version]", "data-version")
        yield
        self.page.wait_for_selector(f"main[aria-busy=false]:not([data-version='{version}'])")

    def waits_for_turn(self):
        """False once the game is over."""
        found = self.page.wait_for_selector("main[aria-busy=false] :is(.status.yours, .result)")
        return "yours" in found.get_attribute("class")

    def resign(self):
        self.button("Menu").click()
        self.button("Resign").click()
        self.move("Yes, resign")

    def watch_replay(self):
        self.page.get_by_role("link", name="Watch the replay").click()
        self.sees(".telling", " of ")

    def log(self):
        return self.page.locator(".lines li").all_text_contents()

    def sheet(self):
        """The rows of the first score sheet."""
        rows = self.page.locator(".sheet").first.locator("tr").all()
        return [row.locator("th, td").all_text_contents() for row in rows]

    def assert_accessible(self):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text())
        violations = self.page.evaluate(_FIND_VIOLATIONS)
        grave = [
            (violation["id"], node["html"], node["failureSummary"])
            for violation in violations
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"]
        ]
        assert not grave, grave
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
