"""An SVG picture with only what it shows: no hidden layers, notes or editor's data."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from rulewright.pictures.cleaning.svg_state import HREF
from rulewright.pictures.cleaning.svg_styles import inline_styles, opacity_of, style_of
from rulewright.pictures.cleaning.svg_visibility import unseen_elements

_SVG, _XHTML = "http://www.w3.org/2000/svg", "http://www.w3.org/1999/xhtml"
_XLINK, _XML = "http://www.w3.org/1999/xlink", "http://www.w3.org/XML/1998/namespace"
_DEFINITION = re.compile(r"defs|symbol|clipPath|mask|pattern|marker|filter|(linear|radial)Gradient")
_TEXT = re.compile(r"text|tspan|textPath")
_KEPT = re.compile(
    rf"{_DEFINITION.pattern}|{_TEXT.pattern}|svg|g|a|switch|use|image|foreignObject|style|stop"
    r"|path|rect|circle|ellipse|line|polyline|polygon|fe[A-Z]\w+"
)
# draw.io keeps its whole document, hidden layers included, in `content`.
_NOTE = re.compile(r"class|content|name|label|title|role|(data|aria)-.*|\{.*")
_REFERENCE = re.compile(r"""url\(\s*["']?(#[^"')\s]+)""")


def clean_svg(data: bytes, clean_url: Callable[[str], str]) -> bytes:
    """`clean_url` cleans each picture that this one holds."""
    root = ElementTree.fromstring(data)  # The parser drops comments.
    inline_styles(root)
    _drop_notes(root, clean_url)
    named = {f"#{e.get('id')}": e for e in reversed(list(root.iter())) if "id" in e.attrib}
    off = set(_switched_off(root))
    undrawn = off | unseen_elements(root, named, off)
    undrawn |= {element for element in root.iter() if _DEFINITION.fullmatch(element.tag)}
    needed = _needed(root, named, undrawn, off)
    needed |= {style for style in root.iter("style") if style.text}
    _prune(root, undrawn | set(root.iter("style")), needed)
    for element in root.iter():
        if element not in needed:
            element.attrib.pop("id", None)
    root.attrib |= {"xmlns": _SVG, "xmlns:xlink": _XLINK}
    return ElementTree.tostring(root, "unicode").encode()


def _drop_notes(element: Element, clean_url: Callable[[str], str]) -> None:
    """Keeps what can draw, and takes the namespaces off its names."""
    is_html = element.tag.startswith(f"{{{_XHTML}}}")
    element.tag = element.tag.rpartition("}")[2]
    address = element.attrib.pop("href", "") or element.get(f"{{{_XLINK}}}href", "")
    element.attrib = {
        name.replace(f"{{{_XML}}}", "xml:"): value
        for name, value in element.attrib.items()
        if name in (f"{{{_XML}}}space", f"{{{_XML}}}lang") or not _NOTE.fullmatch(name)
    }
    if address.startswith(("#", "http:", "https:") if element.tag == "a" else ("#", "data:")):
        element.set(HREF, clean_url(address) if address.startswith("data:") else address)
    if element.get("src", "").startswith("data:"):
        element.set("src", clean_url(element.attrib["src"]))
    if is_html:
        element.set("xmlns", _XHTML)
    for index, child in reversed(list(enumerate(element))):
        namespace, _, tag = child.tag.lstrip("{").rpartition("}")
        is_inside_html = namespace == _XHTML and (is_html or element.tag == "foreignObject")
        if is_inside_html or (namespace in ("", _SVG) and _KEPT.fullmatch(tag)):
            _drop_notes(child, clean_url)
        else:
            _remove(element, index)
    if not is_html and element.tag not in ("a", "style") and not _TEXT.fullmatch(element.tag):
        element.text = None
        for child in element:
            child.tail = None


def _switched_off(parent: Element) -> Iterator[Element]:
    """What is hidden wherever it is drawn."""
    for element in parent:
        style = style_of(element)
        is_clear = opacity_of(style, "opacity") <= 0 and parent.tag != "clipPath"
        is_invisible = style.get("visibility") in ("hidden", "collapse") and not any(
            style_of(inner).get("visibility") == "visible" for inner in element.iter()
        )
        if style.get("display", "").lower() == "none" or is_clear or is_invisible:
            yield element
        yield from _switched_off(element)


def _needed(
    root: Element, named: dict[str, Element], undrawn: set[Element], off: set[Element]
) -> set[Element]:
    """All that the drawn elements refer to, directly or through each other."""
    needed: set[Element] = set()
    waiting = [root]
    while waiting:
        element = waiting.pop()
        waiting += [child for child in element if child not in undrawn]
        names = _REFERENCE.findall(" ".join(v for k, v in element.attrib.items() if k != HREF))
        for name in [*names, element.get(HREF, "")] if element.tag != "a" else names:
            target = named.get(name)
            draws_nothing = element.tag == "use" and target in off and target.tag != "symbol"
            if target is not None and target not in needed and not draws_nothing:
                needed.add(target)
                waiting.append(target)
    return needed


def _prune(parent: Element, undrawn: set[Element], needed: set[Element]) -> None:
    """Replace each undrawn element with a `defs` of those parts of it that others need."""
    for index, child in reversed(list(enumerate(parent))):
        kept = list(_outermost(child, needed)) if child in undrawn else [child]
        for element in kept:
            _prune(element, undrawn, needed)
        if not kept:
            _remove(parent, index)
        elif child in undrawn:
            parent[index] = Element("defs")
            parent[index].extend(kept)


def _outermost(element: Element, wanted: set[Element]) -> Iterator[Element]:
    if element in wanted:
        yield element
    else:
        for child in element:
            yield from _outermost(child, wanted)


def _remove(parent: Element, index: int) -> None:
    """Removes a child, but not the text that follows it."""
    child = parent[index]
    if index:
        parent[index - 1].tail = (parent[index - 1].tail or "") + (child.tail or "")
    else:
        parent.text = (parent.text or "") + (child.tail or "")
    del parent[index]
