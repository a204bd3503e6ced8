"""Lays a book's segments out, each on the side and in the number of pages that suit the whole.

What a segment could do is first estimated. Each round lays out what the best plan asks for and
learns what that really costs, until the plan no longer changes.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import ceil
from typing import Literal

from rulewright.document.nodes import Footnote, find
from rulewright.document.passes.placing import differs_by_side
from rulewright.outputs.book.excess import cut_hint, excess_pages, page_takers, plate_pages
from rulewright.outputs.book.segment_parts import SegmentWriter
from rulewright.outputs.book.segments import Segment
from rulewright.outputs.book.spot_art import allowed_hole
from rulewright.typeset.batches import WholePart
from rulewright.typeset.density import PageQuota
from rulewright.typeset.fitting import FitSection, TypeRange
from rulewright.typeset.makeup.plan import Allotment, Need, allot_pages
from rulewright.typeset.parts import Part, Task, Typeset

LONGEST_FITTED = 12
"""In pages. A longer chapter keeps the usual type, and is only spread over one more page."""
MOST_SQUEEZE, MOST_STRETCH = 1.55, 1.3
"""How far the room that a text takes can be changed."""
TOLERATED = 250
"""A layout that proves no worse than this is kept, and no other plan is tried for its sake."""
SPLIT_TOPIC = 600
"""The badness of three pages or more for a chapter that might be one spread."""
NARROWEST_FITTED_COLUMN, WIDEST_FITTED_COLUMN = 16, 42
"""In em."""


@dataclass(frozen=True)
class Allotter:
    writer: SegmentWriter
    sizes: TypeRange
    in_spreads: bool = False
    chapters_start: Literal["recto", "verso"] | None = None
    first_filler_badness: float | None = None
    """Of the page that may go before the first segment, if that need not be blank."""
    last_page: int | None = None
    """Where the last segment should end, in a book that has a set number of pages."""
    smallest_marked: float | None = None
    """The smallest type for a `.page` or a `.spread`, if it is not that of `sizes`."""

    def lay_out(
        self,
        segments: Sequence[Segment],
        front: Sequence[Part],
        extra: Sequence[Part] = (),
        other_pages: int = 0,
    ) -> tuple[list[Typeset], list[tuple[bool, Typeset]]]:
        """The `front` parts, and each segment with whether it needs a page before it.

        `extra` parts are only laid out beside them, to be found in the cache later.
        `other_pages` come before the segments too.
        """
        compositor = self.writer.compositor
        opening, states, plan = self._settled(segments, front, extra, other_pages)
        finished = [state.finished(each) for state, each in zip(states, plan, strict=True)]
        tasks = [*map(WholePart, front), *(task for task, _ in finished)]
        typesets = compositor.job.reported(tasks, [*opening, *(each for _, each in finished)])
        fillers = (allotment.has_filler for allotment in plan)
        return typesets[: len(front)], list(zip(fillers, typesets[len(front) :], strict=True))

    def pages_taken(self, segments: Sequence[Segment], front: Sequence[Part]) -> int:
        """How many pages `lay_out` would make. It reports nothing."""
        opening, _, plan = self._settled(segments, front, (), 0)
        return sum(t.page_count for t in opening) + sum(a.has_filler + a.pages for a in plan)

    def _settled(
        self,
        segments: Sequence[Segment],
        front: Sequence[Part],
        extra: Sequence[Part],
        other_pages: int,
    ) -> tuple[list[Typeset], list[_State], list[Allotment]]:
        compositor = self.writer.compositor
        states = list(map(_State, [self] * len(segments), segments, _first_notes(segments)))
        plan = [state.first_guess for state in states]
        opening: list[Typeset] | None = None
        while True:
            pairs = [(s, a) for s, a in zip(states, plan, strict=True) if s.result(a) is None]
            others = [] if opening is not None else [*front, *extra]
            if opening is not None and not pairs:
                break
            results = compositor.job.try_out([*(s.task(a) for s, a in pairs), *others])
            for (state, allotment), typeset in zip(pairs, results, strict=False):
                state.learn(allotment, typeset)
            opening = results[len(pairs) :][: len(front)] if opening is None else opening
            if compositor.job.is_restyled and any(state.is_overfull for state in states):
                freed = [
                    replace(s.segment, pages=None) if s.is_overfull else s.segment for s in states
                ]
                return self._settled(freed, front, extra, other_pages)
            first_page = 1 + other_pages + sum(t.page_count for t in opening)
            plan = allot_pages(self._needs(states), first_page, self.last_page)
        return opening, states, plan

    def _needs(self, states: Sequence[_State]) -> list[Need]:
        needs = [state.need() for state in states]
        if needs and self.first_filler_badness is not None:
            needs[0] = replace(needs[0], filler_badness=self.first_filler_badness)
        return needs


def _first_notes(segments: Sequence[Segment]) -> list[int]:
    """A chapter's footnotes are numbered on through its segments."""
    firsts, number = [], 1
    for segment in segments:
        firsts.append(number := 1 if segment.opens or segment.notes else number)
        number += sum(1 for chapter in segment.chapters for _ in find(chapter.body, Footnote))
    return firsts


_Choice = tuple[bool, int | None]
"""Whether a segment starts on a verso, if that matters to it, and its pages if they are set."""


@dataclass
class _State:
    """What is known of one segment."""

    allotter: Allotter
    segment: Segment
    first_note: int
    _results: dict[_Choice, Typeset] = field(default_factory=dict)

    @cached_property
    def _allowed_hole(self) -> float:
        compositor = self.allotter.writer.compositor
        return allowed_hole(compositor.job, len(compositor.chapters))

    @property
    def _sizes(self) -> TypeRange:
        sizes, smallest = self.allotter.sizes, self.allotter.smallest_marked
        return replace(sizes, smallest=smallest) if smallest and self.segment.pages else sizes

    @cached_property
    def _has_sides(self) -> bool:
        return any(differs_by_side(chapter.body) for chapter in self.segment.chapters)

    @cached_property
    def _part(self) -> Part:
        return self.allotter.writer.part(self.segment, self.first_note)

    @property
    def is_overfull(self) -> bool:
        """Whether it is marked to fill pages that it has been found not to fit."""
        results = self._results.values() if self.segment.pages else ()
        return any(typeset.facts["badness"] is None for typeset in results)

    @property
    def first_guess(self) -> Allotment:
        """No pages stands for as many as it takes."""
        is_verso = self.segment.pages == 2 or self.allotter.chapters_start == "verso"
        return Allotment(False, is_verso, self.segment.pages or 0)

    def _natural(self, is_verso: bool) -> Typeset | None:
        """As it falls at the usual density; from the other side if this one is not known yet."""
        return self._results.get((is_verso, None)) or self._results.get((not is_verso, None))

    def _choice(self, allotment: Allotment) -> _Choice:
        is_verso, pages = allotment.starts_on_verso and self._has_sides, allotment.pages
        if self.segment.pages:
            return is_verso, pages
        natural = self._natural(is_verso)
        if not (self.allotter.in_spreads and natural):
            return is_verso, None
        is_as_it_falls = pages == natural.page_count and self._is_well_filled(natural)
        return is_verso, None if is_as_it_falls else pages

    def _is_well_filled(self, natural: Typeset) -> bool:
        is_full = natural.facts["largest_hole"] <= self._allowed_hole
        return natural.page_count > LONGEST_FITTED or (is_full and not natural.facts["splits"])

    def result(self, allotment: Allotment) -> Typeset | None:
        return self._results.get(self._choice(allotment))

    def learn(self, allotment: Allotment, typeset: Typeset) -> None:
        self._results[self._choice(allotment)] = typeset

    def task(self, allotment: Allotment) -> Task:
        is_verso, pages = self._choice(allotment)
        if pages is None:
            return WholePart(self._part, is_verso)
        quota, natural = PageQuota(pages, self._allowed_hole), self._natural(is_verso)
        if natural and natural.page_count > LONGEST_FITTED:
            return WholePart(self._part, is_verso, quota)
        extent = round(natural.facts["extent"], 2) if natural else None
        # A chapter that the author has not tied to its pages takes more of them instead.
        sizes, design = self._sizes, self.allotter.writer.compositor.design
        reduction = design.reduction if self.segment.pages else 1.0
        return FitSection(self._parts, self._columns, quota, sizes, is_verso, extent, reduction)

    @cached_property
    def _columns(self) -> tuple[int, ...]:
        """The usual number, and then each other that reads well on this paper."""
        design = self.allotter.writer.compositor.design
        ems = {n: replace(design, columns=n).column / design.type_size for n in (2, 1, 3)}
        others = (n for n in ems if NARROWEST_FITTED_COLUMN <= ems[n] <= WIDEST_FITTED_COLUMN)
        own = self.segment.columns
        return (own,) if own else tuple(dict.fromkeys([design.columns, *others]))

    @cached_property
    def _parts(self) -> tuple[Part, ...]:
        writer = self.allotter.writer
        return tuple(writer.part(self.segment, self.first_note, count) for count in self._columns)

    def need(self) -> Need:
        segment, allotter = self.segment, self.allotter
        start = allotter.chapters_start if segment.opens else None
        if segment.pages:
            only = {segment.pages: 0.0}
            return Need(only, only, "verso" if segment.pages == 2 else start)
        from_recto, from_verso = (self._options(side and self._has_sides) for side in (False, True))
        return Need(from_recto, from_verso, start, faces_itself=allotter.in_spreads)

    def _options(self, is_verso: bool) -> dict[int, float]:
        natural = self._natural(is_verso)
        assert natural
        count, extent = natural.page_count, natural.facts.get("extent")
        if not self.allotter.in_spreads or extent is None:
            return {count: 0.0}
        least = count if count > LONGEST_FITTED else max(1, ceil(extent / MOST_SQUEEZE))
        options = {}
        for pages in range(least, count + 2):
            fullness = extent / pages
            hole = max(0.0, 1 - fullness * MOST_STRETCH - self._allowed_hole)
            flaws = pages * (300 + 1500 * hole) * (hole > 0)
            if tried := self._results.get((is_verso, pages)):
                if (flaws := tried.facts["badness"]) is None:
                    continue
                flaws *= flaws > TOLERATED
            squeeze = max(0.0, fullness - 1) * (pages if pages > 2 else 1)
            options[pages] = flaws + 150 * (squeeze + max(0.0, 1 - fullness) * pages)
            options[pages] += SPLIT_TOPIC * (least <= 2 < pages)
        return options

    def finished(self, allotment: Allotment) -> tuple[Task, Typeset]:
        typeset, pages = self.result(allotment), self.segment.pages
        assert typeset
        if pages and typeset.facts["badness"] is None:
            self._report_excess(typeset.facts["extent"], pages)
        return self.task(allotment), typeset

    def _report_excess(self, extent: float, pages: int) -> None:
        segment, body = self.segment, self.segment.chapters[0].body
        room, mark = ("a spread", ".spread") if pages == 2 else ("one page", ".page")
        if len(takers := page_takers(body)) >= pages:
            problem = f"takes {len(takers) + 1} pages or more, so no cut would fit it to {room}"
            remedy = f"take out {' and '.join(dict.fromkeys(takers))}"
        else:
            problem = f"is {excess_pages(extent, pages)} pages too long for {room}, "
            problem += f"even in {self._sizes.smallest:g} pt type"
            plates = plate_pages(body)
            remedy = cut_hint(segment.chapters, extent - plates, pages - plates)
        report = self.allotter.writer.compositor.job.report
        report.error(f"“{segment.title}” {problem}", segment.span, f"{remedy}; or remove `{mark}`")
