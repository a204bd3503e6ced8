"""What hangs in a landscape's sky. Each is given the middle and the radius of its disc."""

from __future__ import annotations

from rulewright.art.chance import jitter
from rulewright.art.geometry import Bounds
from rulewright.art.outline import disc, joined
from rulewright.art.scene import Scene
from rulewright.art.tome.heavens import rays, star_chart
from rulewright.art.tome.pigments import Mood
from rulewright.art.tome.scrollwork import star
from rulewright.theme.palette import WHITE, mix

_BIRD = (-10 - 4j, -4 - 4.4j, -0.8j, 3.6 - 5.4j, 10 - 6j, 4.4 - 3.6j, 1.6j, -4.4 - 2.6j)


def charted_sun(scene: Scene, mood: Mood, at: complex, radius: float) -> None:
    star_chart(scene, at, [radius * share for share in (1.15, 1.95, 2.75)], _faint(scene, mood))
    _disc(scene, mood, at, radius)


def rayed_sun(scene: Scene, mood: Mood, at: complex, radius: float) -> None:
    scene.canvas.fill(rays(at, radius * 0.92, radius * 2.6, 88), _faint(scene, mood))
    _disc(scene, mood, at, radius * 0.85)


def crescent(scene: Scene, mood: Mood, at: complex, radius: float) -> None:
    """Among stars."""
    canvas, random = scene.canvas, scene.random
    field = Bounds(0, 0, scene.width, at.imag + radius)
    places = (field.at(random.random(), random.random() ** 1.5) for _ in range(140))
    stars = [place for place in places if abs(place - at) > radius * 1.1]
    sizes = (radius * (0.016 + 0.07 * random.random() ** 5) for _ in stars)
    canvas.fill(joined(map(star, stars, sizes)), _faint(scene, mood))
    canvas.stroke(disc(at, radius), _faint(scene, mood), radius / 130)
    shadow = disc(at + radius * (0.3 - 0.2j), radius * 0.86)
    with canvas.clipped(joined([disc(at, radius * 2), shadow]), even_odd=True):
        _disc(scene, mood, at, radius)


def flock(scene: Scene, colour: str, at: complex, spread: float) -> None:
    for _ in range(6):
        scale, turn = spread * scene.random.uniform(0.013, 0.026), scene.random.uniform(-0.5, 0.5)
        with scene.canvas.moved(at + jitter(scene.random, spread), scale, turn):
            scene.canvas.fill(_BIRD, colour)


def _faint(scene: Scene, mood: Mood) -> str:
    return scene.palette.second if scene.saves_ink else mix(mood.light, mood.sky[2], 0.3)


def _disc(scene: Scene, mood: Mood, at: complex, radius: float) -> None:
    if scene.saves_ink:
        scene.canvas.stroke(disc(at, radius), scene.palette.second, radius / 100)
    else:
        shades = mix(mood.light, WHITE, 0.62), mix(mood.light, WHITE, 0.25)
        scene.canvas.gradient(disc(at, radius), at - radius * 1j, at + radius * 1j, shades)
