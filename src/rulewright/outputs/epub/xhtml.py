"""Makes a page valid XHTML. An EPUB allows none of the slips that a browser forgives."""

from __future__ import annotations

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement

from markupsafe import escape

from rulewright.document.writers.html import VOID_TAGS
from rulewright.outputs.epub.addresses import plain_id, valid_address

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


_HEADINGS = _names("h1 h2 h3 h4 h5 h6")
_INLINE = _names(
    "a abbr b bdi br cite code del dfn em i img ins kbd mark q ruby s samp small span strong sub "
    "sup svg u var wbr"
)
_SECTIONS = _HEADINGS | _names("aside header nav section")
_BLOCKS = _SECTIONS | _names("blockquote div dl figure hr ol p pre table ul")
_HOLDS_LINE = (_INLINE - {"a"}) | _HEADINGS | _names("p pre rp rt")
_PARENTS = {
    "li": _names("ol ul"),
    "tr": _names("table thead tbody tfoot"),
    "figcaption": _names("figure"),
    **dict.fromkeys(["dt", "dd"], _names("dl")),
    **dict.fromkeys(["td", "th"], _names("tr")),
    **dict.fromkeys(["rp", "rt"], _names("ruby")),
    **dict.fromkeys(["caption", "thead", "tbody", "tfoot"], _names("table")),
}
_BARRED_INSIDE = {
    "a": _names("a"),
    "dfn": _names("dfn"),
    "ruby": _names("ruby"),
    "header": _names("header"),
    "caption": _names("table"),
    **dict.fromkeys(["th", "dt"], _SECTIONS),
}
_CHILDREN = {
    "dl": r"((dt )+(dd )+)*",
    "table": r"(caption )?(thead )?((tbody )*|(tr )+)(tfoot )?",
    "tr": r"(t[dh] )*",
    "figure": r"(figcaption )?((?!figcaption)\S+ )*|((?!figcaption)\S+ )*figcaption ",
    "ruby": r"((?!r[pt] )\S+ (?:(?!r[pt] )\S+ )*+((rt )+|rp (rt rp )+))+",
    **dict.fromkeys(["thead", "tbody", "tfoot"], r"(tr )*"),
}
"""What the names of an element's children must match. Text is `#`."""
_TABLE_ORDER = {"caption": 0, "thead": 1, "tfoot": 3}
_UNSEEN = _names("col colgroup script style template")

_ANY, _COUNT, _INTEGER = r"(?s:.*)", r"[1-9][0-9]{0,2}", r"-?[0-9]{1,9}"
_COMMON = {
    "id": ".+",
    "class": r".*\S.*",
    "title": _ANY,
    "lang": r"[A-Za-z]{2,8}(-[A-Za-z0-9]{1,8})*",
    "dir": "ltr|rtl|auto",
    "aria-label": _ANY,
    "aria-hidden": "true",
    "role": r"doc-[a-z]+",
    "epub:type": r"[a-z -]+",
}
_CELL = {"colspan": _COUNT, "rowspan": _COUNT}
_ATTRIBUTES = {
    "img": {"src": r"pictures/\S+", "alt": _ANY, "data-width": "[0-9]+"},
    "nav": {"hidden": "hidden"},
    "ol": {"start": _INTEGER, "type": "[1aAiI]"},
    "li": {"value": _INTEGER},
    "td": _CELL,
    "th": _CELL | {"scope": "row|col|rowgroup|colgroup"},
}
_SHAPES = _names("svg a g title path rect circle ellipse line polyline polygon text tspan image")
_SHAPE_ATTRIBUTE = re.compile(
    r"id|class|aria-label|role|viewBox|d|points|[cr]?[xy][12]?|r|width|height|transform|opacity"
    r"|(fill|stroke)(-[a-z]+)?|font-(family|size|style|weight)|text-anchor|pointer-events"
)


def to_xhtml(body: Element) -> str:
    """A page's `body`, mended and written out. No text is lost."""
    _mend_children(body, is_line=False, barred=frozenset())
    body.attrib = _attributes(body, None)
    seen: set[str] = set()
    for element in body.iter():
        # A divided table repeats some of its cells.
        if (id := element.attrib.pop("id", "")) and id not in seen:
            element.set("id", plain_id(id))
            seen.add(id)
    return NOT_XML.sub("", "".join(_written(body)))


def _mend_children(parent: Element, is_line: bool, barred: frozenset[str]) -> None:
    """`is_line` says that they may not be blocks."""
    for child in list(parent):
        if child.tag == "svg":
            _mend_drawing(child, may_link="a" not in barred)
            continue
        if child.tag in _UNSEEN or (child.tag == "img" and "src" not in _attributes(child, parent)):
            _remove(parent, child)
            continue
        _put_in_order(child)
        was_block = child.tag not in (*_INLINE, "rp", "rt", "time")
        if not _is_allowed(child, parent, is_line, barred):
            child.tag = "div" if was_block and not is_line else "span"
        child.attrib = _attributes(child, parent)
        if was_block and child.tag == "span":
            child.set("style", "display: block")
        holds_line = child.tag in _HOLDS_LINE or (is_line and child.tag == "a")
        _mend_children(child, holds_line, barred | _BARRED_INSIDE.get(child.tag, frozenset()))


def _is_allowed(element: Element, parent: Element, is_line: bool, barred: frozenset[str]) -> bool:
    if element.tag in barred or not _has_fit_children(element):
        return False
    if element.tag in _PARENTS:
        return parent.tag in _PARENTS[element.tag]
    return element.tag in _INLINE or (element.tag in _BLOCKS and not is_line)


def _has_fit_children(element: Element) -> bool:
    if element.tag not in _CHILDREN:
        return True
    names = ["# "] * _has_words(element.text)
    for child in (child for child in element if child.tag not in _UNSEEN):
        names += [f"{child.tag} ", *["# "] * _has_words(child.tail)]
    # A row that had to become a `div` would be out of place in its table, and so on upwards.
    is_grid = element.tag in _PARENTS["tr"]
    parts = (child for child in element if is_grid and child.tag != "caption")
    is_fit = re.fullmatch(_CHILDREN[element.tag], "".join(names))
    return bool(is_fit) and all(map(_has_fit_children, parts))


def _has_words(text: str | None) -> bool:
    return bool(text and text.strip(" \t\r\n"))


def _put_in_order(element: Element) -> None:
    """Mend what can be mended and still look as it did."""
    if element.tag == "table":
        for extra in *element.findall("thead")[1:], *element.findall("tfoot")[:-1]:
            extra.tag = "tbody"
        element[:] = sorted(element, key=lambda child: _TABLE_ORDER.get(child.tag, 2))
    elif element.tag in _PARENTS["li"]:
        _gather_in_items(element)


def _gather_in_items(items: Element) -> None:
    """What stands between a list's items joins the item before it."""
    content, items[:] = list(items), []
    if _has_words(items.text) or (content and content[0].tag != "li"):
        SubElement(items, "li").text, items.text = items.text, None
    for child in content:
        (items if child.tag == "li" else items[-1]).append(child)
        if child.tag == "li" and _has_words(child.tail):
            SubElement(child, "div").text, child.tail = child.tail, None


def _attributes(element: Element, parent: Element | None) -> dict[str, str]:
    allowed = _COMMON | _ATTRIBUTES.get(element.tag, {})
    kept = {k: v for k, v in element.items() if k in allowed and re.fullmatch(allowed[k], v)}
    if element.tag == "a" and (address := valid_address(element.get("href", ""))):
        kept["href"] = address
    if "data-width" in kept:
        kept["width"] = kept.pop("data-width")
    if "lang" in kept:
        kept["xml:lang"] = kept["lang"]
    if parent is not None and parent.tag == "ul":
        kept.pop("value", None)
    return {"alt": ""} | kept if element.tag == "img" else kept


def _mend_drawing(drawing: Element, may_link: bool) -> None:
    for parent in list(drawing.iter()):
        for child in (child for child in list(parent) if child.tag not in _SHAPES):
            _remove(parent, child)
    for shape in drawing.iter():
        address = valid_address(shape.get("href") or shape.get("src", ""))
        shape.attrib = {k: v for k, v in shape.items() if _SHAPE_ATTRIBUTE.fullmatch(k)}
        if shape.tag == "a" and not (may_link and address):
            shape.tag = "g"
        elif address:
            shape.set("xlink:href", address)
        if shape.tag == "a":
            shape.set("xlink:title", shape.findtext("title", ""))
        # A night mode would give it the colour of the page's text, whatever it is drawn on.
        if shape.tag == "text" and re.fullmatch(r"#?\w+", shape.get("fill", "")):
            shape.set("style", f"fill: {shape.get('fill')} !important")
    drawing.set("direction", "ltr")  # Or its labels would change ends in a right-to-left book.
    drawing.set("xmlns", "http://www.w3.org/2000/svg")
    if any("xlink:href" in shape.attrib for shape in drawing.iter()):
        drawing.set("xmlns:xlink", "http://www.w3.org/1999/xlink")


def _remove(parent: Element, child: Element) -> None:
    """Remove an element, but not the text that follows it."""
    index = list(parent).index(child)
    if index:
        parent[index - 1].tail = (parent[index - 1].tail or "") + (child.tail or "")
    else:
        parent.text = (parent.text or "") + (child.tail or "")
    del parent[index]


def _written(element: Element) -> Iterator[str]:
    """Only a void element is closed in its own tag, since some e-readers parse a page as HTML."""
    attributes = "".join([f' {name}="{escape(value)}"' for name, value in element.items()])
    if element.tag in VOID_TAGS:
        yield f"<{element.tag}{attributes}/>"
        return
    yield f"<{element.tag}{attributes}>{escape(element.text or '')}"
    for child in element:
        yield from _written(child)
        yield escape(child.tail or "")
    yield f"</{element.tag}>"
