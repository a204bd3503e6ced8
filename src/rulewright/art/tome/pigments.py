"""The painter's colours, mixed from the book's. A ramp is a run of colours from dark to light."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from rulewright.art.scene import Scene
from rulewright.theme.palette import Palette, at_lightness, mix

Ramp = Sequence[str]

NIGHT = ("#0b1520", "#16303f", "#3f6f78")
"""The middle one is `--night` in tome.css."""
IVORY = ("#8a6838", "#e0c893", "#fff8e2")
SHADOW = "#170c08"
_FLAME = "#e8742c"
COOL_MOODS = ("dawn", "night", "mist")
MOODS = (*COOL_MOODS, "ember", "dusk")


class Mood(NamedTuple):
    sky: Ramp
    """From overhead to the horizon."""
    land: Ramp
    """From near to far."""
    light: str
    haze: str


def along(ramp: Ramp, share: float) -> str:
    place = max(0, min(share, 1)) * (len(ramp) - 1)
    step = min(int(place), len(ramp) - 2)
    return mix(ramp[step], ramp[step + 1], place - step)


def gold(palette: Palette) -> Ramp:
    bright = _brightened(palette.second)
    dark, pale = at_lightness(palette.second, 0.24), at_lightness(bright, 0.93)
    return dark, at_lightness(palette.second, 0.52), at_lightness(bright, 0.72), pale


def enamel(palette: Palette) -> Ramp:
    lit = at_lightness(_brightened(mix(palette.accent, _FLAME, 0.2)), 0.36)
    return at_lightness(palette.accent, 0.06), at_lightness(palette.accent, 0.2), lit


def aged(palette: Palette, age: float) -> str:
    """The paper, deepened in its own hue."""
    shares = (channel / 255 for channel in bytes.fromhex(palette.paper[1:]))
    deeper = "#" + bytes(round(255 * share ** (1 + 2.3 * age)) for share in shares).hex()
    return mix(deeper, IVORY[0], 0.16 * age)


def _brightened(colour: str) -> str:
    """As light as it can be without any white."""
    channels = bytes.fromhex(colour[1:])
    return "#" + bytes(channel * 255 // max(*channels, 1) for channel in channels).hex()


def mood_named(scene: Scene, name: str) -> Mood:
    if scene.saves_ink:
        return _sepia(scene.palette)
    deep, red, bright = enamel(scene.palette)
    *_, leaf, pale = gold(scene.palette)
    sun, flame = mix(leaf, pale, 0.4), mix(bright, mix(leaf, "#a8744c", 0.5), 0.6)
    skies = {
        "dawn": (NIGHT[1], NIGHT[2], mix(NIGHT[2], sun, 0.62), sun, pale),
        "ember": (mix(deep, red, 0.4), red, mix(red, flame, 0.6), mix(flame, leaf, 0.7), sun),
        "night": (NIGHT[0], "#122a3c", "#27535f", mix(NIGHT[2], pale, 0.35), mix(pale, leaf, 0.3)),
        "mist": ("#1d3a38", "#3f675b", "#7d9c80", mix("#a9b88e", sun, 0.5), pale),
        "dusk": ("#171d30", mix("#34405e", red, 0.25), mix(bright, "#7f7a86", 0.72), flame, sun),
    }
    lands = {
        "dawn": ("#0b141b", "#21404d", "#7f9896"),
        "ember": (mix(deep, NIGHT[0], 0.4), mix(red, NIGHT[1], 0.45), mix(flame, "#705058", 0.6)),
        "night": ("#060c12", "#142c3a", "#527680"),
        "mist": ("#0c1713", "#28463d", "#86a08c"),
        "dusk": ("#0d0c1a", mix("#283048", red, 0.15), mix("#787890", bright, 0.2)),
    }
    light = mix(sun, pale, 0.1 if name in ("ember", "dusk") else 0.55)
    return Mood(skies[name], lands[name], light, mix(lands[name][2], light, 0.7))


def _sepia(palette: Palette) -> Mood:
    """A thin wash of one colour, with no sky."""
    brown = mix(palette.ink, palette.second, 0.45)
    land = [mix(palette.paper, brown, share) for share in (0.62, 0.36, 0.2)]
    return Mood([palette.paper] * 2, land, palette.paper, palette.paper)
