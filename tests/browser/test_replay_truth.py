"""The replay viewer claims no more than this browser can know."""

import json
import re

import pytest
from playwright.sync_api import expect
from redis import Redis

from cardledger.service.store.commit import game_keys
from cardledger.serving.private_redis import private_url
from tests.browser.audits import (
    choose_file,
    download,
    failed_checks,
    findings,
    run_printed_command,
    take_away_and_verify,
    wait_for_receipt,
)
from tests.browser.deals import ask_bo
from tests.browser.visitor import OTHER_HOST

NO_ED25519 = """const importKey = crypto.subtle.importKey.bind(crypto.subtle);
crypto.subtle.importKey = (...given) => given[2] === "Ed25519"
    ? Promise.reject(new DOMException("Unrecognized name", "NotSupportedError"))
    : importKey(...given);"""


@pytest.fixture
def redis(server):
    with Redis.from_url(private_url(server.folder / "data")) as client:
        yield client


def offer_rematch(game):
    headers = {"Authorization": f"Bearer {game.tokens[1]}"}
    game.client.post(f"/v1/games/{game.id}/rematch", headers=headers).raise_for_status()


def test_an_honest_rematch_passes_until_a_hash_is_edited_or_the_seal_cant_be_checked(
    ada, deals, tmp_path
):
    game = deals.create("go_fish", options={"starter": "drawn"})
    ada.join(game.invite_code)
    game.play("resign")
    offer_rematch(game)
    ada.sees(".status", "rematch")
    ada.button(re.compile("rematch", re.IGNORECASE)).click()
    ada.page.wait_for_url(lambda url: f"/{game.id}/" not in url)
    wait_for_receipt(ada)
    ada.resign()
    ada.watch_replay()
    ada.sees(".verdict", "Every check passed")
    assert {"First turn", "Your entropy", "History", "Seal", "Receipt"} < set(findings(ada))
    ada.assert_accessible()
    ran = take_away_and_verify(ada, tmp_path)
    assert ran.returncode == 0, ran
    assert {"--commitment", "--head", "--keys", "--receipt"} < set(ran.args)

    ada.page.get_by_text("Kept from play", exact=True).click()
    for label in ("Commitment", "Head"):
        box = ada.page.get_by_label(label)
        kept = box.input_value()
        box.fill(kept[:-1])
        ada.sees(".verdict", "Not checked.")
        ada.button("Check again").click()
        ada.sees(".audit .complaint", "64 hex digits")
        ada.sees(".verdict", "Not checked. A hash is malformed.")
        expect(ada.page.locator(".findings li, .audit code:not(:empty)")).to_have_count(0)
        box.fill(kept.upper())
        ada.button("Check again").click()
        ada.sees(".verdict", "Every check passed")

    ada.page.add_init_script(NO_ED25519)
    ada.page.reload()
    ada.sees(".findings", "Seal. Not checked: this browser has no Ed25519.")
    assert [name for name, kind in findings(ada).items() if kind != "holds"] == ["Seal", "Receipt"]


def test_a_host_is_told_what_is_proved_and_whose_replay_proves_the_rest(visit, ada):
    bo = visit()
    ada.start("Go Fish", "Invite a friend")
    bo.join(ada.invite_code(), "Bo")
    ada.waits_for_turn()
    wait_for_receipt(bo)
    ada.resign()
    for each in (ada, bo):
        each.watch_replay()
    ada.sees(".verdict", "Nothing wrong was found.")
    ada.sees(".extent", "can prove that no deck was changed during play and that these are the")
    ada.sees(".extent", "too little to prove that the server didn't pick the decks.")
    ada.sees(".findings", "whoever sits down last can prove the deal, and that was Bo.")
    bo.sees(".verdict", "Every check passed")


def test_after_a_rollback_the_printed_command_has_the_lost_head_and_fails(
    ada, deals, redis, tmp_path
):
    game = deals.go_fish(ada)
    backup = {key: dump for key in game_keys(game.id) if (dump := redis.dump(key))}
    ask_bo(ada, "7H")
    lost, table = game.read()["head"], ada.page.url
    ada.page.reload()
    ada.page.wait_for_function(
        """(head) => Object.values(localStorage).flatMap((it) => JSON.parse(it).receipts ?? [])
            .some((jws) => atob(jws.split(".")[1].replace(/-/g, "+").replace(/_/g, "/"))
                .includes(head))""",
        arg=lost,
    )
    ada.open("/healthz")
    redis.delete(*game_keys(game.id))
    for key, dump in backup.items():
        redis.restore(key, 0, dump)

    ada.page.goto(table)
    ask_bo(ada, "2C")
    ada.resign()
    ada.watch_replay()
    assert failed_checks(ada) == ["History", "Receipt"]
    ada.sees(".findings", "The server signed two histories")
    ran = take_away_and_verify(ada, tmp_path)
    assert ran.args[ran.args.index("--head") + 1] == lost
    assert (ran.returncode, "FALSE" in ran.stdout) == (1, True)

    ada.page.get_by_text("Kept from play", exact=True).click()
    ada.page.get_by_label("Head").fill(game.read()["head"])
    ada.button("Check again").click()
    assert "History" in failed_checks(ada)
    ada.sees(".audit code", f"--head {lost}")


def test_only_what_came_during_play_is_the_game_that_you_saw(ada, deals):
    game = deals.go_fish(ada)
    table = ada.page.url
    ask_bo(ada, "KD")
    ada.open("/healthz")
    game.play("ask", rank="7")
    game.play("resign")
    ada.page.goto(table)
    ada.sees(".result", "You win!")
    # The offer brings the finished game's view again, now on a connection that is open.
    offer_rematch(game)
    ada.sees(".status", "rematch")
    ada.watch_replay()
    ada.sees(".findings", "up to entry 3 of 5. The last 2 entries are not covered")
    assert findings(ada)["History"] == "unproved"

    # 0.1.0 kept the newest head, whenever it came.
    ada.page.evaluate(
        """([id, head]) => {
            localStorage.removeItem(`cardledger.seen.${id}.0`);
            const ticket = JSON.parse(localStorage[`cardledger.seat.${id}.0`]);
            ticket.receipt.head = head;
            localStorage[`cardledger.seat.${id}.0`] = JSON.stringify(ticket);
        }""",
        [game.id, game.read()["head"]],
    )
    ada.page.reload()
    ada.sees(".findings", "only if it was kept during play, which this browser can't tell")
    ada.sees(".audit code", f"--head {game.read()['head']}")


def test_a_revoked_token_leaves_the_receipt_and_ways_to_use_it(ada, deals, tmp_path):
    ada.excuse(401)
    game = deals.go_fish(ada)
    wait_for_receipt(ada)
    seen = game.read()
    ada.open("/healthz")
    revoking = game.client.post(f"/v1/games/{game.id}/seats/0/token", json={"revoke": True})
    game.play("resign")
    record = game.read("/record")

    ada.open(f"/#/replay/{game.id}/0")
    ada.sees("h1", "Your receipt")
    ada.sees(".receipt dl", f"Commitment{seen['commitment']}")
    ada.sees(".receipt dl", f"Head{seen['head']}")
    ada.assert_accessible()
    download(ada, "keys", tmp_path)
    (tmp_path / f"cardledger-{game.id}.json").write_text(json.dumps(record))
    assert run_printed_command(ada, tmp_path).returncode == 0

    choose_file(ada, record)
    ada.sees(".findings", "the game that you saw, up to entry 2 of 4")
    ada.page.go_back()
    ada.button("Use another token").click()
    ada.page.get_by_role("dialog").locator("input").fill(revoking.json()["token"])
    ada.button("Continue").click()
    ada.sees(".findings", "the game that you saw, up to entry 2 of 4")


def test_a_seal_that_is_forged_missing_or_anothers_is_called_so(ada, deals):
    game, other = (deals.create("go_fish", seats=[{"kind": "human"}] * 2) for _ in range(2))
    for each in (game, other):
        each.play("resign")
    record, theirs = game.read("/record"), other.read("/record")["seal"]
    signed, _, _ = record["seal"].rpartition(".")
    ada.open()
    for seal, kind, words in (
        (f"{signed}.{theirs.rpartition('.')[2]}", "fails", "Its signature is false."),
        (theirs, "fails", "It was made for another game"),
        ("a.b.c", "fails", "It is damaged."),
        (None, "unproved", "The record has none"),
    ):
        choose_file(ada, record | {"seal": seal})
        ada.sees(".findings", f"Seal. {words}")
        assert findings(ada)["Seal"] == kind
        ada.page.go_back()


def test_without_webcrypto_a_lost_head_is_still_noticed(visit, server, deals):
    ada = visit(server.url.replace("127.0.0.1", OTHER_HOST))
    game = deals.go_fish(ada)
    wait_for_receipt(ada)
    ada.resign()
    ada.watch_replay()
    ada.sees(".verdict", "nothing has been checked here: not the shuffles, the chain or the seal")
    ada.sees(".audit code", "--keys cardledger-keys.json --receipt ")
    ada.page.evaluate(
        """(name) => {
            const ticket = JSON.parse(localStorage[name]);
            ticket.receipt.lostHead = "f".repeat(64);
            localStorage[name] = JSON.stringify(ticket);
        }""",
        f"cardledger.seat.{game.id}.0",
    )
    ada.page.reload()
    assert failed_checks(ada) == ["History"]
    ada.sees(".audit code", f"--head {'f' * 64}")
