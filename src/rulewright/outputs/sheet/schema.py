"""`sheet.yaml`: the sections and fields of a character sheet, as the author typed them."""

from __future__ import annotations

from fractions import Fraction
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Discriminator, Field, PlainValidator, Tag, model_validator

from rulewright.diagnostics import Text
from rulewright.project.figure_options import TableOptions
from rulewright.project.paper import Length, TypeSize
from rulewright.rules.numerals import parse_number, parse_percent
from rulewright.sources.schema import Model, OptionalMarkdown

MAX_COUNT = 100
MAX_CLOCK = 12

FieldKind = Literal[
    "line", "box", "choice", "tick", "track", "pips", "lines", "notes", "space",
    "card", "cards", "rows", "text", "dots", "clock", "move", "moves", "portrait", "slots",
]  # fmt: skip
COUNTER_KINDS = ("track", "pips", "dots", "clock")
"""The kinds of field that have several ticks."""
TICK_KINDS = ("tick", *COUNTER_KINDS)
SMALL_KINDS = ("line", "box", "choice", *TICK_KINDS)
"""The kinds of field that fit in a card, or in a cell of a row."""

_LINE_AND_BOX_KEYS = (
    "range",
    "step",
    "default",
    "value",
    "format",
    "shows",
    "roll",
    "align",
    "size",
    "sign",
)
_KEYS_BY_KIND: dict[str, tuple[str, ...]] = {
    "line": _LINE_AND_BOX_KEYS,
    "box": _LINE_AND_BOX_KEYS,
    "choice": ("choices", "other", "default", "align", "size", "sign"),
    "tick": ("value", "shape", "size"),
    "track": ("count", "marks", "value", "shape", "size"),
    "pips": ("count", "value", "size"),
    "dots": ("count", "value", "size"),
    "clock": ("count", "value", "size"),
    "move": ("text", "value", "shape"),
    "moves": ("each", "where", "text", "shape"),
    "portrait": ("count", "picture"),
    "slots": ("count", "columns"),
    "lines": ("count", "numbered"),
    "notes": ("count",),
    "space": ("count",),
    "card": ("fields",),
    "cards": ("fields", "each", "count", "columns"),
    "rows": ("fields", "each", "count", "numbered"),
    "text": ("text",),
}
_COMMON_KEYS = ("origin", "kind", "label", "note", "help", "width")
_REQUIRED_KEYS = {
    "choice": ("choices",),
    "track": ("count", "marks"),
    "moves": ("each",),
    "card": ("fields",),
    "cards": ("fields",),
    "rows": ("fields",),
    "text": ("text",),
}
# A field with no `kind` takes it from the first of these keys that it has.
_KIND_BY_KEY = {
    "choices": "choice",
    "text": "text",
    "marks": "track",
    "range": "box",
    "value": "box",
    "shows": "box",
}
_HINTS_FOR_HTML_KINDS = {
    "number": "write `box`, with a `range` if formulas use it",
    "checkbox": "write `tick`",
    "select": "write `choices: [One, Another]`",
    "dropdown": "write `choices: [One, Another]`",
    "textarea": "write `notes` or `lines`",
}


def _parse_share(words: object) -> Fraction:
    text = str(words)
    share = parse_percent(text) if text.endswith("%") else parse_number(text)
    if share is None or not Fraction(1, 24) <= share <= 1:
        hint = "give a share of the row, such as `1/3` or `40%`; `1` is all of it"
        raise ValueError(f"`{words}` is not a width", hint)
    return share


Share = Annotated[Fraction, PlainValidator(_parse_share, json_schema_input_type=str | float)]


def _parse_step(words: object) -> Fraction:
    step = parse_number(str(words).replace(",", "."))
    if step is None or step.numerator != 1 or step.denominator > MAX_COUNT:
        hint = f"give a part of 1, such as `1/2` or `0.1`, no smaller than `1/{MAX_COUNT}`"
        raise ValueError(f"`{words}` is not a step", hint)
    return step


NumberStep = Annotated[Fraction, PlainValidator(_parse_step, json_schema_input_type=str | float)]


def _with_kind(value: Any) -> Any:
    """Fill in a field's `kind`. `name: line` is short for `name: {kind: line}`."""
    if isinstance(value, Text):
        value = {"kind": value or "line", "origin": value.span}
    if not isinstance(value, dict):
        return value
    kind = value.setdefault(
        "kind", next((_KIND_BY_KEY[k] for k in _KIND_BY_KEY if k in value), "line")
    )
    if kind == "table" or "table" in value:
        raise ValueError("a table is a section, not a field", "write `- table: ID` in `sections`")
    if isinstance(kind, str) and kind in _HINTS_FOR_HTML_KINDS:
        raise ValueError(f"there is no kind of field `{kind}`", _HINTS_FOR_HTML_KINDS[kind])
    return value


class FieldSpec(Model):
    kind: FieldKind = "line"
    label: Text | None = None
    """Printed with the field. Unless set, made from its name; `""` for none."""
    note: Text | None = None
    """Small print beside the label."""
    help: Text | None = None
    """Added to the tooltip."""
    width: Share | None = None
    """Its share of the row, such as `1/3`."""
    range: Text | None = None
    """The numbers that formulas accept from it: `-3..3`, `1-{{ top_level }}`, or a table's id for
    the range of its keys."""
    step: NumberStep | None = None
    """Such as `1/2` or `0.1`, to accept more than whole numbers."""
    default: Text | None = None
    """What formulas read while it is empty."""
    value: Text | None = None
    """The formula that calculates it."""
    format: Text | None = None
    """How its value prints, such as `bonus`, `dice` or `percent`."""
    shows: Text | None = None
    """Text to print, with formulas in it, such as `{{ pool }}d4 + {{ die }}`."""
    roll: Text | None = None
    """What a tap on it rolls on the web sheet: a formula such as `d20 + attack`."""
    choices: Text | list[Text] | dict[Text, Text] | None = None
    """A list, `label: value` pairs, a table (for its keys), or `table.columns`."""
    other: bool = False
    """Let the player type something that is not among the choices."""
    count: int | None = Field(default=None, ge=1, le=MAX_COUNT)
    """How many lines, rows, cards, slots, ticks, pips, dots or segments."""
    marks: Text | list[Text] | None = None
    """What is printed under each tick of a track: a list, or a count such as `10..-1`."""
    numbered: bool = False
    shape: Literal["square", "circle"] = "square"
    size: Literal["normal", "large"] = "normal"
    align: Literal["left", "centre", "center", "right"] | None = None
    sign: Text | None = None
    """Printed before it, such as `+` or `=`, so that a row of boxes reads as a sum."""
    each: Text | list[Text] | dict[Text, dict[Text, Text]] | None = None
    """One row or card for each of these: a list as for `choices`, or names with their formulas."""
    where: Text | None = None
    """Keeps only the moves for whose `row` this formula is true."""
    picture: Text | None = None
    """A file to print in a portrait's frame."""
    columns: int | None = Field(default=None, ge=1, le=12)
    """How many cards or slots stand side by side."""
    fields: dict[Text, FieldEntry] | None = None
    """What each card or row holds."""
    text: OptionalMarkdown = None
    """Markdown, as in a chapter."""

    @model_validator(mode="after")
    def _suits_its_kind(self) -> Self:
        allowed = _KEYS_BY_KIND[self.kind]
        for key in sorted(self.model_fields_set - {*allowed, *_COMMON_KEYS}):
            kinds = ", ".join(f"`{kind}`" for kind, keys in _KEYS_BY_KIND.items() if key in keys)
            raise ValueError(f"a `{self.kind}` field has no `{key}`", f"it belongs to {kinds}")
        needed = _REQUIRED_KEYS.get(self.kind, ())
        if needed and not any(getattr(self, key) for key in needed):
            hint = "for a place to write, use `line` or `notes`" if self.kind == "text" else None
            raise ValueError(f"a `{self.kind}` field needs `{needed[0]}`", hint or "add it here")
        for one, other in ("count", "each"), ("count", "marks"), ("value", "default"):
            if getattr(self, one) and getattr(self, other):
                raise ValueError(f"`{one}` and `{other}` do not go together", "remove one")
        if self.format and not self.value:
            raise ValueError("`format` is for a field with a `value`", "remove it")
        if self.roll and not (self.value or self.shows):
            hint = "a tap on this one is for typing: move `roll` to a field with a `value`"
            raise ValueError("`roll` is for a calculated field", hint)
        if self.kind == "clock" and self.count and not 2 <= self.count <= MAX_CLOCK:
            hint = "change its `count`, or make it a `track`"
            raise ValueError(f"a clock has from 2 to {MAX_CLOCK} segments", hint)
        if self.step and (self.value or not self.range):
            raise ValueError("`step` is for a field with a `range` and no `value`", "remove it")
        if self.shows and self.range and not self.value:
            raise ValueError("a field with `shows` cannot be typed in", "remove `range`")
        for name, inner in (self.fields or {}).items():
            if inner.kind not in SMALL_KINDS:
                hint = "use " + ", ".join(f"`{kind}`" for kind in SMALL_KINDS)
                raise ValueError(f"`{name}` cannot be `{inner.kind}` inside `{self.kind}`", hint)
        return self


FieldEntry = Annotated[
    FieldSpec, BeforeValidator(_with_kind, json_schema_input_type=FieldSpec | FieldKind)
]


class SectionPlacement(Model):
    """The settings that every section has: its width, and whether it starts a page."""

    width: Share = Fraction(1)
    """Its share of the row, such as `1/2`. Sections stand side by side while they fit."""
    new_page: bool = False


class TableSection(SectionPlacement, TableOptions):
    table: Text


class SectionSpec(SectionPlacement):
    title: OptionalMarkdown = None
    note: OptionalMarkdown = None
    """Small print beside the title."""
    style: Literal["grid", "list"] = "grid"
    """`list` gives each field a line of its own, with its label on the left."""
    columns: int | None = Field(default=None, ge=1, le=12)
    """How many fields stand side by side."""
    fields: dict[Text, FieldEntry] = Field(default_factory=dict)
    text: OptionalMarkdown = None
    """Markdown, printed after the fields."""
    sections: list[AnySection] = Field(default_factory=list)
    """Sections inside this one: the way to stack several in one column."""
    include: Text | None = None
    """A file of sections that several sheets share. They take this one's place."""

    @model_validator(mode="after")
    def _holds_something(self) -> Self:
        if not (self.fields or self.text or self.sections):
            raise ValueError("this section is empty", "give it `fields`, `text` or a `table`")
        if any(inner.new_page for inner in self.sections):
            hint = "move it to the outermost section"
            raise ValueError("a section inside another cannot have `new_page`", hint)
        return self


def _holds_a_table_alone(section: Any) -> Any:
    if isinstance(section, dict) and "table" in section:
        for key in sorted({"fields", "text", "sections"} & {*section}):
            hint = "give the table a section of its own: start it with `- table:`"
            raise ValueError(f"one section has `table` and `{key}`", hint)
    return section


def _section_tag(section: Any) -> str:
    return "a table" if isinstance(section, dict) and "table" in section else "a section"


AnySection = Annotated[
    Annotated[SectionSpec, Tag("a section")] | Annotated[TableSection, Tag("a table")],
    Discriminator(_section_tag),
    BeforeValidator(_holds_a_table_alone),
]


class SheetFile(Model):
    each: Text | list[Text] | None = None
    """Makes a sheet for each row of this table or item of this list. Formulas call it `sheet`."""
    title: OptionalMarkdown = None
    """At the head of each page, in place of the book's."""
    note: OptionalMarkdown = None
    """Markdown beside the title."""
    footer: OptionalMarkdown = None
    """Markdown at the foot of the first page."""
    pages: int | None = Field(default=None, ge=1, le=MAX_COUNT)
    """The most pages it may take. The type shrinks by up to a tenth to keep to it."""
    type_size: TypeSize = 10.0
    margin: Length | None = None
    let: dict[Text, Text] = Field(default_factory=dict)
    """Named formulas that fields use and that do not print."""
    sections: list[AnySection] = Field(min_length=1)
