"""Textures, as images. In a grey one, 128 is neutral. Sizes here are in pixels.

This is the one module of the style that imports Pillow, so the others import it late.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageMath

from rulewright.art.geometry import Bounds
from rulewright.art.tome.pigments import Mood, Ramp, along

Size = tuple[int, int]
_SMOOTH, _QUICK = Image.Resampling.BICUBIC, Image.Resampling.BILINEAR
_FINEST_CELL = 2.5


def sky(random: Random, size: Size, mood: Mood, sun: complex, unit: float) -> Image.Image:
    """Streaks of cloud, which brighten towards the horizon and round the sun."""
    streaks = _clouds(random, size, unit / 7, stretch=3.2, roughness=0.66)
    tone = Image.blend(_fade(size, 0, size[1] * 1.02), streaks, 0.46)
    glow, reach = Image.new("L", size), round(unit * 0.62) + 1
    halo = _levels(Image.radial_gradient("L"), 180, 30, 0.42).resize((2 * reach,) * 2, _QUICK)
    glow.paste(halo, (round(sun.real) - reach, round(sun.imag) - reach))
    return _coloured(ImageChops.screen(_levels(tone, 44, 212), glow), mood.sky)


def rock(
    random: Random, height: int, profile: Sequence[float], colours: Ramp, haze: str, mist: float
) -> tuple[Image.Image, list[float]]:
    """Ridges lit from the left, which sink into mist, and the y of their skyline at each x.

    `profile` is roughly how high they are at each x, from 0 to 1.
    """
    size = width, _ = len(profile), height
    ridges = _ridges(random, (width + 2, height), height * 0.7)
    rises = [b - a for a, b in zip(profile, [*profile[2:], *profile[-2:]], strict=False)]
    flanks = Image.new("F", (width, 1))
    flanks.putdata([rise * height * 26 for rise in rises])
    slope = ImageMath.lambda_eval(
        lambda v: (v["next"] - v["own"]) * (height * 0.15) + v["flanks"] + 128,
        own=ridges.crop((0, 0, width, height)),
        next=ridges.crop((2, 0, width + 2, height)),
        flanks=flanks.resize(size, Image.Resampling.NEAREST),
    ).convert("L")
    light = slope.point([round(127 + 127 * math.tanh((v - 140) / 42)) for v in range(256)])
    skyline = []
    for x, lift in enumerate(profile):
        crest = ridges.getpixel((x, min(height - 1, int(height * (1 - 0.85 * lift)))))
        assert isinstance(crest, float)
        skyline.append(height * max(0, 1 - lift * (0.78 + crest / 330)))
    painted = _coloured(light, colours)
    painted.paste(haze, mask=_mist(random, size, mist))
    return painted, skyline


def leather(random: Random, size: Size, colours: Ramp) -> Image.Image:
    """Mottled and grained, and darker at the edges."""
    small = size[0] // 4 + 1, size[1] // 4 + 1
    glow = ImageChops.invert(Image.radial_gradient("L")).resize(small, _QUICK)
    tone = Image.blend(glow, _clouds(random, small, small[0] / 5, roughness=0.8), 0.55)
    grain = _cells(random, size, 2).resize(size, _QUICK)
    return _coloured(Image.blend(tone.resize(size, _QUICK), grain, 0.11), colours)


def mottled(random: Random, size: Size, colours: Ramp) -> Image.Image:
    clouds = _clouds(random, size, min(size) / 2.5, stretch=1.4, roughness=0.72)
    return _coloured(_levels(clouds, 80, 230), colours)


def islands(random: Random, size: Size, bay: complex, reach: float) -> Image.Image:
    """Heights, with open sea for at least `reach` around `bay`."""
    land = _clouds(random, size, 95, roughness=0.56).filter(ImageFilter.BoxBlur(1))
    side = round(reach * 4.4) + 1
    hollow = _levels(Image.radial_gradient("L"), 180, 80).resize((side, side), _QUICK)
    land = _levels(land, 28, 220)
    land.paste(70, (round(bay.real - side / 2), round(bay.imag - side / 2)), hollow)
    return land


def parchment(random: Random, size: Size, colours: Ramp) -> Image.Image:
    """Mottled, and tanned towards its edges."""
    middle = Image.new("L", (60, 80))
    middle.paste(255, (2, 2, 58, 78))
    middle = middle.filter(ImageFilter.GaussianBlur(3.5)).resize(size, _SMOOTH)
    mottle = _clouds(random, size, min(size) / 4, roughness=0.84)
    return _coloured(Image.blend(mottle, middle, 0.42), colours)


def bristles(random: Random, size: Size, dry: Sequence[Bounds], reach: float) -> Image.Image:
    """How loaded a brush is at each pixel: empty in the areas `dry`, and full `reach` away."""
    room = Image.new("L", size, 255)
    for area in dry:
        ImageDraw.Draw(room).rounded_rectangle(area.grown(reach * 0.55), reach, fill=0)
    return _streaked(random, room.filter(ImageFilter.BoxBlur(reach * 0.55)), reach)


def blot(random: Random, size: Size) -> Image.Image:
    """As `bristles`, for an oval."""
    room = _levels(Image.radial_gradient("L"), 178, 50).resize(size, _QUICK)
    return _streaked(random, room, min(size) / 5)


def _streaked(random: Random, room: Image.Image, reach: float) -> Image.Image:
    lobes = _clouds(random, room.size, reach * 3, stretch=1.4, roughness=0.8)
    hairs = _clouds(random, room.size, max(3, reach / 16), stretch=9, roughness=1.2)
    rough = _levels(Image.blend(lobes, hairs, 0.38), 98, 158)
    return Image.blend(room, ImageChops.multiply(rough, _levels(room, 0, 110)), 0.48)


def rows_above(grey: Image.Image, level: int) -> list[bytes]:
    """Each row, with 1 for a pixel that is lighter than `level` and 0 for any other."""
    pixels = grey.point([value > level for value in range(256)]).tobytes()
    return [pixels[start : start + grey.width] for start in range(0, len(pixels), grey.width)]


def _cells(random: Random, size: Size, cell: float, stretch: float = 1) -> Image.Image:
    across, down = int(size[0] / cell / stretch) + 2, int(size[1] / cell) + 2
    return Image.frombytes("L", (across, down), random.randbytes(across * down))


def _clouds(
    random: Random, size: Size, cell: float, stretch: float = 1, roughness: float = 0.6
) -> Image.Image:
    """Fractal noise. Each octave is added at a low resolution, which is many times quicker."""
    total, weight, weights = _cells(random, size, max(cell, 1), stretch), 1.0, 1.0
    while (cell := cell / 2.1) > _FINEST_CELL / 2:
        weight *= roughness
        weights += weight
        octave = _cells(random, size, cell, stretch)
        finer = min(size[0], octave.width * 2), min(size[1], octave.height * 2)
        total, octave = (each.resize(finer, _SMOOTH) for each in (total, octave))
        total = Image.blend(total, octave, weight / weights)
    return total.resize(size, _QUICK)


def _ridges(random: Random, size: Size, cell: float) -> Image.Image:
    """A field of heights about 0, with a crease wherever an octave of noise crosses its middle."""
    total, weight = Image.new("F", size), 0.5
    while cell > _FINEST_CELL:
        octave = _cells(random, size, cell, 0.8).convert("F").resize(size, _SMOOTH)
        total = ImageMath.lambda_eval(
            lambda v: v["total"] + (50 - abs(v["octave"] - 128)) * v["weight"],
            total=total,
            octave=octave,
            weight=2 * weight,
        )
        cell, weight = cell / 2.4, weight * 0.42
    return total


def _mist(random: Random, size: Size, thickness: float) -> Image.Image:
    small = size[0] // 3 + 1, size[1] // 3 + 1
    wisps = _levels(_clouds(random, small, small[1] / 3, stretch=4), -30, 150, thickness)
    rising = _fade(small, small[1] * 0.3, small[1] * 0.86)
    # It is solid at the foot, where the wash ends.
    solid = _fade(small, small[1] * 0.75, small[1] * 0.97)
    return ImageChops.screen(ImageChops.multiply(wisps, rising), solid).resize(size, _QUICK)


def _fade(size: Size, top: float, bottom: float) -> Image.Image:
    """Black above `top`, and white below `bottom`."""
    shares = (min(1, max(0, (y - top) / (bottom - top))) for y in range(size[1]))
    column = Image.frombytes("L", (1, size[1]), bytes(round(255 * share) for share in shares))
    return column.resize(size, Image.Resampling.NEAREST)


def _levels(grey: Image.Image, black: float, white: float, most: float = 1) -> Image.Image:
    shares = (min(1, max(0, (value - black) / (white - black))) for value in range(256))
    return grey.point([min(255, round(255 * most * share)) for share in shares])


def _coloured(grey: Image.Image, colours: Ramp) -> Image.Image:
    indexed = grey.copy()
    indexed.putpalette(b"".join(bytes.fromhex(along(colours, v / 255)[1:]) for v in range(256)))
    return indexed.convert("RGB")
