"""Keeps room after each reference for its page number, before any page has one."""

from __future__ import annotations

import html as entities
import re
from collections.abc import Callable, Sequence

from markupsafe import Markup

from rulewright.render.manuscript import Chapter
from rulewright.render.print.page_design import PageDesign

_REFERENCE = re.compile(
    r'(<a (?=[^>]*class="(?:page-)?ref")[^>]*href="#([^"]+)"[^>]*>.*?)</a>', re.DOTALL
)
_TAG = re.compile(r"<[^>]*>")


def estimate_digits(chapters: Sequence[Chapter], design: PageDesign) -> int:
    """How many digits the last page number is likely to have. A wrong guess does no harm."""
    html = "".join(str(chapter.html) for chapter in chapters)
    lines = len(_TAG.sub("", html)) * 0.47 * design.type_size / design.column
    lines += 1.3 * html.count("<tr") + html.count("<p") + 2.5 * html.count("<h")
    pages = len(chapters) + lines * 1.38 * design.type_size / (design.columns * design.height)
    return max(2, len(str(round(pages))))


def with_page_references(html: Markup, page_number: Callable[[str], Markup]) -> Markup:
    """`page_number` makes what follows a reference to an id."""
    return Markup(
        _REFERENCE.sub(lambda a: f"{a[1]}{page_number(entities.unescape(a[2]))}</a>", html)
    )
