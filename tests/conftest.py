import gc
import os
import tempfile
from uuid import uuid4

import pytest
from hypothesis import settings

from tests.support import Project, require_program

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
os.environ["RULEWRIGHT_DEBUG"] = "1"
# The command raises this too. At Python's threshold, collecting takes a sixth of the time.
gc.set_threshold(100_000)


def pytest_configure(config):
    config.addinivalue_line("markers", "firefox_too: run with each `browser`, not only Chromium")
    # Fixtures that outlive one test share a scratch cache, and never use the user's.
    if not hasattr(config, "workerinput"):  # Workers inherit the variable.
        scratch = tempfile.TemporaryDirectory(prefix="rulewright-cache-")
        config.add_cleanup(scratch.cleanup)
        os.environ["RULEWRIGHT_CACHE"] = scratch.name


def pytest_collection_finish():
    """The modules and the tests last to the end, so the garbage collector need not visit them."""
    gc.freeze()


@pytest.fixture(autouse=True)
def cache_folder(tmp_path_factory, monkeypatch):
    """Each test starts with an empty cache. Delete the folder to make the next build cold."""
    # Numbering a folder would list all the earlier ones.
    folder = tmp_path_factory.mktemp(f"cache-{uuid4()}", numbered=False)
    monkeypatch.setenv("RULEWRIGHT_CACHE", str(folder))
    return folder


@pytest.fixture
def project(tmp_path):
    root = tmp_path / "project"
    root.mkdir()
    return Project(root)


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("firefox_too") and "browser" in metafunc.fixturenames:
        metafunc.parametrize("browser", ["chromium", "firefox"], indirect=True)


@pytest.fixture(scope="module")
def browser(request):
    """Chromium, and then Firefox if the test is marked `firefox_too`."""
    return request.getfixturevalue(getattr(request, "param", "chromium"))


@pytest.fixture(scope="session")
def playwright():
    from playwright.sync_api import expect, sync_playwright

    # A busy machine can take longer than the usual five seconds.
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def chromium(playwright):
    """The headless shell opens a page in a quarter of the time that the whole browser takes."""
    program = require_program("chromium-headless-shell")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    return playwright.chromium.launch(executable_path=program, args=quiet)


@pytest.fixture(scope="session")
def firefox(playwright):
    """The `moz-firefox` channel drives a stock Firefox, through WebDriver BiDi.

    It cannot emulate dark mode, turn scripts off or catch a download. Playwright 1.65 and 1.66
    need a command that Firefox 153 lacks.
    """
    return playwright.firefox.launch(
        channel="moz-firefox",
        executable_path=require_program("firefox-esr"),
        firefox_user_prefs={
            "ui.useOverlayScrollbars": 1,  # As on a phone, they take no room.
            "dom.ipc.processPrelaunch.enabled": False,  # Spare processes only cost time.
        },
    )
