import pytest
from hypothesis import settings

from designer.project.scaffold import create_project
from designer.web.startup import start_application

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def qapp():
    """Replaces pytest-qt's, because the engine must be set up before Qt starts."""
    return start_application(headless=True)


@pytest.fixture
def project_dir(tmp_path):
    """A starter project, in a folder whose name has a space and is not Latin."""
    folder = tmp_path.resolve() / "мой project"
    create_project(folder)
    return folder
