"""Reads a PDF's colour spaces, and measures the ink that its images and gradients take."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

from pikepdf import Array, Dictionary, Name
from PIL import Image, ImageMath

from rulewright.pdf.pixels import pixels_of

INK_SAMPLE_SIZE = 4
"""Ink is averaged over squares this many pixels wide, so that JPEG noise does not count."""

ColourFamily = Literal["rgb", "grey", "cmyk", "lab", "spot", "none"]


@dataclass(frozen=True, order=True)
class ColourSpace:
    """A PDF colour space, reduced to what a printer cares about."""

    model: ColourFamily
    calibrated: bool = False
    """Whether a profile or a formula defines it, as opposed to plain device values."""
    spot_name: str = ""


GREY, RGB, CMYK = ColourSpace("grey"), ColourSpace("rgb"), ColourSpace("cmyk")

_FAMILIES = {
    "/DeviceGray": GREY,
    "/DeviceRGB": RGB,
    "/DeviceCMYK": CMYK,
    "/CalGray": ColourSpace("grey", calibrated=True),
    "/CalRGB": ColourSpace("rgb", calibrated=True),
    "/Lab": ColourSpace("lab", calibrated=True),
    "/Pattern": ColourSpace("none"),
}
_BY_CHANNELS: dict[int, ColourFamily] = {1: "grey", 3: "rgb", 4: "cmyk"}
_PROCESS_INKS = {"Cyan", "Magenta", "Yellow", "Black"}


def read_colour_space(space: Any, resources: Any) -> ColourSpace:
    if isinstance(space, Name) and str(space) not in _FAMILIES:
        space = resources.get(Name.ColorSpace, Dictionary())[space]
    family = str(space[0] if isinstance(space, Array) else space)
    if family == "/ICCBased":
        return ColourSpace(_BY_CHANNELS[int(space[1].N)], calibrated=True)
    if family == "/Indexed":
        return read_colour_space(space[1], resources)
    if family in ("/Separation", "/DeviceN"):
        listed = space[1] if isinstance(space[1], Array) else [space[1]]
        inks = {bytes(ink).decode(errors="replace")[1:] for ink in listed} - {"All", "None"}
        if spots := sorted(inks - _PROCESS_INKS):
            return ColourSpace("spot", spot_name=", ".join(spots))
        return GREY if inks <= {"Black"} else CMYK
    return _FAMILIES[family]


def peak_image_ink(image: Any) -> float:
    pixels = pixels_of(image).convert("CMYK")
    if min(pixels.size) >= INK_SAMPLE_SIZE:
        pixels = pixels.reduce(INK_SAMPLE_SIZE)
    return peak_ink(pixels)


def peak_ink(pixels: Image.Image) -> float:
    """The most ink on any pixel, as the sum of its four channels. 1 is 100%."""
    total = ImageMath.lambda_eval(
        lambda ink: ink["c"] + ink["m"] + ink["y"] + ink["k"],
        **dict(zip("cmyk", pixels.split(), strict=True)),
    )
    return float(total.getextrema()[1] / 255)


def gradient_segments(function: Any) -> list[Any]:
    """The parts of a gradient that each blend one colour, `C0`, into another, `C1`."""
    if not isinstance(function, Dictionary):
        return []
    if Name.Functions in function:
        return [
            segment for part in function.Functions.as_list() for segment in gradient_segments(part)
        ]
    return [function] if Name.C0 in function and Name.C1 in function else []


def peak_gradient_ink(function: Any) -> float:
    ends = [end for segment in gradient_segments(function) for end in (segment.C0, segment.C1)]
    return max((float(sum(end)) for end in ends), default=0.0)
