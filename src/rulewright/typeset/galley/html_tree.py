"""Parses HTML with Lexbor, which is several times as quick as WeasyPrint's own parser."""

from __future__ import annotations

from typing import Any
from xml.etree.ElementTree import Element, SubElement

from selectolax.lexbor import LexborHTMLParser, LexborNode

_FOREIGN_ROOTS = {
    "svg": "{http://www.w3.org/2000/svg}",
    "math": "{http://www.w3.org/1998/Math/MathML}",
}
_HOLDS_HTML = ("foreignObject", "desc", "title")
_PREFIXES = {
    "xlink": "{http://www.w3.org/1999/xlink}",
    "xml": "{http://www.w3.org/XML/1998/namespace}",
    "xmlns": "{http://www.w3.org/2000/xmlns/}",
}


def parse_html(html: str) -> Element:
    """The tree that WeasyPrint would make, without its comments."""
    top = LexborHTMLParser(html).root
    assert top is not None
    root = Element("html", _attributes(top, ""))
    _add_children(root, top, "")
    return root


def _add_children(parent: Element, node: LexborNode, namespace: str) -> None:
    last = None
    for child in node.iter(include_text=True):
        tag: Any = child.tag
        if tag == "-text":
            if last is None:
                parent.text = f"{parent.text or ''}{child.text_content}"
            else:
                last.tail = f"{last.tail or ''}{child.text_content}"
        elif child.is_element_node:
            own = namespace or _FOREIGN_ROOTS.get(tag, "")
            last = SubElement(parent, own + tag, _attributes(child, own))
            _add_children(last, child, "" if tag in _HOLDS_HTML else own)


def _attributes(node: LexborNode, namespace: str) -> dict[str, str]:
    found = node.attributes.items()
    return {_qualified(name) if namespace else name: value or "" for name, value in found}


def _qualified(name: str) -> str:
    prefix, _, local = name.partition(":")
    return _PREFIXES[prefix] + (local or prefix) if prefix in _PREFIXES else name
