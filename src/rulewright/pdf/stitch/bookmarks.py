"""Writes a PDF's bookmarks."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from rulewright.typeset.assembly.pdf_file import PdfFile
from rulewright.typeset.painting import pdf_string

MOST_OPEN = 24
"""With more bookmarks than this, only the outermost show at first."""


@dataclass
class _Item:
    number: int
    level: int
    entries: str
    children: list[_Item] = field(default_factory=list)


def add_bookmarks(file: PdfFile, bookmarks: Sequence[tuple[int, str, str]]) -> int:
    """Each is a level, a title and a destination. Returns the number of their root."""
    trail = [_Item(file.reserve(), 0, "/Type/Outlines")]
    for level, title, destination in bookmarks:
        while trail[-1].level >= level:
            trail.pop()
        entries = f"/Title{pdf_string(title).decode()}/Dest{destination}"
        item = _Item(file.reserve(), level, f"{entries}/Parent {trail[-1].number} 0 R")
        trail[-1].children.append(item)
        trail.append(item)
    _write(file, trail[0], "", is_open=len(bookmarks) <= MOST_OPEN)
    return trail[0].number


def _write(file: PdfFile, item: _Item, neighbours: str, is_open: bool) -> int:
    """Returns how many items show inside it."""
    children, shown, inside = item.children, 0, ""
    for index, child in enumerate(children):
        before = f"/Prev {children[index - 1].number} 0 R" if index else ""
        after = f"/Next {children[index + 1].number} 0 R" if child is not children[-1] else ""
        shown += 1 + _write(file, child, before + after, is_open)
    if children:
        count = shown if is_open or not item.level else -shown
        inside = f"/First {children[0].number} 0 R/Last {children[-1].number} 0 R/Count {count}"
    file.set(item.number, f"<<{item.entries}{neighbours}{inside}>>")
    return shown if is_open else 0
