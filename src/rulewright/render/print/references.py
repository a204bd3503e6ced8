"""Keeps room after each reference for its page number, before any page has one."""

from __future__ import annotations

import html as entities
import re
from collections.abc import Callable, Mapping, Sequence

from markupsafe import Markup

from rulewright.render.manuscript import Chapter
from rulewright.render.print.page_design import PageDesign

_REFERENCE = re.compile(
    r'(<a (?=[^>]*class="(?:page-)?ref")[^>]*href="#([^"]+)"[^>]*>.*?)</a>', re.S
)
_ID = re.compile(r' id="([^"]+)"')
_TAG = re.compile(r"<[^>]*>")
CAUTION = 1.25
"""A slot a digit too wide hardly shows; one too narrow costs its chapter a second layout."""


def estimate_digits(chapters: Sequence[Chapter], design: PageDesign) -> dict[str, int]:
    """For each id, how many digits its page number is likely to have."""
    per_line = design.column / (0.47 * design.type_size)
    lines_per_page = design.columns * design.height / (1.38 * design.type_size)
    page = 3 + sum(1 + len(chapter.headings) / 2 for chapter in chapters) / lines_per_page
    digits: dict[str, int] = {}
    for chapter in chapters:
        html = str(chapter.html)
        lines = (
            len(_TAG.sub("", html)) / per_line
            + 1.3 * html.count("<tr")
            + 14 * html.count("<figcaption")
        )
        lines += html.count("<p") + html.count("<li") / 2 + 2.5 * len(chapter.headings)
        pages = 0.7 + lines / lines_per_page
        digits[chapter.id] = len(str(round(page * CAUTION)))
        for found in _ID.finditer(html):
            likely = page + pages * found.start() / len(html)
            digits[entities.unescape(found[1])] = len(str(round(likely * CAUTION)))
        page += pages
    return digits


def with_page_references(
    html: Markup, digits: Mapping[str, int], slot: Callable[[str, int], Markup]
) -> Markup:
    """`slot` makes the text that follows a reference, for a target and a number of digits."""

    def extend(found: re.Match[str]) -> str:
        target = entities.unescape(found[2])
        return f"{found[1]}{slot(target, digits.get(target, 1))}</a>"

    return Markup(_REFERENCE.sub(extend, html))
