"""The night sky as an astronomer would chart it, with dice for planets."""

from __future__ import annotations

from rulewright.art.outline import disc, joined
from rulewright.art.scene import Scene
from rulewright.art.tome.brush import lay, pixel_size, pixels_per_mm
from rulewright.art.tome.gems import gem
from rulewright.art.tome.heavens import limb, polar, rays, star_chart
from rulewright.art.tome.pigments import NIGHT, along, gold
from rulewright.art.tome.scrollwork import star

_ORBITS = (1.3, 1.75, 2.3, 2.9)
"""In radii of the astrolabe."""


def orrery(scene: Scene) -> None:
    canvas, stage, brass = scene.canvas, scene.stage, gold(scene.palette)
    radius = min(stage.width, stage.height) * 0.33
    centre = stage.centre + scene.in_turn((-0.3, 0.3, 0), "side") * (stage.width - 3 * radius)
    _night(scene)
    star_chart(scene, centre, [radius * orbit for orbit in _ORBITS[::2]], brass[2])
    orbits = joined(disc(centre, radius * orbit) for orbit in _ORBITS[1::2])
    canvas.stroke(orbits, brass[1], radius / 110)
    canvas.fill(rays(centre, radius * 0.4, radius * 0.78, 64), brass[2])
    limb(scene, centre, radius)
    gem(scene, 0, centre, radius * 0.5)
    _planets(scene, centre, radius)


def _night(scene: Scene) -> None:
    from rulewright.art.tome import washes

    random, bounds = scene.random, scene.bounds
    size = pixel_size(bounds, pixels_per_mm(scene, bounds) / 2)
    lay(scene, washes.mottled(random, size, NIGHT), bounds)
    places = [bounds.at(random.random(), random.random()) for _ in range(160)]
    stars = joined(star(at, random.uniform(0.3, 0.8)) for at in places)
    scene.canvas.fill(stars, along((NIGHT[2], gold(scene.palette)[2]), 0.5))


def _planets(scene: Scene, centre: complex, radius: float) -> None:
    """To left and right in turn, on each orbit that has a place for one."""
    random, room = scene.random, scene.stage.grown(-radius / 2)
    for index, orbit in enumerate(_ORBITS, 1):
        turns = [index / 2 + random.uniform(0.1, 0.4) for _ in range(9)]
        places = [polar(centre, radius * orbit, turn) for turn in turns]
        if inside := [at for at in places if room.distance(at) == 0]:
            gem(scene, index, inside[0], radius * random.uniform(0.17, 0.25))
