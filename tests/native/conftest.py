import pytest

from tests.clients.shell import ROOT, blocks
from tests.native.tools import API_KEY, QUICK_JAVA, call, installed
from tests.support.processes import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), rate_limit="off", api_keys=API_KEY) as server:
        yield server


@pytest.fixture(scope="session")
def generated(tmp_path_factory):
    """The folder in which the commands of the page for apps ran. Its `log` is what they printed."""
    folder = tmp_path_factory.mktemp("apps")
    (folder / "examples").symlink_to(ROOT / "examples")
    [commands] = [text for _, text in blocks("docs/apps.md") if "openapi-generator-cli" in text]
    script = f'PATH="{installed("kotlin/bin")}:$PATH"\n{commands}'
    options = f"{QUICK_JAVA} -Dlogback.configurationFile={ROOT / 'tests/native/logback.xml'}"
    (folder / "log").write_text(call(folder, "bash", "-euc", script, JAVA_TOOL_OPTIONS=options))
    return folder
