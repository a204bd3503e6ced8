"""A rebuild equals a clean build, and no mishap leaves a broken output."""

import errno
import os
import random
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

import pytest

from rulewright.diagnostics import Report
from rulewright.outputs.request import Request
from rulewright.pipeline.build import build
from rulewright.project.locate import locate_all
from rulewright.sources.cache import user_cache
from rulewright.typeset.pool.layout_pool import LayoutPool
from tests.support import REPOSITORY, filler, page_texts, picture

RULES = """
tables:
  faces: {{columns: {{face: range, hits: number}}, rows: [[1-{0}, 0], [{1}-6, 1]]}}
mechanics:
  hits(pool): pool of faces[d6].hits
"""


@pytest.fixture
def game(project):
    project.write("content/game/book.yaml", "title: Game")
    project.write("content/game/a.md", '# Alpha\n\nSee {{ ref("gamma") }}.')
    project.write("content/game/b.md", '# Beta\n\nA hit: {{ chance("hits(2) >= 1") }}.')
    project.write("content/game/c.md", "# Gamma\n\n![Art](art.png)")
    project.write("content/game/art.png", picture(60, 20))
    project.write("tables/game/rules.yaml", RULES.format(3, 4))
    return project


def outputs(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {
        str(p.relative_to(folder)): p.read_bytes() for p in files if ".rulewright" not in p.parts
    }


@contextmanager
def empty_cache():
    with TemporaryDirectory() as folder, mock.patch.dict(os.environ, RULEWRIGHT_CACHE=folder):
        yield


class NotingPool(LayoutPool):
    """Notes the name of each part that was not found in the cache."""

    laid_out = frozenset()

    def _work(self, agenda):
        self.laid_out |= {task.part.name for _, task in agenda.ready}
        return super()._work(agenda)


def laid_out(project, out="build", jobs=1, cache=None, **options):
    report = Report()
    with NotingPool(jobs) as layout_pool:
        build(
            locate_all([], project.root),
            Request(project.root / out, **options),
            report,
            layout_pool,
            cache=cache,
        )
    assert not list(report)
    return layout_pool.laid_out


@pytest.fixture(scope="module")
def clean_builds():
    """The outputs after each edit, by its number. The edits are the same, watched or not."""
    return {}


@pytest.mark.parametrize("is_watched", [False, True])
def test_random_edits_lay_out_only_their_parts_and_equal_a_clean_build(
    game, is_watched, clean_builds
):
    cache = user_cache() if is_watched else None
    chance = random.Random(7)
    content = game.root / "content/game"
    everything = {"front cover", "contents", "running heads", "Alpha", "Beta", "Gamma"}

    def longer():
        with (content / "a.md").open("a") as file:
            file.write(f"\n\n{filler(chance.randint(60, 70))}")
        return {"Alpha"}

    def blank_line():
        next(content.glob("b*.md")).write_text("\n" + next(content.glob("b*.md")).read_text())
        return set()

    def rule():
        game.write("tables/game/rules.yaml", RULES.format(2, 3))
        return {"Beta"}

    def image():
        game.write("content/game/art.png", picture(60, 20, "red"))
        return {"Gamma"}

    def font():
        game.write(
            "templates/fonts/SourceSans3-It.ttf",
            (REPOSITORY / "templates/fonts/SourceSans3-It.ttf").read_bytes() + b"\0" * 4,
        )
        return everything

    def override():
        game.write(
            "templates/layouts/page-number.html",
            ' [<span data-slot="{{ target }}">{{ "0" * room }}</span>]',
        )
        return {"Alpha"}

    def rename():
        (content / "b.md").rename(content / "bb.md")
        return set()

    def add_and_delete():
        game.write("content/game/0.md", "# Zero\n\nFirst.")
        assert laid_out(game) == {"Zero", "contents", "running heads"}
        (content / "0.md").unlink()
        return set()

    edits = [longer, blank_line, rule, image, font, override, rename, add_and_delete]
    chance.shuffle(edits)
    assert laid_out(game, cache=cache) == everything
    for number, edit in enumerate(edits):
        assert edit() == laid_out(game, cache=cache), edit.__name__
        if number not in clean_builds:
            with empty_cache():
                laid_out(game, f"clean{number}", jobs=1 + number % 2)
            clean_builds[number] = outputs(game.root / f"clean{number}")
        assert outputs(game.root / "build") == clean_builds[number], edit.__name__


def test_books_variants_and_outputs_made_side_by_side_equal_those_made_one_by_one(game):
    manifest = "title: Game\noutputs: {handbook: {}, zine: {}}\nvariants: {gm: {gm: true}}"
    game.write("content/game/book.yaml", manifest)
    for name in "second", "third":
        game.write(f"content/{name}/book.yaml", f"title: {name}")
        game.write(f"content/{name}/a.md", f"# {name}\n\n[dead](gone.md)")
    alone = game.run("build", "--jobs", 1, "--out", "by1")
    with empty_cache():
        together = game.run("build", "--jobs", 3, "--out", "by3")
    assert (together.status, together.out.replace("by3", "by1")) == (0, alone.out)
    assert together.err == alone.err
    assert outputs(game.root / "by3") == outputs(game.root / "by1")


def test_an_unchanged_book_is_not_loaded_and_its_warnings_are_replayed(game, monkeypatch):
    game.write("content/game/d.md", "# Delta\n\n[dead](gone.md)")
    first = game.run("build", "--jobs", "1")
    monkeypatch.setattr("rulewright.pipeline.plan.Plan.make", None)
    again = game.run("build", "--jobs", "1")
    assert (again.status, again.out) == (0, first.out)
    assert "build/game/handbook.pdf" in again.out and "6 pages" in again.out
    assert "content/game/d.md:3:" in again.err


def test_a_deleted_output_is_made_again(game):
    laid_out(game)
    before = outputs(game.root / "build")
    (game.root / "build/game/handbook.pdf").unlink()
    (game.root / "build/game/web/index.html").unlink()
    assert laid_out(game) == set()
    assert outputs(game.root / "build") == before


@pytest.mark.parametrize("fault", ['{{ tabel("x") }}', "[dead](gone.md)"])
def test_a_failed_build_leaves_the_last_outputs(game, fault):
    game.build()
    before = outputs(game.root / "build")
    game.write("content/game/b.md", f"# Changed\n\n{fault}")
    assert game.run("build", "--strict", "--jobs", "1").status == 1
    assert outputs(game.root / "build") == before


def test_only_our_own_stale_files_are_deleted_and_only_by_a_whole_build(game):
    game.write("content/game/book.yaml", "title: Game\noutputs: {handbook: {}, zine: {}}")
    game.build()
    game.build("--edition", "home", "--only", "handbook")
    game.write("build/game/mine.pdf", b"mine")
    game.write("build/game/zine-booklet.pdf", b"annotated since")
    game.write("content/game/book.yaml", "title: Game")

    def names():
        return {path.name for path in (game.root / "build/game").glob("*.pdf")}

    game.build("--only", "handbook")
    assert "zine.pdf" in names()
    game.build()
    assert names() == {"handbook.pdf", "mine.pdf", "zine-booklet.pdf"}


def test_somebody_elses_index_page_is_left_alone(game):
    page = game.write("site/index.html", "My own site")
    game.build("--out", "site")
    assert page.read_text() == "My own site"


def test_a_damaged_cache_is_a_miss(game, cache_folder):
    laid_out(game)
    before = outputs(game.root / "build")
    chance = random.Random(1)
    for entry in sorted((cache_folder / "entries").iterdir()):
        data = entry.read_bytes()
        entry.write_bytes(chance.choice([b"", data[: len(data) // 2], data[:-1] + b"?"]))
    (game.root / "build/.rulewright/written.json").write_text('{"x": [1')
    assert "Alpha" in laid_out(game)
    assert outputs(game.root / "build") == before


def test_a_full_disk_replaces_nothing(game, monkeypatch):
    game.build()
    before = outputs(game.root / "build")
    game.write("content/game/b.md", "# Beta\n\nChanged.")
    write_bytes = Path.write_bytes

    def fill_up(path, data):
        if (path.parent.name, path.name) == ("staging", "1"):
            write_bytes(path, data[:10])
            raise OSError(errno.ENOSPC, "No space left on device")
        return write_bytes(path, data)

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    outcome = game.run("build", "--jobs", "1")
    assert outcome.status == 1 and "No space left on device" in outcome.err
    assert outputs(game.root / "build") == before


KILLED_AT_NTH_RENAME = """
import os, sys
from rulewright.cli.main import main
renames = iter(range(int(sys.argv[1])))
def hook(event, args):
    if event == "os.rename" and "staging" in str(args[0]) and next(renames, None) is None:
        os._exit(9)
sys.addaudithook(hook)
main(["build", "--jobs", "1"])
"""


def test_a_build_killed_at_any_rename_leaves_whole_files_and_the_next_one_recovers(game):
    game.build()
    old = outputs(game.root / "build")
    game.write("content/game/b.md", "# Beta\n\nChanged.")
    shutil.copytree(game.root / "build", game.root / "kept")
    game.build()
    new = outputs(game.root / "build")
    for moment in range(6):
        shutil.rmtree(game.root / "build")
        shutil.copytree(game.root / "kept", game.root / "build")
        command = [sys.executable, "-c", KILLED_AT_NTH_RENAME, str(moment)]
        assert subprocess.run(command, cwd=game.root, capture_output=True).returncode == 9
        left = outputs(game.root / "build")
        assert left.keys() == old.keys()
        assert all(data in (old[name], new[name]) for name, data in left.items())
        game.build()
        assert outputs(game.root / "build") == new


def test_two_builds_at_once_both_finish(game):
    command = [sys.executable, "-m", "rulewright", "build", "--jobs", "1"]
    builds = [subprocess.Popen(command, cwd=game.root, stdout=subprocess.DEVNULL) for _ in range(2)]
    assert [process.wait() for process in builds] == [0, 0]
    with empty_cache():
        laid_out(game, "clean")
    assert outputs(game.root / "build") == outputs(game.root / "clean")


@pytest.mark.parametrize(
    "link", ["build", "build/game", "build/.rulewright", "build/game/handbook.pdf"]
)
def test_a_link_cannot_lead_a_write_outside_the_output_folder(game, tmp_path, link):
    outside = tmp_path / "outside"
    outside.mkdir()
    (game.root / link).parent.mkdir(parents=True, exist_ok=True)
    (game.root / link).symlink_to(outside / "file" if link.endswith("pdf") else outside)
    assert game.run("build", "--jobs", "1").status == 1
    assert not list(outside.iterdir())


def test_variants_build_side_by_side_and_keep_their_secrets(game):
    game.write(
        "content/game/book.yaml", "title: Game\nvariants: {gm: {gm: true}, easy: {set: {bonus: 2}}}"
    )
    game.write("tables/game/options.yaml", "options: {bonus: {default: 1}}")
    game.write(
        "content/game/b.md", '# Beta\n\nAdd {{ value("bonus") }}. {% if gm %}Xyzzy{% endif %}'
    )
    game.build()

    def beta(folder):
        return page_texts(game.root / "build" / folder / "handbook.pdf")[3]

    assert (
        "Add 1. Xyzzy" in beta("game-gm")
        and "Add 2." in beta("game-easy")
        and "Add 1." in beta("game")
    )
    assert "Xyzzy" not in beta("game") + beta("game-easy")
    assert not any(b"yzzy" in data for data in outputs(game.root / "build/game").values())


def test_the_cache_is_outside_the_project_and_an_old_one_inside_is_removed(game, cache_folder):
    game.write("content/game/b.md", "# Beta\n\n> [!gm]\n> Xyzzy.")
    game.write("build/.rulewright/cache/0123", "Xyzzy")
    game.build()
    files = [path for path in (game.root / "build").rglob("*") if path.is_file()]
    assert not any(b"Xyzzy" in path.read_bytes() for path in files)
    assert not (game.root / "build/.rulewright/cache").exists()
    shutil.rmtree(game.root / "build")
    assert laid_out(game) == set()
    shutil.rmtree(cache_folder)
    shutil.rmtree(game.root / "build")
    assert "Alpha" in laid_out(game)


def test_an_option_that_is_set_to_its_default_is_noticed_on_a_screen(project):
    project.write("content/game/book.yaml", "title: Game\noutputs: {screen: {}}")
    project.write(
        "tables/game/rules.yaml",
        "derived:\n  odds:\n    rows: {foe: [rat, ogre]}\n    columns: {bonus: 0..3}\n"
        '    cell: chance(d6 + bonus > (if foe == "rat" then 3 else 5))\n',
    )
    screen = "panels:\n- title: One\n  blocks:\n  - chart: odds\n    kind: lines\n"
    project.write("content/game/screen.yaml", screen)
    project.build("--only", "web")
    before = outputs(project.root / "build")
    project.write("content/game/screen.yaml", screen + "    transpose: false\n")
    project.build("--only", "web")
    with empty_cache():
        project.build("--only", "web", "--out", "clean")
    assert before != outputs(project.root / "clean") == outputs(project.root / "build")


def test_a_copy_of_a_project_shares_the_cache_and_needs_nothing_of_the_original(game):
    font = "templates/fonts/SourceSans3-It.ttf"
    game.write(font, (REPOSITORY / font).read_bytes() + b"\0" * 4)
    laid_out(game)
    before = outputs(game.root / "build")
    shutil.rmtree(game.root / "build")
    game.root = game.root.rename(game.root.with_name("copy"))
    assert laid_out(game) == set()
    assert outputs(game.root / "build") == before
