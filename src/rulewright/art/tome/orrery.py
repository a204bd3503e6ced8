"""The night sky as an astronomer would chart it, with dice for planets."""

from __future__ import annotations

from rulewright.art.chance import scattered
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
    from rulewright.art.tome import washes

    canvas, random, stage, brass = scene.canvas, scene.random, scene.stage, gold(scene.palette)
    size = pixel_size(scene.bounds, pixels_per_mm(scene, scene.bounds) / 2)
    lay(scene, washes.mottled(random, size, NIGHT), scene.bounds)
    radius = min(stage.width, stage.height) * 0.33
    centre = stage.centre + scene.in_turn((-0.3, 0.3, 0), "side") * (stage.width - 3 * radius)
    dust = scattered(
        random, scene.bounds, (random.uniform(0.3, 0.8) for _ in range(160)), scene.is_free
    )
    canvas.fill(joined(star(at, size) for at, size in dust), along((NIGHT[2], brass[2]), 0.5))
    star_chart(scene, centre, [radius * orbit for orbit in _ORBITS[::2]], brass[2])
    orbits = joined(disc(centre, radius * orbit) for orbit in _ORBITS[1::2])
    canvas.stroke(orbits, brass[1], radius / 110)
    canvas.fill(rays(centre, radius * 0.4, radius * 0.78, 64), brass[2])
    limb(scene, centre, radius)
    gem(scene, 0, centre, radius * 0.5)
    for index, orbit in enumerate(_ORBITS, 1):
        places = (
            polar(centre, radius * orbit, index / 2 + random.uniform(0.1, 0.4)) for _ in range(9)
        )
        if planet := next(
            (at for at in places if stage.grown(-radius / 2).distance(at) == 0), None
        ):
            gem(scene, index, planet, radius * random.uniform(0.17, 0.25))
