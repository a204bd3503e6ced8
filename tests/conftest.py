import os

import pytest
from hypothesis import settings

from tests.support import Project, require_program

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
os.environ["RULEWRIGHT_DEBUG"] = "1"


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
