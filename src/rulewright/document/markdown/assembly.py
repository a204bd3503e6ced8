"""Turns parsed blocks into elements, for Python-Markdown to fill in their text."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import accumulate, pairwise
from xml.etree.ElementTree import Element, SubElement

from markdown.util import AtomicString

from rulewright.diagnostics import did_you_mean
from rulewright.document.box_kinds import DEVICES, LAYOUTS, BoxKinds
from rulewright.document.markdown.attributes import ATTRIBUTE_LIST, add_attributes, set_attributes
from rulewright.document.markdown.blocks import COLONS, MarkdownBlock, alignments_in, split_row
from rulewright.document.markdown.boxes import BoxSyntax, box_syntax, formula_blocks, is_for_gm
from rulewright.document.markdown.inline import PLAIN, Scope
from rulewright.document.markdown.messages import Messages
from rulewright.document.markdown.near_misses import near_misses
from rulewright.document.markdown.raw_html import raw_element
from rulewright.document.markdown.text_tables import MAX_CELLS

MAX_PARAGRAPH = 200_000
MAX_OPEN_BRACKETS = 50

_TASK = re.compile(r"\[([ xX])\] +(?=\S)")
_HEADING_ATTRIBUTES = re.compile(rf"(?<!\\){ATTRIBUTE_LIST}$")
_CAPTION = re.compile(r"Table: +(.+)")


def _excess(text: str) -> str | None:
    if len(text) > MAX_PARAGRAPH:
        return f"is longer than {MAX_PARAGRAPH:,} characters"
    steps = (1 if bracket == "[" else -1 for bracket in re.findall(r"(?<!\\)[\[\]]", text))
    depths = accumulate(steps, lambda depth, step: max(depth + step, 0), initial=0)
    if max(depths) > MAX_OPEN_BRACKETS:
        return f"has brackets nested more than {MAX_OPEN_BRACKETS} deep"
    return None


@dataclass(frozen=True)
class Assembler:
    """Has a method for each kind of block."""

    scope: Scope
    messages: Messages
    kinds: BoxKinds
    uncalled: frozenset[str]
    """Footnotes that print where they stand."""
    unread: set[int]
    """Is given the lines whose words are not meant to be printed here."""
    read_gm_box: Callable[[MarkdownBlock], str] | None
    """Returns the token that holds the box's place. It is `None` inside such a box."""

    def add(self, parent: Element, blocks: Iterable[MarkdownBlock], tight: bool = False) -> None:
        previous, pending = None, ""
        for block in blocks:
            count = len(parent)
            self.unread.update(range(block.first, block.first_of_text))
            if block.kind == "attributes":
                self._syntax(block.lines[0])
                if len(parent) and previous and previous.last + 1 == block.first:
                    set_attributes(parent[-1].attrib, block.lines[0][2:-1])
                else:
                    pending += " " + block.lines[0][2:-1]
            elif self.read_gm_box and is_for_gm(block, self.kinds):
                self._element(parent, "p", block.first, self.read_gm_box(block))
            else:
                getattr(self, f"_{block.kind}")(parent, block)
            if len(parent) > count:
                add_attributes(parent[count].attrib, block.attributes)
                set_attributes(parent[count].attrib, pending)
                pending = ""
                if tight and block.kind == "paragraph":
                    parent[count].tag = "tight"
            previous = block

    def _syntax(self, text: str) -> None:
        self.scope.log.syntax.append(text)

    def _element(self, parent: Element, tag: str, line: int, text: str = "") -> Element:
        element = SubElement(parent, tag, {"data-at": str(line)})
        self._set_text(element, text, line)
        return element

    def _set_text(self, element: Element, text: str, line: int) -> None:
        excess = _excess(text) if len(text) > MAX_OPEN_BRACKETS else None
        if excess:
            self.messages.error(f"this paragraph {excess}", line)
        element.text = AtomicString(text) if excess or PLAIN.fullmatch(text) else text

    def _paragraph(self, parent: Element, block: MarkdownBlock) -> None:
        if not block.lines:
            return
        for index, message, hint in near_misses(block.lines, self.kinds):
            self.messages.warn(message, block.first_of_text + index, hint)
        self._element(parent, "p", block.first_of_text, "\n".join(block.lines).rstrip(" "))

    def _wrapper(self, parent: Element, block: MarkdownBlock) -> None:
        """An element that a dialect has made, with a line of text or with blocks in it."""
        element = self._element(parent, block.info, block.first, "\n".join(block.lines))
        self.add(element, block.children, tight=block.info == "dd" and len(block.children) == 1)

    def _embed(self, parent: Element, block: MarkdownBlock) -> None:
        self._element(parent, "p", block.first, block.lines[0])

    def _heading(self, parent: Element, block: MarkdownBlock) -> None:
        heading = self._element(parent, f"h{len(block.info)}", block.first)
        self._set_text(heading, self._title("\n".join(block.lines), heading), block.first)

    def _title(self, text: str, owner: Element) -> str:
        """A title without its closing `{#id .class}`, which goes to `owner`."""
        found = _HEADING_ATTRIBUTES.search(text := text.strip())
        if not found:
            return text
        set_attributes(owner.attrib, found[1])
        self._syntax(found[0])
        return re.sub(r" #+$", "", text[: found.start()].rstrip())

    def _rule(self, parent: Element, block: MarkdownBlock) -> None:
        self._element(parent, "hr", block.first)

    def _break(self, parent: Element, block: MarkdownBlock) -> None:
        kind = "column" if "column" in block.info else "page"
        self._element(parent, "div", block.first).set("class", f"{kind}-break")
        self.unread.add(block.first)

    def _code(self, parent: Element, block: MarkdownBlock) -> None:
        lines = (
            block.lines if block.kind == "fence" else block.lines[: block.last - block.first + 1]
        )
        code = SubElement(self._element(parent, "pre", block.first), "code")
        code.text = AtomicString("\n".join(lines))

    def _fence(self, parent: Element, block: MarkdownBlock) -> None:
        marks, _, language = block.info.partition(" ")
        self._syntax(language)
        if not block.closed:
            self.messages.warn(
                "this code block is never closed", block.first, f"end it with {marks}"
            )
        self._code(parent, block)

    def _html(self, parent: Element, block: MarkdownBlock) -> None:
        assert self.scope.raw_html
        html = "\n".join(block.lines)
        if (kept := self.scope.raw_html.screened_block(html, self.scope.log, block.first)).strip():
            parent.append(raw_element(f"\n{kept}"))

    def _footnote(self, parent: Element, block: MarkdownBlock) -> None:
        if block.info.casefold() in self.uncalled:
            hint = f"call it with `[^{block.info}]`"
            self.messages.warn(f"nothing calls the footnote `{block.info}`", block.first, hint)
            self._syntax(block.info)
            self.add(parent, block.children)
        else:
            self.unread.update(range(block.first, block.last + 1))

    def _list(self, parent: Element, block: MarkdownBlock) -> None:
        element = self._element(parent, "ul" if len(block.info) == 1 else "ol", block.first)
        if element.tag == "ol" and (start := int(block.info[:-1])) != 1:
            element.set("start", str(start))
        runs = [block.children, *(item.children for item in block.children)]
        loose = any(b.first > a.last + 1 for run in runs for a, b in pairwise(run))
        for item in block.children:
            self._syntax(item.info)
            entry = self._element(element, "li", item.first)
            add_attributes(entry.attrib, item.attributes)
            opening = item.children[0] if item.children else item
            if opening.kind == "paragraph" and (task := _TASK.match("".join(opening.lines[:1]))):
                self._syntax(task[1])
                box = "☐ " if task[1] == " " else "☑ "
                opening.lines[0] = box + opening.lines[0][task.end() :]
                entry.set("class", "task")
            self.add(entry, item.children, tight=not loose)

    def _quote(self, parent: Element, block: MarkdownBlock) -> None:
        if box := box_syntax(block):
            self._box(parent, block, box)
        else:
            self.add(self._element(parent, "blockquote", block.first), block.children)

    def _div(self, parent: Element, block: MarkdownBlock) -> None:
        if not block.closed:
            hint = f"end it with `{block.closer}` on a line of its own"
            opening = f"`::: {block.info}`" if block.closer == COLONS else "this box"
            self.messages.error(f"{opening} is never closed", block.first, hint)
            self.messages.has_unclosed_box = True
        box = box_syntax(block)
        assert box
        if not self.kinds.is_layout(box.name):
            self._box(parent, block, box)
            return
        self._syntax(box.name)
        element = self._element(parent, "div", block.first)
        element.set("class", box.name.lower())
        if title := self._title(box.title, element):
            self._element(element, "p", block.first, title)
        self.add(element, box.content)

    def _box(self, parent: Element, block: MarkdownBlock, box: BoxSyntax) -> None:
        name, kind = box.name, self.kinds.kind(box.name)
        if kind is None and not self.messages.would_leak:
            hint = did_you_mean(
                name, [*self.kinds.names, *(LAYOUTS if block.kind == "div" else ())]
            )
            message = f"unknown kind of box `{name}`; it prints as a note"
            self.messages.warn(message, block.first, hint, name)
        self._syntax(f"{name} {box.options}")
        is_aside = kind not in DEVICES or kind == "pull-quote"
        element = self._element(parent, "aside" if is_aside else "div", block.first)
        element.set("class", self.kinds.classes(name))
        if title := self._title(box.title, element) or self.kinds.title(name):
            heading = self._element(element, "p", block.first, title)
            heading.set("class", "device-title" if kind in DEVICES else "box-title")
        if block.closed or block.kind == "quote":
            self._check_device(kind, title, box.content, block.first)
        self.add(element, formula_blocks(box.content) if kind == "formula" else box.content)

    def _check_device(
        self, kind: str | None, title: str, content: list[MarkdownBlock], line: int
    ) -> None:
        if kind == "steps" and not any(block.kind == "list" for block in content):
            self.messages.error("there are no steps here", line, "put a numbered list inside")
        elif kind == "big-number" and not title:
            hint = "put it on the opening line, as in `::: big-number 88%`"
            self.messages.error("there is no number here", line, hint)
        elif kind in DEVICES and not (title or content):
            self.messages.error(f"this `{kind}` is empty", line, "put its words inside it")
        for block in content if kind == "formula" else ():
            if block.kind == "quote" and not box_syntax(block):
                hint = "move it to the end of the line above"
                self.messages.error("a `>` that starts a line would not print", block.first, hint)

    def _table(self, parent: Element, block: MarkdownBlock) -> None:
        header, _, *rows = map(split_row, block.lines)
        if len(header) * len(rows) > MAX_CELLS:
            self.messages.error(f"this table has more than {MAX_CELLS:,} cells", block.first)
            self.unread.update(range(block.first, block.last + 1))
            return
        alignments = alignments_in(block.lines[1])
        before = parent[-1] if len(parent) else parent
        table = self._element(parent, "table", block.first)
        if before.tag in ("p", "tight") and (titled := _CAPTION.fullmatch(before.text or "")):
            parent.remove(before)
            self._syntax("Table")
            self._set_text(SubElement(table, "caption"), self._title(titled[1], table), block.first)
        self._row(SubElement(table, "thead"), "th", header, alignments, block.first)
        body = SubElement(table, "tbody") if rows else table
        for line, cells in enumerate(rows, block.first + 2):
            if surplus := [cell for cell in cells[len(header) :] if cell]:
                message = (
                    f"this row has {len(cells)} cells, but its table has {len(header)} columns"
                )
                hint = "add a column, or write `\\|` for a bar inside a cell"
                self.messages.error(message, line, hint, surplus[0])
                cells[len(header) - 1] = " | ".join([cells[len(header) - 1], *surplus])
            self._row(body, "td", cells, alignments, line)

    def _row(
        self, parent: Element, tag: str, cells: list[str], alignments: list[str | None], line: int
    ) -> None:
        row = self._element(parent, "tr", line)
        for text, alignment in zip(cells + [""] * len(alignments), alignments, strict=False):
            cell = SubElement(row, tag, {"style": f"text-align: {alignment}"} if alignment else {})
            self._set_text(cell, text, line)
