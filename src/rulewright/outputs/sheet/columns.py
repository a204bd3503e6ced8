"""How the width of a `rows` field is shared between its columns."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from rulewright.outputs.sheet.fields import Field

# In em.
LETTER_WIDTH = 0.47
"""The width of an average letter in a label."""
_LETTER_WIDTHS = {"m": 0.68, "w": 0.72, "i": 0.28, "l": 0.44, "e": 0.46, "s": 0.46, "t": 0.46}
_PADDING = 0.5
_NUMBER_WIDTH = 1.2
CLOCK_WIDTHS = {"normal": 4.6, "large": 6.4}
"""By size. They must match sheet.css."""
_MAX_TICKS_ACROSS = 10
_MAX_NAME_STRETCH, _MAX_WIDENING = 1.5, 7.0


@dataclass(frozen=True)
class _ColumnWidth:
    minimum: float
    preferred: float
    is_flexible: bool = False
    """Whether it takes the width that the other columns leave."""


def longest_word(*labels: str) -> float:
    """An estimate, in em, of the width of the longest word. It errs on the wide side."""
    words = " ".join(labels).casefold().split()
    return max(
        (sum(_LETTER_WIDTHS.get(letter, 0.53) for letter in word) for word in words), default=0
    )


def column_shares(owner: Field, width: float) -> tuple[float, ...]:
    """Each column's share of the width, after one for the rows' names or numbers if they print."""
    columns = [_column(field, width) for field in owner.groups[0].fields]
    if not owner.groups[0].is_counted:
        names = [group.label for group in owner.groups]
        minimum = longest_word(owner.label, *names) + _PADDING
        is_only = not any(column.is_flexible for column in columns)
        preferred = max(map(len, names)) * LETTER_WIDTH + _PADDING
        # A narrower box looks better than a name on two lines.
        minimum = max(
            minimum, min(0.92 * preferred, width - sum(column.minimum for column in columns))
        )
        columns.insert(0, _ColumnWidth(minimum, max(minimum, preferred), is_only))
    elif owner.numbered:
        columns.insert(0, _ColumnWidth(_NUMBER_WIDTH, _NUMBER_WIDTH))
    widths = _widths(columns, width)
    if columns[0].is_flexible and not owner.groups[0].is_counted:
        # Widen the boxes, or they would sit at the far right, a long way from their names.
        boxes = [n for n, field in enumerate(owner.groups[0].fields, 1) if _can_widen(field)]
        spare = max(0.0, widths[0] - _MAX_NAME_STRETCH * columns[0].preferred)
        for index in boxes:
            extra = min(spare / len(boxes), _MAX_WIDENING)
            widths[index], widths[0] = widths[index] + extra, widths[0] - extra
    return tuple(each / sum(widths) for each in widths)


def _can_widen(field: Field) -> bool:
    return not field.width and field.kind in ("box", "line")


def _column(field: Field, width: float) -> _ColumnWidth:
    if field.width:
        return _ColumnWidth(float(field.width) * width, float(field.width) * width)
    is_flexible = False
    if field.kind == "clock":
        minimum = preferred = CLOCK_WIDTHS[field.size]
    elif field.has_ticks:
        minimum = preferred = min(len(field.controls), _MAX_TICKS_ACROSS) * field.tick_pitch + 0.3
    elif field.shows:
        minimum, preferred = 3.6, 5.5
    elif field.kind == "box" or field.range:
        minimum, preferred = 2.1, 3.4
    else:
        # The longest choice must fit whole, in type down to seven tenths of the usual size.
        longest = max((len(choice.label) for choice in field.choices), default=0) * LETTER_WIDTH
        minimum, preferred, is_flexible = (
            max(3.5, 0.75 * longest + 0.5),
            max(7.0, 1.1 * longest + 0.5),
            True,
        )
    heading = longest_word(field.label)
    return _ColumnWidth(
        max(minimum, heading) + _PADDING, max(preferred, heading) + _PADDING, is_flexible
    )


def _widths(columns: Sequence[_ColumnWidth], width: float) -> list[float]:
    minimum, preferred = sum(c.minimum for c in columns), sum(c.preferred for c in columns)
    if preferred > width:
        share = max(width - minimum, 0) / (preferred - minimum) if preferred > minimum else 0
        return [column.minimum + (column.preferred - column.minimum) * share for column in columns]
    spare = (width - preferred) / max(sum(column.is_flexible for column in columns), 1)
    return [column.preferred + spare * column.is_flexible for column in columns]
