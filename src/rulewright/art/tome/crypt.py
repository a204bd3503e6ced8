"""A vaulted hall, arch behind arch, with a die that shines at its far end."""

from __future__ import annotations

from rulewright.art.geometry import Bounds, box, placed, ring
from rulewright.art.outline import joined, lines, polygon
from rulewright.art.scene import Scene
from rulewright.art.silhouettes import adventurer
from rulewright.art.tome.gems import gem
from rulewright.art.tome.heavens import rays
from rulewright.art.tome.landmarks import pointed_arch
from rulewright.art.tome.pigments import MOODS, Mood, along, enamel, mood_named
from rulewright.art.tones import hatching
from rulewright.theme.palette import WHITE, mix

_BAY, _OPENING, _ARCH_HEIGHT = 88, 72, 96
_EYE_HEIGHT = 27
"""These are lengths on the nearest arcade, which is drawn about 100 tall."""
_SCALES = (0.3, 0.39, 0.52, 0.72, 1)
"""Of each arcade, from the furthest."""


def crypt(scene: Scene) -> None:
    canvas, stage = scene.canvas, scene.stage
    mood = mood_named(scene, scene.in_turn(MOODS, "mood"))
    unit = min(scene.height, 1.5 * stage.height, 1.5 * stage.width) / 108
    vanishing_point = stage.at(0.5, 1) - (_EYE_HEIGHT + 9) * unit * 1j
    with canvas.moved(vanishing_point, unit):
        view = Bounds.around(placed(placed(scene.bounds.corners, -vanishing_point), 0, 1 / unit))
        glow = mood.light, mood.sky[3], mood.land[2], mood.land[1], mood.land[0]
        canvas.gradient(view.corners, -8j, 85 - 8j, glow, radial=True)
        _floor(scene, mood, view._replace(top=_EYE_HEIGHT * _SCALES[0]))
        for scale in _SCALES:
            if scale == _SCALES[-2]:
                _shrine(scene, mood)
            with canvas.moved(_EYE_HEIGHT * scale * 1j, scale):
                _arcade(scene, mood, scale, view)
        with canvas.moved(-17 + 27j, 21):
            canvas.fill(adventurer("torchbearer"), mood.land[0])


def _floor(scene: Scene, mood: Mood, floor: Bounds) -> None:
    glow = mood.sky[3], mood.land[2], mood.land[1], along(mood.land, 0.2), mood.land[0]
    scene.canvas.gradient(floor.corners, floor.top * 1j, floor.top * 1j + 75, glow, radial=True)
    joints = [[complex(x, 50) * floor.top / 50, complex(x, 50)] for x in range(-300, 301, 20)]
    depths = (floor.top * 1.17**row for row in range(1, 12))
    joints += [[complex(floor.left, y), complex(floor.right, y)] for y in depths]
    scene.canvas.stroke(lines(joints), along(mood.land, 0.3), 0.16)


def _arcade(scene: Scene, mood: Mood, scale: float, view: Bounds) -> None:
    """A wall of arches that stands on the origin. The nearer it is, the darker."""
    canvas, distance = scene.canvas, (1 - scale) / (1 - _SCALES[0])
    stone, dark = along(mood.land, 0.14 + distance * 0.8), along(mood.land, distance * 0.6)
    lit = mix(stone, mood.light, 0.22)
    left, right = (max(-6, min(6, round(x / scale / _BAY))) for x in (view.left, view.right))
    bays = [bay * _BAY for bay in range(left - 1, right + 2)]
    wall = Bounds(bays[0], view.top / scale - _ARCH_HEIGHT, bays[-1], 0)
    arches = [polygon(pointed_arch(x + 0.1j, _OPENING, _ARCH_HEIGHT)) for x in bays]
    with canvas.clipped(joined([polygon(wall.corners), *arches]), even_odd=True):
        canvas.gradient(wall.corners, -30j, 130 - 30j, (stone, dark), radial=True)
        for row in range(1, min(40, int(-wall.top / 6))):
            course = [complex(wall.left + row % 2 * 7, -6 * row), complex(wall.right, -6 * row)]
            canvas.stroke(lines([course]), mix(dark, lit, 0.4), 0.25, dash=(11, 3, 5, 9))
        for grown, width in (0, 1.6), (5, 0.45), (10, 0.3):
            ribs = (pointed_arch(x, _OPENING + grown, _ARCH_HEIGHT + grown * 0.7) for x in bays)
            canvas.stroke(lines(ribs), lit, width)
    for x in bays:
        _pier(scene, x + _BAY / 2, dark, lit, has_banner=scale > _SCALES[1])
        if scale == 1 and view.top < -0.8 * _ARCH_HEIGHT:
            _windows(scene, mood, x + _BAY / 2 - _ARCH_HEIGHT * 1j, lit)


def _windows(scene: Scene, mood: Mood, sill: complex, stone: str) -> None:
    """Three lancets of leaded glass, above a pier."""
    for x, height in (-15, 30), (0, 42), (15, 30):
        glass = pointed_arch(sill + x, 11, height)
        scene.canvas.gradient(glass, sill - height * 1j, sill, mood.sky[1:])
        leads = [strip for angle in (1, -1) for strip in hatching(glass, angle, 2.6)]
        scene.canvas.stroke(lines(leads), mood.land[0], 0.3)
        scene.canvas.stroke(glass, stone, 1.2)


def _pier(scene: Scene, x: float, dark: str, lit: str, has_banner: bool) -> None:
    """Its capital and its base."""
    width = _BAY - _OPENING + 3
    for y, height in (-40, 2.6), (-5, 5):
        scene.canvas.stroke(box(x - width / 2, y, width, height), lit, 0.3, fill=dark)
    if has_banner:
        banner = placed([-4, 4, 4 + 26j, 22j, -4 + 26j], x - 70j)
        scene.canvas.stroke(banner, lit, 0.3, fill=mix(enamel(scene.palette)[1], dark, 0.25))
        scene.canvas.fill(ring(x - 60j, 2, 4, squash=1.5), scene.palette.second)


def _shrine(scene: Scene, mood: Mood) -> None:
    scene.canvas.fill(rays(-13j, 8, 27, 56), mix(mood.light, WHITE, 0.5))
    steps, altar = [(34, 14.5, 2.5), (26, 12, 2.5), (18, 9.5, 2.5)], [(8, 2, 7.5), (12, 0.6, 2.5)]
    for width, top, height in steps + altar:
        block = box(-width / 2, top, width, height)
        scene.canvas.stroke(block, mood.land[2], 0.2, fill=along(mood.land, 0.3))
    gem(scene, 0, -13j, 11.5)
