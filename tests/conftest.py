import os
import tempfile

import pytest
from hypothesis import settings

from tests.support import Project, require_program

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
os.environ["RULEWRIGHT_DEBUG"] = "1"


def pytest_configure(config):
    """Fixtures that outlive one test share a scratch cache, and never use the user's."""
    scratch = tempfile.TemporaryDirectory(prefix="rulewright-cache-")
    config.add_cleanup(scratch.cleanup)
    os.environ["RULEWRIGHT_CACHE"] = scratch.name


@pytest.fixture(autouse=True)
def cache_folder(tmp_path_factory, monkeypatch):
    """Each test starts with an empty cache. Delete the folder to make the next build cold."""
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("RULEWRIGHT_CACHE", str(folder))
    return folder


@pytest.fixture
def project(tmp_path):
    root = tmp_path / "project"
    root.mkdir()
    return Project(root)


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    executable = require_program("chromium")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=quiet)
