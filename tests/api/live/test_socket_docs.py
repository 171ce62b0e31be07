"""The two clients that the docs show, playing each other in Node.js."""

import json
import subprocess

import pytest
from redis import Redis

from cardledger.service.store import keys
from tests.clients.shell import blocks
from tests.support.clients import HUMAN

pytestmark = pytest.mark.xdist_group("pair")

ME = {**HUMAN, "player_id": "on-a-bad-line"}

# Its connection breaks at every seventh message, which is lost, though the server has sent it.
# Every third move is refused for the moment, and so is every follow of a damaged game.
ON_A_BAD_LINE = """
let heard = 0, breaks = 0, moves = 0;
class WebSocket extends globalThis.WebSocket {
  send(text) {
    const { key } = JSON.parse(text);
    if (!key || ++moves % 3) return super.send(text);
    const data = JSON.stringify({ type: "refused", key, game_id, retry_after: 1 });
    queueMicrotask(() => this.handler?.({ data }));
  }
  set onmessage(handler) {
    this.handler = handler;
    super.onmessage = handler && ((event) => {
      if (++heard % 7) return handler(event);
      breaks += 1;
      this.onclose({ code: 1006 });
    });
  }
}
const setTimeout = (action, ms) => globalThis.setTimeout(action, ms / 500);
const log = [];
let movedAt = 0, isOver = false;
const fail = (message) => { throw new Error(JSON.stringify(message)); };
const client = connect(url, token, {
  onReset: fail,
  onRefused: fail,
  onUpdate({ entries, view }) {
    // A repeated move's answer can bring the result again before the process has gone.
    if (isOver) return;
    log.push(...entries);
    isOver = Boolean(view.result);
    if (isOver) process.stdout.write(JSON.stringify({ log, breaks }), () => process.exit());
    if (!view.legal_moves.length || view.version === movedAt) return;
    movedAt = view.version;
    client.move(game_id, crypto.randomUUID(), view.legal_moves.at(-1));
  },
});
client.follow(damaged_id);
client.follow(game_id);
"""


def script_in(page):
    [script] = [text for language, text in blocks(page) if language == "js"]
    return script


@pytest.fixture
def damaged(pair, there):
    game = there.go_fish(HUMAN, ME)
    with Redis.from_url(pair.redis.url) as redis:
        redis.hset(keys.own("game", game.id), "info", "damaged")
    yield game
    there.delete(game.path).ok()


def test_the_reconnect_loop_misses_and_repeats_nothing(here, damaged):
    game, address = here.create("go_fish", HUMAN, ME), f"127.0.0.1:{here.port}"
    program = f"""
        const game_id = "{game.id}", damaged_id = "{damaged.id}";
        const url = "ws://{address}/v1/socket";
        {{
            const token = "{game.credential(0)}";
            {script_in("docs/socket.md").replace("localhost:8000", address)}
        }}
        {{
            const token = "{here.player_token(ME["player_id"])}";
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
