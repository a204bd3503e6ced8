"""Converts colours and pictures to grey or to CMYK, within an ink limit."""

from __future__ import annotations

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from PIL import Image, ImageChops, ImageCms, ImageMath

from rulewright.diagnostics import Span, fault
from rulewright.pdf.preflight.colours import peak_ink
from rulewright.pdf.preflight.pdfx import PROFILE_VERSION_BYTE
from rulewright.project.printing import ColourModel
from rulewright.theme.palette import grey_of, is_near_black, is_neutral

NEUTRAL_PIXEL_CAST = 6
"""How far a pixel's channels may be from grey, out of 255, and still count as grey."""


@dataclass(frozen=True)
class IccProfile:
    data: bytes
    description: str
    channels: int

    @property
    def version(self) -> int:
        return self.data[PROFILE_VERSION_BYTE]

    @property
    def registered_name(self) -> str | None:
        """The name of its printing condition in the ICC's registry, if its description shows it."""
        if number := re.search(r"CRPC([1-7])(?!\d)", self.description):
            return f"CGATS21-2-CRPC{number[1]}"
        number = re.search(r"FOGRA ?(2[7-9]|[34]\d|5[0-4])(?!\d)", self.description)
        return f"FOGRA{number[1]}" if number else None


def read_profile(data: bytes, span: Span) -> IccProfile:
    hint = "ask the printer for its CMYK output profile, an .icc or .icm file"
    try:
        profile = ImageCms.ImageCmsProfile(io.BytesIO(data))
        channels = {"CMYK": 4, "GRAY": 1}.get(profile.profile.xcolor_space)
        if channels is None:
            raise fault("this ICC profile is not for CMYK or grey printing", span, hint)
        if channels == 4:
            _cmyk_transform(data)
    except (OSError, ImageCms.PyCMSError) as error:
        raise fault("this file is not a usable ICC profile", span, hint) from error
    return IccProfile(data, profile.profile.profile_description or "Custom", channels)


@lru_cache(maxsize=1)
def _cmyk_transform(profile: bytes) -> Any:
    return ImageCms.buildTransform(
        ImageCms.createProfile("sRGB"),
        ImageCms.ImageCmsProfile(io.BytesIO(profile)),
        "RGB",
        "CMYK",
        ImageCms.Intent.RELATIVE_COLORIMETRIC,
        ImageCms.Flags.BLACKPOINTCOMPENSATION,
    )


def lab_to_rgb(lightness: float, a: float, b: float) -> tuple[float, ...]:
    levels = (lightness * 2.55, a + 128, b + 128)
    lab = Image.merge("LAB", [Image.new("L", (1, 1), min(255, max(0, round(v)))) for v in levels])
    return _only_pixel(lab.convert("RGB"))


def _only_pixel(picture: Image.Image) -> tuple[float, ...]:
    return tuple(level / 255 for level in picture.tobytes())


class ColourConverter:
    """Converts to `grey` or `cmyk`. Channels run from 0 to 1."""

    def __init__(self, model: ColourModel, limit: int | None, profile: IccProfile | None) -> None:
        self.model = model
        self._limit = (limit or 400) / 100
        self._to_cmyk: Any = _cmyk_transform(profile.data) if profile and model == "cmyk" else None
        self.used_formula = False
        """Whether a colour has been converted to CMYK with no profile."""

    def colour(self, channels: Sequence[float], in_drawing: bool = False) -> tuple[float, ...]:
        """Convert one colour, given as RGB or CMYK.

        What is nearly grey is printed in black alone, which keeps text sharp. A drawing has no
        text, so its shadows keep their hue.
        """
        if len(channels) == 4:
            if self.model == "cmyk":
                return self._within_ink_limit(*channels)
            channels = [(1 - ink) * (1 - channels[3]) for ink in channels[:3]]
        rgb = [min(1.0, max(0.0, channel)) for channel in channels]
        is_tinted = in_drawing and max(rgb) - min(rgb) > NEUTRAL_PIXEL_CAST / 255
        black = 1.0 if is_near_black(*rgb) and not is_tinted else 1 - grey_of(*rgb)
        if self.model == "grey":
            return (1 - black,)
        if is_neutral(*rgb) and not is_tinted:
            return (0, 0, 0, black)
        if self._to_cmyk is None:
            self.used_formula = True
            return self._within_ink_limit(
                *(1 - channel / max(rgb) for channel in rgb), 1 - max(rgb)
            )
        return self._by_profile(rgb)

    @property
    def rich_black(self) -> tuple[float, ...] | None:
        """The deepest black that the profile makes, if there is one."""
        return self._by_profile((0, 0, 0)) if self._to_cmyk else None

    def _by_profile(self, rgb: Sequence[float]) -> tuple[float, ...]:
        swatch = Image.frombytes("RGB", (1, 1), bytes(round(channel * 255) for channel in rgb))
        return self._within_ink_limit(*_only_pixel(self._to_cmyk.apply(swatch)))

    def _within_ink_limit(self, *inks: float) -> tuple[float, ...]:
        """Reduce cyan, magenta and yellow in proportion. Black holds the detail, so it is kept."""
        *colours, black = inks
        share = min(1, (self._limit - black) / sum(colours)) if any(colours) else 1
        return (*(ink * share for ink in colours), black)

    def picture(self, pixels: Image.Image, is_art: bool = False) -> Image.Image | None:
        """Convert a picture. Returns None for a colour picture if CMYK is wanted and there is no
        profile, unless it is the theme's art, which must match the flat colours beside it."""
        if self.model == "grey":
            return pixels.convert("L")
        if pixels.mode != "CMYK":
            pixels = pixels.convert("RGB")
            if _is_grey(pixels):
                return pixels.convert("L")
            if self._to_cmyk is None and not is_art:
                return None
            pixels = self._to_cmyk.apply(pixels) if self._to_cmyk else _plain_cmyk(pixels)
        return self._picture_within_ink_limit(pixels)

    def is_within_ink_limit(self, pixels: Image.Image) -> bool:
        return self._limit >= len(pixels.getbands()) or peak_ink(pixels) <= self._limit

    def _picture_within_ink_limit(self, pixels: Image.Image) -> Image.Image:
        if self.is_within_ink_limit(pixels):
            return pixels
        *colours, black = pixels.split()
        share = ImageMath.lambda_eval(
            lambda v: v["min"](
                (self._limit * 255 - v["float"](v["k"])) / v["max"](v["c"] + v["m"] + v["y"], 1), 1
            ),
            **dict(zip("cmyk", [*colours, black], strict=True)),
        )
        limited = [
            ImageMath.lambda_eval(lambda v: v["ink"] * v["share"], ink=ink, share=share)
            for ink in colours
        ]
        return Image.merge("CMYK", [*(ink.convert("L") for ink in limited), black])


def _plain_cmyk(pixels: Image.Image) -> Image.Image:
    """Convert by the formula that flat colours get when there is no profile."""
    red, green, blue = channels = pixels.split()
    most = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    inks = [
        ImageMath.lambda_eval(
            lambda v: (v["most"] - v["own"]) * 255 / v["max"](v["most"], 1), own=own, most=most
        ).convert("L")
        for own in channels
    ]
    return Image.merge("CMYK", [*inks, ImageChops.invert(most)])


def _is_grey(pixels: Image.Image) -> bool:
    cast = ImageChops.difference(pixels, pixels.convert("L").convert("RGB"))
    return cast.point(lambda level: level > NEUTRAL_PIXEL_CAST).getbbox() is None
