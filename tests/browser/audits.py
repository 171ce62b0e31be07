"""Reading the replay viewer's verdict, and doing what it advises."""

import json
import shlex
import subprocess
import sys

from playwright.sync_api import expect

_FINDINGS = """(items) => Object.fromEntries(
    items.map((item) => [item.querySelector("strong").textContent.slice(0, -2), item.className]))"""


def findings(ada):
    """Each check's name, with `holds`, `fails` or `unproved`."""
    expect(ada.page.locator(".findings li").first).to_be_attached()
    return ada.page.locator(".findings li").evaluate_all(_FINDINGS)


def failed_checks(ada):
    ada.sees(".verdict", "This record does not check out.")
    return [name for name, kind in findings(ada).items() if kind == "fails"]


def download(ada, what, folder):
    with ada.page.expect_download() as started:
        ada.button(f"Download the {what}").click()
    started.value.save_as(folder / started.value.suggested_filename)


def run_printed_command(ada, folder):
    command = shlex.split(ada.page.text_content(".audit code"))
    return subprocess.run(
        [sys.executable, "-m", *command], cwd=folder, capture_output=True, text=True, check=False
    )


def take_away_and_verify(ada, folder):
    for what in ("record", "keys"):
        download(ada, what, folder)
    return run_printed_command(ada, folder)


def wait_for_receipt(ada):
    """Until one is stored for the table on the screen, with its key."""
    ada.page.wait_for_function(
        """() => {
            const [, , id, seat] = location.hash.split("/");
            return JSON.parse(localStorage[`cardledger.seen.${id}.${seat}`] ?? "{}").keys?.length;
        }"""
    )


def choose_file(ada, content, name="game.json"):
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    ada.page.get_by_label("A record file").set_input_files(file)
