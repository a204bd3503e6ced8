"""Cells that span rows, where a page or a column breaks among those rows.

WeasyPrint leaves such a cell unfinished above the break, and a hole below it.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from typing import Any

from weasyprint.formatting_structure import boxes


@contextmanager
def repeating_spans(box: Any, skip: Any) -> Iterator[Any]:
    """Put in the row where `skip` resumes a copy of each cell that reaches it from above.

    Yields the `skip` to use. Boxes are changed in place, since column widths are cached by box.
    """
    skip = inner = deepcopy(skip)
    while inner and not isinstance(box, boxes.TableRowGroupBox | boxes.LineBox):
        index, inner = next(iter(inner.items()))
        box = box.children[index] if index < len(box.children) else None
        inner = box and inner
    if not inner or not isinstance(box, boxes.TableRowGroupBox):
        yield skip
        return
    [(index, cells_skip)] = inner.items()
    row, own = box.children[index], box.children[index].children
    row.children = [*own]
    for above, earlier in enumerate(reversed(box.children[:index]), 1):
        for cell in (cell for cell in earlier.children if cell.rowspan > above):
            row.children.append(again := cell.copy())
            again.rowspan -= above
    for place, cell in enumerate(row.children if cells_skip else ()):
        if cell.rowspan > 1 or place >= len(own):
            cells_skip.setdefault(place, None)  # The row itself is split: start the cell again.
    try:
        yield skip
    finally:
        row.children = own


def close_spans(table: Any) -> float:
    """End each cell that a break cut short at the last row. Returns how much the table grew."""
    groups = [group for group in table.children if not group.is_header and not group.is_footer]
    rows = groups[-1].children if groups else []
    cut = [c for n, row in enumerate(rows) for c in row.children if n + c.rowspan >= len(rows)]
    if not any(cell.rowspan > 1 for cell in cut):
        return 0.0
    bottom = max(cell.position_y + cell.border_height() for cell in cut)
    growth = max(0.0, bottom - rows[-1].position_y - rows[-1].height)
    rows[-1].height += growth
    for cell in cut:
        cell.padding_bottom += bottom - cell.position_y - cell.border_height()
    for footer in (group for group in table.children if group.is_footer):
        footer.translate(dy=growth)
    return growth
