"""Keeps an author's classes apart from those of ours that are everyday words.

`.right` in a book's style sheet is the author's own, and must not move the folio of a right-hand
page. `.furniture.right` names the part that it means, so it still does.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

_PARTS = {
    # A part's class: the elements in it that have everyday words as classes, and those words.
    "furniture": (".furniture", "left right"),
    "cover": (".cover", "front back"),
    "contents": ("main.contents *", "line title section kept"),
    "index": ("main.index *", "initial kept"),
    "kicker": (".kicker *", "section word"),
    "notes-page": (".notes-page *", "rule"),
    "dice": (".dice", "large huge"),
    "grid": (".grid tr > *, .legend > *", "number key group gap fold symbol pale solid phrase"),
}
_CLASS = re.compile(r"\.(-?[^\W\d][\w-]*)")
_WORDS = {word for _, words in _PARTS.values() for word in words.split()}


def kept_apart(css: str) -> str:
    """The style sheet with our elements excluded from such selectors. Lines keep their numbers."""
    if _WORDS.isdisjoint(_CLASS.findall(css)):
        return css
    import tinycss2

    return "".join(_rewritten(tinycss2.parse_component_value_list(css)))


def _rewritten(tokens: list[Any]) -> Iterator[str]:
    """The text of rules and declarations, at the top level or in a block."""
    pending: list[Any] = []
    for token in tokens:
        if token.type == "{} block":
            yield from _selectors(pending)
            yield from ("{", *_rewritten(token.content), "}")
            pending = []
        elif token == ";":
            yield from (each.serialize() for each in (*pending, token))
            pending = []
        else:
            pending.append(token)
    yield from (each.serialize() for each in pending)


def _selectors(tokens: list[Any]) -> Iterator[str]:
    commas = [index for index, token in enumerate(tokens) if token == ","]
    for start, end in zip([0, *commas], [*commas, len(tokens)], strict=True):
        own = tokens[start:end]
        names = {i: t.value for i, t in enumerate(own) if t.type == "ident" and own[i - 1] == "."}
        for index, token in enumerate(own):
            yield token.serialize()
            for part, (ours, words) in _PARTS.items():
                if names.get(index) in words.split() and part not in names.values():
                    yield f":where(:not({ours}))"
