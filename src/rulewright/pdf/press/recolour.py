"""Rewrites every colour that a PDF paints with."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import pikepdf
from pikepdf import Array, ContentStreamInstruction, Dictionary, Name, Operator

from rulewright.art.pdf_writer import ART_MARK
from rulewright.pdf.pixels import pixels_of
from rulewright.pdf.preflight.colours import GREY, ColourSpace, gradient_segments, read_colour_space
from rulewright.pdf.press.colour_conversion import ColourConverter, lab_to_rgb
from rulewright.pdf.press.pictures import DEVICE_SPACES, store_photograph, store_pixels

_CONVERTED_MODELS = ("rgb", "cmyk", "lab")
_COLOUR_OPERATORS = frozenset(["q", "rg", "k", "cs", "sc", "scn", "sh", "do"])


def recolour(pdf: pikepdf.Pdf, converter: ColourConverter) -> None:
    recolourer = _Recolourer(converter)
    for page in pdf.pages:
        page.Contents = pdf.make_stream(recolourer.content(page.obj))
    for resources in recolourer.resources:
        # Nothing uses the Lab spaces now, and a printer's check might count them against the file.
        spaces = resources.get(Name.ColorSpace, Dictionary())
        for name in {"/lab-d50", "/lab-d65"}.intersection(spaces.keys()):
            del spaces[name]


class _Recolourer:
    def __init__(self, converter: ColourConverter) -> None:
        self._converter = converter
        self._space, self._operator = (
            (DEVICE_SPACES["L"], "g") if converter.model == "grey" else (DEVICE_SPACES["CMYK"], "k")
        )
        self.resources: list[Any] = []
        """Of everything that it has converted."""
        self._done: set[tuple[int, int]] = set()
        self._instructions: dict[tuple[Any, ...], ContentStreamInstruction] = {}

    def content(self, owner: Any) -> bytes:
        """The converted content stream of a page, form XObject or pattern.

        The images, gradients and XObjects that it draws are converted in place.
        """
        resources = owner.get(Name.Resources, Dictionary())
        self.resources.append(resources)
        if Name.CS in owner.get(Name.Group, Dictionary()):
            owner.Group.CS = self._space
        spaces = {True: GREY, False: GREY}
        saved = []
        result: list[Any] = []
        is_drawing = isinstance(owner, pikepdf.Stream) and b"BT" not in owner.read_bytes()
        for instruction in pikepdf.parse_content_stream(owner):
            operator = str(instruction.operator)
            action, is_stroke = operator.lower(), operator.isupper()
            if action not in _COLOUR_OPERATORS:
                result.append(instruction)
                continue
            operands: Any = instruction.operands
            if operator == "q":
                saved.append(spaces)
            elif operator == "Q" and saved:
                spaces = saved.pop()
            elif action in ("rg", "k"):
                instruction = self._colour_instruction(tuple(operands), is_stroke, is_drawing)
            elif action == "cs":
                spaces = spaces | {is_stroke: read_colour_space(operands[0], resources)}
                if spaces[is_stroke].model in _CONVERTED_MODELS:
                    continue
            elif action == "scn" and isinstance(operands[-1], Name):
                self._xobject(resources.Pattern[operands[-1]])
            elif action in ("sc", "scn") and spaces[is_stroke].model in _CONVERTED_MODELS:
                is_lab = spaces[is_stroke].model == "lab"
                channels = _channels(operands, is_lab)
                instruction = self._colour_instruction(channels, is_stroke, is_drawing)
            elif action == "sh":
                self._shading(resources.Shading[operands[0]], resources)
            elif action == "do":
                self._xobject(resources.XObject[operands[0]])
            result.append(instruction)
        return pikepdf.unparse_content_stream(result)

    def _colour_instruction(
        self, channels: tuple[Any, ...], is_stroke: bool, in_drawing: bool
    ) -> Any:
        key = (channels, is_stroke, in_drawing)
        if key not in self._instructions:
            operator = Operator(self._operator.upper() if is_stroke else self._operator)
            self._instructions[key] = ContentStreamInstruction(
                self._colour(channels, in_drawing), operator
            )
        return self._instructions[key]

    def _colour(self, channels: Sequence[Any], in_drawing: bool) -> Array:
        converted = self._converter.colour([float(level) for level in channels], in_drawing)
        return Array([round(level, 4) for level in converted])

    def _is_new(self, item: Any) -> bool:
        is_new = not item.is_indirect or item.objgen not in self._done
        self._done.add(item.objgen)
        return is_new

    def _xobject(self, item: Any) -> None:
        if not self._is_new(item):
            return
        if Name.Shading in item:
            self._shading(item.Shading, Dictionary())
        elif item.get(Name.Subtype) != Name.Image:
            item.write(self.content(item))
        elif _space(item, Dictionary()).model in _CONVERTED_MODELS:
            original = pixels_of(pikepdf.PdfImage(item))
            pixels = self._converter.picture(original, is_art=f"/{ART_MARK}" in item)
            if pixels is not None and item.get(Name.Filter) == Name.DCTDecode:
                store_photograph(item, pixels, self._converter.is_within_ink_limit)
            elif pixels is not None:
                store_pixels(item, pixels)

    def _shading(self, shading: Any, resources: Any) -> None:
        model = _space(shading, resources).model
        segments = gradient_segments(shading.get(Name.Function))
        if model in _CONVERTED_MODELS and segments:
            shading.ColorSpace = self._space
            for part in filter(self._is_new, segments):
                ends = (_channels(end, model == "lab") for end in (part.C0, part.C1))
                part.C0, part.C1 = (self._colour(end, in_drawing=True) for end in ends)


def _channels(operands: Any, is_lab: bool) -> tuple[Any, ...]:
    return lab_to_rgb(*map(float, operands)) if is_lab else tuple(operands)


def _space(item: Any, resources: Any) -> ColourSpace:
    return read_colour_space(item.get(Name.ColorSpace, Name.DeviceGray), resources)
