"""Definition lists, in which a term is followed by lines that start with a mark."""

from __future__ import annotations

import re

from rulewright.document.dialects.dialect import wrapper
from rulewright.document.markdown.blocks import BlockParser, MarkdownBlock, indent_of

PROPERTY = "property"
"""The class of a line that is a name and a value, such as "**Speed** 30 feet"."""
# A name that starts no other block, and then two colons that are not in code.
_PROPERTY = re.compile(r" {0,3}((?![-+*] |\d+[.)] |[#>|<:])(?:`[^`]*`|[^`])+?)::(?!:)(.*)")


def read_property(text: str, parser: BlockParser) -> str | None:
    """A `LineRule` for `Speed :: 30 feet`."""
    is_row = parser.leaf and parser.leaf.kind == "table" and "|" in text
    if "::" not in text or is_row or not (found := _PROPERTY.fullmatch(text)):
        return None
    name = found[1].strip()
    name = name if not name or re.search(r"[*_<{]", name) else f"**{name}**"
    parser.start("wrapper", "p", text=f"{name} {found[2].strip()}").attributes["class"] = PROPERTY
    return ""


def read_definition(text: str, parser: BlockParser, mark: str) -> str | None:
    """A `LineRule`. `mark` is a pattern."""
    previous, opening = parser.previous, re.compile(rf" {{0,3}}{mark}(?=\S)")
    if previous is None or (previous.kind != "paragraph" and not _is_definition(previous)):
        return None
    if found := opening.match(text):
        definition = parser.enter("wrapper", "dd", indent=indent_of(text) + 2)
        definition.margin = found.end() - definition.indent
        return text[found.end() :]
    if _is_definition(previous) and opening.match(parser.next_line.lstrip(">")):
        # This is the next term, and not more of the definition above.
        parser.leaf = None
    return None


def group_definitions(root: MarkdownBlock) -> None:
    """Makes a list of each run of definitions, with the paragraphs that hold their terms."""
    for parent in [block for block in root.walk() if block.info != "dl"]:
        grouped: list[MarkdownBlock] = []
        for block in parent.children:
            if not _is_definition(block):
                grouped.append(block)
                continue
            terms = _terms(grouped.pop()) if grouped[-1].kind == "paragraph" else []
            if not grouped or (grouped[-1].kind, grouped[-1].info) != ("wrapper", "dl"):
                grouped.append(wrapper("dl", terms[0] if terms else block))
            grouped[-1].children += [*terms, block]
            grouped[-1].last = block.last
        parent.children = grouped


def _terms(paragraph: MarkdownBlock) -> list[MarkdownBlock]:
    terms = [wrapper("dt", paragraph, line.strip()) for line in paragraph.lines or [""]]
    terms[0].definitions = paragraph.definitions
    return terms


def _is_definition(block: MarkdownBlock) -> bool:
    return (block.kind, block.info) == ("wrapper", "dd")
