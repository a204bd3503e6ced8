"""The callouts that Obsidian's themes add, such as the infobox of ITS."""

from __future__ import annotations

import re
from xml.etree.ElementTree import Element

from rulewright.document.dialects.dialect import Dialect, Reading, wrapper
from rulewright.document.dialects.stat_blocks import mark_as_monster, with_stat_blocks
from rulewright.document.markdown.blocks import MarkdownBlock
from rulewright.document.markdown.boxes import BoxSyntax, box_syntax
from rulewright.document.nodes import Content
from rulewright.sources.gm_marks import is_gm_title, suggests_gm

_INFOBOX = "data-infobox"
_BOXES = {"infobox": "sidebar", "aside": "sidebar", "metadata": "sidebar", "recite": "read-aloud"}
_ARRANGEMENT = re.compile(r"(?:multi-)?columns?|grid|masonry|cards|captions?|kanban|table|blank")
"""These only arrange what they hold, which our layout does."""


class ThemeCallouts(Dialect):
    def change_blocks(self, root: MarkdownBlock, reading: Reading) -> None:
        for block in root.walk():
            box = box_syntax(block) if block.kind == "quote" else None
            if box is None or reading.settings.kinds.kind(box.name):
                continue
            # One that may be meant as a secret stays as it is, for the check for leaks.
            if not (suggests_gm(box.options) or is_gm_title(box.title.strip())):
                reading.syntax.append((block.first, f"{box.name} {box.options}"))
                _translate(block, box)

    def change_elements(self, root: Element, reading: Reading) -> None:
        """An infobox is narrow in Obsidian, so its picture was never meant to fill a page."""
        boxes = (box for box in root.iter("aside") if _INFOBOX in box.attrib)
        for picture in (picture for box in boxes for picture in box.iter("img")):
            picture.attrib.setdefault("width", "40%")

    def changed_tree(self, tree: Content, reading: Reading) -> Content:
        return with_stat_blocks(tree)


def _translate(quote: MarkdownBlock, box: BoxSyntax) -> None:
    name, title = box.name.lower(), box.title.strip()
    if name == "statblocks":
        mark_as_monster(quote, title, box.content)
    elif name in _BOXES:
        quote.kind, quote.info, quote.closed = "div", f"{_BOXES[name]} {title}", True
        quote.attributes |= {_INFOBOX: "yes"} if name == "infobox" else {}
        quote.children = [_as_title(block) for block in box.content]
    elif _ARRANGEMENT.fullmatch(name):
        quote.kind, quote.info = "wrapper", "div"
        heading = [wrapper("p", quote, f"**{title}**")] if title else []
        quote.children = [*heading, *box.content]


def _as_title(block: MarkdownBlock) -> MarkdownBlock:
    """A heading in such a box is no section of the book."""
    if block.kind != "heading":
        return block
    return wrapper("p", block, *block.lines, classes="box-title")
