import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

from designer.project.scaffold import create_project
from designer.web.engine.startup import start_application
from tests.support.apps import small_project

# No test sees the real keychain.
os.environ["PYTHON_KEYRING_BACKEND"] = "keyring.backends.fail.Keyring"
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The longest tests start first, so that the parallel processes end together."""
    items.sort(key=lambda item: ("end_to_end" not in item.nodeid, "test_starter" not in item.nodeid))


@pytest.fixture(scope="session")
def qapp():
    """Replaces pytest-qt's, because the engine must be set up before Qt starts."""
    return start_application(headless=True)


@pytest.fixture(scope="module")
def browser(qapp):
    from designer.web.offscreen.headless import HeadlessBrowser

    browser = HeadlessBrowser()
    yield browser
    browser.close()


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    """Nothing that another run has cached is seen."""
    os.environ["MCP_DESIGNER_CACHE"] = str(tmp_path_factory.mktemp("cache"))
    return Path(os.environ["MCP_DESIGNER_CACHE"])


@pytest.fixture(autouse=True)
def no_cached_findings(own_cache):
    """Bundled scripts stay, since each command would otherwise make them again."""
    shutil.rmtree(own_cache / "check", ignore_errors=True)


@pytest.fixture
def project_dir(tmp_path):
    """A project of two apps, in a folder whose name has a space and is not Latin."""
    return small_project(tmp_path.resolve() / "мой project")


@pytest.fixture
def starter_dir(tmp_path):
    create_project(tmp_path.resolve() / "starter")
    return tmp_path.resolve() / "starter"
