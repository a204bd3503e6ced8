"""Pictures for holes in the page. Each subject takes the hole's shape.

None is a map, which a reader would take for part of the adventure.
"""

from __future__ import annotations

from rulewright.art.dungeon import hoards, outdoors, ruins
from rulewright.art.dungeon.ground import Ground
from rulewright.art.dungeon.pen import Pen
from rulewright.art.scene import Scene


def spot(scene: Scene) -> None:
    # A prime number of subjects, so that no run of variants has a short cycle.
    subjects = (
        *(ruins.gatehouse, ruins.catacomb, ruins.armoury, ruins.bridge, ruins.colonnade),
        *(hoards.bone_heap, hoards.treasure, hoards.shelves),
        *(outdoors.mushrooms, outdoors.pool, outdoors.graveyard),
    )
    scene.in_turn(subjects)(Ground(Pen(scene)))
