"""Finds the changes of setting that would let a panel's blocks fit, by trying each."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import replace
from math import ceil

from rulewright.outputs.screen.fit.settings import BlockSummary, FitLimits

SMALLEST_SUGGESTED_TYPE, SUGGESTION_STEP = 6.0, 0.5

Summaries = tuple[BlockSummary, ...]
PanelsNeeded = Callable[[Summaries, FitLimits, int | None], int | None]
"""Tries blocks on so many panels, or on as few as will do. Returns None if they do not fit."""


def remedies(
    summaries: Summaries, limits: FitLimits, panels: int | None, attempt: PanelsNeeded
) -> Iterator[str]:
    """Yield clauses for a hint. Each names a change that by itself lets all the blocks fit."""
    if panels not in (1, None) and (enough := attempt(summaries, limits, None)):
        yield f"set `panels: {enough}`"
    free = _changed(summaries, lambda summary: replace(summary, span=None))
    fixed = [*["`columns`"] * bool(limits.columns), *["each `span`"] * (free != summaries)]
    if fixed and attempt(free, replace(limits, columns=None), panels):
        yield f"remove {' and '.join(fixed)}"
    folding = _changed(
        summaries, lambda summary: replace(summary, may_fold=summary.kind == "table")
    )
    if folding != summaries and attempt(folding, limits, panels):
        yield "remove each `fold`"
    may_reorder = not limits.reorder and len(summaries) > 2
    if may_reorder and attempt(summaries, replace(limits, reorder=True), panels):
        yield "set `reorder: true`"
    steps = ceil((limits.smallest_type - SMALLEST_SUGGESTED_TYPE) / SUGGESTION_STEP)
    sizes = [SMALLEST_SUGGESTED_TYPE + SUGGESTION_STEP * step for step in reversed(range(steps))]

    def fits(size: float) -> bool:
        return bool(attempt(summaries, replace(limits, smallest_type=size), panels))

    if (first := bisect_left(sizes, True, key=fits)) < len(sizes):
        yield f"set `smallest_type: {sizes[first]:g}pt`"


def _changed(summaries: Summaries, change: Callable[[BlockSummary], BlockSummary]) -> Summaries:
    return tuple(
        replace(change(each), members=_changed(each.members, change)) for each in summaries
    )
