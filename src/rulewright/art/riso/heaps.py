"""What lies along the foot of a page, under an emblem."""

from __future__ import annotations

from collections.abc import Callable

from rulewright.art.chance import jitter
from rulewright.art.geometry import Bounds, box
from rulewright.art.outline import curve, disc, joined, line
from rulewright.art.riso.dice import die
from rulewright.art.riso.duplicator import Duplicator
from rulewright.art.riso.terrain import closed_to, walker
from rulewright.art.scene import Scene
from rulewright.art.silhouettes import ADVENTURERS

Profile = Callable[[float], float]
"""How deep a heap is at each x."""
Heap = Callable[[Duplicator, Profile, float], None]
FOLIO = 16 + 9j
"""About how far a page's number is from the side and from the foot."""
HOARD_ROWS = 5


def hoard(riso: Duplicator, depth: Profile, radius: float) -> None:
    """A heap of dice."""
    width, foot = riso.scene.width, riso.scene.height
    crest = curve(
        [complex(x, foot - depth(x) + radius) for x in (width * n / 20 for n in range(21))]
    )
    riso.shade(closed_to(crest, foot + 1), riso.dark, riso.deep, 0.5, 0)
    for row in range(HOARD_ROWS):
        for n in range(int(width / (1.6 * radius)) + 2):
            x = (n - row % 2 / 2) * 1.6 * radius
            at = complex(x, foot - depth(x) + (0.7 + 1.25 * row) * radius)
            is_in_sight = at.imag < foot + radius / 2 and not _is_by_folio(riso.scene, at, radius)
            if is_in_sight and riso.random.random() > row / HOARD_ROWS * 0.8:
                at += jitter(riso.random, radius / 4)
                die(riso, n + row, at, radius * 1.15, is_bold=riso.random.random() < 0.35)


def _is_by_folio(scene: Scene, at: complex, radius: float) -> bool:
    """A page's number would be lost among those of the dice."""
    from_side = min(at.real, scene.width - at.real) - scene.bleed
    from_foot = scene.height - scene.bleed - at.imag
    return abs(complex(from_side, from_foot) - FOLIO) < radius + 5


def bars(riso: Duplicator, depth: Profile, width: float, emblem: Bounds) -> None:
    """A histogram, with a few dice and a party on the steps that `emblem` leaves in sight."""
    foot, width = riso.scene.height, 1.5 * width
    for n in range(int(riso.scene.width / width) + 1):
        x = (n + 0.5) * width
        top = complex(x, foot - depth(x) * riso.random.uniform(0.85, 1.1))
        inks = (riso.deep, riso.dark) if n % 2 else (riso.dark, riso.deep)
        riso.shade(box(x - width / 2, top.imag, width, foot - top.imag), *inks, -0.1, 0.6)
        if emblem.left < x < emblem.right or x + width / 2 > riso.scene.width:
            continue
        if n % 4 == 1:
            die(riso, n // 4, top - 0.42j * width, 0.6 * width)
        elif n % 4 == 3:
            walker(riso, riso.random.choice(ADVENTURERS), top, width)


def cloud_bank(riso: Duplicator, depth: Profile, radius: float) -> None:
    """Three rows of puffs, darker towards the foot."""
    foot, uniform = riso.scene.height, riso.random.uniform
    rows = (riso.paper, riso.deep, 1), (riso.deep, riso.dark, 0.62), (riso.dark, riso.deep, 0.3)
    for ground, dots, share in rows:
        xs = [
            (n + uniform(-0.2, 0.2)) * 2 * radius
            for n in range(int(riso.scene.width / radius / 2) + 2)
        ]
        centres = [complex(x, foot - share * depth(x) + 1.2 * radius) for x in xs]
        puffs = joined(disc(at, radius * uniform(1.15, 1.6)) for at in centres)
        riso.canvas.stroke(puffs, riso.dark if ground == riso.paper else riso.paper, 0.8)
        bank = joined([puffs, closed_to(line([centres[0] - radius, *centres]), foot + 2 * radius)])
        riso.shade(bank, ground, dots, -0.1, 0.7)
