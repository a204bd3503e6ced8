"""HTML typed in a chapter: which angle brackets are tags, and what of them may be kept."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache
from html import escape

import nh3


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


_BLOCKS = _names(
    "address article aside blockquote caption center col colgroup dd details div dl dt figcaption "
    "figure footer h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section summary table tbody td "
    "tfoot th thead tr ul"
)
INLINE_TAGS = _names(
    "a abbr b bdi br cite code del dfn em i img ins kbd mark q rp rt ruby s samp small span strike "
    "strong sub sup time tt u var wbr"
)
_UNWRAPPED = _names("big body button font form html label nobr picture")
_ACTIVE = "applet|audio|canvas|embed|head|iframe|math|object|script|style|svg|template|video"
_ACTIVE_AND_EMPTY = _names(_ACTIVE.replace("|", " ") + " base frame input link meta source")
_NEEDS_NO_END = _names("br dd dt hr img li p wbr")
_TABLE_PARTS = _names("caption col colgroup tbody td tfoot th thead tr")
_BARE_ATTRIBUTES = _names("border controls hidden markdown noshade nowrap open reversed")

_ATTRIBUTE = r"""\s+([^\s"'=<>/]++)(\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s"'<>]++))?"""
_TAG = rf"<(?P<end>/?)(?P<name>[a-zA-Z][a-zA-Z0-9]*+)(?P<attributes>(?>(?:{_ATTRIBUTE})*))\s*+/?>"
TAG = re.compile(_TAG)
MARKUP = re.compile(
    r"(?P<comment><!--(?:(?!<!--).)*?-->)"
    rf"|<(?P<active>{_ACTIVE})\b(?:(?!<(?P=active)\b).)*?</(?P=active)\s*>|{_TAG}",
    re.DOTALL | re.IGNORECASE,
)

_ATTRIBUTES = {
    "*": {"class", "id", "lang", "dir", "style", "align", "data-at"},
    "a": {"href", "name", "data-note"},
    "abbr": {"title"},
    "img": {"src", "alt", "title", "width", "data-src", "data-note"},
    "ol": {"start", "type", "reversed"},
    "li": {"value"},
    "td": {"colspan", "rowspan"},
    "th": {"colspan", "rowspan", "scope"},
    "col": {"span"},
}
_STYLES = {"color", "background-color", "font-style", "font-weight", "font-variant", "width"}
_STYLES |= {"text-align", "text-decoration", "text-transform", "vertical-align"}
_STYLES |= {"page-break-after", "page-break-before", "break-after", "break-before"}


@dataclass(frozen=True)
class RawHtml:
    """`closed` names the elements that have an end tag in the file: `<time>` alone is text."""

    closed: tuple[str, ...]

    @classmethod
    def of(cls, text: str) -> RawHtml:
        names = {name.lower() for name in re.findall(r"</([a-zA-Z0-9]+)\s*>", text)}
        return cls(tuple(sorted(names | ({"!--"} if "-->" in text else set()))))

    def is_tag(self, found: re.Match[str]) -> bool:
        name = found["name"].lower()
        if name not in _BLOCKS and name not in INLINE_TAGS and name not in _UNWRAPPED:
            return False
        bare = {word for word, value in re.findall(_ATTRIBUTE, found["attributes"]) if not value}
        if _is_anchor(found):
            return True
        name = "table" if name in _TABLE_PARTS else name
        return bare <= _BARE_ATTRIBUTES and (name in _NEEDS_NO_END or name in self.closed)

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
        return "" if is_tag and name in _BLOCKS else None

    def screened(self, found: re.Match[str], line: int | None = None) -> str:
        """A match of `MARKUP` as it may go on: itself, nothing at all, or escaped as text."""
        if found["comment"] or left_out(found):
            return ""
        if not self.is_tag(found):
            return escape(found[0], quote=False)
        if _is_anchor(found):
            # People rarely close one, and it would then hold the rest of the section.
            return f"{found[0]}</a>"
        if line is None or found["end"] or found["name"].lower() not in _BLOCKS:
            return found[0]
        name_end = found.end("name") - found.start()
        return f'{found[0][:name_end]} data-at="{line}"{found[0][name_end:]}'


def _is_anchor(found: re.Match[str]) -> bool:
    names = {name.lower() for name, value in re.findall(_ATTRIBUTE, found["attributes"]) if value}
    return found["name"].lower() == "a" and bool(names & {"name", "id"}) and "href" not in names


def left_out(found: re.Match[str]) -> str | None:
    """The name of the element, if it would run or fetch something."""
    name = (found["active"] or found["name"] or "").lower()
    is_active = found["active"] or (name in _ACTIVE_AND_EMPTY and "=" in found["attributes"])
    return name if is_active else None


def _keep_attribute(_tag: str, name: str, value: str) -> str | None:
    fetches = name == "style" and re.search(r"\\|(?<!rgb)(?<!hsl)\(", value.lower())
    return None if fetches else value


@cache
def _cleaner() -> nh3.Cleaner:
    return nh3.Cleaner(
        tags=set(_BLOCKS | INLINE_TAGS),
        attributes=_ATTRIBUTES,
        attribute_filter=_keep_attribute,
        filter_style_properties=_STYLES,
        # Remote and inline pictures get this far so that they can be refused by name.
        url_schemes={"http", "https", "mailto", "tel", "data", "file"},
        link_rel=None,
    )


def sanitise(html: str) -> str:
    """Well-formed HTML with known elements and attributes alone."""
    return _cleaner().clean(html)
