"""What the typesetter measures of one block of a screen or a card, as plain data.

Lengths are in em of the block's own type, so a measurement holds at every type size.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple, Protocol


class Extent(NamedTuple):
    """A height, and how much it grows for each em of extra padding in a table's row."""

    height: float = 0.0
    stretch: float = 0.0

    def at(self, padding: float) -> float:
        return self.height + self.stretch * padding

    def plus(self, other: Extent, times: float = 1.0) -> Extent:
        return Extent(self.height + times * other.height, self.stretch + times * other.stretch)


class TextBand(NamedTuple):
    """Where a paragraph, a list item or the like lies, down from the top of its block."""

    top: float
    bottom: float
    stretch: float


@dataclass(frozen=True)
class Measurement:
    """A block as it was laid out at one width."""

    extent: Extent
    overrun: float = 0.0
    """How far its content sticks out at the side."""
    smallest_text: float = 1.0
    """The type size of its smallest text."""
    smallest_label: float = float("inf")
    """The type size of the smallest label in its charts, which scale with the width."""
    picture_height: float = 0.0
    """The height of its first chart or picture."""
    head_rows: tuple[Extent, ...] = ()
    body_rows: tuple[Extent, ...] = ()
    """The rows of its first table."""
    text_bands: tuple[tuple[TextBand, ...], ...] = ()
    """For each top-level element of its text: the items of a list, or else the element alone."""


class ColumnWidths(NamedTuple):
    """The widths of one column of a table, with its cells' padding."""

    least: float
    most: float
    most_in_body: float
    share: float = 0.0
    """The fraction of the table's width that its style asks for, if any."""


@dataclass(frozen=True)
class BlockContent:
    """What is known of a block at any width.

    Here and elsewhere, `least` is the width with every line wrapped as far as it can be, and
    `most` the width with none wrapped: CSS's min-content and max-content widths.
    """

    least: float
    most: float
    first_line: float = 0.0
    """The unwrapped width of its first text, which is its title if it has one."""
    dice_rows: tuple[float, ...] = ()
    """The unwrapped width of each paragraph that holds only dice or other drawings."""
    columns: tuple[ColumnWidths, ...] = ()
    """The columns of its first table."""
    table_edges: float = 0.0
    """What that table's borders and spacing add to its columns' widths."""


class BlockMeasurer(Protocol):
    """Measures one block."""

    @property
    def content(self) -> BlockContent: ...

    def measure(self, width: float) -> Measurement: ...
