"""The example receiver copes with a webhook worker's default concurrency."""

import signal
import socket
import sys
from contextlib import ExitStack
from pathlib import Path

from cardledger.settings import Settings
from tests.support.processes import Process, clean_environment, eventually, free_port
from tests.support.receiver import SECRET

PROGRAM = Path(__file__).parents[2] / "examples" / "receive_webhooks.py"


def test_a_busy_receiver_turns_no_connection_away(tmp_path):
    address = ("127.0.0.1", free_port())

    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(address) == 0

    command = [sys.executable, PROGRAM, address[1]]
    with (
        Process(command, tmp_path / "log", clean_environment(webhook_secret=SECRET)) as receiver,
        ExitStack() as stack,
    ):
        eventually(is_listening)
        receiver.process.send_signal(signal.SIGSTOP)
        try:
            connections = [
                stack.enter_context(socket.create_connection(address, 10))
                for _ in range(Settings.read({}).webhook_concurrency)
            ]
        finally:
            receiver.process.send_signal(signal.SIGCONT)
        for connection in connections:
            connection.sendall(b"POST / HTTP/1.0\r\n\r\n")
        for connection in connections:
            assert connection.recv(100).split()[1] == b"401"
