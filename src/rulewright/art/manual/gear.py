"""An adventurer's equipment, laid out along a ruler."""

from __future__ import annotations

import math
from functools import cache
from itertools import cycle

from rulewright.art.geometry import Bounds, Transform
from rulewright.art.manual.inks import inks_of
from rulewright.art.outline import Outline, from_svg, joined, lines
from rulewright.art.scene import Scene

LENGTH, GAP = 100, 9
"""Of the longest thing, and between two, in the units of their drawings."""
ROW_HEIGHT, LEAST_UPRIGHT = 36, 19
ALL_IN_A_ROW = 4
"""The width of one row of everything, over its height. In a large room, nothing need repeat."""

_LONG = {
    "sword": (
        ("steel", "M0 0L5 10V70H0Z"),
        ("brass", "M0 70H13L17 66V75H0Z"),
        ("iron", "M0 75H2.6V92H0Z"),
        ("brass", "M0 91Q6 92 5 96Q4 100 0 100Z"),
    ),
    "axe": (
        ("brass", "M0 4L2 9V100H0Z"),
        ("steel", "M2 18Q12 18 17 7Q30 26 17 46Q12 33 2 33Z"),
        ("iron", "M0 16H3.5V35H0ZM0 76H2.8V96H0Z"),
    ),
    "mace": (
        ("brass", "M0 40H2.2V100H0Z"),
        ("steel", "M0 14L3 20 12 27V35L3 46H0Z"),
        ("iron", "M0 20L4 30 0 46ZM0 78H3V97H0Z"),
    ),
    "spear": (
        ("brass", "M0 28H1.8V100H0Z"),
        ("steel", "M0 0Q11 17 2 27H0Z"),
        ("iron", "M0 27H9L2.4 33V38H0Z"),
    ),
    "arrow": (
        ("iron", "M0 28H1.1V100H0Z"),
        ("steel", "M0 16L6 33 0 29Z"),
        ("brass", "M1 76L6 82V98L1 93Z"),
    ),
    "torch": (
        ("brass", "M0 12Q3 25 7 30L9 24Q17 44 5 52H0Z"),
        ("steel", "M0 33Q9 46 3 52H0ZM0 64H3.5L2 100H0Z"),
        ("iron", "M0 52H7.5L5 64H0Z"),
    ),
}
_SHORT = {
    "shield": (
        ("steel", "M0 32Q13 40 27 37Q30 81 0 100Z"),
        ("brass", "M0 38Q11 44 22 42.5Q23 78 0 94Z"),
        ("iron", "M0 52L20 65 16 75 0 64Z"),
    ),
    "potion": (
        ("steel", "M0 58H5V68C21 73 21 94 8 100H0Z"),
        ("brass", "M0 80H13.5Q16 92 7 97H0Z"),
        ("iron", "M0 47H5L4 55H7V59H0Z"),
    ),
    "lantern": (
        ("brass", "M0 34A8 8 0 0 1 0 50V47A5 5 0 0 0 0 37Z"),
        ("steel", "M0 60H12L10 93H0Z"),
        ("iron", "M0 48H3L15 61H0ZM0 93H13V100H0Z"),
        ("brass", "M0 67Q10 84 0 89Z"),
    ),
    "helmet": (
        ("brass", "M0 38Q13 42 3 59H0Z"),
        ("steel", "M0 56Q18 56 19 73V95L0 100Z"),
        ("brass", "M0 56H2.5V99.4L0 100Z"),
        ("iron", "M2.5 73H16V77.5H2.5ZM7 84H9V92H7ZM12 83H14V91H12Z"),
    ),
    "book": (
        ("iron", "M0 64H29V100H0Z"),
        ("steel", "M0 64Q12 56 26 60V95Q12 91 0 98Z"),
        ("brass", "M5 67Q13 63 22 65V72Q13 70 5 74Z"),
        ("iron", "M5 79Q13 75 22 77V78Q13 76 5 80ZM5 86Q13 82 22 84V85Q13 83 5 87Z"),
    ),
    "hourglass": (
        ("steel", "M0 54H11Q11 70 2 75Q11 80 11 96H0Z"),
        ("brass", "M0 63H8.5Q7 70 0 74ZM0 85L9 96H0Z"),
        ("iron", "M0 49H16V54H14.5V95H16V100H0V96H13V54H0Z"),
    ),
}
"""The right half of each thing, part by part. Each stands on the line y = `LENGTH`."""
_THINGS = _LONG | _SHORT


def draw_gear(scene: Scene, room: Bounds) -> None:
    """As many rows as fit. In a thin strip, long things lie down."""
    long, short = (scene.random.sample(list(kind), len(kind)) for kind in (_LONG, _SHORT))
    is_lying = room.height < LEAST_UPRIGHT
    names = long if is_lying else [name for pair in zip(long, short, strict=True) for name in pair]
    roomy = max(ROW_HEIGHT, math.sqrt(room.width * room.height / ALL_IN_A_ROW))
    rows = max(1, round(room.height / min(roomy, room.width)))
    height, supply = room.height / rows, cycle(names)
    scale = height / 55 if is_lying else height * 0.84 / LENGTH
    for row in range(rows):
        shelf = room._replace(top=room.top + row * height, bottom=room.top + (row + 1) * height)
        widths: list[tuple[str, float]] = []
        while sum(width for _, width in widths) < room.width / scale:
            name = next(supply)
            widths.append((name, GAP + (LENGTH if is_lying else _width(name))))
        _draw_row(scene, shelf, widths[:-1] or widths, scale, is_lying)


def _draw_row(
    scene: Scene, shelf: Bounds, widths: list[tuple[str, float]], scale: float, is_lying: bool
) -> None:
    total = sum(width for _, width in widths)
    spread, x = shelf.width / total, shelf.left
    for name, width in widths:
        at = complex(x + width * spread / 2, shelf.at(0, 0.5 if is_lying else 0.45).imag)
        placing = Transform.placing(at, min(scale, spread), math.pi / 2 * is_lying)
        with scene.canvas.transformed(placing.after(Transform(-0.5j * LENGTH))):
            _draw_thing(scene, name)
        x += width * spread
    if not is_lying:
        _draw_ruler(scene, shelf)


def _draw_ruler(scene: Scene, shelf: Bounds) -> None:
    count, inks = max(1, int(shelf.width / 10)) * 5, inks_of(scene)
    feet = [shelf.at(n / count, 0.97) for n in range(count + 1)]
    ticks = [(at, at - (0.022j if n % 5 else 0.05j) * shelf.height) for n, at in enumerate(feet)]
    colour = inks.line if scene.saves_ink else inks.light
    scene.canvas.stroke(lines([(feet[0], feet[-1]), *ticks]), colour, 0.25, cap="square")


def _draw_thing(scene: Scene, name: str) -> None:
    canvas, inks, parts = scene.canvas, inks_of(scene), _parts(name)
    tones = {
        "steel": (inks.light, inks.pale),
        "brass": (inks.bright, inks.deep),
        "iron": (inks.dark, inks.dark),
    }
    canvas.stroke(joined(half for _, *halves in parts for half in halves), inks.light, 3)
    for material, *halves in parts:
        canvas.stroke(joined(halves), inks.line, 1.2)
        for half, tone in zip(halves, tones[material], strict=True):
            canvas.stroke(half, tone, 0.1, fill=tone)


@cache
def _parts(name: str) -> list[tuple[str, Outline, Outline]]:
    """Each part's material, its left half and its right."""
    halves = ((material, from_svg(path)) for material, path in _THINGS[name])
    return [(material, half.transformed(Transform(right=-1)), half) for material, half in halves]


def _width(name: str) -> float:
    return 2 * max(point.real for _, _, half in _parts(name) for point in half.points)
