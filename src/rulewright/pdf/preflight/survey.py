"""Reads content streams for what each page uses: fonts, colours, pictures, transparency."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from math import hypot
from typing import Any

import pikepdf
from pikepdf import Array, Dictionary, Matrix, Name

from rulewright.pdf.preflight.colours import (
    CMYK,
    GREY,
    RGB,
    Space,
    picture_ink,
    shading_ink,
    space_of,
)

MAX_NESTING = 40
MAX_PICTURES_ON_A_PAGE = 100_000

_OPERATORS = "q Q cm Do BI ID EI Tf gs sh g G rg RG k K cs CS sc SC scn SCN"
_DEVICE_COLOURS = {"g": GREY, "rg": RGB, "k": CMYK}
_NOTHING = Dictionary()


@dataclass(frozen=True)
class Picture:
    """`shape` is the matrix that places it, without the move."""

    width: int
    height: int
    shape: tuple[float, ...]

    def under(self, matrix: Matrix) -> Picture:
        a, b, c, d = self.shape
        return replace(self, shape=(Matrix(a, b, c, d, 0, 0) @ matrix).shorthand[:4])

    @property
    def ppi(self) -> float:
        """In its coarser direction. A single row of pixels is a flat colour that way."""
        sides = ((self.width, hypot(*self.shape[:2])), (self.height, hypot(*self.shape[2:])))
        densities = [72 * pixels / length for pixels, length in sides if pixels > 1 and length]
        return min(densities, default=float("inf"))


@dataclass
class Usage:
    spaces: set[Space] = field(default_factory=set)
    picture_spaces: set[Space] = field(default_factory=set)
    pictures: set[Picture] = field(default_factory=set)
    peak_ink: float = 0.0
    """1 is 100%."""
    missing_fonts: set[str] = field(default_factory=set)
    transparency: set[str] = field(default_factory=set)
    modern_features: set[str] = field(default_factory=set)
    """Whatever else PDF/X-1a forbids."""

    def include(self, other: Usage, matrix: Matrix) -> None:
        self.spaces |= other.spaces
        self.picture_spaces |= other.picture_spaces
        self.pictures |= {picture.under(matrix) for picture in other.pictures}
        self.peak_ink = max(self.peak_ink, other.peak_ink)
        self.missing_fonts |= other.missing_fonts
        self.transparency |= other.transparency
        self.modern_features |= other.modern_features
        if len(self.pictures) > MAX_PICTURES_ON_A_PAGE:
            raise ValueError(f"a page places more than {MAX_PICTURES_ON_A_PAGE} pictures")


def survey(pdf: pikepdf.Pdf, measure_ink: bool) -> list[Usage]:
    """Measuring ink means decoding every CMYK picture, so it is done only if there is a limit."""
    surveyor = _Surveyor(measure_ink)
    return [
        surveyor.content(page.obj, page.obj.get(Name.Resources, _NOTHING), 0) for page in pdf.pages
    ]


class _Surveyor:
    def __init__(self, measure_ink: bool) -> None:
        self._measure_ink = measure_ink
        self._seen: dict[tuple[int, int], Usage] = {}

    def content(self, holder: Any, resources: Any, depth: int) -> Usage:
        if depth > MAX_NESTING:
            raise ValueError("its drawings are nested without end")
        usage, matrix = Usage(), Matrix()
        if holder.get(Name.Group, _NOTHING).get(Name.S) == Name.Transparency:
            usage.transparency.add("a transparency group")
        spaces = {True: GREY, False: GREY}
        saved: list[tuple[Matrix, dict[bool, Space]]] = []
        fonts: set[Name] = set()
        states: set[Name] = set()

        def named(kind: str, name: Any) -> Any:
            found = resources.get(kind, _NOTHING).get(name)
            if found is None:
                raise ValueError(f"a page uses `{name}`, which the file does not hold")
            return found

        for step in pikepdf.parse_content_stream(holder, _OPERATORS):
            operator = str(step.operator)
            if operator == "q":
                saved.append((matrix, spaces))
                continue
            if operator == "Q":
                matrix, spaces = saved.pop() if saved else (matrix, spaces)
                continue
            operands: Any = step.operands
            action, is_stroke = operator.lower(), operator.isupper()
            if action == "cm":
                matrix = Matrix(*map(float, operands)) @ matrix
            elif action == "tf":
                fonts.add(operands[0])
            elif action == "cs":
                spaces = spaces | {is_stroke: space_of(operands[0], resources)}
            elif action == "scn" and isinstance(operands[-1], Name):
                usage.include(self._pattern(named("/Pattern", operands[-1]), depth), Matrix())
            elif action in ("g", "rg", "k", "sc", "scn"):
                spaces = spaces | {is_stroke: _DEVICE_COLOURS.get(action, spaces[is_stroke])}
                usage.spaces.add(spaces[is_stroke])
                if spaces[is_stroke].model == "cmyk":
                    usage.peak_ink = max(usage.peak_ink, float(sum(operands)))
            elif action == "gs":
                states.add(operands[0])
            elif action == "sh":
                usage.include(_shading(named("/Shading", operands[0])), matrix)
            elif action == "do":
                drawing = named("/XObject", operands[0])
                usage.include(self._drawing(drawing, resources, depth), matrix)
            elif isinstance(step, pikepdf.ContentStreamInlineImage):
                usage.include(self._picture(step.iimage.obj, resources, step.iimage), matrix)
        for name in sorted(states, key=bytes):
            _note_state(named("/ExtGState", name), usage)
        for name in sorted(fonts, key=bytes):
            _note_font(named("/Font", name), usage)
        return usage

    def _drawing(self, stream: Any, outer_resources: Any, depth: int) -> Usage:
        """A picture, a form or a pattern's tile, in the space of whatever places it."""
        if stream.objgen not in self._seen:
            if stream.get(Name.Subtype) == Name.Image:
                usage = self._picture(stream, outer_resources)
            else:
                inside = self.content(
                    stream, stream.get(Name.Resources, outer_resources), depth + 1
                )
                usage = Usage()
                usage.include(inside, Matrix(stream.Matrix) if Name.Matrix in stream else Matrix())
            self._seen[stream.objgen] = usage
        return self._seen[stream.objgen]

    def _pattern(self, pattern: Any, depth: int) -> Usage:
        if Name.Shading in pattern:
            return _shading(pattern.Shading)
        return self._drawing(pattern, _NOTHING, depth)

    def _picture(self, image: Any, resources: Any, inline: Any = None) -> Usage:
        usage = Usage(pictures={Picture(int(image.Width), int(image.Height), (1, 0, 0, 1))})
        if Name.SMask in image or image.get(Name.SMaskInData):
            usage.transparency.add("a picture with see-through parts")
        filters = image.get(Name.Filter, Array())
        for name in map(str, filters if isinstance(filters, Array) else [filters]):
            if name in ("/JPXDecode", "/JBIG2Decode", "/LZWDecode"):
                usage.modern_features.add(f"{name[1:].removesuffix('Decode')} compression")
        if Name.ColorSpace in image:
            space = space_of(image.ColorSpace, resources)
            usage.picture_spaces.add(space)
            if self._measure_ink and space.model == "cmyk":
                usage.peak_ink = picture_ink(inline or pikepdf.PdfImage(image))
        return usage


def _shading(shading: Any) -> Usage:
    space = space_of(shading.ColorSpace, _NOTHING)
    ink = shading_ink(shading.get(Name.Function)) if space.model == "cmyk" else 0.0
    return Usage(spaces={space}, peak_ink=ink)


def _note_state(state: Any, usage: Usage) -> None:
    if min(state.get("/ca", 1), state.get("/CA", 1)) < 1:
        usage.transparency.add("a see-through colour")
    if isinstance(state.get(Name.SMask), Dictionary):
        usage.transparency.add("a soft mask")
    if state.get(Name.BM, Name.Normal) not in (Name.Normal, Name.Compatible):
        usage.transparency.add("a blend mode")
    if Name.TR in state or state.get(Name.TR2, Name.Default) != Name.Default:
        usage.modern_features.add("a transfer function")


def _note_font(font: Any, usage: Usage) -> None:
    if font.get(Name.Subtype) == Name.Type3:
        return
    face = font.DescendantFonts[0] if Name.DescendantFonts in font else font
    descriptor = face.get(Name.FontDescriptor, _NOTHING)
    if not any(key in descriptor for key in (Name.FontFile, Name.FontFile2, Name.FontFile3)):
        name = bytes(font.get(Name.BaseFont, Name.Unnamed)).decode(errors="replace")
        usage.missing_fonts.add(name[1:])
    elif descriptor.get(Name.FontFile3, _NOTHING).get(Name.Subtype) == Name.OpenType:
        usage.modern_features.add("a font in an OpenType wrapper")
