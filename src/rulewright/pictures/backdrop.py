"""A picture behind text: where it is calm, what colour can be read on it, and how to shade it."""

from __future__ import annotations

import io
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps, ImageStat

from rulewright.pictures.pixels import average_colour

POINTS_PER_SAMPLE = 2.0
"""About the width of a letter's stem. Finer detail reads as a tone."""
LEAST_CONTRAST, GREATEST_CONTRAST, CONTRAST_PER_BUSYNESS = 4.0, 9.0, 60
"""As WCAG measures it. A busy ground needs more."""
SHARE_IGNORED = 0.03
"""Of the ground, the part that is nearest the text's colour, such as stars."""
LENIENCE = 40
"""How far the very worst spot may be from the grey that is wanted, out of 255."""
FAINTEST_SHADE, DEEPEST_SHADE = 0.08, 0.85
COST_OF_HAZE = 1.5
"""A picture suffers more from being paled than from being darkened."""
MOST_PIXELS = 24_000_000
"""Of a shaded picture: 350 ppi right round a Letter book."""


class Patch(NamedTuple):
    """A rectangle, in points from the top left corner of the picture's frame."""

    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True)
class SoftShade:
    """What makes text of `text_colour` readable in `patch`. A `strength` of 0 changes nothing."""

    patch: Patch
    text_colour: str
    is_dark: bool
    strength: float

    @property
    def cost(self) -> float:
        return self.strength * (1 if self.is_dark else COST_OF_HAZE)


class Backdrop:
    """A picture that is cropped to fill a frame."""

    def __init__(self, picture: Image.Image, width: float, height: float) -> None:
        size = round(width / POINTS_PER_SAMPLE), round(height / POINTS_PER_SAMPLE)
        self._grey = ImageOps.fit(picture.convert("L"), size, Image.Resampling.BOX)
        # Specks such as stars do not hide a letter, but anything as large as one does.
        self._blotches = self._grey.filter(ImageFilter.BoxBlur(1))
        self._detail = ImageChops.difference(self._grey, self._grey.filter(ImageFilter.BoxBlur(5)))

    def busyness(self, patch: Patch) -> float:
        """From 0 for a flat colour to about 0.2 for a woodcut."""
        return ImageStat.Stat(_cropped(self._detail, patch)).mean[0] / 255

    def shade_for(self, patch: Patch, colours: Sequence[str]) -> SoftShade:
        """For whichever of the colours needs the least."""
        return min((self._shade(patch, colour) for colour in colours), key=lambda s: s.cost)

    def _shade(self, patch: Patch, colour: str) -> SoftShade:
        contrast = LEAST_CONTRAST + CONTRAST_PER_BUSYNESS * self.busyness(patch)
        contrast = min(contrast, GREATEST_CONTRAST)
        text = _luminance(Image.new("RGB", (1, 1), colour).convert("L").tobytes()[0])
        is_dark = text > _luminance(118)
        wanted = _grey(text / contrast if is_dark else text * contrast)
        counts = list(accumulate(_cropped(self._grey, patch).histogram()))
        worst = bisect_left(counts, counts[-1] * (1 - SHARE_IGNORED if is_dark else SHARE_IGNORED))
        blotches = _cropped(self._blotches, patch).tobytes()
        worst = (
            max(worst, max(blotches) - LENIENCE)
            if is_dark
            else min(worst, min(blotches) + LENIENCE)
        )
        excess, room = (worst - wanted, worst) if is_dark else (wanted - worst, 255 - worst)
        strength = min(DEEPEST_SHADE, excess / max(room, 1))
        return SoftShade(
            patch, colour, is_dark, round(strength, 2) if strength > FAINTEST_SHADE else 0
        )


def _cropped(samples: Image.Image, patch: Patch) -> Image.Image:
    left, top, right, bottom = (round(edge / POINTS_PER_SAMPLE) for edge in patch)
    left, top = max(0, min(left, samples.width - 1)), max(0, min(top, samples.height - 1))
    right, bottom = min(right, samples.width), min(bottom, samples.height)
    return samples.crop((left, top, max(right, left + 1), max(bottom, top + 1)))


def _luminance(grey: float) -> float:
    """With the flare that WCAG adds, so that the ratio of two is their contrast."""
    return float((grey / 255) ** 2.2) + 0.05


def _grey(luminance: float) -> float:
    return 255 * float(min(1, max(0, luminance - 0.05)) ** (1 / 2.2))


def shaded_jpeg(
    picture: Image.Image, width: float, height: float, shades: Sequence[SoftShade], ppi: int
) -> bytes:
    """The picture, which fills a frame of this size, with the shades merged into it.

    Some printers take no transparency, so the shades cannot be laid over it.
    """
    scale = min(picture.width / width, picture.height / height)
    reduction = min(ppi / 72 / scale, (MOST_PIXELS / picture.width / picture.height) ** 0.5)
    shaded = ImageOps.scale(picture, reduction) if reduction < 1 else picture.copy()
    full_size = picture.width / scale, picture.height / scale
    cropped_off = (full_size[0] - width) / 2, (full_size[1] - height) / 2
    for shade in shades:
        mask = _mask(shade, full_size, cropped_off).resize(shaded.size, Image.Resampling.BILINEAR)
        shaded.paste(_shade_colour(shaded, shade.is_dark), mask=mask)
    profile = picture.info.get("icc_profile")
    shaded.save(saved := io.BytesIO(), "JPEG", quality=92, subsampling=0, icc_profile=profile)
    return saved.getvalue()


def _mask(shade: SoftShade, size: tuple[float, float], offset: tuple[float, float]) -> Image.Image:
    """Nearly the shade's full strength under the text, fading so slowly that it has no edge."""
    left, top, right, bottom = shade.patch
    softness = min(size[1] / 16, 1.6 * min(right - left, bottom - top))
    x, y, reach = *offset, 1.3 * softness
    mask = Image.new("L", (round(size[0]), round(size[1])))
    box = left + x - reach, top + y - reach, right + x + reach, bottom + y + reach
    ImageDraw.Draw(mask).rectangle(box, round(255 * shade.strength))
    return mask.filter(ImageFilter.GaussianBlur(softness))


def _shade_colour(picture: Image.Image, is_dark: bool) -> tuple[int, ...]:
    """Almost black or almost white, with a trace of the picture's own colour."""
    if picture.mode == "CMYK":
        return (100, 100, 100, 255) if is_dark else (0, 0, 0, 0)
    own = bytes.fromhex(average_colour(picture.resize((16, 16)))[1:])
    return tuple(channel // 10 + (0 if is_dark else 230) for channel in own)
