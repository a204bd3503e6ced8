"""Adds form fields to a typeset sheet, or for the press, prints their values on the page."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import pikepdf
from pikepdf import Array, Dictionary, Name

from rulewright.outputs.sheet.form.appearances import AppearanceWriter, mark_character
from rulewright.outputs.sheet.form.controls import Control, wedge_of
from rulewright.outputs.sheet.form.tagging import tag_widgets
from rulewright.outputs.sheet.form.text_fitting import FittedText
from rulewright.outputs.sheet.formulas.steps import HIDDEN_PREFIX, TICKED, CalculationPlan
from rulewright.theme.font_metrics import FontMetrics

# Flags of annotations, and of fields.
INVISIBLE, HIDDEN, PRINTED = 1 << 0, 1 << 1, 1 << 2
READ_ONLY, MULTILINE, PUSH_BUTTON, COMBO, EDITABLE = 1 << 0, 1 << 12, 1 << 16, 1 << 17, 1 << 18
NO_SPELLING, NO_SCROLLING, COMMITS_AT_ONCE = 1 << 22, 1 << 23, 1 << 26
CLOCKS = f"{HIDDEN_PREFIX}all clocks"
"""A hidden field that is calculated last, and so sees every change to a clock."""
_QUADDING = {"left": 0, "centre": 1, "right": 2}


@dataclass(frozen=True)
class SheetForm:
    """What the blank sheet and every filled copy of it share."""

    controls: Sequence[Control]
    repeats: Sequence[Control]
    """The controls that show another one's value again, on a later page."""
    plan: CalculationPlan
    script: str
    metrics: FontMetrics
    ink: str

    @cached_property
    def program(self) -> bytes:
        plan = json.dumps(self.plan.as_json(), separators=(",", ":"))
        segments = json.dumps(self.segments)
        return f"var sheetPlan = {plan}, segments = {segments};\n{self.script}".encode()

    @cached_property
    def segments(self) -> list[str]:
        """The names of the clocks' controls."""
        return [control.name for control in self.controls if control.segment]

    @cached_property
    def characters(self) -> str:
        """Every character that a field may show without the player typing it."""
        marks = [mark_character(control) for control in self.controls if control.kind == "mark"]
        labels = [choice.label for control in self.controls for choice in control.field.choices]
        return "".join([*marks, *labels, self.plan.characters()])

    def with_texts(
        self, fitted: Mapping[str, FittedText]
    ) -> list[tuple[Control, FittedText | None]]:
        """Each control with its text, in tab order. A repeat's text shrinks to fit its own box."""
        pairs = [(control, fitted.get(control.name)) for control in self.controls]
        pairs += [(wedge_of(control), text) for control, text in pairs if control.segment]
        for repeat in self.repeats:
            if text := fitted.get(repeat.name):
                width = max(self.metrics.unshaped_width(text.value), 1)
                text = replace(text, size=min(repeat.size, repeat.room / width))
            pairs.append((repeat, text))
        return pairs

    def appearance_writer(
        self, pdf: pikepdf.Pdf, fitted: Mapping[str, FittedText]
    ) -> AppearanceWriter:
        texts = [line for text in fitted.values() for line in text.lines]
        return AppearanceWriter(pdf, self.metrics, self.ink, [*texts, self.characters])


def add_fields(
    pdf: pikepdf.Pdf, form: SheetForm, fitted: Mapping[str, FittedText], values: Mapping[str, str]
) -> None:
    """Make `pdf` a fillable form. `values` is read only for the hidden fields."""
    if not form.controls:
        return
    writer = form.appearance_writer(pdf, fitted)
    pages = [_FormPage(pdf, page) for page in pdf.pages]
    widgets_by_name: dict[str, list[pikepdf.Object]] = {}
    for control, text in form.with_texts(fitted):
        page = pages[control.box.page]
        widget = page.attach(_widget(control, text, writer), page.rectangle(control))
        widgets_by_name.setdefault(control.name, []).append(widget)
    # Where widgets overlap, Chrome gives a click to the first and other viewers to the last. So a
    # clock's tick is there again after the wedges, with a flag that hides it from Chrome alone.
    for control in (each for each in form.controls if each.segment and each.kind == "tick"):
        page, again = pages[control.box.page], _widget(control, fitted.get(control.name), writer)
        again.F = INVISIBLE
        widgets_by_name[control.name].append(page.attach(again, page.rectangle(control)))
    tag_widgets(pdf, [widget for same_name in widgets_by_name.values() for widget in same_name])
    widgets = {name: _as_one_field(pdf, same_name) for name, same_name in widgets_by_name.items()}
    for name in (*form.plan.steps, *([CLOCKS] if form.segments else [])):
        if name.startswith(HIDDEN_PREFIX):
            hidden = Dictionary(
                T=name, TU=name, FT=Name.Tx, Ff=READ_ONLY, F=HIDDEN, V=values.get(name, ""),
                DA=writer.default_appearance(1), AP=Dictionary(N=writer.empty),
            )  # fmt: skip
            widgets[name] = pages[0].attach(hidden, [0, 0, 0, 0])
    pdf.Root.AcroForm = pdf.make_indirect(
        Dictionary(
            Fields=list(widgets.values()), DR=writer.resources, DA=writer.default_appearance(10)
        )
    )
    if form.plan.steps or form.segments:
        _add_calculations(pdf, form, widgets)


def print_values(pdf: pikepdf.Pdf, form: SheetForm, fitted: Mapping[str, FittedText]) -> None:
    """Draw the values as page content, with no form fields."""
    if not fitted:
        return
    writer = form.appearance_writer(pdf, fitted)
    for index, page in enumerate(pdf.pages):
        content, placer = [], _FormPage(pdf, page)
        for number, (control, text) in enumerate(form.with_texts(fitted)):
            if control.box.page == index and text:
                drawing = writer.draw(control, text)
                name = page.add_resource(drawing, Name.XObject, Name(f"/Value{number}"))
                left, bottom, _, _ = placer.rectangle(control)
                content.append(f"q 1 0 0 1 {left} {bottom} cm {name} Do Q")
        if content:
            page.contents_add(b"q\n", prepend=True)
            page.contents_add("\n".join(["\nQ", *content]).encode())


class _FormPage:
    def __init__(self, pdf: pikepdf.Pdf, page: pikepdf.Page) -> None:
        self._pdf, self._page, self._trim = pdf, page.obj, pikepdf.Rectangle(Array(page.trimbox))

    def rectangle(self, control: Control) -> list[float]:
        box = control.box
        left, top = self._trim.llx + box.x, self._trim.ury - box.y
        return [round(edge, 2) for edge in (left, top - box.height, left + box.width, top)]

    @cached_property
    def _annotations(self) -> pikepdf.Object:
        if Name.Annots not in self._page:
            self._page.Annots = Array()
        return self._page[Name.Annots]

    def attach(self, widget: Dictionary, rectangle: Sequence[float]) -> pikepdf.Object:
        widget["/Type"], widget["/Subtype"] = Name.Annot, Name.Widget
        widget["/Rect"], widget["/P"] = Array(rectangle), self._page
        self._annotations.append(attached := self._pdf.make_indirect(widget))
        return attached


def _widget(control: Control, text: FittedText | None, writer: AppearanceWriter) -> Dictionary:
    field = control.field
    widget = Dictionary(T=control.name, TU=control.tooltip, F=PRINTED)
    on = FittedText(TICKED, (), control.size)
    if control.kind == "wedge":
        widget.FT, widget.Ff, widget.F = (
            Name.Btn,
            PUSH_BUTTON | READ_ONLY,
            PRINTED | (0 if text else HIDDEN),
        )
        widget.AP = Dictionary(N=writer.draw(control, on))
        # pdf.js lets a script hide a button only if the button has a script of its own.
        widget.A = Dictionary(S=Name.JavaScript, JS="showWedges(this);")
        return widget
    if control.kind == "tick":
        states = {f"/{TICKED}": writer.draw(control, on), "/Off": writer.draw(control, None)}
        widget.FT, widget.AP = Name.Btn, Dictionary(N=Dictionary(states))
        widget.V = widget.AS = Name(f"/{TICKED}") if text else Name.Off
        return widget
    sample = mark_character(control) if control.kind == "mark" else " "
    size = text.size if text else control.size
    widget.DA = writer.default_appearance(0 if control.shrinks_to_fit else size, sample)
    widget.V, widget.Q = text.value if text else "", _QUADDING[control.align]
    widget.AP = Dictionary(N=writer.draw(control, text))
    if control.kind == "choice":
        # The blank entry lets a player clear the choice. pdf.js shows only values that are listed.
        labels = [" ", *(choice.label for choice in field.choices), text.value if text else " "]
        widget.FT, widget.Opt = Name.Ch, Array(list(dict.fromkeys(labels)))
        widget.Ff = COMBO | COMMITS_AT_ONCE | (EDITABLE | NO_SPELLING if field.other else 0)
    else:
        # Text that scrolled out of its box would be missing from the printout.
        flags = READ_ONLY if field.is_calculated else NO_SCROLLING
        flags |= MULTILINE if control.kind == "notes" else NO_SPELLING
        widget.FT, widget.Ff = Name.Tx, flags
    return widget


def _as_one_field(pdf: pikepdf.Pdf, widgets: Sequence[pikepdf.Object]) -> pikepdf.Object:
    """Join widgets under one parent field, so that they share its value with no script."""
    first = widgets[0]
    if len(widgets) == 1:
        return first
    shared = {key: first[key] for key in ("/T", "/TU", "/FT", "/Ff", "/V", "/DA") if key in first}
    parent = pdf.make_indirect(Dictionary({**shared, "/Kids": Array(widgets)}))
    for widget in widgets:
        widget.Parent = parent
        del widget.T, widget.V
    return parent


def _add_calculations(
    pdf: pikepdf.Pdf, form: SheetForm, widgets: Mapping[str, pikepdf.Object]
) -> None:
    def action(script: object) -> Dictionary:
        return Dictionary(S=Name.JavaScript, JS=script)

    script = pdf.make_stream(form.program)
    if Name.Names not in pdf.Root:
        pdf.Root.Names = Dictionary()
    pdf.Root.Names.JavaScript = Dictionary(Names=["sheet", pdf.make_indirect(action(script))])
    for index, name in enumerate(form.plan.steps):
        widgets[name].AA = Dictionary(C=action(f"event.value = calculateField(this, {index});"))
    remember = pdf.make_indirect(action("rememberTyped(event);"))
    for control in form.controls:
        if control.field.range and not control.field.is_calculated:
            # The Validate action runs after typing, and Format when the file is opened.
            widgets[control.name].AA = Dictionary(V=remember, F=remember)
    for page in pdf.pages:
        page.obj.AA = Dictionary(O=action("refreshIfStale(this);"))
    pdf.Root.AcroForm.CO = Array([widgets[name] for name in form.plan.steps])
    if form.segments:
        widgets[CLOCKS].AA = Dictionary(C=action("showWedges(this);"))
        pdf.Root.AcroForm.CO.append(widgets[CLOCKS])
