"""The two clients that the docs show, playing each other in Node.js."""

import json
import subprocess

import pytest

from tests.clients.shell import blocks

pytestmark = pytest.mark.xdist_group("pair")

# Its connection breaks at every seventh message, which is lost, though the server has sent it.
ON_A_BAD_LINE = """
let heard = 0, breaks = 0;
class WebSocket extends globalThis.WebSocket {
  set onmessage(handler) {
    super.onmessage = handler && ((event) => {
      if (++heard % 7) return handler(event);
      breaks += 1;
      this.onclose({ code: 1006 });
    });
  }
}
const setTimeout = (action) => globalThis.setTimeout(action, 1);
const log = [];
let movedAt = 0;
const fail = (message) => { throw new Error(JSON.stringify(message)); };
const client = connect(url, token, {
  onReset: fail,
  onRefused: fail,
  onUpdate({ entries, view }) {
    log.push(...entries);
    if (view.result) process.stdout.write(JSON.stringify({ log, breaks }), () => process.exit());
    if (!view.legal_moves.length || view.version === movedAt) return;
    movedAt = view.version;
    client.move(game_id, crypto.randomUUID(), view.legal_moves.at(-1));
  },
});
client.follow(game_id);
"""


def script_in(page):
    [script] = [text for language, text in blocks(page) if language == "js"]
    return script


def test_the_reconnect_loop_misses_and_repeats_nothing(here):
    game, address = here.create("go_fish"), f"127.0.0.1:{here.port}"
    program = f"""
        const game_id = "{game.id}", url = "ws://{address}/v1/socket";
        {{
            const token = "{game.credential(0)}";
            {script_in("docs/socket.md").replace("localhost:8000", address)}
        }}
        {{
            const token = "{game.credential(1)}";
            {script_in("docs/apps.md")}
            {ON_A_BAD_LINE}
        }}
    """
    command = ["node", "--experimental-websocket", "--input-type=module"]
    done = subprocess.run(command, input=program, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    heard = json.loads(done.stdout)
    assert heard["log"] == game.log(1)
    assert heard["breaks"] >= 3
