"""The examples of docs/python.md and of the library's docstrings, and the page on adding a game."""

import doctest
import re

import pytest

import cardledger
from cardledger import kit, library
from tests.clients.shell import ROOT
from tests.support.plugins import EXAMPLE


def test_the_pages_examples_print_what_it_shows():
    text = "".join(re.findall(r"^```pycon\n(.*?)^```", page("python.md"), re.DOTALL | re.MULTILINE))
    examples = doctest.DocTestParser().get_doctest(text, {}, "python.md", "python.md", 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert (failed, attempted > 10) == (0, True)


@pytest.mark.parametrize("module", [cardledger, library])
def test_the_docstrings_examples_do_too(module):
    failed, attempted = doctest.testmod(module)
    assert (failed, attempted > 0) == (0, True)


def page(name):
    return (ROOT / "docs" / name).read_text()


def test_the_page_names_all_that_is_offered():
    names = [*cardledger.__all__, *kit.__all__]
    names += [name for name in vars(cardledger.LocalGame) if not name.startswith("_")]
    assert [it for it in names if not re.search(rf"`[\w.@]*\b{it}\b", page("python.md"))] == []


def test_each_excerpt_on_adding_a_game_is_from_crazy_eights():
    pattern = r"^```\w+ (\S+)\n(.*?)^```"
    excerpts = re.findall(pattern, page("adding-a-game.md"), re.DOTALL | re.MULTILINE)
    assert len(excerpts) > 3
    for name, excerpt in excerpts:
        for part in excerpt.split("\n\n"):
            assert part.strip() in (EXAMPLE / name).read_text(), name
