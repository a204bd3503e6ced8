"""What is printed inside the covers, and the pages that bring the back cover to its place."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from math import lcm
from typing import TYPE_CHECKING

from rulewright.document.manuscript import Chapter
from rulewright.document.nodes import Content, Node, rewrite, with_attributes
from rulewright.outputs.artifact import Artifact
from rulewright.outputs.book.excess import cut_hint, excess_pages
from rulewright.outputs.book.segment_parts import SegmentWriter
from rulewright.outputs.book.spot_art import allowed_hole
from rulewright.outputs.book.volume import Compositor
from rulewright.outputs.job import Job
from rulewright.project.printing import PAGES_PER_SHEET
from rulewright.typeset.density import PageQuota
from rulewright.typeset.fitting import FitSection, TypeRange
from rulewright.typeset.makeup.book import BookSection, page_count

if TYPE_CHECKING:
    import pikepdf

SMALLEST_TYPE, GREATEST_GROWTH = 7.0, 1.15


def inside_cover(compositor: Compositor, chapters: Sequence[Chapter]) -> list[BookSection]:
    """One page with no running head or folio, or none if there are no `chapters`."""
    if not chapters:
        return []
    job, first = compositor.job, chapters[0]
    chapters = [replace(each, body=rewrite(each.body, _in_the_text)) for each in chapters]
    # A zine's chapters have small titles, and run on.
    compact = replace(compositor, kind="zine inside-cover", chapters=chapters)
    if first.is_picture:
        [picture] = first.body
        part = compact.part("inside cover", "inside-picture", id=first.id, picture=picture)
        return [BookSection(page) for page in job.lay_out([part])]
    design = compositor.design
    usual = design.type_size
    sizes = TypeRange(min(usual, SMALLEST_TYPE), usual, usual * GREATEST_GROWTH)
    text, quota = SegmentWriter(compact).whole(), PageQuota(1, allowed_hole(job, len(chapters)))
    fitted = FitSection((text,), (design.columns,), quota, sizes, reduction=design.reduction)
    [page] = job.lay_out([fitted])
    if page.page_count > 1:
        extent = page.facts["extent"]
        message = f"this is {excess_pages(extent, 1)} pages too long for the inside of a cover"
        job.report.error(message, first.span, cut_hint(chapters, extent, 1))
    return [BookSection(page)]


def _in_the_text(node: Node) -> Content | None:
    """A picture that asks for a page of its own takes what room the text leaves on this one."""
    if "is-plate" not in node.classes:
        return None
    changes = {
        "class": " ".join(["is-fill", *(n for n in node.classes if n == "map")]),
        "data-place": "fill",
        "data-bleed": None,
    }
    return (with_attributes(node, changes),)


def closing_pages(
    compositor: Compositor, before: Sequence[BookSection], has_back: bool
) -> list[BookSection]:
    """Pages for notes, as many as the binding needs; the inside back cover; and the back."""
    job, edition = compositor.job, compositor.job.edition
    last = inside_cover(compositor, job.manuscript.inside_back)
    if last and has_back:
        # The two must be one leaf, and a booklet's blank pages must not come between them.
        leaf = PAGES_PER_SHEET if job.handbook.booklet else 2
        edition = replace(edition, page_multiple=lcm(edition.page_multiple, leaf))
    count = page_count([*before, *last]) + has_back
    spare = edition.padded_count(count) - count - edition.last_page_blank
    pages = [*compositor.fillers("notes", spare), *last]
    pages += compositor.fillers("unprinted", int(edition.last_page_blank))
    if has_back:
        [back] = job.lay_out([compositor.cover_part("back-cover")])
        pages.append(BookSection(back, is_cover=True))
    return pages


def press_files(job: Job, book: pikepdf.Pdf, spine: float) -> list[Artifact]:
    """`cover-inside-press.pdf`, for a printer who prints both sides of a separate cover.

    Many do not, so the same pages stay in the book, where references lead to them.
    """
    from rulewright.pdf.impose.inside_covers import impose_inside_covers

    manuscript, edition = job.manuscript, job.edition
    if not (manuscript.inside_front or manuscript.inside_back) or not edition.separate_cover:
        return []
    front = book.pages[1] if manuscript.inside_front else None
    back = book.pages[-1 - edition.last_page_blank] if manuscript.inside_back else None
    return [job.finish("cover-inside", impose_inside_covers(book, front, back, spine))]
