"""Pictures for holes in the page. Each subject takes the hole's shape."""

from __future__ import annotations

from rulewright.art.dungeon import hoards, outdoors, ruins
from rulewright.art.dungeon.ground import Ground
from rulewright.art.dungeon.maps import dungeon_map
from rulewright.art.dungeon.pen import Pen
from rulewright.art.scene import Scene

_ROCK_MARGINS = 11
"""What a map's hatching takes, on two opposite sides together."""


def spot(scene: Scene) -> None:
    # A prime number of subjects, so that no run of variants falls into a short cycle.
    subjects = (
        *(ruins.gatehouse, ruins.catacomb, ruins.armoury, ruins.bridge),
        *(hoards.bone_heap, hoards.treasure, hoards.shelves),
        *(outdoors.mushrooms, outdoors.pool, outdoors.graveyard),
        _map,
    )
    scene.in_turn(subjects)(Ground(Pen(scene)))


def _map(ground: Ground) -> None:
    pen, stage = ground.pen, ground.scene.stage
    room = min(stage.width, stage.height) - _ROCK_MARGINS
    if room < 8:
        ruins.gatehouse(ground)
        return
    square = min(4 * pen.breadth, max(room / 5, 2.7))
    side = 5 if room >= 5 * square else 3
    dungeon_map(pen, stage.centre, square, (pen.random.choice(("shrine", "well")), side, side))
