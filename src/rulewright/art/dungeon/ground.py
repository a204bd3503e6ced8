"""The floor of a hole in the page, and how high things may be piled on it."""

from __future__ import annotations

import math
from collections.abc import Callable

from rulewright.art.chance import noise
from rulewright.art.dungeon.pen import Pen
from rulewright.art.geometry import Bounds, bell

_RIM = 0.5
"""Room for the line round a bank."""
_FOLIO = 14
"""How far the page number's tab reaches in from the side of the page."""


class Ground:
    def __init__(self, pen: Pen) -> None:
        self.pen, self.scene = pen, pen.scene
        scene, stage = pen.scene, pen.scene.stage
        self.size = max(7, min(stage.height / 4.2, stage.width / 4.5, 17 * pen.breadth))
        """The height of a die."""
        self.front = scene.height - (scene.bleed + 3 if "bottom" in scene.edges else self.size / 5)
        """Where the nearest things stand."""
        self.level = self.front - self.size * 0.7
        """Where the floor meets the wall."""
        self._slope = max(1.3, 3 * scene.height / scene.width)
        self._unevenness = noise(pen.random, self.size * 7, 3)
        outer = 0.64 if "right" in scene.edges else 0.36
        is_lopsided = len(scene.edges & {"left", "right"}) == 1
        wanted = scene.width * (outer if is_lopsided else pen.random.uniform(0.3, 0.7))
        places = (scene.width * step / 20 for step in range(4, 17))
        self.peak = max(places, key=lambda x: self._room_at(x) - abs(x - wanted) / 2)
        """Where the tallest thing should stand."""

    def _room_at(self, x: float) -> float:
        return min(self.headroom(x + side * self.scene.width / 6) for side in (-1, 1))

    def headroom(self, x: float) -> float:
        """Above `level`. It slopes away from text, and down to any side that stays on the page."""
        scene = self.scene
        limits = [self.level - 1]
        for area in scene.clear:
            aside = max(area.left - x - 2, x - area.right - 2, 0)
            limits.append(self.level - area.bottom - 1 + self._slope * aside)
        for edge, gap in ("left", x), ("right", scene.width - x):
            if edge not in scene.edges:
                limits.append(self._slope * gap)
        return max(0, min(limits))

    def hill(self, x: float) -> float:
        """An uneven height within the headroom, which is greatest near `peak`."""
        swell = bell((x - self.peak) / (0.3 * self.scene.width))
        return self.headroom(x) * min(1, 0.55 + 0.45 * swell + 0.18 * self._unevenness(x))

    def across(self, gap: float) -> list[float]:
        """Uneven places from one side to the other."""
        count = max(1, round(self.scene.width / gap))
        shares = (step + self.pen.random.uniform(0.2, 0.8) for step in range(count))
        return [share * self.scene.width / count for share in shares]

    def floor(self, start: float = 0.45, inset: float = 0.33) -> Bounds:
        """The strip on which props stand, from `start` of the way to the front.

        It ends `inset` times `size` from each side, or clear of the page number.
        """
        scene, back = self.scene, self.level + (self.front - self.level) * start
        left, right = (
            scene.bleed + _FOLIO if {edge, "bottom"} <= scene.edges else self.size * inset
            for edge in ("left", "right")
        )
        return Bounds(left, back, scene.width - right, self.front)

    def is_on_bank(self, x: float) -> bool:
        """False over a bank's rounded ends, where a thing that stood on `level` would float."""
        return self._fullness(x) > 0.95

    def bank(self, height: Callable[[float], float]) -> list[complex]:
        """The outline of earth or water, `height` above `level`, with rounded ends."""
        scene, count = self.scene, max(4, round(self.scene.width / 2 / self.pen.breadth))
        foot = scene.height + 1 if "bottom" in scene.edges else scene.height - 1.2
        waist = foot if "bottom" in scene.edges else (self.level + foot) / 2
        left = -1 if "left" in scene.edges else _RIM
        right = scene.width + 1 if "right" in scene.edges else scene.width - _RIM
        top, bottom = [], []
        for x in (left + (right - left) * step / count for step in range(count + 1)):
            fullness = self._fullness(x)
            top.append(complex(x, waist + (self.level - height(x) - waist) * fullness))
            bottom.append(complex(x, waist + (foot - waist) * fullness))
        return self.pen.wobble(top + bottom[::-1], 0.25)

    def _fullness(self, x: float) -> float:
        """1, falling to 0 at any side that stays on the page."""
        gaps = ("left", x - _RIM), ("right", self.scene.width - _RIM - x)
        shares = (gap / (self.size * 1.5) for edge, gap in gaps if edge not in self.scene.edges)
        return math.sqrt(max(0, min([1, *shares])))
