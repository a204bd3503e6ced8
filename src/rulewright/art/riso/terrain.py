"""The parts of a landscape: what lies on its horizon, and the land or water in front."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from rulewright.art.geometry import Bounds, Transform, bell, box, placed
from rulewright.art.outline import Outline, curve, joined, lines
from rulewright.art.riso.duplicator import MISREGISTRATION, Duplicator
from rulewright.art.riso.sky import cloud
from rulewright.art.silhouettes import ADVENTURERS, adventurer, pine

SMALLEST_WALKER = 5.0


class Vista(NamedTuple):
    """Where a landscape goes."""

    frame: Bounds
    focus: float
    """The x of its landmark."""
    size: float
    """From the frame's foot to the top of the sun."""
    scale: float
    """The same for the rest of the scenery, which may have to pass under a column of text."""

    @property
    def horizon(self) -> float:
        return self.frame.bottom - 0.22 * self.scale

    @property
    def lookout(self) -> float:
        """The x of the hill on which the party stands."""
        return self.focus - 0.48 * self.size

    def beside(self, riso: Duplicator, gap: float, step: float) -> Iterator[float]:
        """Places about `step` apart, from `gap` on each side of the focus to the frame's edges."""
        for side in -1, 1:
            x = self.focus + side * gap
            while self.frame.left - step < x < self.frame.right + step:
                yield x
                x += side * step * riso.random.uniform(0.75, 1.25)


def peaks(riso: Duplicator, vista: Vista) -> None:
    scale, uniform = vista.scale, riso.random.uniform
    for x in vista.beside(riso, 0.6 * vista.size, 0.7 * scale):
        # The party shows only against the sky.
        base = complex(x - 0.36 * scale * (x < vista.focus), vista.horizon)
        top, left, front, right = placed([-1j, -0.7, 0.36, 0.75], base, scale * uniform(0.26, 0.46))
        riso.shade([top, front, right], riso.dark, riso.deep, -0.2, 0.75)
        riso.shade([top, left, front], riso.paper, riso.deep, 0, 0.5)
        riso.canvas.stroke([top, left, front], riso.dark, 0.2 + scale / 500)
        foot = base + scale * uniform(0.22, 0.34) * (1 if x > vista.focus else -1)
        hill = bell_curve(foot + 0.2j, scale * uniform(0.18, 0.32), scale * uniform(0.07, 0.11))
        riso.shade(hill, riso.deep, riso.paper, -0.3, 0.5)


def forest(riso: Duplicator, vista: Vista) -> None:
    for ink, tallest, step in (riso.deep, 0.46, 0.15), (riso.dark, 0.3, 0.24):
        for x in vista.beside(riso, 0.42 * vista.size, step * vista.scale):
            height = vista.scale * tallest * riso.random.uniform(0.55, 1)
            base = complex(x, vista.horizon + 0.1 * height)
            if abs(x - vista.lookout) > 0.2 * vista.scale + SMALLEST_WALKER:
                riso.flood(placed(pine(riso.random, 4), base, height), ink)


def clouds(riso: Duplicator, vista: Vista) -> None:
    for x in vista.beside(riso, 0.62 * vista.size, 0.75 * vista.scale):
        y = vista.horizon - vista.scale * riso.random.uniform(0.2, 0.45)
        cloud(riso, complex(x, y), 0.36 * vista.scale, riso.deep)


def lake(riso: Duplicator, vista: Vista) -> None:
    """Still water with a broken reflection, and a party on the near shore."""
    water, uniform = vista.frame._replace(top=vista.horizon), riso.random.uniform
    riso.shade(water.grown(1)._replace(top=water.top).corners, riso.deep, riso.dark, -0.25, 0.6)
    step = max(1.1, vista.scale / 80)
    for row in range(1, int(water.height / step)):
        half = max(vista.size * 0.3 - row * step * 1.1, vista.size * 0.05)
        for ink, share in (riso.bright, uniform(0.6, 1.1)), (riso.paper, uniform(0.08, 0.36)):
            middle = complex(vista.focus + uniform(-2, 2) * step, water.top + row * step)
            riso.canvas.stroke(
                lines([[middle - half * share, middle + half * share]]), ink, step / 2
            )
    _near_hills(riso, vista)


def downs(riso: Duplicator, vista: Vista) -> None:
    """Fields, whose furrows run to the landmark."""
    frame, far = vista.frame, complex(vista.focus, vista.horizon - 0.06 * vista.scale)
    field = box(frame.left - 1, vista.horizon, frame.width + 2, frame.bottom - vista.horizon + 1)
    riso.shade(field, riso.paper, riso.deep, 0.12, 0.6)
    with riso.canvas.clipped(field):
        for x in vista.beside(riso, 0.3 * vista.scale, 0.7 * vista.scale):
            near = complex(x, frame.bottom + 1)
            riso.flood([far, near - 0.17 * vista.scale, near + 0.17 * vista.scale], riso.deep)
    riso.canvas.stroke(field, riso.dark, 0.3)
    _near_hills(riso, vista)


def sea(riso: Duplicator, vista: Vista) -> None:
    frame, scale = vista.frame, vista.scale
    inks = (riso.deep, riso.paper), (riso.deep, riso.bright), (riso.dark, riso.paper)
    for row, (water, foam) in enumerate(inks):
        length = scale * (0.16 + 0.07 * row)
        start = complex(frame.left - length * riso.random.random(), vista.horizon)
        crest = scallops(
            start + scale * (0.07 * row - 0.02) * 1j, frame.right, length, length / 3.5
        )
        body = closed_to(crest, frame.bottom + 1)
        riso.shade(body, water, riso.dark if water == riso.deep else riso.deep, -0.1, 0.6)
        if not riso.scene.saves_ink:
            riso.canvas.stroke(crest, foam, 0.35 + scale / 200)


def _near_hills(riso: Duplicator, vista: Vista) -> None:
    """Bell curves, ruled like histograms. The party stands on one, and trees on the rest."""
    scale, uniform = vista.scale, riso.random.uniform
    lookout, spread = vista.lookout, 0.19 * scale
    for x in [*vista._replace(focus=lookout).beside(riso, 1.05 * scale, scale), lookout]:
        foot = complex(x, vista.frame.bottom + 0.3)
        rise = 0.29 * scale * (1 if x == lookout else uniform(0.45, 0.75))
        _near_hill(riso, foot, rise, spread)
        if x == lookout:
            _party(riso, foot, rise, spread)
            continue
        for z in uniform(-0.9, -0.6), uniform(-0.4, -0.1), uniform(0.15, 0.5), 0.8:
            root = foot + complex(z * spread, 0.6 - rise * bell(z))
            riso.flood(placed(pine(riso.random, 3), root, scale * uniform(0.1, 0.18)), riso.dark)


def _near_hill(riso: Duplicator, foot: complex, rise: float, spread: float) -> None:
    hill = bell_curve(foot, rise, spread)
    riso.canvas.stroke(hill.transformed(Transform(MISREGISTRATION.conjugate())), riso.bright, 0.8)
    riso.flood(hill, riso.dark)
    steps = [2 * n / spread for n in range(-int(spread * 0.8), int(spread * 0.8) + 1)]
    tops = [(foot + complex(z * spread, 2.4 - rise * bell(z)), bell(1.5 * z)) for z in steps]
    bars = lines([top, top + 0.24j * rise * share] for top, share in tops)
    riso.canvas.stroke(bars, riso.deep, 0.8, cap="butt")


def _party(riso: Duplicator, foot: complex, rise: float, spread: float) -> None:
    height = max(SMALLEST_WALKER, spread * 0.52)
    if height > 1.2 * spread:
        return
    for place, name in enumerate(riso.random.sample(ADVENTURERS, 3), -1):
        z = place * 0.8 * height / spread
        walker(riso, name, foot + complex(z * spread, -rise * bell(z)), height)


def walker(riso: Duplicator, name: str, feet: complex, height: float) -> None:
    for nudge, ink in (0.25 - 0.15j, riso.paper), (0, riso.dark):
        placing = Transform.placing(feet + nudge, height)
        riso.canvas.fill(adventurer(name).transformed(placing), ink)


def bell_curve(foot: complex, rise: float, spread: float) -> Outline:
    return curve([foot + complex(n * spread / 2, -rise * bell(n / 2)) for n in range(-7, 8)])


def scallops(start: complex, right: float, length: float, depth: float) -> Outline:
    """A row of troughs with pointed crests, from `start` to past `right`."""
    count = int((right - start.real) / length) + 1
    trough = complex(0.25 * length, depth), complex(0.75 * length, depth), length
    points = [start + n * length + point for n in range(count) for point in trough]
    return Outline("M" + "C" * count, [start, *points])


def closed_to(edge: Outline, y: float) -> Outline:
    """The area between an edge that runs across a picture and the height `y`."""
    corners = [complex(end.real, y) for end in (edge.points[-1], edge.points[0])]
    return joined([edge, Outline("LLZ", corners)])
