"""Invite codes, which a host can replace.

A new code is the game's first with another ending. So every code still finds its game, and a
repeat of a join that was made with an old one still gets its seat.
"""

import hmac
from base64 import b32encode

from cardledger.domain.refusal import Refusal
from cardledger.service.store.stored import GameInfo

_ENDING_BYTES = 5


class UnknownInvite(Refusal):
    def __init__(self) -> None:
        super().__init__("not_found", "No game has this invite code.")


def invite_code_of(info: GameInfo) -> str | None:
    if info.invite_code is None or not info.invites_renewed:
        return info.invite_code
    claim = f"invite {info.invites_renewed}".encode()
    signature = hmac.digest(info.token_key.encode(), claim, "sha256")
    return info.invite_code + b32encode(signature[:_ENDING_BYTES]).decode()


def require_invited(info: GameInfo, code: str) -> None:
    if not hmac.compare_digest(code.encode(), (invite_code_of(info) or "").encode()):
        raise UnknownInvite
