import pytest
from hypothesis import HealthCheck, settings

from harness.browser import Page, chrome_options
from harness.servers import lab

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


def pytest_setup_options():
    """For dash[testing]'s browser."""
    return chrome_options()


@pytest.fixture(scope="session")
def server():
    with lab() as started:
        yield started


@pytest.fixture
def page(dash_br, server):
    """The page in Chromium. A test fails if it leaves an error in the console unread."""
    page = Page(dash_br.driver, server.url)
    yield page
    assert page.console() == []
