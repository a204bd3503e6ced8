"""A sheet's fields, each with its final name and label, and cards and rows spelt out one by one."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from rulewright.book.sheet import SMALL_KINDS, FieldSpec
from rulewright.diagnostics import BookError, Report, Span, Text, fault
from rulewright.dice.numbers import Scalar
from rulewright.render.sheet.choices import Choice, read_choices, read_marks, read_range
from rulewright.render.sheet.steps import Typed
from rulewright.rules.formats import format_number
from rulewright.rules.names import default_label, identifier, plain, repeated
from rulewright.rules.rules import Rules

MAX_CONTROLS = 3_000
DEFAULT_COUNTS = {"pips": 5, "rows": 4, "cards": 3}
_UNTITLED = ("lines", "notes", "space", "rows", "cards")


@dataclass(frozen=True)
class Field:
    name: str
    kind: str
    span: Span
    label: str
    title: str
    """What it is called away from its place on the page, as in `Strength: Score`."""
    short_name: str = ""
    note: str = ""
    help: str = ""
    width: Fraction | None = None
    range: tuple[int, int] | None = None
    parts: int = 1
    """How many steps make 1: with 2, it takes halves."""
    default: Text | None = None
    value: Text | None = None
    format: Text | None = None
    shows: Text | None = None
    choices: tuple[Choice, ...] = ()
    other: bool = False
    count: int | None = None
    marks: tuple[str, ...] = ()
    numbered: bool = False
    shape: str = "square"
    size: str = "normal"
    align: str = "left"
    sign: str = ""
    columns: int | None = None
    groups: tuple[Group, ...] = ()

    @property
    def is_calculated(self) -> bool:
        return bool(self.value or self.shows)

    @property
    def controls(self) -> tuple[str, ...]:
        """The names of its parts in the form. No field's name has a space, so none can clash."""
        if self.kind in ("track", "pips"):
            return tuple(f"{self.name} {number}" for number in range(1, (self.count or 0) + 1))
        return (self.name,) if self.kind in (*SMALL_KINDS, "lines", "notes") else ()

    @property
    def tick_pitch(self) -> float:
        """From one tick to the next, in em, as in sheet.css."""
        return 1.95 if self.size == "large" else 1.35

    def typed(self, decimal_mark: str) -> Typed:
        """The step that reads the number typed in it. It must have a range."""
        assert self.range
        return Typed(self.name, *self.range, self.parts, decimal_mark)

    def tooltip(self, part: int | None = None) -> str:
        """`part` counts its ticks or lines from 0."""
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
class Group:
    """One card, or one row."""

    prefix: str
    label: str
    fields: tuple[Field, ...]
    key: Scalar | None = None
    """What its formulas know as `row`."""
    is_counted: bool = False
    lets: Mapping[str, Text] = field(default_factory=dict)

    @property
    def entries(self) -> tuple[str, ...]:
        """The controls that the player fills in."""
        return tuple(name for one in self.fields if not one.is_calculated for name in one.controls)


def line_names(name: str, count: int) -> list[str]:
    """In the PDF each ruled line is a control, so that typing sits on the rules in any viewer."""
    return [name, *(f"{name} {number}" for number in range(2, count + 1))]


def repeat_name(name: str, page: int) -> str:
    """For the place where a field shows again, at the head of a later page."""
    return f"{name} page {page}"


def slot_id(control: str) -> str:
    """The id of the element that shows where a control goes."""
    return "_field-" + control.replace(" ", ".")


class FieldMaker:
    """Makes the fields of one sheet, and sees that no two have the same name."""

    def __init__(self, rules: Rules, report: Report) -> None:
        self._rules, self._report = rules, report
        self.fields: list[Field] = []
        self.broken: dict[str, BookError] = {}
        """What is wrong with the fields that could not be made, for formulas that name them."""
        self._named: dict[str, Span] = {}
        self._controls = 0

    def make(self, name: Text, spec: FieldSpec, only_in: str | None) -> Field | None:
        """`only_in` is the title of a section that has no other field."""
        try:
            made = self._field(name, spec, only_in)
        except BookError as error:
            self._report.add(*error.diagnostics)
            self.broken[name] = error
            return None
        for one in made.flattened():
            self.claim(one.name, one.span)
            self._controls += len(one.controls)
        if made.kind != "card":
            for inner in made.groups[0].fields if made.groups else ():
                self.claim(f"{made.name}_{inner.short_name}", inner.span)
        if self._controls > MAX_CONTROLS:
            raise fault(f"a sheet may have up to {MAX_CONTROLS:,} fields and ticks", name.span)
        self.fields.append(made)
        return made

    def claim(self, name: str, span: Span) -> None:
        if name in self._named:
            self._report.add(repeated(f"the name `{name}`", self._named[name], span))
        self._named.setdefault(name, span)

    def _words(self, text: Text | None) -> str:
        return self._rules.fill(text) if text else ""

    def _field(self, name: Text, spec: FieldSpec, only_in: str | None = None) -> Field:
        if not re.fullmatch(r"[\w-]+", name):
            hint = f"write `{identifier(name) or 'name'}`, and give its words as `label`"
            raise fault(f"`{name}` cannot name a field", name.span, hint)
        label = default_label(name) if spec.label is None else self._words(spec.label)
        title = plain(label) or default_label(name)
        if spec.label is None and only_in and spec.kind in _UNTITLED:
            label, title = "", only_in
        elif spec.label is None and spec.kind in ("text", "cards"):
            label = ""
        marks = read_marks(spec.marks, self._rules) if spec.marks else ()
        align = spec.align or ("centre" if spec.kind == "box" or spec.range else "left")
        ends = read_range(spec.range, self._rules) if spec.range else None
        parts = spec.step.denominator if spec.step else 1
        made = Field(
            name=str(name),
            short_name=str(name),
            kind=spec.kind,
            span=name.span,
            label=label,
            title=title,
            note=self._words(spec.note),
            help=self._words(spec.help),
            width=spec.width,
            range=ends,
            parts=parts,
            default=spec.default or None,
            value=spec.value,
            format=spec.format,
            shows=spec.shows,
            choices=read_choices(spec.choices, self._rules) if spec.choices else (),
            other=spec.other,
            count=len(marks) or spec.count or DEFAULT_COUNTS.get(spec.kind),
            marks=marks,
            numbered=spec.numbered,
            shape=spec.shape,
            size=spec.size,
            align="centre" if align == "center" else align,
            sign=spec.sign or "",
            columns=spec.columns,
        )
        return replace(made, groups=self._groups(made, spec)) if spec.fields else made

    def _groups(self, owner: Field, spec: FieldSpec) -> tuple[Group, ...]:
        inner = []
        for name, entry in (spec.fields or {}).items():
            one = self._field(name, entry)
            inner.append(
                one if entry.align or owner.kind == "rows" else replace(one, align="centre")
            )

        def group(prefix: str, label: str, title: str, own: Mapping[str, Text]) -> Group:
            fields = tuple(
                replace(
                    one,
                    name=f"{prefix}_{one.name}",
                    title=f"{title}: {one.title}",
                    value=own.get(one.name, one.value),
                )
                for one in inner
            )
            for one in fields:
                if one.kind == "choice" and one.value:
                    raise fault("a choice cannot be calculated", one.value.span, "make it a `line`")
            taken = ("label", *(one.name for one in inner))
            return Group(
                prefix, label, fields, lets={k: v for k, v in own.items() if k not in taken}
            )

        if owner.kind == "card":
            return (group(owner.name, owner.label, owner.title, {}),)
        if not spec.each:
            return tuple(
                replace(
                    group(f"{owner.name}_{n}", str(n), f"{owner.title} {n}", {}),
                    key=n,
                    is_counted=True,
                )
                for n in range(1, (owner.count or 0) + 1)
            )
        formulas = spec.each if isinstance(spec.each, dict) else {}
        listed = list(spec.each) if isinstance(spec.each, dict) else spec.each
        groups: list[Group] = []
        for choice in read_choices(listed, self._rules):
            own = formulas.get(Text(choice.label), {})
            label = default_label(choice.label) if formulas else choice.label
            label = self._words(own.get(Text("label"))) or label
            prefix = identifier(choice.label)
            if not prefix[:1].isalpha():
                prefix = f"{owner.name}_{prefix or len(groups) + 1}"
            made = group(prefix, label, plain(label), {str(k): v for k, v in own.items()})
            groups.append(replace(made, key=choice.value))
        return tuple(groups)
