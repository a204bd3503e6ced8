"""Curly quotes for running text. Feet and inches, as in `5'10"`, stay as typed."""

from __future__ import annotations

import re
from xml.etree.ElementTree import Element

from rulewright.render.prose.tree import BLOCKS

_LITERAL = frozenset(["code", "kbd", "pre", "samp"])
_APART = BLOCKS | {"caption", "dd", "dt", "figcaption", "li", "td", "th"}
_ELISION = re.compile(r"\d0s\b|(?:tis|twas|em|til|n|cause|round)\b", re.IGNORECASE)
_FRACTIONS = "¼½¾⅓⅔"


def curl_quotes(root: Element, marks: str) -> None:
    """`marks` holds the opening and closing double quote, then the single ones."""
    _Curler(marks).visit(root)


def curled(text: str, marks: str) -> str:
    holder = Element("span")
    holder.text = text
    curl_quotes(holder, marks)
    return holder.text


class _Curler:
    def __init__(self, marks: str) -> None:
        self.marks = {'"': marks[:2], "'": marks[2:]}
        self.before = " "
        self.open: set[str] = set()

    def visit(self, element: Element) -> None:
        if element.tag in _LITERAL or element.tag in ("embed", "img"):
            self.before = "0" if element.tag == "embed" else "a"
            return
        if element.tag in _APART or element.get("class") == "footnote":
            _Curler(self.marks['"'] + self.marks["'"]).inside(element)
        elif element.tag == "br":
            self.before = " "
        else:
            self.inside(element)

    def inside(self, element: Element) -> None:
        element.text = self._curled(element.text, more=len(element) > 0)
        for index, child in enumerate(element, 1):
            self.visit(child)
            child.tail = self._curled(child.tail, more=index < len(element))

    def _curled(self, text: str | None, more: bool) -> str | None:
        if not text:
            return text
        if '"' in text or "'" in text:
            characters = list(text)
            for found in re.finditer("[\"']", text):
                index = found.start()
                before = characters[index - 1] if index else self.before
                after = text[index + 1 : index + 8] or ("a" if more else " ")
                characters[index] = self._mark(found[0], before, after)
            text = "".join(characters)
        self.before = text[-1]
        return text

    def _mark(self, quote: str, before: str, after: str) -> str:
        opening, closing = self.marks[quote][0], self.marks[quote][1]
        is_measure = before.isdigit() or before in _FRACTIONS
        if is_measure and (quote not in self.open or after[0].isdigit()):
            return "’" if quote == "'" and re.match(r"s\b", after) else quote
        if quote == "'" and before.isalnum() and after[0].isalpha():
            return "’"
        openers = "([{/" + "".join(self.marks[q][0] for q in self.open)
        starts = before.isspace() or before in openers or (before in "—–-:" and after[0].isalnum())
        if starts and after[0].isspace():
            return quote
        if starts and quote == "'" and _ELISION.match(after):
            return "’"
        if starts:
            self.open.add(quote)
            return opening
        was_open = quote in self.open
        self.open.discard(quote)
        return closing if was_open or quote == '"' else "’"
