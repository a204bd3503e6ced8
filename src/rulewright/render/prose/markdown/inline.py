"""Python-Markdown for the text inside blocks, with GitHub's and Obsidian's additions."""

from __future__ import annotations

import re
import string
from collections.abc import Callable, Mapping
from html import escape, unescape
from typing import Any, cast
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.inlinepatterns import ImageInlineProcessor, InlineProcessor, LinkInlineProcessor
from markdown.util import AtomicString

from rulewright.render.prose.markdown.raw_html import MARKUP, RawHtml, left_out

PLAIN = re.compile(r"(?>(?:[^\\`*_~=\[<&\n@:{w]+|w(?!ww\.)|:(?!//))*)")
"""Text that no inline pattern could change."""
FOOTNOTE_CALL = r"\[\^([^\]\s]{1,100})\]"
ATTRIBUTE = r"""[.#][^\s{}]+|[\w-]+=(?:"[^"{}]*"|'[^'{}]*'|[^\s{}]+)"""
ATTRIBUTE_LIST = rf"\{{:? *((?>(?:(?:{ATTRIBUTE}|-) *)+))\}}"

_CODE = r"(?s)\\.|(`++)(?:(.+?)(?<!`)\1(?!`))?"
_TIMES = r"(?<=[0-9])\*(?=[^\W_]|[\U0010ff30-\U0010ff39])|(?<=[^\W_]|\))\*(?=[0-9]|[dD][0-9])"
_SPACED_STAR = r"(?<=[\U0010ff30-\U0010ff39])\*(?=[^\W_])"
_FIGURE = "\U0010ff00-\U0010ff7f"
_URL = rf"(?<![\w/@.=\"'{_FIGURE}-])(?:https?://|www\.)[\w-]+(?:[^\s<>()*\x02]|\([^\s<>()\x02]*\))*"
_ADDRESS = r"[\w.+-]++@[\w-]++(?:\.[\w-]++)*\.[^\W\d_]{2,}+"
_EMAIL = rf"(?<![\w.+/:{_FIGURE}-])({_ADDRESS})(?![\w{_FIGURE}])"
_WIKI_LINK = r"(!?)\[\[([^\[\]|\n]+)(?:\|([^\[\]\n]*))?\]\](?!\()"
_TARGET = re.compile(
    r"\(\s*+(?:<(?P<angled>[^<>\n]*+)>|(?P<plain>(?>(?:[^\s()]|\([^\s()]*+\))*))"
    r"|(?P<spaced>[^\n()\"]{1,300}?\.[A-Za-z]{2,8}(?:#[^\s()]*+)?))"
    r"""(?:\s++(?:"(?P<double>[^"]*+)"|'(?P<single>[^']*+)'))?\s*+\)"""
)
_PICTURE_ATTRIBUTES = ("src", "alt", "title", "width", "style", "class", "id", "data-note")

Handler = Callable[[re.Match[str]], Element | str | None]


class _Rule(InlineProcessor):
    """An inline pattern whose handler is a function; `None` from it leaves the text alone."""

    def __init__(self, pattern: str | re.Pattern[str], handler: Handler, *outside: str) -> None:
        super().__init__("")
        self.compiled_re = re.compile(pattern)
        self.handler = handler
        self.ANCESTOR_EXCLUDES = outside  # type: ignore[misc]

    def handleMatch(self, m: re.Match[str], data: str) -> Any:  # type: ignore[override]
        result = self.handler(m)
        return (None, None, None) if result is None else (result, m.start(), m.end())


class _Link(LinkInlineProcessor):
    """Takes `[d6](see below)` as text, as GitHub does, and a file name with spaces as a link."""

    unprinted: list[str]

    def getLink(self, data: str, index: int) -> tuple[str, str | None, int, bool]:
        if not (found := _TARGET.match(data, index)):
            return "", None, index, False
        self.unprinted.append(self.unescape(found[0]))
        target = found["angled"] or found["plain"] or found["spaced"] or ""
        title = found["double"] or found["single"]
        return self.unescape(target), title and self.unescape(title), found.end(), True


class _Image(_Link, ImageInlineProcessor):
    pass


class Inlines:
    """Converts trees whose leaves hold Markdown text. With no `raw_html`, every tag is text."""

    def __init__(self, raw_html: RawHtml | None = None, keep_lines: bool = False) -> None:
        self.raw_html = raw_html
        self.footnotes: Mapping[str, str] = {}
        self.unprinted: list[str] = []
        """Source text that was read as syntax, for the check that no word is lost."""
        self.left_out: list[str] = []
        self.called: list[str] = []
        self.unknown_notes: list[str] = []
        self.unknown_attributes: list[str] = []
        self.markdown = markdown = Markdown(output_format="html")
        markdown.ESCAPED_CHARS = list(string.punctuation)
        markdown.treeprocessors.deregister("prettify")
        patterns = markdown.inlinePatterns
        for name in "automail", "backtick", "html", "linebreak":
            patterns.deregister(name)
        for name, kind, priority in ("link", _Link, 160), ("image_link", _Image, 165):
            link = kind(patterns[name].pattern, markdown)
            link.unprinted = self.unprinted
            patterns.register(link, name, priority)
        for name in "reference", "image_reference":
            # Python-Markdown allows a space between the brackets, and so loses `[a] [b]`'s text.
            patterns[name].RE_LINK = re.compile(r"\[([^\]]*)\]")  # type: ignore[attr-defined]
        assert markdown.delimiters
        self._delimiters = markdown.delimiters
        self._delimiters.add("~", "del", double=True)
        rules = [
            (190, _Rule(_CODE, _code)),
            (185, _Rule(r"(?<!\\)\\\n|(?<! ) {2,}+\n", lambda _: Element("br"))),
            (115, _Rule(rf"<(?:mailto:)?({_ADDRESS})>", _email)),
            (85, _Rule(rf"{_URL}(?<![?!.,:;_~'\"\]])", _url, "a")),
            (84, _Rule(_EMAIL, _email, "a")),
            (70, _Rule(f"{_TIMES}|{_SPACED_STAR}", lambda _: "\x0242\x03")),
        ]
        if raw_html:
            self._delimiters.add("=", "mark", smart=True, double=True)
            rules += [
                (178, _Rule(MARKUP, self._tag)),
                (176, _Rule(_WIKI_LINK, self._wiki_link)),
                (175, _Rule(FOOTNOTE_CALL, self._footnote)),
                (174, _Rule(r"\^\[((?:[^\[\]]|\[[^\[\]]*+\])+)\]", _inline_footnote)),
                (110, _Rule(rf"(?<=\x03){ATTRIBUTE_LIST}", self._attributes)),
            ]
        else:
            for name in "image_link", "image_reference", "short_image_ref":
                patterns.deregister(name)
            rules.append((100, _Rule(r"(?i:<br */?>)", lambda _: Element("br"))))
        if keep_lines:
            rules.append((99, _Rule(r"\n", lambda _: Element("br"))))
        for number, (priority, rule) in enumerate(rules):
            patterns.register(rule, f"rule{number}", priority)
        self._processor = cast(Any, markdown.treeprocessors["inline"])
        # It fetches every pattern by its index for every text, which a list does much sooner.
        self._processor.inlinePatterns = list(patterns)

    def start(self, links: Mapping[str, tuple[str, str | None]]) -> None:
        """Forget the last section."""
        self.markdown.reset()
        self._delimiters.reset()
        self.markdown.references.update(links)
        self.footnotes = {}
        unknown = self.unknown_notes, self.unknown_attributes
        for noted in self.unprinted, self.left_out, self.called, *unknown:
            noted.clear()

    def verbatim(self, html: str) -> str:
        """Text that stands for `html` in a tree."""
        return AtomicString(self.markdown.htmlStash.store(html))

    def html(self, root: Element) -> str:
        """The HTML of the children of `root`."""
        for processor in self.markdown.treeprocessors:
            processor.run(root)
        html = self.markdown.serializer(root)[len(root.tag) + 2 : -len(root.tag) - 3]
        for postprocessor in self.markdown.postprocessors:
            html = postprocessor.run(html)
        return html

    def screened(self, found: re.Match[str], line: int | None = None) -> str:
        assert self.raw_html
        if left_out(found):
            self.left_out.append(found[0])
        if found["comment"] or left_out(found) or self.raw_html.is_tag(found):
            self.unprinted.append(found[0])
        return self.raw_html.screened(found, line)

    def _unescaped(self, text: str) -> str:
        """`text` as typed, with what earlier patterns took from it put back."""
        text = self.markdown.inlinePatterns["link"].unescape(text)
        return re.sub("\x02([0-9]+)\x03", lambda found: chr(int(found[1])), text)

    def _tag(self, found: re.Match[str]) -> str | None:
        assert self.raw_html
        if found["name"] and not left_out(found) and not self.raw_html.is_tag(found):
            return None
        typed = MARKUP.fullmatch(self._unescaped(found[0]))
        return self.verbatim(self.screened(typed)) if typed else None

    def _footnote(self, found: re.Match[str]) -> str | None:
        note = self.footnotes.get(found[1].casefold())
        if note is None:
            self.unknown_notes.append(found[1])
            return None
        self.called.append(found[1].casefold())
        self.unprinted.append(found[1])
        return self.verbatim(note)

    def _wiki_link(self, found: re.Match[str]) -> Element:
        target, label = self._unescaped(found[2]).strip(), (found[3] or "").strip()
        self.unprinted.append(found[0] if found[1] else target if label or "#^" in target else "")
        if found[1]:
            return Element("img", {"data-note": target, "alt": self._unescaped(label)})
        link = Element("a", {"data-note": target})
        # A block's id, as in `Note#^3f9a`, means nothing to a reader.
        name = (target.partition("#^")[0] or target).lstrip("#").replace("#", ": ")
        link.text = label or AtomicString(escape(name, False))
        return link

    def _attributes(self, found: re.Match[str]) -> str | None:
        """Gives `{width=50%}` to the picture or link just before it."""
        before = re.search(r":(\d+)\x03$", found.string[max(0, found.start() - 12) : found.start()])
        element = self._processor.stashed_nodes.get(before[1]) if before else None
        if not isinstance(element, Element):
            return None
        self.unprinted.append(found[0])
        set_attributes(element, found[1])
        if element.tag == "img":
            self.unknown_attributes += [n for n in element.attrib if n not in _PICTURE_ATTRIBUTES]
        return ""


def set_attributes(element: Element, attribute_list: str) -> None:
    for item in re.findall(f"{ATTRIBUTE}|(?<!\\S)-(?!\\S)", attribute_list):
        if item[0] in ".-":
            name = item[1:] or "unnumbered"
            element.set("class", f"{element.get('class', '')} {name}".strip())
        elif item[0] == "#":
            element.set("id", item[1:])
        else:
            name, _, value = item.partition("=")
            element.set(name, unescape(value.strip("\"'")))


def _code(found: re.Match[str]) -> Element | None:
    if found[2] is None:
        return None
    code = Element("code")
    code.text = AtomicString(escape(found[2].strip() or " ", quote=False))
    return code


def _link(address: str, text: str) -> Element:
    link = Element("a", href=address)
    link.text = AtomicString(text)
    return link


def _url(found: re.Match[str]) -> Element:
    return _link(found[0] if "://" in found[0] else f"https://{found[0]}", found[0])


def _email(found: re.Match[str]) -> Element:
    return _link(f"mailto:{found[1]}", found[0].strip("<>"))


def _inline_footnote(found: re.Match[str]) -> Element:
    note = Element("span", {"class": "footnote"})
    note.text = found[1]
    return note
