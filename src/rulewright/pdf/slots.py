"""Room kept in a laid-out page for a page number that is known only at the stitch."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

Run = Sequence[str | float]
"""The operators that show some text, and its width."""


def slot_token(index: int) -> bytes:
    """A comment in the content stream. Text is painted as hex, so no author can type this."""
    return b"%%slot %d;" % index


@dataclass(frozen=True)
class Slot:
    """An element with `data-slot="<id>"`, whose text ends in a zero for each digit of room.

    Lengths are in the units of the content stream at its token.
    """

    page: int
    target: str
    align: str
    x: float
    y: float
    width: float
    room: int
    prefix: Run
    digits: Sequence[Run]
    matrix: Sequence[float]
    """From those units to the page's."""
    colour: Sequence[float]

    def operators(self, number: int) -> bytes:
        figures = [self.digits[int(digit)] for digit in str(number)]
        slack = self.width - sum(float(width) for _, width in (self.prefix, *figures))
        x = self.x + slack * {"left": 0, "centre": 0.5}.get(self.align, 1)
        runs = []
        if self.prefix[0]:
            # Half the slack goes before "p." and half after, where neither shows.
            runs.append((self.x + slack / 2, self.prefix[0]))
            x += float(self.prefix[1])
        for operators, width in figures:
            runs.append((x, operators))
            x += float(width)
        shown = (f"1 0 0 -1 {x:.2f} {self.y:.2f} Tm {operators}" for x, operators in runs)
        return f"BT {' '.join(shown)} ET".encode()

    def stamp(self, number: int) -> bytes:
        """The same, for use outside the stream that held the token."""
        matrix = " ".join(f"{value:.4f}" for value in self.matrix)
        colour = " ".join(f"{value:.4f}" for value in self.colour)
        return b"q %b cm %b rg %b Q" % (matrix.encode(), colour.encode(), self.operators(number))
