"""What a printer asks for, and how pages are imposed on sheets."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from rulewright.diagnostics import Text
from rulewright.project.paper import INCH, Length, Paper, PaperSize
from rulewright.sources.schema import Model

Flip = Literal["short-edge", "long-edge"]
Binding = Literal["glued", "stapled"]

PAGES_PER_SHEET = 4
WIDEST_SPINE = 5 * INCH
TRIM_TOLERANCE = 1.5
"""In points. Printers round their sizes, so that 152 × 229 mm is 6 × 9 in."""


def _max_length(longest: float, words: str) -> AfterValidator:
    def check(length: float) -> float:
        if length > longest:
            raise ValueError("this length is too great", f"the most is {words}; check the unit")
        return length

    return AfterValidator(check)


def _colour_name(word: Any) -> Any:
    name = word.lower() if isinstance(word, str) else word
    return "grey" if name == "gray" else name


def _percentage(words: Any) -> Any:
    return words.removesuffix("%").strip() if isinstance(words, str) else words


ColourModel = Literal["rgb", "grey", "cmyk"]
ColourSetting = Annotated[ColourModel, BeforeValidator(_colour_name)]
Margin = Annotated[Length, _max_length(1.5 * INCH, "1.5in")]
Thickness = Annotated[Length, _max_length(INCH / 25.4, "1mm")]
InkLimit = Annotated[
    int, Field(ge=100, le=400), BeforeValidator(_percentage, json_schema_input_type=str | int)
]


class Printer(Model):
    """A printer's requirements: a file in `templates/printers`."""

    name: str = "the printer"
    """What messages call the printer."""
    trims: tuple[PaperSize, ...] = ()
    """The sizes of book that it makes. With none, it makes any between the next two."""
    smallest_trim: PaperSize | None = None
    largest_trim: PaperSize | None = None
    bleed: Margin = INCH / 8
    """How far backgrounds run past the cut."""
    bleed_edges: Literal["all", "outer"] = "all"
    """`outer` leaves a book's bound edge without bleed."""
    marks: bool = False
    """Whether to draw crop marks."""
    marks_allowed: bool = True
    """Whether the page may be larger than its bleed, as it is with marks."""
    safe_margin: Margin = INCH / 8
    """Text keeps at least this far from the cut."""
    loose_margin: Margin | None = None
    """The most that `safe_margin` is on what is not bound: screens, sheets, cards and pamphlets."""
    gutter: Margin = 0.0
    """Added to `safe_margin` on a handbook's bound edge."""
    wider_gutters: dict[int, Margin] = Field(default_factory=dict)
    """For thick books: the gutter from each page count up, such as `{151: 0.125in}`."""
    bindings: Annotated[tuple[Binding, ...], Field(min_length=1)] = ("glued", "stapled")
    """Those that it offers."""
    binding: Binding | None = None
    """Unless set, a handbook is glued, or stapled if it has fewer than `min_pages`."""
    page_multiple: int = Field(default=2, ge=1, le=64)
    min_pages: int = Field(default=1, ge=1)
    """The fewest pages that can be glued."""
    max_pages: int | None = Field(default=None, ge=1)
    max_pages_by_width: dict[Length, int] = Field(default_factory=dict)
    """For wide books: the most pages from each width up, such as `{8.5in: 590}`."""
    max_stapled_pages: int | None = Field(default=None, ge=1)
    last_page_blank: bool = False
    """Whether the printer keeps the last page inside the cover for its own use."""
    separate_cover: bool = False
    """Whether a handbook's covers are left out of its pages, and sent as one wrap-around file."""
    cover_on_sheet: bool = False
    """Whether the cover may lie on a larger sheet, although the printer takes no marks."""
    adds_barcode: bool = False
    """Whether the printer puts its own barcode at the foot of a back cover that has none."""
    colour: ColourSetting = "rgb"
    """What every colour is converted to."""
    cover_colour: ColourSetting | None = None
    """For the wrap-around cover, in place of `colour`."""
    colours_allowed: tuple[ColourSetting, ...] = ("rgb", "grey", "cmyk")
    profile_file: str | None = None
    """The name of the printer's ICC profile. It is used if it lies beside `book.yaml`."""
    ink_limit: InkLimit | None = None
    """The most ink on one spot: cyan, magenta, yellow and black added up, such as `240%`."""
    image_ppi: int = Field(default=300, ge=1, le=2400)
    """Pictures with fewer pixels per inch get a warning."""
    least_image_ppi: int = Field(default=72, ge=0, le=2400)
    """Pictures with fewer pixels per inch are an error."""
    transparency: bool = True
    """Whether the printer takes transparency."""
    standard: Literal["pdf/x-1a", "none"] = "none"
    """`pdf/x-1a` labels files as PDF/X-1a:2001, given a profile and a file that meets it."""
    pages_per_inch: float = Field(default=444, ge=50, le=2000)
    """The paper's thickness, for the width of the spine."""
    grey_pages_per_inch: float | None = Field(default=None, ge=50, le=2000)
    """The same with `colour: grey`, if that is printed on other paper."""
    spine_extra: Margin = 0.0
    """Added to the spine for glue and the cover's own thickness."""
    spine_from: str | None = None
    """Where to find the spine's width, if the printer has no formula for it."""

    def binding_for(self, pages: int) -> Binding:
        usual: Binding = "glued" if pages >= self.min_pages else "stapled"
        return self.binding or (usual if usual in self.bindings else self.bindings[0])

    @property
    def margin_of_loose_pages(self) -> float:
        return (
            self.safe_margin
            if self.loose_margin is None
            else min(self.safe_margin, self.loose_margin)
        )

    def gutter_for(self, pages: int) -> float:
        wider = (gutter for least, gutter in self.wider_gutters.items() if pages >= least)
        return max([self.gutter, *wider])

    def most_pages(self, trim: Paper) -> int | None:
        widest = trim.width + TRIM_TOLERANCE
        limits = [most for width, most in self.max_pages_by_width.items() if width <= widest]
        return min(filter(None, [self.max_pages, *limits]), default=None)


class Press(Printer):
    """The settings under `press` in `book.yaml`. Those shared with a preset override it."""

    preset: Text | None = None
    """`drivethrurpg`, `kdp`, `lulu`, `mixam`, `copy-shop`, or your own in `templates/printers`."""
    profile: Text | None = None
    """The printer's ICC profile, a file beside `book.yaml`. It turns `rgb` presets to `cmyk`."""
    pad_to: int = Field(default=0, ge=0, le=200)
    """Pages for notes are added until the handbook has this many."""
    spine: Annotated[Length, _max_length(WIDEST_SPINE, "5in")] | None = None
    """The width of the spine, as the printer gives it."""
    spine_pages: int | None = Field(default=None, ge=1)
    """The page count that `spine` or `cover_template` is for. Any other count is an error."""
    cover_template: Text | None = None
    """The printer's cover template, a PDF beside `book.yaml`. It gives the spine's width, and the
    cover is placed on it."""
    cover_at: tuple[Length, Length] | None = None
    """From the template's left and top edges to those of the bleed. Unless set, it is found."""


class Booklet(Model):
    """The settings under `booklet` in a handbook or a zine."""

    paper: PaperSize | None = None
    """The sheet; Letter or A4 to suit the page, unless set."""
    flip: Flip = "short-edge"
    """The edge that the sheet is turned over on."""
    duplex: bool = True
    """Turn off for a printer that prints one side: all the fronts come first, then the backs."""
    reverse_backs: bool = False
    """With `duplex: false`, put the last sheet's back first."""
    signature: int | None = Field(default=None, ge=4, multiple_of=PAGES_PER_SHEET)
    """Pages in each folded bundle. Unless set, the whole book is one."""
    creep: Thickness = 0.0
    """The paper's thickness, such as `0.1mm`. Each sheet's pages move this much nearer the fold."""
