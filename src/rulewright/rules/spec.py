"""What a file under `tables/` may say.

Entries marked `SkipValidation` are checked one by one as they are built, so that a fault in one
leaves the others usable. Their types still describe them to editors.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Literal, TypeVar

from pydantic import AfterValidator, Field, SkipValidation

from rulewright.diagnostics import Report, Text, fault
from rulewright.rules.numerals import with_english_dice
from rulewright.sources.schema import Model, validate
from rulewright.sources.yaml_errors import QUOTE_IT
from rulewright.sources.yaml_text import Mapping, Sequence

ColumnType = Literal["text", "prose", "number", "bonus", "range", "dice", "percent"]


class OptionSpec(Model):
    default: Text
    """A number, `true`, `false` or a label."""
    choices: list[Text] = Field(default_factory=list)
    """The values that `--set` may give."""
    type: Literal["dice"] | None = None
    """`dice` makes the value a roll, such as `2d6`, made afresh at each use."""
    help: Text | None = None
    """What the option decides."""


class ColumnSpec(Model):
    type: ColumnType = "text"
    """What the cells are worth to formulas."""
    label: Text | None = None
    """The printed heading."""
    group: Text | None = None
    """A heading above the label, shared with neighbours that give the same."""
    unit: SkipValidation[Text | list[Text] | None] = None
    """Words that may stand beside the number, as `dice` does in `2 dice`."""


class CellSpec(Model):
    text: Text | None = None
    """What prints."""
    value: Text | None = None
    """What it is worth, written as a cell of this column would be."""
    formula: Text | None = None
    """What it is worth, as a formula that may name the key."""


class MatrixSpec(Model):
    rows: Text
    """The name of the first key."""
    columns: Text
    """The name of the second key."""
    cells: ColumnType | None = None
    """The type of the cells."""
    label: Text | None = None
    """The heading above the columns."""
    unit: SkipValidation[Text | list[Text] | None] = None
    """Words that may stand beside a cell's number."""


class Captioned(Model):
    title: Text | None = None
    """Printed above the table."""
    notes: SkipValidation[Text | list[Text] | None] = None
    """Printed below the table. `{{ formula }}` prints a figure."""
    symbols: dict[Text, Text] = Field(default_factory=dict)
    """Cells that stand for a rule, each with its meaning."""


def _as_formula(roll: Text) -> Text:
    return roll.with_value(with_english_dice(roll))


class TableSpec(Captioned):
    columns: SkipValidation[dict[Text, ColumnType | ColumnSpec] | list[Text] | None] = None
    """`name: type` pairs, or a list of headings. The first column is the key."""
    rows: SkipValidation[
        list[Text | list[Text | CellSpec] | dict[Text, Text | CellSpec]] | None
    ] = None
    """A list of cells for each row."""
    roll: Annotated[Text, AfterValidator(_as_formula)] | None = None
    """The dice that pick a row. Every result must fall in exactly one."""
    chance: Text | None = None
    """`true`, or a format: adds a column with each row's chance."""
    modifiers: bool = False
    """Whether the roll is modified, so that rows may lie beyond the dice."""
    matrix: MatrixSpec | None = None
    """Gives the table two keys."""
    keyed: bool = True
    """`false` lets the first column repeat."""
    file: Text | None = None
    """A CSV, TSV or XLSX file that holds the rows."""
    sheet: Text | None = None
    """Which worksheet of an XLSX file."""
    encoding: Text | None = None
    """The file's encoding if it is not UTF-8, such as `windows-1252`."""
    delimiter: Literal[",", ";", "tab", "|"] | None = None
    """What separates the file's cells, should it be guessed wrongly."""
    decimal_mark: Literal[".", ","] | None = None
    """The decimal mark in this table's numbers."""


class AxisValueSpec(Model):
    value: Text
    """A number, a band or a label."""
    text: Text | None = None
    """What prints."""
    group: Text | None = None
    """A heading above it."""


class AxisSpec(Model):
    values: SkipValidation[Text | list[Text | AxisValueSpec]]
    """A count such as `1..12`, a list, a table, or `table.column`."""
    label: Text | None = None
    """The axis' printed heading."""
    text: Text | None = None
    """How each value prints, such as `AC {{ ac }}`."""
    format: Text | None = None
    """The values' number format, such as `bonus`."""
    group: Text | None = None
    """A heading above each column."""
    within: Text | None = None
    """Keeps only this part of the axis, such as `1..14`."""


AxisEntry = Text | list[Text | AxisValueSpec] | AxisSpec


class ComputedColumnSpec(Model):
    formula: Text
    """Computes the cell. It may name the axes and the columns before it."""
    label: Text | None = None
    """The printed heading."""
    group: Text | None = None
    """A heading above the label, shared with neighbours that give the same."""
    format: Text | None = None
    """How numbers print."""
    text: Text | None = None
    """What a number prints as, with `{{ cell }}` for the figure."""
    over: SkipValidation[dict[Text, AxisEntry] | None] = None
    """An axis: the column is repeated for each of its values."""


class DerivedSpec(Captioned):
    rows: SkipValidation[dict[Text, AxisEntry]]
    """One axis or several."""
    columns: SkipValidation[dict[Text, AxisEntry | ComputedColumnSpec] | None] = None
    """With `cell`, one axis or two. Otherwise named columns, each with a formula."""
    cell: Text | None = None
    """The formula for each cell."""
    let: dict[Text, Text] = Field(default_factory=dict)
    """Named values. Each may use the axes and the values before it."""
    format: Text | None = None
    """number, integer, decimal, percent, fraction, 1 in n, bonus or dice."""
    text: Text | None = None
    """What a number prints as, with `{{ cell }}` for the figure."""
    merge: bool = False
    """Whether equal neighbouring rows are joined into one band."""


class ClaimSpec(Model):
    formula: Text
    """What to compute."""
    equals: SkipValidation[Text | list[Text] | None] = None
    """The figure, compared at the precision it is written in."""
    id: Text | None = None
    """A name for the claim."""
    says: Text | None = None
    """The claim in words."""
    erratum: Text | None = None
    """Marks a known error. The build fails if the claim becomes true."""
    set: dict[Text, Text] = Field(default_factory=dict)
    """Options to change for this claim."""


class RulesFile(Model):
    options: SkipValidation[dict[Text, Text | OptionSpec] | None] = None
    """Variants and rulings that `--set` changes."""
    tables: SkipValidation[dict[Text, TableSpec] | None] = None
    """Tables that are typed, or read from a spreadsheet."""
    mechanics: SkipValidation[dict[Text, Text] | None] = None
    """Named formulas: `hits(pool, ac): …`."""
    derived: SkipValidation[dict[Text, DerivedSpec] | None] = None
    """Tables that are computed."""
    claims: SkipValidation[list[ClaimSpec] | None] = None
    """Figures that every build checks."""


M = TypeVar("M", bound=Model)


def expand(model: type[M], node: object, short_for: str, report: Report) -> M:
    """The model at `node`, where a bare value is short for the one key `short_for`."""
    assert isinstance(node, Text | Mapping | Sequence)
    if not isinstance(node, Mapping):
        pairs = Mapping({Text(short_for): node})
        pairs.span, node = node.span, pairs
    return validate(model, node, report)


def pairs_of(node: object, what: str) -> Mapping:
    if isinstance(node, Text | Sequence) and node:
        raise fault(f"{what} takes `name: …` pairs here", node.span)
    return node if isinstance(node, Mapping) else Mapping()


def items_of(node: object, what: str) -> Sequence:
    if isinstance(node, Text | Mapping) and node:
        raise fault(f"{what} takes a list here", node.span, "start each item with `- `")
    return node if isinstance(node, Sequence) else Sequence()


def text_of(node: object, what: str) -> Text:
    if isinstance(node, Mapping | Sequence):
        shape = "a list" if isinstance(node, Sequence) else "`key: value` pairs"
        raise fault(f"YAML reads {what} as {shape}, not as text", node.span, QUOTE_IT)
    assert isinstance(node, Text)
    return node


def scalars(node: object) -> Iterator[Text]:
    """Every text in a node, at any depth, keys included."""
    if isinstance(node, Text):
        yield node
    elif isinstance(node, dict | list | tuple):
        for inner in node.items() if isinstance(node, dict) else node:
            yield from scalars(inner)


def texts_of(node: object, what: str) -> list[Text]:
    """One text, or a list of them."""
    items = node if isinstance(node, Sequence) else [node] if node else []
    return [text_of(item, what) for item in items]
