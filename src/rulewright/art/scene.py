"""What a motif is told about the picture that it is to draw."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from random import Random
from typing import TypeVar

from rulewright.art.canvas import ArtCanvas
from rulewright.art.geometry import Bounds
from rulewright.art.lettering import Lettering
from rulewright.theme.palette import Palette

T = TypeVar("T")
MM_PER_INCH = 25.4
EMS_ACROSS = 32
"""A cover's width, in the em that its text is measured in."""


@dataclass(frozen=True)
class Scene:
    """A motif always draws for a left-to-right book. For others, its picture is flipped."""

    canvas: ArtCanvas
    width: float
    height: float
    seed: str
    """Differs by book and by motif."""
    variant: int
    """Differs by chapter or by hole."""
    palette: Palette
    saves_ink: bool
    dice: tuple[int, ...]
    """How many sides the book's dice have. The first is the one that it rolls most."""
    edges: frozenset[str]
    """Which of `top`, `right`, `bottom` and `left` run off the page."""
    bleed: float
    """How much will be trimmed from each of those edges."""
    clear: tuple[Bounds, ...]
    """Whatever is drawn in these is clipped away."""
    options: Mapping[str, str]
    """The URL's other parameters. Read them with `choice` and `number`, which check them."""
    lettering: Lettering
    """In the heading font."""
    ppi: int

    @property
    def bounds(self) -> Bounds:
        return Bounds(0, 0, self.width, self.height)

    @cached_property
    def random(self) -> Random:
        """The only source of chance that a motif may use."""
        return Random(f"{self.seed} {self.variant}")

    def in_turn(self, choices: Sequence[T], topic: str = "") -> T:
        """One of `choices`, in an order of the book's own, so that successive variants differ."""
        order = Random(f"{self.seed} {topic}").sample(range(len(choices)), len(choices))
        return choices[order[self.variant % len(choices)]]

    def die_sides(self, index: int) -> int:
        """For a picture's dice in turn: every other one is the book's main die."""
        others = self.dice[1:] or self.dice
        return others[(index // 2 + self.variant) % len(others)] if index % 2 else self.dice[0]

    def choice(self, option: str, *allowed: str) -> str:
        """The option's value if it is allowed, and otherwise the first that is."""
        return self.options[option] if self.options.get(option) in allowed else allowed[0]

    def number(self, option: str, default: float, least: float, most: float) -> float:
        with suppress(KeyError, ValueError):
            return max(least, min(float(self.options[option]), most))
        return default

    def pixels(self, length: float) -> int:
        """How many pixels an image needs along this length."""
        return max(1, math.ceil(length / MM_PER_INCH * self.ppi))

    def is_free(self, point: complex, radius: float = 0) -> bool:
        """Whether a disc keeps out of `clear`, and off the edges that do not leave the page."""
        gaps = {
            "left": point.real,
            "top": point.imag,
            "right": self.width - point.real,
            "bottom": self.height - point.imag,
        }
        is_inside = all(gap >= radius or edge in self.edges for edge, gap in gaps.items())
        return is_inside and all(area.distance(point) > radius for area in self.clear)

    def skyline(self, x: float) -> float:
        """The least y that a thing which stands on the picture's foot at `x` may reach."""
        lowest = max((c.bottom for c in self.clear if c.left <= x <= c.right), default=0)
        return min(lowest, self.height)

    @cached_property
    def stage(self) -> Bounds:
        """The roomiest rectangle that is neither `clear` nor trimmed: the place for a subject."""
        left, top, right, bottom = (
            self.bleed * (edge in self.edges) for edge in ("left", "top", "right", "bottom")
        )
        whole = Bounds(left, top, self.width - right, self.height - bottom)
        xs = {x for c in (whole, *self.clear) for x in c[::2] if whole.left <= x <= whole.right}
        rooms = [
            room
            for left, right in combinations(sorted(xs), 2)
            for room in self._gaps(whole._replace(left=left, right=right))
        ]
        return max(rooms, key=_roominess, default=self.bounds)

    def _gaps(self, strip: Bounds) -> list[Bounds]:
        """The parts of an upright strip that lie between the areas in `clear`."""
        crossing = (c for c in self.clear if c.left < strip.right and c.right > strip.left)
        gaps, top = [], strip.top
        for area in sorted(crossing, key=lambda c: c.top):
            gaps.append(strip._replace(top=top, bottom=min(area.top, strip.bottom)))
            top = max(top, area.bottom)
        return [gap for gap in (*gaps, strip._replace(top=top)) if gap.height > 0]


def _roominess(room: Bounds) -> float:
    return room.width * room.height * min(room.width, room.height)


Motif = Callable[[Scene], None]
