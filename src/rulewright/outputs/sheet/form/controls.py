"""Lists a form's controls, each with its box on the page and its type size."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from rulewright.diagnostics import Report
from rulewright.outputs.sheet.clocks import ClockSegment, clock_segments
from rulewright.outputs.sheet.fields import Field, line_names, repeat_name, slot_id
from rulewright.outputs.sheet.form.page_layout import SheetLayout
from rulewright.outputs.sheet.formulas.steps import CalculationPlan, widest
from rulewright.outputs.sheet.layout import SheetItem
from rulewright.outputs.sheet.stretching import PlacedItem
from rulewright.theme.font_metrics import FontMetrics
from rulewright.typeset.parts import Box

ASCENT, DESCENT = 0.93, 0.27
"""Of a field's text in em, whatever its font says: viewers centre the text by these."""
SMALLEST_TYPE = 7.0
PADDING = 2.0
"""The space that viewers leave between a field's edge and its text."""
_LINE_HEIGHT = 1.42
WEDGE_SUFFIX = " wedge"
"""`sheet/form.js` has it too."""


@dataclass(frozen=True)
class Control:
    """One PDF form field. A sheet's field may have several, such as a track's ticks."""

    name: str
    kind: Literal["text", "notes", "choice", "tick", "mark", "wedge"]
    """A `mark` is a calculated tick, which has to be a text field. See `wedge_of`."""
    field: Field
    box: Box
    size: float
    tooltip: str
    segment: ClockSegment | None = None

    @property
    def room(self) -> float:
        """The width that its text may take."""
        return self.box.width - 2 * PADDING

    @property
    def shrinks_to_fit(self) -> bool:
        """Whether the viewer picks the type size. pdf.js picks too large a one for `notes`."""
        field = self.field
        return field.kind in ("line", "lines") and not (field.range or field.is_calculated)

    @property
    def align(self) -> str:
        return "centre" if self.kind == "mark" else self.field.align


def list_controls(
    layout: SheetLayout,
    boxes: Mapping[str, Box],
    plan: CalculationPlan,
    metrics: FontMetrics,
    report: Report,
) -> list[Control]:
    """Every control of the sheet, in tab order."""
    return [
        _shrunk_to_fit(control, plan, metrics, report)
        for page in layout.pages
        for placed in page
        for field in placed.item.fields
        for control in _controls(field, placed, boxes, layout.type_size)
    ]


def list_repeats(layout: SheetLayout, boxes: Mapping[str, Box]) -> list[Control]:
    """The controls that repeat the character's name on later pages, under its field's name."""
    repeats = []
    for index, (head, *_) in enumerate(layout.pages):
        if field := head.item.field:
            box, size = boxes[slot_id(repeat_name(field.name, index))], 1.1 * layout.type_size
            repeats.append(Control(field.name, "text", field, box, size, field.tooltip()))
    return repeats


def wedge_of(control: Control) -> Control:
    """The whole segment of a clock, which a script shows while its tick is on.

    It takes no clicks, because its rectangle overlaps its neighbours'.
    """
    assert control.segment
    box, (tick_left, tick_top, tick_width, _) = control.box, control.segment.tick
    left, top, width, height = control.segment.bounds
    scale = box.width / tick_width
    x, y = box.x + (left - tick_left) * scale, box.y + (top - tick_top) * scale
    whole = Box(box.page, x, y, width * scale, height * scale)
    return replace(control, name=control.name + WEDGE_SUFFIX, kind="wedge", box=whole)


def _controls(
    field: Field, placed: PlacedItem, boxes: Mapping[str, Box], em: float
) -> Iterator[Control]:
    names = line_names(field.name, placed.lines) if field.kind == "lines" else field.controls
    for index, name in enumerate(names):
        box, tooltip = boxes[slot_id(name)], field.tooltip(index if len(names) > 1 else None)
        if field.has_ticks:
            is_mark = field.is_calculated
            segment = clock_segments(len(names))[index] if field.kind == "clock" else None
            yield Control(
                name, "mark" if is_mark else "tick", field, box, box.height * 0.7, tooltip, segment
            )
        elif field.kind == "notes":
            inset = 0.3 * em
            inner = Box(
                box.page,
                box.x + inset,
                box.y + inset,
                box.width - 2 * inset,
                box.height - 2 * inset,
            )
            yield Control(name, "notes", field, inner, em, tooltip)
        else:
            scale = {"box": 1.55, "card": 1.3, "line": 1.15, "choice": 1.15}.get(
                placed.item.kind, 1.05
            )
            size = min(em * scale * (1.5 if field.size == "large" else 1), box.height / 1.25)
            # Viewers centre a field's text, and take their type size from its height.
            spare = max(box.height - size * _LINE_HEIGHT, 0)
            if _is_ruled(placed.item):
                box = replace(box, y=box.y + spare, height=box.height - spare)
            elif field.kind == "line":
                box = replace(box, y=box.y + spare / 2, height=box.height - spare)
            yield Control(name, "choice" if field.choices else "text", field, box, size, tooltip)


def _is_ruled(item: SheetItem) -> bool:
    groups = item.field.groups if item.field and item.kind != "slots" else ()
    is_counted = any(group.is_counted for group in groups)
    return item.kind in ("line", "choice", "card", "lines") or is_counted


def _shrunk_to_fit(
    control: Control, plan: CalculationPlan, metrics: FontMetrics, report: Report
) -> Control:
    """The control in type small enough for its widest value, which a viewer would clip."""
    field = control.field
    if control.kind not in ("text", "choice"):
        return control
    texts = [choice.label for choice in field.choices] + [f"{end:,}" for end in field.range or ()]
    if control.name in plan.steps:
        texts = [widest(plan.steps[control.name], metrics.unshaped_width)]
    longest = max(texts, key=metrics.unshaped_width, default="")
    if not (width := metrics.unshaped_width(longest)):
        return control
    size = min(control.size, control.room / width)
    if size < min(SMALLEST_TYPE, control.size):
        message = (
            f"`{field.short_name}` is too narrow for `{longest}`, even in {SMALLEST_TYPE:g} pt"
        )
        report.error(message, field.span, "give it a larger `width`")
    return replace(control, size=max(size, 1.0))
