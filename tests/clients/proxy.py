"""A proxy that makes a server look like a later version of itself."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx

NEW_EVENT = {"type": "confetti_thrown", "seat": "all", "colours": ["red"]}
NEW_REASON = "sudden_death"


def from_the_future(reply, new_event=NEW_EVENT):
    """Add an event to every entry, a field to views and events, and a new reason for ending."""
    if isinstance(reply, list):
        return [from_the_future(item, new_event) for item in reply]
    if not isinstance(reply, dict):
        return reply
    later = {name: from_the_future(value, new_event) for name, value in reply.items()}
    if "events" in later:
        later["events"] = [new_event, *({**event, "mood": 1} for event in later["events"])]
    if "legal_moves" in later:
        later["weather"] = {"outlook": "fine"}
    if "winners" in later:
        later["reason"] = NEW_REASON
    return later


@contextmanager
def later_version_of(url, change=from_the_future):
    """Gives the proxy's URL."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def forward(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            reply = upstream.request(
                self.command, self.path, content=body, headers=self.headers.items()
            )
            changed = json.dumps(change(reply.json())).encode()
            self.send_response_only(reply.status_code)
            self.send_header("Content-Type", reply.headers["Content-Type"])
            self.send_header("Content-Length", str(len(changed)))
            self.end_headers()
            self.wfile.write(changed)

        do_GET = do_POST = forward  # noqa: N815

    with (
        httpx.Client(base_url=url, timeout=40, trust_env=False) as upstream,
        ThreadingHTTPServer(("127.0.0.1", 0), Handler) as proxy,
    ):
        threading.Thread(target=proxy.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{proxy.server_port}"
        finally:
            proxy.shutdown()
