"""Works out the kind of each part of a formula, and follows arguments into mechanics."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from rulewright.diagnostics import Diagnostic
from rulewright.dice.numbers import Scalar
from rulewright.formula import syntax
from rulewright.formula.definitions import Definitions, FormulaCell, Mechanic, Result
from rulewright.formula.kinds import ANY_LABEL, NUMBER, UNKNOWN, WHOLE_SCALE, Kind, Trait, either
from rulewright.formula.labels import label_faults
from rulewright.formula.mismatches import mismatches
from rulewright.formula.signatures import FIGURES, FUNCTIONS, KEEPERS, arguments, mechanic_arguments
from rulewright.formula.syntax import Call, Formula, Literal, Name, Node, children, mentions

MAX_ARGUMENT_MIXES = 64
"""A mechanic is examined for this many mixes of kinds of arguments, and then for unknown ones."""

_SCALES = (Trait.WHOLE_SCALE, Trait.PERCENT, Trait.PERCENT_TIMES, Trait.LARGE_PERCENT, Trait.D100)
_PERCENTS = (Trait.PERCENT, Trait.LARGE_PERCENT)

Names = Mapping[str, Kind]


@dataclass
class Findings:
    """For one formula: the kind of each part, and the faults that those show."""

    formula: Formula
    kinds: dict[Node, Kind] = field(default_factory=dict)
    faults: dict[tuple[object, str], Diagnostic] = field(default_factory=dict)

    @property
    def kind(self) -> Kind:
        return self.kinds[self.formula.root]

    def add(self, fault: Diagnostic) -> None:
        self.faults.setdefault((fault.span, fault.message), fault)


class Inference:
    """For formulas that are otherwise sound: every name is known, and there is no cycle."""

    def __init__(self, definitions: Definitions) -> None:
        self._definitions = definitions
        self._mechanics: dict[Mechanic, dict[tuple[Kind, ...], Findings]] = {}
        self._columns: dict[tuple[str, Scalar | None, Scalar | None], Kind] = {}

    def examine(self, formula: Formula, names: Names) -> Findings:
        found = Findings(formula)
        self._visit(formula.root, names, found)
        return found

    def _visit(self, node: Node, names: Names, found: Findings) -> None:
        for child, bound in syntax.scoped_children(node):
            inner = {**names, bound: _bound_by(node, found)} if bound else names
            self._visit(child, inner, found)
        rolls = either(self._rolled_parts(node, found)).traits & {Trait.DICE, Trait.ROLLED}
        found.kinds[node] = self._kind(node, names, found).plus(*rolls)
        if not isinstance(node, Literal | Name):
            faults = [*label_faults(found.formula, node, found.kinds)]
            for fault in faults or mismatches(found.formula, node, found.kinds):
                found.add(fault)

    def _rolled_parts(self, node: Node, found: Findings) -> list[Kind]:
        """The kinds of the parts that make the node a roll if they are rolls."""
        parts = children(node)
        if isinstance(node, Call) and node.name in FIGURES:
            parts = []
        elif isinstance(node, Call) and node.name not in FUNCTIONS:
            mechanic = self._definitions.mechanics[node.name]
            given = zip(mechanic.parameters, mechanic_arguments(mechanic, node), strict=True)
            parts = [part for parameter, part in given if not parameter.as_roll and part in parts]
        return [found.kinds[part] for part in parts]

    def _kind(self, node: Node, names: Names, found: Findings) -> Kind:
        known, parts = self._definitions, [found.kinds[child] for child in children(node)]
        match node:
            case Literal():
                return _literal(found.formula, node)
            case Name() if node.name in names:
                return names[node.name]
            case Call() if node.name in FUNCTIONS:
                return _function(node, found.kinds)
            case Name() | Call() if node.name in known.mechanics:
                return self._mechanic(known.mechanics[node.name], node, found)
            case Name() if node.name in known.options:
                return self._option(node.name)
            case syntax.Lookup() if node.table in known.tables:
                return self._lookup(node)
            case syntax.Dice():
                return _dice(node)
            case syntax.Of():
                return parts[1].plus(Trait.GROUP, *[Trait.SEVERAL_DICE] * parts[1].has(Trait.DICE))
            case syntax.Listing():
                mixed = sum(part.has(Trait.DICE) for part in parts) > 1
                return either(parts).plus(Trait.NUMBER, Trait.GROUP, *[Trait.SEVERAL_DICE] * mixed)
            case syntax.Range():
                return NUMBER.plus(Trait.GROUP)
            case syntax.Cases():
                return either([*parts[1::2], parts[-1]])
            case syntax.Let() | syntax.Negate():
                return parts[-1]
            case syntax.Arithmetic():
                return self._arithmetic(node, parts)
            case syntax.Compare() | syntax.Logic() | syntax.Not():
                return NUMBER
        return UNKNOWN

    def _option(self, name: str) -> Kind:
        value, choices = self._definitions.options[name], self._definitions.choices.get(name)
        if choices is None:
            return (
                ANY_LABEL.plus(*Kind.of(value).traits) if isinstance(value, str) else Kind.of(value)
            )
        # Labels that look like numbers matter only while one of them is chosen.
        return Kind(Kind.of(value).traits, frozenset(choices))

    def _mechanic(self, mechanic: Mechanic, use: Name | Call, found: Findings) -> Kind:
        given = []
        for parameter, node in zip(
            mechanic.parameters, mechanic_arguments(mechanic, use), strict=True
        ):
            is_default = node is parameter.default
            kind = self.examine(Formula(mechanic.head, node), {}).kind if is_default else None
            kind = either([kind or found.kinds[node], ANY_LABEL]).plus(Trait.ARGUMENT)
            given.append(kind if parameter.as_roll else _named(kind))
        examined = self._mechanics.setdefault(mechanic, {})
        mix = tuple(given)
        if mix not in examined and len(examined) >= MAX_ARGUMENT_MIXES:
            mix = (UNKNOWN,) * len(mix)
        if mix not in examined:
            names = {p.name: kind for p, kind in zip(mechanic.parameters, mix, strict=True)}
            examined[mix] = self.examine(mechanic.body, names)
        for fault in examined[mix].faults.values():
            step = f"in `{found.formula.source(use)}`, at {found.formula.span(use)}"
            found.add(replace(fault, trace=(*fault.trace, step)))
        return examined[mix].kind.without(Trait.ARGUMENT)

    def _lookup(self, node: syntax.Lookup) -> Kind:
        table = self._definitions.tables[node.table]
        row, column = (
            part.value if isinstance(part, Literal) else None
            for part in (node.keys[0], node.column or (node.keys[1:] or [None])[0])
        )
        if (key := (node.table, row, column)) not in self._columns:
            cells = dict.fromkeys(table.candidates(row, column))
            kinds = [self._cell(cell, percent) for cell, percent in cells]
            # A rule may provide for a row that has yet to be written.
            symbols = Kind(labels=frozenset([None, *table.labels(column)]))
            self._columns[key] = either([*kinds, symbols]) if kinds else UNKNOWN
        if node.column and column is None:
            # Which of the columns a computed name picks is not known.
            return UNKNOWN if len(table.column_names) > 2 else self._columns[key]
        return self._columns[key]

    def _cell(self, cell: Scalar | FormulaCell | Result, percent: bool) -> Kind:
        if isinstance(cell, FormulaCell) and not any(mentions(cell.formula)):
            return self.examine(cell.formula, {}).kind
        if isinstance(cell, FormulaCell | Result):
            return UNKNOWN.plus(*[Trait.PERCENT] * percent)
        return Kind.of(cell, percent=percent)

    def _arithmetic(self, node: syntax.Arithmetic, parts: list[Kind]) -> Kind:
        if node.steps[0][0] in "+-":
            scale = _sum(parts)
        else:
            scale = _product(["*", *(sign for sign, _ in node.steps)], parts, self._constants(node))
        if rolls := [part for part in parts if part.has(Trait.DICE)]:
            several = len(rolls) > 1 or rolls[0].has(Trait.SEVERAL_DICE)
            return scale.plus(Trait.SEVERAL_DICE if several else Trait.MODIFIED_DIE)
        return scale

    def _constants(self, node: Node) -> list[Scalar | None]:
        options = self._definitions.options
        return [
            part.value
            if isinstance(part, Literal)
            else options.get(part.name)
            if isinstance(part, Name)
            else None
            for part in children(node)
        ]


def _literal(formula: Formula, node: Literal) -> Kind:
    return Kind.of(node.value, percent=formula.source(node).rstrip(") ").endswith("%"))


def _bound_by(node: Node, found: Findings) -> Kind:
    return _named(found.kinds[node.value]) if isinstance(node, syntax.Let) else UNKNOWN


def _named(kind: Kind) -> Kind:
    if not kind.has(Trait.DICE):
        return kind
    return kind.without(Trait.DICE, Trait.SEVERAL_DICE, Trait.MODIFIED_DIE).plus(Trait.ROLLED)


def _keeping(parts: list[Kind], *traits: Trait) -> Kind:
    """A number, with those of the traits that any part has."""
    return NUMBER.plus(*(trait for trait in traits if any(part.has(trait) for part in parts)))


def _dice(node: syntax.Dice) -> Kind:
    kind = WHOLE_SCALE.plus(Trait.DICE, Trait.GROUP, *[Trait.SEVERAL_DICE] * (node.count > 1))
    is_d100 = isinstance(node.sides, Literal) and node.sides.value == 100
    return kind.plus(Trait.D100) if is_d100 else kind


def _sum(parts: list[Kind]) -> Kind:
    if not any(part.has(Trait.PERCENT) for part in parts):
        return _keeping(parts, Trait.WHOLE_SCALE, Trait.D100, Trait.PERCENT_TIMES)
    # `1 + 10%` is 110%.
    is_small = all(part.has(Trait.PERCENT, Trait.PERCENT_TIMES) for part in parts)
    return _keeping(parts, *_PERCENTS).plus(*[Trait.LARGE_PERCENT] * (not is_small))


def _product(signs: list[str], parts: list[Kind], constants: list[Scalar | None]) -> Kind:
    """Half or twice a percentage is still one. A hundred times it is not."""
    factors = [
        (part, constant)
        for sign, part, constant in zip(signs, parts, constants, strict=True)
        if sign == "*"
    ]
    shares = [part for part, _ in factors if part.has(Trait.PERCENT)]
    others = [constant for part, constant in factors if not part.has(Trait.PERCENT)]
    divisors = [part for sign, part in zip(signs, parts, strict=True) if sign != "*"]
    if "//" in signs or any(part.has(Trait.PERCENT) for part in divisors):
        return NUMBER
    if not shares:
        if divisors or not all(part.has(Trait.WHOLE_SCALE) for part in parts):
            return NUMBER
        return WHOLE_SCALE
    if all(isinstance(constant, int | Fraction) and constant <= 3 for constant in others):
        return _keeping(shares, *_PERCENTS)
    if None in others and 100 not in others and not either(shares).has(Trait.LARGE_PERCENT):
        return NUMBER.plus(Trait.PERCENT_TIMES)
    return NUMBER


def _function(call: Call, kinds: Mapping[Node, Kind]) -> Kind:
    parts = [kinds[part] for part in children(call)]
    match call.name:
        case "chance":
            return NUMBER.plus(Trait.CHANCE)
        case "mean" | "stdev" | "percentile":
            return _keeping([kinds[arguments(call)["roll"]]], *_PERCENTS)
        case "max" | "min" | "abs" | "sum":
            return _keeping(parts, *_SCALES)
        case "die":
            return either(parts).plus(Trait.DICE, Trait.GROUP)
        case "explode" | "reroll":
            return kinds[arguments(call)["die"]].without(Trait.MODIFIED_DIE).plus(Trait.NUMBER)
        case name if name in KEEPERS:
            return kinds[arguments(call)["pool"]].plus(Trait.NUMBER)
        case "join":
            return either(parts).plus(Trait.GROUP, Trait.SEVERAL_DICE)
        case "splits":
            return NUMBER.plus(Trait.GROUP)
    return NUMBER
