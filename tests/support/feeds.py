"""Reading a game's feed from a real server."""

import json
from contextlib import contextmanager
from typing import NamedTuple

from tests.support.contract import conforming


class Message(NamedTuple):
    event: str
    data: dict | None = None


class Feed:
    def __init__(self, response):
        assert response.status_code == 200, response.read()
        assert response.headers["Content-Type"] == "text/event-stream"
        self.text = ""
        self._messages = self._parse(response.iter_lines())

    def __iter__(self):
        return self._messages

    def catch_up(self, version=0):
        """The entries that come before the next view of at least this version, and that view."""
        entries = []
        for event, data in self:
            assert event != "reset"
            if event == "entry":
                entries.append(data)
            elif event == "view" and data["version"] >= version:
                return entries, data
        raise AssertionError("The feed ended.")

    def rest(self):
        """What it sends before the server ends it, heartbeats aside."""
        return [message for message in self if message.event != "heartbeat"]

    def _parse(self, lines):
        fields = {}
        for line in lines:
            self.text += line + "\n"
            if line.startswith(":"):
                yield Message("heartbeat")
            elif line:
                name, _, fields[name] = line.partition(": ")
            else:
                if "event" in fields:
                    yield _checked(**fields)
                fields = {}


def _checked(event, data, **fields):
    data = json.loads(data)
    if event == "entry":
        assert fields["id"] == str(conforming("Entry", data)["seq"])
    elif event == "view":
        conforming("View", data)
        assert "id" not in fields
    return Message(event, data)


@contextmanager
def following(game, who, *, last_seen=None, **query):
    """`game` must be reached through a `Remote`."""
    headers = {"Authorization": f"Bearer {game.credential(who)}"} if who is not None else {}
    if last_seen is not None:
        headers["Last-Event-ID"] = str(last_seen)
    with game.client.http.stream(
        "GET", f"{game.path}/feed", headers=headers, params=query
    ) as reply:
        yield Feed(reply)


def log_after(entries):
    """What a client holds that has been sent `entries`, and has dropped those undone."""
    events = [event for entry in entries for event in entry["events"]]
    undone = {seq for event in events if event["type"] == "undone" for seq in event["seqs"]}
    return [entry for entry in entries if entry["seq"] not in undone]
