"""Where Markdown's blocks start and end, by GitHub's rules, and on which lines.

Python-Markdown's own block parser wants blank lines and four-space nesting, and keeps no lines.
markdown-it-py's takes over four times as long as this one.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from rulewright.document.markdown.links import LinkDefinition, definition_at
from rulewright.document.markdown.raw_html import RawHtml
from rulewright.document.tokens import BLOCK, END

MAX_NESTING = 40

_QUOTE = re.compile(r" {0,3}> ?")
_ITEM = re.compile(r"( {0,3})([-+*]|[0-9]{1,9}[.)])( +|$)")
_FOOTNOTE = re.compile(r" {0,3}\[\^([^\]\s]+)\]: *")
# Word processors, and Option-Space after a `#`, leave no-break spaces where syntax needs spaces.
_NO_BREAK_MARKER = re.compile(r"^[\s>]*+(?:#{1,6}|[-+*]|[0-9]{1,9}[.)])\s")
_HEADING = re.compile(r"(#{1,6})(?: +(.*))?$")
_UNDERLINE = re.compile(r"(=+|-+)$")
_RULE = re.compile(r"([-*_])(?: *\1){2,}$")
_FENCE = re.compile(r"(`{3,})([^`]*)$|(~{3,})(.*)$")
_DIV = re.compile(r":{3,} *(?:\{\.?([^\W\d][\w-]*)(?:\}|( [^{}]*\}))|\.?([^\W\d][\w-]*))(.*)$")
_ATTRIBUTES = re.compile(r"\{:[^{}]*\}$")
_BREAK = re.compile(r"\\(page|newpage|pagebreak|column|columnbreak)$")
_EMBEDS = re.compile(f"(?: *{BLOCK}[0-9a-z]+{END})+ *$")
DELIMITER_ROW = re.compile(r"(?=.*[|:])\|? *:?-+:? *(?:\| *:?-+:? *)*\|?$")


@dataclass
class MarkdownBlock:
    """`first` and `last` are indexes of lines; `lines` is a leaf's text, one entry a line."""

    kind: str
    first: int
    last: int
    info: str = ""
    """A list's marker, a fence's language, a footnote's label, a heading's `#`s."""
    indent: int = 0
    lines: list[str] = field(default_factory=list)
    children: list[MarkdownBlock] = field(default_factory=list)
    closed: bool = False
    definitions: list[LinkDefinition] = field(default_factory=list)
    """Of links. They are taken from the start of a paragraph, which may be left with no lines."""

    @property
    def first_of_text(self) -> int:
        """The index of the first of `lines`, which follow any definitions."""
        return self.first + sum(definition.line_count for definition in self.definitions)

    def walk(self) -> Iterator[MarkdownBlock]:
        yield self
        for child in self.children:
            yield from child.walk()


class NestingError(Exception):
    def __init__(self, line: int) -> None:
        self.line = line


def parse_blocks(lines: Sequence[str], raw_html: RawHtml) -> MarkdownBlock:
    parser = _BlockParser(raw_html)
    for number, line in enumerate(lines):
        if "\xa0" in line:
            line = _NO_BREAK_MARKER.sub(lambda found: found[0].replace("\xa0", " "), line)
        parser.feed(number, line.rstrip("\t").expandtabs(4))
    for block in parser.open[0].walk():
        if block.kind == "paragraph":
            _take_definitions(block)
    return parser.open[0]


def _take_definitions(paragraph: MarkdownBlock) -> None:
    if not paragraph.lines or not paragraph.lines[0].startswith("["):
        return
    text, start, count = "\n".join(paragraph.lines), 0, 0
    while found := definition_at(text, start):
        definition, start = found
        paragraph.definitions.append(definition)
        count += definition.line_count
    del paragraph.lines[:count]


def as_paragraph(lines: Sequence[str]) -> MarkdownBlock:
    last = len(lines) - 1
    text = "\n".join(lines).strip().split("\n")
    return MarkdownBlock(
        "root", 0, last, children=[MarkdownBlock("paragraph", 0, last, lines=text)]
    )


def split_row(row: str) -> list[str]:
    cells = re.split(r"(?<!\\)\|", row.strip().removeprefix("|"))
    if len(cells) > 1 and not cells[-1]:
        cells.pop()
    return [cell.strip(" ").replace("\\|", "|") for cell in cells]


def _width(row: str) -> int:
    return len(split_row(row))


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip(" "))


class _BlockParser:
    def __init__(self, raw_html: RawHtml) -> None:
        self.raw_html = raw_html
        self.open = [MarkdownBlock("root", 0, 0)]
        self.leaf: MarkdownBlock | None = None
        self.number = 0
        self.matched = 1
        """How many of the open containers the current line stays inside."""

    def feed(self, number: int, text: str) -> None:
        self.number = number
        text = self._continue_containers(text)
        if not self._continue_verbatim(text):
            while (rest := self._open_container(text)) is not None:
                text = rest
            self._leaf_line(text)
        if text.strip(" "):
            self._extend(len(self.open))

    def _extend(self, depth: int) -> None:
        for block in self.open[:depth]:
            block.last = self.number

    def _continue_containers(self, text: str) -> str:
        self.matched = 1
        for block in self.open[1:]:
            if block.kind == "quote":
                if not (found := _QUOTE.match(text)):
                    break
                text = text[found.end() :]
                self._extend(self.matched + 1)
            elif block.indent:
                if _indent(text) < block.indent if text.strip(" ") else not block.children:
                    break
                text = text[block.indent :]
            self.matched += 1
        return text

    @property
    def _running(self) -> str:
        """The kind of leaf that this line would continue, unless it starts something."""
        return self.leaf.kind if self.leaf and self.matched == len(self.open) else ""

    def _append(self, text: str) -> None:
        assert self.leaf
        self.leaf.lines.append(text)
        if text.strip(" ") or self.leaf.kind == "fence":
            self.leaf.last = self.number

    def _continue_verbatim(self, text: str) -> bool:
        leaf, kind, bare = self.leaf, self._running, text.strip(" ")
        if leaf is None:
            return False
        if kind == "fence":
            fence = leaf.info.partition(" ")[0]
            if _indent(text) < 4 and bare.startswith(fence) and not bare.strip(fence[0]):
                leaf.last, leaf.closed, self.leaf = self.number, True, None
            else:
                self._append(text[min(leaf.indent, _indent(text)) :])
        elif kind == "html" and (leaf.info or not self._ends_html(text, bare)):
            self._append(text)
            if leaf.info and leaf.info in text.lower():
                self.leaf = None
        elif kind == "code" and (not bare or _indent(text) >= 4) and not _EMBEDS.match(text):
            self._append(text[4:])
        else:
            return False
        return True

    def _ends_html(self, text: str, bare: str) -> bool:
        is_in_div = any(block.kind == "div" for block in self.open)
        closes_div = is_in_div and re.fullmatch(":{3,}", bare)
        return bool(not bare or closes_div or _HEADING.match(text))

    def _start(
        self, kind: str, info: str = "", indent: int = 0, text: str | None = None
    ) -> MarkdownBlock:
        del self.open[self.matched :]
        if self.open[-1].kind == "list" and kind != "item":
            self.open.pop()
        block = MarkdownBlock(
            kind, self.number, self.number, info, indent, [] if text is None else [text]
        )
        self.open[-1].children.append(block)
        self.matched, self.leaf = len(self.open), None
        return block

    def _enter(self, kind: str, info: str = "", indent: int = 0) -> None:
        block = self._start(kind, info, indent)
        self.open.append(block)
        self.matched = len(self.open)
        self._extend(self.matched)
        if self.matched > MAX_NESTING:
            raise NestingError(self.number)

    def _open_container(self, text: str) -> str | None:
        """The rest of the line, if it opens a container."""
        if found := _QUOTE.match(text):
            self._enter("quote")
            return text[found.end() :]
        if found := _FOOTNOTE.match(text):
            self._enter("footnote", found[1], indent=2)
            return text[found.end() :]
        if (found := _ITEM.match(text)) and not _RULE.match(text.strip(" ")):
            marker, is_empty = found[2], found.end() == len(text)
            starts_at_one = marker[:-1].lstrip("0") == "1" or len(marker) == 1
            if self._running == "paragraph" and (is_empty or not starts_at_one):
                return None
            width = found.end(2) + 1 if is_empty or len(found[3]) > 4 else found.end()
            parent = self.open[self.matched - 1]
            if parent.kind != "list" or parent.info[-1] != marker[-1]:
                self._enter("list", marker)
            self._enter("item", marker, width)
            return text[width:]
        return None

    def _leaf_line(self, text: str) -> None:
        bare = text.strip(" ")
        in_paragraph = self.leaf is not None and self.leaf.kind == "paragraph"
        if not bare:
            del self.open[self.matched :]
            self.leaf = None
        elif _EMBEDS.match(text):
            self._start("embed", text=bare)
        elif _indent(text) >= 4 and not in_paragraph:
            self.leaf = self._start("code", text=text[4:])
        elif _indent(text) < 4 and self._starts_leaf(text, bare):
            return
        elif in_paragraph or self._continues_table(bare):
            self._append(text.lstrip(" "))
        else:
            self.leaf = self._start("paragraph", text=text.lstrip(" "))

    def _starts_leaf(self, text: str, bare: str) -> bool:
        if bare[0].isalnum():
            return False
        if self._ends_paragraph(bare) or self._starts_table(bare):
            return True
        if found := _HEADING.match(bare):
            self._start("heading", found[1], text=re.sub(r"(?:^| )#+$", "", found[2] or "").strip())
        elif _RULE.match(bare):
            self._start("rule")
        elif found := _FENCE.match(bare):
            info = f"{found[1] or found[3]} {found[2] or found[4] or ''}"
            self.leaf = self._start("fence", info, _indent(text))
        elif found := _DIV.match(bare):
            # Pandoc's `::: {.note .wide} Title` is read as `::: note Title {.wide}`.
            attributes = f" {{{found[2]}" if found[2] else ""
            self._enter("div", (found[1] or found[3]) + found[4].rstrip(" :") + attributes)
        elif found := _BREAK.match(bare):
            self._start("break", found[1])
        elif _ATTRIBUTES.match(bare):
            self._start("attributes", text=bare)
        elif (closer := self.raw_html.block_closer(bare)) is not None:
            block = self._start("html", closer, text=text)
            self.leaf = None if closer and closer in text.lower() else block
        else:
            return len(bare) > 2 and not bare.strip(":") and self._close_div()
        return True

    def _ends_paragraph(self, bare: str) -> bool:
        """Whether the line makes a heading of the paragraph above it."""
        if self.leaf and self._running == "paragraph" and _UNDERLINE.match(bare):
            _take_definitions(self.leaf)
            if not self.leaf.lines:
                return False
            self.leaf.kind, self.leaf.info = "heading", "#" if bare[0] == "=" else "##"
            self.leaf.last, self.leaf = self.number, None
            return True
        return False

    def _starts_table(self, bare: str) -> bool:
        """Whether the line is a row of dashes, which makes a header of the line above it."""
        leaf, left = self.leaf, self.open[self.matched :]
        if not leaf or not leaf.lines or not DELIMITER_ROW.match(bare):
            return False
        header = leaf.lines[-1]
        if "|" not in header + bare or _width(header) != _width(bare):
            return False
        if leaf.kind == "table":
            # A second table starts here, unless this is a row of dashes in the first.
            starts = not left and len(leaf.lines) > 2 and _width(leaf.lines[0]) != _width(bare)
        else:
            is_after_list = len(leaf.lines) > 1 and all(block.kind != "quote" for block in left)
            starts = leaf.kind == "paragraph" and (not left or is_after_list)
        if not starts:
            return False
        leaf.lines.pop()
        for block in leaf, *left:
            block.last = self.number - 2
        if not leaf.lines:
            self.open[-1].children.pop()
        self.leaf = self._start("table", text=header)
        self.leaf.first -= 1
        self._append(bare)
        return True

    def _continues_table(self, bare: str) -> bool:
        """GitHub takes any line for a row; under rows that open with a bar, it is surely text."""
        if self.leaf is None or self._running != "table":
            return False
        return "|" in bare or not self.leaf.lines[0].startswith("|")

    def _close_div(self) -> bool:
        for depth in reversed(range(self.matched)):
            if self.open[depth].kind == "div":
                self._extend(depth + 1)
                self.open[depth].closed, self.leaf = True, None
                del self.open[depth:]
                return True
        return False
