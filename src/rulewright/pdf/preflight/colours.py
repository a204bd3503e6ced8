"""What a PDF's colour spaces mean to a printer, and how much ink their colours take."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

from pikepdf import Array, Dictionary, Name
from PIL import ImageMath

INK_SPOT = 4
"""Ink is averaged over squares this many pixels wide, so that JPEG noise does not count."""

Model = Literal["rgb", "grey", "cmyk", "lab", "spot", "none"]


@dataclass(frozen=True, order=True)
class Space:
    model: Model
    calibrated: bool = False
    """Defined by a profile or a formula, and not as plain inks."""
    spot_name: str = ""


GREY, RGB, CMYK = Space("grey"), Space("rgb"), Space("cmyk")

_FAMILIES = {
    "/DeviceGray": GREY,
    "/DeviceRGB": RGB,
    "/DeviceCMYK": CMYK,
    "/CalGray": Space("grey", calibrated=True),
    "/CalRGB": Space("rgb", calibrated=True),
    "/Lab": Space("lab", calibrated=True),
    "/Pattern": Space("none"),
}
_BY_CHANNELS: dict[int, Model] = {1: "grey", 3: "rgb", 4: "cmyk"}
_PROCESS_INKS = {"Cyan", "Magenta", "Yellow", "Black"}


def space_of(space: Any, resources: Any) -> Space:
    if isinstance(space, Name) and str(space) not in _FAMILIES:
        space = resources.get(Name.ColorSpace, Dictionary())[space]
    family = str(space[0] if isinstance(space, Array) else space)
    if family == "/ICCBased":
        return Space(_BY_CHANNELS[int(space[1].N)], calibrated=True)
    if family == "/Indexed":
        return space_of(space[1], resources)
    if family in ("/Separation", "/DeviceN"):
        listed = space[1] if isinstance(space[1], Array) else [space[1]]
        inks = {bytes(ink).decode(errors="replace")[1:] for ink in listed} - {"All", "None"}
        if spots := sorted(inks - _PROCESS_INKS):
            return Space("spot", spot_name=", ".join(spots))
        return GREY if inks <= {"Black"} else CMYK
    return _FAMILIES[family]


def picture_ink(image: Any) -> float:
    pixels = image.as_pil_image(apply_mask=False).convert("CMYK")
    if min(pixels.size) >= INK_SPOT:
        pixels = pixels.reduce(INK_SPOT)
    total = ImageMath.lambda_eval(
        lambda ink: ink["c"] + ink["m"] + ink["y"] + ink["k"],
        **dict(zip("cmyk", pixels.split(), strict=True)),
    )
    return float(total.getextrema()[1] / 255)


def gradient_steps(function: Any) -> list[Any]:
    """The functions in a gradient that blend one colour, `C0`, into another, `C1`."""
    if not isinstance(function, Dictionary):
        return []
    if Name.Functions in function:
        return [step for part in function.Functions.as_list() for step in gradient_steps(part)]
    return [function] if Name.C0 in function and Name.C1 in function else []


def shading_ink(function: Any) -> float:
    ends = [end for step in gradient_steps(function) for end in (step.C0, step.C1)]
    return max((float(sum(end)) for end in ends), default=0.0)
