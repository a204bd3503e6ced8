"""What the fitter is told about a screen's blocks, and what it decides for each."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

SMALLEST_TYPE, LARGEST_TYPE = 9.0, 24.0
CHART_MEASURE = 21.0
"""The width in em that a chart is drawn for until the fitter has chosen one."""
RANKS = {"top": 0, None: 1, "foot": 2}
"""The order of blocks on a panel, by their `at`."""


@dataclass(frozen=True)
class Limits:
    smallest_type: float = SMALLEST_TYPE
    largest_type: float = LARGEST_TYPE
    columns: int | None = None
    reorder: bool = False


@dataclass(frozen=True)
class Outline:
    index: int
    kind: Literal["table", "chart", "picture", "text", "group"]
    span: int | Literal["all"] | None = None
    at: Literal["top", "foot"] | None = None
    titled: bool = False
    may_fold: bool = False
    pieces: tuple[int, ...] = ()
    """For each paragraph or list of a text, how many pieces it may be parted into."""
    breaks: tuple[int, ...] = ()
    """The pieces that may start a column."""
    members: tuple[Outline, ...] = ()

    @property
    def rank(self) -> int:
        return RANKS[self.at]


@dataclass(frozen=True)
class Setting:
    """Lengths are in em."""

    index: int
    width: float
    fold: int = 1
    cuts: tuple[int, ...] = ()
    drawn: float = 0.0
    """The height of a chart or picture."""
