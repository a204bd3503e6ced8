"""Reader's spreads: facing pages side by side, as in the open book."""

from __future__ import annotations

from typing import Any

import pikepdf
from pikepdf import Array, Dictionary, Name, OutlineItem

from rulewright.pdf.geometry import Rect, is_bound_on_right, trim_of
from rulewright.pdf.impose.sheets import ImposedPdf, Placement
from rulewright.project.paper import Paper


def impose_spreads(pdf: pikepdf.Pdf) -> pikepdf.Pdf:
    """Pair up facing pages. The first stands alone, as does the last if it is a left-hand page."""
    pages = list(pdf.pages)
    size = trim_of(pages[0]).size
    step = -1 if is_bound_on_right(pdf) else 1
    spreads = [
        [
            Placement(page, Rect.at(side * size.width, 0, size))
            for side, page in enumerate(facing[::step])
        ]
        for facing in [pages[:1], *(pages[i : i + 2] for i in range(1, len(pages), 2))]
    ]
    sheets = ImposedPdf(pdf)
    for spread in spreads:
        sheets.add(Paper(size.width * len(spread), size.height), spread)
    _copy_links_and_bookmarks(pdf, sheets.pdf, spreads)
    return sheets.pdf


def _copy_links_and_bookmarks(
    source: pikepdf.Pdf, target: pikepdf.Pdf, spreads: list[list[Placement]]
) -> None:
    """Each copy leads to the whole spread that holds its target page."""
    sheets = list(zip(target.pages, spreads, strict=True))
    sheet_of = {placed.page.obj.objgen: sheet.obj for sheet, spread in sheets for placed in spread}

    def destination(old: Any) -> Array:
        return Array([sheet_of[old[0].objgen], Name.Fit])

    def link(old: Any, placed: Placement) -> Any:
        trim = trim_of(placed.page)
        across, up = placed.frame.left - trim.left, -trim.bottom
        area = Rect.of(old.Rect).grown(-across, -up, across, up)
        new = Dictionary(Type=Name.Annot, Subtype=Name.Link, Rect=area.array(), Border=[0, 0, 0])
        if Name.Dest in old:
            new.Dest = destination(old.Dest)
        else:
            new.A = Dictionary(S=Name.URI, URI=str(old.A.URI))
        return target.make_indirect(new)

    def bookmark(old: OutlineItem) -> OutlineItem:
        new = OutlineItem(old.title, destination(old.destination))
        new.is_closed = old.is_closed
        new.children.extend(map(bookmark, old.children))
        return new

    for sheet, spread in sheets:
        sheet.Annots = Array(
            link(old, placed)
            for placed in spread
            for old in placed.page.obj.get(Name.Annots, Array()).as_list()
            if Name.Dest in old or Name.URI in old.get(Name.A, Dictionary())
        )
    with target.open_outline() as outline:
        outline.root.extend(map(bookmark, source.open_outline().root))
