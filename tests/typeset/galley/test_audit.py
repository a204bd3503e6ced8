"""Each way that WeasyPrint loses content without a word must be an error that names the line."""

import pytest

from rulewright.typeset.pool import limits
from tests.support import build_handbook, filler, markdown_table, page_texts, write_handbook

TABLE = markdown_table(60)
DEEP_LIST = "\n".join("  " * depth + "- Item" for depth in range(12))
SPANNING = "> " + "\n\n".join([filler(9), markdown_table(20)] * 3).replace("\n", "\n> ")

LOSSES = {
    "fixed height": ("figure { height: 40mm }", TABLE, "outside its box"),
    "clipped": (
        "figure { max-height: 15mm; overflow: hidden }",
        markdown_table(9),
        "outside its box",
    ),
    "absolute": ("figure { position: absolute }", TABLE, "outside its"),
    "tall inline block": ("table { display: inline-block }", TABLE, "outside its"),
    "floated": ("figure { float: left }", TABLE, "is not on any page"),
    "wide table": ("table { width: 300mm }", markdown_table(2), "outside its"),
    "spilling cell": ("table { table-layout: fixed; width: 8mm }", markdown_table(2), "its cell"),
    "deep list": ("ul { padding-left: 3em }", DEEP_LIST, "outside its"),
    "hidden": ("em { display: none }", "Some *secret* text", "“secret” is not on any page"),
    "invisible": ("em { visibility: hidden }", "Some *secret* text", "“secret” is not on any"),
    "overprinted": (
        "p + p { margin-top: -1.8em }",
        "Second.",
        "“Second.” is printed over “First.”",
    ),
    "lines too close": ("p { line-height: 0.3 }", filler(3), "is printed over"),
    "misspelt font": ("em { font-family: Sorce Serif }", "*Text*", "the family `Sorce Serif`"),
    "glyph from a style": ('em::after { content: "龍" }', "*Text*", "U+9F8D"),
}


@pytest.mark.parametrize(("css", "text", "message"), LOSSES.values(), ids=LOSSES)
def test_a_loss_is_an_error_at_its_line(project, css, text, message):
    project.write("content/game/own.css", css)
    write_handbook(
        project, f"# Title\n\nFirst.\n\n{text}", settings="paper: a6", manifest="css: own.css"
    )
    outcome = project.run("build", "--jobs", "1")
    assert outcome.status == 1
    faults = [line for line in outcome.err.splitlines() if message in line]
    assert faults, outcome.err[:500]
    path, line, _ = faults[0].split(":", 2)
    assert path == "content/game/1.md" and int(line) >= 5
    assert not (project.root / "build/game").exists()


def test_columns_inside_a_block_lose_nothing_around_a_spanning_table(project):
    css = "blockquote { columns: 2; padding: 0; border: 0 } figure { column-span: all }"
    project.write("content/game/own.css", css)
    pdf = build_handbook(
        project, f"# T\n\n{SPANNING}", settings="paper: a6", manifest="css: own.css"
    )
    text = " ".join(page_texts(pdf))
    assert (text.count("tower"), text.count("c1")) == (27, 60)


def test_a_watermark_and_raised_or_tight_type_are_not_overprinting(project):
    css = 'h1::after { content: "DRAFT"; position: absolute; left: 40pt; top: 80pt; opacity: 0.2 }'
    project.write("content/game/own.css", css + "p { line-height: 0.9 }")
    text = f"# T\n\n{filler(9)} *f*’s x<sup>2</sup><sub>i</sub>[^1] {filler(3)}\n\n[^1]: Note"
    assert "DRAFT" in page_texts(build_handbook(project, text, manifest="css: own.css"))[0]


@pytest.mark.parametrize("command", ["check", "build"])
def test_a_glyph_is_missing_only_if_every_font_lacks_it(project, command):
    write_handbook(project, "# T\n\n○ ↔ ★ ⊕ Жанна a\u202fb\u3000c ★\ufe0f\n\nThe 龍 sleeps.")
    outcome = project.run(command)
    assert outcome.status == 1
    assert outcome.err.count("error:") == 1
    assert outcome.err.startswith(
        "content/game/1.md:5:1: error: none of the book's fonts has the character 龍"
    )


def test_a_draft_prints_each_error_on_the_page(project):
    project.write("content/game/own.css", "em { display: none }")
    write_handbook(
        project, '# T\n\nSome *secret* text\n\n{{ table("gone") }}', manifest="css: own.css"
    )
    assert project.run("build", "--draft", "--jobs", "1").status == 1
    [text] = page_texts(project.root / "build/game/handbook.pdf")
    assert "“secret” is not on any page" in text and "gone" in text


def test_a_mistake_in_a_style_sheet_names_its_line(project):
    project.write("content/game/own.css", "p {\n  colour: red;\n}")
    write_handbook(project, "# T\n\nText", manifest="css: own.css")
    outcome = project.run("build", "--jobs", "1")
    assert outcome.status == 0
    assert "content/game/own.css:2" in outcome.err and "colour" in outcome.err


def test_a_part_past_its_time_is_refused(project, monkeypatch):
    monkeypatch.setattr(limits, "BASE_SECONDS", 0.01)
    monkeypatch.setattr(limits, "SECONDS_PER_MEGABYTE", 0)
    write_handbook(project, f"# Slow\n\n{TABLE}")
    outcome = project.run("build", "--jobs", "1")
    assert outcome.status == 1
    assert (
        "content/game/1.md:1:1: error: “Slow” cannot be laid out: it takes more than" in outcome.err
    )
