"""Renders a sheet's HTML for print, and gathers the values that its web page needs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from rulewright.context import Context
from rulewright.document.cells import cell_html
from rulewright.outputs.sheet.clocks import clock_segments
from rulewright.outputs.sheet.fields import line_names, repeat_name, slot_id
from rulewright.outputs.sheet.filling import FilledSheet
from rulewright.outputs.sheet.formulas.steps import CHECK, PIP, TICKED, CalculationPlan
from rulewright.outputs.sheet.layout import SheetItem
from rulewright.outputs.sheet.sheet import Sheet
from rulewright.outputs.sheet.stretching import PlacedItem, strip_count

MEASURING_PAGE_HEIGHT = 14_000


def shared_values(sheet: Sheet, on_web: bool) -> dict[str, Any]:
    """The variables of `templates/sheet/items.html`, which print and the web share."""
    return {
        "masthead": sheet.masthead,
        "on_web": on_web,
        "clock_segments": clock_segments,
        "portraits": {},
        "slot_id": slot_id,
        "line_names": line_names,
        "repeat_name": repeat_name,
        "words": cell_html,
    }


def web_plan(sheet: Sheet, decimal_mark: str) -> dict[str, Any]:
    """The plan, with what the page needs to flag a bad number and to tell a tick from a number."""
    typed = [field for field in sheet.every_field if field.range and not field.is_calculated]
    numbers = [{"kind": "readnumber", **vars(field.number_step(decimal_mark))} for field in typed]
    plan = CalculationPlan({**sheet.plan.steps, **sheet.plan.rolls})
    return plan.as_json() | {"numbers": numbers, "marks": [TICKED, CHECK, PIP]}


def measuring_html(
    context: Context, sheet: Sheet, items: Sequence[tuple[SheetItem, float]], em: float
) -> str:
    """Each item at its width and its least height, one below another, to be measured."""
    placed = [PlacedItem(item, 0, 0, width, 0, lines=strip_count(item)) for item, width in items]
    return _render(context, sheet, "measure", em, items=placed, height=MEASURING_PAGE_HEIGHT)


def printed_html(
    context: Context,
    sheet: Sheet,
    pages: Sequence[Sequence[PlacedItem]],
    em: float,
    portraits: Mapping[str, str],
) -> str:
    """`portraits` has the URLs of a character's own pictures, by field."""
    return _render(context, sheet, "print", em, pages=pages, portraits=portraits)


def continuation_html(
    context: Context, sheet: Sheet, filled: FilledSheet, texts: Sequence[object]
) -> str:
    """Extra pages for the text and rows that a character's sheet had no room for."""
    values = {"character": filled.name, "texts": texts, "tables": filled.extra_rows}
    return _render(context, sheet, "continued", sheet.type_size, **values)


def _render(context: Context, sheet: Sheet, name: str, em: float, **values: object) -> str:
    page = {"width": sheet.paper.width, "height": sheet.paper.height, "margin": sheet.margin}
    shared = shared_values(sheet, on_web=False)
    return context.templates.render(f"sheet/{name}.html", em=em, page=page, **shared | values)
