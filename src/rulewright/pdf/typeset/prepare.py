"""Rearranges a chapter's elements for paper: footnotes, wide blocks and split tables."""

from __future__ import annotations

from typing import Any
from xml.etree.ElementTree import Element, SubElement

from weasyprint.css.properties import Dimension
from weasyprint.formatting_structure import boxes

from rulewright.pdf.typeset.blocks import HEADINGS, LONGEST_LINE, classes

LONG_TABLE_ROWS = 10
"""A table this long keeps three rows on each side of a break, and a shorter one two."""
LONGEST_KEPT_SPAN = 10
"""Up to this many rows that share a cell stay together. Among more, a break repeats the cell."""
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


def flows(root: Element) -> list[Element]:
    return [element for element in root.iter("main") if "flow" in classes(element)]


def move_footnotes(flow: Element) -> None:
    """Leave a numbered call in the text, and put the note among the top-level blocks."""
    number = 0
    rule = {"class": "note-rule", "data-note": "rule", "data-mark": ""}
    for block in list(flow):
        # Listed first, so that a note inside a note is found wherever it is moved to.
        for call in [span for span in block.iter("span") if "footnote" in classes(span)]:
            number += 1
            note = SubElement(flow, "p", {"class": "note", "data-note": str(number)})
            note.attrib.update(
                {name: block.attrib[name] for name in ("data-at",) if name in block.attrib}
            )
            marker = SubElement(note, "span", {"class": "note-number"})
            marker.text, marker.tail = str(number), f" {call.text or ''}"
            note.extend(call)
            del call[:]
            call.tag, call.text = "sup", str(number)
            call.attrib.update({"class": "call", "data-call": str(number)})
    if number:
        SubElement(flow, "div", rule)


def open_wide_blocks(flow: Element) -> None:
    """What is in `::: wide` becomes wide blocks, so that each is made up as any other is."""
    blocks: list[Element] = []
    for block in flow:
        loose = "".join(filter(None, [block.text, block.tail, *(child.tail for child in block)]))
        is_wrapper = block.tag == "div" and classes(block) == ["wide"] and not loose.strip()
        is_plain = block.attrib.keys() <= {"class", "data-at"}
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
        elif block.tag == "figure" and "table" in classes(block):
            # A section's first table, if it has no title, goes by the section's.
            caption = block.find(".//caption")
            mark = Element("p", {"class": "continued", "data-mark": "", "aria-hidden": "true"})
            mark.text = as_continued(heading if caption is None else caption, label)
            blocks.append(mark)
            heading = None
    flow[:] = blocks


def as_continued(title: Element | None, label: str) -> str:
    words = "" if title is None else " ".join(_own_words(title).split())
    suffix = f"({label})"
    return f"{words.removesuffix(suffix).rstrip()} {suffix}".lstrip()


def _own_words(element: Element) -> str:
    """Without footnote calls, or page numbers, which are still zeros."""
    if {"call", "page-number"}.intersection(classes(element)):
        return ""
    inner = (_own_words(child) + (child.tail or "") for child in element)
    return (element.text or "") + "".join(inner)
