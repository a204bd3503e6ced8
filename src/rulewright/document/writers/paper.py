"""Writes a chapter for paper, where a reference has a page number."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise

from markupsafe import Markup

from rulewright.document import nodes
from rulewright.document.html_reader import read_template_html
from rulewright.document.manuscript import Chapter
from rulewright.document.nodes import Content, Node
from rulewright.document.passes.footnotes import NumberedNote, lift_footnotes
from rulewright.document.writers.cuts import BODY_EDGE, CUT, choose_cuts
from rulewright.document.writers.html import HtmlWriter, element
from rulewright.sources.places import replace_places
from rulewright.theme.page_design import PageDesign

_LINES_AROUND = {nodes.TableRow: 1.3, nodes.Paragraph: 1.0, nodes.Heading: 2.5, nodes.Picture: 12}
_CHARACTERS_OF_HTML_A_LINE = 150


class PrintWriter(HtmlWriter):
    def __init__(self, page_number: Callable[[str, bool], str], first_note: int = 1) -> None:
        """`page_number` makes the HTML that follows a reference to an id. It is also told whether
        the sentence goes straight on."""
        super().__init__()
        self._page_number = cache(page_number)
        self._notes_written = first_note - 1

    def inner(self, content: Iterable[Node | str]) -> str:
        items, write = tuple(content), super().inner
        if nodes.Reference not in map(type, items):
            return write(items)
        return "".join(
            self.reference(item, _goes_on(after))
            if type(item) is nodes.Reference
            else write([item])
            for item, after in pairwise([*items, ""])
        )

    def reference(self, node: nodes.Reference, goes_on: bool = False) -> str:
        number = self._page_number(node.target, goes_on) if node.shows_page else ""
        attributes = {**node.attributes, "href": f"#{node.target}"}
        return element("a", attributes, self.inner(node.children) + str(number))

    def chapter(self, body: Content, may_cut: bool = False, is_batch: bool = False) -> Markup:
        """Its footnotes are numbered on from those of any chapter that this writer has written.

        With `is_batch`, even a short one is marked to be set apart from its make-up.
        """
        blocks = [self._with_notes(block) for block in body]
        cuts = list(choose_cuts(body, list(map(len, blocks)))) if may_cut else []
        runs = []
        for start, end in pairwise([0, *cuts, len(body)]):
            if start:
                runs += [self._stub(body[start - 1], "before"), self._stub(body[start], "after")]
            runs.append("".join(blocks[start:end]))
        is_marked = cuts or (may_cut and is_batch)
        return Markup(BODY_EDGE + CUT.join(runs) + BODY_EDGE if is_marked else runs[0])

    def _with_notes(self, block: Node | str) -> str:
        """The HTML of a block, and of the footnotes that it calls."""
        text, notes = lift_footnotes((block,), _call, self._notes_written + 1)
        self._notes_written += len(notes)
        return self.inner([*text, *map(_note, notes)]) + "\n"

    def _stub(self, block: Node | str, side: str) -> str:
        """The block's own element, with nothing in it."""
        if isinstance(block, nodes.Drawn):
            first_tag = self.drawn(block).partition(">")[0] + ">"
            block = next(nodes.walk(read_template_html(first_tag)), nodes.HtmlElement())
        elif isinstance(block, nodes.Picture | str):
            block = nodes.HtmlElement(attributes={"class": "picture"}, tag="figure")
        attributes = {"class": block.attributes.get("class", ""), "data-stub": side}
        html = self.inner([replace(block, children=(), attributes=attributes)])
        return replace_places(html, lambda _: None)


def _goes_on(after: Node | str) -> bool:
    return isinstance(after, str) and after[:1].isspace() and after.lstrip()[:1].islower()


def _call(number: int) -> Node:
    return nodes.HtmlElement((str(number),), {"class": "call", "data-call": str(number)}, tag="sup")


def _note(note: NumberedNote) -> Node:
    number = nodes.HtmlElement((str(note.number),), {"class": "note-number"})
    attributes = {"class": "note", "data-note": str(note.number)}
    return nodes.Paragraph((number, " ", *note.text), attributes, note.span)


def estimate_pages(chapter: Chapter, design: PageDesign) -> float:
    """Roughly, from the length of its text."""
    lines = 0.0
    for node in nodes.walk(chapter.body):
        characters = sum(len(child) for child in node.children if isinstance(child, str))
        lines += characters * 0.47 * design.type_size / design.column
        lines += _LINES_AROUND.get(type(node), 0) if node.is_block else 0
        if isinstance(node, nodes.Drawn) and node.is_block:
            lines += len(node.html) / _CHARACTERS_OF_HTML_A_LINE
    return lines * 1.38 * design.type_size / (design.columns * design.height)


def estimate_digits(chapters: Sequence[Chapter], design: PageDesign) -> int:
    """How many digits the last page number is likely to have. A wrong guess does no harm."""
    return max(2, len(str(round(sum(1 + estimate_pages(each, design) for each in chapters)))))
