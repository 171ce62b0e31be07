"""How an entry is laid out in a stream: format (1 byte), stamp (8), hash (32), compressed JSON.

Entries are too short to compress alone, so zlib is primed with the text that they share.
"""

import zlib

import orjson

from cardledger.domain.ledger.chain import hashed_part
from cardledger.domain.ledger.record import needs_format_2
from cardledger.domain.shapes import Entry
from cardledger.service.store.errors import CorruptGame

STAMP_BYTES = 8
_FORMAT = b"\x01"
# The same layout, for entries that 0.1.0 must refuse rather than misread.
_FORMAT_2 = b"\x02"
_HASH = slice(9, 41)
_WINDOW_BITS = 12

# Part of both formats: stored games can't be read without these exact bytes.
_DICTIONARY = (
    b'{"commitment":"","game":"go_fish","game":"hand_and_foot","id":"","options":{"book_size":4,'
    b'"hand_size":5,"lucky_draw":false,"next_turn":"next","refill":"at_once"},"rules_version":1,'
    b'"seats":[{"kind":"human"},{"kind":"bot","level":"normal"}],"stacked_decks":[],'
    b'"turn_seconds":null,"type":"game_created"},{"deck":["JOKER","round":1,"type":"dealt"},'
    b'"foot":11,"seat":0,"type":"hand_dealt"},"type":"foot_picked_up"},"type":"opened"},'
    b'{"book":"unnatural","meld":0,"rank":"K","seat":0,"side":0,"type":"book_completed"}'
    b'{"reason":"completed","scores":[],"type":"game_finished","winners":[0]}],'
    b'"by":"player","events":[{"seqs":[],"type":"undone"}],"move":{"type":"undo"},'
    b'"claimed":"QD","count":2,"seat":1,"type":"train_taken"}],"move":{"count":2,'
    b'"type":"take_train"},"type":"book_laid"},'
    b'"by":"bot","events":[{"cards":["AS"],"meld":1,"rank":"A","seat":1,"side":1,"type":"melded"}],'
    b'"move":{"melds":[{"cards":["AS"],"rank":"A"}],"type":"meld"},"seat":1,"seq":'
    b'"by":"player","events":[{"card":"4C","seat":0,"type":"discarded"},{"seat":1,'
    b'"type":"turn_started"}],"move":{"card":"4C","type":"discard"},"seat":0,"seq":'
    b'"count":2,"seat":0,"type":"cards_drawn"}],"move":{"type":"draw"},"seat":0,"seq":'
    b'"count":1,"rank":"7","seat":0,"to":1,"type":"cards_given"}],'
    b'{"at":"2027-01-01T00:00:00.000Z","by":"player","events":[{"rank":"7","seat":1,"target":0,'
    b'"type":"asked"},{"rank":"7","seat":0,"target":1,"type":"missed"},{"cards":["9H"],"count":1,'
    b'"seat":1,"type":"cards_drawn"},{"seat":0,"type":"turn_started"}],"move":{"rank":"7",'
    b'"target":1,"type":"ask"},"seat":1,"seq":'
)
_PRIMED = zlib.compressobj(wbits=_WINDOW_BITS, memLevel=4, zdict=_DICTIONARY)


def pack(entry: Entry, stamp: bytes, hashed: bytes | None = None) -> bytes:
    """The stamp is random, and lets a commit that is sent twice recognise its own write."""
    deflater = _PRIMED.copy()
    packed = deflater.compress(hashed or hashed_part(entry)) + deflater.flush()
    first_byte = _FORMAT_2 if needs_format_2(entry) else _FORMAT
    return first_byte + stamp + bytes.fromhex(entry["hash"]) + packed


def unpack(packed: bytes, where: str) -> Entry:
    if packed[:1] not in (_FORMAT, _FORMAT_2):
        raise CorruptGame(f"{where} is in an unknown format")
    inflater = zlib.decompressobj(_WINDOW_BITS, _DICTIONARY)
    try:
        entry: Entry = orjson.loads(inflater.decompress(packed[_HASH.stop :]))
    except (zlib.error, orjson.JSONDecodeError) as error:
        raise CorruptGame(f"{where} can't be read") from error
    if not inflater.eof:
        raise CorruptGame(f"{where} is cut short")
    entry["hash"] = packed[_HASH].hex()
    return entry


def hash_in(packed: bytes) -> str:
    return packed[_HASH].hex()


def unpack_stream(items: list[tuple[bytes, list[bytes]]]) -> list[Entry]:
    """The entries in a reply to XRANGE."""
    return [unpack(fields[1], f"entry {item_id.decode()}") for item_id, fields in items]
