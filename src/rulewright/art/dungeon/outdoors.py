"""Subjects for holes that rise from earth or water."""

from __future__ import annotations

from rulewright.art.chance import jitter
from rulewright.art.dungeon.ground import Ground
from rulewright.art.dungeon.props import DIE, fitting_height, line_up, sketch
from rulewright.art.dungeon.wilds import dead_tree, moon, ripples, tentacle
from rulewright.art.geometry import placed
from rulewright.art.outline import lines

_SPEARHEAD = (-0.16j, 0.055, 0.05j, -0.055)


def mushrooms(ground: Ground) -> None:
    """A few giants, with a crowd of lesser ones round their feet."""
    pen, size = ground.pen, ground.size
    room, uniform = max(ground.headroom(ground.peak), size), pen.random.uniform
    giant = min(room * 0.9, ground.scene.stage.width * 0.75)
    for x in filter(ground.is_on_bank, ground.across(giant * 0.3)):
        name = pen.random.choice(("stalagmite", "inkcap", "inkcap"))
        _grow(ground, name, x, min(ground.hill(x), giant * 1.8) * uniform(0.5, 0.95))
    _grow(ground, "toadstool", ground.peak, giant)
    for x in filter(ground.is_on_bank, ground.across(giant * 0.7)):
        if abs(x - ground.peak) > giant * 0.3:
            _grow(ground, "toadstool", x, giant * uniform(0.35, 0.65))
    _turf(ground)
    line_up(
        pen,
        (DIE, "inkcap", "skull", DIE, "inkcap", "rat"),
        ground.floor(inset=0.7),
        size * 0.9,
        0.7,
    )


def _grow(ground: Ground, name: str, x: float, tallest: float) -> None:
    foot, tilt = complex(x, ground.level), ground.pen.random.uniform(-0.1, 0.1)
    if height := fitting_height(ground.pen, name, foot, tallest, tilt):
        sketch(ground.pen, name, foot, height, tilt)


def pool(ground: Ground) -> None:
    """Something in black water is playing with the dice."""
    pen, size, uniform = ground.pen, ground.size, ground.pen.random.uniform
    pen.flood(ground.bank(lambda _: size * 0.2))
    for x in ground.across(size * 0.25):
        at = complex(x, uniform(ground.level + size * 0.2, ground.scene.height - 2))
        if ground.scene.is_free(at - size, 2) and ground.scene.is_free(at + size * 1.5, 2):
            pen.glint([(at, at + size * uniform(0.2, 0.6))])
    gap = min(ground.hill(ground.peak) / 3, ground.scene.width / 4)
    for share in 1, 0.55:
        for x in ground.across(max(size * 1.6, gap)):
            foot = complex(x, ground.level + size * (0.75 - share * 0.6))
            height, side = ground.hill(x) * uniform(0.8, 1.05) * share, pen.random.choice((-1, 1))
            if (
                height > size
                and ground.is_on_bank(x)
                and (girth := tentacle(pen, foot, height, side))
            ):
                ripples(pen, foot, girth)
    line_up(pen, (DIE, DIE, "skull"), ground.floor(0.7, inset=0.7), size * 0.85, 2.2)


def graveyard(ground: Ground) -> None:
    """Dead trees against the moon."""
    pen, size, height = ground.pen, ground.size, ground.headroom(ground.peak)
    moon(pen, complex(ground.peak, ground.level - height * 0.62), height * 0.3)
    _bats(ground, height)
    _railings(ground)
    others = [x for x in ground.across(max(height, size)) if abs(x - ground.peak) > height * 0.7]
    for x in ground.peak, *filter(ground.is_on_bank, others):
        foot = complex(x, ground.level + 1)
        dead_tree(pen, foot, ground.headroom(x), pen.random.uniform(-0.15, 0.15))
    _turf(ground)
    names = "headstone", DIE, "cross", "headstone", "skull", DIE, "stub"
    line_up(pen, names, ground.floor(0.3, inset=0.9), size, 0.35)


def _bats(ground: Ground, tree_height: float) -> None:
    """They fly beside the tallest tree, as they would be lost among its branches."""
    pen, size = ground.pen, ground.size
    for place in -0.52 - 0.84j, -0.4 - 0.92j, 0.46 - 0.9j:
        at = complex(ground.peak, ground.level) + place * tree_height
        if size < at.real < ground.scene.width - size and ground.scene.is_free(at, size / 2):
            sketch(pen, "bat", at, size * 0.3, pen.random.uniform(-0.4, 0.4))


def _railings(ground: Ground) -> None:
    """An iron fence, with lengths of it missing."""
    pen, size, bars = ground.pen, ground.size, []
    for x in filter(ground.is_on_bank, ground.across(size * 0.22)):
        foot = complex(x, ground.level + 1)
        tip = foot + size * (jitter(pen.random, 0.07) - 1.22j)
        if ground.headroom(x) > size * 1.5 and ground.hill(x) > ground.headroom(x) * 0.62:
            pen.canvas.fill(placed(_SPEARHEAD, tip, size), pen.ink)
            rails = [placed((-0.17 - y, 0.17 - y), foot, size) for y in (0.4j, 0.95j)]
            bars += [[foot, tip], *rails]
    pen.canvas.stroke(lines(bars), pen.ink, size * 0.035)


def _turf(ground: Ground) -> None:
    """Dark earth, with tufts on it and stones in it."""
    pen, scene, size = ground.pen, ground.scene, ground.size
    earth = ground.bank(lambda x: ground.hill(x) * 0.06)
    pen.flood(earth)
    for root in earth:
        if root.imag < ground.level + 1 and scene.is_free(root - size * 0.2j, size * 0.3):
            tips = [root + (jitter(pen.random, 0.14) - 0.15j) * size for _ in range(2)]
            pen.flick(((root + 0.3j, tip) for tip in tips), 0.45)
    for x in ground.across(size * 0.7):
        at = complex(x, pen.random.uniform(ground.level + size * 0.3, scene.height))
        if scene.is_free(at, size * 0.3) and ground.headroom(x) > size * 2:
            pen.rubble(at, size * 0.12, 2, size * 0.1)
