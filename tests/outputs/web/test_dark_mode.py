import re
from textwrap import dedent

import pytest

from rulewright.theme.palette import contrast
from tests.support import write_handbook

CHAPTER = """
    # Odds

    | d2 | Weather |
    |----|---------|
    | 1  | Rain    |
    | 2  | Sun     |

    {{ chart({"A": "d4", "B": "d4 + 1", "C": "d4 + 2", "D": "d4 + 3"}, kind="bars") }}

    {{ chart({"A": "d4", "B": "d6", "C": "d8"}, show="at-least") }}
"""
# Grid lines are meant to be faint.
SERIES = """paths => paths
    .map((path) => getComputedStyle(path))
    .filter(({fill, strokeWidth}) => fill !== "none" || parseFloat(strokeWidth) >= 1)
    .map(({fill, stroke}) => [fill, stroke].filter((paint) => paint !== "none"))"""


def as_hex(colour):
    return "#" + bytes(map(int, re.findall(r"\d+", colour)[:3])).hex()


def style(locator, name):
    return as_hex(locator.evaluate(f"element => getComputedStyle(element).{name}"))


@pytest.mark.parametrize("theme", ["classic", "ink", "modern", "dungeon", "tome", "riso", "manual"])
def test_a_rolled_row_and_every_series_stand_out(project, browser, theme):
    write_handbook(project, dedent(CHAPTER))
    project.build("--only", "web", "--theme", theme)
    with browser.new_page(color_scheme="dark") as page:
        page.goto((project.root / "build/game/web/index.html").as_uri())
        page.click(".roller button")
        paper, cell = style(page.locator("html"), "backgroundColor"), page.locator(".rolled").last
        assert contrast(style(cell, "backgroundColor"), paper) >= 3
        assert contrast(style(cell, "backgroundColor"), style(cell, "color")) >= 4.5
        plot = page.locator(".plot").first
        assert plot.evaluate("plot => getComputedStyle(plot).filter") == "none"
        shapes = page.locator(".plot path").evaluate_all(SERIES)
    # A hatched bar's ground is the paper itself.
    series = [set(map(as_hex, paints)) - {paper} for paints in shapes]
    assert min(max(contrast(c, paper) for c in colours) for colours in series if colours) >= 2
