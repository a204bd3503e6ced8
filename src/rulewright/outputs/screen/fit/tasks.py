"""The two steps of fitting a panel, as tasks for the layout pool: plan it, then print it level."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any

from rulewright.outputs.screen.fit.distribute import PanelBlocks, distribute
from rulewright.outputs.screen.fit.heights import BlockHeights
from rulewright.outputs.screen.fit.items import make_item
from rulewright.outputs.screen.fit.levelling import (
    LEAST_PADDING,
    BlockPlace,
    Region,
    StretchRegion,
    fullness,
    level,
    unevenness,
)
from rulewright.outputs.screen.fit.overflow import fits, spill
from rulewright.outputs.screen.fit.packing import GAP
from rulewright.outputs.screen.fit.planning import in_reading_order, plan_at_size, plan_panel
from rulewright.outputs.screen.fit.plans import PanelPlan, PanelRoom
from rulewright.outputs.screen.fit.remedies import Summaries, remedies
from rulewright.outputs.screen.fit.settings import BlockSummary, FitLimits
from rulewright.outputs.screen.fit.stats import PanelStats
from rulewright.sources.cache import key_of
from rulewright.typeset.measurements import Extent, Measurement
from rulewright.typeset.parts import Part, Typeset
from rulewright.typeset.variables import BLOCK_ID_PREFIX, with_variables

SPACING = {
    "row-padding": (0.075, 0.5, "em"),
    "paragraph-padding": (0.03, 0.3, "em"),
    "leading": (1.201, 0.18, ""),
}
"""The variables that `screen.css` spaces a block by: each one's value with no extra padding, its
growth for each em of that, and its unit. Paragraphs move apart more than their lines do. The
leading is an odd number so that it cannot be mistaken for a line height that a style has fixed."""
STRETCH_RATES = {name: rate for name, (_, rate, _) in SPACING.items()}
MEASURED_NOTE_SIZE = 0.9995
"""Notes are measured as large as they can be, in em, less just enough to tell them from text."""
REMEDY_ALLOWANCE = 1.015
"""A remedy is offered only if it would fit blocks that were this many times as large."""
SLACK = 0.3
"""In points: an overflow too small to matter."""
TOLERANCES = (1.0, 2.0, 2.0)
"""In points, for each attempt: a panel is done once every block is this near its planned height."""


@dataclass(frozen=True)
class PlanningTask:
    """Measures blocks and plans their panels. Its result has facts and no pages."""

    part: Part
    summaries: tuple[BlockSummary, ...]
    page_width: float
    margin: float
    foot: float
    """From the top of the page to the lowest that a block may reach. Lengths are in points."""
    limits: FitLimits
    panels: int | None = 1
    """None for as few as hold the blocks."""
    allowance: float = 1.0
    """Blocks are taken to be this many times as large, after a plan has proved too tight."""
    shared_size: float | None = None
    """The type size to use, where the blocks can be fitted in it."""

    def key(self) -> str:
        return key_of("planning", self.part.key(), repr(replace(self, part=None)))  # type: ignore[arg-type]

    def run(self) -> Typeset:
        from rulewright.typeset.galley.measure import measuring

        small = MEASURED_NOTE_SIZE * self.limits.smallest_type
        variables = _spacing(0.0) | {"width": "auto", "small": f"{small}pt"}
        part = with_variables(self.part, lambda _: variables)
        with measuring(part, BLOCK_ID_PREFIX, STRETCH_RATES) as document:
            top = document.top_of("_frame", self.page_width)
            heights = {index: BlockHeights(document.measurer(index)) for index in document.blocks}
            width, height = self.page_width - 2 * self.margin, max(1.0, self.foot - top)
            facts = self._plan(_MeasuredBlocks(heights, width, height))
        return Typeset([], 0, {}, facts={"top": top, **facts})

    def _plan(self, measured: _MeasuredBlocks) -> dict[str, Any]:
        items = measured.items(self.summaries, self.allowance)
        room = measured.room(self.limits, self.allowance)
        if self.panels == 1:
            panels = [(items, self._at_shared_size(items, room) or plan_panel(items, room))]
        else:
            dealt = distribute(items, room, self.panels)
            panels = [
                (own, plan and (self._at_shared_size(own, room) or plan)) for own, plan in dealt
            ]
        facts = {
            "smallest_type": room.limits.smallest_type,
            "with_notes": [n for n, block in measured.heights.items() if block.smallest_text < 1],
            "panels": [_outcome(blocks, plan, room) for blocks, plan in panels],
        }
        if not all(plan for _, plan in panels):
            attempt = partial(measured.panels_needed, self.allowance * REMEDY_ALLOWANCE)
            facts["remedies"] = list(remedies(self.summaries, self.limits, self.panels, attempt))
        return facts

    def _at_shared_size(self, blocks: PanelBlocks, room: PanelRoom) -> PanelPlan | None:
        return plan_at_size(blocks, room, self.shared_size) if self.shared_size else None


@dataclass(frozen=True)
class _MeasuredBlocks:
    """A panel's blocks and the room for them, ready to be planned under any settings."""

    heights: Mapping[int, BlockHeights]
    width: float
    height: float

    def room(self, limits: FitLimits, allowance: float) -> PanelRoom:
        # Where a style makes some text smaller than the body's, the body must be larger.
        smallest = min(block.smallest_text for block in self.heights.values())
        floor = limits.smallest_type / (smallest if 0 < smallest < 0.999 else 1)
        limits = replace(limits, smallest_type=floor, largest_type=max(floor, limits.largest_type))
        return PanelRoom(self.width, self.height / allowance, limits)

    def items(self, summaries: Summaries, allowance: float) -> PanelBlocks:
        return tuple(make_item(summary, self.heights, allowance) for summary in summaries)

    def panels_needed(
        self, allowance: float, summaries: Summaries, limits: FitLimits, count: int | None
    ) -> int | None:
        room, items = self.room(limits, allowance), self.items(summaries, allowance)
        if count == 1:
            if limits.reorder:
                return 1 if plan_panel(items, room) else None
            return 1 if fits(in_reading_order(items), room) else None
        panels = distribute(items, room, count)
        return len(panels) if all(plan for _, plan in panels) else None


def _outcome(blocks: PanelBlocks, plan: PanelPlan | None, room: PanelRoom) -> dict[str, Any]:
    if plan:
        return {"plans": [asdict(plan)], "loose": [], "overflows": []}
    return asdict(spill(blocks, room))


@dataclass(frozen=True)
class LevellingTask:
    """Prints one planned panel, with the padding that makes its columns end level.

    If the blocks turn out too large for it, the result has no pages.
    """

    part: Part
    size: float
    region: Region
    extents: tuple[Extent, ...]
    changed: tuple[int, ...]
    """The blocks that are printed otherwise than they were measured, such as folded tables."""
    height: float
    """Of the room for blocks, in points."""

    def key(self) -> str:
        return key_of("levelling", self.part.key(), repr(replace(self, part=None)))  # type: ignore[arg-type]

    def run(self) -> Typeset:
        from rulewright.typeset.galley.layout import lay_out
        from rulewright.typeset.galley.measure import read_printed_blocks

        height, slack = self.height / self.size, SLACK / self.size
        extents = self._corrected_extents()
        for tolerance in TOLERANCES:
            if StretchRegion(self.region, extents).at(LEAST_PADDING) > height + slack:
                return Typeset([], 0, {})
            places = level(self.region, extents, height)
            layout = lay_out(self._placed(places))
            printed = read_printed_blocks(layout, BLOCK_ID_PREFIX, STRETCH_RATES)
            if any(block.overrun > slack for block in printed.values()):
                return Typeset([], 0, {})
            extents = [_unpadded(printed[place.block], place) for place in places]
            real = [place._replace(height=printed[place.block].extent.height) for place in places]
            errors = [r.height - place.height for r, place in zip(real, places, strict=True)]
            is_inside = all(place.y + place.height <= height + 3 * slack for place in real)
            if is_inside and self.size * max(map(abs, errors)) <= tolerance:
                break
        if not is_inside or max(errors) > GAP / 2:
            return Typeset([], 0, {})
        typeset = layout.write()
        return replace(typeset, facts={**typeset.facts, **asdict(self._stats(real, printed))})

    def _corrected_extents(self) -> list[Extent]:
        """Measuring the changed blocks alone is quicker than laying the page out once more."""
        from rulewright.typeset.galley.measure import measuring

        extents = list(self.extents)
        if self.changed:
            places = level(self.region, extents, self.height / self.size)
            with measuring(self._placed(places), BLOCK_ID_PREFIX, STRETCH_RATES) as document:
                for n in self.changed:
                    extents[n] = _unpadded(document.measurer(n).measure(places[n].width), places[n])
        return extents

    def _placed(self, places: Sequence[BlockPlace]) -> Part:
        def variables(block: int) -> dict[str, str]:
            place = places[block]
            lengths = {"left": place.x, "top": place.y, "width": place.width}
            return _spacing(place.padding) | {name: f"{n:.4f}em" for name, n in lengths.items()}

        return with_variables(self.part, variables)

    def _stats(self, places: list[BlockPlace], printed: Mapping[int, Measurement]) -> PanelStats:
        smallest = min(min(b.smallest_text, b.smallest_label) for b in printed.values())
        full = fullness(places, self.region.width, self.height / self.size)
        return PanelStats(
            type_size=round(self.size, 2),
            smallest_type=round(self.size * smallest, 2),
            fullness=round(min(1.0, full), 3),
            unevenness=round(self.size * unevenness(places), 1),
        )


def _spacing(padding: float) -> dict[str, str]:
    return {
        name: f"{base + rate * padding:.5f}{unit}" for name, (base, rate, unit) in SPACING.items()
    }


def _unpadded(measured: Measurement, place: BlockPlace) -> Extent:
    """A block's extent with the extra padding of its place taken off again."""
    return Extent(measured.extent.at(-place.padding), measured.extent.stretch)
