"""Joins a PDF's pages into wider ones, and keeps its tags, links and bookmarks."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import pikepdf
from pikepdf import Array, Dictionary, Name

from rulewright.pdf.geometry import Rect, bleed_of, format_operands, trim_of

_CONTENT_NUMBER = re.compile(rb"(?<=<</MCID )[0-9]+")


class Panel(NamedTuple):
    """A page, centred between `left` and `right` on a sheet, and cut off there."""

    page: int
    left: float
    right: float


class _Move(NamedTuple):
    sheet: pikepdf.Object
    across: float
    first_number: int
    """What the page's first run of tagged content is numbered on the sheet."""


def join_pages(pdf: pikepdf.Pdf, sheets: Sequence[Sequence[Panel]]) -> None:
    """Replace all the pages with these sheets, which have bleed only at their own edges."""
    moves: dict[tuple[int, int], _Move] = {}
    joined = [_joined(pdf, panels, moves) for panels in sheets]
    for holder in pdf.objects:
        if isinstance(holder, Dictionary):
            _follow(holder, moves)
    old_count = len(pdf.pages)
    pdf.pages.extend(map(pikepdf.Page, joined))
    del pdf.pages[:old_count]
    for key in Name.PageLabels, Name.PageLayout, Name.PageMode:
        if key in pdf.Root:
            del pdf.Root[key]


def _joined(
    pdf: pikepdf.Pdf, panels: Sequence[Panel], moves: dict[tuple[int, int], _Move]
) -> pikepdf.Object:
    first = pdf.pages[panels[0].page]
    trim = trim_of(first)._replace(left=0, right=max(panel.right for panel in panels))
    bleed = trim.grown(*trim_of(first).gaps_to(bleed_of(first)))
    sheet = pdf.make_indirect(
        Dictionary(Type=Name.Page, Resources=Dictionary(), Annots=[], Tabs=Name.S)
    )
    sheet.MediaBox, sheet.BleedBox, sheet.TrimBox = bleed.array(), bleed.array(), trim.array()
    parent_tree = pikepdf.NumberTree(pdf.Root.StructTreeRoot.ParentTree)
    owners: list[pikepdf.Object] = []
    content = []
    for panel in panels:
        page = pdf.pages[panel.page]
        own = trim_of(page)
        across = (panel.left + panel.right - own.left - own.right) / 2
        move = moves[page.obj.objgen] = _Move(sheet, across, len(owners))
        owners += parent_tree[int(page.StructParents)].as_list()
        del parent_tree[int(page.StructParents)]
        window = bleed._replace(
            left=bleed.left if panel.left == trim.left else panel.left,
            right=bleed.right if panel.right == trim.right else panel.right,
        )
        content.append(_moved_content(page, window, move))
        _move_resources_and_links(page, move)
    sheet.StructParents = int(first.StructParents)
    parent_tree[int(sheet.StructParents)] = pdf.make_indirect(Array(owners))
    sheet.Contents = pdf.make_stream(b"\n".join(content))
    return sheet


def _moved_content(page: pikepdf.Page, window: Rect, move: _Move) -> bytes:
    operators = b"\n".join(stream.read_bytes() for stream in page.Contents.as_list())
    operators = _CONTENT_NUMBER.sub(lambda n: b"%d" % (int(n[0]) + move.first_number), operators)
    placing = f"q {window.clip()} 1 0 0 1 {format_operands(move.across)} 0 cm\n"
    return placing.encode() + operators + b"\nQ"


def _move_resources_and_links(page: pikepdf.Page, move: _Move) -> None:
    """The typesetter gives no two resources one name, so they can be merged."""
    resources = move.sheet.Resources
    for kind, named in page.Resources.items():
        resources[kind] = Dictionary({**resources.get(kind, Dictionary()), **named})
    for link in page.get(Name.Annots, Array()).as_list():
        link.Rect = Rect.of(link.Rect).grown(-move.across, 0, move.across, 0).array()
        move.sheet.Annots.append(link)


def _follow(holder: Any, moves: dict[tuple[int, int], _Move]) -> None:
    """Point a link, a bookmark or a tag at the sheet that its page is now on."""
    if Name.Dest in holder and (move := moves.get(holder.Dest[0].objgen)):
        holder.Dest = Array([move.sheet, Name.XYZ, round(move.across, 1), holder.Dest[3], None])
    if Name.Pg not in holder or not (move := moves.get(holder.Pg.objgen)):
        return
    holder.Pg = move.sheet
    if Name.MCID in holder:
        holder.MCID += move.first_number
    if Name.K in holder:
        kids = list(holder.K) if isinstance(holder.K, Array) else [holder.K]
        for kid in kids:
            if isinstance(kid, Dictionary) and not kid.is_indirect:
                _follow(kid, moves)
        holder.K = Array(kid + move.first_number if isinstance(kid, int) else kid for kid in kids)
