"""The digital, home and press editions, and what each requires of the layout."""

from __future__ import annotations

from dataclasses import dataclass
from math import lcm
from typing import Literal

from rulewright.project.paper import INCH, Paper
from rulewright.project.printer_presets import DESK_PRINTER, load_printer, read_preset
from rulewright.project.printing import PAGES_PER_SHEET, Press
from rulewright.sources.files import Files

EditionName = Literal["digital", "home", "press"]

SMALL_PAPER_WIDTH, SMALL_PAPER_MARGIN = 4 * INCH, INCH / 8
PRESS_IMAGE_PPI = 600


@dataclass(frozen=True)
class Edition:
    """The bleed, margins and page count that one edition needs. Lengths are in points."""

    name: EditionName = "digital"
    bleed: float = 0.0
    """Laid out on all four edges. Any that the printer does not want is cropped afterwards."""
    safe_margin: float = 0.0
    """Text keeps at least this far from the trim."""
    loose_margin: float = 0.0
    """In place of `safe_margin`, on what is not bound."""
    gutter: float = 0.0
    """Added to `safe_margin` on the bound edge."""
    page_multiple: int = 1
    last_page_blank: bool = False
    image_ppi: int = 200
    """Pictures of a higher resolution are reduced to this."""
    preset: str | None = None
    separate_cover: bool = False
    """Whether a handbook's covers are left out of its PDF, to be sent as a separate file."""
    stapled_below: int = 0
    """A handbook with fewer pages than this is stapled, so needs whole folded sheets."""
    least_pages: int = 0
    """A shorter handbook is filled with pages for notes."""
    adds_barcode: bool = False
    """Whether the foot of the back cover is kept clear for the printer's barcode."""

    @property
    def suffix(self) -> str:
        return "" if self.name == "digital" else f"-{self.name}"

    @property
    def saves_ink(self) -> bool:
        return self.name == "home"

    def padded_count(self, pages: int) -> int:
        """The page count that the printer can bind, with its blank last page if it wants one."""
        total = round_up(max(pages + self.last_page_blank, self.least_pages), self.page_multiple)
        if total < self.stapled_below:
            return round_up(total, lcm(self.page_multiple, PAGES_PER_SHEET))
        return total

    def margin_on(self, paper: Paper) -> float:
        return press_margin(self.safe_margin, paper) if self.name == "press" else self.safe_margin


def round_up(count: int, multiple: int) -> int:
    return count + -count % multiple


def press_margin(safe_margin: float, paper: Paper) -> float:
    """The safe margin for this paper. It is capped on small paper, or a card would have no room."""
    is_small = paper.portrait.width < SMALL_PAPER_WIDTH - 1
    return min(safe_margin, SMALL_PAPER_MARGIN) if is_small else safe_margin


def edition_for(
    name: EditionName, press: Press, files: Files, preset_override: str | None = None
) -> Edition:
    # Loaded for every edition, so that a misspelt preset is found before the day of printing.
    printer = load_printer(files, press, preset_override)
    if name == "digital":
        return Edition()
    if name == "home":
        desk = read_preset(files, DESK_PRINTER)
        return Edition(
            name,
            safe_margin=desk.safe_margin,
            loose_margin=desk.safe_margin,
            image_ppi=desk.image_ppi,
        )
    is_always_stapled = printer.binding_for(printer.min_pages) == "stapled"
    sheet_pages = PAGES_PER_SHEET if is_always_stapled else 1
    return Edition(
        name,
        bleed=printer.bleed,
        safe_margin=printer.safe_margin,
        loose_margin=printer.margin_of_loose_pages,
        gutter=printer.gutter,
        page_multiple=lcm(printer.page_multiple, sheet_pages),
        last_page_blank=printer.last_page_blank and printer.separate_cover,
        image_ppi=max(PRESS_IMAGE_PPI, printer.image_ppi),
        preset=str(preset_override or press.preset or "") or None,
        separate_cover=printer.separate_cover,
        stapled_below=printer.min_pages if printer.binding_for(1) == "stapled" else 0,
        least_pages=press.pad_to,
        adds_barcode=printer.adds_barcode,
    )
