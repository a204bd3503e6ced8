import pytest

from rulewright.project.paper import A5
from tests.support import find

EM = A5.width / 32


def build(project, title, style):
    project.write("templates/themes/own.yaml", f"cover_title: {style}")
    project.write("content/game/book.yaml", f"title: {title}\ntheme: own")
    project.write("content/game/rules.md", "# Rules\n\nRoll.")
    project.build("--only", "pdf")
    return project.root / "build/game/handbook.pdf"


def test_each_line_fills_the_width_and_a_minor_word_is_small(project):
    style = "{width: 24, height: 15, largest: 9, capitals: true, minor_words: 0.4, fill: true}"
    pdf = build(project, "The *Sunken Barrows*", style)
    the, sunken, barrows = (find(pdf, word) for word in ("THE", "SUNKEN", "BARROWS"))
    assert the.bottom < sunken.top < sunken.bottom < barrows.top
    assert the.bottom - the.top < 0.5 * (barrows.bottom - barrows.top)
    for line in sunken, barrows:
        assert line.right - line.left == pytest.approx(23 * EM, abs=EM)


def test_a_title_keeps_the_lines_that_it_was_typed_on(project):
    pdf = build(project, r'"A\nVery Wet Fen"', "{}")
    assert find(pdf, "A").bottom < find(pdf, "Very").top
    assert find(pdf, "Wet").bottom == pytest.approx(find(pdf, "Fen").bottom, abs=2)
