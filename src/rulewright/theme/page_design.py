"""Margins, columns and type size: what the author set, and good choices for the rest."""

from __future__ import annotations

from dataclasses import dataclass

from rulewright.diagnostics import fault
from rulewright.project.edition import Edition
from rulewright.project.manifest import Margins
from rulewright.project.paper import A5, MM, Paper

TWO_COLUMNS_FROM = 190 * MM
LONGEST_LINE_EMS = 41
NARROWEST_COLUMN_EMS = 9
JUSTIFIED_FROM_EMS = 28
"""Narrower columns are set ragged, since justifying them opens rivers."""


@dataclass(frozen=True)
class PageDesign:
    """Lengths are in points."""

    paper: Paper
    columns: int
    type_size: float
    top: float
    bottom: float
    inner: float
    outer: float
    gap: float
    edge: float
    """From the trim to the running head and the folio."""

    @property
    def side(self) -> float:
        """The left and right margin during layout, when a page's side is not known yet."""
        return (self.inner + self.outer) / 2

    @property
    def shift(self) -> float:
        """How far a page moves away from the spine, to get its inner and outer margins."""
        return (self.inner - self.outer) / 2

    @property
    def width(self) -> float:
        return self.paper.width - self.inner - self.outer

    @property
    def height(self) -> float:
        return self.paper.height - self.top - self.bottom

    @property
    def column(self) -> float:
        return (self.width - self.gap * (self.columns - 1)) / self.columns

    @property
    def chart_measure(self) -> float:
        """The width of a column in the em of a figure, whose type is a little smaller."""
        return round(self.column / (0.92 * self.type_size), 1)

    @property
    def is_justified(self) -> bool:
        return self.column / self.type_size >= JUSTIFIED_FROM_EMS


def design_pages(
    paper: Paper,
    edition: Edition,
    columns: int | None = None,
    type_size: float | None = None,
    margins: Margins | None = None,
    running_heads: bool = True,
    gutter: float = 0.0,
) -> PageDesign:
    margins = margins or Margins()
    columns = columns or (2 if paper.width >= TWO_COLUMNS_FROM else 1)
    short_side = min(paper.width, paper.height)
    scale, safe = short_side / A5.width, edition.margin_on(paper)
    if columns == 1:
        size = type_size or round(9.6 * min(scale, 1.45) ** 0.42, 1)
    else:
        size = type_size or round(9.8 * min(1.2, paper.width / columns / (108 * MM)) ** 0.4, 1)

    def chosen(own: float | None, ours: float, least: float) -> float:
        return max(ours if own is None else own, least)

    side = 13.5 * MM * scale ** (0.55 if scale > 1 else 1.2)
    if columns == 1:
        side = max(side, (paper.width - LONGEST_LINE_EMS * size) / 2 - 2 * MM)
    # The extra 1.5 pt is for letters that overhang their line, such as an italic f.
    least = safe + 1.5 if safe else 0.0
    outer = chosen(margins.outer, side, least)
    inner = chosen(
        margins.inner, max(side, least) + 3.5 * MM * scale**2 / max(1, scale), least + gutter
    )
    edge = max(8.5 * MM * scale ** (0.55 if scale > 1 else 1.2), least)
    furniture = 2.35 * size
    top = chosen(margins.top, edge + furniture * running_heads, least + 1.6 * size * running_heads)
    bottom = chosen(margins.bottom, edge + furniture, least + 1.6 * size)
    edge = min(edge, bottom - 1.5 * size, top - 1.5 * size if running_heads else edge)
    design = PageDesign(paper, columns, size, top, bottom, inner, outer, 1.9 * size, edge)
    if min(design.column, design.height) < NARROWEST_COLUMN_EMS * size:
        raise fault(
            f"a column would be only {design.column / MM:.0f} × {design.height / MM:.0f} mm",
            margins.origin,
            "use larger paper, fewer columns, narrower margins or smaller type",
        )
    return design
