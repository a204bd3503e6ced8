"""Small backgrounds, for the theme's style sheet."""

from __future__ import annotations

import math

from rulewright.art.geometry import placed, ring
from rulewright.art.riso.duplicator import MISREGISTRATION, Duplicator
from rulewright.art.riso.sky import sun
from rulewright.art.scene import Scene

_TOKENS = {4: (3, 0.6), 6: (4, 0.47), 8: (4, 0.4), 10: (4, 0.4), 12: (5, 0.42), 20: (6, 0.39)}
"""For each die, the corners of its outline, and its radius as a share of the picture's height."""


def fade(scene: Scene) -> None:
    """Dots that thicken downwards. `ink=bright` is for the paper, and `dark` for a flood."""
    riso = Duplicator(scene)
    is_dark = scene.choice("ink", "dark", "bright") == "dark" and not scene.saves_ink
    riso.screen(scene.bounds, riso.dark if is_dark else riso.bright, -0.05, 0.8)


def halo(scene: Scene) -> None:
    """A sun, to stand behind a large figure."""
    riso = Duplicator(scene)
    sun(riso, scene.bounds.centre, 0.39 * min(scene.width, scene.height), riso.bright, 0.27)


def token(scene: Scene) -> None:
    """The outline of the book's main die, for a numeral that is three fifths of the way down."""
    sides = scene.dice[0]
    corners, radius = _TOKENS[sides]
    turn = math.pi / 4 if sides == 6 else -math.pi / 2
    shape = ring(scene.bounds.at(0.48, 0.62), radius * scene.height * 0.9, corners, turn)
    palette, rounding = scene.palette, 0.08 * scene.height
    scene.canvas.stroke(placed(shape, MISREGISTRATION * 0.7), palette.accent, rounding)
    scene.canvas.stroke(shape, palette.highlight, rounding, fill=palette.highlight)
