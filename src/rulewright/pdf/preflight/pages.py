"""Checks on the pages themselves: their boxes, their count, their margins and annotations."""

from __future__ import annotations

from collections.abc import Iterator

import pikepdf
from pikepdf import Name
from pypdfium2 import PdfDocument

from rulewright.diagnostics import Diagnostic
from rulewright.pdf.geometry import Rect, bleed_of, is_bound_on_right, trim_of
from rulewright.pdf.preflight.document_kinds import BOUND_KINDS, DocumentKind
from rulewright.pdf.preflight.messages import error, format_length, warning
from rulewright.project.edition import press_margin
from rulewright.project.paper import Paper, parse_paper
from rulewright.project.printing import Printer

BOX_TOLERANCE = 0.55
"""Lets 3 mm of bleed pass for an eighth of an inch."""
OVERHANG = 1.5
"""How far, in points, an italic letter or an accent may lean into the margin."""
EDGES = ("left", "bottom", "right", "top")
COMMON_TRIMS = ("a3", "a4", "a5", "a6", "b5", "letter", "half-letter", "6x9", "7x10")
QUOTED_LETTERS = 30


def numbered_pages(pdf: pikepdf.Pdf) -> Iterator[tuple[int, pikepdf.Page, str]]:
    """Each page with its number, and the side that it is bound on."""
    sides = ("left", "right") if is_bound_on_right(pdf) else ("right", "left")
    return ((number, page, sides[number % 2]) for number, page in enumerate(pdf.pages, 1))


def page_trim(page: pikepdf.Page, spine: str, printer: Printer, kind: DocumentKind) -> Rect:
    """The page's trim box, or a guess at it if it has none.

    The guess is the page with or without bleed, whichever is a common size. Failing that, it is the
    page less the bleed that the printer asks for.
    """
    whole = trim_of(page)
    if Name.TrimBox in page.obj:
        return whole
    without_bleed = whole.grown(*(-bleed for bleed in required_bleeds(page, spine, printer, kind)))
    standard = [parse_paper(name) for name in COMMON_TRIMS]
    for guess in whole, whole.padded(-printer.bleed):
        if any(_same_size(guess.size.portrait, paper) for paper in standard):
            return guess
    return without_bleed


def first_trim(pdf: pikepdf.Pdf, printer: Printer, kind: DocumentKind) -> Paper:
    """The trimmed size of the first page, as the reader sees it."""
    _, page, spine = next(numbered_pages(pdf))
    size = page_trim(page, spine, printer, kind).size
    return Paper(size.height, size.width) if _quarter_turns(page) % 2 else size


def required_bleeds(
    page: pikepdf.Page, spine: str, printer: Printer, kind: DocumentKind
) -> list[float]:
    """The bleed that each edge should have, in the order of `EDGES`."""
    is_outer_only = kind in BOUND_KINDS and printer.bleed_edges == "outer"
    no_bleed = bound_edge(page, spine) if is_outer_only else None
    return [0.0 if edge == no_bleed else printer.bleed for edge in range(len(EDGES))]


def bound_edge(page: pikepdf.Page, spine: str) -> int:
    """The index in `EDGES` of the bound edge, before the page's `Rotate` is applied."""
    return (EDGES.index(spine) + _quarter_turns(page)) % 4


def _quarter_turns(page: pikepdf.Page) -> int:
    return int(page.obj.get(Name.Rotate, 0)) // 90


def _edge_name(page: pikepdf.Page, edge: int) -> str:
    return EDGES[(edge - _quarter_turns(page)) % 4]


def _same_size(one: Paper, other: Paper) -> bool:
    return max(abs(one.width - other.width), abs(one.height - other.height)) <= 1


def check_boxes(pdf: pikepdf.Pdf, printer: Printer, kind: DocumentKind) -> Iterator[Diagnostic]:
    first = first_trim(pdf, printer, kind)
    may_be_larger = printer.marks_allowed or (kind == "cover" and printer.cover_on_sheet)
    for number, page, spine in numbered_pages(pdf):
        trim, media_size = page_trim(page, spine, printer, kind), Rect.of(page.mediabox).size
        if Name.TrimBox not in page.obj:
            message = "there is no trim box to say where the page is cut"
            hint = "export with a trim box; the other checks assume " + _sides(trim.size)
            yield warning("boxes", message, hint, number)
        if kind in BOUND_KINDS and not _same_size(trim.size.portrait, first.portrait):
            message = f"the trimmed size is {_sides(trim.size)}, but page 1 is {_sides(first)}"
            yield error("boxes", message, "give every page of a book one size", number)
        wanted = required_bleeds(page, spine, printer, kind)
        gaps = trim.gaps_to(bleed_of(page))
        if min(gaps) < -BOX_TOLERANCE:
            message = "the trim box reaches outside the page or its bleed box"
            yield error("boxes", message, "export the PDF again with the right boxes", number)
        elif short := [g for g, w in zip(gaps, wanted, strict=True) if g < w - BOX_TOLERANCE]:
            message = f"the bleed is {format_length(max(0, min(short)))}; {printer.name} wants "
            hint = "export with bleed: `rulewright build --edition press` adds it"
            yield error("boxes", message + format_length(printer.bleed), hint, number)
        elif not may_be_larger and not _same_size(media_size, trim.grown(*wanted).size):
            message = f"the page is larger than the {_sides(trim.grown(*wanted).size)} that "
            hint = "export with no crop marks" + ", and no bleed on the bound edge" * (0 in wanted)
            yield error("boxes", f"{message}{printer.name} wants", hint, number)


def _sides(paper: Paper) -> str:
    return f"{format_length(paper.width)} by {format_length(paper.height)}"


def check_last_page(
    pdfium: PdfDocument, printer: Printer, kind: DocumentKind
) -> Iterator[Diagnostic]:
    if kind == "book" and printer.last_page_blank and printer.separate_cover:
        page = pdfium[len(pdfium) - 1]
        scale = 600 / max(page.get_size())
        darkest, _ = page.render(scale=scale).to_pil().convert("L").getextrema()
        if darkest < 250:
            message = f"{printer.name} wants the last page blank"
            hint = "end with a page that has nothing on it, not even its number"
            yield error("pages", message, hint, len(pdfium))


def check_safe_area(
    pdf: pikepdf.Pdf, pdfium: PdfDocument, printer: Printer, kind: DocumentKind
) -> Iterator[Diagnostic]:
    """Report each margin that text runs into, quoting the text that comes nearest the cut."""
    intrusions: dict[tuple[str, float], dict[int, tuple[float, str]]] = {}
    safe_margin = printer.margin_of_loose_pages if kind == "loose" else printer.safe_margin
    for number, page, spine in numbered_pages(pdf):
        trim, bleed_box = page_trim(page, spine, printer, kind), bleed_of(page)
        margins = [press_margin(safe_margin, trim.size)] * len(EDGES)
        if kind == "book":
            margins[bound_edge(page, spine)] += printer.gutter_for(len(pdf.pages))
        pdfium_page = pdfium[number - 1]
        text_page = pdfium_page.get_textpage()
        for index in range(text_page.count_rects()):
            run = Rect(*text_page.get_rect(index))
            for edge, gap in enumerate(run.gaps_to(trim)):
                if gap >= margins[edge] - OVERHANG or _is_slug(run, bleed_box, page):
                    continue
                if words := " ".join(text_page.get_text_bounded(*run).split()):
                    found = intrusions.setdefault((_edge_name(page, edge), margins[edge]), {})
                    found[number] = min(found.get(number, (gap, words)), (gap, words))
        pdfium_page.close()
    for (name, margin), found in intrusions.items():
        worst = min(found, key=found.__getitem__)
        gap, words = found[worst]
        quote = words if len(words) <= QUOTED_LETTERS else words[:QUOTED_LETTERS] + "…"
        place = f"is {format_length(gap)} from" if gap > 0 else "runs over"
        on_page = f" on page {worst}" if len(found) > 1 else ""
        yield error(
            "safe area",
            f"text is outside the safe area: “{quote}”{on_page} {place} the {name} edge",
            f"widen the margin, to keep text {format_length(margin)} from that edge",
            *found,
        )


def _is_slug(run: Rect, bleed_box: Rect, page: pikepdf.Page) -> bool:
    """Whether text is a printer's note: on the sheet, but wholly outside the bleed."""
    on_sheet = min(run.gaps_to(Rect.of(page.mediabox))) >= 0
    return on_sheet and run.intersection(bleed_box).size.portrait.width <= 0


def check_annotations(pdf: pikepdf.Pdf) -> Iterator[Diagnostic]:
    for number, page in enumerate(pdf.pages, 1):
        for annotation in page.obj.get(Name.Annots, pikepdf.Array()).as_list():
            subtype = annotation.get(Name.Subtype) if annotation is not None else Name.Popup
            if subtype == Name.Link:
                hint = "export without links; some printers refuse them"
                yield warning("annotations", "there are links", hint, number)
            elif subtype not in (Name.Popup, Name.PrinterMark, Name.TrapNet):
                what = "form fields" if subtype == Name.Widget else "comments"
                message = f"there are {what}, which may or may not be printed"
                yield error("annotations", message, "flatten or remove them", number)
