"""The shapes and labels of a chart, collected for its SVG template. Ten units make an em."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from rulewright.art.geometry import Bounds
from rulewright.theme.font_metrics import FontMetrics

EM = 10.0
TYPE_SIZE = 8.4
LEADING = 1.2 * TYPE_SIZE

Point = tuple[float, float]


@dataclass(frozen=True)
class Stroke:
    """One SVG path."""

    path: str
    fill: str = "none"
    colour: str = ""
    width: float = 0
    dashes: str = ""
    is_round: bool = False
    """Whether its dashes have round ends, and so are dots."""


@dataclass(frozen=True)
class ChartLabel:
    """One line of text, and the area that it covers."""

    text: str
    area: Bounds
    colour: str
    bold: bool = False
    size: float = TYPE_SIZE
    upright: bool = True

    @property
    def origin(self) -> Point:
        """Where the baseline starts."""
        area, drop = self.area, 0.84 * self.size
        x, y = (area.left, area.top + drop) if self.upright else (area.left + drop, area.bottom)
        return round(x, 1), round(y, 1)


@dataclass
class ChartCanvas:
    """A chart that is being drawn. Its width is given, and its height is set last."""

    width: float
    regular: FontMetrics
    bold: FontMetrics
    height: float = 0
    strokes: list[Stroke] = field(default_factory=list)
    labels: list[ChartLabel] = field(default_factory=list)

    def text_width(self, text: str, bold: bool = False, size: float = TYPE_SIZE) -> float:
        return (self.bold if bold else self.regular).width(text) * size

    def place_label(
        self,
        text: str,
        at: Point,
        colour: str,
        align: float = 0.5,
        bold: bool = False,
        size: float = TYPE_SIZE,
    ) -> ChartLabel:
        """Position a label without drawing it. With `align` 0 it starts at `at`; with 1, ends."""
        width = self.text_width(text, bold, size)
        left = max(0.0, min(at[0] - align * width, self.width - width))
        top = at[1] - size / 2
        return ChartLabel(text, Bounds(left, top, left + width, top + size), colour, bold, size)

    def has_room(self, labels: Sequence[ChartLabel], gap: float = 0.6) -> bool:
        """Whether the labels would be clear of each other and of those already drawn."""
        taken = [other.area for other in self.labels]
        for new in labels:
            if any(map(new.area.grown(gap).meets, taken)):
                return False
            taken.append(new.area)
        return True

    def wrap(self, text: str, width: float) -> list[str]:
        """Lines no wider than `width`. A word is broken only if it alone is wider."""
        lines: list[str] = []
        for word in text.split():
            if lines and self.text_width(f"{lines[-1]} {word}") <= width:
                lines[-1] += f" {word}"
            elif self.text_width(word) <= width:
                lines.append(word)
            else:
                lines.append("")
                for letter in word:
                    if lines[-1] and self.text_width(lines[-1] + letter) > width:
                        lines.append("")
                    lines[-1] += letter
        return lines

    def paragraph(self, lines: Iterable[str], at: Point, colour: str, align: float) -> float:
        """Draw lines downwards from `at`, and return where they end."""
        x, y = at
        for line in lines:
            self.labels.append(self.place_label(line, (x, y + LEADING / 2), colour, align))
            y += LEADING
        return y

    def fill(self, area: Bounds, colour: str, edge: str = "") -> None:
        path = (
            f"M{area.left:.1f} {area.top:.1f}H{area.right:.1f}V{area.bottom:.1f}H{area.left:.1f}Z"
        )
        self.strokes.append(Stroke(path, colour, edge, 0.5))

    def line(self, points: Iterable[Point], colour: str, width: float, dashes: str = "") -> None:
        self.strokes.append(Stroke(path_through(points), "none", colour, width, dashes))


def path_through(points: Iterable[Point]) -> str:
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points)
