"""Finds the changes of setting that would let a panel's blocks fit, by trying each."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from math import ceil

from rulewright.render.screen.outline import Limits, Outline

SMALLEST_SUGGESTED_TYPE, SUGGESTION_STEP = 6.0, 0.5

Outlines = tuple[Outline, ...]
PanelsNeeded = Callable[[Outlines, Limits, int | None], int | None]
"""Tries blocks on so many panels, or on as few as will do. Returns None if they do not fit."""


def remedies(
    outlines: Outlines, limits: Limits, panels: int | None, attempt: PanelsNeeded
) -> Iterator[str]:
    """Each is a clause of a hint, and is enough by itself for all of the blocks."""
    if panels not in (1, None) and (enough := attempt(outlines, limits, None)):
        yield f"set `panels: {enough}`"
    free = _changed(outlines, lambda outline: replace(outline, span=None))
    fixed = [*["`columns`"] * bool(limits.columns), *["each `span`"] * (free != outlines)]
    if fixed and attempt(free, replace(limits, columns=None), panels):
        yield f"remove {' and '.join(fixed)}"
    folding = _changed(outlines, lambda outline: replace(outline, may_fold=outline.kind == "table"))
    if folding != outlines and attempt(folding, limits, panels):
        yield "remove each `fold`"
    may_reorder = not limits.reorder and len(outlines) > 2
    if may_reorder and attempt(outlines, replace(limits, reorder=True), panels):
        yield "set `reorder: true`"
    steps = ceil((limits.smallest_type - SMALLEST_SUGGESTED_TYPE) / SUGGESTION_STEP)
    sizes = [SMALLEST_SUGGESTED_TYPE + SUGGESTION_STEP * step for step in range(steps)]
    low, high = -1, len(sizes)
    while high - low > 1:
        middle = (low + high) // 2
        fits = attempt(outlines, replace(limits, smallest_type=sizes[middle]), panels)
        low, high = (middle, high) if fits else (low, middle)
    if low >= 0:
        yield f"set `smallest_type: {sizes[low]:g}pt`"


def _changed(outlines: Outlines, change: Callable[[Outline], Outline]) -> Outlines:
    return tuple(replace(change(each), members=_changed(each.members, change)) for each in outlines)
