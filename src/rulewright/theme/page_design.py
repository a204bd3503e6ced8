"""Margins, columns and type size: what the author set, and good choices for the rest."""

from __future__ import annotations

from dataclasses import dataclass, replace
from math import pow

from rulewright.diagnostics import fault
from rulewright.project.edition import Edition
from rulewright.project.manifest import Margins
from rulewright.project.paper import A5, MM, Paper
from rulewright.project.theme_file import PageDefaults

TWO_COLUMNS_FROM = 190 * MM
LONGEST_LINE_EMS = 41
NARROWEST_COLUMN_EMS = 9
JUSTIFIED_FROM_EMS = 28
"""Narrower columns are set ragged, since justifying them opens rivers."""
NARROWEST_JUSTIFIED_EMS = 21
"""The same, in a theme that prefers it."""
NARROWEST_THEME_COLUMN = 66 * MM
"""Of the paper's width, for each of the columns that a theme asks for."""
TAB_ROOM = 24.0
"""In points: what thumb tabs need of the outer margin, inside the printer's."""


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
    safe: float = 0.0
    """How far the printer needs text to be from the trim."""
    has_tabs: bool = False
    justified: bool | None = None
    """Unless set, only wide columns are."""
    reduction: float = 1.0
    """The size of a column against the digital edition's, whose margins no printer widens. What
    must fit a page there fits here in type that is smaller in this proportion."""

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
        least = NARROWEST_JUSTIFIED_EMS if self.justified else JUSTIFIED_FROM_EMS
        return self.justified is not False and self.column / self.type_size >= least


def for_spreads(theme: PageDefaults) -> PageDefaults:
    """Two narrow columns and slim margins let a topic fit a spread, unless a theme has its own."""
    own = theme.model_dump(exclude_unset=True)
    return theme.model_copy(update={"columns": 2, "type_size": 8.8, "margin_scale": 0.84} | own)


def design_pages(
    paper: Paper,
    edition: Edition,
    columns: int | None = None,
    type_size: float | None = None,
    margins: Margins | None = None,
    running_heads: bool = True,
    gutter: float = 0.0,
    defaults: PageDefaults | None = None,
) -> PageDesign:
    """`defaults` are a theme's, and give way to what the author set."""
    margins, defaults = margins or Margins(), defaults or PageDefaults()
    wanted = min(defaults.columns or 0, int(paper.width / NARROWEST_THEME_COLUMN))
    columns = columns or wanted or (2 if paper.width >= TWO_COLUMNS_FROM else 1)
    scale, safe = min(paper.width, paper.height) / A5.width, edition.margin_on(paper)
    size = type_size or _type_size(paper.width / columns, columns, scale, defaults.type_size)
    has_tabs = defaults.tabs and running_heads

    def chosen(own: float | None, ours: float, least: float) -> float:
        return max(ours if own is None else own, least)

    margin_scale = defaults.margin_scale * scale ** (0.55 if scale > 1 else 1.2)
    side = 13.5 * MM * margin_scale
    if columns == 1:
        side = max(side, (paper.width - LONGEST_LINE_EMS * size) / 2 - 2 * MM)
    # The extra 1.5 pt is for letters that overhang their line, such as an italic f.
    least = safe + 1.5 if safe else 0.0
    outer = chosen(margins.outer, side, least + TAB_ROOM * has_tabs)
    inner = chosen(
        margins.inner,
        max(side, least) + 3.5 * MM * defaults.margin_scale * scale**2 / max(1, scale),
        least + gutter,
    )
    edge = max(8.5 * MM * margin_scale, least)
    furniture = 2.35 * size * max(0.94, defaults.margin_scale)
    has_heads = running_heads and (defaults.running_heads == "top" or defaults.deep_top)
    top = chosen(margins.top, edge + furniture * has_heads, least + 1.6 * size * has_heads)
    bottom = chosen(margins.bottom, edge + furniture, least + 1.6 * size)
    edge = min(edge, bottom - 1.5 * size, top - 1.5 * size if has_heads else edge)
    gap = 1.9 * size * defaults.margin_scale
    lengths = size, top, bottom, inner, outer, gap, edge, safe
    design = PageDesign(paper, columns, *lengths, has_tabs, defaults.justified)
    if min(design.column, design.height) < NARROWEST_COLUMN_EMS * size:
        raise fault(
            f"a column would be only {design.column / MM:.0f} × {design.height / MM:.0f} mm",
            margins.origin,
            "use larger paper, fewer columns, narrower margins or smaller type",
        )
    if not safe:
        return design
    digital = design_pages(paper, Edition(), columns, size, margins, running_heads, 0, defaults)
    reduction = min(1.0, design.column / digital.column, design.height / digital.height)
    return replace(design, reduction=round(reduction, 3))


def _type_size(share_of_paper: float, columns: int, scale: float, on_a5: float | None) -> float:
    """`scale` is the paper's size against A5."""
    if on_a5:
        return round(on_a5 * pow(min(scale, 1.45), 0.3), 1)
    if columns == 1:
        return round(9.6 * pow(min(scale, 1.45), 0.42), 1)
    return round(9.8 * pow(min(1.2, share_of_paper / (108 * MM)), 0.4), 1)
