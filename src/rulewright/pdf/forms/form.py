"""Makes a form of a typeset sheet, or for the press prints its values on the page."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import pikepdf
from pikepdf import Array, Dictionary, Name

from rulewright.pdf.forms.appearances import Pen, mark_of
from rulewright.pdf.forms.controls import Control
from rulewright.pdf.forms.fitting import Setting
from rulewright.pdf.forms.lettering import Lettering
from rulewright.pdf.forms.tagging import tag_widgets
from rulewright.render.sheet.steps import HIDDEN_PREFIX, TICKED, Plan

# Flags of annotations, and of fields.
HIDDEN, PRINTED = 1 << 1, 1 << 2
READ_ONLY, MULTILINE, COMBO, EDITABLE = 1 << 0, 1 << 12, 1 << 17, 1 << 18
NO_SPELLING, NO_SCROLLING, COMMITS_AT_ONCE = 1 << 22, 1 << 23, 1 << 26
_QUADDING = {"left": 0, "centre": 1, "right": 2}


@dataclass(frozen=True)
class Form:
    """All that the copies of one sheet share."""

    controls: Sequence[Control]
    repeats: Sequence[Control]
    """Further places where one of the controls shows."""
    plan: Plan
    script: str
    lettering: Lettering
    ink: str

    @cached_property
    def program(self) -> bytes:
        plan = json.dumps(self.plan.as_json(), separators=(",", ":"))
        return f"var sheetPlan = {plan};\n{self.script}".encode()

    @cached_property
    def characters(self) -> str:
        """All that a field may show without the player typing it."""
        marks = [mark_of(control) for control in self.controls if control.kind == "mark"]
        labels = [choice.label for control in self.controls for choice in control.field.choices]
        return "".join([*marks, *labels, self.plan.characters()])

    def shown(self, settings: Mapping[str, Setting]) -> list[tuple[Control, Setting | None]]:
        """Each place with its setting, in tab order. A repeat's shrinks to its own room."""
        places = [(control, settings.get(control.name)) for control in self.controls]
        for repeat in self.repeats:
            if setting := settings.get(repeat.name):
                width = max(self.lettering.width(setting.value), 1)
                setting = replace(setting, size=min(repeat.size, repeat.room / width))
            places.append((repeat, setting))
        return places

    def pen(self, pdf: pikepdf.Pdf, settings: Mapping[str, Setting]) -> Pen:
        texts = [line for setting in settings.values() for line in setting.lines]
        return Pen(pdf, self.lettering, self.ink, [*texts, self.characters])


def add_fields(
    pdf: pikepdf.Pdf, form: Form, settings: Mapping[str, Setting], values: Mapping[str, str]
) -> None:
    """`values` gives the hidden fields theirs."""
    if not form.controls:
        return
    pen = form.pen(pdf, settings)
    pages = [_Page(pdf, page) for page in pdf.pages]
    places: dict[str, list[pikepdf.Object]] = {}
    for control, setting in form.shown(settings):
        page = pages[control.box.page]
        widget = page.attach(_widget(control, setting, pen), page.rectangle(control))
        places.setdefault(control.name, []).append(widget)
    tag_widgets(pdf, [widget for alike in places.values() for widget in alike])
    widgets = {name: _one_field(pdf, alike) for name, alike in places.items()}
    for name in form.plan.steps:
        if name.startswith(HIDDEN_PREFIX):
            hidden = Dictionary(
                T=name, TU=name, FT=Name.Tx, Ff=READ_ONLY, F=HIDDEN, V=values.get(name, ""),
                DA=pen.default(1), AP=Dictionary(N=pen.unseen),
            )  # fmt: skip
            widgets[name] = pages[0].attach(hidden, [0, 0, 0, 0])
    pdf.Root.AcroForm = pdf.make_indirect(
        Dictionary(Fields=list(widgets.values()), DR=pen.resources, DA=pen.default(10))
    )
    if form.plan.steps:
        _add_calculations(pdf, form, widgets)


def print_values(pdf: pikepdf.Pdf, form: Form, settings: Mapping[str, Setting]) -> None:
    if not settings:
        return
    pen = form.pen(pdf, settings)
    for index, page in enumerate(pdf.pages):
        content, placer = [], _Page(pdf, page)
        for number, (control, setting) in enumerate(form.shown(settings)):
            if control.box.page == index and setting:
                drawing = pen.draw(control, setting)
                name = page.add_resource(drawing, Name.XObject, Name(f"/Value{number}"))
                left, bottom, _, _ = placer.rectangle(control)
                content.append(f"q 1 0 0 1 {left} {bottom} cm {name} Do Q")
        if content:
            page.contents_add(b"q\n", prepend=True)
            page.contents_add("\n".join(["\nQ", *content]).encode())


class _Page:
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


def _widget(control: Control, setting: Setting | None, pen: Pen) -> Dictionary:
    field = control.field
    widget = Dictionary(T=control.name, TU=control.tooltip, F=PRINTED)
    if control.kind == "tick":
        on = Setting(TICKED, (), control.size)
        states = {f"/{TICKED}": pen.draw(control, on), "/Off": pen.draw(control, None)}
        widget.FT, widget.AP = Name.Btn, Dictionary(N=Dictionary(states))
        widget.V = widget.AS = Name(f"/{TICKED}") if setting else Name.Off
        return widget
    sample = mark_of(control) if control.kind == "mark" else " "
    size = setting.size if setting else control.size
    widget.DA = pen.default(0 if control.shrinks_to_fit else size, sample)
    widget.V, widget.Q = setting.value if setting else "", _QUADDING[control.align]
    widget.AP = Dictionary(N=pen.draw(control, setting))
    if control.kind == "choice":
        # The blank entry is how a choice is taken back. pdf.js shows no value that is not listed.
        labels = [
            " ",
            *(choice.label for choice in field.choices),
            setting.value if setting else " ",
        ]
        widget.FT, widget.Opt = Name.Ch, Array(list(dict.fromkeys(labels)))
        widget.Ff = COMBO | COMMITS_AT_ONCE | (EDITABLE | NO_SPELLING if field.other else 0)
    else:
        # Text that scrolled out of its box would be missing from the printout.
        flags = READ_ONLY if field.is_calculated else NO_SCROLLING
        widget.FT, widget.Ff = (
            Name.Tx,
            flags | (MULTILINE if control.kind == "notes" else NO_SPELLING),
        )
    return widget


def _one_field(pdf: pikepdf.Pdf, widgets: Sequence[pikepdf.Object]) -> pikepdf.Object:
    """Widgets under one parent share its value, with no need of a script."""
    first = widgets[0]
    if len(widgets) == 1:
        return first
    shared = {key: first[key] for key in ("/T", "/TU", "/FT", "/Ff", "/V", "/DA")}
    parent = pdf.make_indirect(Dictionary({**shared, "/Kids": Array(widgets)}))
    for widget in widgets:
        widget.Parent = parent
        del widget.T, widget.V
    return parent


def _add_calculations(pdf: pikepdf.Pdf, form: Form, widgets: Mapping[str, pikepdf.Object]) -> None:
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
            # Validate follows typing, and Format follows opening the file.
            widgets[control.name].AA = Dictionary(V=remember, F=remember)
    for page in pdf.pages:
        page.obj.AA = Dictionary(O=action("refreshIfStale(this);"))
    pdf.Root.AcroForm.CO = Array([widgets[name] for name in form.plan.steps])
