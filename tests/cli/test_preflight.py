import json

import pytest

from tests.pdf.press.specimens import document, saved, text


def test_a_sound_file(project):
    project.write("book.pdf", saved(document(text("one"), text("two"))))
    outcome = project.run("preflight", "book.pdf")
    assert (outcome.status, outcome.err) == (0, "")
    assert "2 pages (book)" in outcome.out and "0 errors, 0 warnings" in outcome.out


def test_a_finding_names_its_page_and_remedy(project):
    project.write("book.pdf", saved(document("", "", text("Goblin", 20, 99), "")))
    assert project.run("preflight", "book.pdf").status == 0
    outcome = project.run("preflight", "book.pdf", "--preset", "lulu", "--json")
    assert outcome.status == 1
    assert "error: page 3: text is outside the safe area" in outcome.err
    assert "hint: widen the margin" in outcome.err
    [finding] = json.loads(outcome.out)["findings"]
    assert (finding["check"], finding["pages"]) == ("safe area", [3])
    assert list(finding) == ["check", "message", "remedy", "pages", "is_error"]
    assert finding["is_error"] is True and finding["remedy"].startswith("widen the margin")


def test_strict_fails_on_a_warning(project):
    pdf = document("", "")
    del pdf.pages[0].TrimBox
    project.write("book.pdf", saved(pdf))
    statuses = [project.run("preflight", "book.pdf", *w).status for w in ([], ["--strict"])]
    assert statuses == [0, 1]


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("barrow-zine-press.pdf", "zine"),
        ("Cover.PDF", "cover"),
        ("screen-press.pdf", "loose"),
        ("characters/ann-press.pdf", "loose"),
        ("take-cover-handbook.pdf", "book"),
        ("2.pdf", "book"),
    ],
)
def test_the_name_says_what_the_pages_are(project, name, form):
    project.write(name, saved(document("")))
    assert json.loads(project.run("preflight", name, "--json").out)["form"] == form
    assert project.run("preflight", name, "--as", "loose").status == 0


def test_files_that_cannot_be_checked(project):
    project.write("notes.pdf", "Not a PDF at all.")
    outcome = project.run("preflight", "notes.pdf")
    assert outcome.status == 1 and "`notes.pdf` is damaged, or is not a PDF" in outcome.err
    assert project.run("preflight", "absent.pdf").status == 2
    assert project.run("preflight", "notes.pdf", "--preset", "lullu").status == 2
