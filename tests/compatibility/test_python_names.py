"""Every Python name that a release offered still works, with the parameters that it had."""

from importlib import import_module

import pytest

from tests.compatibility import releases
from tests.compatibility.python_names import breaks, describe

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")

OFFERED = [
    pytest.param(module, names, id=f"{file.parent.name}-{module}")
    for file in sorted(releases.FOLDER.glob("*/python.json.gz"))
    for module, names in releases.read(file).items()
]


@pytest.mark.parametrize(("module", "names"), OFFERED)
def test_a_released_module_still_offers_each_of_its_names(module, names):
    now = import_module(module)
    faults = [
        fault
        for name, old in names.items()
        for fault in (
            breaks(name, old, describe(getattr(now, name)))
            if hasattr(now, name)
            else [f"{name} is gone"]
        )
    ]
    assert faults == []


@pytest.mark.parametrize(
    ("changed", "fault"),
    [
        (lambda seat, move=None, more=1, *, by=None: 0, None),
        (lambda seat, move=None: 0, "play has lost the parameter by"),
        (lambda seat, move, *, by=None: 0, "play now needs move"),
        (lambda seat, move=None, *, by=None, more: 0, "play now needs more"),
        (lambda seat, *, move=None, by=None: 0, "play takes move in another way"),
        (lambda seat, more=1, move=None, *, by=None: 0, "play takes move in another way"),
        (7, "play can no longer be called"),
    ],
)
def test_the_check_tells_a_break_from_an_addition(changed, fault):
    old = describe(lambda seat, move=None, *, by=None: 0)
    assert next(breaks("play", old, describe(changed)), None) == fault
