"""A file as finished HTML, with slots for whatever depends on the rest of the book."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal
from xml.etree.ElementTree import Element

from markupsafe import escape

from rulewright.render.prose.tree import HEADINGS, VOID, classes, content_of, start_tag

_PLACE = re.compile(r'(?<= data-at=")([0-9]+)(?=")')


@dataclass(frozen=True, eq=False)
class Slot:
    """An element that cannot be written yet: a heading, link, picture, embed, note or target."""

    tag: str
    attributes: dict[str, str]
    children: list[Piece]
    line: int
    """An index into the lines of the file's expansion."""
    is_top: bool
    """Whether it stands outside every other element."""

    @property
    def is_footnote(self) -> bool:
        return "footnote" in self.attributes.get("class", "").split()


Piece = str | Slot


@dataclass(frozen=True)
class Remark:
    """A diagnostic that has a line of the expansion for its place. `near` finds its column."""

    severity: Literal["error", "warning"]
    message: str
    line: int
    hint: str | None
    near: str


@dataclass
class Remarks:
    found: list[Remark] = field(default_factory=list)

    def error(self, message: str, line: int, hint: str | None = None, near: str = "") -> None:
        self.found.append(Remark("error", message, line, hint, near))

    def warn(self, message: str, line: int, hint: str | None = None, near: str = "") -> None:
        self.found.append(Remark("warning", message, line, hint, near))


def line_of(element: Element, outer: int) -> int:
    typed = element.get("data-at", "")
    return int(typed) if typed.isdecimal() and len(typed) < 10 else outer


def _is_slot(element: Element) -> bool:
    return (
        element.tag in (*HEADINGS, "a", "img", "embed")
        or "id" in element.attrib
        or (element.tag == "figure" and element.find("table/caption") is not None)
        or ("class" in element.attrib and "footnote" in classes(element))
    )


def to_data(parent: Element, line: int = 0, is_top: bool = True) -> list[Any]:
    """What is inside `parent`, as JSON can hold it: strings, and a list for each slot."""
    data: list[Any] = []
    run: list[str] = []

    def write(element: Element, line: int, is_top: bool) -> None:
        for item in content_of(element):
            if isinstance(item, str):
                run.append(escape(item))
                continue
            own_line = line_of(item, line)
            if "data-at" in item.attrib:
                item.set("data-at", str(own_line))
            if _is_slot(item):
                item.attrib.pop("data-at", None)
                children = to_data(item, own_line, False)
                data.extend(["".join(run), [item.tag, item.attrib, children, own_line, is_top]])
                run.clear()
            else:
                run.append(start_tag(item.tag, item.attrib))
                write(item, own_line, False)
                run.append("" if item.tag in VOID else f"</{item.tag}>")
            run.append("\n" if is_top else "")

    write(parent, line, is_top)
    return [item for item in (*data, "".join(run)) if item]


def moved(data: list[Any], base: int, places: list[str]) -> list[Any]:
    """The same data with lines counted from the file's start, and `data-at` naming the source."""

    def line(offset: int) -> int:
        return min(base + offset, len(places) - 1)

    return [
        _PLACE.sub(lambda found: places[line(int(found[1]))], item)
        if isinstance(item, str)
        else [item[0], item[1], moved(item[2], base, places), line(item[3]), item[4]]
        for item in data
    ]


def from_data(data: list[Any]) -> list[Piece]:
    return [
        item if isinstance(item, str) else Slot(item[0], item[1], from_data(item[2]), *item[3:])
        for item in data
    ]


def slots_in(pieces: Iterable[Piece]) -> Iterator[Slot]:
    for piece in pieces:
        if isinstance(piece, Slot):
            yield piece
            yield from slots_in(piece.children)
