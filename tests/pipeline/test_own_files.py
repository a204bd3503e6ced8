"""A build touches only its own files, and leaves none of them out of date."""

import errno
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from rulewright.sources.files import digest
from tests.support import page_texts, picture

BOOK = "title: Game\noutputs: {handbook: {cover: false, contents: 0, paper: a6}}\n"
OPEN = "# Rules\n\nThe butler is a ghoul.\n\n![Fangs](ghoul.png)\n"
HIDDEN = "# Rules\n\nDinner.\n\n> [!gm]\n> The butler is a ghoul.\n>\n> ![Fangs](ghoul.png)\n"


@pytest.fixture
def game(project):
    project.write("content/game/book.yaml", BOOK)
    project.write("content/game/rules.md", OPEN)
    project.write("content/game/ghoul.png", picture(60, 20))
    project.write("tables/game/options.yaml", "options: {bonus: {default: 1}}")
    return project


def files(folder):
    """Everything, our records included."""
    found = (path for path in folder.rglob("*") if path.is_file() and path.name != "lock")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def pdfs(game):
    return sorted(path for path in files(game.root / "build") if path.endswith(".pdf"))


def telling(game):
    """The files under build/ that give the secret away, by name or by content."""
    return [
        path
        for path, data in files(game.root / "build").items()
        if "ghoul" in path
        or b"ghoul" in data
        or (path.endswith(".pdf") and "ghoul" in " ".join(page_texts(data)))
    ]


def hide(game):
    game.write("content/game/rules.md", HIDDEN)


def clean_build(game):
    game.build("--out", "clean")
    return files(game.root / "clean")


def test_a_changed_file_stops_the_build_until_it_is_moved(game):
    game.build()
    sheet = game.root / "build/game/handbook.pdf"
    sheet.write_bytes(filled := sheet.read_bytes() + b"% filled in")
    before = files(game.root / "build")
    for edit in (lambda game: None), hide:
        edit(game)
        outcome = game.run("build", "--jobs", "1")
        assert (outcome.status, outcome.out) == (1, "")
        assert "handbook.pdf` has been changed since it was built" in outcome.err
        assert files(game.root / "build") == before
    mine = sheet.rename(sheet.with_name("brenna.pdf"))
    game.build()
    assert mine.read_bytes() == filled and "Dinner" in page_texts(sheet)[0]


@pytest.mark.parametrize(
    ("command", "path"),
    [
        (["build"], "game/handbook.pdf"),
        (["build", "--draft"], "game/web/index.html"),
        (["build"], "game/handbook.pdf/inside.txt"),
        (["publish", "--editions", "home"], "game.zip"),
        (["diff", "--report", "--set", "bonus=2"], "game-changes.html"),
    ],
)
def test_no_command_writes_over_a_file_of_the_users(game, command, path):
    game.write(f"site/{path}", "Mine")
    outcome = game.run(*command, "--out", "site", "--jobs", "1")
    assert outcome.status == 1 and "is not on record as one of our files" in outcome.err
    assert files(game.root / "site") == {path: b"Mine"}


def test_a_link_in_the_place_of_an_output_is_the_users(game):
    game.build()
    pdf = game.root / "build/game/handbook.pdf"
    pdf.rename(pdf.with_name("v1.pdf"))
    pdf.symlink_to("v1.pdf")
    hide(game)
    assert game.run("build", "--jobs", "1").status == 1
    assert pdf.is_symlink()


def test_a_copy_of_a_books_folder_is_the_users(game):
    game.build()
    copy = shutil.copytree(game.root / "build/game", game.root / "build/game-v1")
    before = files(copy)
    hide(game)
    game.build()
    assert files(copy) == before
    assert "game-v1" not in (game.root / "build/index.html").read_text()


@pytest.mark.parametrize("locked", ["handbook.pdf", "index.html", "handbook-home.pdf"])
def test_with_one_file_locked_the_set_stays_as_it_was(game, monkeypatch, locked):
    game.build()
    game.build("--edition", "home")
    before, rename = files(game.root / "build"), os.replace
    hide(game)
    game.write("content/game/second.md", "# Second\n\n![New](new.png)")
    game.write("content/game/new.png", picture(20, 20, "red"))

    def refuse(source, target):
        if locked in (Path(source).name, Path(target).name):
            raise PermissionError(errno.EACCES, "Access is denied", source, None, target)
        rename(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", refuse)
        outcome = game.run("build", "--jobs", "1")
    assert outcome.status == 1 and f"{locked}`: Access is denied" in outcome.err
    assert files(game.root / "build") == before
    game.build()
    assert files(game.root / "build") == clean_build(game)


KILLED_AT_NTH_RENAME = """
import os, sys
from rulewright.cli.main import main
renames = iter(range(int(sys.argv[1])))
def hook(event, args):
    if event == "os.rename" and "staging" in str(args) and next(renames, None) is None:
        os._exit(9)
sys.addaudithook(hook)
main(["build", "--only", "web"])
"""


@pytest.mark.parametrize("moment", range(4))
def test_what_a_killed_build_wrote_is_still_ours_after_another_edit(game, moment):
    game.write("content/game/rules.md", "# Rules\n\nFirst.")
    game.build("--only", "web")
    game.write("content/game/rules.md", OPEN)
    command = [sys.executable, "-c", KILLED_AT_NTH_RENAME, str(moment)]
    assert subprocess.run(command, cwd=game.root, capture_output=True).returncode == 9
    hide(game)
    game.build("--only", "web")
    assert telling(game) == []


def test_editions_of_the_same_sources_stand_together_with_or_without_a_cache(game, cache_folder):
    for words in ["--edition", "home"], [], ["--edition", "home", "--paper", "a5"], []:
        assert "out of date" not in game.build(*words).err
        shutil.rmtree(cache_folder)
    assert pdfs(game) == ["game/handbook-home.pdf", "game/handbook.pdf"]


def test_editions_stand_together_after_the_project_has_moved(game):
    game.build("--edition", "home")
    game.root = game.root.rename(game.root.with_name("moved"))
    game.build()
    assert pdfs(game) == ["game/handbook-home.pdf", "game/handbook.pdf"]


def test_a_whole_build_removes_every_older_edition_zip_and_report(game):
    game.build("--edition", "home")
    assert game.run("publish", "--editions", "home", "--jobs", "1").status == 0
    assert game.run("diff", "--report", "--set", "bonus=2", "--jobs", "1").status == 0
    assert "removed" not in game.build().err
    hide(game)
    said = game.build().err
    assert "removed, as out of date: build/game-changes.html" in said
    assert "build/game.zip" in said and "build/game/handbook-home.pdf" in said
    assert files(game.root / "build") == clean_build(game)
    assert telling(game) == []


def test_a_whole_build_of_another_edition_removes_the_older_site(game):
    game.build()
    hide(game)
    game.build("--edition", "home")
    assert telling(game) == []
    assert not (game.root / "build/game/web").exists()


def test_a_build_that_has_nothing_to_make_still_removes_what_is_out_of_date(game):
    hide(game)
    game.build()
    game.write("content/game/rules.md", OPEN)
    game.build("--edition", "home", "--only", "handbook")
    hide(game)
    game.build()
    assert telling(game) == []


def test_files_built_with_other_options_do_not_stand_beside_the_book(game):
    game.build("--edition", "home", "--set", "bonus=2")
    game.build("--set", "bonus=2")
    assert pdfs(game) == ["game/handbook-home.pdf", "game/handbook.pdf"]
    game.build()
    assert pdfs(game) == ["game/handbook.pdf"]


def test_a_partial_build_names_what_it_left_and_keeps_it_off_the_index(game):
    def index():
        return (game.root / "build/index.html").read_text()

    game.build()
    before = files(game.root / "build")
    hide(game)
    said = game.build("--only", "web").err
    assert "out of date until the next whole build: build/game/handbook.pdf" in said
    assert telling(game) == ["game/handbook.pdf"]
    assert "handbook.pdf" not in index() and "web/index.html" in index()
    game.write("content/game/rules.md", OPEN)
    assert "out of date" not in game.build().err
    assert files(game.root / "build") == before


def test_an_outdated_file_that_the_user_changed_is_kept_and_named(game):
    game.build("--edition", "home")
    mine = game.write("build/game/handbook-home.pdf", b"annotated")
    hide(game)
    assert "kept because it was changed: build/game/handbook-home.pdf" in game.build().err
    assert mine.read_bytes() == b"annotated"
    assert "handbook-home" not in (game.root / "build/index.html").read_text()


def test_a_renamed_books_folder_and_a_removed_variants_are_removed(game):
    game.write("content/game/book.yaml", BOOK + "variants: {easy: {set: {bonus: 2}}}")
    game.write("content/other/book.yaml", BOOK)
    game.write("content/other/a.md", "# Other")
    game.build()
    game.write("content/game/book.yaml", BOOK)
    (game.root / "content/other").rename(game.root / "content/renamed")
    game.build("game", "--only", "web")
    assert len(pdfs(game)) == 3
    game.build()
    assert {path.name for path in (game.root / "build").iterdir()} == {
        *(".rulewright", "index.html", "game", "renamed")
    }
    assert files(game.root / "build") == clean_build(game)


def test_a_renamed_loose_file_loses_its_folder_and_other_projects_keep_theirs(project):
    for path in "one/draft.md", "one/spells.md", "two/monsters.md":
        project.write(path, "# Text")
        project.build(path, "--only", "web")
    (project.root / "one/draft.md").rename(project.root / "one/final.md")
    project.build("one/final.md")
    assert sorted(page.parts[-3] for page in project.root.glob("build/*/web/index.html")) == [
        *("final", "monsters", "spells")
    ]


@pytest.mark.parametrize(
    "lost", [["build/.rulewright", "cache"], ["build/.rulewright", "build/game/.rulewright"]]
)
def test_a_deleted_record_loses_nothing(game, cache_folder, lost):
    game.build()
    game.build("--edition", "home")
    for folder in lost:
        shutil.rmtree(cache_folder if folder == "cache" else game.root / folder)
    hide(game)
    game.build()
    assert files(game.root / "build") == clean_build(game)


def test_with_every_record_lost_files_are_adopted_if_the_same_and_else_refused(game, cache_folder):
    def forget():
        for folder in cache_folder, *game.root.glob("build/**/.rulewright"):
            shutil.rmtree(folder)

    game.build()
    before = files(game.root / "build")
    forget()
    game.build()
    assert files(game.root / "build") == before
    forget()
    hide(game)
    outcome = game.run("build", "--jobs", "1")
    assert (
        outcome.status == 1 and "if `game` is an old build, move that whole folder" in outcome.err
    )
    (game.root / "build/game").rename(game.root / "old")
    game.build()
    assert telling(game) == []


def test_a_books_folder_may_serve_as_an_output_folder_in_between(game):
    game.build()
    game.build("--out", "build/game", "--only", "web")
    hide(game)
    game.build()
    assert "Dinner" in page_texts(game.root / "build/game/handbook.pdf")[0]


def test_only_the_gms_folder_has_the_gms_text_names_or_pictures(game):
    hide(game)
    game.write("content/game/book.yaml", BOOK + "variants: {keeper: {gm: true, title: A ghoul}}")
    game.write("content/game/the-ghoul.md", "---\ngm: true\n---\n# The ghoul")
    game.build()
    published = game.run("publish", "--variant", "keeper", "--editions", "digital", "--jobs", "1")
    assert published.out == "build/game-keeper/game-keeper.zip\n"
    assert {path.partition("/")[0] for path in telling(game)} == {"game-keeper"}
    index = (game.root / "build/index.html").read_text()
    assert "game/handbook.pdf" in index and "keeper" not in index


def test_the_record_of_the_first_release_is_carried_over(game):
    old = {
        "shelf": {"index.html": b"old index"},
        "game//handbook/pdf digital": {"game/handbook.pdf": b"old book"},
        "game//handbook/pdf home": {"game/handbook-home.pdf": b"old home edition"},
        "changes:game": {"game-changes.html": b"a ghoul"},
        "other/gm/handbook/web": {"other-gm/web/assets/ghoul.png": b"picture"},
    }
    for path, data in (file for group in old.values() for file in group.items()):
        game.write(f"build/{path}", data)
    record = {
        name: [{"path": path, "digest": digest(data), "pages": None} for path, data in g.items()]
        for name, g in old.items()
    }
    game.write("build/.rulewright/written.json", json.dumps(record))
    game.build()
    left = files(game.root / "build")
    assert left.pop("other-gm/web/assets/ghoul.png") == b"picture"
    assert b"ghoul.png" in left.pop("other-gm/.rulewright/written.json")
    assert left == clean_build(game)


@pytest.mark.parametrize("out", [[], ["--out", "."], ["--out", "site/rules"], ["--out", "lore"]])
def test_our_own_output_never_becomes_a_chapter(project, out):
    project.write("rules.md", "# Rules\n\nRoll.")
    project.write("lore/gods.md", "# Gods\n\nMany.")
    project.build(".", *out)
    first = files(project.root)
    assert "out of date" not in project.build(".", "--edition", "home", *out).err
    project.build(".", "--only", "web", "--out", "elsewhere")
    project.build(".", *out)
    [path] = (path for path in first if path.endswith("handbook.pdf"))
    assert (project.root / path).read_bytes() == first[path]
    assert "Many." in " ".join(page_texts(first[path]))
    assert project.run("check", ".", "--strict").status == 0


def test_a_folder_of_notes_can_be_its_own_output_folder_and_be_published(project):
    project.write("notes/rules.md", "# Rules\n\nRoll.")

    def publish():
        assert project.run("publish", "notes", "--editions", "home", "--jobs", "1").status == 0
        return (project.root / "build/notes.zip").read_bytes()

    first = publish()
    project.build("notes", "--out", ".")
    assert (project.root / "notes/web/index.html").exists()
    assert publish() == first


def test_a_build_from_the_cache_leaves_the_same_records_as_a_clean_one(project):
    assert project.run("new", ".").status == 0
    for out in "cold", "warm":
        project.build("--only", "web", "--out", out)
    assert files(project.root / "cold") == files(project.root / "warm")
