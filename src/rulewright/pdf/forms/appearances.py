"""Draws what a control holds, so that no viewer has to."""

from __future__ import annotations

from collections.abc import Iterable

import pikepdf
from pikepdf import Dictionary, Name

from rulewright.pdf.forms.controls import PADDING, Control
from rulewright.pdf.forms.field_fonts import embed
from rulewright.pdf.forms.fitting import LEADING, Setting
from rulewright.pdf.forms.lettering import ASCENT, DESCENT, Lettering
from rulewright.render.sheet.steps import CHECK, PIP

_ALIGNED = {"left": 0.0, "centre": 0.5, "right": 1.0}


class Pen:
    def __init__(
        self, pdf: pikepdf.Pdf, lettering: Lettering, ink: str, texts: Iterable[str]
    ) -> None:
        """`texts` is all that it will be asked to write."""
        self._pdf, self._lettering = pdf, lettering
        self._fonts = embed(pdf, lettering, texts)
        self._colour = " ".join(f"{channel / 255:.3f}" for channel in bytes.fromhex(ink[1:]))
        fonts = {str(font.name): font.resource for font in self._fonts.values()}
        self.resources = pdf.make_indirect(Dictionary(Font=Dictionary(fonts)))
        self.unseen = self._form(0, 0)
        """For a hidden field."""

    def default(self, size: float, sample: str = " ") -> str:
        """What a viewer sets new text with: the font that has `sample`. Size 0 is "to fit"."""
        index = next(self._lettering.runs(sample), (0, ""))[0]
        return f"{self._fonts[index].name} {size:.2f} Tf {self._colour} rg"

    def _form(self, width: float, height: float, content: str = "") -> pikepdf.Stream:
        # pdf.js warns of each stream that is empty.
        return self._pdf.make_stream(
            content.encode() or b" ",
            Type=Name.XObject,
            Subtype=Name.Form,
            BBox=[0, 0, round(width, 2), round(height, 2)],
            Resources=self.resources if "Tj" in content else Dictionary(),
        )

    def draw(self, control: Control, setting: Setting | None) -> pikepdf.Stream:
        width, height = control.box.width, control.box.height
        if setting is None:
            return self._form(width, height)
        if control.kind == "tick":
            return self._form(width, height, self._tick(control))
        is_mark = control.kind == "mark" and setting.value == mark_of(control)
        content = self._tick(control) if is_mark else self._text(control, setting)
        return self._form(width, height, f"/Tx BMC q {content} Q EMC")

    def _tick(self, control: Control) -> str:
        scale = f"{control.box.width:.2f} 0 0 {control.box.height:.2f} 0 0 cm"
        # A round cap on a line of no length is a disc.
        is_pip = mark_of(control) == PIP
        path = (
            "0.54 w 0.5 0.5 m 0.501 0.5 l"
            if is_pip
            else "0.13 w 0.25 0.5 m 0.43 0.29 l 0.76 0.73 l"
        )
        return f"q {scale} {self._colour} RG 1 J 1 j {path} S Q"

    def _text(self, control: Control, setting: Setting) -> str:
        size, height = setting.size, control.box.height
        if control.kind == "notes":
            y = height - PADDING / 2 - ASCENT * size
        else:
            y = (height - (ASCENT - DESCENT) * size) / 2
        content = [f"BT {self._colour} rg"]
        for line in setting.lines:
            spare = control.room - self._lettering.width(line) * size
            content.append(f"1 0 0 1 {PADDING + spare * _ALIGNED[control.align]:.2f} {y:.2f} Tm")
            for index, run in self._lettering.runs(line):
                font = self._fonts[index]
                content.append(f"{font.name} {size:.2f} Tf {font.encode(run)} Tj")
            y -= size * LEADING
        return "\n".join([*content, "ET"])


def mark_of(control: Control) -> str:
    return PIP if control.field.kind == "pips" else CHECK
