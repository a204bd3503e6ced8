"""HTML typed in a chapter: which angle brackets are tags, and what of them may be kept."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from html import unescape
from typing import TYPE_CHECKING, Protocol
from xml.etree.ElementTree import Element

from markupsafe import escape

from rulewright.document.html_reader import content_of, parse_html
from rulewright.document.tokens import RESERVED, restore
from rulewright.document.writers.html import element
from rulewright.sources.gm_marks import hiding_attribute, suggests_gm

if TYPE_CHECKING:
    import nh3


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


BLOCK_TAGS = _names(
    "address article aside blockquote caption center col colgroup dd details div dl dt figcaption "
    "figure footer h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section summary table tbody td "
    "tfoot th thead tr ul"
)
INLINE_TAGS = _names(
    "a abbr b bdi br cite code del dfn em i img ins kbd mark q rp rt ruby s samp small span strike "
    "strong sub sup time tt u var wbr"
)
_UNWRAPPED = _names("big body button font form html label nobr picture")
_KNOWN_TAGS = BLOCK_TAGS | INLINE_TAGS | _UNWRAPPED
_ACTIVE = "applet|audio|canvas|embed|head|iframe|math|object|script|style|svg|template|video"
_ACTIVE_AND_EMPTY = _names(_ACTIVE.replace("|", " ") + " base frame input link meta source")
_NEEDS_NO_END = _names("br dd dt hr img li p wbr")
_TABLE_PARTS = _names("caption col colgroup tbody td tfoot th thead tr")
_BARE_ATTRIBUTES = _names("border controls gm gm-only hidden markdown noshade nowrap open reversed")

_ATTRIBUTE = r"""\s+([^\s"'=<>/]++)(\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s"'<>]++))?"""
_TAG = rf"<(?P<end>/?)(?P<name>[a-zA-Z][a-zA-Z0-9-]*+)(?P<attributes>(?>(?:{_ATTRIBUTE})*))\s*+/?>"
TAG = re.compile(_TAG)
MARKUP = re.compile(
    r"(?P<comment><!--(?:(?!<!--).)*?-->)"
    rf"|<(?P<active>{_ACTIVE})\b(?:(?!<(?P=active)\b).)*?</(?P=active)\s*>|{_TAG}",
    re.DOTALL | re.IGNORECASE,
)

_ENTITY = re.compile(r"&#(?:[xX]0*([0-9a-fA-F]{1,6})|0*([0-9]{1,7}))(?![0-9a-fA-F]);?")


class Log(Protocol):
    syntax: list[str]
    left_out: list[str]
    unknown_tags: list[str]


@dataclass(frozen=True)
class RawHtml:
    """`closed` names the elements that have an end tag in the file: `<time>` alone is text."""

    closed: tuple[str, ...]
    paired: tuple[str, ...] = ()
    """Tags that are not HTML, and all end, as in `<pips>two</pips>`. They are a site's own."""

    @classmethod
    def of(cls, text: str) -> RawHtml:
        ends = Counter(name.lower() for name in re.findall(r"</([a-zA-Z0-9-]+)\s*>", text))
        # A tag such as `<secret>` stays in the text, where the check for leaks finds it.
        unknown = [name for name in ends if name not in _KNOWN_TAGS and not suggests_gm(name)]
        prose = re.sub(r"`[^`\n]*`", "", text).lower() if unknown else ""
        tags = Counter((t["name"], t["end"]) for t in TAG.finditer(prose) if t[0][-2] != "/")
        paired = (name for name in unknown if tags[name, ""] == tags[name, "/"] > 0)
        closed = {*ends, "!--"} if "-->" in text else ends
        return cls(tuple(sorted(closed)), tuple(sorted(paired)))

    def is_tag(self, found: re.Match[str]) -> bool:
        name = found["name"].lower()
        if name not in _KNOWN_TAGS:
            return False
        bare = {
            word.lower() for word, value in re.findall(_ATTRIBUTE, found["attributes"]) if not value
        }
        if _is_anchor(found):
            return True
        name = "table" if name in _TABLE_PARTS else name
        is_html = all(word in _BARE_ATTRIBUTES or word.startswith("data-") for word in bare)
        return is_html and (name in _NEEDS_NO_END or name in self.closed)

    def block_closer(self, line: str) -> str | None:
        """What ends the block of HTML that `line` starts: `""` for a blank line. Else `None`."""
        if line.startswith("<!--"):
            return "-->" if "!--" in self.closed else None
        if not (start := re.match(r"</?([a-zA-Z][a-zA-Z0-9]*)(?:[\s/>]|$)", line)):
            return None
        name = start[1].lower()
        if name in ("pre", "script", "style", "svg") and name in self.closed and line[1] != "/":
            return f"</{name}>"
        whole = TAG.match(line)
        is_tag = self.is_tag(whole) if whole else name in self.closed
        return "" if is_tag and name in BLOCK_TAGS else None

    def screened(self, found: re.Match[str], log: Log, line: int | None = None) -> str | None:
        """A match of `MARKUP` as it may go on: itself or nothing. `None` if it is only text."""
        if not (found["comment"] or _is_active(found) or self.is_tag(found)):
            return _without_own_tag(found, log) if found["name"].lower() in self.paired else None
        log.syntax.append(found[0])
        if _is_active(found):
            log.left_out.append(found[0])
        if found["comment"] or _is_active(found):
            return ""
        if _is_anchor(found):
            # People rarely close one, and it would then hold the rest of the section.
            return f"{found[0]}</a>"
        if line is None or found["end"] or found["name"].lower() not in BLOCK_TAGS:
            return found[0]
        name_end = found.end("name") - found.start()
        return f'{found[0][:name_end]} data-at="{line}"{found[0][name_end:]}'

    def screened_block(self, html: str, log: Log, line: int) -> str:
        """The same for each tag in a block of HTML that starts on `line`."""
        counted = 0

        def screened(found: re.Match[str]) -> str:
            nonlocal line, counted
            line, counted = line + html.count("\n", counted, found.start()), found.start()
            kept = None if found[0] == "<" else self.screened(found, log, line)
            return str(escape(found[0])) if kept is None else kept

        return re.sub(f"{MARKUP.pattern}|<", screened, html, flags=MARKUP.flags)


def attributes_of(tag: re.Match[str]) -> dict[str, str]:
    typed = re.findall(_ATTRIBUTE, tag["attributes"])
    return {k.lower(): unescape(v.strip().removeprefix("=").strip().strip("\"'")) for k, v in typed}


def _without_own_tag(tag: re.Match[str], log: Log) -> str:
    log.syntax.append(tag[0])
    attributes = attributes_of(tag)
    if attributes.keys() - {"class", "id", "style", "markdown"}:
        log.unknown_tags.append(tag[0])
    # The check for leaks must still see an attribute that would have hidden the text.
    return f"<span{tag['attributes']}></span>" if hiding_attribute(attributes) else ""


def _is_anchor(found: re.Match[str]) -> bool:
    names = {name.lower() for name, value in re.findall(_ATTRIBUTE, found["attributes"]) if value}
    return found["name"].lower() == "a" and bool(names & {"name", "id"}) and "href" not in names


def _is_active(found: re.Match[str]) -> bool:
    """Whether the element would run or fetch something."""
    name = (found["name"] or "").lower()
    return bool(found["active"]) or (name in _ACTIVE_AND_EMPTY and "=" in found["attributes"])


def line_of(element: Element, outer: int) -> int:
    """The index of the line where an element starts, or else `outer`."""
    typed = element.get("data-at", "")
    return int(typed) if typed.isdecimal() and len(typed) < 10 else outer


def raw_element(html: str) -> Element:
    """Holds typed HTML in a tree until `merge_raw_html` reads it."""

    # An entity must not spell one of the characters that carry tags through Markdown.
    def checked(found: re.Match[str]) -> str:
        number = int(found[1], 16) if found[1] else int(found[2])
        return "\ufffd" if number > 0x10FFFF or RESERVED.match(chr(number)) else found[0]

    return Element("raw", html=_ENTITY.sub(checked, html))


def merge_raw_html(root: Element) -> Element:
    """A tree in which typed tags are elements too.

    A tag may open in one block and close in another, so the whole is read as a browser would.
    """
    return root if root.find(".//raw") is None else parse_html(_cleaner().clean(_html_of(root)))


def _html_of(parent: Element) -> str:
    def written(item: Element | str) -> str:
        if isinstance(item, str):
            return str(escape(item))
        if item.tag == "raw":
            return item.attrib["html"]
        if item.tag == "tight":
            return "\n" + _html_of(item)
        if item.tag == "img":
            return element("img", {"alt": description_of(item), **item.attrib})
        return element(item.tag, item.attrib, _html_of(item))

    return "".join(map(written, content_of(parent)))


def description_of(picture: Element) -> str:
    """The words between a Markdown picture's brackets, or else its `alt`."""
    words = "".join(
        item if isinstance(item, str) else description_of(item) for item in content_of(picture)
    )
    return restore(words or picture.get("alt", ""))


@cache
def _cleaner() -> nh3.Cleaner:
    """Mends the nesting, and drops unknown elements. `elements` decides which attributes stay."""
    import nh3

    return nh3.Cleaner(
        tags=set(_KNOWN_TAGS),
        generic_attribute_prefixes={""},
        # Remote and inline pictures get this far so that they can be refused by name.
        url_schemes={"http", "https", "mailto", "tel", "data", "file"},
        link_rel=None,
    )
