"""Drawn dice, on a square of 100 units."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rulewright.diagnostics import Span, Text, fault
from rulewright.project.figure_options import DiceOptions
from rulewright.rules.ranges import Band, parse_band
from rulewright.theme.font_metrics import FontMetrics
from rulewright.theme.palette import Palette

MAX_DICE = 100
LONGEST_FACE = 3


@dataclass(frozen=True)
class DieShape:
    """The SVG paths of one kind of die, and where its number goes."""

    outline: str
    facets: str
    """The inner edges, drawn only on a huge die, since they crowd the number."""
    middle: float
    """The height of the number's centre."""
    size: float
    """The number's type size on a die in running text."""
    room: float
    """How wide the number may be."""
    facet_scale: float = 1.0
    """How much smaller the number is, to fit the front facet."""


_KITE = DieShape(
    "M50 5L95 42V64L50 95L5 64V42Z", "M50 5L78 60L50 76L22 60ZM78 60L95 64M22 60L5 64M50 76V95",
    52, 66, 64, 0.53,
)  # fmt: skip
SHAPES = {
    4: DieShape("M50 8L95 89H5Z", "", 63, 60, 40, 0.8),
    6: DieShape(
        "M21 8H79Q92 8 92 21V79Q92 92 79 92H21Q8 92 8 79V21Q8 8 21 8Z", "", 50, 68, 68, 0.9
    ),
    8: DieShape("M50 5L93 50L50 95L7 50Z", "M50 5L22 66H78Z", 50, 60, 48, 0.62),
    10: _KITE,
    12: DieShape(
        "M50 7L95 40L78 93H22L5 40Z",
        "M50 22L81 45L69 81H31L19 45ZM50 22V7M81 45L95 40M69 81L78 93M31 81L22 93M19 45L5 40",
        55, 64, 64, 0.62,
    ),
    20: DieShape(
        "M50 4L90 27V73L50 96L10 73V27Z",
        "M50 21L79 69H21ZM50 4V21M10 27L50 21L90 27L79 69L50 96L21 69ZM10 73L21 69M90 73L79 69",
        50, 66, 68, 0.42,
    ),
    100: _KITE,
}  # fmt: skip
_NEAR, _MIDDLE, _FAR = 29, 50, 71
_PAIRS = (
    ((_NEAR, _FAR), (_FAR, _NEAR)),
    ((_NEAR, _NEAR), (_FAR, _FAR)),
    ((_NEAR, _MIDDLE), (_FAR, _MIDDLE)),
)


@dataclass(frozen=True)
class Die:
    """One die as `figures/dice.html` draws it. The last four fields are colours."""

    name: str
    """What a screen reader says."""
    outline: str
    facets: str
    pips: tuple[tuple[int, int], ...]
    number: str
    number_size: float
    baseline: float
    filled: bool
    body: str
    edge: str
    mark: str
    rim: str


def band_option(text: Text | None) -> Band | None:
    band = None if text is None else parse_band(text)
    if text is not None and band is None:
        raise fault(f"`{text}` is not a range of faces", text.span, "write one such as `4+`")
    return band


def draw_dice(
    faces: Sequence[object],
    options: DiceOptions,
    palette: Palette,
    metrics: FontMetrics,
    span: Span | None,
) -> list[Die]:
    if not 0 < len(faces) <= MAX_DICE:
        raise fault(f"give from 1 to {MAX_DICE} faces to draw", span, "as in `dice(4, 5, 6)`")
    filled = band_option(options.filled)
    dice = []
    for face in (str(face).strip() for face in faces):
        named = re.fullmatch(r"[dD](\d{1,3}|%)", face)
        sides = int(named[1].replace("%", "100")) if named else options.sides
        if sides not in SHAPES:
            hint = "`sides` may be " + ", ".join(map(str, SHAPES))
            raise fault(f"there is no drawing of a d{sides}", span, hint)
        shown = str(sides) if named else face
        number = int(shown) if re.fullmatch(r"[0-9]{1,3}", shown) else None
        if len(shown) > LONGEST_FACE:
            hint = f"give each face separately, in at most {LONGEST_FACE} characters"
            raise fault(f"`{face}` does not fit on a die", span, hint)
        if number is not None and number > sides:
            fitting = next((more for more in SHAPES if more >= number), max(SHAPES))
            raise fault(f"a d{sides} has no face {number}", span, f"try `sides={fitting}`")
        solid = number is not None and number in filled if filled else not options.outline
        pips = _pips(number) if sides == 6 and number and not named else ()
        dice.append(_die(face, SHAPES[sides], pips, shown, solid, options, palette, metrics))
    return dice


def _pips(number: int) -> tuple[tuple[int, int], ...]:
    return sum(_PAIRS[: number // 2], ((_MIDDLE, _MIDDLE),) if number % 2 else ())


def _die(
    name: str,
    shape: DieShape,
    pips: tuple[tuple[int, int], ...],
    number: str,
    filled: bool,
    options: DiceOptions,
    palette: Palette,
    metrics: FontMetrics,
) -> Die:
    faceted = options.size == "huge"
    size = min(shape.size, shape.room / max(metrics.width(number), 0.1))
    size *= shape.facet_scale if faceted else 1
    if options.reversed:
        strong, pale, hollow, rim = palette.on_solid, palette.solid, palette.on_solid, palette.solid
        mark = pale
    else:
        strong, pale, hollow, rim = palette.accent, palette.paper, palette.ink, palette.paper
        mark = palette.text_on(strong)
    return Die(
        name=name or "?",
        outline=shape.outline,
        facets=shape.facets if faceted else "",
        pips=pips,
        number="" if pips else number,
        number_size=round(size, 1),
        baseline=round(shape.middle + 0.33 * size, 1),
        filled=filled,
        body=strong if filled else pale,
        edge=strong if filled else hollow,
        mark=mark if filled else hollow,
        rim=rim,
    )
