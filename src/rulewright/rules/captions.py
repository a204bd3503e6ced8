"""Fills in a table's title, legend and notes."""

from __future__ import annotations

from dataclasses import replace

from rulewright.diagnostics import Report, Text
from rulewright.rules.grid import Grid
from rulewright.rules.names import default_label
from rulewright.rules.scope import FormulaScope
from rulewright.rules.spec import Captioned, texts_of


def captioned(grid: Grid, name: Text, spec: Captioned, scope: FormulaScope) -> Grid:
    faults = Report()

    def filled(template: str) -> str:
        with faults.collecting():
            return scope.fill(template)
        return ""

    title = default_label(name) if spec.title is None else filled(spec.title)
    notes = tuple(map(filled, texts_of(spec.notes, "a note")))
    symbols = tuple(
        (str(mark), filled(meaning)) for mark, meaning in spec.symbols.items() if meaning
    )
    faults.raise_errors()
    return replace(grid, title=title, notes=notes, symbols=symbols, span=name.span)
