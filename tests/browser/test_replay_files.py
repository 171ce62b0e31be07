"""The ways into a replay from home, and the viewer's checks on every kind of record."""

import gzip
import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.audits import choose_file, findings

RELEASES = Path(__file__).parents[1] / "compatibility/releases"
CHECK = """async (cases) => {
    const { verify } = await import("/static/js/replay/verify.js");
    const { checkSignatures } = await import("/static/js/replay/seal.js");
    return Promise.all(JSON.parse(cases).map(async ([record, kept, keys = []]) => {
        const jokers = record.entries[0].events[0].game === "go_fish" ? 0 : 2;
        const found = [
            ...await verify(record, kept, jokers), ...await checkSignatures(record, [], keys),
        ];
        return Object.fromEntries(found.map(({ name, holds }) => [name, holds]));
    }));
}"""


def unpacked(path):
    return json.loads(gzip.decompress(path.read_bytes()))


def check(ada, *cases):
    return ada.page.evaluate(CHECK, json.dumps(cases))


def test_the_checks_are_right_for_each_release_pack_size_and_order_of_joining(ada, deals):
    ada.open("/healthz")
    keys = unpacked(RELEASES / "0.2.0/keys.json.gz")["keys"]
    paths = sorted(RELEASES.glob("*/records/*"))
    verdicts = check(ada, *([unpacked(path), {}, keys] for path in paths))
    for path, verdict in zip(paths, verdicts, strict=True):
        assert False not in verdict.values(), path
        assert verdict["Seal"] is (None if "0.1.0" in path.parts else True), path

    def aborted(game):
        game.client.post(f"/v1/games/{game.id}/abort").raise_for_status()
        return game.client.get(f"/v1/games/{game.id}/record").json()

    for packs in range(2, 9):
        options = {"packs": packs, "starter": "drawn"}
        game = deals.create("hand_and_foot", seats=[{"kind": "human"}] * 2, options=options)
        [verdict] = check(ada, [aborted(game), {}])
        assert (verdict["Shuffles"], verdict["First turn"]) == (True, True), packs

    game = deals.create("go_fish", seats=[{"kind": "open"}] * 2)
    for entropy in ("left", "first", "last"):
        body = {"invite_code": game.invite_code, "name": "Cy", "entropy": entropy}
        game.client.post("/v1/join", json=body).raise_for_status()
        if entropy == "left":
            game.client.delete(f"/v1/games/{game.id}/seats/0").raise_for_status()
    record = aborted(game)
    verdicts = check(ada, *([record, {"entropy": it}] for it in ("left", "first", "last", "lost")))
    assert [it["Your entropy"] for it in verdicts] == [None, None, True, False]
    assert all(it["Shuffles"] for it in verdicts)


def test_a_file_is_replayed_to_its_end_and_leaves_nothing_on_the_server(ada, deals):
    path = RELEASES / "0.2.0/records/hand_and_foot-classic.json.gz"
    record = unpacked(path)
    last = len(record["entries"])
    assert last > 250, "It should take more than one page of positions."
    ada.open()
    ada.page.get_by_text("Watch a replay").click()
    ada.assert_accessible()
    choose_file(ada, path.read_bytes(), path.name)
    ada.sees(".findings", "Seal. Not checked: it names a key that is not this server's.")
    assert "fails" not in findings(ada).values()
    ada.sees(".review", "Only a game on this server can be reviewed")
    ada.button("Last entry").click()
    ada.sees(".telling", f"{last} of {last}")
    ada.page.wait_for_url(f"**at={last}")
    ada.page.reload()
    ada.sees(".telling", f"{last} of {last}")
    expect(ada.page.locator(".fan.open").first).to_be_visible()
    assert deals.operator.get(f"/v1/games/{record['id']}").status_code == 404

    ada.page.get_by_label("cardledger home").click()
    old = unpacked(RELEASES / "0.1.0/records/go_fish-eventful.json.gz")
    choose_file(ada, json.dumps(old, indent=2).encode("utf-16"))
    ada.sees(".findings", f"All {len(old['entries'])} entries link up.")
    ada.page.go_back()
    ada.page.go_back()
    ada.sees("main [role=alert] >> nth=0", "This tab no longer has it.")


def test_a_bad_file_or_id_is_refused_with_its_fault(ada, deals):
    record = unpacked(RELEASES / "0.1.0/records/go_fish-finished.json.gz")
    text = json.dumps(record).encode()
    ada.open()
    ada.page.get_by_text("Watch a replay").click()
    for content, words in (
        (b" ", "It is empty."),
        (text[:-9], "It is not valid JSON."),
        (b"\x89PNG\r\n", "it is not UTF-8 or UTF-16 text"),
        (text.replace(b'"seq": 5', b'"s\\u0065q" : "\\"}\\\\", "seq": 5'), "the key “seq” twice"),
        (text.replace(b"null", b"1e999", 1), "too large a number"),
        ({"keys": []}, "It is not a record"),
        (b"%b\n%b\n" % (text, text), "It has a record on each line."),
        (gzip.compress(text)[:-20], "Its gzip data is damaged or cut short."),
        (gzip.compress(b" " * 17 * 2**20), "It is too large"),
        (record | {"names": ["x" * 2**21]}, "It is too large"),
    ):
        choose_file(ada, content, name := f"{len(content)}.json")
        ada.sees(".picker .complaint", f"{name} can't be opened.")
        ada.sees(".picker .complaint", words)
    assert [it.url for it in ada.requests if it.method == "POST"] == []

    ada.excuse(422)
    record["entries"][4]["at"] = "2020-01-01T00:00:00.000Z"
    choose_file(ada, record)
    ada.sees("main", "The record is false at entry 5.")

    game = deals.go_fish(ada)
    ada.open("/#/")
    ada.page.get_by_text("Watch a replay").click()
    for typed, words in (("what game?", "Enter a game's id"), (game.tokens[1], "That is a token")):
        ada.page.get_by_label("A game's id").fill(typed)
        ada.button("Watch").click()
        ada.sees(".opener form .complaint", words)
    ada.page.get_by_label("A game's id").fill(f" {game.id} ")
    ada.button("Watch").click()
    ada.sees("main", "it waits for the end of the game")
    game.play("resign")
    ada.page.reload()
    ada.sees(".telling", "2 of 3")
