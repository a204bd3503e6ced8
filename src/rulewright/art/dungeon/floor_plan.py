"""Grows a dungeon's plan on squared paper. Lengths are in squares."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from rulewright.art.geometry import Bounds

CHAMBERS = ("hall", "cave", "tombs", "shrine", "store", "well")
_ATTEMPTS, _LARGE_ATTEMPTS = 1500, 150


class Space(NamedTuple):
    """A chamber, or the `door` or `stairs` between two."""

    bounds: Bounds
    kind: str
    is_upright: bool
    """Whether it runs up the page."""


def grow_plan(random: Random, first: Space, fits: Callable[[Bounds], bool]) -> list[Space]:
    """Add chambers off one another, large ones first, until no more will fit."""
    chambers, passages = [first], list[Space]()
    start = random.randrange(len(CHAMBERS))
    for attempt in range(_ATTEMPTS):
        kind = CHAMBERS[(start + len(chambers)) % len(CHAMBERS)]
        width, height = random.choices((5, 5, 7) if attempt < _LARGE_ATTEMPTS else (3, 3, 5), k=2)
        size = width, width if kind in ("well", "shrine") else height
        area, passage = _beside(random, random.choice(chambers).bounds, *size)
        walled = area.grown(0.5)
        if fits(area) and not any(walled.meets(s.bounds) for s in (*chambers, *passages)):
            chambers.append(Space(area, kind, area.height > area.width))
            passages.append(passage)
    return chambers + passages


def centred(centre: complex, width: float, height: float) -> Bounds:
    half = complex(width, height) / 2
    return Bounds.around([centre - half, centre + half])


def _beside(random: Random, old: Bounds, width: int, height: int) -> tuple[Bounds, Space]:
    """A place for a chamber on any side of another, and the passage between them."""
    way, run = random.choice((1, -1, 1j, -1j)), random.choice((1, 1, 2, 3))
    is_upright = bool(way.imag)
    wall = old.centre + way * (old.height if is_upright else old.width) / 2
    new = centred(wall + way * (run + (height if is_upright else width) / 2), width, height)
    passage = centred(wall + way * run / 2, *((1, run) if is_upright else (run, 1)))
    return new, Space(passage, "stairs" if run > 1 else "door", is_upright)
