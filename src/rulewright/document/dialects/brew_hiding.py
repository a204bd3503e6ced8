"""Leaves out what a brew's styles hide."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from rulewright.document.dialects.dialect import Reading, elements_in
from rulewright.sources.gm_marks import is_hiding_style

PAGE_NUMBER = "data-brew-page"
"""An attribute of each block at the top, for a style sheet that names a page."""

_STYLE_SHEET = re.compile(
    r"<style[^<>]*>(.*?)(?:</style>|\Z)|^```css\n(.*?)(?:^```|\Z)", re.DOTALL | re.MULTILINE
)
_NO_HEIGHT = re.compile(r"(?i)(?:max-)?height *:")
_DRAWN_LETTERS = re.compile(r"(?i)background-clip|text-stroke|text-shadow")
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
    def __init__(self, source: str) -> None:
        css = without_comments(" ".join(map("".join, _STYLE_SHEET.findall(source))))
        rules = (rule.rpartition("{") for rule in css.split("}"))
        # What stands before another brace is an at-rule, such as `@media print`.
        self.selectors = [
            re.split("[{;]", start)[-1].strip() for start, _, style in rules if hides(style)
        ]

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


def _in_pages(root: Element) -> Element:
    """The same elements, inside those that the other tool gives each page."""
    pages, number = Element("pages", {"class": "pages"}), None
    for block in root:
        if block.get(PAGE_NUMBER, number or "0") != number:
            number = block.get(PAGE_NUMBER, "0")
            SubElement(pages, "brew-page", {"class": "page phb gmb", "id": f"p{number}"})
        pages[-1].append(block)
    return pages
