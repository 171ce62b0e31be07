"""Standing between a page and its sockets."""

import json


class Wire:
    """Make it before the page is opened. A test may replace `outward` and `inward`.

    Each gets a message, and returns the messages to pass on in its place.
    """

    def __init__(self, visitor):
        self.sent = []
        self.is_blocked = False
        self.outward = self.inward = lambda message: [message]
        self._page = visitor.page
        self._sockets = []
        visitor.page.route_web_socket("**/v1/socket", self._connect)

    @property
    def moves(self):
        return [message["move"] for message in self.sent if message["type"] == "move"]

    def cut(self, code=1011):
        """Closes the newest socket, at the page's end."""
        self._sockets[-1].close(code=code)

    def tell(self, message):
        self._sockets[-1].send(json.dumps(message))

    def until(self, condition):
        """Messages pass only while Playwright is being called."""
        for _ in range(1500):
            if condition():
                return
            self._page.wait_for_timeout(20)
        raise TimeoutError(self.sent)

    def _connect(self, page):
        if self.is_blocked:
            page.close(code=1011)
            return
        server = page.connect_to_server()
        self._sockets.append(page)

        def to_server(text):
            self.sent.append(json.loads(text))
            for message in self.outward(json.loads(text)):
                server.send(json.dumps(message))

        def to_page(text):
            for message in self.inward(json.loads(text)):
                page.send(json.dumps(message))

        page.on_message(to_server)
        server.on_message(to_page)
        page.on_close(lambda *_: server.close())


def refusal(status, code, detail, **fields):
    problem = {"status": status, "code": code, "detail": detail}
    return {"type": "refused", "problem": problem, **fields}
