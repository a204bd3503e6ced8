"""Sets a zine's text: run on in one type size, or with each chapter fitted to pages of its own."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil

from rulewright.outputs.book.allotting import NARROWEST_FITTED_COLUMN, Allotter
from rulewright.outputs.book.excess import cut_hint, excess_pages, plate_pages
from rulewright.outputs.book.page_count import FitPages
from rulewright.outputs.book.segment_parts import SegmentWriter
from rulewright.outputs.book.segments import Segment, run_on, segments_of
from rulewright.outputs.book.volume import TITLE_PAGE_BADNESS, Compositor
from rulewright.project.edition import round_up
from rulewright.project.manifest import MiniZine, Zine
from rulewright.project.printing import PAGES_PER_SHEET
from rulewright.typeset.density import Density
from rulewright.typeset.fitting import SMALLEST_TYPE, TypeRange
from rulewright.typeset.makeup.book import BookSection
from rulewright.typeset.parts import Part, Typeset

CONTENTS_FROM = 16
"""A zine of so many pages lists its chapters, if it has a page to spare."""
FULLNESS = 0.85
"""The share of its pages that text should take, where parts of it must end with a page."""
TYPE_STEP = 0.5
"""In points."""


def run_on_in(
    compositor: Compositor, zine: Zine | MiniZine, pages: int, covers: Sequence[Part]
) -> list[BookSection]:
    """The text in the largest type that keeps the zine to these pages, whatever is marked."""
    job, design = compositor.job, compositor.design
    contents = _contents(compositor, zine.contents if isinstance(zine, Zine) else 0)
    front = [BookSection(typeset, "") for typeset in job.lay_out(contents)]
    before = sum(section.typeset.page_count for section in front)
    room = pages - len(covers) - before
    smallest, largest = sorted((zine.smallest_type, zine.largest_type))
    is_verso = (bool(covers) + before) % 2 == 1
    part = SegmentWriter(compositor).whole()
    text = FitPages(part, max(1, room), smallest * design.reduction, largest, is_verso)
    [body, *_] = job.try_out([text, *covers])
    is_narrow = design.column < NARROWEST_FITTED_COLUMN * body.facts["type_size"]
    if is_narrow and design.columns > 1 and _may_change_columns(compositor, zine):
        wider = replace(compositor, design=replace(design, columns=design.columns - 1))
        other = replace(text, part=SegmentWriter(wider).whole())
        text = other if job.try_out([other])[0].page_count <= room else text
    [body] = job.lay_out([text])
    if body.page_count > room:
        facts = body.facts
        _report_excess(compositor, zine, pages, room, facts["extent"], facts["fits_at"])
    return [*front, BookSection(body, "")]


def _may_change_columns(compositor: Compositor, zine: Zine | MiniZine) -> bool:
    return isinstance(zine, Zine) and not (zine.columns or compositor.job.request.columns)


def zine_text(
    compositor: Compositor, zine: Zine, covers: Sequence[Part]
) -> tuple[list[BookSection], bool]:
    """The pages between the covers, and whether the credits are among them."""
    apart = [each for chapter in compositor.chapters for each in segments_of(chapter)]
    if not zine.pages:
        sizes = TypeRange.around(compositor.design.type_size, zine.smallest_type, None)
        allotter = Allotter(SegmentWriter(compositor), sizes, zine.layout == "spreads")
        segments = apart if zine.layout == "spreads" else run_on(apart)
        return _sections(compositor, allotter, segments or [Segment(())], covers[:1], zine.contents)
    # What is marked in an abridgement was written to fit the handbook's pages.
    is_abridgement = compositor.job.book.manifest.outputs.handbook and zine.chapters
    if apart and (zine.layout or not is_abridgement):
        fitted = _fitted(compositor, zine, zine.pages, apart, covers)
        if fitted:
            return fitted
    return run_on_in(compositor, zine, zine.pages, covers), False


def _fitted(
    compositor: Compositor, zine: Zine, pages: int, apart: list[Segment], covers: Sequence[Part]
) -> tuple[list[BookSection], bool] | None:
    """In whole pages that add up to the zine's. `None` if the text may as well run on."""
    is_bound = zine.layout == "spreads" or any(segment.pages for segment in apart)
    room, last = pages - len(covers), pages - len(covers[1:])
    may_part = zine.layout != "flow" and 1 < len(apart) <= room
    if not (is_bound or may_part):
        return None
    natural = _natural(compositor, apart)
    spare = room - sum(s.pages or t.page_count for s, t in zip(apart, natural, strict=True))
    ways = [apart] if zine.layout == "spreads" or (may_part and spare >= 0) else []
    ways += [run_on(apart)] if is_bound and zine.layout != "spreads" else []
    excess = 0
    for segments in ways:
        depth = zine.contents
        if depth is None and segments is apart and pages >= CONTENTS_FROM and spare > 0:
            depth = _depth_for_a_page(compositor)
        front = [*covers[:1], *_contents(compositor, depth)]
        size = _filling_size(compositor, apart, natural, room - bool(depth))
        for allotter in _allotters(compositor, zine, size, last, has_contents=bool(depth)):
            if (excess := allotter.pages_taken(segments, front) - last) <= 0:
                return _sections(compositor, allotter, segments, covers[:1], depth)
    if not is_bound or compositor.job.is_restyled:
        return None
    _report_excess(compositor, zine, pages, room, room + excess, None)
    return _sections(compositor, allotter, segments, covers[:1], depth)


def _allotters(
    compositor: Compositor, zine: Zine, size: float, last_page: int, has_contents: bool
) -> Iterator[Allotter]:
    """For ever smaller type. Each lets a chapter's differ only a little from its neighbours'."""
    least, largest = sorted((zine.smallest_type, zine.largest_type))
    smallest = round(least * compositor.design.reduction, 1)
    size = max(smallest, min(size, largest))
    for steps in range(ceil((size - smallest) / TYPE_STEP) + 1):
        usual = max(smallest, size - steps * TYPE_STEP)
        near = TypeRange.around(usual, None, None)
        sizes = TypeRange(
            max(smallest, min(near.smallest, usual - 1)), usual, min(largest, near.largest)
        )
        sized = replace(
            compositor,
            design=replace(compositor.design, type_size=usual),
            density=Density(smallest_type=min(smallest, SMALLEST_TYPE)),
        )
        yield Allotter(
            SegmentWriter(sized),
            sizes,
            in_spreads=True,
            first_filler_badness=TITLE_PAGE_BADNESS if has_contents else None,
            last_page=last_page,
            smallest_marked=min(least, usual),
        )


def _natural(compositor: Compositor, segments: Sequence[Segment]) -> list[Typeset]:
    writer = SegmentWriter(compositor)
    return compositor.job.try_out([writer.part(segment, 1) for segment in segments])


def _filling_size(
    compositor: Compositor,
    segments: Sequence[Segment],
    natural: Sequence[Typeset],
    room: int,
) -> float:
    """Roughly, the type size at which the text that is not marked fills the pages left to it."""
    design = compositor.design
    free = [(s, t) for s, t in zip(segments, natural, strict=True) if not s.pages]
    plates = sum(plate_pages(segment.chapters[0].body) for segment, _ in free)
    extent = sum(typeset.facts.get("extent", typeset.page_count) for _, typeset in free) - plates
    left = room - plates - sum(segment.pages or 0 for segment in segments)
    if extent <= 0 or left <= 0:
        return design.type_size
    size = design.type_size * (FULLNESS * left / extent) ** 0.6
    readable = max(design.type_size, design.column / NARROWEST_FITTED_COLUMN)
    return float(round(min(size, readable) / TYPE_STEP) * TYPE_STEP)


def _depth_for_a_page(compositor: Compositor) -> int:
    [contents] = compositor.job.try_out([compositor.contents(2)])
    return 2 if contents.page_count == 1 else 1


def _contents(compositor: Compositor, depth: int | None) -> list[Part]:
    return [compositor.contents(depth)] if depth else []


def _sections(
    compositor: Compositor,
    allotter: Allotter,
    segments: Sequence[Segment],
    cover: Sequence[Part],
    depth: int | None,
) -> tuple[list[BookSection], bool]:
    """If the first chapter needs a page before it, the credits take one ahead of the contents."""
    front, text = allotter.lay_out(segments, [*cover, *_contents(compositor, depth)])
    inside = [BookSection(typeset, "") for typeset in front[len(cover) :]]
    has_credits = bool(depth) and text[0][0]
    if has_credits:
        [page] = compositor.job.lay_out([compositor.cover_part("credits")])
        inside.insert(0, BookSection(page))
    for position, (has_filler, typeset) in enumerate(text):
        needs_notes = has_filler and not (has_credits and not position)
        inside += [*compositor.fillers("notes", int(needs_notes)), BookSection(typeset, "")]
    return inside, has_credits


def _report_excess(
    compositor: Compositor,
    zine: Zine | MiniZine,
    pages: int,
    room: int,
    extent: float,
    fits_at: float | None,
) -> None:
    remedies = [cut_hint(compositor.chapters, extent, room)]
    size = round(min(zine.smallest_type, zine.largest_type) * compositor.design.reduction, 1)
    if isinstance(zine, Zine):
        enough = round_up(ceil(extent) + pages - room, PAGES_PER_SHEET)
        remedies.append(f"set `pages: {enough}`")
    if fits_at:
        remedies.append(f"set `smallest_type: {fits_at:g}pt`")
    compositor.job.report.error(
        f"the {compositor.kind} is {excess_pages(extent, room)} pages too long for {pages}, "
        f"even in {size:g} pt type",
        zine.origin,
        "; or ".join(remedies),
    )
