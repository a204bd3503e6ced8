"""Emphasis and links in a table's cells, which are never run as Jinja or as HTML."""

from __future__ import annotations

import re
from functools import lru_cache
from xml.etree.ElementTree import Element, SubElement

from markupsafe import Markup, escape

from rulewright.render.prose.quotes import curl_quotes
from rulewright.render.prose.tokens import RESERVED, protect, restore_in_html
from rulewright.render.prose.tree import inner_html, parse_sanitised, plain_text

WEB_ADDRESS = re.compile(r"https?://|mailto:|tel:", re.IGNORECASE)
_MAY_HOLD_MARKUP = re.compile(r"[\\`*_\[<\n@]|~~|://|www\.")


def cell_html(text: str) -> Markup:
    """A link to a place in the book stays inert until a manuscript resolves its `data-link`."""
    if not _MAY_HOLD_MARKUP.search(text):
        return escape(str(text))
    # A cell prints as typed, `&amp;` included.
    return _converted(RESERVED.sub(" ", text).replace("&", protect("&")))


def line_html(text: str, quotes: str) -> Markup:
    """The same for a title or a note, whose quotes are curled like those of the prose."""
    if _MAY_HOLD_MARKUP.search(text) or re.search("['\"&]", text):
        return _converted(RESERVED.sub(" ", text), quotes)
    return escape(str(text))


def cell_text(text: str) -> str:
    return plain_text(cell_html(text))


@lru_cache(maxsize=2**14)
def _converted(text: str, quotes: str = "") -> Markup:
    from rulewright.render.prose.markdown.inline import Inlines
    from rulewright.render.prose.markdown.raw_html import sanitise

    source = Element("div")
    SubElement(source, "span").text = text.strip()
    cell = parse_sanitised(sanitise(restore_in_html(Inlines(keep_lines=True).html(source))))[0]
    for link in list(cell.iter("a")):
        if not WEB_ADDRESS.match(target := link.get("href", "")):
            link.tag, link.attrib = "span", {"data-link": target}
    if quotes:
        curl_quotes(cell, quotes)
    return Markup(inner_html(cell))
