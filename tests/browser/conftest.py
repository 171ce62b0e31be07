import pytest
from playwright.sync_api import sync_playwright

from tests.browser.deals import API_KEY, Deals
from tests.browser.visitor import Visitor, launch, new_context
from tests.support.processes import Server


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    """As `serve --lan` sets it up, but on loopback."""
    folder = tmp_path_factory.mktemp("card-table")
    with Server(folder, api_keys=API_KEY, guests="on", rate_limit="off") as running:
        yield running


@pytest.fixture
def deals(server):
    with server.client(API_KEY) as operator:
        yield Deals(operator)


# Playwright keeps an event loop running, which must not outlast these tests.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright, launch(playwright) as chromium:
        yield chromium


@pytest.fixture
def visit(browser, server):
    """Opens a browser of its own, or a tab `beside` another. Any fault in it fails the test."""
    visitors = []

    def open_one(site=server.url, beside=None, **settings):
        context = beside.page.context if beside else new_context(browser, **settings)
        visitors.append(Visitor(context, site))
        return visitors[-1]

    yield open_one
    faults = [fault for visitor in visitors for fault in visitor.faults()]
    for context in browser.contexts:
        context.close()
    assert faults == []


@pytest.fixture
def ada(visit):
    return visit()
