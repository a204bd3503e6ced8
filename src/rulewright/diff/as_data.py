"""Comparisons as JSON can hold them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from rulewright.dice.numbers import exact_text
from rulewright.diff.compare import Comparison
from rulewright.diff.rules.cells import CellChange, value_text

LISTS = ("changes", "edits", "claims", "figures")


def as_json(comparisons: Sequence[Comparison]) -> dict[str, Any]:
    data: dict[str, Any] = {name: [] for name in LISTS}
    for comparison in comparisons:
        for name, entry in _entries(comparison):
            data[name].append(entry | {"book": comparison.id})
    data["variants"] = [
        {"book": each.id, "variant": name}
        for each in comparisons
        for name in each.diverging_variants
    ]
    return data | {"books": {comparison.id: comparison.status for comparison in comparisons}}


def _entries(comparison: Comparison) -> Iterator[tuple[str, dict[str, Any]]]:
    rules = comparison.rules
    for cell in (*rules.source_cells, *rules.derived_cells):
        yield "changes", _cell(cell)
    for edit in rules.edits:
        named = {"kind": edit.kind, "name": edit.name, "part": edit.part}
        yield "edits", named | {"old": edit.old, "new": edit.new, "derived": edit.is_derived}
    for change in rules.claims:
        claim = change.claim
        written = {"id": claim.id, "formula": claim.formula, "stated": claim.stated}
        outcome = {"old": change.old, "new": change.new, "broke": change.broke}
        yield "claims", {**written, **outcome, "path": claim.span.path, "line": claim.span.line}
    for quoted in comparison.quotations:
        place = {"path": quoted.span.path, "line": quoted.span.line}
        yield "figures", {"formula": quoted.formula, "old": quoted.old, "new": quoted.new, **place}


def _cell(cell: CellChange) -> dict[str, Any]:
    return {
        "table": cell.table,
        "row": cell.row,
        "column": cell.column,
        "old": value_text(cell.old),
        "new": value_text(cell.new),
        "difference": None if cell.difference is None else exact_text(cell.difference),
        "exact": cell.old.exact and cell.new.exact,
        "group": cell.group,
        "old_text": cell.old.text,
        "new_text": cell.new.text,
        "derived": cell.is_derived,
        "became": cell.turn,
    }
