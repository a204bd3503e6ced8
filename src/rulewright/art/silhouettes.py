"""Adventurers and trees, seen from far off. Each stands on the origin, and is about 1 tall."""

from __future__ import annotations

from functools import cache
from random import Random

from rulewright.art.geometry import Transform
from rulewright.art.outline import Outline, from_svg

_ADVENTURERS = {
    "wizard": (
        10,
        "M-3.6-1.2L-.5-7.2H.9L1.5-5.6L3-5.9V-5.2L1.5-4.7L1.7-1.2H1.1L1.6 .6H.7L0-1.2H-.8L-1.5 .6"
        "H-2.4L-1.9-1.2ZM-1.9-8.1L-.8-8.7L-1.1-11.8L1-8.8L2.2-8.6L1.1-8.1V-7H-.6V-8.1Z"
        "M2.6 .8L2.9-10H3.3L3 .8ZM3.1-12L4.1-10.2H2.1Z",
    ),
    "herald": (
        10,
        "M-4.8-3.4Q-2-4.6-.8-7.2H1.1L1.6-5.8H2.9V-5.1H1.3L1.1-3.2L2.1 .6H1L0-2.4L-1.4 .6H-2.5"
        "L-1.4-2.8L-3.2-2.1L-3.1-3.2ZM-.8-7V-8.4L.2-9.7L1.2-8.4V-7ZM2.6 .8V-14H3V.8Z"
        "M2.6-13.6V-11L-2.4-11.2L-.8-12.1L-2.6-13.2Z",
    ),
    "porter": (
        10,
        "M-1.9-1.6L-1.4-3H-2.9V-5.6H-.9L-1.9-7.6L.8-7L1.2-5.6L.9-4.9L3.3-5.4V-4.9L1-3.9L1.3-1.6"
        "L1.7 .6H.8L0-1.6L-1 .6H-1.9L-1.2-1.6ZM2.9-5H3.1V-4.2L3.9-2.6H2.1L2.9-4.2Z",
    ),
    "spearman": (
        40,
        "M-3-34q3-8 6 0v4l4 2 3 6h2v-16l-1-2 1.7-8 1.7 8-1 2V0h-1.4v-19H8l-3-4 1 10-1 0 1 11 "
        "2 2H3L0-12-3 0h-4l2-13v-2q-7-4-6-13l6-1 2-1z",
    ),
    "torchbearer": (
        40,
        "M-4-33q1-6 7-6l1 8 3 3 4-3v-6q-4-4 1-11 0 4 3 6 0 4-2.5 5v10l-7 6L8-4H4l1 4H1l-1-4h-2"
        "l-1 4h-3v-4l-6-1q5-9 5-22z",
    ),
    "wanderer": (
        35,
        "M-4 2L-2.6-9-7-8-11-11-17-11-10-16-5-24-1.6-26.5-2.2-30 0-33 2.2-30 1.8-26.5 4-25 6-21 "
        "9-22.5 9.4-39 8.6-40 10.2-46 11.2-40 10.3-39 9.4 2 8.5 2 9-20.5 5.4-18.6 3.4-21 3-15 "
        "4.6-8 5 2 2.6 2 2-6 .4-9.5-1.6 2Z",
    ),
}
"""The height of each, and its SVG path."""
ADVENTURERS = tuple(_ADVENTURERS)


@cache
def adventurer(name: str) -> Outline:
    """Facing right."""
    height, path = _ADVENTURERS[name]
    return from_svg(path).transformed(Transform.placing(scale=1 / height))


def pine(random: Random, tiers: int = 6) -> list[complex]:
    def side(sign: int) -> list[complex]:
        points = []
        for tier in range(1, tiers + 1):
            share = tier / tiers
            y = 0.9 * share - 1
            points += [complex(sign * share * 0.24 * random.uniform(0.8, 1.2), y)]
            points += [complex(sign * (0.1 * share if tier < tiers else 0.025), y - 0.02)]
        return [*points, complex(sign * 0.025)]

    return [-1j, *side(1), *reversed(side(-1))]
