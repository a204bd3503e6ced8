"""The HTML documents of a sheet."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from rulewright.render.context import Context
from rulewright.render.prose.cells import cell_html
from rulewright.render.sheet.fields import line_names, repeat_name, slot_id
from rulewright.render.sheet.filling import Filled
from rulewright.render.sheet.levelling import Placed, strips
from rulewright.render.sheet.outline import Item
from rulewright.render.sheet.sheet import Sheet
from rulewright.render.sheet.steps import CHECK, PIP, TICKED

MEASURING_PAGE_HEIGHT = 14_000


def shared_values(sheet: Sheet, on_web: bool) -> dict[str, Any]:
    """What `templates/sheet/items.html` needs."""
    return {
        "masthead": sheet.masthead,
        "on_web": on_web,
        "slot_id": slot_id,
        "line_names": line_names,
        "repeat_name": repeat_name,
        "words": cell_html,
    }


def web_plan(sheet: Sheet, decimal_mark: str) -> dict[str, Any]:
    """The plan, with what the page needs to flag a bad number and to tell a mark from a figure."""
    typed = [one for one in sheet.every_field if one.range and not one.is_calculated]
    numbers = [{"kind": "typed", **vars(one.typed(decimal_mark))} for one in typed]
    return sheet.plan.as_json() | {"numbers": numbers, "marks": [TICKED, CHECK, PIP]}


def to_measure(
    context: Context, sheet: Sheet, items: Sequence[tuple[Item, float]], em: float
) -> str:
    """Each item at its width and its least height, one below another."""
    placed = [Placed(item, 0, 0, width, 0, lines=strips(item)) for item, width in items]
    return _render(context, sheet, "measure", em, items=placed, height=MEASURING_PAGE_HEIGHT)


def to_print(context: Context, sheet: Sheet, pages: Sequence[Sequence[Placed]], em: float) -> str:
    return _render(context, sheet, "print", em, pages=pages)


def continuation(context: Context, sheet: Sheet, filled: Filled, texts: Sequence[object]) -> str:
    """The pages for the texts and rows that a character's sheet had no room for."""
    values = {"character": filled.name, "texts": texts, "tables": filled.surplus}
    return _render(context, sheet, "continued", sheet.type_size, **values)


def _render(context: Context, sheet: Sheet, name: str, em: float, **values: object) -> str:
    page = {"width": sheet.paper.width, "height": sheet.paper.height, "margin": sheet.margin}
    shared = shared_values(sheet, on_web=False)
    return context.templates.render(f"sheet/{name}.html", em=em, page=page, **shared, **values)
