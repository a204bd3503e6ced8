"""Fills the `{{ }}` of text that is written once for every row of a table."""

from __future__ import annotations

import re

from rulewright.diagnostics import Text, did_you_mean, fault
from rulewright.project.sheets import KeyedRow
from rulewright.rules.calculator import PLACEHOLDER, excerpt
from rulewright.rules.names import identifier
from rulewright.rules.rules import Bindings, Rules


def fill_from_row(text: Text, name: str, row: KeyedRow, rules: Rules, known: Bindings) -> Text:
    """Work out each `{{ }}` that uses `name`, the row's key. `{{ name.column }}` is a cell."""

    def evaluate(found: re.Match[str]) -> str:
        tag, formula = excerpt(text, *found.span()), found["formula"].strip()
        if formula == name and not found["format"]:
            return row.label
        if (column := re.fullmatch(rf"{name}\.(\w+)", formula)) and not found["format"]:
            return _cell_markdown(row, tag.with_value(column[1]))
        words = set(re.findall(r"(?<![\w.])\w+", re.sub(r"\"[^\"]*\"|'[^']*'", "", formula)))
        # A sheet's tag that names `row` too is left for the moves to fill.
        if name not in words or "row" in words - {name}:
            return found[0]
        return rules.fill(tag, {**known, name: row.key})

    return text.with_value(PLACEHOLDER.sub(evaluate, text))


def _cell_markdown(row: KeyedRow, column: Text) -> str:
    if (cell := row.cells.get(identifier(column))) is None:
        hint = did_you_mean(column, row.cells)
        raise fault(f"`{row.label}` has no column `{column}`", column.span, hint)
    return cell.text if cell.markdown else re.sub(r"[*`\[\]]", r"\\\g<0>", cell.text)
