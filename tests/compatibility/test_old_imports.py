"""How 0.1.0's imports behave. Each case needs an interpreter that has imported nothing yet."""

import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def run(script, *flags):
    """From the top of the checkout, where the real `domain/` folder is found first."""
    return subprocess.run(
        [sys.executable, *flags, "-c", script], cwd=ROOT, capture_output=True, text=True
    )


@pytest.mark.parametrize(
    "script",
    [
        "from domain.refusal import Refusal as old\n"
        "from cardledger.domain.refusal import Refusal as new",
        "from cardledger.service.store.errors import Conflict as new\n"
        "import service.store.errors; old = service.store.errors.Conflict",
        "from domain.match import narration; old = narration.tell\n"
        "from cardledger.domain.ledger.narration import tell as new",
        "from domain.cards import *; old = PACK\nfrom cardledger.domain.cards import PACK as new",
        "import pickle; old = pickle.loads(b'cdomain.match.state\\nSeat\\n.')\n"
        "from cardledger.domain.match.state import Seat as new",
    ],
)
def test_an_old_name_and_its_new_one_give_the_very_same_object(script):
    done = run(f"{script}\nassert old is new")
    assert done.returncode == 0, done.stderr


def test_an_old_import_warns_at_the_programs_own_line_and_names_the_new_place():
    warned = run("\nimport domain.ledger.notation").stderr
    assert "<string>:2: DeprecationWarning: domain has moved to cardledger.domain." in warned
    assert "domain.ledger.notation has moved to cardledger.domain.notation." in warned


def test_a_new_import_warns_of_nothing_and_takes_no_old_name():
    script = "import sys, cardledger.domain.ledger.verify; assert 'domain' not in sys.modules"
    assert run(script, "-Werror").returncode == 0


def test_a_patch_through_an_old_name_takes_effect_and_can_be_undone():
    done = run(
        "from unittest.mock import patch; from cardledger.domain.match import moves\n"
        "with patch('domain.match.moves.TIMEOUTS_TO_RESIGN', 9): print(moves.TIMEOUTS_TO_RESIGN)\n"
        "print(moves.TIMEOUTS_TO_RESIGN)"
    )
    assert done.stdout.split() == ["9", "3"], done.stderr


def test_so_can_one_of_pytests():
    done = run(
        "import pytest, domain.match.moves as old; from cardledger.domain.match import moves\n"
        "with pytest.MonkeyPatch.context() as patch:\n"
        "    patch.setattr(old, 'TIMEOUTS_TO_RESIGN', 9); print(moves.TIMEOUTS_TO_RESIGN)\n"
        "print(moves.TIMEOUTS_TO_RESIGN)"
    )
    assert done.stdout.split() == ["9", "3"], done.stderr


def test_an_old_package_still_has_its_files():
    script = (
        "from importlib.resources import files; print(files('service').joinpath('web').is_dir())"
    )
    assert run(script).stdout == "True\n"


def test_a_module_that_never_was_is_still_not_found():
    assert "No module named 'domain.poker'" in run("import domain.poker").stderr
