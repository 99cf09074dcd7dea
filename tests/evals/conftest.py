import pytest

from tests.support.model_server import model_server


@pytest.fixture
def server(monkeypatch):
    with model_server(monkeypatch) as running:
        yield running
