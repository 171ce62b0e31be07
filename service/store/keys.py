"""The names of games and of Redis keys.

All that one commit touches shares a hash tag, so that it lives on one server of a cluster.
A game's id and its invite code both begin with that tag.
"""

import re
from base64 import b32encode
from functools import lru_cache
from hashlib import sha256

DEFAULT_TAGS = 16
MOST_TAGS = 256

GAME_ID = re.compile(r"[0-9a-f]{2}[a-z2-7]{22}")
INVITE_CODE = re.compile(r"[0-9A-F]{2}[A-Z2-7]{10}")

TAG_COUNT = "cardledger:tags"
# Holds a backup's id until its restore is complete, so that one that failed can be run again.
RESTORING = "cardledger:restoring"
WORKER_COUNTS = "cardledger:figures"
UNATTENDED_WAIT = "cardledger:unattended-wait"


def tags(count: int) -> list[str]:
    return [f"{number:02x}" for number in range(count)]


def tag_of(name: str) -> str:
    """The tag of a game's id, or of anything else that begins with one."""
    return name[:2].lower()


def game_id(tag: str, randomness: bytes) -> str:
    return tag + b32encode(randomness)[:22].decode().lower()


def invite_code(tag: str, randomness: bytes) -> str:
    return tag.upper() + b32encode(randomness)[:10].decode()


def shared(tag: str, name: str) -> str:
    """A key that all games of a tag share."""
    return f"cardledger:{{{tag}}}:{name}"


@lru_cache(maxsize=4096)
def own(kind: str, name: str) -> str:
    """A key that belongs to one game, invite or piece of due work."""
    return shared(tag_of(name), f"{kind}:{name}")


def listing(tag: str, player_id: str | None = None, status: str | None = None) -> str:
    player = "all" if player_id is None else digest(player_id)
    return shared(tag, f"listing:{player}:{status or 'any'}")


@lru_cache(maxsize=4096)
def digest(text: str) -> str:
    """A caller's text, made safe to put in a key."""
    return sha256(text.encode(errors="surrogatepass")).hexdigest()[:32]
