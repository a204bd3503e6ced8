"""Headers of more than one row: a heading over several columns, and units under headings."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from rulewright.diagnostics import Text

Row = Sequence[Text]
_FIGURE = re.compile(r"[-+−–]?[0-9]")
_BRACKETED = re.compile(r"\((.*)\)|\[(.*)\]")
_UNIT = re.compile(r"[^\d—–−?*-][^\d]{0,19}")
_NO_UNIT = re.compile(r"[(\[]?(?:units?:?|[—–−-]*)[)\]]?", re.IGNORECASE)
_AMOUNT = re.compile(r"[-+−–<>≤≥~]?[.,]?[0-9½¼¾].*|[—–−-]", re.DOTALL)


@dataclass(frozen=True)
class Tier:
    """A column's own heading, and the one that it shares with its neighbours, if any."""

    group: str
    label: Text

    @property
    def in_full(self) -> Text:
        label = self.label
        return Text(f"{self.group} {label}".strip(), label.source, label.line, label.column)


def read_tiers(upper: Row, lower: Row, body: Sequence[Row]) -> list[Tier]:
    """One for each column; or none, if `lower` may well be the table's first row."""
    pairs = list(zip_longest(upper, lower, fillvalue=Text("")))
    if sum(map(bool, upper)) < 2 or not body:
        return []
    # A workbook repeats a merged cell. A text file leaves blanks after it.
    is_repeated = any(left and left == right for left, right in pairwise(upper))
    tiers: list[Tier] = []
    for above, below in pairs:
        if not below or above == below:
            tiers.append(Tier("", above))
        else:
            tiers.append(
                Tier(above or (tiers[-1].group if tiers and not is_repeated else ""), below)
            )
    spanned = [i for i, (a, b) in enumerate(pairwise(tiers), 1) if a.group and a.group == b.group]
    if not any(2 * len(_column(body, index)) > len(body) for index in spanned):
        return []
    above, below = next(pair for pair in pairs if any(pair))
    if above and below in ("", above):
        return tiers
    # With no corner that spans both, a first row looks the same if a column has lost its heading.
    spans = Counter(tier.group for tier in tiers if tier.group)
    heads_figures = not any(map(_FIGURE.match, lower)) and any(
        all(map(_FIGURE.match, _column(body, index) or [""])) for index in spanned
    )
    return tiers if heads_figures or (not above and min(spans.values()) > 1) else []


def names_of(tiers: Sequence[Tier]) -> tuple[Text, ...]:
    """A heading that is under two groups is known by its group too."""
    uses = Counter(tier.label.casefold() for tier in tiers)
    return tuple(t.in_full if uses[t.label.casefold()] > 1 else t.label for t in tiers)


def is_row_of_units(row: Row, header: Row, body: Sequence[Row]) -> bool:
    """Whether the row under the header has no name, and only words that stand over figures."""
    units = {index: cell for index, cell in enumerate(row) if not _NO_UNIT.fullmatch(cell)}
    over_figures = [
        index
        for index in units
        if (cells := _column(body, index))
        and 2 * sum(bool(_AMOUNT.fullmatch(cell)) for cell in cells) > len(cells)
    ]
    return (
        bool(over_figures)
        and len(row) <= len(header)
        and all(
            _BRACKETED.fullmatch(cell)
            or (index and index in over_figures and _UNIT.fullmatch(cell))
            for index, cell in units.items()
        )
    )


def with_units(tiers: Sequence[Tier], units: Row) -> list[Tier]:
    """`Cost` over `gp` prints as `Cost (gp)`."""
    headings = list(tiers)
    for index, unit in enumerate(units):
        if not _NO_UNIT.fullmatch(unit):
            label = tiers[index].label
            words = f"{label} ({_BRACKETED.sub(lambda found: found[1] or found[2], unit)})".strip()
            headings[index] = Tier(
                tiers[index].group, Text(words, label.source, label.line, label.column)
            )
    return headings


def _column(rows: Sequence[Row], index: int) -> list[str]:
    return [row[index] for row in rows if index < len(row) and row[index]]
