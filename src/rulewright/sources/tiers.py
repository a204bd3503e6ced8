"""A header of two rows, in which a heading stands over several columns."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from rulewright.diagnostics import Text

Row = Sequence[Text]
_FIGURE = re.compile(r"[-+−–]?[0-9]")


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


def _column(rows: Sequence[Row], index: int) -> list[str]:
    return [row[index] for row in rows if index < len(row) and row[index]]
