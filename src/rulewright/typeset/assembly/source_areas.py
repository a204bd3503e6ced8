"""Where on a page the text of each source line is, so that the preview can open it."""

from __future__ import annotations

from collections.abc import Iterable

from rulewright.typeset.assembly.visibility import PlacedMark
from rulewright.typeset.painting import Rectangle
from rulewright.typeset.part_pdf import SourceArea

WORDS_LENGTH = 40


def source_areas(marks: Iterable[PlacedMark], media_box: Rectangle) -> list[SourceArea]:
    """One for each run of marks that have the same place and are in the same column."""
    runs: list[list[PlacedMark]] = []
    for mark in marks:
        last = runs[-1][-1] if runs else None
        # Only a new column starts wholly above the line before it.
        if last and last.place == mark.place and mark.corners[1][1] < last.corners[0][1]:
            runs[-1].append(mark)
        else:
            runs.append([mark])
    left, bottom, right, top = media_box
    areas = []
    for run in runs:
        if (place := run[0].place) is not None:
            xs, ys = zip(*[corner for mark in run for corner in mark.corners[::2]], strict=True)
            across = [round((x - left) / (right - left), 3) for x in (min(xs), max(xs))]
            down = [round((top - y) / (top - bottom), 3) for y in (max(ys), min(ys))]
            words = " ".join([mark.text for mark in run[:4]])[:WORDS_LENGTH]
            areas.append(SourceArea(place, across[0], down[0], across[1], down[1], words))
    return areas
