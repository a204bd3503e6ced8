"""Rewrites every colour that a PDF paints with."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import pikepdf
from pikepdf import Array, ContentStreamInstruction, Dictionary, Name, Operator

from rulewright.pdf.preflight.colours import GREY, Space, gradient_steps, space_of
from rulewright.pdf.press.inks import Inks, lab_to_rgb
from rulewright.pdf.press.pictures import SPACES, store_pixels

_CONVERTED = ("rgb", "cmyk", "lab")
_BEARING_ON_COLOUR = frozenset(["q", "rg", "k", "cs", "sc", "scn", "sh", "do"])


def recolour(pdf: pikepdf.Pdf, inks: Inks) -> None:
    painter = _Painter(inks)
    for page in pdf.pages:
        page.Contents = pdf.make_stream(painter.content(page.obj))
    for page in pdf.pages:
        # Nothing uses them now, and a printer's check might count them against the file.
        spaces = page.get(Name.Resources, Dictionary()).get(Name.ColorSpace, Dictionary())
        for name in {"/lab-d50", "/lab-d65"}.intersection(spaces.keys()):
            del spaces[name]


class _Painter:
    def __init__(self, inks: Inks) -> None:
        self._inks = inks
        self._space, self._operator = (
            (SPACES["L"], "g") if inks.model == "grey" else (SPACES["CMYK"], "k")
        )
        self._done: set[tuple[int, int]] = set()
        self._instructions: dict[tuple[Any, ...], ContentStreamInstruction] = {}

    def content(self, holder: Any) -> bytes:
        """A page's, a form's or a pattern's new content. What it draws is converted in place."""
        resources = holder.get(Name.Resources, Dictionary())
        if Name.CS in holder.get(Name.Group, Dictionary()):
            holder.Group.CS = self._space
        spaces = {True: GREY, False: GREY}
        saved = []
        result: list[Any] = []
        for step in pikepdf.parse_content_stream(holder):
            operator = str(step.operator)
            action, is_stroke = operator.lower(), operator.isupper()
            if action not in _BEARING_ON_COLOUR:
                result.append(step)
                continue
            operands: Any = step.operands
            if operator == "q":
                saved.append(spaces)
            elif operator == "Q" and saved:
                spaces = saved.pop()
            elif action in ("rg", "k"):
                step = self._instruction(tuple(operands), False, is_stroke)
            elif action == "cs":
                spaces = spaces | {is_stroke: space_of(operands[0], resources)}
                if spaces[is_stroke].model in _CONVERTED:
                    continue
            elif action == "scn" and isinstance(operands[-1], Name):
                self._drawing(resources.Pattern[operands[-1]])
            elif action in ("sc", "scn") and spaces[is_stroke].model in _CONVERTED:
                is_lab = spaces[is_stroke].model == "lab"
                step = self._instruction(tuple(operands), is_lab, is_stroke)
            elif action == "sh":
                self._shading(resources.Shading[operands[0]], resources)
            elif action == "do":
                self._drawing(resources.XObject[operands[0]])
            result.append(step)
        return pikepdf.unparse_content_stream(result)

    def _instruction(self, channels: tuple[Any, ...], is_lab: bool, is_stroke: bool) -> Any:
        key = (channels, is_lab, is_stroke)
        if key not in self._instructions:
            operator = Operator(self._operator.upper() if is_stroke else self._operator)
            self._instructions[key] = ContentStreamInstruction(
                self._colour(channels, is_lab), operator
            )
        return self._instructions[key]

    def _colour(self, channels: Sequence[Any], is_lab: bool) -> Array:
        levels = [float(channel) for channel in channels]
        converted = self._inks.colour(lab_to_rgb(*levels) if is_lab else levels)
        return Array([round(level, 4) for level in converted])

    def _is_new(self, thing: Any) -> bool:
        is_new = not thing.is_indirect or thing.objgen not in self._done
        self._done.add(thing.objgen)
        return is_new

    def _drawing(self, thing: Any) -> None:
        if not self._is_new(thing):
            return
        if Name.Shading in thing:
            self._shading(thing.Shading, Dictionary())
        elif thing.get(Name.Subtype) != Name.Image:
            thing.write(self.content(thing))
        elif _space(thing, Dictionary()).model in _CONVERTED:
            pixels = self._inks.picture(pikepdf.PdfImage(thing).as_pil_image(apply_mask=False))
            if pixels is not None:
                store_pixels(thing, pixels)

    def _shading(self, shading: Any, resources: Any) -> None:
        model = _space(shading, resources).model
        steps = gradient_steps(shading.get(Name.Function))
        if model in _CONVERTED and steps:
            shading.ColorSpace = self._space
            for step in filter(self._is_new, steps):
                step.C0, step.C1 = (self._colour(c, model == "lab") for c in (step.C0, step.C1))


def _space(thing: Any, resources: Any) -> Space:
    return space_of(thing.get(Name.ColorSpace, Name.DeviceGray), resources)
