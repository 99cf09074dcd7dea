import pytest
from hypothesis import settings

from designer.project.scaffold import create_project
from designer.web.startup import start_application
from tests.support.apps import small_project

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def qapp():
    """Replaces pytest-qt's, because the engine must be set up before Qt starts."""
    return start_application(headless=True)


@pytest.fixture(autouse=True)
def own_cache(tmp_path_factory, monkeypatch):
    """No test sees results that another run has cached."""
    monkeypatch.setenv("MCP_DESIGNER_CACHE", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture
def project_dir(tmp_path):
    """A project of two apps, in a folder whose name has a space and is not Latin."""
    return small_project(tmp_path.resolve() / "мой project")


@pytest.fixture
def starter_dir(tmp_path):
    create_project(tmp_path.resolve() / "starter")
    return tmp_path.resolve() / "starter"
