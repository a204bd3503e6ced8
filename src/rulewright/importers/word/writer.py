"""Writes a chapter's Markdown from the blocks of a Word document."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from textwrap import indent

from rulewright.importers.escaping import as_line
from rulewright.importers.word import left_out
from rulewright.importers.word.content import (
    ListMarker,
    WordBlock,
    WordBox,
    WordCell,
    WordParagraph,
    WordPicture,
    WordRun,
    WordTable,
    paragraphs_in,
)
from rulewright.importers.word.grouping import is_label
from rulewright.importers.word.inline_writer import InlineWriter
from rulewright.importers.word.outline import WordChapter
from rulewright.sources.gm_marks import is_gm_title

MAX_LIST_DEPTH = 9
MAX_WRAPPED_SHARE = 0.6
"""Of a column. A wider picture would leave no room for the text beside it."""

ListEntry = tuple[ListMarker, WordParagraph]

_RULES = {"center": ":-:", "right": "--:"}


@dataclass(frozen=True)
class ChapterWriter:
    inline: InlineWriter
    column_width: float
    """Roughly, in millimetres."""
    has_columns: bool

    def chapter(self, chapter: WordChapter) -> str:
        title = self.inline.title(
            chapter.heading, *([] if chapter.is_numbered else [".unnumbered"])
        )
        body = self._blocks(chapter.blocks, is_outermost=True)
        return "\n\n".join(filter(None, [f"# {title}", body, *self.inline.notes])) + "\n"

    def _blocks(self, blocks: Iterable[WordBlock], is_outermost: bool = False) -> str:
        written: list[str] = []
        for is_list, run in groupby(blocks, lambda block: bool(_as_entry(block))):
            if is_list:
                written.append(self._lists(list(filter(None, map(_as_entry, run)))))
            else:
                written += (self._block(block, is_outermost) for block in run)
        return "\n\n".join(filter(None, written))

    def _block(self, block: WordBlock, is_outermost: bool) -> str:
        match block:
            case WordPicture():
                return self._picture(block, is_outermost)
            case WordBox():
                return self._box(block)
            case WordTable():
                return self._table(block)
        if block.level and is_outermost:
            return f"{'#' * block.level} {self.inline.title(block)}"
        line = as_line(self.inline.line(_in_bold(block) if block.level else block))
        return f"{line}\n{{: .lede}}" if block.role == "subtitle" and line else line

    def _picture(self, picture: WordPicture, is_outermost: bool) -> str:
        width = f"width={picture.width:.0f}mm"
        if picture.side and picture.width <= self.column_width * MAX_WRAPPED_SHARE:
            return self.inline.picture(picture, f".{picture.side}", width)
        if picture.width <= self.column_width:
            return self.inline.picture(picture, width)
        if self.has_columns and is_outermost and picture.width > 1.5 * self.column_width:
            return self.inline.picture(picture, ".wide", "width=100%")
        return self.inline.picture(picture, "width=100%")

    def _box(self, box: WordBox) -> str:
        first, *rest = box.blocks
        title = ""
        if isinstance(first, WordParagraph) and rest and box.kind != "quote" and is_label(first):
            is_allowed = box.kind == "gm" or not is_gm_title(first.text)
            title = (
                self.inline.title(first) if is_allowed and (first.level or first.is_bold) else ""
            )
        body = self._blocks(rest if title else box.blocks)
        if box.kind == "gm":
            self.inline.omissions.add(left_out.GM_BOXES)
            # A quotation right after `> [!gm]` would be taken for a slip.
            return f"::: gm {title}".rstrip() + f"\n{body}\n:::"
        opening = "" if box.kind == "quote" else f"[!{box.kind}] {title}".rstrip() + "\n\n"
        return "\n".join(f"> {line}".rstrip() for line in (opening + body).split("\n"))

    def _lists(self, entries: Sequence[ListEntry], depth: int = 1) -> str:
        """Each item that is deeper than the one before it goes inside that one."""
        items: list[tuple[ListEntry, list[ListEntry]]] = []
        for entry in entries:
            if items and entry[0].depth > items[-1][0][0].depth and depth < MAX_LIST_DEPTH:
                items[-1][1].append(entry)
            else:
                items.append((entry, []))
        markers = [marker for (marker, _), _ in items]
        starts = [0, *(n for n, pair in enumerate(pairwise(markers), 1) if not _follows(*pair))]
        lists = []
        for count, (start, end) in enumerate(pairwise([*starts, len(items)])):
            # Markdown joins neighbouring lists, unless their numbers end differently.
            lines = [self._item(*item, ".)"[count % 2], depth) for item in items[start:end]]
            style = markers[start].style
            lists.append("\n".join(lines) + (f"\n{{: type={style}}}" if style.isalpha() else ""))
        return "\n\n".join(lists)

    def _item(self, entry: ListEntry, inner: list[ListEntry], mark: str, depth: int) -> str:
        marker, paragraph = entry
        opening = f"{marker.number}{mark} " if marker.style else "- "
        text = opening + (as_line(self.inline.line(paragraph, has_label=False)) or "&nbsp;")
        if not inner:
            return text
        # Only a list that starts at 1 may follow a line of text directly.
        gap = "\n\n" if inner[0][0].style and inner[0][0].number != 1 else "\n"
        return text + gap + indent(self._lists(inner, depth + 1), " " * len(opening))

    def _table(self, table: WordTable) -> str:
        cells = [cell for row in table.rows for cell in row]
        has_merges = any(cell.columns > 1 or cell.rows > 1 for cell in cells)
        has_table = any(isinstance(block, WordTable) for cell in cells for block in cell.blocks)
        if has_merges or has_table or table.header_rows > 1:
            return self._html_table(table)
        rows = [
            [self._cell(cell, number < table.header_rows) for cell in row]
            for number, row in enumerate(table.rows)
        ]
        width = max(map(len, rows))
        header = rows.pop(0) if table.header_rows else []
        body = table.rows[table.header_rows :]
        rules = [_RULES.get(_alignment(body, column), "---") for column in range(width)]
        lines = (
            f"| {' | '.join(row)} |"
            for row in [header + [""] * (width - len(header)), rules, *rows]
        )
        title = f"Table: {self.inline.title(table.caption)}\n\n" if table.caption else ""
        return title + "\n".join(lines)

    def _cell(self, cell: WordCell, is_header: bool) -> str:
        blocks = (
            _in_bold(block, False) if is_header and isinstance(block, WordParagraph) else block
            for block in cell.blocks
        )
        return "<br>".join(self.inline.lines(blocks))

    def _html_table(self, table: WordTable) -> str:
        lines = ["<table>"]
        if table.caption:
            lines.append(_element("caption", "", self.inline.line(_in_bold(table.caption, False))))
        count = table.header_rows
        for group, tag, rows in (
            ("thead", "th", table.rows[:count]),
            ("tbody", "td", table.rows[count:]),
        ):
            written = (
                "\n".join(["<tr>", *(self._html_cell(c, tag) for c in row), "</tr>"])
                for row in rows
            )
            lines += [f"<{group}>", *written, f"</{group}>"] if rows else []
        return "\n".join([*lines, "</table>"])

    def _html_cell(self, cell: WordCell, tag: str) -> str:
        spans = {"colspan": cell.columns, "rowspan": cell.rows}
        attributes = "".join(f' {name}="{count}"' for name, count in spans.items() if count > 1)
        if any(isinstance(block, WordTable) for block in cell.blocks):
            return f"<{tag}{attributes}>\n\n{self._blocks(cell.blocks)}\n\n</{tag}>"
        return _element(tag, attributes, self._cell(cell, tag == "th"))


def _element(tag: str, attributes: str, markdown: str) -> str:
    """Inside HTML, Markdown is read only between blank lines."""
    if re.search(r"[\\*\[<&{]", markdown):
        markdown = f"\n\n{as_line(markdown)}\n\n"
    return f"<{tag}{attributes}>{markdown}</{tag}>"


def _as_entry(block: WordBlock) -> ListEntry | None:
    """An item whose label no list of ours can show, such as `2.1`, stays a paragraph."""
    if not isinstance(block, WordParagraph) or block.level or not (marker := block.marker):
        return None
    return (marker, block) if marker.style or not marker.label else None


def _follows(before: ListMarker, marker: ListMarker) -> bool:
    return marker.style == before.style and (not marker.style or marker.number == before.number + 1)


def _in_bold(paragraph: WordParagraph, bold: bool = True) -> WordParagraph:
    inlines = (
        replace(item, format=item.format._replace(bold=bold)) if isinstance(item, WordRun) else item
        for item in paragraph.inlines
    )
    return replace(paragraph, inlines=tuple(inlines))


def _alignment(rows: Sequence[Sequence[WordCell]], column: int) -> str:
    blocks = (block for row in rows for cell in row[column : column + 1] for block in cell.blocks)
    found = {paragraph.alignment for paragraph in paragraphs_in(blocks)}
    return found.pop() if len(found) == 1 else ""
