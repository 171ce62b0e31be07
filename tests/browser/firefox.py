"""A stock Firefox, driven by its own WebDriver BiDi, so that it needs no driver program."""

import itertools
import json
import os
import re
import shutil
import socket
from contextlib import contextmanager

import pytest
from websockets.sync.client import connect

from tests.browser.visitor import DESKTOP, init_scripts
from tests.support.processes import Process, eventually

_PROGRAMS = ("firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox")
_LISTENING = re.compile(r"WebDriver BiDi listening on (ws://127\.0\.0\.1:\d+)")
_TAGS = {"button": "button:not(.card)", "link": "a", "textbox": "input"}
_PREFERENCES = {
    # All but loopback goes to a proxy that refuses it, and no name is looked up.
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "ui.prefersReducedMotion": 1,
    # These spare it work that no page needs.
    "browser.newtabpage.enabled": False,
    "browser.newtab.preload": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
    "layout.frame_rate": 10,
}


class _Program(Process):
    def __init__(self, folder, proxy_port):
        program = next(filter(None, map(shutil.which, _PROGRAMS)), None)
        if not program:
            reason = "Firefox is not on PATH. scripts/test installs it."
            (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
        ports = {f"network.proxy.{kind}_port": proxy_port for kind in ("http", "ssl")}
        lines = [f"user_pref({json.dumps(it)[1:-1]});\n" for it in (_PREFERENCES | ports).items()]
        (folder / "user.js").write_text("".join(lines))
        flags = ["--headless", "--no-remote", "--profile", folder, "--remote-debugging-port", 0]
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            # It then crashes sooner than connect to another machine.
            "MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1",
            "MOZ_CRASHREPORTER_DISABLE": "1",
            "DBUS_SYSTEM_BUS_ADDRESS": "disabled:",
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
        }
        super().__init__([program, *flags], folder / "firefox.log", environment)

    def is_ready(self):
        return _LISTENING.search(self.output())


@contextmanager
def running_firefox(folder):
    # A port that is held but not listened on refuses every connection.
    with socket.socket() as dead_end:
        dead_end.bind(("127.0.0.1", 0))
        with (
            _Program(folder, dead_end.getsockname()[1]) as program,
            connect(f"{program.is_ready()[1]}/session", proxy=None, max_size=None) as line,
        ):
            yield Tab(line)


class Tab:
    """It clicks and types as a person does, and notes every error that the page reports."""

    def __init__(self, line):
        self.errors = []
        self._line = line
        self._ids = itertools.count()
        self._call("session.new", capabilities={})
        self._call("session.subscribe", events=["log.entryAdded"])
        self._context = self._call("browsingContext.getTree")["contexts"][0]["context"]
        self._call("browsingContext.setViewport", context=self._context, viewport=DESKTOP)
        for script in init_scripts():
            self.run_in_each_page(script)

    def run_in_each_page(self, script):
        # The blank page that it begins with has no storage.
        on_real_pages = f"() => {{ if (location.host) {{ {script} }} }}"
        self._call("script.addPreloadScript", functionDeclaration=on_real_pages)

    def reload(self):
        self._call("browsingContext.reload", context=self._context, wait="complete")

    def open(self, url):
        self._call("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def evaluate(self, expression):
        """Its value must be one that JSON can hold."""
        answer = self._call(
            "script.evaluate",
            expression=f"JSON.stringify({expression})",
            target={"context": self._context},
            awaitPromise=False,
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def texts(self, selector):
        found = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.evaluate(f"{found}.map((it) => it.textContent)")

    def named(self, role, name):
        """As Firefox would tell it to a screen reader."""

        def look():
            # To go through the whole page would take it seconds.
            among = [{"sharedId": it["sharedId"]} for it in self.matching(_TAGS[role])]
            wanted = {"role": role, "name": name}
            return self._locate("accessibility", wanted, startNodes=among, maxNodeCount=1)

        return eventually(look, what=f"the {role} {name!r}")[0]

    def matching(self, selector):
        """Waits until there is at least one."""
        return eventually(lambda: self._locate("css", selector), what=selector)

    def click(self, node):
        element = {"sharedId": node["sharedId"]}
        self._call(
            "script.callFunction",
            functionDeclaration="(it) => it.scrollIntoView({block: 'center', inline: 'center'})",
            arguments=[element],
            target={"context": self._context},
            awaitPromise=False,
        )
        origin = {"type": "element", "element": element}
        presses = [{"type": it, "button": 0} for it in ("pointerDown", "pointerUp")]
        self._act("pointer", [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}, *presses])

    def type(self, keys):
        self._act("key", [{"type": it, "value": k} for k in keys for it in ("keyDown", "keyUp")])

    def _locate(self, kind, value, **more):
        asked = {"context": self._context, "locator": {"type": kind, "value": value}}
        return self._call("browsingContext.locateNodes", **asked, **more)["nodes"]

    def _act(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self._call("input.performActions", context=self._context, actions=[source])

    def _call(self, method, **params):
        call_id = next(self._ids)
        self._line.send(json.dumps({"id": call_id, "method": method, "params": params}))
        while (message := json.loads(self._line.recv(60))).get("id") != call_id:
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]
