"""Waiting in a web process for a worker's answer, which comes as a notice."""

import secrets
from collections.abc import Callable
from queue import Empty, Queue
from typing import Any

import orjson

from cardledger.service.store.notices import Notices


class WorkerAnswers:
    def __init__(self, notices: Notices, channel: str) -> None:
        self._notices = notices
        self._waiting: dict[str, Queue[list[Any]]] = {}
        notices.on(channel, self._heard)

    def wait_for(self, ask: Callable[[str], None], seconds: float) -> list[Any] | None:
        """`ask` is given the id that the answer must bear. None if that doesn't come."""
        question_id = secrets.token_hex(8)
        answers = self._waiting[question_id] = Queue()
        try:
            self._notices.connected.wait(1)
            ask(question_id)
            return answers.get(timeout=seconds)
        except Empty:
            return None
        finally:
            del self._waiting[question_id]

    def _heard(self, notice: str) -> None:
        question_id, *answer = orjson.loads(notice)
        if answers := self._waiting.get(question_id):
            answers.put(answer)


def send_answer(notices: Notices, channel: str, question_id: str, *answer: object) -> None:
    notices.publish(channel, orjson.dumps([question_id, *answer]).decode())
