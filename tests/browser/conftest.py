from contextlib import ExitStack

import pytest

from tests.browser.page import LAPTOP, TablePage, chromium
from tests.daemon import Daemon


@pytest.fixture(scope="package")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def sit_down(browser, tmp_path):
    """Starts a box, and opens its page. The page must log no error, and ask no other origin for anything."""

    def check(daemon, table):
        own = (daemon.url.rstrip("/") + "/", daemon.url.rstrip("/").replace("http:", "ws:") + "/")
        assert [url for url in table.requests if not url.startswith(own)] == []
        assert table.errors == []

    with ExitStack() as stack:

        def sit_down(settings, device=LAPTOP, **more):
            daemon = stack.enter_context(Daemon(tmp_path, settings, "--virtual", "--port", "0"))
            table = TablePage(browser, daemon.url, **device, **more)
            stack.callback(table.close)
            stack.callback(check, daemon, table)
            return daemon, table

        yield sit_down
