"""Writes a segment as a part for the typesetter."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from markupsafe import Markup

from rulewright.document.manuscript import Chapter
from rulewright.document.nodes import (
    Content,
    Drawn,
    Heading,
    HtmlElement,
    Node,
    Picture,
    rewrite,
    with_attributes,
)
from rulewright.document.passes.placing import differs_by_side
from rulewright.document.writers.cuts import allows_cuts
from rulewright.document.writers.paper import PrintWriter
from rulewright.outputs.book.segments import Segment, section_end
from rulewright.outputs.book.volume import Compositor
from rulewright.theme.page_design import PageDesign
from rulewright.typeset.parts import Part

CHAPTER_LAYOUTS = ("templates/layouts/chapter.html", "templates/layouts/page.html")


@dataclass(frozen=True)
class SegmentWriter:
    compositor: Compositor
    ordinals: Mapping[str, int] = field(default_factory=dict)
    """The number of each chapter that has one, by the name of its slot."""

    @cached_property
    def _has_own_layout(self) -> bool:
        """A project's own layout may put the text anywhere, and knows of no lede."""
        return not all(map(self.compositor.job.book.files.is_ours, CHAPTER_LAYOUTS))

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {chapter.id: n for n, chapter in enumerate(self.compositor.chapters)}

    def whole(self, layout: str = "chapter", **values: object) -> Part:
        """All the chapters, run on, with no section on pages of its own."""
        return self._part(Segment(tuple(self.compositor.chapters)), None, 1, layout, values)

    def part(self, segment: Segment, first_note: int, columns: int | None = None) -> Part:
        """`first_note` is its first footnote's number. With `columns` it is to be fitted, whole."""
        layout = "chapter" if segment.opens else "section"
        return self._part(segment, columns, first_note, layout, {})

    def _part(
        self,
        segment: Segment,
        columns: int | None,
        first_note: int,
        layout: str,
        values: Mapping[str, object],
    ) -> Part:
        compositor, usual = self.compositor, self.compositor.design
        design = replace(usual, columns=columns or segment.columns or usual.columns)
        may_cut = compositor.kind == "handbook" and not (self._has_own_layout or columns)
        may_cut = may_cut and allows_cuts(compositor.css)
        texts: list[tuple[Content | None, Content]] = []
        for index, chapter in enumerate(segment.chapters):
            body = _in_columns(chapter.body, usual, design)
            has_lede = (index or segment.opens) and not self._has_own_layout
            texts.append(_without_lede(body) if has_lede else (None, body))
        # A watcher writes the HTML again only if the text has changed, or the form of a reference.
        written = compositor.job.context.cache.keep(
            ("paper", compositor.job.book.id, compositor.kind, segment.span, columns),
            lambda: _written(PrintWriter(compositor.page_number, first_note), texts, may_cut),
            (texts, first_note, may_cut, compositor.page_number("target")),
        )
        pairs = list(zip(segment.chapters, written, strict=True))
        bodies = [(chapter, html) for chapter, (_, html) in pairs]
        ledes = {chapter.id: lede for chapter, (lede, _) in pairs if lede is not None}
        return replace(compositor, design=design).part(
            segment.title if segment.chapters else compositor.kind,
            layout,
            chapters=bodies,
            ledes=ledes,
            pictured={c.id for c in segment.chapters if _opens_with_picture(c)},
            positions=self._positions,
            ordinals=self.ordinals,
            room=max(2, len(str(len(self.ordinals)))),
            **values,
        )


def _written(
    writer: PrintWriter, texts: Sequence[tuple[Content | None, Content]], may_cut: bool
) -> list[tuple[Markup | None, Markup]]:
    """Each chapter's lede, if it may have one, and the rest."""
    return [
        (
            None if lede is None else writer.chapter(lede),
            writer.chapter(body, may_cut, differs_by_side(body)),
        )
        for lede, body in texts
    ]


def _opens_with_picture(chapter: Chapter) -> bool:
    """A later `.top` picture waits for the second page, unless there is to be none."""
    blocks = chapter.body if chapter.pages == 1 else chapter.body[:2]
    pictures = (block for block in blocks if isinstance(block, Picture))
    return any(p.attributes.get("data-place") == "top" or "map" in p.classes for p in pictures)


def _without_lede(body: Content) -> tuple[Content, Content]:
    """The chapter's opening lines, which may follow its picture, and the rest."""
    for index, block in enumerate(body[:2]):
        if isinstance(block, Node) and "lede" in block.classes:
            return (block,), body[:index] + body[index + 1 :]
        if not isinstance(block, Picture):
            break
    return (), body


def _in_columns(body: Content, drawn_for: PageDesign, design: PageDesign) -> Content:
    """With each section that has its own columns in an element, and each chart drawn to fit."""
    blocks: list[Node | str] = []
    index = 0
    while index < len(body):
        block, end = body[index], index + 1
        if isinstance(block, Heading) and "data-columns" in block.attributes:
            end = section_end(body, index)
            blocks += _section(block, body[index + 1 : end], drawn_for, design)
        elif design.columns != drawn_for.columns:
            blocks += rewrite((block,), lambda node: _redrawn(node, design))
        else:
            blocks.append(block)
        index = end
    return tuple(blocks)


def _section(heading: Heading, body: Content, drawn_for: PageDesign, around: PageDesign) -> Content:
    design = replace(around, columns=int(heading.attributes["data-columns"]))
    inner = _in_columns(body, drawn_for, design)
    if design.columns == around.columns:
        return heading, *inner
    attributes = {
        "data-columns": str(design.columns),
        "class": "ragged" * (not design.is_justified),
    }
    title = with_attributes(heading, {"class": " ".join([*heading.classes, "wide"])})
    return title, HtmlElement(inner, attributes, heading.span, "section")


def _redrawn(node: Node, design: PageDesign) -> Content | None:
    if isinstance(node, Drawn) and node.redraw and " wide" not in node.html.partition(">")[0]:
        return (replace(node, html=node.redraw(design.chart_measure)),)
    return None
