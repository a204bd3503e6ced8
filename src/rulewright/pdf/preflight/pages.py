"""Checks on the pages themselves: their boxes, their number, and where their text stands."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import pikepdf
from pikepdf import Name

from rulewright.book.edition import press_margin, round_up
from rulewright.book.paper import Paper, parse_paper
from rulewright.book.printing import PAGES_PER_SHEET, Printer
from rulewright.pdf.preflight.findings import BOUND, Finding, Form, measure
from rulewright.pdf.press.geometry import Rect, bleed_of, is_bound_on_right, trim_of

BOX_TOLERANCE = 0.55
"""Lets 3 mm of bleed pass for an eighth of an inch."""
OVERHANG = 1.5
"""How far the ink of an italic or an accent may lean out of a line that is set on the margin."""
EDGES = ("left", "bottom", "right", "top")
COMMON_TRIMS = ("a3", "a4", "a5", "a6", "b5", "letter", "half-letter", "6x9", "7x10")
QUOTED_LETTERS = 30


def numbered_pages(pdf: pikepdf.Pdf) -> Iterator[tuple[int, pikepdf.Page, str]]:
    """Each page with its number, and the side that it is bound on."""
    sides = ("left", "right") if is_bound_on_right(pdf) else ("right", "left")
    return ((number, page, sides[number % 2]) for number, page in enumerate(pdf.pages, 1))


def page_trim(page: pikepdf.Page, spine: str, printer: Printer, form: Form) -> Rect:
    """With no trim box, the bleed is taken to be whatever leaves a standard size, or else the
    printer's."""
    whole = trim_of(page)
    if Name.TrimBox in page.obj:
        return whole
    as_asked = whole.grown(*(-bleed for bleed in bleeds(page, spine, printer, form)))
    standard = [parse_paper(name) for name in COMMON_TRIMS]
    for guess in whole, whole.padded(-printer.bleed):
        if any(_alike(guess.size.portrait, paper) for paper in standard):
            return guess
    return as_asked


def bleeds(page: pikepdf.Page, spine: str, printer: Printer, form: Form) -> list[float]:
    """The bleed that each edge should have."""
    bare = bound_edge(page, spine) if form in BOUND and printer.bleed_edges == "outer" else None
    return [0.0 if edge == bare else printer.bleed for edge in range(len(EDGES))]


def bound_edge(page: pikepdf.Page, spine: str) -> int:
    """An index into `EDGES`, before the page's `Rotate` is applied."""
    return (EDGES.index(spine) + _quarter_turns(page)) % 4


def _quarter_turns(page: pikepdf.Page) -> int:
    return int(page.obj.get(Name.Rotate, 0)) // 90


def _edge_name(page: pikepdf.Page, edge: int) -> str:
    return EDGES[(edge - _quarter_turns(page)) % 4]


def _alike(one: Paper, other: Paper) -> bool:
    return max(abs(one.width - other.width), abs(one.height - other.height)) <= 1


def check_boxes(pdf: pikepdf.Pdf, printer: Printer, form: Form) -> Iterator[Finding]:
    _, page, spine = next(numbered_pages(pdf))
    first = page_trim(page, spine, printer, form).size
    for number, page, spine in numbered_pages(pdf):
        trim, media, here = page_trim(page, spine, printer, form), page.mediabox, (number,)
        if Name.TrimBox not in page.obj:
            message = "there is no trim box to say where the page is cut"
            remedy = "export with a trim box; the other checks assume " + _size(trim.size)
            yield Finding("boxes", message, remedy, here, is_error=False)
        if form in BOUND and not _alike(trim.size.portrait, first.portrait):
            message = f"the trimmed size is {_size(trim.size)}, but page 1 is {_size(first)}"
            yield Finding("boxes", message, "give every page of a book one size", here)
        wanted = bleeds(page, spine, printer, form)
        gaps = trim.gaps_to(bleed_of(page))
        if min(gaps) < -BOX_TOLERANCE:
            message = "the trim box reaches outside the page or its bleed box"
            yield Finding("boxes", message, "export the PDF again with the right boxes", here)
        elif short := [g for g, w in zip(gaps, wanted, strict=True) if g < w - BOX_TOLERANCE]:
            message = f"the bleed is {measure(max(0, min(short)))}; {printer.name} wants "
            remedy = "export with bleed: `rulewright build --edition press` adds it"
            yield Finding("boxes", message + measure(printer.bleed), remedy, here)
        elif not printer.marks_allowed and not _alike(
            Rect.of(media).size, trim.grown(*wanted).size
        ):
            message = f"the page is larger than the {_size(trim.grown(*wanted).size)} that "
            remedy = "export with no crop marks" + ", and no bleed on the bound edge" * (
                0 in wanted
            )
            yield Finding("boxes", f"{message}{printer.name} wants", remedy, here)


def _size(paper: Paper) -> str:
    return f"{measure(paper.width)} by {measure(paper.height)}"


def check_count(count: int, printer: Printer, form: Form) -> Iterator[Finding]:
    last = (count,)
    if form == "cover" and count != 1:
        message = f"a wrap-around cover is one page, not {count}"
        yield Finding("pages", message, "put the back, the spine and the front on one page", last)
    if form not in BOUND:
        return
    is_stapled = form == "zine" or printer.binding_for(count) == "stapled"
    if is_stapled and count % PAGES_PER_SHEET:
        rule, multiple = "a stapled book needs", PAGES_PER_SHEET
    else:
        rule, multiple = f"{printer.name} wants", 1 if form == "zine" else printer.page_multiple
    if count % multiple:
        message = f"the last page is number {count}; {rule} a multiple of {multiple}"
        yield Finding("pages", message, f"add pages to make {round_up(count, multiple)}", last)
    if not is_stapled and count < printer.min_pages:
        message = f"{printer.name} glues no fewer than {printer.min_pages} pages"
        yield Finding("pages", message, "add pages, or set `binding: stapled`", last)
    if printer.max_pages and count > printer.max_pages:
        message = f"{printer.name} binds no more than {printer.max_pages} pages"
        yield Finding("pages", message, "use larger paper, or make two volumes", last)


def check_last_page(viewer: Any, printer: Printer, form: Form) -> Iterator[Finding]:
    if form == "book" and printer.last_page_blank and printer.separate_cover:
        page = viewer[len(viewer) - 1]
        scale = 600 / max(page.get_size())
        darkest, _ = page.render(scale=scale).to_pil().convert("L").getextrema()
        if darkest < 250:
            message = f"{printer.name} wants the last page blank"
            remedy = "end with a page that has nothing on it, not even its number"
            yield Finding("pages", message, remedy, (len(viewer),))


def check_safe_area(
    pdf: pikepdf.Pdf, viewer: Any, printer: Printer, form: Form
) -> Iterator[Finding]:
    """One finding for each margin that is broken, quoting the text that comes nearest the cut."""
    intrusions: dict[tuple[str, float], dict[int, tuple[float, str]]] = {}
    for number, page, spine in numbered_pages(pdf):
        trim, shown = page_trim(page, spine, printer, form), bleed_of(page)
        margins = [press_margin(printer.safe_margin, trim.size)] * len(EDGES)
        if form == "book":
            margins[bound_edge(page, spine)] += printer.gutter
        drawn = viewer[number - 1]
        letters = drawn.get_textpage()
        for index in range(letters.count_rects()):
            run = Rect(*letters.get_rect(index))
            for edge, gap in enumerate(run.gaps_to(trim)):
                if gap >= margins[edge] - OVERHANG or _is_slug(run, shown, page):
                    continue
                if words := " ".join(letters.get_text_bounded(*run).split()):
                    found = intrusions.setdefault((_edge_name(page, edge), margins[edge]), {})
                    found[number] = min(found.get(number, (gap, words)), (gap, words))
        drawn.close()
    for (name, margin), found in intrusions.items():
        worst = min(found, key=found.__getitem__)
        gap, words = found[worst]
        quote = words if len(words) <= QUOTED_LETTERS else words[:QUOTED_LETTERS] + "…"
        place = f"is {measure(gap)} from" if gap > 0 else "runs over"
        on_page = f" on page {worst}" if len(found) > 1 else ""
        yield Finding(
            "safe area",
            f"text is outside the safe area: “{quote}”{on_page} {place} the {name} edge",
            f"widen the margin, to keep text {measure(margin)} from that edge",
            tuple(found),
        )


def _is_slug(run: Rect, shown: Rect, page: pikepdf.Page) -> bool:
    """Whether text is a note among the crop marks: on the sheet, but wholly beyond the bleed."""
    on_sheet = min(run.gaps_to(Rect.of(page.mediabox))) >= 0
    return on_sheet and run.within(shown).size.portrait.width <= 0


def check_annotations(pdf: pikepdf.Pdf) -> Iterator[Finding]:
    for number, page in enumerate(pdf.pages, 1):
        for annotation in page.obj.get(Name.Annots, pikepdf.Array()).as_list():
            kind = annotation.get(Name.Subtype) if annotation is not None else Name.Popup
            if kind == Name.Link:
                remedy = "export without links; some printers refuse them"
                yield Finding("annotations", "there are links", remedy, (number,), is_error=False)
            elif kind not in (Name.Popup, Name.PrinterMark, Name.TrapNet):
                what = "form fields" if kind == Name.Widget else "comments"
                message = f"there are {what}, which may or may not be printed"
                yield Finding("annotations", message, "flatten or remove them", (number,))
