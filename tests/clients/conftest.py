import shutil

import pytest

from tests.clients.shell import ROOT, blocks, run
from tests.support.processes import Server


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), rate_limit="off") as server:
        yield server


@pytest.fixture(scope="session")
def checkout(tmp_path_factory):
    """As much of the repository as the examples need, to generate code in."""
    folder = tmp_path_factory.mktemp("checkout")
    generated = shutil.ignore_patterns("cardledger_client", "api.ts", "*.js")
    shutil.copytree(ROOT / "examples", folder / "examples", ignore=generated)
    for name in ("openapi.yaml", "package.json", "node_modules"):
        (folder / name).symlink_to(ROOT / name)
    return folder


@pytest.fixture(scope="session")
def readme():
    """The commands of the examples' README that hold some word."""
    commands = [text for _, text in blocks("examples/README.md")]
    return lambda word: next(text for text in commands if word in text)


@pytest.fixture(scope="session")
def python_client(checkout, readme):
    """Generates it, and gives what the generator printed."""
    return run(readme("openapi-python-client"), checkout)


@pytest.fixture(scope="session")
def typescript_client(checkout, readme):
    """Generates the types, checks and compiles the example, and gives what was printed."""
    return run(readme("openapi-typescript"), checkout)
