"""Parts a text's HTML between paragraphs and list items, so that it can run in columns."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from markupsafe import Markup

FEWEST_ITEMS_TO_PART = 4
ENOUGH_HEADINGS = 4

# Prose's HTML is well formed, with `<` and `>` escaped wherever they are not a tag's.
_TAG = re.compile(r"""<(/?)([A-Za-z][\w-]*)(?:"[^"]*"|[^">])*?(/?)>""")
_VOID = frozenset(("br", "col", "hr", "img", "input", "wbr"))


@dataclass(frozen=True)
class Piece:
    html: str
    element: int
    """Which of the text's top-level elements it is, or is an item of."""
    list_tag: str = ""
    """For an item, the tag that opens a list starting with it."""

    @property
    def is_heading(self) -> bool:
        return bool(re.match(r"<h[1-6]", self.html))

    def leads_to(self, after: Piece) -> bool:
        """A heading belongs with what follows it, and so do words before a colon or a list."""
        opens_list = bool(after.list_tag or re.match(r"<[uo]l\b", after.html))
        return self.is_heading or self.html.endswith("</p>" if opens_list else ":</p>")


def pieces_of(html: str) -> tuple[Piece, ...]:
    pieces = []
    for number, element in enumerate(_elements(html)):
        opening = re.match(r"<([uo]l)\b[^>]*>", element)
        items = _elements(element[opening.end() : -len("</ul>")]) if opening else []
        if not opening or len(items) < FEWEST_ITEMS_TO_PART:
            pieces.append(Piece(element, number))
            continue
        start = re.search(r' start="(\d+)"', opening[0])
        bare = opening[0].replace(start[0], "") if start else opening[0]
        for count, item in enumerate(items, int(start[1]) if start else 1):
            tag = f'{bare[:-1]} start="{count}">' if opening[1] == "ol" else bare
            pieces.append(Piece(item, number, tag))
    return tuple(pieces)


def breaks_in(pieces: Sequence[Piece]) -> tuple[int, ...]:
    """The pieces that may start a column: only headings, in a text that has enough of them."""
    breaks = [n for n in range(1, len(pieces)) if not pieces[n - 1].leads_to(pieces[n])]
    headings = [n for n in breaks if pieces[n].is_heading]
    return tuple(headings if len(headings) >= ENOUGH_HEADINGS else breaks)


def joined(pieces: Sequence[Piece]) -> Markup:
    html = ""
    for _, same in groupby(pieces, key=lambda piece: piece.element):
        first, *rest = same
        inner = "".join(piece.html for piece in (first, *rest))
        html += f"{first.list_tag}{inner}</{first.list_tag[1:3]}>" if first.list_tag else inner
    return Markup(html)


def _elements(html: str) -> list[str]:
    """The top-level elements. Stray words stay with the one after them, or else the last."""
    elements, depth, start = [], 0, 0
    for tag in _TAG.finditer(html):
        if not tag[3] and tag[2] not in _VOID:
            depth += -1 if tag[1] else 1
        if depth == 0:
            elements.append(html[start : tag.end()].strip())
            start = tag.end()
    if rest := html[start:].strip():
        elements.append((elements.pop() if elements else "") + rest)
    return elements
