"""Writes the appearance streams that show each control's value, even in a simple viewer."""

from __future__ import annotations

from collections.abc import Iterable

import pikepdf
from pikepdf import Dictionary, Name

from rulewright.outputs.sheet.form.controls import ASCENT, DESCENT, PADDING, Control
from rulewright.outputs.sheet.form.field_fonts import embed_fonts
from rulewright.outputs.sheet.form.text_fitting import LEADING, FittedText
from rulewright.outputs.sheet.formulas.steps import CHECK, PIP
from rulewright.theme.font_metrics import FontMetrics

_SPACE_ON_THE_LEFT = {"left": 0.0, "centre": 0.5, "right": 1.0}
_DISC_WIDTHS = {"pips": 0.54, "dots": 0.92, "clock": 0.8}


class AppearanceWriter:
    def __init__(
        self, pdf: pikepdf.Pdf, metrics: FontMetrics, ink: str, texts: Iterable[str]
    ) -> None:
        """`texts` is all the text that it will draw, so that the right fonts are embedded."""
        self._pdf, self._metrics = pdf, metrics
        self._fonts = embed_fonts(pdf, metrics, texts)
        self._colour = " ".join(f"{channel / 255:.3f}" for channel in bytes.fromhex(ink[1:]))
        fonts = {str(font.name): font.resource for font in self._fonts.values()}
        self.resources = pdf.make_indirect(Dictionary(Font=Dictionary(fonts)))
        self.empty = self._xobject(0, 0)
        """The appearance of a hidden field."""

    def default_appearance(self, size: float, sample: str = " ") -> str:
        """The `DA` string for typed text, in the font that has `sample`. Size 0 means "to fit"."""
        index = next(self._metrics.runs(sample), (0, ""))[0]
        return f"{self._fonts[index].name} {size:.2f} Tf {self._colour} rg"

    def _xobject(self, width: float, height: float, content: str = "") -> pikepdf.Stream:
        # pdf.js warns of each stream that is empty.
        return self._pdf.make_stream(
            content.encode() or b" ",
            Type=Name.XObject,
            Subtype=Name.Form,
            BBox=[0, 0, round(width, 2), round(height, 2)],
            Resources=self.resources if "Tj" in content else Dictionary(),
        )

    def draw(self, control: Control, text: FittedText | None) -> pikepdf.Stream:
        width, height = control.box.width, control.box.height
        if text is None:
            return self._xobject(width, height)
        if control.kind == "tick":
            return self._xobject(width, height, self._tick(control))
        if control.kind == "wedge":
            return self._xobject(width, height, self._wedge(control))
        is_mark = control.kind == "mark" and text.value == mark_character(control)
        content = self._tick(control) if is_mark else self._text(control, text)
        return self._xobject(width, height, f"/Tx BMC q {content} Q EMC")

    def _tick(self, control: Control) -> str:
        scale = f"{control.box.width:.2f} 0 0 {control.box.height:.2f} 0 0 cm"
        # A pip is a very short, thick line, whose round caps make a disc.
        disc = _DISC_WIDTHS.get(control.field.kind)
        path = (
            f"{disc} w 0.5 0.5 m 0.501 0.5 l"
            if disc
            else "0.13 w 0.25 0.5 m 0.43 0.29 l 0.76 0.73 l"
        )
        return f"q {scale} {self._colour} RG 1 J 1 j {path} S Q"

    def _wedge(self, control: Control) -> str:
        assert control.segment
        width, height = control.box.width, control.box.height
        corners = [
            f"{x / 100 * width:.2f} {(1 - y / 100) * height:.2f}"
            for x, y in control.segment.filling
        ]
        return f"q {self._colour} rg {corners[0]} m {' l '.join(corners[1:])} l f Q"

    def _text(self, control: Control, text: FittedText) -> str:
        size, height = text.size, control.box.height
        if control.kind == "notes":
            y = height - PADDING / 2 - ASCENT * size
        else:
            y = (height - (ASCENT - DESCENT) * size) / 2
        content = [f"BT {self._colour} rg"]
        for line in text.lines:
            spare = control.room - self._metrics.unshaped_width(line) * size
            content.append(
                f"1 0 0 1 {PADDING + spare * _SPACE_ON_THE_LEFT[control.align]:.2f} {y:.2f} Tm"
            )
            for index, run in self._metrics.runs(line):
                font = self._fonts[index]
                content.append(f"{font.name} {size:.2f} Tf {font.encode(run)} Tj")
            y -= size * LEADING
        return "\n".join([*content, "ET"])


def mark_character(control: Control) -> str:
    return PIP if control.field.kind in _DISC_WIDTHS else CHECK
