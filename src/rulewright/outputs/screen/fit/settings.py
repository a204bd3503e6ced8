"""What the fitter is told about a screen's blocks, and what it decides for each."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

SMALLEST_TYPE, LARGEST_TYPE = 9.0, 24.0
FIRST_CHART_WIDTH = 21.0
"""The width in em that a chart is drawn for until the fitter has chosen one."""
RANKS = {"top": 0, None: 1, "foot": 2}
"""The order of blocks on a panel, by their `at`."""


@dataclass(frozen=True)
class FitLimits:
    """The four keys of `screen.yaml` that limit how a panel is fitted."""

    smallest_type: float = SMALLEST_TYPE
    largest_type: float = LARGEST_TYPE
    columns: int | None = None
    reorder: bool = False


@dataclass(frozen=True)
class BlockSummary:
    """What the fitter needs to know of a block, apart from its measurements."""

    index: int
    kind: Literal["table", "chart", "picture", "text", "group"]
    span: int | Literal["all"] | None = None
    at: Literal["top", "foot"] | None = None
    has_title: bool = False
    may_fold: bool = False
    piece_counts: tuple[int, ...] = ()
    """For each paragraph or list of a text, how many pieces it may be parted into."""
    breaks: tuple[int, ...] = ()
    """The pieces that may start a column."""
    members: tuple[BlockSummary, ...] = ()

    @property
    def rank(self) -> int:
        return RANKS[self.at]


@dataclass(frozen=True)
class BlockSetting:
    """How the fitter has chosen to print a block. Lengths are in em."""

    index: int
    width: float
    fold: int = 1
    """The number of parts, side by side, that a table is folded into."""
    cuts: tuple[int, ...] = ()
    """The pieces of a text that start a new column."""
    picture_height: float = 0.0
    """The height of a chart or picture."""

    @property
    def changes_block(self) -> bool:
        """Whether the block's HTML differs from what the fitter measured."""
        return self.fold > 1 or bool(self.cuts or self.picture_height)
