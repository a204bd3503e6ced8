"""Ranges in mist under a charted sky, with a landmark on a crag and someone looking on."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rulewright.art.canvas import ArtCanvas
from rulewright.art.chance import wobbled
from rulewright.art.geometry import Bounds, placed
from rulewright.art.outline import from_svg, line, lines
from rulewright.art.scene import Scene
from rulewright.art.silhouettes import adventurer, pine
from rulewright.art.tome import dragon
from rulewright.art.tome.brush import lay, pixel_size, pixels_per_mm
from rulewright.art.tome.landmarks import LANDMARKS, Landmark, citadel, old_tree, spire, viaduct
from rulewright.art.tome.pigments import MOODS, Mood, Ramp, along, enamel, mood_named
from rulewright.art.tome.skies import charted_sun, crescent, flock, rayed_sun
from rulewright.theme.palette import mix

Height = Callable[[float], float]
_WIDEST_GROUP = 2.7
"""In units: how far a landscape spreads its chief subjects."""
_BEDROCK = (-50 + 48j, -31 + 16j, -18 + 6j, 20 + 6j, 35 + 16j, 52 + 48j)
"""Under a landmark, in its units. The crag hides most of it."""
_ONLOOKERS = ("wanderer", "torchbearer", "spearman")
_SHIP = (
    "M-17-9Q-15-12-13-10L-15-8Q-15-3-8-3H9Q14-3 14-9L17-11 19-9 16-8Q17 0 10 1H-10Q-18-1-17-9Z"
    "M-.4-3V-27L6-25.6.4-24.4V-3Z"
)
SAIL = "M-8-22.5H8Q12-14 8-6Q0-8.5-8-6Q-5-14-8-22.5Z"


class MountainRange(NamedTuple):
    """A band of rock. Its lengths are shares of the landscape's unit."""

    foot: float
    """Above the foot of the picture."""
    rise: float
    distance: float
    """From 0, the foreground, to 1."""
    sunlit: float
    mist: float


_FAR, _MIDDLE = MountainRange(0.26, 0.42, 1, 0.62, 1), MountainRange(0.19, 0.3, 0.8, 0.42, 1)
_HILLS, _CRAG = MountainRange(0.09, 0.19, 0.62, 0.2, 0.9), MountainRange(0, 0.37, 0.24, 0.36, 0.7)
_LOOKOUT = MountainRange(-0.02, 0.42, 0, 0.19, 1)


@dataclass(frozen=True)
class Landscape:
    scene: Scene
    area: Bounds
    unit: float
    """The height that its subjects are scaled to. Any more is sky."""
    mood: Mood
    sun: complex
    landmark_x: float
    lookout_x: float
    has_dragon: bool

    def paint(self, with_sky: bool = True) -> None:
        if with_sky and not self.scene.saves_ink:
            self._sky()
        if with_sky:
            # A dragon shows best against a full disc.
            choices = (charted_sun, rayed_sun, charted_sun if self.has_dragon else crescent)
            luminary = self.scene.in_turn(choices, "luminary")
            luminary(self.scene, self.mood, self.sun, self.unit * 0.215)
        self._range(_FAR, self._peaks())
        self._range(_MIDDLE, self._peaks())
        self._forest(self._range(_HILLS, self._peaks()), 0.03, 0.012, self._shade(_HILLS))
        self._landmarks()
        if self.scene.in_turn((True, False, False, False), "lake") and not self.scene.saves_ink:
            self._lake()
        else:
            self._woods(0.075, 0.085, 0.3)
            self._woods(0.03, 0.15, 0.02)
        self._lookout()
        if not self.scene.saves_ink:
            below = self.area._replace(top=self.area.bottom - 0.2, bottom=self.scene.height)
            self.scene.canvas.fill(below.corners, self.mood.land[0])
        if with_sky:
            self._fliers()

    def _y(self, height: float) -> float:
        return self.area.bottom - height * self.unit

    def _shade(self, band: MountainRange) -> str:
        return along(self.mood.land, band.distance)

    def _sky(self) -> None:
        from rulewright.art.tome import washes

        area = self.area._replace(bottom=self._y(_FAR.foot))
        # Cloud is soft enough to need fewer pixels than rock.
        scale = pixels_per_mm(self.scene, self.area) * 0.8
        size, sun = pixel_size(area, scale), (self.sun - area.at(0, 0)) * scale
        lay(
            self.scene, washes.sky(self.scene.random, size, self.mood, sun, self.unit * scale), area
        )

    def _peaks(self) -> Height:
        """Mountains that dip under the sun."""
        phase = self.scene.random.uniform(0, math.tau)

        def height(x: float) -> float:
            away = (x - self.sun.real) / self.unit
            summits = 1 - abs(math.sin(away * 4.3 + phase)) + 0.4 * math.sin(away * 2.9 - phase)
            return 0.46 + math.tanh(abs(away) * 2.4) * (0.16 + 0.27 * summits)

        return height

    def _crag(self, x: float, width: float, flatness: float) -> Height:
        def height(at: float) -> float:
            return min(0.95, flatness * math.exp(-(abs((at - x) / self.unit / width) ** 1.8)))

        return height

    def _range(self, band: MountainRange, height: Height, around: float | None = None) -> Height:
        """Paint it right across, or only `around` one x. Returns the y of its skyline."""
        from rulewright.art.tome import washes

        scene, mood, reach = self.scene, self.mood, self.unit * 0.6
        area = self.area._replace(top=self._y(band.foot + band.rise), bottom=self._y(band.foot))
        if around is not None:
            area = area._replace(left=around - reach, right=around + reach)
        across, down = pixel_size(area, pixels_per_mm(scene, self.area))
        xs = [area.left + area.width * n / (across - 1) for n in range(across)]
        shade = self._shade(band)
        haze = mix(mood.haze, shade, 1 - band.distance**1.3)
        colours = [mix(shade, mood.light, band.sunlit * share) for share in (0, 0, 0.5, 1)]
        profile = [height(x) for x in xs]
        wash, tops = washes.rock(scene.random, down, profile, colours, haze, band.mist)
        skyline = [complex(x, area.at(0, top / down).imag) for x, top in zip(xs, tops, strict=True)]
        edge = [*skyline[:-1:2], skyline[-1]]
        feet = [complex(x, self.area.bottom) for x in (area.right, area.left)]
        with scene.canvas.clipped([*edge, *feet]):
            scene.canvas.fill(self.area._replace(top=area.bottom - 0.5).corners, haze)
            lay(scene, wash, area)
        if scene.saves_ink:
            scene.canvas.stroke(line(edge), mood.land[0], 0.14)
        last = len(skyline) - 1
        return lambda x: skyline[max(0, min(last, round((x - area.left) / area.width * last)))].imag

    def _forest(self, ground: Height, tallest: float, gap: float, colour: str) -> None:
        """Pines in clumps. `tallest` and `gap` are shares of the unit."""
        random, kinds = self.scene.random, [ArtCanvas() for _ in range(4)]
        for kind in kinds:
            kind.fill(placed(pine(random, 11 if tallest > 0.05 else 5), 0, 10), colour)
        phase = random.uniform(0, math.tau)
        for _ in range(min(400, int(self.area.width / self.unit / gap))):
            x = random.uniform(self.area.left, self.area.right)
            clump = 0.72 + 0.28 * math.sin(x / self.unit * 8 + phase)
            tall = self.unit * tallest * clump * random.uniform(0.55, 1.15)
            foot = complex(x, ground(x) + tall * 0.14)
            self.scene.canvas.stamp(random.choice(kinds), foot, tall / 10)

    def _landmarks(self) -> None:
        """The chief one and, in a very wide picture, one more near each end."""
        chief = self.scene.in_turn(LANDMARKS, "landmark")
        others = self.scene.random.sample([each for each in LANDMARKS if each is not chief], 2)
        self._landmark(chief, self.landmark_x)
        if self.area.width > _WIDEST_GROUP * self.unit * 1.25:
            ends = self.area.left + 0.6 * self.unit, self.area.right - 0.6 * self.unit
            for landmark, x in zip(others, ends, strict=True):
                self._landmark(landmark, x)

    def _landmark(self, landmark: Landmark, x: float) -> None:
        scene, shade, scale = self.scene, self._shade(_CRAG), self.unit * 0.0056
        sunlit = (mix(shade, self.mood.light, share) for share in (0.2, 0.45))
        stone = along(self.mood.land, 0.12), shade, *sunlit
        if landmark in (citadel, spire):
            is_left = x < self.lookout_x
            to_edge = x - self.area.left if is_left else self.area.right - x
            with scene.canvas.moved(complex(x, self._y(0.27)), scale, flip=is_left):
                viaduct(scene, to_edge / scale, stone, self._shade(_HILLS))
        with scene.canvas.moved(complex(x, self._y(0.28)), scale):
            landmark(scene, stone, self.mood.light)
            # A chance cleft in the crag would otherwise leave the landmark in mid-air.
            scene.canvas.fill(wobbled(scene.random, _BEDROCK, 1.6, 4), shade)
        self._range(_CRAG, self._crag(x, 0.29, 1.3), x)

    def _woods(self, height: float, tallest: float, distance: float) -> None:
        colour, y = along(self.mood.land, distance), self._y(height)
        if not self.scene.saves_ink:
            self.scene.canvas.fill(self.area._replace(top=y).corners, colour)
        self._forest(
            lambda _: y, tallest, tallest * (0.7 if self.scene.saves_ink else 0.13), colour
        )

    def _lake(self) -> None:
        canvas, mood, unit = self.scene.canvas, self.mood, self.unit
        water = self.area._replace(top=self._y(0.15))
        self._forest(lambda _: water.top, 0.05, 0.009, along(mood.land, 0.25))
        shades = (
            mix(mood.sky[3], mood.land[1], 0.3),
            mix(mood.sky[1], mood.land[1], 0.4),
            mood.land[0],
        )
        canvas.gradient(water.corners, water.at(0, 0), water.at(0, 1.1), shades)
        self._reflection(water, self.landmark_x, 0.13 * unit, along(mood.land, 0.3))
        self._reflection(water, self.sun.real, 0.07 * unit, mood.light)
        x = (self.landmark_x + self.lookout_x) / 2
        with canvas.moved(complex(x, self._y(0.1)), unit * 0.0048, flip=x > self.landmark_x):
            ship(canvas, mood.land[0], enamel(self.scene.palette)[:2])

    def _reflection(self, water: Bounds, x: float, spread: float, colour: str) -> None:
        random, ripples = self.scene.random, []
        for _ in range(70):
            at = complex(random.gauss(x, spread), water.at(0, random.random() ** 1.6).imag)
            half = spread * random.uniform(0.08, 0.5)
            ripples.append([at - half, at + half])
        self.scene.canvas.stroke(lines(ripples), colour, spread / 34)

    def _lookout(self) -> None:
        scene, x = self.scene, self.lookout_x
        if self.area.width < 0.9 * self.unit or scene.skyline(x) > self._y(0.58):
            return
        ground = self._range(_LOOKOUT, self._crag(x, 0.25, 1.1), x)
        figure = adventurer(scene.in_turn(_ONLOOKERS, "onlooker"))
        stride = self.unit * 0.012
        places = (x + step * stride for step in range(-6, 7))
        footings = (complex(at, max(ground(at - stride), ground(at + stride))) for at in places)
        feet = min(footings, key=lambda footing: footing.imag)
        with scene.canvas.moved(feet, self.unit * 0.12, flip=x > self.landmark_x):
            scene.canvas.fill(figure, self.mood.land[0])

    def _fliers(self) -> None:
        scene, mood = self.scene, self.mood
        if self.has_dragon:
            membrane = mood.land[::2] if scene.saves_ink else enamel(scene.palette)
            scale, flip = self.unit * 0.5 / dragon.LENGTH, self.sun.real < self.landmark_x
            with scene.canvas.moved(self.sun, scale, flip=flip), scene.canvas.moved(-dragon.CENTRE):
                dragon.dragon(scene.canvas, mood.land[0], membrane, mood.light)
            return
        beside = self.sun + self.unit * (0.2 if self.lookout_x > self.sun.real else -0.2)
        flock(scene, mood.land[0], beside, self.unit * 0.09)


def ship(canvas: ArtCanvas, hull: str, sail: Ramp) -> None:
    """About 36 long, afloat at the origin."""
    canvas.fill(from_svg(_SHIP), hull)
    canvas.gradient(from_svg(SAIL), 14, -14, sail)


def landscape(
    scene: Scene, area: Bounds, unit: float, moods: Sequence[str] = MOODS, spread: float = 1
) -> Landscape:
    """Compose one. Its subjects keep to the middle `spread` of the width, and the landmark goes
    on the side that has more headroom."""
    sides = scene.in_turn(((0.69, 0.2), (0.31, 0.8)), "side")
    # In a wide picture the subjects draw together, and leave its ends to the mountains.
    span = min(area.width * spread, _WIDEST_GROUP * unit)
    xs = [area.centre.real + (share - 0.5) * span for share in sides]
    landmark_x, lookout_x = sorted(xs, key=scene.skyline)
    if area.width < 0.9 * unit:
        landmark_x = (landmark_x + area.centre.real) / 2
    has_dragon = scene.in_turn((True,) * 3 + (False,) * 5, "dragon")
    # The tree's boughs reach into the dragon's part of the sky.
    has_dragon = has_dragon and scene.in_turn(LANDMARKS, "landmark") is not old_tree
    spare = max(0, area.bottom - max(area.top, scene.skyline(landmark_x)) - unit)
    sun = complex(landmark_x, area.bottom - 0.62 * unit)
    if has_dragon:
        aside = landmark_x + (lookout_x - landmark_x) * (0.55 if spare < 0.3 * unit else 0.3)
        sun = complex(aside, area.bottom - 0.68 * unit - 0.62 * spare)
        has_dragon = scene.is_free(sun, 0.26 * unit)
    if not has_dragon:
        sun = complex(landmark_x - 0.03 * unit, area.bottom - 0.62 * unit - 0.2 * spare)
    mood = mood_named(scene, scene.in_turn(moods, "mood"))
    return Landscape(scene, area, unit, mood, sun, landmark_x, lookout_x, has_dragon)
