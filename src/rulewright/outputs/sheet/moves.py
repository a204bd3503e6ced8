"""Expands a `moves` field into one `move` for each row of its table."""

from __future__ import annotations

from rulewright.diagnostics import Text, errors_at, fault
from rulewright.outputs.sheet.row_text import fill_from_row
from rulewright.outputs.sheet.schema import FieldSpec
from rulewright.project.sheets import table_rows
from rulewright.rules.names import identifier
from rulewright.rules.rules import Bindings, Rules


def moves_of(
    name: Text, spec: FieldSpec, rules: Rules, known: Bindings
) -> list[tuple[Text, FieldSpec]]:
    """Each is named after its row's key, so that a saved character survives a new order."""
    table = spec.each
    if not isinstance(table, Text):
        hint = "name a table; or write each move as a field of its own, with `kind: move`"
        raise fault("`each` takes a table here", name.span, hint)

    moves = []
    for row in table_rows(table, rules):
        with errors_at(spec.where.span if spec.where else name.span):
            if spec.where and not rules.holds(spec.where, {**known, "row": row.key}):
                continue
        texts = {
            part: fill_from_row(text, "row", row, rules, known)
            for part in ("label", "note", "help", "text")
            if (text := getattr(spec, part))
        }
        own = {"kind": "move", "label": name.with_value(row.label), "each": None, **texts}
        full_name = name.with_value(f"{name}_{identifier(row.name)}")
        moves.append((full_name, spec.model_copy(update=own)))
    return moves
