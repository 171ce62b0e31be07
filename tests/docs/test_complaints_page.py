"""docs/complaints.md, run as it is written, for a player who has lost to a bot."""

import re

from tests.clients.shell import blocks, run
from tests.support.clients import API_KEY
from tests.support.playing import ADA, BOT, create, ok, play_to_the_end
from tests.support.processes import Server, eventually

PLAYER = "ada & co"


def test_its_commands_lead_from_a_player_to_an_answer(tmp_path):
    commands = "".join(text for _, text in blocks("docs/complaints.md"))
    with Server(tmp_path, api_keys=API_KEY, rate_limit="off") as server, server.client() as client:
        client.headers["Authorization"] = f"Bearer {API_KEY}"
        game = create(client, "go_fish", [BOT, ADA | {"player_id": PLAYER}])
        receipt = ok(client.get(f"/v1/games/{game['id']}/receipt"))["receipt"]
        play_to_the_end(client, game["id"], game["seat_tokens"])
        eventually(lambda: ok(client.get("/v1/luck", params={"player_id": PLAYER}))["games"])
        summary = ok(client.get("/v1/luck", params={"player_id": PLAYER}))["summary"]
        review = ok(client.get(f"/v1/games/{game['id']}/review?seat=1"))["moments"]
        given = {"SERVER": server.url, "API_KEY": API_KEY, "PLAYER": PLAYER, "RECEIPT": receipt}
        printed = run(commands, tmp_path, **given)
    assert printed.count(", sealed.\n") == 2
    for claim in ("no bot used a hidden card", "the seed was fixed", "the server vouches"):
        assert f"  Proved: that {claim}" in printed
    assert re.search(r"Ask (\w+ )?for \w+: ", printed.partition(summary)[0])
    assert printed.count(summary) == 2
    assert printed.endswith("".join(f"Entry {it['seq']}: {it['reason']}\n" for it in review[:3]))
