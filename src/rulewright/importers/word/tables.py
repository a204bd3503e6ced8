"""Reads a Word table's cells, with their merges and the formatting that its style gives them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element

from rulewright.importers.word import left_out
from rulewright.importers.word.content import WordBlock, WordCell, WordTable
from rulewright.importers.word.package import is_on, setting, whole_number
from rulewright.importers.word.reading import WordContext, WordPart
from rulewright.importers.word.styles import (
    Properties,
    WordStyle,
    combined,
    is_set,
    properties,
    shading,
    value,
)

MAX_SPAN = 63
"""Word allows no more columns."""

ReadBlocks = Callable[[Element, WordContext], list[WordBlock]]

_LOOK_BITS = {"firstRow": 0x20, "lastRow": 0x40, "firstColumn": 0x80, "lastColumn": 0x100}
_LOOK_BITS |= {"noHBand": 0x200, "noVBand": 0x400}


def read_table(
    table: Element, part: WordPart, around: WordContext, read_blocks: ReadBlocks
) -> WordTable:
    settings = properties(table.find("tblPr"))
    style, look = part.file.styles.get(value(settings, "tblStyle"), "table"), _look(settings)
    elements = [row for row in _within(table, "tr") if _is_shown(row, "trPr", part)]
    rows: list[list[WordCell]] = []
    merging: dict[int, tuple[int, int]] = {}
    """By column: the row and index of the cell that a vertical merge there would extend."""
    header_rows = 0
    for number, element in enumerate(elements):
        column = min(whole_number(setting(element, "trPr/gridBefore")), MAX_SPAN)
        row = [WordCell(())] * column
        cells = [cell for cell in _within(element, "tc") if _is_shown(cell, "tcPr", part)]
        above, merging = merging, {}
        for index, cell in enumerate(cells):
            own = properties(cell.find("tcPr"))
            span = min(max(whole_number(value(own, "gridSpan")), 1), MAX_SPAN)
            if _continues(own, "vMerge") and column in above:
                # Word does not show what such a cell holds.
                top, place = merging[column] = above[column]
                rows[top][place] = replace(rows[top][place], rows=len(rows) - top + 1)
            elif _continues(own, "hMerge") and row:
                row[-1] = replace(row[-1], columns=row[-1].columns + span)
            else:
                regions = _regions(look, number, len(elements), index, len(cells))
                local = _style_in(style, regions)
                ground = shading(local.cell | settings | own)
                inside = WordContext((local,), ground or around.ground, can_hold_boxes=False)
                merging[column] = len(rows), len(row)
                row.append(WordCell(tuple(read_blocks(cell, inside)), span, ground=ground))
            column += span
        if len(row) < len(cells) or any(cell.blocks for cell in row) or _is_blank(element):
            is_header = is_set(properties(element.find("trPr")), "tblHeader")
            header_rows += is_header and header_rows == len(rows)
            rows.append(row)
        else:
            merging = {}
    return WordTable(tuple(map(tuple, rows)), header_rows)


def _within(parent: Element, tag: str) -> Iterator[Element]:
    """A table's rows or a row's cells, any of which may be wrapped in a content control."""
    for child in parent:
        if child.tag == tag:
            yield child
        elif child.tag in ("sdt", "sdtContent", "customXml", "ins", "moveTo"):
            yield from _within(child, tag)


def _is_shown(element: Element, settings_tag: str, part: WordPart) -> bool:
    settings = properties(element.find(settings_tag))
    if "del" in settings or "cellDel" in settings:
        part.omit(left_out.DELETED)
        return False
    if is_hidden := is_set(settings, "hidden"):
        part.omit(left_out.HIDDEN)
    return not is_hidden


def _is_blank(row: Element) -> bool:
    """Whether the author left a row empty, as opposed to hiding all that it holds."""
    return next(row.iter("t"), None) is None


def _continues(settings: Properties, merge: str) -> bool:
    return merge in settings and value(settings, merge) != "restart"


def _look(settings: Properties) -> set[str]:
    """Which parts of its style a table uses. Older files have only a mask of bits."""
    typed, mask = settings.get("tblLook", {}), value(settings, "tblLook")
    bits = int(mask, 16) if re.fullmatch("[0-9A-Fa-f]{1,4}", mask) else 0 if typed else 0x4A0
    return {n for n, bit in _LOOK_BITS.items() if (is_on(typed[n]) if n in typed else bits & bit)}


def _regions(look: set[str], row: int, rows: int, column: int, columns: int) -> list[str]:
    """The parts of a table's style that apply to a cell, weakest first."""
    top, bottom = "firstRow" in look and row == 0, "lastRow" in look and row == rows - 1
    left = "firstColumn" in look and column == 0
    right = "lastColumn" in look and column == columns - 1
    applies = {
        "wholeTable": True,
        f"band{1 + (column + ('firstColumn' in look)) % 2}Vert": "noVBand" not in look and not left,
        f"band{1 + (row + ('firstRow' in look)) % 2}Horz": "noHBand" not in look and not top,
        **{"firstCol": left, "lastCol": right, "firstRow": top, "lastRow": bottom},
        **{"nwCell": top and left, "neCell": top and right},
        **{"swCell": bottom and left, "seCell": bottom and right},
    }
    return [name for name, is_used in applies.items() if is_used]


def _style_in(style: WordStyle, regions: list[str]) -> WordStyle:
    layers = [style.regions[name] for name in regions if name in style.regions]
    return combined([replace(style, regions={}), *layers]) if layers else style
