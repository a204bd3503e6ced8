"""Jekyll's Markdown, kramdown, with the callouts of Just the Docs and Minimal Mistakes."""

from __future__ import annotations

import re
from dataclasses import replace

from rulewright.document.dialects.attribute_lists import span_attributes
from rulewright.document.dialects.dialect import Dialect, Reading, SpanRule
from rulewright.document.dialects.table_rules import read_loose_rule
from rulewright.document.dialects.typed_contents import CONTENTS, without_typed_contents
from rulewright.document.markdown.blocks import BlockParser, MarkdownBlock, split_row
from rulewright.document.nodes import Callout, Content, HtmlElement, Node, Paragraph, rewrite
from rulewright.document.tags.tag_scanner import Macro

_COMMENT = re.compile(r"\{::comment\}(?:.*?(?P<end>\{:/(?:comment)?\}))?", re.DOTALL)
_EXTENSION = re.compile(r"\{::(?:nomarkdown|options)[^{}]*\}|\{:/(?:nomarkdown)?\}")
_CONTENTS = re.compile(r" {0,3}\{: ?toc ?\} *")
_ROW = re.compile(r"\|[^|]+\|.")
_ROW_GROUP = re.compile(r" {0,3}\|(?=.*(?:---|===))[-=|:+ ]+")
_CALLOUT = re.compile(
    r"(?:notice--)?(?P<kind>note|notice|warning|important|tip|highlight|new|example|info|caution"
    r"|danger|success|primary)(?P<has_title>-title)?"
)
_UNTITLED = {"notice": "sidebar", "highlight": "sidebar", "primary": "sidebar"}


class Kramdown(Dialect):
    macro_start = r"\{:[:/]"

    def macro_at(self, source: str, start: int) -> Macro | None:
        if (found := _COMMENT.match(source, start)) and not found["end"]:
            error = "this comment does not end, so its text is not hidden"
            return Macro(len(source), error=error, hint="end it with `{:/comment}`")
        found = found or _EXTENSION.match(source, start)
        return Macro(found.end()) if found else None

    def read_line(self, text: str, parser: BlockParser) -> str | None:
        if _CONTENTS.fullmatch(text) and parser.previous:
            parser.previous.attributes["class"] = CONTENTS
            return ""
        # A lone `^` ends a list.
        is_end_mark = text.strip(" ") == "^" and self.file.is_jekyll_page
        return "" if is_end_mark else read_loose_rule(text, parser)

    def change_blocks(self, root: MarkdownBlock, reading: Reading) -> None:
        """A table needs no header, and may have rules between its groups of rows."""
        for block in root.walk() if self.file.is_jekyll_page else ():
            is_rows = block.lines and all(_ROW.match(line) for line in block.lines)
            if block.kind == "paragraph" and is_rows:
                width = max(len(split_row(line)) for line in block.lines)
                block.kind, block.lines = "table", ["| " * width + "|", "|-" * width, *block.lines]
            if block.kind == "table":
                block.lines[2:] = (row for row in block.lines[2:] if not _ROW_GROUP.fullmatch(row))

    def span_rules(self) -> list[SpanRule]:
        start = "" if self.file.is_jekyll_page else r"(?<=\S)"
        return [(start + r"\{: ?([.#\w][^{}\n]*)\}", span_attributes)]

    def changed_tree(self, tree: Content, reading: Reading) -> Content:
        def boxed(node: Node) -> Content | None:
            is_text = isinstance(node, Paragraph) or getattr(node, "tag", "") == "blockquote"
            classes = (name for name in node.classes if name not in self.file.own_classes)
            found = next(filter(None, map(_CALLOUT.fullmatch, classes)), None)
            return (_callout(node, found, reading),) if is_text and found else None

        tree = without_typed_contents(tree)
        return rewrite(tree, boxed) if self.file.is_jekyll_page else tree


def _callout(node: Node, found: re.Match[str], reading: Reading) -> Node:
    name, kinds = _UNTITLED.get(found["kind"], found["kind"]), reading.settings.kinds
    blocks = node.children if isinstance(node, HtmlElement) else (replace(node, attributes={}),)
    if found["has_title"] and blocks and isinstance(first := blocks[0], Paragraph):
        blocks = (replace(first, attributes={"class": "box-title"}), *blocks[1:])
    elif (title := kinds.title(name)) and not found[0].startswith("notice"):
        blocks = (Paragraph((title,), {"class": "box-title"}, node.span), *blocks)
    attributes = {"class": kinds.classes(name)} | ({"id": node.id} if node.id else {})
    return Callout(blocks, attributes, node.span)
