"""The steps that a sheet calculates with. `templates/sheet/calculate.js` runs the same ones.

Every step gives text. A whole number is its digits, any other value is a token that stands for it,
and no value at all is the empty text, which spreads to whatever needs it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, fields
from typing import Any

from rulewright.render.sheet.typed_numbers import read_typed
from rulewright.rules.formats import MINUS

Values = Mapping[str, str]
"""What each control of the form holds, by name. An empty tick holds nothing."""

TICKED = "Yes"
CHECK, PIP = "✓", "●"
"""What a calculated tick and pip hold. Viewers calculate only text fields, so these are text."""
HIDDEN_PREFIX = "="


@dataclass(frozen=True)
class Constant:
    text: str


@dataclass(frozen=True)
class Held:
    """The result of an earlier step, which waits in a hidden field."""

    name: str


@dataclass(frozen=True)
class Typed:
    """A number from `low` to `high`. The result counts its parts: with 2 `parts`, 1½ gives 3."""

    name: str
    low: int
    high: int
    parts: int
    decimal_mark: str
    fallback: str = ""


@dataclass(frozen=True)
class Chosen:
    name: str
    labels: tuple[str, ...]
    tokens: tuple[str, ...]
    fallback: str


@dataclass(frozen=True)
class Count:
    """How many of these controls hold something."""

    names: tuple[str, ...]


@dataclass(frozen=True)
class Table:
    """A result for each mix of tokens, the last axis running fastest."""

    axes: tuple[tuple[str, ...], ...]
    results: tuple[str, ...]


@dataclass(frozen=True)
class Look:
    table: Table
    keys: tuple[Step, ...]


@dataclass(frozen=True)
class Add:
    plus: tuple[Step, ...]
    minus: tuple[Step, ...] = ()


@dataclass(frozen=True)
class Pick:
    condition: Step
    then: Step
    otherwise: Step


@dataclass(frozen=True)
class Numeral:
    """A whole number as it prints."""

    number: Step
    longest: str
    """As wide as it can come to, so that its box can be given a type size."""


@dataclass(frozen=True)
class Join:
    parts: tuple[Step, ...]


Step = Constant | Held | Typed | Chosen | Count | Look | Add | Pick | Numeral | Join
NOTHING = Constant("")


def run(step: Step, values: Values) -> str:
    match step:
        case Constant():
            return step.text
        case Held():
            return values.get(step.name, "")
        case Typed():
            if not (text := values.get(step.name, "").strip()):
                return step.fallback
            number = read_typed(text, step.decimal_mark)
            if number is None or not step.low <= number <= step.high:
                return ""
            return str(count) if (count := number * step.parts).denominator == 1 else ""
        case Chosen():
            if not (text := values.get(step.name, "").strip()):
                return step.fallback
            return step.tokens[step.labels.index(text)] if text in step.labels else ""
        case Count():
            return str(sum(bool(values.get(name, "").strip()) for name in step.names))
        case Look():
            index = 0
            for axis, key in zip(step.table.axes, step.keys, strict=True):
                if (token := run(key, values)) not in axis:
                    return ""
                index = index * len(axis) + axis.index(token)
            return step.table.results[index]
        case Add():
            plus, minus = ([run(term, values) for term in side] for side in (step.plus, step.minus))
            return "" if "" in plus + minus else str(sum(map(int, plus)) - sum(map(int, minus)))
        case Pick():
            condition = run(step.condition, values)
            return condition and run(step.otherwise if condition == "0" else step.then, values)
        case Numeral():
            return run(step.number, values).replace("-", MINUS)
        case Join():
            parts = [run(part, values) for part in step.parts]
            return "" if "" in parts else "".join(parts)


def walk(step: Step) -> Iterator[Step]:
    """The step and those inside it."""
    yield step
    for field in fields(step):
        value = getattr(step, field.name)
        for inner in value if isinstance(value, tuple) else (value,):
            if isinstance(inner, Step):
                yield from walk(inner)


def widest(step: Step, width: Callable[[str], float]) -> str:
    """Of all that a step may print, what takes the most room."""
    match step:
        case Constant():
            return step.text
        case Numeral():
            return step.longest
        case Look():
            return max(dict.fromkeys(step.table.results), key=width, default="")
        case Pick():
            return max(widest(step.then, width), widest(step.otherwise, width), key=width)
        case Join():
            return "".join(widest(part, width) for part in step.parts)
    return ""


@dataclass(frozen=True)
class Plan:
    """For each calculated control, hidden ones too, its step. Each needs only those before it."""

    steps: Mapping[str, Step]

    def calculate(self, values: Values) -> dict[str, str]:
        """`values`, with every calculated control brought up to date."""
        known = dict(values)
        for name, step in self.steps.items():
            known[name] = run(step, known)
        return known

    def entries_behind(self, calculated: Iterable[str]) -> tuple[str, ...]:
        """The controls that the player fills in and that these read, however indirectly."""
        names: dict[str, None] = {}
        pending = list(calculated)
        seen = set(pending)
        while pending:
            for step in walk(self.steps[pending.pop()]):
                if isinstance(step, Held) and step.name not in seen:
                    seen.add(step.name)
                    pending.append(step.name)
                elif isinstance(step, Typed | Chosen | Count):
                    names |= dict.fromkeys(step.names if isinstance(step, Count) else [step.name])
        return tuple(names)

    def characters(self) -> str:
        """Every one that a calculated field may print, digits aside."""
        texts: set[str] = set()
        for name, shown in self.steps.items():
            for step in () if name.startswith(HIDDEN_PREFIX) else walk(shown):
                if isinstance(step, Constant | Look):
                    texts.update([step.text] if isinstance(step, Constant) else step.table.results)
        return "".join(sorted({*"".join(texts)}))

    def as_json(self) -> dict[str, Any]:
        """What the script reads. A table that many steps share is listed once."""
        tables: dict[Table, int] = {}

        def encode(value: Any) -> Any:
            if isinstance(value, Table):
                return tables.setdefault(value, len(tables))
            if isinstance(value, tuple):
                return [encode(item) for item in value]
            if isinstance(value, Step):
                parts = {field.name: encode(getattr(value, field.name)) for field in fields(value)}
                return {"kind": type(value).__name__.lower(), **parts}
            return value

        steps = [{"name": name, "step": encode(step)} for name, step in self.steps.items()]
        return {"steps": steps, "tables": [vars(table) for table in tables]}
