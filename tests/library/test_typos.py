"""mypy catches a misspelling anywhere that a move, event, option or status is used."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]

# Each is in a file of its own, so that one error can't stand in for another.
TYPOS = [
    ("domain/go_fish/decide.py", '"type": "card_shown"', '"type": "card_shwon"'),
    ("domain/go_fish/table.py", 'case "book_laid"', 'case "book_layed"'),
    ("domain/go_fish/narration.py", "event['to']", "event['too']"),
    ("domain/hand_and_foot/train.py", '"claimed": claimed', '"claimd": claimed'),
    ("domain/hand_and_foot/rounds.py", 'options["foot_size"]', 'options["foot_sise"]'),
    ("domain/hand_and_foot/legal.py", '== "top_card"', '== "top_crad"'),
    ("domain/hand_and_foot/table.py", 'phase = "must_undo"', 'phase = "must_udno"'),
    ("domain/hand_and_foot/bots/easy.py", '"type": "draw"', '"type": "darw"'),
    ("domain/hand_and_foot/bots/tactics.py", 'table["stock"]', 'table["stok"]'),
    ("domain/match/decision.py", 'status == "finished"', 'status == "finishd"'),
    ("domain/match/evolve.py", 'status = "playing"', 'status = "playign"'),
    ("domain/match/moves.py", 'by == "timeout"', 'by == "time_out"'),
    ("domain/ledger/story.py", 'entry["seat"]', 'entry["saet"]'),
]


def test_mypy_catches_each_planted_typo(tmp_path):
    (tmp_path / "cardledger").mkdir()
    (tmp_path / "cardledger/__init__.py").touch()
    shutil.copytree(ROOT / "domain", tmp_path / "cardledger/domain")
    (tmp_path / "cardledger/domain/__init__.py").write_text("")
    for name, right, wrong in TYPOS:
        file = tmp_path / "cardledger" / name
        assert right in file.read_text(), name
        file.write_text(file.read_text().replace(right, wrong, 1))
    mypy = [sys.executable, "-m", "mypy", "--config-file", ROOT / "pyproject.toml", "cardledger"]
    said = subprocess.run(mypy, cwd=tmp_path, capture_output=True, text=True).stdout
    blamed = set(re.findall(r"^cardledger/(\S+):\d+: error", said, re.MULTILINE))
    assert blamed == {name for name, _, _ in TYPOS}, said
