"""Rearranges a chapter's elements for paper: footnotes, and the marks on continued tables."""

from __future__ import annotations

from xml.etree.ElementTree import Element, SubElement

from rulewright.pdf.typeset.blocks import classes


def flows(root: Element) -> list[Element]:
    return [element for element in root.iter("main") if "flow" in classes(element)]


def move_footnotes(flow: Element) -> None:
    """Leave a numbered call in the text, and put the note among the top-level blocks."""
    number = 0
    rule = {"class": "note-rule", "data-note": "rule"}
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


def add_continued_marks(flow: Element) -> None:
    """A hidden block after each table, for page make-up to print above its later pieces."""
    label = flow.get("data-continued", "")
    blocks = []
    for block in flow:
        blocks.append(block)
        if block.tag == "figure" and "table" in classes(block):
            mark = Element("p", {"class": "continued", "aria-hidden": "true"})
            mark.text = caption_of(block, label)
            blocks.append(mark)
    flow[:] = blocks


def caption_of(figure: Element, label: str) -> str:
    """The figure's caption, marked as continued."""
    caption = figure.find(".//caption")
    title = " ".join("".join(caption.itertext()).split()) if caption is not None else ""
    suffix = f"({label})"
    return f"{title.removesuffix(suffix).rstrip()} {suffix}".lstrip()
