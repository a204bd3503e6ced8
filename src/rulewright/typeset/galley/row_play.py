"""Measures how far a table's rows can close up or open out, with no second layout.

Make-up does that by moving each row's text, and by stretching the stripes and rules behind it.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from weasyprint.formatting_structure import boxes

from rulewright.typeset.galley.breaks import edges, is_painted_whole
from rulewright.typeset.makeup.blocks import Break

FEWEST_ROWS = 4
SPARE_PADDING = 0.6
"""The share of a row's padding that it can lose."""
SPARE_GAP = 2.0
"""In pixels: what a caption or a note can lose."""


class RowPlay(NamedTuple):
    least: float | None = None
    """The share of its height that the block needs; `None` if it cannot be changed at all."""
    cuts: tuple[Break, ...] = ()
    """Where it must be painted in separate layers."""


def row_play(laid: Any) -> RowPlay:
    figure = laid.children[0]
    if "table" not in figure.element.get("class", "").split() or is_painted_whole(figure):
        return RowPlay()
    bands = list(_bands(figure))
    rows = [band for band in bands if isinstance(band, boxes.TableRowBox)]
    if len(rows) < FEWEST_ROWS or any(cell.rowspan > 1 for row in rows for cell in row.children):
        return RowPlay()
    least = max(1 - _spare(band) / max(band.border_height(), 1) for band in bands)
    tops = (edges(band)[0] for band in bands)
    return RowPlay(least, tuple(Break("last resort", y - 0.01, y, y, (), ()) for y in tops))


def _bands(box: Any) -> Any:
    """The rows, the caption and the notes, from the top down."""
    for child in box.children:
        if child.is_table_wrapper or isinstance(child, boxes.TableBox | boxes.TableRowGroupBox):
            yield from _bands(child)
        else:
            yield child


def _spare(band: Any) -> float:
    if not isinstance(band, boxes.TableRowBox):
        return SPARE_GAP
    # The tallest cell has only the padding of its style.
    paddings = (cell.padding_top + cell.padding_bottom for cell in band.children)
    return float(SPARE_PADDING * min(paddings, default=0.0))
