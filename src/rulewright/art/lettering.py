"""Numerals and letters as outlines, so that a picture holds no text to be found or read aloud."""

from __future__ import annotations

from functools import cache

import uharfbuzz

from rulewright.art.geometry import Bounds, Transform
from rulewright.art.outline import Outline, from_pen_calls, joined

WEIGHT = 700


class Lettering:
    def __init__(self, font: bytes, is_mirrored: bool) -> None:
        """`is_mirrored` is for a picture that will be flipped, after which it reads properly."""
        self._font = uharfbuzz.Font(uharfbuzz.Face(font))
        self._font.set_variations({"wght": WEIGHT})
        self._is_mirrored = is_mirrored
        self._shaped = cache(self._shape)

    def outline(self, text: str, at: complex, height: float, width: float = 1e9) -> Outline:
        """The text, centred on `at`, as large as fits that height and width."""
        shaped = self._shaped(text)
        if not shaped.points:
            return shaped
        ink = Bounds.around(shaped.points)
        scale = min(height / ink.height, width / ink.width)
        placing = Transform.placing(at, scale, flip=self._is_mirrored)
        return shaped.transformed(placing.after(Transform(-ink.centre)))

    def _shape(self, text: str) -> Outline:
        from fontTools.pens.recordingPen import RecordingPen

        buffer = uharfbuzz.Buffer()
        buffer.add_str(text)
        buffer.guess_segment_properties()
        uharfbuzz.shape(self._font, buffer, {"lnum": True})
        glyphs, x = [], 0
        for info, position in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
            self._font.draw_glyph_with_pen(info.codepoint, pen := RecordingPen())
            glyphs.append(from_pen_calls(pen.value).transformed(Transform(x, 1, -1j)))
            x += position.x_advance
        return joined(glyphs)
