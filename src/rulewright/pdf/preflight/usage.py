"""Reads content streams for what each page uses: fonts, colours, pictures, transparency."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import partial
from math import hypot
from typing import Any

import pikepdf
from pikepdf import Array, Dictionary, Matrix, Name

from rulewright.pdf.preflight.colours import (
    CMYK,
    GREY,
    RGB,
    ColourSpace,
    peak_gradient_ink,
    peak_image_ink,
    read_colour_space,
)

MAX_NESTING = 40
MAX_PICTURES_ON_A_PAGE = 100_000

_OPERATORS = "q Q cm Do BI ID EI Tf gs sh g G rg RG k K cs CS sc SC scn SCN"
_DEVICE_COLOURS = {"g": GREY, "rg": RGB, "k": CMYK}
_EMPTY = Dictionary()


@dataclass(frozen=True)
class PlacedImage:
    """An image's size in pixels, and the matrix that places it, without the translation."""

    width: int
    height: int
    transform: tuple[float, ...]

    def transformed(self, matrix: Matrix) -> PlacedImage:
        a, b, c, d = self.transform
        return replace(self, transform=(Matrix(a, b, c, d, 0, 0) @ matrix).shorthand[:4])

    @property
    def ppi(self) -> float:
        """Pixels per inch in the coarser direction. A side of one pixel is a flat fill, so is
        ignored."""
        sides = (
            (self.width, hypot(*self.transform[:2])),
            (self.height, hypot(*self.transform[2:])),
        )
        densities = [72 * pixels / length for pixels, length in sides if pixels > 1 and length]
        return min(densities, default=float("inf"))


@dataclass
class ResourceUsage:
    """The colours, images, fonts and transparency that a page, or an object drawn on it, uses."""

    spaces: set[ColourSpace] = field(default_factory=set)
    picture_spaces: set[ColourSpace] = field(default_factory=set)
    pictures: set[PlacedImage] = field(default_factory=set)
    peak_ink: float = 0.0
    """The most ink on any spot. 1 is 100%."""
    missing_fonts: set[str] = field(default_factory=set)
    transparency: set[str] = field(default_factory=set)
    forbidden_features: set[str] = field(default_factory=set)
    """The other things in it that PDF/X-1a forbids."""

    def include(self, other: ResourceUsage, matrix: Matrix) -> None:
        self.spaces |= other.spaces
        self.picture_spaces |= other.picture_spaces
        self.pictures |= {picture.transformed(matrix) for picture in other.pictures}
        self.peak_ink = max(self.peak_ink, other.peak_ink)
        self.missing_fonts |= other.missing_fonts
        self.transparency |= other.transparency
        self.forbidden_features |= other.forbidden_features
        if len(self.pictures) > MAX_PICTURES_ON_A_PAGE:
            raise ValueError(f"a page places more than {MAX_PICTURES_ON_A_PAGE} pictures")


def page_usages(pdf: pikepdf.Pdf, measure_ink: bool) -> list[ResourceUsage]:
    """What each page uses. `measure_ink` is slow, since it decodes every CMYK image."""
    reader = _UsageReader(measure_ink)
    return [reader.content(page.obj, page.obj.get(Name.Resources, _EMPTY), 0) for page in pdf.pages]


class _UsageReader:
    def __init__(self, measure_ink: bool) -> None:
        self._measure_ink = measure_ink
        self._seen: dict[tuple[int, int], ResourceUsage] = {}

    def content(self, owner: Any, resources: Any, depth: int) -> ResourceUsage:
        if depth > MAX_NESTING:
            raise ValueError("its drawings are nested without end")
        usage, matrix = ResourceUsage(), Matrix()
        if owner.get(Name.Group, _EMPTY).get(Name.S) == Name.Transparency:
            usage.transparency.add("a transparency group")
        spaces = {True: GREY, False: GREY}
        saved: list[tuple[Matrix, dict[bool, ColourSpace]]] = []
        fonts: set[Name] = set()
        states: set[Name] = set()

        resource = partial(_resource, resources)
        for instruction in pikepdf.parse_content_stream(owner, _OPERATORS):
            operator = str(instruction.operator)
            if operator == "q":
                saved.append((matrix, spaces))
                continue
            if operator == "Q":
                matrix, spaces = saved.pop() if saved else (matrix, spaces)
                continue
            operands: Any = instruction.operands
            action, is_stroke = operator.lower(), operator.isupper()
            if action == "cm":
                matrix = Matrix(*map(float, operands)) @ matrix
            elif action == "tf":
                fonts.add(operands[0])
            elif action == "cs":
                spaces = spaces | {is_stroke: read_colour_space(operands[0], resources)}
            elif action == "scn" and isinstance(operands[-1], Name):
                usage.include(self._pattern(resource("/Pattern", operands[-1]), depth), Matrix())
            elif action in ("g", "rg", "k", "sc", "scn"):
                spaces = spaces | {is_stroke: _DEVICE_COLOURS.get(action, spaces[is_stroke])}
                usage.spaces.add(spaces[is_stroke])
                if spaces[is_stroke].model == "cmyk":
                    usage.peak_ink = max(usage.peak_ink, float(sum(operands)))
            elif action == "gs":
                states.add(operands[0])
            elif action == "sh":
                usage.include(_shading_usage(resource("/Shading", operands[0])), matrix)
            elif action == "do":
                drawing = resource("/XObject", operands[0])
                usage.include(self._xobject(drawing, resources, depth), matrix)
            elif isinstance(instruction, pikepdf.ContentStreamInlineImage):
                usage.include(
                    self._picture(instruction.iimage.obj, resources, instruction.iimage), matrix
                )
        for name in sorted(states, key=bytes):
            _record_graphics_state(resource("/ExtGState", name), usage)
        for name in sorted(fonts, key=bytes):
            _record_font(resource("/Font", name), usage)
        return usage

    def _xobject(self, stream: Any, outer_resources: Any, depth: int) -> ResourceUsage:
        """What an image, a form XObject or a tiling pattern uses, in its caller's coordinates."""
        if stream.objgen not in self._seen:
            if stream.get(Name.Subtype) == Name.Image:
                usage = self._picture(stream, outer_resources)
            else:
                inside = self.content(
                    stream, stream.get(Name.Resources, outer_resources), depth + 1
                )
                usage = ResourceUsage()
                usage.include(inside, Matrix(stream.Matrix) if Name.Matrix in stream else Matrix())
            if Name.OPI in stream or Name.Ref in stream or Name.F in stream:
                usage.forbidden_features.add("artwork that is kept in another file")
            if Name.PS in (stream.get(Name.Subtype), stream.get(Name.Subtype2)):
                usage.forbidden_features.add("PostScript")
            self._seen[stream.objgen] = usage
        return self._seen[stream.objgen]

    def _pattern(self, pattern: Any, depth: int) -> ResourceUsage:
        if Name.Shading in pattern:
            return _shading_usage(pattern.Shading)
        return self._xobject(pattern, _EMPTY, depth)

    def _picture(self, image: Any, resources: Any, inline: Any = None) -> ResourceUsage:
        usage = ResourceUsage(
            pictures={PlacedImage(int(image.Width), int(image.Height), (1, 0, 0, 1))}
        )
        if Name.SMask in image or image.get(Name.SMaskInData):
            usage.transparency.add("a picture with see-through parts")
        filters = image.get(Name.Filter, Array())
        for name in map(str, filters if isinstance(filters, Array) else [filters]):
            if name in ("/JPXDecode", "/JBIG2Decode", "/LZWDecode"):
                usage.forbidden_features.add(f"{name[1:].removesuffix('Decode')} compression")
        if Name.ColorSpace in image:
            space = read_colour_space(image.ColorSpace, resources)
            usage.picture_spaces.add(space)
            if self._measure_ink and space.model == "cmyk":
                usage.peak_ink = peak_image_ink(inline or pikepdf.PdfImage(image))
        return usage


def _resource(resources: Any, kind: str, name: Name) -> Any:
    found = resources.get(kind, _EMPTY).get(name)
    if found is None:
        raise ValueError(f"a page uses `{name}`, which the file does not hold")
    return found


def _shading_usage(shading: Any) -> ResourceUsage:
    space = read_colour_space(shading.ColorSpace, _EMPTY)
    ink = peak_gradient_ink(shading.get(Name.Function)) if space.model == "cmyk" else 0.0
    return ResourceUsage(spaces={space}, peak_ink=ink)


def _record_graphics_state(state: Any, usage: ResourceUsage) -> None:
    if min(state.get("/ca", 1), state.get("/CA", 1)) < 1:
        usage.transparency.add("a see-through colour")
    if isinstance(state.get(Name.SMask), Dictionary):
        usage.transparency.add("a soft mask")
    if state.get(Name.BM, Name.Normal) not in (Name.Normal, Name.Compatible):
        usage.transparency.add("a blend mode")
    if Name.TR in state or state.get(Name.TR2, Name.Default) != Name.Default:
        usage.forbidden_features.add("a transfer function")
    if Name.HTP in state:
        usage.forbidden_features.add("a halftone phase")


def _record_font(font: Any, usage: ResourceUsage) -> None:
    if font.get(Name.Subtype) == Name.Type3:
        return
    face = font.DescendantFonts[0] if Name.DescendantFonts in font else font
    descriptor = face.get(Name.FontDescriptor, _EMPTY)
    if not any(key in descriptor for key in (Name.FontFile, Name.FontFile2, Name.FontFile3)):
        name = bytes(font.get(Name.BaseFont, Name.Unnamed)).decode(errors="replace")
        usage.missing_fonts.add(name[1:])
    elif descriptor.get(Name.FontFile3, _EMPTY).get(Name.Subtype) == Name.OpenType:
        usage.forbidden_features.add("a font in an OpenType wrapper")
