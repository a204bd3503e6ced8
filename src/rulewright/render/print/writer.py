"""Writes a chapter for paper, where a reference has a page number."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache

from rulewright.render.manuscript import Chapter
from rulewright.render.print.page_design import PageDesign
from rulewright.render.prose import nodes
from rulewright.render.prose.html_writer import HtmlWriter, element

_LINES_AROUND = {nodes.TableRow: 1.3, nodes.Paragraph: 1.0, nodes.Heading: 2.5}
_CHARACTERS_OF_HTML_A_LINE = 150


class PrintWriter(HtmlWriter):
    def __init__(self, page_number: Callable[[str], str]) -> None:
        """`page_number` makes the HTML that follows a reference to an id."""
        super().__init__()
        self._page_number = cache(page_number)

    def reference(self, node: nodes.Reference) -> str:
        number = self._page_number(node.target) if node.shows_page else ""
        attributes = {**node.attributes, "href": f"#{node.target}"}
        return element("a", attributes, self.inner(node.children) + str(number))

    def footnote(self, node: nodes.Footnote) -> str:
        return element("span", {"class": "footnote"}, self.inner(node.children))


def estimate_digits(chapters: Sequence[Chapter], design: PageDesign) -> int:
    """How many digits the last page number is likely to have. A wrong guess does no harm."""
    lines = 0.0
    for node in nodes.walk(block for chapter in chapters for block in chapter.body):
        characters = sum(len(child) for child in node.children if isinstance(child, str))
        lines += characters * 0.47 * design.type_size / design.column
        lines += _LINES_AROUND.get(type(node), 0)
        if isinstance(node, nodes.Drawn) and node.is_block:
            lines += len(node.html) / _CHARACTERS_OF_HTML_A_LINE
    pages = len(chapters) + lines * 1.38 * design.type_size / (design.columns * design.height)
    return max(2, len(str(round(pages))))
