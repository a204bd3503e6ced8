"""What most site generators add to Markdown: definitions, abbreviations, emoji, `[TOC]`, and
Markdown inside HTML."""

from __future__ import annotations

import re
from xml.etree.ElementTree import Element

from rulewright.document.dialects.definitions import (
    group_definitions,
    read_definition,
    read_property,
)
from rulewright.document.dialects.dialect import Dialect, Reading, SpanRule, elements_in
from rulewright.document.dialects.html_containers import read_html_container
from rulewright.document.dialects.typed_contents import mark_contents, without_typed_contents
from rulewright.document.markdown.blocks import BlockParser, MarkdownBlock
from rulewright.document.nodes import Content

_ABBREVIATION = re.compile(r" {0,3}\*\[[^\]]+\]:.*")
_CONTENTS = re.compile(r" {0,3}\[?\[_?toc_?\]\]? *", re.IGNORECASE)
_CONTAINERS = "div|section|aside|details|figure|center|article|blockquote"
_ICON_SETS = r"material-|fontawesome-|octicons-|simple-|lucide-|fa[srb]?_|ei_|gi_|df_|rpg_"
_ICON_CLASS = re.compile(r"(?:fa|ra|bi|gi|ei|mdi)-[\w-]+")


class Extras(Dialect):
    def read_line(self, text: str, parser: BlockParser) -> str | None:
        if _CONTENTS.fullmatch(text):
            mark_contents(parser)
            return ""
        # Its meaning only shows under a mouse.
        if _ABBREVIATION.fullmatch(text):
            return ""
        may_be_property = text.startswith("**") and not self.file.is_in_vault
        if may_be_property and read_property(text, parser) is not None:
            return ""
        rest = read_definition(text, parser, ": +")
        return read_html_container(text, parser, _CONTAINERS, "markdown") if rest is None else rest

    def change_blocks(self, root: MarkdownBlock, reading: Reading) -> None:
        group_definitions(root)

    def span_rules(self) -> list[SpanRule]:
        return [
            (rf":((?:{_ICON_SETS})[\w-]+):(?:\{{[^{{}}]*\}})?", _icon),
            (r"(?<![^\W_]):[a-z0-9+][\w+-]*:(?![^\W_])", _emoji),
        ]

    def change_elements(self, root: Element, reading: Reading) -> None:
        leave_out_icons(root, reading)

    def changed_tree(self, tree: Content, reading: Reading) -> Content:
        return without_typed_contents(tree)


def _icon(found: re.Match[str]) -> Element:
    return Element("span", {"data-icon": found[1]})


def _emoji(found: re.Match[str]) -> str | None:
    from emoji import emojize

    # `:100:` is more likely a part of a ratio.
    is_name = not found[0][1:-1].isdecimal()
    return made if is_name and (made := emojize(found[0], language="alias")) != found[0] else None


def leave_out_icons(root: Element, reading: Reading) -> None:
    """They are letters of a font that belongs to the other tool."""
    for element, line in elements_in(root):
        is_empty = element.tag in ("i", "span") and not (element.text or len(element))
        of_class = _ICON_CLASS.search(element.get("class", "")) if is_empty else None
        if name := element.get("data-icon") or (of_class and of_class[0]):
            hint = "type an emoji or a word, or place a picture"
            reading.cannot_print(f"the icon `{name}`", line, name, hint)
            reading.rewrite(element, line)
