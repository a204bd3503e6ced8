"""Stops an author's CSS classes from matching our elements that have the same common names.

`.right` in a book's style sheet is the author's own class, and must not move the folio of a
right-hand page. `.furniture.right` names our component as well, so it still does.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

_COMPONENTS = {
    # By a component's class: a selector for its elements, and the common words they use as classes.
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
_WORDS = {word for _, words in _COMPONENTS.values() for word in words.split()}


def classes_in(css: str) -> list[str]:
    return _CLASS.findall(re.sub(r"/\*.*?\*/|url\([^)]*\)", "", css, flags=re.DOTALL))


def exclude_our_elements(css: str) -> str:
    """Add `:where(:not(…))` after each class that clashes with ours. Line numbers do not change."""
    if _WORDS.isdisjoint(_CLASS.findall(css)):
        return css
    import tinycss2

    return "".join(_rewritten(tinycss2.parse_component_value_list(css)))


def _rewritten(tokens: list[Any]) -> Iterator[str]:
    """Serialise the tokens of a style sheet or of a block, rewriting each selector."""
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
            for component, (ours, words) in _COMPONENTS.items():
                if names.get(index) in words.split() and component not in names.values():
                    yield f":where(:not({ours}))"
