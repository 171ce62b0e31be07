"""A process that nobody waits for gives way to those of other sessions too."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

AUTOGROUP = Path("/proc/self/autogroup")
PROGRAM = f"""
import os
from cardledger.serving.priority import lower_priority

lower_priority()
print(os.nice(0), open("{AUTOGROUP}").read().split()[-1])
"""

pytestmark = pytest.mark.skipif(not AUTOGROUP.exists(), reason="This kernel has no autogroups.")


def niceness_of_process_and_session(*launcher):
    command = [*launcher, sys.executable, "-c", PROGRAM]
    done = subprocess.run(command, capture_output=True, check=True, start_new_session=True)
    return [int(word) for word in done.stdout.split()]


def test_its_own_session_is_made_as_nice_as_it_is():
    assert niceness_of_process_and_session() == [min(os.nice(0) + 5, 19)] * 2


def test_a_session_that_it_shares_is_left_alone():
    shell = ["sh", "-c", '"$@"; exit', "sh"]
    assert niceness_of_process_and_session(*shell) == [min(os.nice(0) + 5, 19), 0]
