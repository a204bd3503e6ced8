"""Draws the pages of one PDF on the sheets of a new one."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, cast

import pikepdf
from pikepdf import Dictionary, Matrix, Name

from rulewright.pdf.geometry import Rect, bleed_of, format_operands, trim_of
from rulewright.project.paper import Paper
from rulewright.project.printing import Flip
from rulewright.typeset.part_pdf import BlockArea, SourceMap

_IMPOSED = Name("/RulewrightImposed")


@dataclass(frozen=True)
class Placement:
    """Where a page goes on a sheet.

    Its trim box is scaled to fit `frame`. It is clipped to `window`, or without one, to `frame`.
    """

    page: pikepdf.Page
    frame: Rect
    window: Rect | None = None
    upside_down: bool = False


class PlacedPage(NamedTuple):
    """Where a page's whole paper went, in fractions of the sheet from its top left.

    On a page that is upside down, `left` is the larger and so is `top`.
    """

    number: int
    left: float
    top: float
    right: float
    bottom: float

    def moved(self, area: BlockArea) -> BlockArea:
        """An area of the page, as an area of the sheet."""
        left, right = sorted(
            self.left + x * (self.right - self.left) for x in (area.left, area.right)
        )
        top, bottom = sorted(
            self.top + y * (self.bottom - self.top) for y in (area.top, area.bottom)
        )
        return BlockArea(area.at, left, top, right, bottom, area.words)


def imposed_areas(
    sources: SourceMap, sides: Iterable[Iterable[PlacedPage]]
) -> list[list[BlockArea]]:
    pages = sources()
    return [[page.moved(area) for page in side for area in pages[page.number]] for side in sides]


def is_imposed(pdf: pikepdf.Pdf) -> bool:
    return _IMPOSED in pdf.trailer.get(Name.Info, Dictionary())


def backs_need_rotating(sheet: Paper, flip: Flip) -> bool:
    """Whether the backs must be drawn upside down, because the printer flips top to bottom."""
    upright_edge = "short-edge" if sheet.width > sheet.height else "long-edge"
    return flip != upright_edge


def padded_page_order(count: int, total: int, back_cover: bool) -> list[int | None]:
    """The indices of `count` pages, padded to `total` with blanks (None) before any back cover."""
    pages: list[int | None] = list(range(count))
    end = count - 1 if back_cover and count > 1 else count
    pages[end:end] = [None] * (total - count)
    return pages


class ImposedPdf:
    """A new PDF of sheets, with the title and language of `source`."""

    def __init__(self, source: pikepdf.Pdf) -> None:
        self.pdf = pikepdf.new()
        self.sides: list[list[PlacedPage]] = []
        info = source.trailer.get(Name.Info, Dictionary())
        for key in (Name.Title, Name.Author, Name.Creator, Name.Producer, Name.Version, Name.ISBN):
            if key in info:
                self.pdf.docinfo[key] = str(info[key])
        self.pdf.docinfo[_IMPOSED] = "true"
        if Name.Lang in source.Root:
            self.pdf.Root.Lang = str(source.Root.Lang)

    def ask_for_actual_size(self, flip: Flip | None) -> None:
        """Preset the print dialog to no scaling and this duplex mode, in readers that allow it."""
        duplex = {"short-edge": Name.DuplexFlipShortEdge, "long-edge": Name.DuplexFlipLongEdge}
        self.pdf.Root.ViewerPreferences = Dictionary(
            PrintScaling=Name("/None"), Duplex=duplex[flip] if flip else Name.Simplex
        )

    def add(
        self, sheet: Paper, placements: Sequence[Placement], marks: str = "", turned: bool = False
    ) -> None:
        """Add one side of a sheet. `marks` are drawing operators; `turned` rotates it by 180°."""
        forms = Dictionary()
        content = [
            f"q -1 0 0 -1 {format_operands(sheet.width, sheet.height)} cm" if turned else "q"
        ]
        for index, placement in enumerate(placements):
            forms[f"/Page{index}"] = self._xobject(placement.page)
            window, matrix = (
                placement.window or placement.frame,
                _fitting_matrix(placement).shorthand,
            )
            content.append(f"q {window.clip()} {format_operands(*matrix)} cm /Page{index} Do Q")
        box = Rect.at(0, 0, sheet)
        side = Dictionary(
            Type=Name.Page,
            MediaBox=box.array(),
            TrimBox=box.array(),
            Resources=Dictionary(XObject=forms),
            Contents=self.pdf.make_stream("\n".join([*content, marks, "Q"]).encode()),
        )
        self.pdf.pages.append(pikepdf.Page(self.pdf.make_indirect(side)))
        self.sides.append([_placed(placement, sheet, turned) for placement in placements])

    def _xobject(self, page: pikepdf.Page) -> pikepdf.Object:
        original = page.as_form_xobject(handle_transformations=False)
        form = self.pdf.copy_foreign(original)
        # The copy would otherwise read its content from the source, at the time of saving.
        form.write(original.read_bytes())
        form.BBox = bleed_of(page).array()
        return form


def _placed(placement: Placement, sheet: Paper, turned: bool) -> PlacedPage:
    paper, matrix = Rect.of(placement.page.mediabox), _fitting_matrix(placement)
    corners = map(matrix.transform, [(paper.left, paper.top), (paper.right, paper.bottom)])
    edges = [edge for x, y in corners for edge in (x / sheet.width, 1 - y / sheet.height)]
    number = cast(int, placement.page.index)  # pikepdf's stubs call this property a method.
    return PlacedPage(number, *(1 - edge if turned else edge for edge in edges))


def _fitting_matrix(placement: Placement) -> Matrix:
    trim, frame = trim_of(placement.page), placement.frame
    scale = min(frame.size.width / trim.size.width, frame.size.height / trim.size.height)
    scale *= -1 if placement.upside_down else 1
    return Matrix(
        scale,
        0,
        0,
        scale,
        (frame.left + frame.right - scale * (trim.left + trim.right)) / 2,
        (frame.bottom + frame.top - scale * (trim.bottom + trim.top)) / 2,
    )
