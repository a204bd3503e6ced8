"""The steps that a sheet calculates with. `templates/sheet/calculate.js` runs the same ones.

A form has no dice engine, so each formula is compiled to these few steps at build time. Every step
returns a string: a whole number as its digits, any other value as a token such as `#3`, and no
value as the empty string. A step whose input is empty is empty too.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, fields
from typing import Any

from rulewright.outputs.sheet.formulas.typed_numbers import parse_typed_number
from rulewright.rules.formats import MINUS

ControlValues = Mapping[str, str]
"""What each control of the form holds, by name. An unticked box holds the empty string."""

TICKED = "Yes"
CHECK, PIP = "✓", "●"
"""What a calculated tick and pip hold. Viewers calculate only text fields, so these are text."""
HIDDEN_PREFIX = "="


@dataclass(frozen=True)
class Constant:
    text: str


@dataclass(frozen=True)
class ReadHidden:
    """The result of an earlier step, which is kept in a hidden field."""

    name: str


@dataclass(frozen=True)
class ReadNumber:
    """The number typed in a control, if it is from `low` to `high`; `fallback` if nothing is.

    The result is multiplied by `parts`, so that it is whole: with 2 `parts`, 1½ gives 3.
    """

    name: str
    low: int
    high: int
    parts: int
    decimal_mark: str
    fallback: str = ""


@dataclass(frozen=True)
class ReadChoice:
    """The token for the label that is chosen in a control; `fallback` if none is."""

    name: str
    labels: tuple[str, ...]
    tokens: tuple[str, ...]
    fallback: str


@dataclass(frozen=True)
class CountFilled:
    """How many of these controls are not empty."""

    names: tuple[str, ...]


@dataclass(frozen=True)
class ResultTable:
    """A result for each combination of tokens, one from each axis. The last axis varies fastest."""

    axes: tuple[tuple[str, ...], ...]
    results: tuple[str, ...]


@dataclass(frozen=True)
class ReadTable:
    table: ResultTable
    keys: tuple[Step, ...]


@dataclass(frozen=True)
class Add:
    plus: tuple[Step, ...]
    minus: tuple[Step, ...] = ()


@dataclass(frozen=True)
class IfElse:
    condition: Step
    then: Step
    otherwise: Step


@dataclass(frozen=True)
class FormatInteger:
    """A whole number as it prints, with a true minus sign."""

    number: Step
    longest: str
    """Its longest possible text, from which its box gets a type size."""


@dataclass(frozen=True)
class Join:
    parts: tuple[Step, ...]


Step = (
    Constant
    | ReadHidden
    | ReadNumber
    | ReadChoice
    | CountFilled
    | ReadTable
    | Add
    | IfElse
    | FormatInteger
    | Join
)
EMPTY = Constant("")


def run_step(step: Step, values: ControlValues) -> str:
    match step:
        case Constant():
            return step.text
        case ReadHidden():
            return values.get(step.name, "")
        case ReadNumber():
            if not (text := values.get(step.name, "").strip()):
                return step.fallback
            number = parse_typed_number(text, step.decimal_mark)
            if number is None or not step.low <= number <= step.high:
                return ""
            return str(count) if (count := number * step.parts).denominator == 1 else ""
        case ReadChoice():
            if not (text := values.get(step.name, "").strip()):
                return step.fallback
            return step.tokens[step.labels.index(text)] if text in step.labels else ""
        case CountFilled():
            return str(sum(bool(values.get(name, "").strip()) for name in step.names))
        case ReadTable():
            index = 0
            for axis, key in zip(step.table.axes, step.keys, strict=True):
                if (token := run_step(key, values)) not in axis:
                    return ""
                index = index * len(axis) + axis.index(token)
            return step.table.results[index]
        case Add():
            plus, minus = (
                [run_step(term, values) for term in side] for side in (step.plus, step.minus)
            )
            return "" if "" in plus + minus else str(sum(map(int, plus)) - sum(map(int, minus)))
        case IfElse():
            condition = run_step(step.condition, values)
            return condition and run_step(step.otherwise if condition == "0" else step.then, values)
        case FormatInteger():
            return run_step(step.number, values).replace("-", MINUS)
        case Join():
            parts = [run_step(part, values) for part in step.parts]
            return "" if "" in parts else "".join(parts)


def walk(step: Step) -> Iterator[Step]:
    """The step, and every step nested in it."""
    yield step
    for field in fields(step):
        value = getattr(step, field.name)
        for inner in value if isinstance(value, tuple) else (value,):
            if isinstance(inner, Step):
                yield from walk(inner)


def widest(step: Step, width: Callable[[str], float]) -> str:
    """The widest text that a step can print, as `width` measures it."""
    match step:
        case Constant():
            return step.text
        case FormatInteger():
            return step.longest
        case ReadTable():
            return max(dict.fromkeys(step.table.results), key=width, default="")
        case IfElse():
            return max(widest(step.then, width), widest(step.otherwise, width), key=width)
        case Join():
            return "".join(widest(part, width) for part in step.parts)
    return ""


@dataclass(frozen=True)
class CalculationPlan:
    """The step of each calculated control, hidden ones included, in the order to run them."""

    steps: Mapping[str, Step]
    rolls: Mapping[str, Step] = dataclasses.field(default_factory=dict)
    """Further steps that only the web sheet runs. `attack roll` gives the odds for `attack`."""

    def calculate(self, values: ControlValues) -> dict[str, str]:
        """`values`, with every calculated control brought up to date."""
        known = dict(values)
        for name, step in self.steps.items():
            known[name] = run_step(step, known)
        return known

    def inputs_of(self, calculated: Iterable[str]) -> tuple[str, ...]:
        """The controls that a player fills in and that these calculated ones depend on."""
        names: dict[str, None] = {}
        pending = list(calculated)
        seen = set(pending)
        while pending:
            for step in walk(self.steps[pending.pop()]):
                if isinstance(step, ReadHidden) and step.name not in seen:
                    seen.add(step.name)
                    pending.append(step.name)
                elif isinstance(step, ReadNumber | ReadChoice | CountFilled):
                    names |= dict.fromkeys(
                        step.names if isinstance(step, CountFilled) else [step.name]
                    )
        return tuple(names)

    def characters(self) -> str:
        """Every character that a calculated field may print, other than digits."""
        texts: set[str] = set()
        for name, top in self.steps.items():
            for step in () if name.startswith(HIDDEN_PREFIX) else walk(top):
                if isinstance(step, Constant | ReadTable):
                    texts.update([step.text] if isinstance(step, Constant) else step.table.results)
        return "".join(sorted({*"".join(texts)}))

    def as_json(self) -> dict[str, Any]:
        """The plan as the script reads it. A table that many steps share is listed once."""
        tables: dict[ResultTable, int] = {}

        def encode(value: Any) -> Any:
            if isinstance(value, ResultTable):
                return tables.setdefault(value, len(tables))
            if isinstance(value, tuple):
                return [encode(item) for item in value]
            if isinstance(value, Step):
                parts = {field.name: encode(getattr(value, field.name)) for field in fields(value)}
                return {"kind": type(value).__name__.lower(), **parts}
            return value

        steps = [{"name": name, "step": encode(step)} for name, step in self.steps.items()]
        return {"steps": steps, "tables": [vars(table) for table in tables]}
