"""Rearranges a chapter's elements for paper: footnotes, wide blocks and split tables."""

from __future__ import annotations

import re
from itertools import pairwise
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from weasyprint.css.properties import Dimension
from weasyprint.formatting_structure import boxes

from rulewright.typeset.galley.blocks import HEADINGS, classes, placement, text_in
from rulewright.typeset.galley.landmarks import title_of
from rulewright.typeset.makeup.keeps import LONGEST_LINE

LONG_TABLE_ROWS = 10
"""A table this long keeps three rows on each side of a break, and a shorter one two."""
LONGEST_KEPT_SPAN = 10
"""Up to this many rows that share a cell stay together. Among more, a break repeats the cell."""
_COUNT_AT_END = re.compile(r"\b\w{1,8} [+−]?\d\S{0,4}$|\b\d{1,3} \S{1,8}$")
_BLOCK_TAGS = frozenset(
    [
        *HEADINGS,
        "p",
        "ul",
        "ol",
        "dl",
        "pre",
        "hr",
        "blockquote",
        "aside",
        "figure",
        "section",
        "div",
    ]
)


def gather_notes(flow: Element) -> None:
    """Put the footnotes last, after their rule, wherever a project's own layout had them."""
    found = [(box, note) for box in flow.iter() for note in box.findall("p[@data-note]")]
    if found:
        SubElement(flow, "div", {"class": "note-rule", "data-note": "rule", "data-mark": ""})
    for holder, note in found:
        index = list(holder).index(note)
        if index:
            holder[index - 1].tail = (holder[index - 1].tail or "") + (note.tail or "")
        else:
            holder.text = (holder.text or "") + (note.tail or "")
        holder.remove(note)
        note.tail = None
        flow.append(note)


def open_sections(flow: Element) -> None:
    """The blocks of a section that has its own columns become the flow's, and say how many."""
    blocks: list[Element] = []
    for block in flow:
        if block.tag == "section" and "data-columns" in block.attrib:
            open_sections(block)
            for child in block:
                child.attrib.setdefault("data-columns", block.attrib["data-columns"])
                for name in classes(block):
                    add_class(child, name)
            blocks.extend(block)
        else:
            blocks.append(block)
    flow[:] = blocks


def mark_bleeding_pictures(flow: Element) -> None:
    """The audit lets these leave their column and their page."""
    for figure in flow:
        if "data-bleed" in figure.attrib or placement(figure) == "spread":
            for image in figure.iter("img"):
                image.set("data-bleeds", "")
        if "data-bleed" in figure.attrib and placement(figure) == "foot":
            figure[:] = sorted(figure, key=lambda child: child.tag != "figcaption")


def open_wide_blocks(flow: Element) -> None:
    """What is in `::: wide` becomes wide blocks, so that each is made up as any other is.

    A box or a `::: keep` is wide if anything in it is.
    """
    blocks: list[Element] = []
    for block in flow:
        if any("wide" in classes(inner) for inner in block.iter()):
            add_class(block, "wide")
        loose = "".join(filter(None, [block.text, block.tail, *(child.tail for child in block)]))
        is_wrapper = (
            block.tag == "div"
            and set(classes(block)) - {"ragged"} == {"wide"}
            and not loose.strip()
        )
        is_plain = block.attrib.keys() <= {"class", "data-at", "data-columns"}
        if is_wrapper and is_plain and all(child.tag in _BLOCK_TAGS for child in block):
            for child in block:
                add_class(child, "wide")
            blocks.extend(block)
        else:
            blocks.append(block)
    flow[:] = blocks


def add_class(element: Element, name: str) -> None:
    element.set("class", " ".join(dict.fromkeys([*classes(element), name])))


def keep_ends(flow: Element) -> None:
    """No row, and no short item of a list, is left alone on its side of a break."""
    for body in flow.iter("tbody"):
        rows = body.findall("tr")
        more = 2 if len(rows) >= LONG_TABLE_ROWS else 1
        for row in {*rows[1 : 1 + more], *rows[1:][-more:]}:
            add_class(row, "kept-with-last")
        for index, row in enumerate(rows):
            for count in {span_of(cell, "rowspan") for cell in row}:
                others = rows[index + 1 : index + count]
                for kept in others if count <= LONGEST_KEPT_SPAN else (*others[:2], *others[-1:]):
                    add_class(kept, "kept-with-last")
    for listing in (*flow.iter("ul"), *flow.iter("ol")):
        items = listing.findall("li")
        for alone, after_break in [items[:2], [items[-1]] * 2] if len(items) > 1 else ():
            if len("".join(alone.itertext())) <= LONGEST_LINE * 2:
                add_class(after_break, "kept-with-last")


def span_subheads(flow: Element) -> None:
    """A row with only a bold first cell names the rows below it, and stays with them."""
    for body in flow.iter("tbody"):
        rows = body.findall("tr")
        if any(span_of(cell, "rowspan") > 1 for row in rows for cell in row):
            continue
        for row, below in pairwise(rows):
            is_alone = len(row) > 1 and not any(len(cell) or text_in(cell) for cell in row[1:])
            if is_alone and _is_bold(row[0]) and len(below) and not _is_bold(below[0]):
                row[0].set("colspan", str(sum(span_of(cell, "colspan") for cell in row)))
                del row[1:]
                add_class(below, "kept-with-last")


def _is_bold(cell: Element) -> bool:
    return len(cell) == 1 and cell[0].tag == "strong" and text_in(cell[0]) == text_in(cell)


def tie_counts_in_headings(flow: Element) -> None:
    """A heading that ends in `Roll 1d6:` or `3 charges` is not broken between those words."""
    for heading in flow:
        if heading.tag in HEADINGS and not len(heading) and len(text_in(heading).split()) > 2:
            heading.text = _COUNT_AT_END.sub(
                lambda found: found[0].replace(" ", "\N{NO-BREAK SPACE}"), heading.text or ""
            )


def span_of(cell: Element, attribute: str) -> int:
    value = cell.get(attribute, "1").strip()
    return max(1, int(value)) if value.isdecimal() else 1


def size_loose_pictures(box: Any) -> None:
    """Give a picture's percentage width to its figure, where the figure shrinks to fit it.

    A floated or positioned figure would otherwise take a share of nothing.
    """
    if box.element_tag != "figure" or "picture" not in classes(box.element):
        for child in () if isinstance(box, boxes.TableBox) else box.children:
            size_loose_pictures(child)
        return
    shrinks = not box.is_in_normal_flow() or not isinstance(box, boxes.BlockBox)
    for picture in box.descendants() if shrinks and box.style["width"] == "auto" else ():
        width = picture.style["width"]
        if isinstance(picture, boxes.ReplacedBox) and getattr(width, "unit", "") == "%":
            box.style, picture.style = box.style.copy(), picture.style.copy()
            box.style["width"], picture.style["width"] = width, Dimension(100, "%")


def add_continued_marks(flow: Element) -> None:
    """A hidden block after each table, for page make-up to print above its later pieces."""
    label = flow.get("data-continued", "")
    blocks: list[Element] = []
    heading = None
    for block in flow:
        blocks.append(block)
        if block.tag in HEADINGS:
            heading = block
        elif "opener" in classes(block):
            heading = block.find(".//h1")
        elif block.tag == "figure" and "table" in classes(block) and len(block):
            # A section's first table, if it has no title, goes by the section's.
            caption = block.find(".//caption")
            mark = Element("p", {"class": "continued", "data-mark": "", "aria-hidden": "true"})
            mark.text = as_continued(heading if caption is None else caption, label)
            blocks.append(mark)
            heading = None
    flow[:] = blocks


def as_continued(title: Element | None, label: str) -> str:
    words = "" if title is None else title_of(title)
    suffix = f"({label})"
    return f"{words.removesuffix(suffix).rstrip()} {suffix}".lstrip()
