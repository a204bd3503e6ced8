import unicodedata

import pytest

from rulewright.diagnostics import BookError
from rulewright.sources.files import Files, beside
from tests.support import picture


@pytest.fixture
def files(project):
    (project.root.parent / "secret.txt").write_text("secret")
    return Files(project.root)


@pytest.mark.parametrize(
    "saved",
    [
        "é\nb\n".encode(),
        "é\r\nb\r\n".encode("utf-8-sig"),
        "é\r\nb\r\n".encode("utf-16"),
        b"\xfe\xff" + "é\nb\n".encode("utf-16-be"),
        "e\u0301\rb\r".encode(),
    ],
)
def test_text_reads_the_same_however_it_was_saved(project, files, saved):
    project.write("a.md", saved)
    assert files.read_text("a.md") == "é\nb\n"


def test_a_legacy_encoding_is_refused_unless_named(project, files):
    project.write("a.csv", "a\népée".encode("cp1252"))
    with pytest.raises(BookError, match=r"a\.csv:2:1: error: .* not in the UTF-8"):
        files.read_text("a.csv")
    assert files.read_text("a.csv", encoding="windows-1252") == "a\népée"
    with pytest.raises(BookError, match="unknown encoding"):
        files.read_text("a.csv", encoding="klingon")


def test_nothing_outside_the_project_is_read(project, files):
    secret = project.root.parent / "secret.txt"
    (project.root / "link.txt").symlink_to(secret)
    (project.root / "up").symlink_to(secret.parent)
    for path in "../secret.txt", str(secret), "link.txt", "up/secret.txt", "a/../../secret.txt":
        with pytest.raises(BookError, match="outside the project"):
            files.read_bytes(path)
    assert "up/secret.txt" not in files.walk(".")


def test_a_missing_file_names_the_nearest(project, files):
    project.write("content/combat.md", "")
    with pytest.raises(BookError, match=r"did you mean `combat\.md`"):
        files.read_text("content/combta.md")


def test_a_file_past_the_limit_is_refused(project, files):
    project.write("big", b"x" * (2**20 + 1))
    with pytest.raises(BookError, match="larger than 1 MB"):
        files.read_bytes("big", limit=2**20)


def test_names_come_in_natural_order_without_hidden_ones(project, files):
    for name in "10-gear.md", "2-magic.md", ".hidden", "Appendix.md":
        project.write(f"c/{name}", "")
    assert files.names("c") == ["2-magic.md", "10-gear.md", "Appendix.md"]


def test_an_accent_is_found_in_either_form(project, files):
    project.write(unicodedata.normalize("NFD", "épée.md"), "x")
    assert files.read_text("épée.md") == "x"


def test_paths_are_relative_to_the_file_that_names_them():
    assert beside("tables/game/a.yaml", "..\\shared\\b.csv") == "tables/shared/b.csv"


@pytest.mark.parametrize("changed", ["c/a.md", "c/new.md", "absent.md"])
def test_observations_notice_an_edit_a_new_name_and_a_file_that_was_absent(project, files, changed):
    project.write("c/a.md", "one")
    files.read_text("c/a.md"), files.names("c"), files.is_file("absent.md")
    project.write("unread.md", "x")
    assert files.still_true(files.observed)
    project.write(changed, "two")
    assert not files.still_true(files.observed)


def test_a_null_character_is_found_by_its_line(project, files):
    project.write("a.md", b"a\r\n\r\nb\0")
    with pytest.raises(BookError, match=r"a\.md:3:1: error: this line holds a null"):
        files.read_text("a.md")


@pytest.mark.parametrize(
    "words",
    [
        '{% include ".env" %}',
        '{% include "../../.git/config" %}',
        '{% include "innocent.md" %}',
        '{% include "innocent.png" %}',
        "![[innocent]]",
        "![A key](innocent.png)",
    ],
)
def test_a_chapter_cannot_print_a_hidden_file(project, words):
    project.write("content/game/book.yaml", "title: Game\nchapters: [a.md]")
    project.write("content/game/a.md", f"# A\n\n{words}")
    for path in ".env", "content/game/.env", ".git/config":
        project.write(path, "hunter2")
    for name in "innocent.md", "innocent.png":
        (project.root / "content/game" / name).symlink_to("../../.git/config")
    outcome = project.run("build", "--only", "web", "--draft")
    assert outcome.status == 1 and "is a hidden file" in outcome.err
    assert "hunter2" not in outcome.err
    assert not any(b"hunter2" in page.read_bytes() for page in project.root.glob("build/**/*.html"))


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("content/game/book.yaml", "title: Game\ncss: ../../.private/a.css"),
        ("content/game/book.yaml", "title: Game\nchapters: [../../.private]"),
        ("tables/game/a.yaml", "tables: {keys: {file: ../../.private/a.csv}}"),
    ],
)
def test_a_setting_cannot_name_a_hidden_file(project, path, text):
    project.write("content/game/book.yaml", "title: Game")
    project.write("content/game/a.md", "# A")
    for name in "a.css", "a.md", "a.csv":
        project.write(f".private/{name}", "a,b\nhunter2,1")
    project.write(path, text)
    outcome = project.run("build", "--only", "web")
    assert outcome.status == 1 and "is a hidden file" in outcome.err


def test_a_picture_may_be_in_an_editors_hidden_folder(project):
    project.write(".gitbook/assets/map.png", picture(20, 20))
    project.write("a.md", "# A\n\n![A map](.gitbook/assets/map.png)")
    project.build(".", "--only", "web")
    assert list(project.root.glob("build/*/web/assets/map-*"))
