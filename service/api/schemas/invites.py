"""A new invite code, and an invite as a QR code."""

from marshmallow import fields, validate

from cardledger.service.api.schemas.base import (
    Matching,
    Reply,
    Request,
    about,
    example,
    string,
    strings,
)
from cardledger.service.api.schemas.queries import Query

LONGEST_QR_PREFIX = 256


@example()
class InviteRequest(Request):
    """A new code needs no settings."""


@example(invite_code="0AK3VQ7MZX2BW4HJ6TDC")
class Invite(Reply):
    """The one code that now lets people in."""

    invite_code = string()


class QrQuery(Query):
    prefix = fields.String(
        load_default="",
        validate=[
            Matching("^[!-~]*$", error="Must be ASCII with no spaces, as a URL is."),
            validate.Length(max=LONGEST_QR_PREFIX, error="Must have at most {max} characters."),
        ],
        metadata=about("What comes before the code, such as `https://cards.example/#/join/`."),
    )


@example(text="https://cards.example/#/join/0AK3VQ7MZX2B", rows=["000000", "000011"])
class QrCode(Reply):
    """A square to draw, with its blank margin."""

    text = string("What a camera reads from it.")
    rows = strings("From the top, with `1` for a dark module and `0` for a light one.")
