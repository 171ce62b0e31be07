"""Taking archived games out of Redis, and bringing one back so that it can be changed.

Only a game's details come back, with its `head` in place of its log. Every change is thus an
ordinary commit, which may span a chain of rematches and reaches the archive through the outbox.
"""

import os
from collections.abc import Mapping
from contextlib import suppress

from cardledger.service.store import archive_keys, keys
from cardledger.service.store.archive import Details
from cardledger.service.store.backend import Backend, Script
from cardledger.service.store.batching import RedisCommand
from cardledger.service.store.commit import Commit, Committer, game_keys
from cardledger.service.store.departures import Departures
from cardledger.service.store.due import unmark_writes
from cardledger.service.store.errors import Conflict, CorruptGame
from cardledger.service.store.projections import Snapshot, projected
from cardledger.service.store.stored import NOWHERE, Outline, Position

_PERMIT = Script.named("permit")
# A game that has come back stays this long, so that the change which needs it can be made.
_PERMIT_SECONDS = 10


class Mover:
    def __init__(self, backend: Backend, committer: Committer, departures: Departures) -> None:
        self._backend = backend
        self._committer = committer
        self._departures = departures

    def take_out(self, archived: Mapping[str, Details]) -> int:
        """Each game leaves only if it is still just as the archive has it. Returns how many did."""
        by_tag: dict[str, list[Commit]] = {}
        names = list(archived)
        for game_id, details in archived.items():
            outline = details.outline()
            names += filter(None, [outline.info.invite_code])
            commit = Commit(game_id, outline.position, removal_writes(outline), announced=False)
            by_tag.setdefault(keys.tag_of(game_id), []).append(commit)
        self._departures.note(names)
        return sum(map(self._send_what_holds, by_tag.values()))

    def bring_back(self, game_id: str) -> bool:
        """Whether the game had left. It keeps its position, so a commit can be sent again."""
        if self._departures.find(game_id) != "left":
            return False
        declared = [
            keys.own("game", game_id),
            archive_keys.outbox(game_id),
            archive_keys.permit(game_id),
        ]
        arguments = (archive_keys.tombstone(game_id), os.urandom(8), _PERMIT_SECONDS)
        permit = self._backend.run(_PERMIT, declared, arguments)[0]
        # Only now, so that the copy is no older than the permit.
        details = self._departures.archive.details([game_id]).get(game_id) if permit else None
        if details is None:
            return False
        with suppress(Conflict):
            self._committer.send_together(
                [
                    Commit(game_id, NOWHERE, _return_writes(game_id, details), announced=False),
                    Commit(archive_keys.permit_name(game_id), Position("", permit)),
                ]
            )
        return True

    def _send_what_holds(self, commits: list[Commit]) -> int:
        try:
            self._committer.send_together(commits)
        except Conflict:
            return sum(self._send_what_holds([it]) for it in commits) if len(commits) > 1 else 0
        return len(commits)


def removal_writes(outline: Outline) -> list[RedisCommand]:
    """Take out all that Redis has of a game, except webhooks that are still to be sent."""
    game_id = outline.summary["id"]
    own = (*game_keys(game_id), keys.own("failures", game_id), archive_keys.permit(game_id))
    return [
        # Unlike DEL, it frees a long log in the background.
        *(("UNLINK", key) for key in own),
        *projected(game_id, Snapshot(outline.summary, outline.info), None),
        *unmark_writes(game_id),
    ]


def _return_writes(game_id: str, details: Details) -> list[RedisCommand]:
    head, revision = details.position
    fields = ("head", bytes.fromhex(head), "revision", revision, "info", details.info)
    adopted = ("adopted", details.adopted) if details.adopted else ()
    writes: list[RedisCommand] = [("HSET", keys.own("game", game_id), *fields, *adopted)]
    # A damaged game comes back only to be deleted.
    with suppress(CorruptGame):
        _, info, summary = details.outline()
        writes += projected(game_id, None, Snapshot(summary, info))
    return writes
