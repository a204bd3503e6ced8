"""Leaves out what a brew's styles hide."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from rulewright.diagnostics import Span, fault
from rulewright.document.dialects.dialect import Reading, elements_in
from rulewright.sources.gm_marks import is_hiding_style

PAGE_NUMBER = "data-brew-page"
"""An attribute of each block at the top, for a style sheet that names a page."""

MAX_NESTING, MAX_SELECTORS = 5, 100
"""Of rules inside each other, and of the selectors of a rule that holds others."""

_STYLE_SHEET = re.compile(
    r"<style[^<>]*>(.*?)(?:</style|\Z)"
    r"|^ {0,3}(?:`{3,}|~{3,})[^\S\n]*css\b[^\n]*(.*?)(?:^ {0,3}(?:```|~~~)|\Z)",
    re.DOTALL | re.MULTILINE | re.IGNORECASE,
)
_NO_HEIGHT = re.compile(r"(?i)(?:max-)?height\s*:")
_DRAWN_LETTERS = re.compile(r"(?i)background-clip|text-stroke|text-shadow")
# The elements and classes that the other tool puts around a brew's own.
_OTHER_TOOLS_PARTS = re.compile(
    r"(?:(?<![\w.#-])(?:html|body)|\.brewRenderer|\.columnWrapper)\s+(?:>\s*)?"
    r"|\.(?:inline-)?block(?=\.)"
)
_ONE_PAGE = re.compile(r"#p\d+")


def without_comments(css: str) -> str:
    return re.sub(r"(?s)/\*.*?(?:\*/|\Z)", "", css)


def hides(style: str) -> bool:
    """Text still shows if it overflows a box with no height, or has an outline but no colour."""
    if "overflow" not in style:
        style = _NO_HEIGHT.sub("unused:", style)
    if _DRAWN_LETTERS.search(style):
        style = style.replace("transparent", "")
    return is_hiding_style(style)


class HidingRules:
    def __init__(self, source: str, path: str) -> None:
        css = without_comments(" ".join(map("".join, _STYLE_SHEET.findall(source))))
        found = _hiding_selectors(css, parents=[""], depth=0) if is_hiding_style(css) else ()
        try:
            self.selectors = [_OTHER_TOOLS_PARTS.sub("", selector) for selector in found]
        except RecursionError as error:
            raise fault("this file's style sheet is nested too deep", Span(path, 1)) from error

    @property
    def names_pages(self) -> bool:
        return any(map(_ONE_PAGE.search, self.selectors))

    def leave_out(self, root: Element, reading: Reading) -> None:
        matched = set(self._matched(root)) if self.selectors else set()
        for element, line in elements_in(root):
            # An empty element has nothing to hide, and may mark a cover or a monster.
            has_content = len(element) or (element.text or "").strip() or element.tag == "img"
            if hides(element.get("style", "")) or (element in matched and has_content):
                reading.rewrite(element, line)

    def _matched(self, root: Element) -> Iterator[Element]:
        import cssselect2

        pages = cssselect2.ElementWrapper.from_xml_root(_in_pages(root))
        for typed in self.selectors:
            selectors: list[Any] = []
            with suppress(cssselect2.SelectorError, RecursionError):
                selectors = cssselect2.compile_selector_list(typed)
            for element in (found.etree_element for found in pages.query_all(*selectors)):
                if element.tag != "brew-page":
                    yield element
                # We have only a part of the brew, so `.page:last-child` would match wrongly.
                elif _ONE_PAGE.search(typed):
                    yield from element.iter()


def _hiding_selectors(css: Any, parents: list[str], depth: int) -> Iterator[str]:
    """`css` is a sheet, or the content of a rule that has the selectors `parents`."""
    import tinycss2

    items = tinycss2.parse_blocks_contents(css, skip_comments=True, skip_whitespace=True)
    style = ";".join(item.serialize() for item in items if item.type == "declaration")
    if hides(style):
        yield from filter(None, parents)
    for rule in items if depth < MAX_NESTING else ():
        if rule.type == "at-rule" and rule.content:
            yield from _hiding_selectors(rule.content, parents, depth + 1)
        elif rule.type == "qualified-rule":
            # Each by itself, so that one which we cannot read does not spoil the others.
            runs = groupby(rule.prelude, lambda token: token == ",")
            own = [tinycss2.serialize(run).strip() for is_comma, run in runs if not is_comma]
            whole = [_nested(parent, each) for parent in parents[:MAX_SELECTORS] for each in own]
            yield from _hiding_selectors(rule.content, whole, depth + 1)


def _nested(parent: str, selector: str) -> str:
    return selector.replace("&", parent, 1) if "&" in selector else f"{parent} {selector}".strip()


def _in_pages(root: Element) -> Element:
    """The same elements, inside those that the other tool gives each page."""
    pages, number = Element("pages", {"class": "pages"}), None
    for block in root:
        if block.get(PAGE_NUMBER, number or "0") != number:
            number = block.get(PAGE_NUMBER, "0")
            SubElement(pages, "brew-page", {"class": "page phb gmb", "id": f"p{number}"})
        pages[-1].append(block)
    return pages
