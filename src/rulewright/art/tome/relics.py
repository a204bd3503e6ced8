"""Things for a still life. Each is drawn about the origin, and is at most about 100 tall."""

from __future__ import annotations

import cmath
import math
from itertools import pairwise

from rulewright.art.canvas import ArtCanvas
from rulewright.art.geometry import Bounds, Transform, box, placed, ring
from rulewright.art.outline import Outline, disc, from_svg, joined, lines, polygon
from rulewright.art.scene import Scene
from rulewright.art.tome.pigments import IVORY, NIGHT, SHADOW, Ramp, along, enamel, gold
from rulewright.art.tome.scrollwork import bezier, leaf, star, tapered
from rulewright.art.tones import hatching

STEEL = ("#39464d", "#93a1a3", "#f4f3e8")
_GLASS = ("#9fb3ab", "#d5dcc8", "#fbf8ea")
_SHIELD = "M0-36C10-30 21-28 31-29C34 4 24 27 0 41C-24 27-34 4-31-29C-21-28-10-30 0-36Z"
_GUARD = "M-15 21Q-8 24.5 0 22Q8 24.5 15 21L16 26Q8 29 0 28Q-8 29-16 26Z"
_PAGE = "M0 0C10-9 26-11 44-7L56 19C36 13 14 15 0 24Z"
_GOBLET = (
    "M-17-66H17C18-46 11-37 3-33V-27Q8-24 3-21V-12Q5-5 15-3V0H-15V-3Q-5-5-3-12V-21Q-8-24-3-27V-33"
    "C-11-37-18-46-17-66Z"
)
_BULBS = "M-15-35H15C22-14 2-8 2 0S22 14 15 35H-15C-22 14-2 8-2 0S-22-14-15-35Z"
_CROWN = "M-21-2L-26-29-15-16-10-33-3-18 0-37 3-18 10-33 15-16 26-29 21-2Q0 3-21-2Z"
PHIALS = {
    "round": ("M-5-62H5V-45C30-38 28-4 11 0H-11C-28-4-30-38-5-45Z", 62),
    "tall": ("M-3.5-76H3.5V-56L11-46 8 0H-8L-11-46-3.5-56Z", 76),
    "cone": ("M-4-44H4V-30L18-5Q19 0 14 0H-14Q-19 0-18-5L-4-30Z", 44),
}
"""Each one's outline, standing on the origin, and its height."""


def modelled(canvas: ArtCanvas, shape: Outline, body: Ramp, edge: str = SHADOW) -> None:
    """Shaded and engraved as if it were round and lit from the left."""
    area = Bounds.around(shape.points)
    shades = [along(body, share) for share in (0.6, 1, 0.65, 0.4, 0.15)]
    canvas.gradient(shape, area.at(0, 0.4), area.at(1, 0.45), shades)
    with canvas.clipped(shape):
        for depth, angle in (0.24, -0.9), (0.1, 0.7):
            lit = shape.transformed(Transform(-depth * area.width - 1j))
            with canvas.clipped(joined([polygon(area.grown(50).corners), lit]), even_odd=True):
                canvas.stroke(lines(hatching(area.corners, angle, 1.15)), body[0], 0.26)
    canvas.stroke(shape, edge, 0.55)


def thinned(scene: Scene, body: Ramp) -> Ramp:
    """Mostly paper, where ink is to be saved."""
    paper = scene.palette.paper
    return (along((paper, body[1]), 0.45), paper, paper) if scene.saves_ink else body


def sword(canvas: ArtCanvas, blade: Ramp, hilt: Ramp, edge: str) -> None:
    """Point upwards."""
    canvas.stroke([-62j, 4.4 - 52j, 4.8 + 23j, -4.8 + 23j, -4.4 - 52j], edge, 0.6, fill=blade[1])
    canvas.gradient([-61j, 4.1 - 52j, 4.5 + 23j, 23j], -60j, 23j, (blade[-1], blade[-2], blade[-1]))
    canvas.stroke(box(-2.3, 27, 4.6, 17), edge, 0.5, fill=hilt[0])
    canvas.stroke(lines([-2 + y * 1j, 2 + (y + 1.4) * 1j] for y in range(29, 43, 3)), hilt[1], 0.7)
    for part in from_svg(_GUARD), disc(47j, 4.2):
        modelled(canvas, part, hilt, edge)


def shield(scene: Scene) -> None:
    canvas, leaf_gold, shape = scene.canvas, gold(scene.palette), from_svg(_SHIELD)
    modelled(canvas, shape, thinned(scene, leaf_gold))
    field = shape.transformed(Transform.placing(scale=0.89))
    modelled(canvas, field, thinned(scene, NIGHT))
    canvas.stroke(shape.transformed(Transform.placing(scale=0.8)), leaf_gold[2], 0.4)
    canvas.fill(joined(star(at, 3) for at in (-17 - 17j, 17 - 17j, 25j)), leaf_gold[2])


def laurel(canvas: ArtCanvas, colour: str) -> None:
    """A branch that rises to the right."""
    stem = bezier(-4 + 44j, 34 + 46j, 60 + 18j, 52 - 26j, 11)
    leaves = [
        leaf(at, cmath.phase(after - at) + side * 0.6, 16 - index * 0.45, side * -0.4)
        for index, (at, after) in enumerate(pairwise(stem[1:]))
        for side in (-1, 1)
    ]
    tip = leaf(stem[-2], -1.75, 18, 0)
    canvas.fill(joined([tapered(stem[:-1], lambda t: 0.8 - 0.5 * t), *leaves, tip]), colour)


def open_book(scene: Scene) -> None:
    canvas, palette, page = scene.canvas, scene.palette, from_svg(_PAGE)
    for flip in True, False:
        with canvas.moved(flip=flip):
            board = [2j, 48 - 3j, 62 + 26j, 8 + 28j, 32j]
            canvas.stroke(board, SHADOW, 0.6, fill=thinned(scene, enamel(palette))[1])
            for depth in range(4, 0, -1):
                under = page.transformed(Transform(depth * 1.3j, 1 + depth * 0.012))
                canvas.stroke(under, IVORY[0], 0.3, fill=thinned(scene, IVORY)[1])
            canvas.gradient(page, 0, 30, [along(thinned(scene, IVORY), t) for t in (0.4, 0.95, 1)])
            canvas.stroke(page, IVORY[0], 0.45)
            _script(scene)
    ribbon = [-1 + 23j, 2 + 23j, 7 + 42j, 4 + 39.5j, 2 + 43j]
    canvas.fill(ribbon, enamel(palette)[2])


def _script(scene: Scene) -> None:
    """Lines of writing that follow the curve of the right-hand page."""
    top, foot = bezier(0, 10 - 9j, 26 - 11j, 44 - 7j), bezier(24j, 14 + 15j, 36 + 13j, 56 + 19j)
    for row in range(7):
        points = [a + (b - a) * (0.16 + row * 0.11) for a, b in zip(top, foot, strict=True)]
        words = [scene.random.uniform(*span) for _ in range(3) for span in ((2, 6), (1, 1.3))]
        colour = enamel(scene.palette)[2] if row in (0, 4) else IVORY[0]
        scene.canvas.stroke(lines([points[3:-1]]), colour, 0.8, cap="butt", dash=words)


def candle(scene: Scene, height: float) -> None:
    """Standing on the origin."""
    canvas, brass, wick = scene.canvas, gold(scene.palette), -(height + 1) * 1j
    wax = from_svg(f"M-4-5V{-height}q2 2 4 1t4-2v7q2 3 0 6V-5Z")
    modelled(canvas, wax, thinned(scene, IVORY), IVORY[0])
    modelled(canvas, from_svg("M-6-8H6L4-4 13-3Q11 1 0 1T-13-3L-4-4Z"), brass, brass[0])
    canvas.fill(leaf(wick - 15j, math.pi / 2 - 0.15, 16, 0.3), enamel(scene.palette)[2])
    canvas.fill(leaf(wick - 10j, math.pi / 2 - 0.1, 10.5, 0.2), brass[3])


def phial(scene: Scene, name: str, potion: Ramp) -> None:
    canvas, (path, height) = scene.canvas, PHIALS[name]
    glass, level = from_svg(path), -height * 0.48
    modelled(
        canvas, from_svg(f"M-4 {-height - 7}h8l-1 9h-6Z"), (gold(scene.palette)[0], *IVORY[:2])
    )
    modelled(canvas, glass, thinned(scene, _GLASS))
    with canvas.clipped(glass.transformed(Transform(-1.6j, 0.88, 0.97j))):
        shades = [along(thinned(scene, potion), share) for share in (1, 0.6, 0.2)]
        canvas.gradient(box(-30, level, 60, -level), -12 + level * 1j, 14, shades)
        bubbles = Bounds(-9, level + 3, 9, -4)
        places = [bubbles.at(scene.random.random(), scene.random.random()) for _ in range(7)]
        sparks = (star(at, scene.random.uniform(1, 2.6)) for at in places)
        canvas.fill(joined(sparks), gold(scene.palette)[2])
    canvas.stroke(box(-6, -height, 12, 2.6), SHADOW, 0.5, fill=gold(scene.palette)[2])


def hourglass(scene: Scene) -> None:
    canvas, brass, glass = scene.canvas, gold(scene.palette), from_svg(_BULBS)
    modelled(canvas, glass, thinned(scene, _GLASS))
    sand = [-20 - 19j, 20 - 19j, 0.4, 0.4 + 19j, 24 + 37j, -24 + 37j, -0.4 + 19j, -0.4]
    with canvas.clipped(glass.transformed(Transform.placing(scale=0.94))):
        canvas.gradient(sand, -14, 16, thinned(scene, enamel(scene.palette))[::-1])
    for x in -23, 23:
        knops = (disc(complex(x, y), 2.6) for y in (-28, 0, 28))
        for part in polygon(box(x - 1.4, -36, 2.8, 72)), *knops:
            modelled(canvas, part, brass, brass[0])
    for width, top in (52, -39), (58, -43), (52, 35), (58, 39):
        modelled(canvas, polygon(box(-width / 2, top, width, 4)), thinned(scene, brass), brass[0])


def goblet(scene: Scene) -> None:
    brass = gold(scene.palette)
    modelled(scene.canvas, from_svg(_GOBLET), thinned(scene, brass), brass[0])
    scene.canvas.stroke(ring(-66j, 17, squash=0.16), brass[0], 0.6, fill=enamel(scene.palette)[1])
    _jewels(scene, -53j, 10)


def crown(scene: Scene) -> None:
    brass = gold(scene.palette)
    pearls = [disc(at, 2) for at in (-26 - 30j, -10 - 34j, -38j, 10 - 34j, 26 - 30j)]
    modelled(scene.canvas, joined([from_svg(_CROWN), *pearls]), thinned(scene, brass), brass[0])
    _jewels(scene, -7j, 13)


def _jewels(scene: Scene, at: complex, gap: float) -> None:
    """Three, in an engraved band."""
    canvas, brass = scene.canvas, gold(scene.palette)
    band = bezier(-1.55 * gap - 1j, -gap / 2 + 1j, gap / 2 + 1j, 1.55 * gap - 1j)
    canvas.stroke(lines(placed(band, at + aside) for aside in (-4.6j, 4.6j)), brass[0], 0.4)
    for step, colour in (-1, NIGHT[2]), (0, enamel(scene.palette)[2]), (1, NIGHT[2]):
        canvas.stroke(ring(at + step * gap, 2.6, 4, squash=1.3), brass[0], 0.4, fill=colour)


def coins(scene: Scene, heap: Bounds) -> None:
    random, brass = scene.random, gold(scene.palette)
    places = [heap.at(random.triangular(), random.random()) for _ in range(int(heap.width / 2))]
    for at in sorted(places, key=lambda place: place.imag):
        with scene.canvas.moved(at, 1, random.uniform(-0.3, 0.3)):
            scene.canvas.stroke(ring(1j, 4.4, 14, squash=0.4), brass[0], 0.35, fill=brass[1])
            face = along(thinned(scene, brass), random.uniform(0.6, 0.95))
            scene.canvas.stroke(ring(0, 4.4, 14, squash=0.4), brass[0], 0.35, fill=face)
