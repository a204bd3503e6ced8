"""The two steps of a fit, as work for the pool: plan from one measurement, then set level."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any

from rulewright.pdf.fit.block_forms import make_item
from rulewright.pdf.fit.dealing import Hand, deal
from rulewright.pdf.fit.gauge import Gauge
from rulewright.pdf.fit.levelling import (
    LEAST_AIR,
    Region,
    Slot,
    Spring,
    fullness,
    level,
    unevenness,
)
from rulewright.pdf.fit.misfits import fits, spill
from rulewright.pdf.fit.packing import GAP
from rulewright.pdf.fit.planning import Frame, Plan, in_place, plan_panel
from rulewright.pdf.fit.remedies import Outlines, remedies
from rulewright.pdf.fit.shapes import LEADING, LEADING_PER_AIR, PARAGRAPH_GIVE, Extent, Stack
from rulewright.pdf.fit.trials import Trial, try_layout
from rulewright.pdf.parts import Part, Typeset
from rulewright.render.screen.outline import Limits, Outline
from rulewright.sources.cache import key_of

ROW_PADDING, PARAGRAPH_PADDING = 0.075, 0.03
"""Above and below each with no air, in em."""
SURVEY_WIDTH = 150
"""In em: wider than any table that could fit a panel."""
REMEDY_ALLOWANCE = 1.015
"""A remedy is offered only if it leaves this much room for a plan's error."""
SLACK = 0.3
"""In points."""
TOLERANCES = (SLACK, 2.0, 2.0)
"""How far a block's height may be from its slot's, at each attempt, for that to be the last."""


def _variables(x: float, y: float, width: float, air: float) -> dict[str, str]:
    """What `screen.css` places and spaces a block by."""
    lengths = {
        "left": x,
        "top": y,
        "width": width,
        "row-padding": ROW_PADDING + air / 2,
        "paragraph-padding": PARAGRAPH_PADDING + PARAGRAPH_GIVE * air / 2,
    }
    leading = {"leading": f"{LEADING + LEADING_PER_AIR * air:.5f}"}
    return leading | {name: f"{length:.4f}em" for name, length in lengths.items()}


@dataclass(frozen=True)
class Planning:
    """Measures blocks and plans their panels. It makes no pages, only facts."""

    part: Part
    font: str
    outlines: tuple[Outline, ...]
    width: float
    height: float
    """From the top of the page to the foot of the frame. The title band takes some of it."""
    limits: Limits
    panels: int | None = 1
    """None for as few as hold the blocks."""
    allowance: float = 1.0
    """Over 1 after a plan has proved too hopeful."""

    def key(self) -> str:
        return key_of("planning", self.part.key(), repr(replace(self, part=None)))  # type: ignore[arg-type]

    def run(self) -> Typeset:
        trial = try_layout(self.part, self.font, lambda _: _variables(0, 0, SURVEY_WIDTH, 0))
        top = trial.layout.boxes["_frame"].y
        # Text that a style makes smaller than the body's raises the body's floor.
        smallest = min(1.0, *(block.smallest for block in trial.blocks.values()))
        shapes = {index: block.shape for index, block in trial.blocks.items()}
        measured = _Measured(
            shapes, self.width, max(1.0, self.height - top), smallest if 0 < smallest < 0.999 else 1
        )
        frame = measured.frame(self.limits, self.allowance)
        items = measured.items(self.outlines, self.allowance)
        if self.panels == 1:
            hands = [(items, plan_panel(items, frame))]
        else:
            hands = deal(items, frame, self.panels)
        facts = {
            "top": top,
            "floor": frame.limits.smallest_type,
            "panels": [_outcome(hand, plan, frame) for hand, plan in hands],
        }
        if not all(plan for _, plan in hands):
            attempt = partial(measured.panels_needed, self.allowance * REMEDY_ALLOWANCE)
            facts["remedies"] = list(remedies(self.outlines, self.limits, self.panels, attempt))
        return Typeset(b"", 0, {}, facts=facts)


@dataclass(frozen=True)
class _Measured:
    """A panel's blocks and the room for them, ready to be planned under any settings."""

    shapes: dict[int, Stack]
    width: float
    height: float
    smallest: float
    """The size of the smallest text, in em of the body's."""

    def frame(self, limits: Limits, allowance: float) -> Frame:
        floor = limits.smallest_type / self.smallest
        limits = replace(limits, smallest_type=floor, largest_type=max(floor, limits.largest_type))
        return Frame(self.width, self.height / allowance, limits)

    def items(self, outlines: Outlines, allowance: float) -> Hand:
        return tuple(make_item(outline, self.shapes, allowance) for outline in outlines)

    def panels_needed(
        self, allowance: float, outlines: Outlines, limits: Limits, panels: int | None
    ) -> int | None:
        frame, items = self.frame(limits, allowance), self.items(outlines, allowance)
        if panels == 1:
            found = plan_panel(items, frame) if limits.reorder else fits(in_place(items), frame)
            return 1 if found else None
        hands = deal(items, frame, panels)
        return len(hands) if all(plan for _, plan in hands) else None


def _outcome(hand: Hand, plan: Plan | None, frame: Frame) -> dict[str, Any]:
    if plan:
        return {"plans": [asdict(plan)], "loose": [], "misfits": []}
    return asdict(spill(hand, frame))


@dataclass(frozen=True)
class Levelling:
    """Sets one planned panel, correcting the plan by what the page shows.

    If the blocks turn out too large for it, the result has no pages.
    """

    part: Part
    font: str
    size: float
    region: Region
    extents: tuple[Extent, ...]
    height: float
    """Of the frame, in points."""

    def key(self) -> str:
        return key_of("levelling", self.part.key(), repr(replace(self, part=None)))  # type: ignore[arg-type]

    def run(self) -> Typeset:
        height, slack = self.height / self.size, SLACK / self.size
        extents: Sequence[Extent] = self.extents
        for tolerance in TOLERANCES:
            slots = level(self.region, extents, height)
            trial = self._try(slots)
            found = [trial.blocks[slot.block] for slot in slots]
            pairs = list(zip(slots, found, strict=True))
            extents = [_airless(slot, real.shape, real.height) for slot, real in pairs]
            too_tall = Spring(self.region, extents).at(LEAST_AIR) > height + slack
            if too_tall or any(real.overrun > slack for real in found):
                return Typeset(b"", 0, {})
            error = self.size * max(abs(real.height - slot.height) for slot, real in pairs)
            is_inside = all(slot.y + real.height <= height + 3 * slack for slot, real in pairs)
            if is_inside and error <= tolerance:
                break
        overlaps = any(real.height > slot.height + GAP / 2 for slot, real in pairs)
        if overlaps or not is_inside:
            return Typeset(b"", 0, {})
        placed = [slot._replace(height=real.height) for slot, real in pairs]
        gauge = Gauge(
            type_size=round(self.size, 2),
            smallest_type=round(self.size * min(1.0, *(real.smallest for real in found)), 2),
            fullness=round(min(1.0, fullness(placed, self.region.width, height)), 3),
            unevenness=round(self.size * unevenness(placed), 1),
        )
        typeset = trial.layout.write()
        return replace(typeset, facts={**typeset.facts, **asdict(gauge)})

    def _try(self, slots: Sequence[Slot]) -> Trial:
        variables = [_variables(slot.x, slot.y, slot.width, slot.air) for slot in slots]
        return try_layout(self.part, self.font, variables.__getitem__)


def _airless(slot: Slot, shape: Stack, height: float) -> Extent:
    """Of a block that came to `height` in this slot."""
    give = shape.extent(slot.width).give
    return Extent(height - give * slot.air, give)
