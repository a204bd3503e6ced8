"""What Windows and macOS do differently, as far as any system can simulate it."""

import ntpath
import os
import re
import socket
import subprocess
import sys
import threading
from pathlib import PureWindowsPath
from types import SimpleNamespace

import pytest

from rulewright.bench.handler import LocalHandler, LocalServer
from rulewright.cli.display import changes
from rulewright.diagnostics import BookError
from rulewright.importers import new_files
from rulewright.preview import watch
from rulewright.sources import windows
from rulewright.sources.files import Files
from rulewright.sources.windows import is_device_name
from rulewright.typeset.parts import LayoutTooCostly
from rulewright.typeset.pool import limits
from tests.support import REPOSITORY, Project, page_texts, write_handbook

WINDOWS = SimpleNamespace(platform="win32")
SPAWNING = """
import sys
from rulewright.cli.main import run
from rulewright.typeset.pool import worker

worker.START_METHOD = "spawn"
if __name__ == "__main__":
    run()
"""


def test_spawned_workers_build_under_an_accented_path_for_a_legacy_console(tmp_path):
    project = Project(tmp_path / "José's jeux")
    font = (REPOSITORY / "templates/fonts/DejaVuSansMono.ttf").read_bytes()
    project.write("content/game/écrit.ttf", font)
    css = "@font-face { font-family: Écrit; src: url(écrit.ttf) } p { font-family: Écrit }"
    project.write("content/game/own.css", css)
    write_handbook(project, "# Été\n\nŁódź − 3", manifest="css: own.css")
    # Python's own start-up code imports this, from the current folder if it may.
    project.write("multiprocessing.py", "raise SystemExit('the book ran code')")
    (tmp_path / "command.py").write_bytes(SPAWNING.encode())
    python = [sys.executable, "-X", "warn_default_encoding", tmp_path / "command.py"]
    done = subprocess.run(
        [*python, "build", "--only", "pdf", "--jobs", "2", "--strict", "--out", "../Łódź"],
        cwd=project.root,
        env=os.environ | {"PYTHONIOENCODING": "cp437"},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    assert not re.search(r"rulewright[/\\]\S+ EncodingWarning", done.stderr)
    assert "Łódź" in done.stdout
    assert "Łódź − 3" in page_texts(tmp_path / "Łódź/game/handbook.pdf")[0]


def test_the_output_may_be_on_another_drive(project, monkeypatch):
    write_handbook(project, "# T\n\nText")
    with monkeypatch.context() as patch:
        patch.setattr(os, "path", SimpleNamespace(**vars(os.path) | {"relpath": across_drives}))
        project.build("--only", "web")
    assert (project.root / "build/game/web/index.html").is_file()


def across_drives(path, start):
    return ntpath.relpath(rf"C:\{path}", rf"D:\{start}")


def test_books_that_share_no_folder_are_watched_together(tmp_path):
    roots, observed = [tmp_path / "c", tmp_path / "d"], {}
    for root in roots:
        Project(root).write("1.md", "Old")
        Files(root, observed).read_text("1.md")
    polls = watch._poll_until_changed(roots, observed, tmp_path / "build", [])
    assert next(polls, "changed") is None
    Project(roots[1]).write("1.md", "Newer")
    assert next(polls, "changed") == "changed"


@pytest.mark.parametrize("path", ["//host/share/a.png", r"\\host\share\a.png", "D:/a.png"])
def test_another_drive_or_machine_is_refused_without_a_look(tmp_path, monkeypatch, path):
    files = Files(tmp_path)
    files.root = PureWindowsPath("C:/game")
    with monkeypatch.context() as patch, pytest.raises(BookError, match="outside the project"):
        patch.setattr(os.path, "lexists", lambda path: pytest.fail(f"it looked for {path}"))
        files.locate(path)


@pytest.fixture
def case_blind(monkeypatch):
    """Finds a file whose own name is in lower case by any capitals."""
    locate = Files.locate

    def blind(files, path, span=None):
        lower = locate(files, path.lower(), span)
        return lower if lower.exists() else locate(files, path, span)

    monkeypatch.setattr(Files, "locate", blind)


def test_a_chapter_listed_with_other_capitals_prints_once(project, case_blind):
    project.write("content/game/book.yaml", "title: G\nchapters: [Rules/Last.md, rules]")
    project.write("content/game/rules/first.md", "# First\n\nAlpha")
    project.write("content/game/rules/last.md", "# Last\n\nOmega")
    project.build("--only", "web")
    page = (project.root / "build/game/web/index.html").read_text("utf-8")
    assert (page.count("<p>Omega"), page.count("<p>Alpha")) == (1, 1)


def test_variants_may_not_differ_only_in_capitals(project):
    write_handbook(project, "# T\n\nText", manifest="variants: {table: {}, Table: {gm: true}}")
    outcome = project.run("check")
    assert outcome.status == 1 and "`table` and `Table` share a folder" in outcome.err


def test_no_file_is_named_after_a_device(project, monkeypatch):
    cards = "{decks: [{table: aux}], export: [png]}"
    project.write("content/game/book.yaml", f"title: G\noutputs: {{cards: {cards}}}")
    table = "{columns: {name: text, does: text}, rows: [[Con, Tough]]}"
    project.write("tables/game/t.yaml", f"tables: {{aux: {table}}}")
    project.build()
    assert (project.root / "build/game/cards/aux-deck/001-con.png").is_file()
    monkeypatch.setattr(new_files, "sys", WINDOWS)
    outcome = project.run("table", "game", "aux", "--format", "csv", "--out", ".")
    assert outcome.status == 1 and "Windows keeps the name `aux.csv`" in outcome.err


def test_a_folder_whose_path_is_too_long_is_not_passed_over(project, monkeypatch):
    write_handbook(project, "# T\n\nText")
    project.write(f"content/game/{'deep' * 20}/2.md", "# Lost\n\nText")
    longest, lexists = len(str(project.root)) + 60, os.path.lexists
    monkeypatch.setattr(windows, "sys", WINDOWS)
    monkeypatch.setattr(windows, "_LONGEST_PATH", longest)
    monkeypatch.setattr(os.path, "lexists", lambda p: len(str(p)) <= longest and lexists(p))
    outcome = project.run("check")
    assert outcome.status == 1 and "too long for Windows" in outcome.err


@pytest.mark.parametrize("is_legacy", [True, False])
def test_the_older_console_gets_no_colour_codes(monkeypatch, is_legacy):
    terminal = SimpleNamespace(isatty=lambda: True)
    monkeypatch.setattr(changes, "sys", SimpleNamespace(platform="win32", stdout=terminal))
    monkeypatch.setattr("rich.console.detect_legacy_windows", lambda: is_legacy)
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert (changes._styled("7", changes.FAINT) == "7") == is_legacy


def test_layout_has_a_time_limit_with_no_timer(monkeypatch):
    monkeypatch.setattr(limits, "sys", WINDOWS)
    monkeypatch.setattr(limits, "BASE_SECONDS", 0.01)
    threads = threading.active_count()
    with pytest.raises(LayoutTooCostly), limits.time_limit(""):
        for _ in range(10**9):
            pass
    assert threading.active_count() == threads


def test_a_server_looks_up_no_name_and_shares_no_port(monkeypatch):
    monkeypatch.setattr(socket, "getfqdn", lambda name: pytest.fail(f"it looked up {name}"))
    with LocalServer(0, LocalHandler) as first, pytest.raises(OSError):
        LocalServer(first.server_port, LocalHandler)


def test_windows_can_hold_every_file_of_the_project():
    tops = ("src", "content", "tables", "templates", "tests", "docs")
    paths = [p.relative_to(REPOSITORY) for top in tops for p in (REPOSITORY / top).rglob("*")]
    assert [p for p in paths if is_device_name(p.name) or set(p.name) & set('<>:"|?*')] == []
    assert len({str(path).casefold() for path in paths}) == len(paths)
