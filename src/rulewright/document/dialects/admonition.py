"""Obsidian's Admonition plug-in, whose boxes are fences such as `ad-note`."""

from __future__ import annotations

import re

from rulewright.document.dialects.dialect import Dialect, Reading
from rulewright.document.dialects.stat_blocks import mark_as_monster, with_stat_blocks
from rulewright.document.markdown.blocks import BlockParser, MarkdownBlock, indent_of
from rulewright.document.nodes import Content
from rulewright.sources.gm_marks import is_gm_title

_FENCE = re.compile(r" {0,3}(`{3,}|~{3,}) ?ad-([\w-]+) *")
_WITHOUT_FENCE = re.compile(r" {0,3}(?:!!!|\?\?\?\+?) ad-([\w-]+)(.*)")
_END = "--- admonition"
_SETTING = re.compile(r" *(title|collapse|icon|color|metadata):(.*)")


class Admonition(Dialect):
    _opened: MarkdownBlock | None = None

    def read_line(self, text: str, parser: BlockParser) -> str | None:
        box, bare = parser.container, text.strip(" ")
        if found := _FENCE.fullmatch(text):
            self._opened = parser.enter("div", found[2], closer=found[1])
        elif found := _WITHOUT_FENCE.fullmatch(text):
            is_indented = parser.has_indented_body(text)
            indent, closer = (indent_of(text) + 2, "") if is_indented else (0, _END)
            self._opened = parser.enter("div", found[1] + found[2], indent, closer)
            self._opened.closed = is_indented
        elif box is self._opened and not box.children and (found := _SETTING.fullmatch(text)):
            if found[1] == "title":
                box.info = f"{box.info.split()[0]} {found[2].strip()}"
            elif found[1] == "metadata":
                box.attributes["class"] = found[2].replace(",", " ")
        else:
            may_close = bare[0] in "`~" or bare == _END
            return "" if may_close and _close(parser, bare) else None
        return ""

    def change_blocks(self, root: MarkdownBlock, reading: Reading) -> None:
        """Converters put a monster's Markdown in an `ad-statblock`."""
        for box in root.walk():
            name, _, title = box.info.partition(" ")
            is_fence = box.kind == "div" and box.closed and box.closer.startswith(("`", "~"))
            if is_fence and name == "statblock" and not is_gm_title(title):
                mark_as_monster(box, title, box.children)

    def changed_tree(self, tree: Content, reading: Reading) -> Content:
        return with_stat_blocks(tree)


def _close(parser: BlockParser, marks: str) -> bool:
    """A longer fence closes a shorter one too."""
    closer = next((block.closer for block in parser.open[::-1] if block.closer), "")
    is_longer = closer and marks.startswith(closer) and not marks[len(closer) :].strip(closer[0])
    return bool(is_longer) and parser.close(closer)
