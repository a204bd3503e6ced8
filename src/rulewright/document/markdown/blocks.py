"""Where Markdown's blocks start and end, by GitHub's rules, and on which lines.

Python-Markdown's own block parser wants blank lines and four-space nesting, and keeps no lines.
markdown-it-py's takes over four times as long as this one.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from rulewright.document.markdown.links import LinkDefinition, definition_at
from rulewright.document.markdown.raw_html import RawHtml
from rulewright.document.tokens import BLOCK, END

MAX_NESTING = 40
COLONS = ":::"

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
_ALIGNMENTS = {(True, False): "left", (False, True): "right", (True, True): "center"}
DELIMITER_ROW = re.compile(r"(?=.*[|:])\|? *:?-+:? *(?:\| *:?-+:? *)*\|?$")


@dataclass
class MarkdownBlock:
    """`first` and `last` are indexes of lines; `lines` is a leaf's text, one entry a line."""

    kind: str
    first: int
    last: int
    info: str = ""
    """A list's marker, a fence's language, a footnote's label, a heading's `#`s, or the HTML tag
    of a `wrapper`."""
    indent: int = 0
    lines: list[str] = field(default_factory=list)
    children: list[MarkdownBlock] = field(default_factory=list)
    closed: bool = False
    definitions: list[LinkDefinition] = field(default_factory=list)
    """Of links. They are taken from the start of a paragraph, which may be left with no lines."""
    attributes: dict[str, str] = field(default_factory=dict)
    closer: str = ""
    """What ends a container, if a mark does and not a smaller indent."""
    margin: int | None = 0
    """The spaces that its lines may start with and that mean nothing. `None` until its first."""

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


LineRule = Callable[[str, "BlockParser"], str | None]
"""Reads a dialect's syntax at the start of a line. Returns the rest, or `None` if there is none."""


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


def alignments_in(dashes: str) -> list[str | None]:
    return [_ALIGNMENTS.get((cell[0] == ":", cell[-1] == ":")) for cell in split_row(dashes)]


def _width(row: str) -> int:
    return len(split_row(row))


def indent_of(text: str) -> int:
    return len(text) - len(text.lstrip(" "))


class BlockParser:
    """Its public methods are for a dialect's `LineRule`."""

    def __init__(
        self, lines: Sequence[str], raw_html: RawHtml, rules: Sequence[LineRule] = ()
    ) -> None:
        self.lines, self.raw_html, self._rules = lines, raw_html, rules
        self.syntax: list[tuple[int, str]] = []
        """What the rules have read, and so is not meant to print, with the index of its line."""
        self._closers_after_line: list[str] = []
        self.open = [MarkdownBlock("root", 0, 0)]
        self.leaf: MarkdownBlock | None = None
        self.number = 0
        self.matched = 1
        """How many of the open containers the current line stays inside."""

    def parse(self) -> MarkdownBlock:
        for number, line in enumerate(self.lines):
            self.number = number
            if "\xa0" in line:
                line = _NO_BREAK_MARKER.sub(lambda found: found[0].replace("\xa0", " "), line)
            self._feed(line.rstrip("\t").expandtabs(4))
        for block in self.open[0].walk():
            if block.kind == "paragraph":
                _take_definitions(block)
        return self.open[0]

    @property
    def container(self) -> MarkdownBlock:
        """The innermost one that the current line is in, other than a list."""
        return next(block for block in self.open[: self.matched][::-1] if block.kind != "list")

    @property
    def previous(self) -> MarkdownBlock | None:
        """The block before any that the current line would start."""
        return self.container.children[-1] if self.container.children else None

    @property
    def next_line(self) -> str:
        """As it was typed. At the end of the file it is empty."""
        return "".join(self.lines[self.number + 1 : self.number + 2])

    def has_indented_body(self, text: str) -> bool:
        """Whether the next line of words starts further right than `text`, which ends this one."""
        later = (self.lines[n].expandtabs(4) for n in range(self.number + 1, len(self.lines)))
        body = next((line for line in later if line.strip(" >")), "")
        column = len(self.lines[self.number].rstrip("\t").expandtabs(4)) - len(text.lstrip(" "))
        return not body[:column].strip(" >") and body[column : column + 2] == "  "

    def _feed(self, text: str) -> None:
        text = self._continue_containers(text)
        if not self._continue_verbatim(text):
            while (rest := self._read_start(text)) is not None:
                text = rest
            self._leaf_line(text)
        if text.strip(" "):
            self._extend(len(self.open))
        while self._closers_after_line:
            self.matched = len(self.open)
            self.close(self._closers_after_line.pop())

    def _read_start(self, text: str) -> str | None:
        for rule in self._rules if text.strip(" ") else ():
            if (rest := rule(text, self)) is not None:
                self.syntax.append((self.number, text.replace(rest, " ", 1) if rest else text))
                return rest
        return self._open_container(text)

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
                is_empty = not block.children and block.kind != "div"
                if indent_of(text) < block.indent if text.strip(" ") else is_empty:
                    break
                text = text[block.indent :]
            if block.margin != 0 and text.strip(" "):
                block.margin = indent_of(text) if block.margin is None else block.margin
                text = text[min(block.margin, indent_of(text)) :]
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
            if indent_of(text) < 4 and bare.startswith(fence) and not bare.strip(fence[0]):
                leaf.last, leaf.closed, self.leaf = self.number, True, None
            else:
                self._append(text[min(leaf.indent, indent_of(text)) :])
        elif kind == "html" and (leaf.info or not self._ends_html(text, bare)):
            self._append(text)
            if leaf.info and leaf.info in text.lower():
                self.leaf = None
        elif kind == "code" and (not bare or indent_of(text) >= 4) and not _EMBEDS.match(text):
            self._append(text[4:])
        else:
            return False
        return True

    def _ends_html(self, text: str, bare: str) -> bool:
        closes = any(block.closer and bare.startswith(block.closer) for block in self.open)
        # Where a dialect reads Markdown in `<details>`, it starts right under the summary.
        above = self.leaf.lines[-1] if self.leaf and self.is_in("</details>") else ""
        return bool(not bare or closes or _HEADING.match(text) or "</summary>" in above)

    def start(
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

    def enter(self, kind: str, info: str = "", indent: int = 0, closer: str = "") -> MarkdownBlock:
        """Start a container."""
        block = self.start(kind, info, indent)
        block.closer, block.margin = closer, 0 if closer in ("", COLONS) else None
        self.open.append(block)
        self.matched = len(self.open)
        self._extend(self.matched)
        if self.matched > MAX_NESTING:
            raise NestingError(self.number)
        return block

    def _open_container(self, text: str) -> str | None:
        """The rest of the line, if it opens a container."""
        if found := _QUOTE.match(text):
            self.enter("quote")
            return text[found.end() :]
        if found := _FOOTNOTE.match(text):
            self.enter("footnote", found[1], indent=2)
            return text[found.end() :]
        if (found := _ITEM.match(text)) and not _RULE.match(text.strip(" ")):
            marker, is_empty = found[2], found.end() == len(text)
            starts_at_one = marker[:-1].lstrip("0") == "1" or len(marker) == 1
            if self._running == "paragraph" and (is_empty or not starts_at_one):
                return None
            width = found.end(2) + 1 if is_empty or len(found[3]) > 4 else found.end()
            parent = self.open[self.matched - 1]
            if parent.kind != "list" or parent.info[-1] != marker[-1]:
                self.enter("list", marker)
            self.enter("item", marker, width)
            return text[width:]
        return None

    def _leaf_line(self, text: str) -> None:
        bare = text.strip(" ")
        in_paragraph = self.leaf is not None and self.leaf.kind == "paragraph"
        if not bare:
            del self.open[self.matched :]
            self.leaf = None
        elif _EMBEDS.match(text):
            self.start("embed", text=bare)
        elif indent_of(text) >= 4 and not in_paragraph:
            self.leaf = self.start("code", text=text[4:])
        elif indent_of(text) < 4 and self._starts_leaf(text, bare):
            return
        elif in_paragraph or self._continues_table(bare):
            self._append(text.lstrip(" "))
        else:
            self.leaf = self.start("paragraph", text=text.lstrip(" "))

    def _starts_leaf(self, text: str, bare: str) -> bool:
        if bare[0].isalnum():
            return False
        if self._ends_paragraph(bare) or self._starts_table(bare):
            return True
        if found := _HEADING.match(bare):
            self.start("heading", found[1], text=re.sub(r"(?:^| )#+$", "", found[2] or "").strip())
        elif _RULE.match(bare):
            self.start("rule")
        elif found := _FENCE.match(bare):
            info = f"{found[1] or found[3]} {found[2] or found[4] or ''}"
            self.leaf = self.start("fence", info, indent_of(text))
        elif found := _DIV.match(bare):
            # Pandoc's `::: {.note .wide} Title` is read as `::: note Title {.wide}`.
            attributes = f" {{{found[2]}" if found[2] else ""
            info = (found[1] or found[3]) + found[4].rstrip(" :") + attributes
            self.enter("div", info, closer=COLONS)
        elif found := _BREAK.match(bare):
            self.start("break", found[1])
        elif _ATTRIBUTES.match(bare):
            self.start("attributes", text=bare)
        elif (closer := self.raw_html.block_closer(bare)) is not None:
            block = self.start("html", closer, text=text)
            self.leaf = None if closer and closer in text.lower() else block
        else:
            return len(bare) > 2 and not bare.strip(":") and self.close(COLONS)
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
        self.leaf = self.start("table", text=header)
        self.leaf.first -= 1
        self._append(bare)
        return True

    def _continues_table(self, bare: str) -> bool:
        """GitHub takes any line for a row; under rows that open with a bar, it is surely text."""
        if self.leaf is None or self._running != "table":
            return False
        return "|" in bare or not self.leaf.lines[0].startswith("|")

    def close(self, closer: str) -> bool:
        """End the innermost container that has this closer, if there is one."""
        for depth in reversed(range(self.matched)):
            if self.open[depth].closer == closer:
                self._extend(depth + 1)
                self.open[depth].closed, self.leaf, self.matched = True, None, depth
                del self.open[depth:]
                return True
        return False

    def close_after_line(self, closer: str) -> None:
        self._closers_after_line.append(closer)

    def is_in(self, closer: str) -> bool:
        return any(block.closer == closer for block in self.open)
