import pytest

from tests.compiler.site.browsing import find_browser_paths, set_emulation, start_browser


@pytest.fixture(scope="session")
def chromium():
    if not all(find_browser_paths()):
        pytest.skip("Chromium and chromedriver are not both on PATH.")
    with start_browser() as started:
        yield started


@pytest.fixture
def browser(chromium):
    """Yield the browser. Fail the test if a page logs an error, such as a CSP violation."""
    set_emulation(chromium)
    for log in ("browser", "performance"):
        chromium.get_log(log)
    yield chromium
    assert chromium.get_log("browser") == []
