"""The answers that `LineSplitter` remembers or infers are WeasyPrint's own."""

import random

import pytest

from rulewright.typeset.galley import box_tree
from rulewright.typeset.galley.lines import LineSplitter, split_first_line
from tests.support import build_handbook

WORDS = [
    "a",
    "To",
    "wolf’s",
    "12.5%",
    "3d6,",
    "end.",
    "+1",
    "1-3",
    "x/y",
    "(aside)",
    "“said”",
    "café",
    "—",
    "AVA",
    "1.5.2",
    "!",
    ":",
    "fi",
]


@pytest.mark.parametrize("css", ["", "td { letter-spacing: 0.1em }", "td { hyphens: auto }"])
def test_the_least_width_of_a_cell_is_what_weasyprint_finds(project, monkeypatch, css):
    compared = []

    class Checked(LineSplitter):
        def split(self, text, style, context, width, *others, **named):
            ours = super().split(text, style, context, width, *others, **named)
            if width == 0:
                theirs = split_first_line(text, style, context, width, *others, **named)
                compared.append((text, ours[2:4], theirs[2:4]))
            return ours

    monkeypatch.setattr(box_tree, "LineSplitter", Checked)
    chance = random.Random(1)
    rows = "".join(f"| {n} | {' '.join(chance.choices(WORDS, k=5))} |\n" for n in range(80))
    project.write("content/game/own.css", css)
    build_handbook(project, f"# T\n\n| A | B |\n|---|---|\n{rows}", manifest="css: own.css")
    assert len(compared) > 300
    assert [each for each in compared if each[1] != each[2]] == []
