"""Putting a backup's games into a Redis that no server is using."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

import orjson

from cardledger.backups.file import Backup
from cardledger.backups.redis_out import MARKS, OWN_KEYS, all_keys
from cardledger.backups.values import decoded, fields_of, write_commands
from cardledger.domain.shapes import Json
from cardledger.service.application.webhooks import Announcement
from cardledger.service.store import archive_keys, keys
from cardledger.service.store.backend import Backend
from cardledger.service.store.batching import RedisCommand
from cardledger.service.store.commit import CHANGES_CHANNEL
from cardledger.service.store.due import WEBHOOKS, due_key
from cardledger.service.store.errors import CorruptGame
from cardledger.service.store.projections import Snapshot, projected
from cardledger.service.store.stored import GameInfo
from cardledger.settings import BadSetting

_COMMANDS_A_TRIP = 2000


class RedisRestore:
    def __init__(self, backend: Backend, backup: Backup) -> None:
        """Raises BadSetting unless Redis is free to take the backup. Nothing is written yet."""
        self._backend = backend
        self._backup = backup
        self._versions: dict[str, int] = {}
        listeners = backend.ask_primaries(("PUBSUB", "NUMSUB", CHANGES_CHANNEL))
        if any(count for _, count in listeners):
            raise BadSetting("A server is using this Redis. Stop every cardledger process first.")
        # A `worker` listens to nothing, and would archive into rows that are then replaced.
        if backend.call("EXISTS", archive_keys.ARCHIVER):
            raise BadSetting(
                "A worker is using this Redis, or was a few seconds ago. "
                "Stop every cardledger process first."
            )
        self.is_resumed = backend.call("GET", keys.RESTORING) == backup.header["id"].encode()
        signs = ("}:game:" in key or key.endswith(":departures") for key in all_keys(backend))
        if not self.is_resumed and any(signs):
            raise BadSetting("There are games here already. Restore into an empty Redis or folder.")
        self._latest = {
            item["id"]: place if item["values"] else None
            for place, item in enumerate(backup.items("game"))
        }
        self.games = sum(place is not None for place in self._latest.values())

    def begin(self) -> None:
        self._backend.call("SET", keys.RESTORING, self._backup.header["id"])

    def write_games(self) -> Iterator[str]:
        """Gives each game's id as it goes."""
        by_tag: dict[str, list[RedisCommand]] = defaultdict(list)
        for place, item in enumerate(self._backup.items("game")):
            if self._latest[item["id"]] == place:
                tag = keys.tag_of(item["id"])
                by_tag[tag] += self._game_writes(item)
                if len(by_tag[tag]) >= _COMMANDS_A_TRIP:
                    self._send(by_tag.pop(tag))
                yield item["id"]
        for writes in by_tag.values():
            self._send(writes)

    def write_other_keys(self) -> None:
        for item in self._backup.items("key"):
            key, value = item["key"], decoded(item["value"])
            if key.endswith(f":due:{WEBHOOKS}"):
                value = list(self._already_called_for(value))
            expiry = [("PEXPIRE", key, item["ms"])] if item["ms"] >= 0 else []
            self._send([("UNLINK", key), *write_commands(item["type"], key, value), *expiry])

    def end(self) -> None:
        self._backend.call("DEL", keys.RESTORING)

    def _game_writes(self, item: Json) -> Iterator[RedisCommand]:
        game_id = item["id"]
        values = {name: decoded(value) for name, value in item["values"].items()}
        for name, kind in OWN_KEYS.items():
            yield "UNLINK", keys.own(name, game_id)
            yield from write_commands(kind, keys.own(name, game_id), values.get(name, []))
        for kind in values.keys() & MARKS:
            yield "ZADD", due_key(kind, game_id), values[kind], game_id
        details = fields_of(values.get("game", []))
        # A damaged game comes back as it was, but in no listing.
        with suppress(CorruptGame, KeyError, orjson.JSONDecodeError):
            game = Snapshot(orjson.loads(details[b"summary"]), GameInfo.unpack(details[b"info"]))
            # The archiver finds by itself what the database lacks.
            outbox = archive_keys.outbox(game_id)
            yield from (write for write in projected(game_id, None, game) if write[1] != outbox)
        if log := values.get("log"):
            self._versions[game_id] = int(log[-1][0].partition(b"-")[0])

    def _already_called_for(self, marks: list[bytes]) -> Iterator[bytes]:
        """Without the webhooks of moves that were made after their game was copied."""
        for member, due_at in zip(marks[::2], marks[1::2], strict=True):
            webhook = Announcement.parse(member.decode())
            if webhook.version <= self._versions.get(webhook.game_id, webhook.version):
                yield from (member, due_at)

    def _send(self, writes: list[RedisCommand]) -> None:
        for start in range(0, len(writes), _COMMANDS_A_TRIP):
            self._backend.send(str(writes[0][1]), writes[start : start + _COMMANDS_A_TRIP])
