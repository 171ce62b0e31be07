"""What importing a huge record does to a table in play: `python -m benchmarks.importing`."""

import subprocess
import sys
import time
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

import orjson

from benchmarks.harness import HUMAN, Client, Server, Table, cardledger, report
from benchmarks.moves import ACES, OPENING
from cardledger.domain.events import SeatSetup
from cardledger.domain.ledger.memory import Ledger
from cardledger.domain.match import hosting
from cardledger.domain.match.setup import Setup
from cardledger.service.store import keys

MEGABYTES = 57
# A turn may have 500 entries.
UNDOS_A_TURN = 240
MOVES_A_GAME = 400

_OPTIONS = {"hand_size": 5, "foot_size": 5}
_DECKS = [[*ACES, "3C", "3S", *[f"{rank}C" for rank in range(4, 9)]] * 2]


def huge_record() -> bytes:
    """Melding and undoing for a hundred turns, and then token after token."""
    seats = [SeatSetup(kind="human")] * 2
    setup = Setup.of("hand_and_foot", seats, options=_OPTIONS, stacked_decks=_DECKS)
    ledger = Ledger(setup, bytes(32), keys.game_id("00", bytes(32)))
    for _ in range(100):
        assert ledger.match.turn
        seat = ledger.match.turn.seat
        ledger.play(seat, {"type": "draw"})
        for _ in range(UNDOS_A_TURN):
            ledger.play(seat, OPENING)
            ledger.play(seat, {"type": "undo"})
        # Each undo goes through it.
        ledger.log.clear()
        card = next(card for card in ledger.match.table.hands[seat] if card not in ACES)
        ledger.play(seat, {"type": "discard", "card": card})
    size = len(orjson.dumps(ledger.history))
    while size < MEGABYTES * 1e6:
        entry = ledger.append(hosting.announce_token(ledger.match, 0, revoked=False))
        size += len(orjson.dumps(entry)) + 1
    ledger.append(hosting.call_off(ledger.match, "aborted"))
    print(f"{MEGABYTES} MB in {len(ledger.history):,} entries")
    return orjson.dumps(ledger.record())


def import_during_play(server: Server, file: Path, figure: str) -> None:
    command = [sys.executable, "-m", "cardledger", "import", "--redis-url", server.redis_url]
    client, times, refused = Client(server.url), [], 0
    table: Table | None = None
    started = time.perf_counter()
    with subprocess.Popen([*command, str(file)]) as importer:
        while importer.poll() is None:
            sent = time.perf_counter()
            try:
                if table is None or table.version > MOVES_A_GAME:
                    table = _new_table(client)
                table.play(OPENING if table.version % 2 == 0 else {"type": "undo"})
            except RuntimeError:
                table, refused = None, refused + 1
            times.append((time.perf_counter() - sent) * 1000)
            time.sleep(0.01)
    measured = (
        f"exit code {importer.returncode} after {time.perf_counter() - started:.1f} s; "
        f"{refused} of {len(times):,} moves refused, 99th percentile "
        f"{quantiles(times, n=100, method='inclusive')[-1]:.0f} ms, slowest {max(times):.0f} ms"
    )
    report(figure, measured, met=not (refused or importer.returncode))


def _new_table(client: Client) -> Table:
    table = Table(client, "hand_and_foot", [HUMAN] * 2, options=_OPTIONS, stacked_decks=_DECKS)
    table.play({"type": "draw"})
    return table


def main() -> None:
    with TemporaryDirectory() as folder, cardledger() as server:
        file = Path(folder, "huge.json")
        file.write_bytes(huge_record())
        import_during_play(server, file, "importing it")
        import_during_play(server, file, "importing it again")


if __name__ == "__main__":
    main()
