"""Lines up a column's numbers on their last whole digit, with the column centred as a block."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction

from rulewright.rules.grid import Cell
from rulewright.rules.names import plain
from rulewright.rules.numerals import is_dash
from rulewright.theme.font_metrics import FontMetrics

LONGEST_NUMBER = 14
"""In characters. A longer cell is a phrase, and may wrap."""
LONGEST_MARK = 3

_WHOLE = {
    mark: re.compile(
        rf"[<>≤≥≈~±×x+−–$€£-]{{0,2}} ?(?:1 in )?"
        rf"(?:\d{{1,3}}(?:[{group}'’ \u00a0\u202f]\d{{3}})+(?!\d)|\d+)"
    )
    for mark, group in ((".", ","), (",", "."))
}
_DIE = re.compile(r"[dD](?:\d+|%|F)")


def holds_numbers(cells: Sequence[Cell], kind: str) -> bool:
    """Whether a column looks like numbers, whatever its declared type, and so is centred."""
    texts = [plain(cell.text) for cell in cells if cell.text and not is_dash(cell.text)]
    if kind not in ("text", "label"):
        return 2 * sum(len(text) <= LONGEST_NUMBER for text in texts) >= len(texts)
    return all(
        len(text) <= LONGEST_NUMBER and (_WHOLE["."].match(text) or _DIE.match(text))
        for text in texts
        if len(text) > LONGEST_MARK
    )


def indents(
    cells: Sequence[Cell], metrics: FontMetrics, decimal_mark: str, centred: bool = True
) -> list[float]:
    """The `text-indent`, in em, that brings each cell's number into line."""
    if any("/" in cell.text and not isinstance(cell.value, Fraction) for cell in cells):
        return [0.0] * len(cells)  # Lists such as `3/3/2` have no digit to line up on.
    sides = [_sides(plain(cell.text), metrics, decimal_mark) for cell in cells]
    left = max((pair[0] for pair in sides if pair), default=0)
    right = max((pair[1] for pair in sides if pair), default=0)
    return [
        round(left - pair[0] - (right - pair[1] if centred else 0), 2) if pair else 0
        for pair in sides
    ]


def _sides(text: str, metrics: FontMetrics, decimal_mark: str) -> tuple[float, float] | None:
    """The widths before and after the place where numbers line up."""
    whole = _WHOLE[decimal_mark].match(text)
    if not whole or len(text) > LONGEST_NUMBER or text[whole.end() :].count(" ") > 1:
        return None
    return metrics.width(whole[0]), metrics.width(text[whole.end() :])
