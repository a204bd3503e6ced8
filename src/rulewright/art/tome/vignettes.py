"""Small pictures that stand on the bare page. Each is drawn about the origin, 100 tall."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from rulewright.art.chance import ridge
from rulewright.art.geometry import Bounds, placed
from rulewright.art.outline import disc, from_svg, joined, lines
from rulewright.art.scene import Scene
from rulewright.art.tome import dragon, relics
from rulewright.art.tome.gems import gem, ground_shadow
from rulewright.art.tome.heavens import LIMB_OPENING, limb, polar, rays, star_chart
from rulewright.art.tome.landmarks import Landmark, citadel, old_tree
from rulewright.art.tome.landscape import SAIL, ship
from rulewright.art.tome.pigments import IVORY, NIGHT, SHADOW, along, enamel, gold
from rulewright.art.tome.scrollwork import bezier, star

HEIGHT = 100
_SUN_RADIUS = 39
_WAVE = "M-11 2Q-7-9 3-9Q9-9 9-4Q5-7 3-3Q4 2 11 2Q0 4-11 2Z"


class Vignette(NamedTuple):
    draw: Callable[[Scene], None]
    width: float


def handful(scene: Scene) -> None:
    dice = [(-6j, 42), (-52 + 18j, 24), (53 + 17j, 26)]
    for at, radius in dice:
        ground_shadow(scene, at + radius * 0.82j, radius * 2.1)
    for index, (at, radius) in enumerate(dice):
        gem(scene, index, at, radius)


def astrolabe(scene: Scene) -> None:
    radius = HEIGHT / 2
    if not scene.saves_ink:
        plate = disc(0, radius * (LIMB_OPENING + 0.02))
        scene.canvas.gradient(plate, 0, radius, NIGHT[::-1], radial=True)
    star_chart(scene, 0, (radius * 0.46, radius * 0.76), gold(scene.palette)[2])
    limb(scene, 0, radius)
    gem(scene, 0, 0, radius * 0.52)


def arms(scene: Scene) -> None:
    canvas, brass = scene.canvas, gold(scene.palette)
    for flip in False, True:
        with canvas.moved(flip=flip):
            relics.laurel(canvas, brass[1])
            with canvas.moved(2j, 1.02, 0.72):
                relics.sword(canvas, relics.STEEL, brass, SHADOW)
    with canvas.moved(0, 0.9):
        relics.shield(scene)
        gem(scene, 0, 0, 19)


def grimoire(scene: Scene) -> None:
    """A die rises from an open book, between two candles."""
    canvas, colour = scene.canvas, gold(scene.palette)[1]
    sparks = [
        star(polar(-20j, 36, turn / 14), scene.random.uniform(1.5, 3)) for turn in (-3, -2, 2, 3)
    ]
    canvas.fill(joined([rays(-20j, 19, 30, 48), *sparks]), colour)
    ground_shadow(scene, 38j, 135)
    for x, height in (-66, 46), (66, 32):
        with canvas.moved(x + 30j):
            relics.candle(scene, height)
    with canvas.moved(11j, 0.9):
        relics.open_book(scene)
    gem(scene, 0, -20j, 18)


def potions(scene: Scene) -> None:
    shelf = ("tall", -34 + 36j, NIGHT), ("round", 41j, enamel(scene.palette))
    ground_shadow(scene, 41j, 125)
    for name, foot, potion in [*shelf, ("cone", 38 + 43j, gold(scene.palette))]:
        with scene.canvas.moved(foot):
            relics.phial(scene, name, potion)
    gem(scene, 1, -52 + 34j, 13)


def hoard(scene: Scene) -> None:
    canvas = scene.canvas
    ground_shadow(scene, 38j, 140)
    with canvas.moved(-8 + 30j, 1.1):
        relics.goblet(scene)
    relics.coins(scene, Bounds(-66, 27, 66, 44))
    with canvas.moved(37 + 32j, 0.95, 0.16):
        relics.crown(scene)
    gem(scene, 0, -42 + 21j, 19)


def wyrm(scene: Scene) -> None:
    """A dragon crosses the sun."""
    canvas, brass = scene.canvas, gold(scene.palette)
    _sun(scene)
    hide = brass[0] if scene.saves_ink else NIGHT[0]
    with canvas.moved(0, 0.78), canvas.moved(-dragon.CENTRE):
        dragon.dragon(canvas, hide, relics.thinned(scene, enamel(scene.palette)), brass[3])


def medallion(landmark: Landmark, scene: Scene) -> None:
    """A landmark on a mound, before the sun."""
    canvas, brass, stone = scene.canvas, gold(scene.palette), relics.thinned(scene, NIGHT)
    _sun(scene)
    with canvas.clipped(disc(0, _SUN_RADIUS)):
        with canvas.moved(24j, 0.8):
            landmark(scene, (NIGHT[0], *stone[1:], relics.STEEL[1]), brass[2])
        mound = ridge(scene.random, -40 + 30j, 40 + 30j, 3, step=3)
        canvas.stroke([*mound, 40 + 42j, -40 + 42j], NIGHT[0], 0.5, fill=stone[0])


def voyage(scene: Scene) -> None:
    """A longship, on rows of curling waves."""
    canvas, sea = scene.canvas, relics.thinned(scene, NIGHT)
    brass, red = gold(scene.palette), relics.thinned(scene, enamel(scene.palette))
    canvas.stroke(lines([[-40 + 6j, -42j, 40 + 4j]]), brass[0], 0.35)
    with canvas.moved(25j, 2.7):
        ship(canvas, brass[0], relics.thinned(scene, IVORY)[1:])
        with canvas.clipped(from_svg(SAIL)):
            seams = (placed(bezier(-23j, 3.5 - 14j, 2 - 10j, -5j), x) for x in (-6.4, -2, 2.4, 6.8))
            canvas.stroke(lines(seams), red[1], 2.2)
        canvas.stroke(from_svg(SAIL), brass[0], 0.2)
    for step in range(-3, 4):
        face = (red, relics.thinned(scene, brass))[step % 2]
        relics.modelled(canvas, disc(8.4 * step + 18j, 4), face)
        canvas.fill(disc(8.4 * step + 18j, 1), brass[3])
    for row, count in enumerate((7, 6, 5)):
        for step in range(count):
            with canvas.moved(complex(19 * (step - (count - 1) / 2), 33 + 7 * row)):
                canvas.stroke(from_svg(_WAVE), sea[0], 0.5, fill=along(sea, 1 - row / 5))


def hourglass(scene: Scene) -> None:
    for flip in False, True:
        with scene.canvas.moved(2j, 0.95, flip=flip):
            relics.laurel(scene.canvas, gold(scene.palette)[1])
    with scene.canvas.moved(-5j):
        relics.hourglass(scene)


def _sun(scene: Scene) -> None:
    canvas, brass = scene.canvas, gold(scene.palette)
    canvas.fill(rays(0, _SUN_RADIUS + 2, HEIGHT / 2), brass[1])
    if not scene.saves_ink:
        canvas.gradient(disc(0, _SUN_RADIUS), -10j, 60j, (brass[3], brass[2]))
    canvas.stroke(joined([disc(0, _SUN_RADIUS), disc(0, _SUN_RADIUS + 2)]), brass[1], 0.4)


ASTROLABE = Vignette(astrolabe, 104)
OLD_TREE = Vignette(partial(medallion, old_tree), 104)
VIGNETTES = (
    Vignette(handful, 165),
    Vignette(hourglass, 128),
    Vignette(arms, 135),
    Vignette(grimoire, 165),
    Vignette(potions, 140),
    Vignette(hoard, 155),
    Vignette(wyrm, 120),
    Vignette(partial(medallion, citadel), 104),
    Vignette(voyage, 140),
)
