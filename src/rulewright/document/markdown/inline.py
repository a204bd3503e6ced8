"""Python-Markdown for the text inside blocks, set up for CommonMark, GitHub and Obsidian."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, cast
from urllib.parse import quote
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.inlinepatterns import InlineProcessor
from markdown.util import ETX, STX, AtomicString

from rulewright.document.dialects.dialect import SpanRule
from rulewright.document.markdown.attributes import ATTRIBUTE_LIST, set_attributes
from rulewright.document.markdown.emphasis import Flanking
from rulewright.document.markdown.links import (
    ENTITY,
    ESCAPE,
    LinkTarget,
    target_after,
    unescaped,
)
from rulewright.document.markdown.raw_html import MARKUP, RawHtml, raw_element
from rulewright.document.tokens import RESERVED

PLAIN = re.compile(r"(?>(?:[^\\`*_~=\[<&\n@:{w$^+]+|w(?!ww\.)|(?<!dice):(?![\w/:>+-])|\+(?!\+))*)")
"""Text that no inline pattern could change."""
FOOTNOTE_CALL = r"\[\^([^\]\s]{1,100})\]"
MAX_NESTED_SPANS = 8
"""Of links, pictures and footnotes inside each other."""

_PROTECTED = "\U0010ff00-\U0010ff7f"
_DIGIT = "0-9\U0010ff30-\U0010ff39"
_TIMES = rf"(?<=[{_DIGIT}])\*(?=[^\W_]|[{_DIGIT}])|(?<=[^\W_]|\))\*(?=[0-9]|[dD][0-9])"
_URL = (
    rf"(?<![\w/@.=\"'{_PROTECTED}-])(?:https?://|www\.)[\w-]+"
    rf"(?:[^\s<>()*{STX}]|\([^\s<>(){STX}]*\))*(?<![?!.,:;_~'\"\]])"
)
_ADDRESS = r"[\w.+-]++@[\w-]++(?:\.[\w-]++)*\.[^\W\d_]{2,}+"
_EMAIL = rf"(?<![\w.+/:{_PROTECTED}-]){_ADDRESS}(?![\w{_PROTECTED}])"

_CODE = r"(?P<code>(?P<ticks>`++)(?:(?P<literal>.+?)(?<!`)(?P=ticks)(?!`))?)"
_AUTOLINK = rf"(?P<autolink><(?:[A-Za-z][A-Za-z0-9+.-]{{1,31}}:[^\s<>]++|{_ADDRESS})>)"
_BRACKETS = re.compile(rf"\\.|{_CODE}|{_AUTOLINK}|(?i:{MARKUP.pattern})|!?\[|\]", re.DOTALL)
"""Finds the brackets that are not inside something which binds more tightly than a link."""
_WIKI_LINK = re.compile(r"(!?)\[\[([^\[\]|\n]+)(?:\|([^\[\]\n]*))?\]\](?![(\[])")
_INLINE_FOOTNOTE = r"\^\[(?P<note>(?:[^\[\]]|\[[^\[\]]*+\])+)\]"
_SPANS = re.compile(
    rf"(?P<character>{ESCAPE}|{ENTITY})|(?P<line_break>\\\n|(?<! ) {{2,}}+\n)|{_CODE}|{_AUTOLINK}"
    rf"|(?P<markup>(?i:{MARKUP.pattern}))|(?P<inline_footnote>{_INLINE_FOOTNOTE})"
    r"|(?P<bracket>!?\[)",
    re.DOTALL,
)
"""All that is read before emphasis. Where two of them overlap, the one that starts first wins."""
_FAILED_BOLD = re.compile(r"(?<!\S)\*\*(?=[^*]*[^\W_])[^*\n]{1,200}\*\*")
_PICTURE_TAG = re.compile(r"(?i)<img\s[^>]*\.(?:png|jpe?g|gif|webp|svg)\b")
_PICTURE_ATTRIBUTES = {"src", "alt", "title", "width", "style", "class", "id", "data-note"}
_PICTURE_ATTRIBUTES |= {"align", "loading"}

Replacement = tuple[Element | str, int] | None
"""What stands for a match, and where the text that it replaces ends; `None` leaves it alone."""


@dataclass
class InlineLog:
    """What was met in the text, for the checks that follow."""

    syntax: list[str] = field(default_factory=list)
    """Source text that is not meant to be printed."""
    left_out: list[str] = field(default_factory=list)
    """HTML that would run or fetch something."""
    unknown_tags: list[str] = field(default_factory=list)
    """A site's own, if they have settings."""
    footnotes: dict[str, str] = field(default_factory=dict)
    """The Markdown of those that were called."""
    unknown_footnotes: list[str] = field(default_factory=list)
    failed_bold: list[str] = field(default_factory=list)
    unknown_attributes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Scope:
    """What a text may use. Without `raw_html` it is part of a table, and holds less."""

    raw_html: RawHtml | None = None
    links: Mapping[str, LinkTarget] = field(default_factory=dict)
    footnotes: Mapping[str, str] = field(default_factory=dict)
    """The Markdown of each, by its label."""
    reads_entities: bool = True
    """A cell prints `&amp;` as it was typed."""
    log: InlineLog = field(default_factory=InlineLog)


class _Rule(InlineProcessor):
    """An inline pattern whose handler is a function."""

    def __init__(
        self,
        pattern: str | re.Pattern[str],
        handler: Callable[[re.Match[str]], Replacement],
        *outside: str,
    ) -> None:
        super().__init__("")
        self.compiled_re = re.compile(pattern)
        self.handler = handler
        self.ANCESTOR_EXCLUDES = outside  # type: ignore[misc]

    def handleMatch(self, m: re.Match[str], data: str) -> Any:  # type: ignore[override]
        replacement = self.handler(m)
        # The search goes on after the first character, so that `<name *x*>` keeps its emphasis.
        if replacement is None:
            return None, m.start(), m.end("ticks") if m[0][0] == "`" else m.start() + 1
        return replacement[0], m.start(), replacement[1]


class InlineParser:
    def __init__(self, keep_lines: bool, dialect_rules: Sequence[SpanRule] = ()) -> None:
        """`keep_lines` makes every end of a line a break."""
        markdown = Markdown()
        assert markdown.delimiters
        self._delimiters = markdown.delimiters
        self._delimiters.add("~", "del", double=True)
        self._delimiters.add("=", "mark", smart=True, double=True)
        for delimiter in self._delimiters.delimiters.values():
            delimiter.boundary = cast(Any, Flanking(works_inside_words=not delimiter.smart))
            # With any other count, `***a***` nests as in CommonMark: bold inside italic.
            delimiter.tag_count = 1
        rules = [
            _Rule(_SPANS, lambda found: getattr(self, f"_{found.lastgroup}")(found)),
            *(_Rule(pattern, partial(self._of_dialect, make)) for pattern, make in dialect_rules),
            *([_Rule(r"\n", self._line_break)] if keep_lines else []),
            _Rule(f"{_URL}|{_EMAIL}", lambda found: (_link_to(found[0]), found.end()), "a"),
            _Rule(_TIMES, lambda found: (_literal("*"), found.end())),
        ]
        self._processor = cast(Any, markdown.treeprocessors["inline"])
        self._processor.inlinePatterns = [*rules, self._delimiters]
        self._unescape = markdown.treeprocessors["unescape"]
        self._scope = Scope()
        self._nested: list[tuple[Element, str]] = []

    def fill(self, root: Element, scope: Scope) -> None:
        """Replace the Markdown in the text of each element below `root` with what it means."""
        self._scope = scope
        self._read(root, depth=0)
        texts = (text for e in root.iter() for text in (e.tag != "code" and e.text, e.tail) if text)
        found = (_FAILED_BOLD.search(text) for text in texts if "**" in text)
        scope.log.failed_bold += [each[0] for each in found if each]
        self._unescape.run(root)

    def _read(self, root: Element, depth: int) -> None:
        self._delimiters.reset()
        self._nested = []
        self._processor.run(root)
        if depth > MAX_NESTED_SPANS:
            raise RecursionError
        # Python-Markdown would read the text of a link or a note with only its later patterns.
        for element, markdown in list(self._nested):
            element.text, tail, element.tail = markdown, element.tail, None
            if not PLAIN.fullmatch(markdown):
                holder = Element("div")
                holder.append(element)
                self._read(holder, depth + 1)
            element.tail = tail

    def _holding(self, tag: str, attributes: dict[str, str], markdown: str) -> Element:
        element = Element(tag, attributes)
        self._nested.append((element, markdown))
        return element

    def _of_dialect(
        self, make: Callable[[re.Match[str]], Element | str | None], found: re.Match[str]
    ) -> Replacement:
        if (made := make(found)) is None:
            return None
        self._scope.log.syntax.append(found[0])
        return _literal(made) if isinstance(made, str) else made, found.end()

    def _character(self, found: re.Match[str]) -> Replacement:
        if found[0][0] == "&" and not self._scope.reads_entities:
            return None
        self._scope.log.syntax.append(found[0])
        return _literal(RESERVED.sub("\ufffd", unescaped(found[0]))), found.end()

    def _line_break(self, found: re.Match[str]) -> Replacement:
        return Element("br"), found.end()

    def _code(self, found: re.Match[str]) -> Replacement:
        if found["literal"] is None:
            return None
        text = found["literal"].replace("\n", " ")
        is_padded = text[0] == text[-1] == " " and text.strip(" ")
        code = Element("code")
        code.text = AtomicString(text[1:-1] if is_padded else text)
        return code, found.end()

    def _autolink(self, found: re.Match[str]) -> Replacement:
        typed = found[0][1:-1]
        # `<range:touch>` is a placeholder in a rule, and not an address.
        is_address = re.match(rf"(?i)[a-z0-9+.-]+://|mailto:|tel:|{_ADDRESS}$", typed)
        return (_link_to(typed), found.end()) if is_address else None

    def _markup(self, found: re.Match[str]) -> Replacement:
        raw_html, log = self._scope.raw_html, self._scope.log
        if re.fullmatch(r"(?i)<br */?>", found[0]):
            log.syntax.append(found[0])
            return self._line_break(found)
        if raw_html is None:
            is_picture = _PICTURE_TAG.match(found[0])
            return (raw_element(found[0]), found.end()) if is_picture else None
        kept = raw_html.screened(found, log)
        return None if kept is None else (raw_element(kept) if kept else "", found.end())

    def _inline_footnote(self, found: re.Match[str]) -> Replacement:
        if self._scope.raw_html is None:
            return None
        return self._holding("span", {"class": "footnote"}, found["note"]), found.end()

    def _bracket(self, found: re.Match[str]) -> Replacement:
        text, start = found.string, found.start()
        wiki_link = _WIKI_LINK.match(text, start)
        if wiki_link and (self._scope.raw_html or wiki_link[1]):
            return self._with_attributes(self._wiki_link(wiki_link), text, wiki_link.end())
        call = re.compile(FOOTNOTE_CALL).match(text, start)
        if call and self._scope.raw_html:
            return self._footnote(call)
        return self._link(text, found.end(), is_picture=found[0] == "![")

    def _link(self, text: str, start: int, is_picture: bool) -> Replacement:
        end = self._closing_bracket(text, start, may_hold_links=is_picture)
        linked = None if end is None else target_after(text, start, end, self._scope.links)
        if end is None or linked is None:
            return None
        (address, title), after = linked
        # Obsidian ends a picture's description with its size, and perhaps its side.
        size = re.search(r"(?:^|\|)[0-9x]+ *$", text[start:end]) if is_picture else None
        self._scope.log.syntax.append(f"{size[0] if size else ''} {text[end:after]}")
        attributes = {"src": address, "title": title} if is_picture else {"href": address}
        element = self._holding("img" if is_picture else "a", attributes, text[start:end])
        return self._with_attributes(element, text, after)

    def _closing_bracket(self, text: str, start: int, may_hold_links: bool) -> int | None:
        opened: list[re.Match[str]] = []
        for found in _BRACKETS.finditer(text, start):
            if found[0] in ("[", "!["):
                opened.append(found)
            elif found[0] == "]" and not opened:
                return found.start()
            elif found[0] == "]":
                inner = opened.pop()
                is_link = target_after(text, inner.end(), found.start(), self._scope.links)
                if is_link and inner[0] == "[" and not may_hold_links:
                    return None
        return None

    def _footnote(self, call: re.Match[str]) -> Replacement:
        note, log = self._scope.footnotes.get(call[1].casefold()), self._scope.log
        if note is None:
            log.unknown_footnotes.append(call[1])
            return None
        log.syntax.append(call[1])
        log.footnotes[call[1].casefold()] = note
        return self._holding("span", {"class": "footnote"}, note), call.end()

    def _wiki_link(self, found: re.Match[str]) -> Element:
        target, label = unescaped(found[2]).strip().removesuffix("\\"), (found[3] or "").strip()
        self._scope.log.syntax.append(found[0] if found[1] else target)
        if found[1]:
            return Element("img", {"data-note": target, "alt": unescaped(label)})
        # A block's id, as in `Note#^3f9a`, means nothing to a reader.
        name = (target.partition("#^")[0] or target).lstrip("#").replace("#", ": ")
        return self._holding("a", {"href": quote(target, "/#")}, label or _literal(name))

    def _with_attributes(self, element: Element, text: str, end: int) -> Replacement:
        """Gives `{width=50%}` to the picture or link just before it."""
        found = re.compile(ATTRIBUTE_LIST).match(text, end)
        if not found:
            return element, end
        log = self._scope.log
        log.syntax.append(found[0])
        set_attributes(element.attrib, found[1])
        if element.tag == "img":
            log.unknown_attributes += [n for n in element.attrib if n not in _PICTURE_ATTRIBUTES]
        return element, found.end()


def _literal(text: str) -> str:
    """`text` in the form that Python-Markdown gives escaped characters, which no pattern reads."""
    return "".join(c if c.isalnum() or c == " " else f"{STX}{ord(c)}{ETX}" for c in text)


def _link_to(typed: str) -> Element:
    has_scheme = re.match(r"[A-Za-z0-9+.-]+:", typed)
    scheme = "" if has_scheme else "https://" if typed.startswith("www.") else "mailto:"
    link = Element("a", href=scheme + typed)
    link.text = AtomicString(typed)
    return link
