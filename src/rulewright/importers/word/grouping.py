"""Finds what Word only draws: boxes, captions, header rows, and tables that are not tables."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, takewhile

from rulewright.importers.word.content import (
    ListMarker,
    WordBlock,
    WordBookmark,
    WordBox,
    WordCell,
    WordInline,
    WordParagraph,
    WordPicture,
    WordRun,
    WordTable,
    leaves,
    paragraphs_in,
    text_in,
)
from rulewright.sources.gm_marks import is_gm_heading

MAX_LABEL_WORDS = 10
MAX_WORDS_IN_A_LONE_ROW = 20
MAX_WORDS_IN_A_CELL = 250
"""A table with a longer cell only lays its text out."""
MAX_WORDS_BETWEEN_TABS = 12

Row = tuple[WordCell, ...]

_DICE = re.compile(r"(?<!\w)[0-9]*[dDW](?:[0-9]+|%)(?!\w)")
_TYPED_BULLET = re.compile(r"\s*(?:[•◦▪●○■‣⁃]\s*|[-–*]\t)")
_LABEL_AND_TAB = re.compile(r"\s*\(?\w{1,3}[.)]\t")


def grouped(blocks: Iterable[WordBlock]) -> list[WordBlock]:
    found = [new for block in _joined_boxes(_tabbed_tables(blocks)) for new in _regrouped(block)]
    return _with_captions(found)


def is_label(block: WordBlock) -> bool:
    """Whether it is short enough for a title, and is not a sentence."""
    if not isinstance(block, WordParagraph) or (block.marker and not block.marker.label):
        return False
    is_one_line = "\n" not in block.raw_text.strip()
    is_short = 0 < len(block.text.split()) <= MAX_LABEL_WORDS
    return is_one_line and is_short and not block.text.endswith((".", ",", ";"))


def _joined_boxes(blocks: Iterable[WordBlock]) -> Iterator[WordBlock]:
    def joining_kind(block: WordBlock) -> str:
        return block.kind if isinstance(block, WordBox) and block.joins_neighbours else ""

    for kind, run in groupby(blocks, joining_kind):
        if kind:
            yield WordBox(
                kind, tuple(b for box in run if isinstance(box, WordBox) for b in box.blocks)
            )
        else:
            yield from run


def _regrouped(block: WordBlock) -> Sequence[WordBlock]:
    if isinstance(block, WordParagraph):
        return [_with_typed_bullet(block)]
    if isinstance(block, WordBox):
        return _box(block.kind, grouped(block.blocks))
    return _table(block) if isinstance(block, WordTable) else [block]


def _box(kind: str, blocks: list[WordBlock]) -> list[WordBlock]:
    """A frame round a picture, a table, a caption or another box is not itself a box."""
    if not blocks:
        return []
    first = blocks[0]
    if kind == "gm" or (is_label(first) and is_gm_heading(text_in([first]))):
        return [WordBox("gm", tuple(blocks))]
    paragraphs = [block for block in blocks if isinstance(block, WordParagraph)]
    has_chapter = any(each.role == "title" or each.level == 1 for each in paragraphs)
    if has_chapter or all(paragraph.role == "caption" for paragraph in paragraphs):
        return blocks
    return [WordBox(kind, tuple(blocks))]


def _with_typed_bullet(paragraph: WordParagraph) -> WordParagraph:
    marks = list(takewhile(lambda item: isinstance(item, WordBookmark), paragraph.inlines))
    first, *rest = paragraph.inlines[len(marks) :] or [None]
    if paragraph.marker or paragraph.level or not isinstance(first, WordRun):
        return paragraph
    if not (bullet := _TYPED_BULLET.match(first.text)) or len(paragraph.text) < 3:
        return paragraph
    inlines = *marks, replace(first, text=first.text[bullet.end() :]), *filter(None, rest)
    return replace(paragraph, inlines=inlines, marker=ListMarker((0, 0), ""))


def _table(table: WordTable) -> list[WordBlock]:
    rows = [
        tuple(replace(cell, blocks=tuple(grouped(cell.blocks))) for cell in row)
        for row in table.rows
    ]
    contents = [block for row in rows for cell in row for block in cell.blocks]
    if not rows or (len(rows) == 1 and not contents):
        return []
    is_one_column = all(len(row) == 1 and row[0].rows == 1 for row in rows)
    if is_one_column and (len(rows) < 3 or not all(map(is_label, contents))):
        return _box("sidebar", contents)
    if _is_for_layout(rows):
        return contents
    # A first row that is one cell across is the table's title, and a last one its note.
    title = _across(rows[0]) if not is_one_column and rows[1:] else ()
    caption = title[0] if len(title) == 1 and isinstance(title[0], WordParagraph) else None
    rows = rows[1:] if caption else rows
    note = _across(rows[-1]) if rows[1:] and all(len(row) > 1 for row in rows[:-1]) else ()
    rows = rows[:-1] if note else rows
    headers = max(table.header_rows - bool(caption), 0)
    if not 0 < headers < len(rows):
        headers = int(len(rows) > 1 and _is_header(rows[0], rows[1:]))
    # A cell of the header cannot reach down into the body.
    for index, row in enumerate(rows):
        if index < headers:
            headers = max([headers, *(index + cell.rows for cell in row)])
    return [WordTable(tuple(rows), headers if headers < len(rows) else 0, caption), *note]


def _across(row: Row) -> tuple[WordBlock, ...]:
    return row[0].blocks if len(row) == 1 and row[0].columns > 1 and row[0].rows == 1 else ()


def _is_for_layout(rows: list[Row]) -> bool:
    if rows[1:] and _DICE.search(text_in(rows[0][0].blocks)[:20] if rows[0] else ""):
        return False
    limit = MAX_WORDS_IN_A_CELL if rows[1:] else MAX_WORDS_IN_A_LONE_ROW
    for cell in (cell for row in rows for cell in row):
        has_section = len(cell.blocks) > 1 and any(
            each.level for each in paragraphs_in(cell.blocks)
        )
        has_table = any(isinstance(block, WordTable) for block in cell.blocks)
        has_picture = any(isinstance(leaf, WordPicture) for leaf in leaves(cell.blocks))
        is_long = len(text_in(cell.blocks).split()) > limit
        if has_section or is_long or (len(rows) == 1 and (has_table or has_picture)):
            return True
    return False


def _is_header(first: Row, rest: Sequence[Row]) -> bool:
    """Few authors mark a header row, so it is known by how it differs from the rows below."""
    texts = [text_in(cell.blocks) for cell in first]
    if not any(texts) or any(len(text.split()) > MAX_LABEL_WORDS for text in texts):
        return False

    def is_bold(row: Row) -> bool:
        return all(p.is_bold or p.level for cell in row for p in paragraphs_in(cell.blocks))

    grounds = {row[-1].ground for row in rest if row}
    stands_out = (is_bold(first) and not all(map(is_bold, rest))) or first[-1].ground not in grounds
    below = " ".join(text_in(cell.blocks) for cell in rest[0])
    names_numbers = not re.search("[0-9]", "".join(texts)) and bool(re.search("[0-9]", below))
    names_sentences = all(0 < len(text.split()) < 3 for text in texts) and all(
        len(text_in(row[-1].blocks).split()) > 3 for row in rest if row
    )
    return stands_out or names_numbers or names_sentences or bool(_DICE.search(texts[0]))


def _tabbed_tables(blocks: Iterable[WordBlock]) -> Iterator[WordBlock]:
    """Lines with the same number of tabs between their words are a table."""
    for width, run in groupby(blocks, lambda block: len(_tabbed_row(block))):
        lines = list(run)
        if width > 1 and len(lines) > 1:
            yield WordTable(tuple(map(_tabbed_row, lines)))
        else:
            yield from lines


def _tabbed_row(block: WordBlock) -> Row:
    if not isinstance(block, WordParagraph) or block.marker or block.level or block.role != "text":
        return ()
    text = block.raw_text
    if "\t" not in text.strip() or _TYPED_BULLET.match(text) or _LABEL_AND_TAB.match(text):
        return ()
    cells: list[list[WordInline]] = [[]]
    for item in block.inlines:
        if isinstance(item, WordRun):
            first, *rest = (replace(item, text=piece) for piece in item.text.split("\t"))
            cells[-1].append(first)
            cells += ([piece] for piece in rest)
        else:
            cells[-1].append(item)
    paragraphs = (WordParagraph(tuple(cell)) for cell in cells)
    filled = [each for each in paragraphs if each.text or not each.is_only_text]
    if any(len(paragraph.text.split()) > MAX_WORDS_BETWEEN_TABS for paragraph in filled):
        return ()
    return tuple(WordCell((paragraph,)) for paragraph in filled)


def _with_captions(blocks: list[WordBlock]) -> list[WordBlock]:
    """A caption goes to the picture above it or the table below it, and failing that, the other."""
    taken: set[int] = set()
    for kind, step in (WordPicture, -1), (WordTable, 1), (WordTable, -1), (WordPicture, 1):
        for index, caption in enumerate(blocks):
            owner = blocks[index + step] if 0 <= index + step < len(blocks) else None
            if not isinstance(caption, WordParagraph) or caption.role != "caption":
                continue
            # A picture's caption is plain text, with no room for a note or a link.
            is_plain = caption.is_only_text and not any(run.link for run in caption.runs)
            is_free = index not in taken and isinstance(owner, kind) and not owner.caption
            if is_free and isinstance(owner, WordPicture | WordTable) and is_plain:
                blocks[index + step] = replace(owner, caption=caption)
                taken.add(index)
    return [block for index, block in enumerate(blocks) if index not in taken]
