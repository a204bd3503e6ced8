"""Fetching Pango. Only `.ci/run` really fetches it: here, a proxy of ours stands in the way."""

import io
import os
import signal
import socket
import sys

import pytest
from PIL import ImageChops

from rulewright.cli import setup
from rulewright.pango import install
from tests.support import (
    build_handbook,
    filler,
    markdown_table,
    page_image,
    page_texts,
    require_path,
    write_handbook,
)

BUILD = "build --only pdf --jobs 1"


@pytest.fixture
def proxy():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(60)
        yield server


def through(proxy, environment):
    address = f"http://127.0.0.1:{proxy.getsockname()[1]}"
    direct = {name: v for name, v in environment.items() if not name.lower().endswith("_proxy")}
    return direct | {"HTTPS_PROXY": address, "HTTP_PROXY": address}


def installed(tmp_path):
    return [path.name for path in (tmp_path / "data").glob("*") if path.is_dir()]


def test_a_build_names_the_remedy_and_fetches_nothing(project, start, without_pango, proxy):
    write_handbook(project, "# T\n\nText")
    process = start("build --only pdf --jobs 2", through(proxy, without_pango))
    out, err = process.communicate()
    assert (process.returncode, out) == (1, "")
    assert "needs the Pango library" in err and "run `rulewright setup`" in err
    proxy.setblocking(False)
    with pytest.raises(BlockingIOError):
        proxy.accept()


def test_offline_it_says_why_and_leaves_nothing(start, without_pango, proxy, tmp_path):
    (tmp_path / "data/pango-unfinished-1/new").mkdir(parents=True)  # From a run that was killed.
    environment = through(proxy, without_pango)
    proxy.shutdown(socket.SHUT_RDWR)
    process = start("setup", environment)
    err = process.communicate()[1]
    assert process.returncode == 1 and "Traceback" not in err
    assert "nothing was installed" in err and "refused" in err and "check the connection" in err
    assert installed(tmp_path) == []


def test_interrupted_it_keeps_the_copy_that_was_there(start, without_pango, proxy, tmp_path):
    (tmp_path / "data/pango").mkdir(parents=True)
    process = start("setup --private", through(proxy, without_pango))
    with proxy.accept()[0]:
        os.killpg(process.pid, signal.SIGINT)
        err = process.communicate()[1]
    assert process.returncode == 130 and err.endswith("interrupted: nothing was installed\n")
    assert installed(tmp_path) == ["pango"]


def test_with_a_pango_there_setup_fetches_none(project, monkeypatch):
    monkeypatch.setattr(install, "install_pango", lambda: pytest.fail("it fetched"))
    outcome = project.run("setup")
    assert outcome.status == 0 and outcome.out.startswith("ready to make PDFs, with Pango 1.")


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("keyboard", "typed", "variable", "fetches"),
    [
        (Terminal, "\n", "", True),
        (Terminal, "Yes\n", "", True),
        (Terminal, "n\n", "", False),
        (Terminal, "", "", False),
        (io.StringIO, "y\n", "", False),
        (io.StringIO, "", "yes", True),
    ],
)
def test_the_offer_needs_a_yes(monkeypatch, keyboard, typed, variable, fetches):
    fetched = []
    monkeypatch.setattr(setup, "find_pango", lambda: None)
    monkeypatch.setattr(install, "install_pango", lambda: fetched.append(True))
    monkeypatch.setattr(sys, "stdin", keyboard(typed))
    monkeypatch.setattr(sys, "stderr", Terminal())
    monkeypatch.setenv("RULEWRIGHT_FETCH_PANGO", variable)
    setup.offer_pango()
    assert bool(fetched) == fetches


@pytest.mark.parametrize(
    ("words", "offers"),
    [
        ("build", True),
        ("serve", True),
        ("publish", True),
        ("diff --report", True),
        ("build --only web", False),
        ("check", False),
    ],
)
def test_only_commands_that_make_pdfs_offer_it(project, monkeypatch, words, offers):
    def interrupt():
        raise KeyboardInterrupt

    write_handbook(project, "# T\n\nText")
    monkeypatch.setattr(setup, "find_pango", lambda: None)
    monkeypatch.setattr(install, "install_pango", interrupt)
    monkeypatch.setenv("RULEWRIGHT_FETCH_PANGO", "yes")
    assert project.run(*words.split()).status == (130 if offers else 0)


def test_the_private_pango_sets_the_same_page_afresh(project, start, without_pango):
    data = require_path("RULEWRIGHT_TEST_DATA")
    chapter = f"# Office\n\n*Fine* **affairs** ★ 🎲 {filler(9)}\n\n{markdown_table(3)}"
    pdf = build_handbook(project, chapter)
    text, image = page_texts(pdf), page_image(pdf, scale=2)
    process = start(BUILD, without_pango | {"RULEWRIGHT_DATA": str(data)})
    err = process.communicate()[1]
    assert err == "laying out game\n"  # It took nothing from the other Pango's cache.
    assert process.returncode == 0 and page_texts(pdf) == text
    assert ImageChops.difference(page_image(pdf, scale=2), image).getbbox() is None
