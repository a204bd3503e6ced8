"""Reads table headers of more than one row: group headings above, or a row of units below."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from rulewright.diagnostics import Text

Row = Sequence[Text]
_STARTS_WITH_DIGIT = re.compile(r"[-+−–]?[0-9]")
_BRACKETED = re.compile(r"\((.*)\)|\[(.*)\]")
_UNIT = re.compile(r"[^\d—–−?*-][^\d]{0,19}")
_NO_UNIT = re.compile(r"[(\[]?(?:units?:?|[—–−-]*)[)\]]?", re.IGNORECASE)
_AMOUNT = re.compile(r"[-+−–<>≤≥~]?[.,]?[0-9½¼¾].*|[—–−-]", re.DOTALL)


@dataclass(frozen=True)
class ColumnHeading:
    """A column's own label, and the group heading that it shares with its neighbours, if any."""

    group: str
    label: Text

    @property
    def full_label(self) -> Text:
        return self.label.with_value(f"{self.group} {self.label}".strip())


def read_two_row_header(upper: Row, lower: Row, body: Sequence[Row]) -> list[ColumnHeading]:
    """A heading for each column; or none, if `lower` could be the table's first row of data."""
    pairs = list(zip_longest(upper, lower, fillvalue=Text("")))
    if sum(map(bool, upper)) < 2 or not body:
        return []
    # A workbook repeats a merged cell. A text file leaves blanks after it.
    is_repeated = any(left and left == right for left, right in pairwise(upper))
    headings: list[ColumnHeading] = []
    for above, below in pairs:
        if not below or above == below:
            headings.append(ColumnHeading("", above))
        else:
            group = above or (headings[-1].group if headings and not is_repeated else "")
            headings.append(ColumnHeading(group, below))
    groups = [heading.group for heading in headings]
    spanned = [i for i, (left, right) in enumerate(pairwise(groups), 1) if left and left == right]
    if not any(2 * len(_column(body, index)) > len(body) for index in spanned):
        return []
    above, below = next(pair for pair in pairs if any(pair))
    if above and below in ("", above):
        return headings
    # The first heading does not span both rows, so `lower` may be data under a missing heading.
    spans = Counter(filter(None, groups))
    heads_numbers = not any(map(_STARTS_WITH_DIGIT.match, lower)) and any(
        all(map(_STARTS_WITH_DIGIT.match, _column(body, index) or [""])) for index in spanned
    )
    return headings if heads_numbers or (not above and min(spans.values()) > 1) else []


def column_names(headings: Sequence[ColumnHeading]) -> tuple[Text, ...]:
    """Each column's label. One that occurs twice gets its group's heading in front."""
    uses = Counter(heading.label.casefold() for heading in headings)
    return tuple(h.full_label if uses[h.label.casefold()] > 1 else h.label for h in headings)


def is_row_of_units(row: Row, header: Row, body: Sequence[Row]) -> bool:
    """Whether the row under the header holds units: it has no name, only words above numbers."""
    units = {index: cell for index, cell in enumerate(row) if not _NO_UNIT.fullmatch(cell)}
    over_numbers = [
        index
        for index in units
        if (cells := _column(body, index))
        and 2 * sum(bool(_AMOUNT.fullmatch(cell)) for cell in cells) > len(cells)
    ]
    return (
        bool(over_numbers)
        and len(row) <= len(header)
        and all(
            _BRACKETED.fullmatch(cell)
            or (index and index in over_numbers and _UNIT.fullmatch(cell))
            for index, cell in units.items()
        )
    )


def with_units(headings: Sequence[ColumnHeading], units: Row) -> list[ColumnHeading]:
    """Add each unit to its heading, so that `Cost` over `gp` prints as `Cost (gp)`."""
    headings = list(headings)
    for index, unit in enumerate(units):
        if not _NO_UNIT.fullmatch(unit):
            label = headings[index].label
            words = f"{label} ({_BRACKETED.sub(lambda found: found[1] or found[2], unit)})".strip()
            headings[index] = ColumnHeading(headings[index].group, label.with_value(words))
    return headings


def _column(rows: Sequence[Row], index: int) -> list[str]:
    return [row[index] for row in rows if index < len(row) and row[index]]
