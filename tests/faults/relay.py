"""A TCP relay in front of Redis, which lets the harness act between a command and its reply."""

import re
import socket
import threading
from contextlib import suppress

PASS, CUT, SWALLOW = "pass", "cut", "swallow"
_TIME = re.compile(rb"(?<=\*2\r\n\$10\r\n)\d{10}(?=\r\n\$[1-6]\r\n\d+\r\n)")


def pass_all(_client_port, _request, _reply):
    return PASS


class Relay:
    """`judge` sees each reply once Redis has sent it, and says what becomes of it."""

    def __init__(self, redis_port):
        self.judge = pass_all
        # Seconds that are added to every reading of Redis's clock.
        self.clock_offset = 0
        self._redis_port = redis_port
        self._listener = socket.create_server(("127.0.0.1", 0), backlog=256)
        self.url = f"redis://127.0.0.1:{self._listener.getsockname()[1]}"

    def __enter__(self):
        _in_background(self._accept)
        return self

    def __exit__(self, *_):
        _hang_up(self._listener)

    def _stepped(self, seconds):
        return b"%d" % (int(seconds[0]) + self.clock_offset)

    def _accept(self):
        with suppress(OSError):
            while True:
                client, (_, port) = self._listener.accept()
                _in_background(self._serve, client, port)

    def _serve(self, client, port):
        try:
            redis = socket.create_connection(("127.0.0.1", self._redis_port))
        except OSError:
            _hang_up(client)
            return
        for end in (client, redis):
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        unanswered = []

        def forward_requests():
            with suppress(OSError):
                while data := client.recv(1 << 16):
                    unanswered.append(data)
                    redis.sendall(data)
            _hang_up(redis, client)

        _in_background(forward_requests)
        with suppress(OSError):
            while reply := redis.recv(1 << 16):
                request = b"".join(unanswered)
                unanswered.clear()
                fate = self.judge(port, request, reply)
                if fate == CUT:
                    break
                if fate == PASS:
                    client.sendall(_TIME.sub(self._stepped, reply))
        _hang_up(client, redis)


def _in_background(function, *arguments):
    threading.Thread(target=function, args=arguments, daemon=True).start()


def _hang_up(*ends):
    for end in ends:
        with suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)
        end.close()
