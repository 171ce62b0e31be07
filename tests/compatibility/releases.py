"""The folder of fixtures that each release leaves behind."""

import gzip
import json
from hashlib import sha256
from pathlib import Path

FOLDER = Path(__file__).parent / "releases"
# A release's folder has this file once it is final.
CHECKSUMS = "SHA256SUMS"
API_KEY = "the-key-that-made-the-fixtures"


def read(path):
    return json.loads(gzip.decompress(path.read_bytes()))


def write(path, value):
    path.parent.mkdir(parents=True, exist_ok=True)
    # A line for each item, so that `zless` is of some use.
    text = json.dumps(value, ensure_ascii=False, indent=0)
    path.write_bytes(gzip.compress(text.encode(), mtime=0))


def checksums(release):
    return "".join(
        f"{sha256(path.read_bytes()).hexdigest()}  {path.relative_to(release)}\n"
        for path in sorted(release.rglob("*.gz"))
    )
