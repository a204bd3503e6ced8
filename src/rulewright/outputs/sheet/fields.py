"""Builds a sheet's fields from `sheet.yaml`, with cards and rows expanded into single fields."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial

from rulewright.diagnostics import BookError, Report, Span, Text, fault
from rulewright.dice.numbers import Scalar
from rulewright.outputs.sheet.choices import FieldChoice, read_choices, read_marks, read_range
from rulewright.outputs.sheet.formulas.steps import ReadNumber
from rulewright.outputs.sheet.schema import COUNTER_KINDS, SMALL_KINDS, TICK_KINDS, FieldSpec
from rulewright.rules.formats import format_number
from rulewright.rules.names import default_label, identifier, plain, repeated
from rulewright.rules.rules import Rules

MAX_CONTROLS = 3_000
DEFAULT_COUNTS = {"pips": 5, "dots": 5, "clock": 4, "rows": 4, "cards": 3, "slots": 10}
_DEFAULT_COLUMNS = {"slots": 2}
_KINDS_NAMED_BY_SECTION = ("lines", "notes", "space", "rows", "cards", "slots", "portrait")


@dataclass(frozen=True)
class Field:
    """One field of the sheet, with its final name and label. Most settings are `FieldSpec`'s."""

    name: str
    kind: str
    span: Span
    label: str
    title: str
    """Its name where the label alone is unclear, as in a tooltip: `Strength: Score`."""
    short_name: str = ""
    """Its name inside its card or row, without their prefix."""
    note: str = ""
    help: str = ""
    width: Fraction | None = None
    range: tuple[int, int] | None = None
    parts: int = 1
    """The denominator of its `step`: with 2, it takes halves."""
    default: Text | None = None
    value: Text | None = None
    format: Text | None = None
    shows: Text | None = None
    roll: Text | None = None
    choices: tuple[FieldChoice, ...] = ()
    other: bool = False
    count: int | None = None
    marks: tuple[str, ...] = ()
    numbered: bool = False
    shape: str = "square"
    size: str = "normal"
    align: str = "left"
    sign: str = ""
    columns: int | None = None
    groups: tuple[FieldGroup, ...] = ()

    @property
    def is_calculated(self) -> bool:
        return bool(self.value or self.shows)

    @property
    def has_ticks(self) -> bool:
        return self.kind in TICK_KINDS

    @property
    def controls(self) -> tuple[str, ...]:
        """The names of its form controls, such as a track's ticks. A space keeps them unique."""
        if self.kind in COUNTER_KINDS:
            return tuple(f"{self.name} {number}" for number in range(1, (self.count or 0) + 1))
        return (self.name,) if self.kind in (*SMALL_KINDS, "lines", "notes") else ()

    @property
    def tick_pitch(self) -> float:
        """The distance from one tick to the next, in em. It must match sheet.css."""
        return 1.95 if self.size == "large" else 1.35

    def number_step(self, decimal_mark: str) -> ReadNumber:
        """The step that reads the number typed in this field, which must have a range."""
        assert self.range
        return ReadNumber(self.name, *self.range, self.parts, decimal_mark)

    def tooltip(self, part: int | None = None) -> str:
        """The field's tooltip, or with `part`, that of one of its ticks or lines, from 0."""
        title = self.title
        if part is not None:
            title += f" {self.marks[part] if self.marks else part + 1}"
        if self.range and not self.is_calculated:
            low, high = map(format_number, self.range)
            title += f" ({low} … {high})"
        return ". ".join(filter(None, [title, plain(self.note), plain(self.help)]))

    def flattened(self) -> Iterator[Field]:
        yield self
        for group in self.groups:
            yield from group.fields


@dataclass(frozen=True)
class FieldGroup:
    """The fields of one card, or of one row."""

    prefix: str
    label: str
    fields: tuple[Field, ...]
    key: Scalar | None = None
    """The value of `row` in its formulas."""
    is_counted: bool = False
    """Whether it is one of `count` blank rows, as opposed to one that `each` names."""
    lets: Mapping[str, Text] = field(default_factory=dict)

    @property
    def inputs(self) -> tuple[str, ...]:
        """The names of the controls that the player fills in."""
        return tuple(
            name for member in self.fields if not member.is_calculated for name in member.controls
        )


def line_names(name: str, count: int) -> list[str]:
    """A control's name for each ruled line. In a PDF, only that keeps typing on the rules."""
    return [name, *(f"{name} {number}" for number in range(2, count + 1))]


def repeat_name(name: str, page: int) -> str:
    """The name of the control that repeats a field at the head of a later page."""
    return f"{name} page {page}"


def slot_id(control: str) -> str:
    """The id of the HTML element that marks where a control goes."""
    return "_field-" + control.replace(" ", ".")


class FieldBuilder:
    """Builds the fields of one sheet, and checks that no two have the same name."""

    def __init__(self, rules: Rules, report: Report) -> None:
        self._rules, self._report = rules, report
        self.fields: list[Field] = []
        self.broken: dict[str, BookError] = {}
        """The error of each field that could not be built, for formulas that name it."""
        self._named: dict[str, Span] = {}
        self._controls = 0

    def build(self, name: Text, spec: FieldSpec, section_title: str | None) -> Field | None:
        """Build a field, or report why not. `section_title` is for a section's only field."""
        try:
            built = self._field(name, spec, section_title)
        except BookError as error:
            self._report.add(*error.diagnostics)
            self.broken[name] = error
            return None
        for member in built.flattened():
            self.reserve_name(member.name, member.span)
            self._controls += len(member.controls)
        if built.kind != "card":
            for inner in built.groups[0].fields if built.groups else ():
                self.reserve_name(f"{built.name}_{inner.short_name}", inner.span)
        if self._controls > MAX_CONTROLS:
            raise fault(f"a sheet may have up to {MAX_CONTROLS:,} fields and ticks", name.span)
        self.fields.append(built)
        return built

    def reserve_name(self, name: str, span: Span) -> None:
        if name in self._named:
            self._report.add(repeated(f"the name `{name}`", self._named[name], span))
        self._named.setdefault(name, span)

    def _fill(self, text: Text | None) -> str:
        return self._rules.fill(text) if text else ""

    def _default_label(self, name: str) -> str:
        return str(self._rules.wording.typed(default_label(name), "sheet"))

    def _field(self, name: Text, spec: FieldSpec, section_title: str | None = None) -> Field:
        if not re.fullmatch(r"[\w-]+", name):
            hint = f"write `{identifier(name) or 'name'}`, and give its words as `label`"
            raise fault(f"`{name}` cannot name a field", name.span, hint)
        if spec.label is None and section_title and spec.kind in _KINDS_NAMED_BY_SECTION:
            label, title = "", section_title
        else:
            label = self._default_label(name) if spec.label is None else self._fill(spec.label)
            title = plain(label) or self._default_label(name)
            label = "" if spec.label is None and spec.kind in ("text", "cards") else label
        choices = read_choices(spec.choices, self._rules) if spec.choices else ()
        chosen = next((choice.label for choice in choices if choice.name == spec.default), None)
        default = spec.default and spec.default.with_value(
            chosen or self._rules.wording.printed(spec.default)
        )
        marks = read_marks(spec.marks, self._rules) if spec.marks else ()
        align = spec.align or ("centre" if spec.kind == "box" or spec.range else "left")
        ends = read_range(spec.range, self._rules) if spec.range else None
        parts = spec.step.denominator if spec.step else 1
        built = Field(
            name=str(name),
            short_name=str(name),
            kind="tick" if spec.kind == "move" else spec.kind,
            span=name.span,
            label=label,
            title=title,
            note=self._fill(spec.note),
            help=self._fill(spec.help),
            width=spec.width,
            range=ends,
            parts=parts,
            default=default or None,
            value=spec.value,
            format=spec.format,
            shows=spec.shows,
            roll=spec.roll,
            choices=choices,
            other=spec.other,
            count=len(marks) or spec.count or DEFAULT_COUNTS.get(spec.kind),
            marks=marks,
            numbered=spec.numbered,
            shape=spec.shape,
            size=spec.size,
            align="centre" if align == "center" else align,
            sign=spec.sign or "",
            columns=spec.columns or _DEFAULT_COLUMNS.get(spec.kind),
        )
        if spec.kind == "slots":
            spec = spec.model_copy(update={"fields": {name.with_value("item"): FieldSpec()}})
        return replace(built, groups=self._groups(built, spec)) if spec.fields else built

    def _groups(self, owner: Field, spec: FieldSpec) -> tuple[FieldGroup, ...]:
        inner = []
        for name, entry in (spec.fields or {}).items():
            member = self._field(name, entry)
            keeps_alignment = entry.align or owner.kind in ("rows", "slots")
            inner.append(member if keeps_alignment else replace(member, align="centre"))
        group = partial(_group, inner)
        if owner.kind == "card":
            return (group(owner.name, owner.label, owner.title, {}),)
        if not spec.each:
            numbers = range(1, (owner.count or 0) + 1)
            rows = (group(f"{owner.name}_{n}", str(n), f"{owner.title} {n}", {}) for n in numbers)
            return tuple(replace(row, key=n, is_counted=True) for n, row in enumerate(rows, 1))
        formulas = spec.each if isinstance(spec.each, dict) else {}
        listed = list(spec.each) if isinstance(spec.each, dict) else spec.each
        groups: list[FieldGroup] = []
        for choice in read_choices(listed, self._rules):
            own = formulas.get(Text(choice.name), {})
            label = default_label(choice.label) if formulas else choice.label
            label = self._fill(own.get(Text("label"))) or label
            prefix = identifier(choice.name)
            if not prefix[:1].isalpha():
                prefix = f"{owner.name}_{prefix or len(groups) + 1}"
            built = group(prefix, label, plain(label), {str(k): v for k, v in own.items()})
            groups.append(replace(built, key=choice.value))
        return tuple(groups)


def _group(
    members: Sequence[Field], prefix: str, label: str, title: str, own: Mapping[str, Text]
) -> FieldGroup:
    """One card or row. `own` has the formulas that `each` gives it, for its fields and `let`s."""
    fields = tuple(
        replace(
            member,
            name=f"{prefix}_{member.name}",
            title=f"{title}: {member.title}",
            value=own.get(member.name, member.value),
        )
        for member in members
    )
    for member in fields:
        if member.kind == "choice" and member.value:
            raise fault("a choice cannot be calculated", member.value.span, "make it a `line`")
    taken = ("label", *(member.name for member in members))
    lets = {name: text for name, text in own.items() if name not in taken}
    return FieldGroup(prefix, label, fields, lets=lets)
