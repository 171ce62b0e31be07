"""`/docs`, as a developer meets it who tries each example and changes none."""

import json
import os
from urllib.parse import urlencode

import pytest
import yaml
from playwright.sync_api import expect

from tests.browser.deals import API_KEY
from tests.support.processes import eventually

NEED_AN_END = ("ask_for_rematch", "commit_to_rematch", "get_review", "get_record")
NEED_TYPING = ("delete_game", "erase_player")
NOT_OFFERED = ("get_feed", "open_socket")
# Swagger UI takes over a second to open an operation, so the others go round its form.
BY_FORM = ("create_game", "play_move", "get_feed")

_SEND = """async (request) => {
    const {makeReal, learnFrom} = await import("./static/js/docs/examples.js");
    const {url, ...how} = await makeReal(request);
    const reply = await fetch(url, how);
    const text = await reply.text();
    learnFrom({url, ok: reply.ok, obj: text.startsWith("{") ? JSON.parse(text) : undefined});
    return [reply.status, text];
}"""


def by_form(name):
    return name in BY_FORM or os.environ.get("EVERY_FORM")


class Reference:
    def __init__(self, developer, spec):
        self.page, self.site, self.schemas = (
            developer.page,
            developer.site,
            spec["components"]["schemas"],
        )
        self.operations = {
            operation["operationId"]: (method, path, operation)
            for path, methods in spec["paths"].items()
            for method, operation in methods.items()
        }
        developer.open("/docs")
        self.page.locator(".auth-wrapper button").click()
        self.page.get_by_label("auth-bearer-value").fill(API_KEY)
        self.page.get_by_label("Apply credentials").click()
        self.page.locator(".btn-done").click()

    def listed(self):
        ids = self.page.locator(".opblock").evaluate_all("(all) => all.map((it) => it.id)")
        return [it.rpartition("-")[2] for it in ids]

    def opened(self, name):
        # All that are open are drawn again at each change.
        for other in self.page.locator(".opblock.is-open .opblock-summary-control").all():
            other.click()
        block = self.page.locator(f".opblock[id$='-{name}']")
        block.locator(".opblock-summary-control").click()
        block.locator(".responses-wrapper").wait_for()
        return block

    def press_execute(self, name):
        block = self.opened(name)
        block.locator(".try-out__btn:not(.cancel)").click()
        block.locator(".execute").click()
        return block

    def reply_by_form(self, name):
        shown = self.press_execute(name).locator(".live-responses-table tbody")
        status = int(shown.locator(".response-col_status").text_content())
        return status, "".join(shown.locator(".highlight-code code").all_text_contents())

    def examples(self, name, place):
        """What the form holds at first, for the parameters in one place."""
        parameters = [it for it in self.operations[name][2]["parameters"] if it.get("in") == place]
        held = {}
        for it in parameters:
            first_choice = it["schema"].get("enum", [None])[0] if it.get("required") else None
            held[it["name"]] = it.get("example", it["schema"].get("example", first_choice))
        return {name: value for name, value in held.items() if value is not None}

    def reply_without_form(self, name):
        method, path, operation = self.operations[name]
        url = self.site + path.format(**self.examples(name, "path"))
        query = urlencode(self.examples(name, "query"))
        request = {
            "url": f"{url}?{query}" if query else url,
            "method": method,
            "headers": {"Authorization": f"Bearer {API_KEY}", "Content-Type": "application/json"},
        }
        if body := operation.get("requestBody"):
            request["body"] = json.dumps(
                self._example(body["content"]["application/json"]["schema"])
            )
        return self.page.evaluate(_SEND, request)

    def _example(self, reference):
        schema = self.schemas[reference["$ref"].rpartition("/")[2]]
        return self._example(schema["oneOf"][0]) if "oneOf" in schema else schema["examples"][0]


@pytest.mark.timeout(900)
def test_every_example_works_in_order_and_nothing_is_lost(ada, deals):
    ada.excuse(409)
    spec = yaml.load(deals.operator.get("/openapi.yaml").text, yaml.CSafeLoader)
    reference, statuses, texts = Reference(ada, spec), {}, {}
    ada.sees(".info", "The examples work as they are, in order.")
    *names, webhook = reference.listed()
    assert (sorted(names), webhook) == (sorted(reference.operations), "receive_webhook")

    def adas_view():
        game = json.loads(texts["create_game"])
        headers = {"Authorization": f"Bearer {game['seat_tokens'][0]}"}
        reply = deals.operator.get(f"/v1/games/{game['id']}", headers=headers)
        return reply.raise_for_status().json()

    for name in names:
        if name in NOT_OFFERED:
            assert not (by_form(name) and reference.opened(name).locator(".try-out__btn").count())
        elif name in NEED_TYPING:
            assert not reference.examples(name, "path")
        else:
            if name == "get_hint":
                eventually(lambda: adas_view()["legal_moves"], what="the bots to play")
            send = reference.reply_by_form if by_form(name) else reference.reply_without_form
            statuses[name], texts[name] = send(name)

    refused = {it: json.loads(texts[it])["code"] for it in statuses if statuses[it] >= 300}
    assert refused == dict.fromkeys(NEED_AN_END, "game_not_finished")
    assert {reference.reply_without_form(name)[0] for name in NEED_AN_END} == {200}
    assert json.loads(texts["cancel_ticket"])["status"] == "cancelled"
    # Her first token has outlasted every example, and no clock ran while she read.
    view = adas_view()
    assert (view["result"]["reason"], view["turn_seconds"]) == ("aborted", None)
    expect(ada.page.locator(".errors-wrapper")).to_have_count(0)
