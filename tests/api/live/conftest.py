"""These tests share two real servers. Each file puts itself in the xdist group "pair"."""

import pytest

from tests.support.pair import running_pair
from tests.support.processes import eventually


@pytest.fixture(scope="package")
def pair(tmp_path_factory):
    with running_pair(tmp_path_factory.mktemp("pair")) as pair:
        yield pair


@pytest.fixture
def here(pair):
    return _with_no_listeners(pair.here)


@pytest.fixture
def there(pair):
    return _with_no_listeners(pair.there)


def _with_no_listeners(remote):
    eventually(lambda: remote.listeners() == 0)
    return remote
