import subprocess
import sys

import pikepdf
import pytest

from tests.support import page_texts, write_handbook


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["biuld"], "did you mean `build`?"),
        (["build", "gmae"], "did you mean `game`?"),
        (["build", "--only", "scren"], "did you mean `screen`?"),
        (["build", "--paper", "lettre"], "did you mean `letter`?"),
        (["build", "--theme", "clasic"], "did you mean `classic`?"),
        (["build", "--edition", "pres"], "did you mean `press`?"),
        (["build", "--columns", "9"], "1, 2 or 3 columns"),
        (["build", "--variant", "gm"], "no variant `gm`"),
        (["build", "--set", "x=1"], "`x`"),
        (["build", "--set", "x"], "NAME=VALUE"),
        (["build", "--frobnicate"], "unrecognized"),
    ],
)
def test_a_wrong_call_exits_2_with_a_hint(project, words, message):
    write_handbook(project, "# T\n\nText")
    outcome = project.run(*words)
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err


def test_faults_of_every_kind_come_in_one_run_each_once(project):
    project.write(
        "content/game/book.yaml", "title: T\nsubtitel: x\noutputs: {handbook: {}, zine: {}}"
    )
    project.write("tables/game/t.yaml", "mechanics:\n  hit: d6 + bonsu")
    project.write("content/game/1.md", '# T\n\nSee {{ ref("nowhere") }}.')
    for command in "check", "build":
        outcome = project.run(command)
        places = [
            line.split(": error")[0] for line in outcome.err.splitlines() if ": error" in line
        ]
        assert outcome.status == 1
        assert [place.rpartition(":")[0] for place in places] == [
            "content/game/book.yaml:2",
            "tables/game/t.yaml:2",
            "content/game/1.md:3",
        ]
        assert "did you mean `subtitle`?" in outcome.err


def test_a_loose_file_or_folder_is_a_handbook_named_after_it(project):
    project.write("Règles maison.md", "# House rules\n\nRoll high.")
    project.write("notes/2-b.md", "Second.")
    project.write("notes/10-c.md", "Third.")
    project.build("Règles maison.md", "notes")
    assert "Roll high." in page_texts(project.root / "build/Règles maison/handbook.pdf")[-1]
    *_, second, third = page_texts(project.root / "build/notes/handbook.pdf")
    assert "Second." in second and "Third." in third


def test_an_option_applies_to_the_books_that_have_it(project):
    write_handbook(project, '# T\n\nAdd {{ value("bonus") }}.')
    project.write("tables/game/t.yaml", "options: {bonus: {default: 1}}")
    project.write("content/other/book.yaml", "title: Other")
    project.write("content/other/1.md", "Text")
    project.build("--set", "bonus=3", "--only", "pdf")
    assert "Add 3." in page_texts(project.root / "build/game/handbook.pdf")[0]
    assert project.run("build", "--set", "bonsu=3").status == 2


@pytest.mark.parametrize("words", [["check"], ["build", "--only", "web"], ["odds", "2d6"]])
def test_commands_that_make_no_pdf_do_not_need_pango(project, words):
    write_handbook(project, "# T\n\nText")
    script = "import sys, runpy; sys.modules['weasyprint'] = None\n"
    script += "runpy.run_module('rulewright', run_name='__main__')"
    done = subprocess.run(
        [sys.executable, "-c", script, *words], cwd=project.root, capture_output=True
    )
    assert done.returncode == 0, done.stderr


def test_check_finds_a_bad_colour_profile(project):
    write_handbook(project, "# T\n\nText", manifest="press: {profile: paper.icc}")
    project.write("content/game/paper.icc", b"not a profile")
    outcome = project.run("check")
    assert outcome.status == 1 and outcome.err.startswith("content/game/book.yaml:2:")


def test_a_paper_name_keeps_a_sheets_direction(project):
    project.write("content/game/book.yaml", "title: T\noutputs: {sheet: {paper: letter landscape}}")
    project.write("content/game/sheet.yaml", "sections: [{fields: {name: line}}]")
    project.build("--paper", "a4", "--only", "pdf")
    with pikepdf.open(project.root / "build/game/sheet.pdf") as pdf:
        assert [round(float(n)) for n in pdf.pages[0].MediaBox] == [0, 0, 842, 595]


def test_an_unclosed_box_is_one_fault_though_it_hides_headings(project):
    project.write("content/game/book.yaml", "title: G\noutputs: {handbook: {}, screen: {}}")
    project.write("content/game/a.md", "# A\n\n::: gm\nSecret.\n\n## Parry\n\nBlock.")
    project.write("content/game/screen.yaml", "panels: [{title: P, blocks: [excerpt: a.md#parry]}]")
    errors = [line for line in project.run("check").err.splitlines() if ": error: " in line]
    assert errors == ["content/game/a.md:3:1: error: `::: gm` is never closed"]


@pytest.mark.parametrize(("paper", "width"), [("half-letter", 612), ("a5", 595)])
def test_with_no_handbook_a_sheet_goes_with_the_zine(project, paper, width):
    outputs = f"{{zine: {{paper: {paper}}}, sheet: {{}}}}"
    project.write("content/game/book.yaml", f"title: G\noutputs: {outputs}")
    project.write("content/game/a.md", "# A")
    project.write("content/game/sheet.yaml", "sections: [fields: {level: {kind: box}}]")
    project.build("--only", "sheet,pdf")
    with pikepdf.open(project.root / "build/game/sheet.pdf") as pdf:
        assert round(float(pdf.pages[0].MediaBox[2])) == width


def test_a_repeated_option_adds_to_a_list_or_is_refused(project):
    write_handbook(project, "# T\n\nText")
    made = project.build("--only", "pdf", "--only", "web").out
    assert "handbook.pdf" in made and "index.html" in made
    outcome = project.run("build", "--edition", "home", "--edition", "press")
    assert outcome.status == 2 and "not `home` and `press`" in outcome.err
