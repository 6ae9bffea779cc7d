import pytest

from descent_lab.web.factory import create_app


@pytest.fixture(scope="session")
def client():
    return create_app().server.test_client()
