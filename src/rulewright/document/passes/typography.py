"""A pass for the small points of typography: quotes, ranges, units and right-to-left dice.

Feet and inches, as in `5'10"`, stay as typed.
"""

from __future__ import annotations

import re
from dataclasses import replace

from rulewright.document.nodes import (
    Content,
    Footnote,
    HtmlElement,
    ListItem,
    Node,
    NoteEmbed,
    Paragraph,
    Picture,
    TableCell,
    TagCall,
)

_LITERAL_TAGS = frozenset(["code", "kbd", "pre", "samp"])
_ELISION = re.compile(r"\d0s\b|(?:tis|twas|em|til|n|cause|round)\b", re.IGNORECASE)
_FRACTIONS = "¼½¾⅓⅔"
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdcf\ufdf0-\ufefc]")
_DICE = re.compile(r"(?<![0-9A-Za-z])[0-9]+[dD](?:[0-9]+|%|F)|(?<![^\s(])[+−-][0-9]+")
_RANGE = re.compile(r"(?<![^\s(“‘])([0-9]{1,3})-([0-9]{1,3})(?![^\s)”’,.;:!?%]|[.,:][0-9])")
_BEFORE_UNIT = re.compile(
    r"(?<=[0-9¼½¾]) (?=(?:ft|yd|mi|[ck]?m|lbs?|oz|kg|[cegps]p|[Hh][Pp]|XP|feet|foot"
    r"|(?:yard|mile|metre|meter|pound|second|minute|hour|day|round|turn)s?)\b)"
)


def typeset_text(content: Content, quotes: str) -> Content:
    """`quotes` holds the opening and closing double quote, then the single ones; or nothing."""
    return _Passage(quotes).content(content)


def curled(text: str, quotes: str) -> str:
    return _Passage(quotes).text(text, more=False)


def _with_en_dash(found: re.Match[str]) -> str:
    """`2-12` is a range. `1-1` and `4-2` are more likely a subtraction, or a score."""
    return f"{found[1]}–{found[2]}" if int(found[1]) < int(found[2]) else found[0]


class _Passage:
    """The text of one paragraph, cell or note, read from its start."""

    def __init__(self, quotes: str, is_prose: bool = False) -> None:
        self.quotes, self.is_prose = quotes, is_prose
        self.pairs = {'"': quotes[:2], "'": quotes[2:]}
        self.before = " "
        self.open: set[str] = set()
        self.has_right_to_left = False

    def content(self, content: Content) -> Content:
        result = tuple(
            self.text(item, index < len(content)) if isinstance(item, str) else self._node(item)
            for index, item in enumerate(content, 1)
        )
        return content if all(a is b for a, b in zip(result, content, strict=True)) else result

    def _node(self, node: Node) -> Node:
        tag = node.tag if isinstance(node, HtmlElement) else ""
        if tag in _LITERAL_TAGS or tag == "br":
            self.before = " " if tag == "br" else "a"
            return node
        if isinstance(node, TagCall | NoteEmbed | Picture):
            self.before = "0" if isinstance(node, TagCall) else "a"
        is_apart = node.is_block or isinstance(node, TableCell | Footnote | Picture)
        # A cell prints as typed, and a heading's words make its anchor.
        is_prose = isinstance(node, Paragraph | ListItem)
        children = (_Passage(self.quotes, is_prose) if is_apart else self).content(node.children)
        return node if children is node.children else replace(node, children=children)

    def text(self, text: str, more: bool) -> str:
        """`more` says that something follows it in the same element."""
        if self.quotes and ('"' in text or "'" in text):
            characters = list(text)
            for found in re.finditer("[\"']", text):
                index = found.start()
                before = characters[index - 1] if index else self.before
                after = text[index + 1 : index + 8] or ("a" if more else " ")
                characters[index] = self._mark(found[0], before, after)
            text = "".join(characters)
        self.has_right_to_left |= not text.isascii() and bool(_RIGHT_TO_LEFT.search(text))
        if self.is_prose and not self.has_right_to_left:
            text = _BEFORE_UNIT.sub("\N{NO-BREAK SPACE}", _RANGE.sub(_with_en_dash, text))
        if self.has_right_to_left:
            # Without the mark, a count or a sign joins the word before it, and leaves the rest.
            text = _DICE.sub("\N{LEFT-TO-RIGHT MARK}\\g<0>", text)
        self.before = text[-1:] or self.before
        return text

    def _mark(self, quote: str, before: str, after: str) -> str:
        opening, closing = self.pairs[quote][0], self.pairs[quote][1]
        is_measure = before.isdigit() or before in _FRACTIONS
        if is_measure and (quote not in self.open or after[0].isdigit()):
            return "’" if quote == "'" and re.match(r"s\b", after) else quote
        if quote == "'" and before.isalnum() and after[0].isalpha():
            return "’"
        openers = "([{/" + "".join(self.pairs[q][0] for q in self.open)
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
