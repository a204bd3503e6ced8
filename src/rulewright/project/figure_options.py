"""The options of tables, charts, entries and dice, which chapters and YAML files share."""

from __future__ import annotations

from collections import abc
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BeforeValidator, Field, model_validator

from rulewright.diagnostics import Source, Span, Text
from rulewright.sources.schema import Model, validate
from rulewright.sources.yaml_text import Mapping, Node, Sequence

MAX_FOLD = 10


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str | dict) else value


def _true_or_false(value: Any) -> Any:
    """Read `true` and `false` as booleans, in a setting that also takes text."""
    if isinstance(value, str) and value.lower() in ("true", "false"):
        return value.lower() == "true"
    return value


def yes_or_no(value: Any) -> Any:
    """Read `yes` and `no` as booleans too. Not for a setting whose text is printed."""
    if isinstance(value, str) and value.lower() in ("yes", "no"):
        return value.lower() == "yes"
    return _true_or_false(value)


def _switch_or_list(value: Any) -> Any:
    return _as_list(yes_or_no(value))


def _id_to_settings(value: Any) -> Any:
    return {"table": value, "origin": value.span} if isinstance(value, Text) else value


Names = Annotated[
    tuple[Text, ...], BeforeValidator(_as_list, json_schema_input_type=list[str | int] | str | int)
]
TextOrSwitch = Annotated[
    Text | bool, Field(union_mode="left_to_right"), BeforeValidator(_true_or_false)
]
NamesOrSwitch = Annotated[
    tuple[Text, ...] | bool,
    BeforeValidator(_switch_or_list, json_schema_input_type=list[str | float] | str | float | bool),
]
ChartSource = Text | tuple[Text, ...] | dict[Text, Text]
"""A table's id, a roll, several rolls, or rolls by their labels."""


class RowsAndColumns(Model):
    """Which part of a table to print."""

    rows: Names | None = None
    """The rows to keep, in this order: headings, numbers or ranges such as `1-6`."""
    columns: Names | None = None
    """The columns to keep, in this order. The row headings always stay."""
    headings: dict[Text, Text] = Field(default_factory=dict)
    """New headings for columns, such as `{dice: Attack}`."""


class JoinedTable(RowsAndColumns):
    table: Text


class FigureOptions(RowsAndColumns):
    """The options that tables and charts share."""

    join: Annotated[
        tuple[
            Annotated[
                JoinedTable,
                BeforeValidator(_id_to_settings, json_schema_input_type=JoinedTable | str),
            ],
            ...,
        ],
        BeforeValidator(
            _as_list, json_schema_input_type=list[JoinedTable | str] | JoinedTable | str
        ),
    ] = ()
    """Other tables with the same key, whose columns are added."""
    transpose: bool = False
    """Swap rows and columns."""
    title: TextOrSwitch = True
    """In place of the table's own; `false` for none."""
    note: Text | None = None
    """One more line beneath it."""
    wide: bool = False
    """Span all columns of the page."""


class CellMark(Model):
    """A cell to mark out, or with only one of the two keys, a whole row or column."""

    row: Names = ()
    """Its heading; or one for each column of headings, as `[Fighter, 3]`."""
    column: Text | None = None

    @model_validator(mode="after")
    def _names_something(self) -> CellMark:
        if not (self.row or self.column):
            raise ValueError("this marks nothing", "give a `row`, a `column` or both")
        return self


class TableOptions(FigureOptions):
    fold: int = Field(default=1, ge=1, le=MAX_FOLD)
    """Cut a long table into this many parts, side by side."""
    shade: NamesOrSwitch = False
    """Darken higher values: `true`, or the values where each step starts, as `[50%, 75%]`."""
    even_odds: bool = True
    """In a shaded table of chances, draw a line where they pass 50%."""
    mark: Annotated[
        tuple[CellMark, ...],
        BeforeValidator(_as_list, json_schema_input_type=list[CellMark] | CellMark),
    ] = ()
    """Cells to mark out, each as `{row: 2, column: 15}`."""
    bare: bool = False
    """Leave `%` out of the cells, and say it once in the title."""
    faces: Annotated[TextOrSwitch, BeforeValidator(yes_or_no)] = False
    """Draw the row headings as dice: `true`, or the faces to fill in, such as `4+`."""
    notes: bool = True
    """Whether the table's own notes are printed."""


class ChartOptions(FigureOptions):
    kind: Literal["bars", "lines", "stacked"] | None = None
    """Bars for one or two short series and lines for more, unless set."""
    show: Literal["exactly", "at-least", "at-most"] = "exactly"
    """For rolls: the chance of each result, of it or more, or of it or less."""
    values: bool = True
    """Print the numbers on the chart, where they fit."""
    x_label: Text | None = None
    y_label: Text | None = None
    height: float = Field(default=9, ge=3, le=30)
    """The height of the plot, in em."""
    alt: Text | None = None
    """What the chart shows, for readers who cannot see it. The data follow it."""


class EntriesOptions(RowsAndColumns):
    style: Literal["entry", "stat-block", "line"] = "entry"
    subtitle: Names = ()
    """Columns to print beside the name, such as a spell's school."""
    text: Names | None = None
    """Columns to print as paragraphs. Unless set, those that hold sentences."""
    stats: Names | None = None
    """Columns for a stat block's strip. Unless set, those whose cells are all short."""
    picture: Text | None = None
    """A column of file names, each a picture to print in its row's entry."""
    index: bool = False
    """Put each name in the index."""
    wide: bool = False
    """Span all columns of the page."""


class StatLineOptions(Model):
    row: Text
    count: Text | None = None
    """How many there are, such as `2` or `1d4`."""
    name: Text | None = None
    """To print in place of the row's own, such as an irregular plural."""
    columns: Names | None = None
    """The columns to keep, in this order."""
    headings: dict[Text, Text] = Field(default_factory=dict)
    """New headings for columns, such as `{damage: Dmg}`."""
    wide: bool = False
    """Span all columns of the page."""


class DiceOptions(Model):
    sides: int = 6
    outline: bool = False
    """Draw the dice hollow."""
    filled: Text | None = None
    """Fill only these faces, such as `4+`, and draw the rest hollow."""
    size: Literal["text", "large", "huge"] = "text"
    label: Text | None = None
    """Words beneath the dice."""
    reversed: bool | None = None
    """Pale dice, for a dark background."""


Options = TypeVar("Options", bound=Model)


def read_options(
    model: type[Options], arguments: abc.Mapping[str, object], span: Span | None
) -> Options:
    """The keyword arguments of a call in a chapter, checked as if they were typed in YAML."""
    given = {name: value for name, value in arguments.items() if value is not None}
    return validate(model, as_node(given, span))


def as_node(value: object, span: Span | None) -> Node:
    """A Python value as parsed YAML, with every part of it placed at `span`."""
    span = span or Span("<text>")
    node: Mapping | Sequence
    if isinstance(value, Text):
        return value
    if isinstance(value, abc.Mapping):
        node = Mapping({text_at(k, span): as_node(v, span) for k, v in value.items()})
    elif isinstance(value, list | tuple | range):
        node = Sequence(as_node(item, span) for item in value)
    else:
        return text_at(value, span)
    node.span = span
    return node


def text_at(value: object, span: Span | None) -> Text:
    """`value` as text that points at `span`, unless it already knows its place."""
    if isinstance(value, Text):
        return value
    if span is None:
        return Text(str(value))
    lines = [""] * (span.line - 1) + [span.excerpt]
    return Text(str(value), Source(span.path, lines), span.line, span.column)
