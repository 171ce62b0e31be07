"""The keys in Redis that serve the archive. None grows by more than a few bytes a game."""

from cardledger.service.store import keys

# The lease of the one archiver that is at work.
ARCHIVER = "cardledger:archiver"
# The position up to which every archived game is known to be in Redis or in a filter.
NOTED = "cardledger:archive-noted"
_DELETED = ":deleted"


def outbox(name: str) -> str:
    """Games that the archive has yet to hear of, by when they changed, in microseconds."""
    return keys.shared(keys.tag_of(name), "archive:outbox")


def owner(database: str) -> str:
    """The outbox's member that names its database, and is never due."""
    return f"for {database}"


def rejected(name: str) -> str:
    return keys.shared(keys.tag_of(name), "archive:rejected")


def departures(name: str) -> str:
    return keys.shared(keys.tag_of(name), "archive:departures")


def nothing(name: str) -> str:
    """A key that is never set."""
    return keys.shared(keys.tag_of(name), "archive:nothing")


def tombstone(game_id: str) -> str:
    """The outbox's member for a deleted game. Until it is settled, it hides the archive's copy."""
    return game_id + _DELETED


def game_of(member: str) -> str:
    return member.removesuffix(_DELETED)


def permit_name(game_id: str) -> str:
    """A permit has the keys of a game, so that a commit can require it to be unchanged."""
    return f"{game_id}:returning"


def permit(game_id: str) -> str:
    return keys.own("game", permit_name(game_id))
