import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.processes import Server

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_first_game_is_played_to_a_score_that_verifies(tmp_path):
    [commands] = re.findall(r"```bash\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    with Server(tmp_path) as server:
        script = commands.replace("http://127.0.0.1:8000", server.url)
        printed = subprocess.check_output(["bash", "-euc", script], cwd=tmp_path, timeout=120)
    assert json.loads(printed)["reason"] in ("completed", "stalemate")
    subprocess.run(
        [sys.executable, "-m", "cardledger", "verify", "record.json"], cwd=tmp_path, check=True
    )


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_within_the_repository_leads_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_row_of_a_table_has_as_many_cells_as_its_heading(page):
    for table in re.findall(r"(?:^\|.*\n)+", page.read_text(), re.MULTILINE):
        heading, *rows = table.replace(r"\|", "").splitlines()
        assert [row for row in rows if row.count("|") != heading.count("|")] == []
