"""How the width of a `rows` field is shared between its columns."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from rulewright.render.sheet.fields import Field

# In em.
LETTER_WIDTH = 0.47
"""Of an average letter in a label."""
_LETTERS = {"m": 0.68, "w": 0.72, "i": 0.28, "l": 0.44, "e": 0.46, "s": 0.46, "t": 0.46}
_PADDING = 0.5
_NUMBER_WIDTH = 1.2
_MOST_TICKS_ACROSS = 10
_ROOMY_NAMES, _MOST_WIDENING = 1.5, 7.0


@dataclass(frozen=True)
class _Column:
    least: float
    best: float
    is_open: bool = False
    """Whether it takes what the others leave."""


def longest_word(*labels: str) -> float:
    """Roughly, and rather too wide than too narrow."""
    words = " ".join(labels).casefold().split()
    return max((sum(_LETTERS.get(letter, 0.53) for letter in word) for word in words), default=0)


def column_shares(owner: Field, width: float) -> tuple[float, ...]:
    """From left to right, with the rows' names or numbers first if they print."""
    columns = [_column(field, width) for field in owner.groups[0].fields]
    if not owner.groups[0].is_counted:
        names = [group.label for group in owner.groups]
        least = longest_word(owner.label, *names) + _PADDING
        is_only = not any(column.is_open for column in columns)
        best = max(map(len, names)) * LETTER_WIDTH + _PADDING
        # A narrower box looks better than a name on two lines.
        least = max(least, min(0.92 * best, width - sum(column.least for column in columns)))
        columns.insert(0, _Column(least, max(least, best), is_only))
    elif owner.numbered:
        columns.insert(0, _Column(_NUMBER_WIDTH, _NUMBER_WIDTH))
    widths = _widths(columns, width)
    if columns[0].is_open and not owner.groups[0].is_counted:
        # Small boxes at the far right would leave a gulf between them and their names.
        boxes = [n for n, field in enumerate(owner.groups[0].fields, 1) if _can_widen(field)]
        spare = max(0.0, widths[0] - _ROOMY_NAMES * columns[0].best)
        for place in boxes:
            extra = min(spare / len(boxes), _MOST_WIDENING)
            widths[place], widths[0] = widths[place] + extra, widths[0] - extra
    return tuple(each / sum(widths) for each in widths)


def _can_widen(field: Field) -> bool:
    return not field.width and field.kind in ("box", "line")


def _column(field: Field, width: float) -> _Column:
    if field.width:
        return _Column(float(field.width) * width, float(field.width) * width)
    is_open = False
    if field.kind in ("tick", "track", "pips"):
        least = best = min(len(field.controls), _MOST_TICKS_ACROSS) * field.tick_pitch + 0.3
    elif field.shows:
        least, best = 3.6, 5.5
    elif field.kind == "box" or field.range:
        least, best = 2.1, 3.4
    else:
        # A choice is set whole, in type as small as seven tenths of the usual.
        longest = max((len(choice.label) for choice in field.choices), default=0) * LETTER_WIDTH
        least, best, is_open = max(3.5, 0.75 * longest + 0.5), max(7.0, 1.1 * longest + 0.5), True
    heading = longest_word(field.label)
    return _Column(max(least, heading) + _PADDING, max(best, heading) + _PADDING, is_open)


def _widths(columns: Sequence[_Column], width: float) -> list[float]:
    least, best = sum(c.least for c in columns), sum(c.best for c in columns)
    if best > width:
        ease = max(width - least, 0) / (best - least) if best > least else 0
        return [column.least + (column.best - column.least) * ease for column in columns]
    spare = (width - best) / max(sum(column.is_open for column in columns), 1)
    return [column.best + spare * column.is_open for column in columns]
