"""Works out the kind of each part of a formula, and follows arguments into mechanics."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import chain

from rulewright.diagnostics import Diagnostic
from rulewright.dice.numbers import Scalar
from rulewright.formula import syntax
from rulewright.formula.definitions import Definitions, FormulaCell, Mechanic
from rulewright.formula.kinds import ANY_LABEL, NUMBER, UNKNOWN, WHOLE_SCALE, Kind, Trait, either
from rulewright.formula.labels import label_faults
from rulewright.formula.mismatches import mismatches
from rulewright.formula.recursion import Recursion
from rulewright.formula.signatures import (
    KEEP_FUNCTIONS,
    LIST_FUNCTIONS,
    STATISTICS,
    arguments,
    is_builtin,
    mechanic_arguments,
)
from rulewright.formula.syntax import Call, Formula, FormulaNode, Literal, Name, children, mentions

MAX_ARGUMENT_MIXES = 64
"""A mechanic is examined for this many mixes of kinds of arguments, and then for unknown ones."""
MAX_MULTIPLE_OF_A_CHANCE = 5

_SCALES = (Trait.WHOLE_SCALE, Trait.PERCENT, Trait.PERCENT_TIMES, Trait.LARGE_PERCENT, Trait.D100)
_ROLLS = frozenset((Trait.DICE, Trait.ROLLED))
_PERCENTS = (Trait.PERCENT, Trait.LARGE_PERCENT)

Names = Mapping[str, Kind]


@dataclass
class InferredKinds:
    """The kind of each part of one formula, and the faults that the kinds reveal."""

    formula: Formula
    kinds: dict[FormulaNode, Kind] = field(default_factory=dict)
    faults: dict[tuple[object, str], Diagnostic] = field(default_factory=dict)

    @property
    def kind(self) -> Kind:
        return self.kinds[self.formula.root]

    def add(self, fault: Diagnostic) -> None:
        self.faults.setdefault((fault.span, fault.message), fault)


class Inference:
    """Infers kinds. A formula must have passed `Checker.is_sound` first."""

    def __init__(self, definitions: Definitions, recursion: Recursion) -> None:
        self._definitions, self._recursion = definitions, recursion
        self._open: list[Mechanic] = []
        self._recursive_kinds: dict[Mechanic, Kind] = {}
        self._mechanics: dict[Mechanic, dict[tuple[Kind, ...], InferredKinds]] = {}
        self._columns: dict[tuple[str, Scalar | None, Scalar | None], Kind] = {}

    def examine(self, formula: Formula, names: Names) -> InferredKinds:
        found = InferredKinds(formula)
        self._visit(formula.root, names, found)
        return found

    def _visit(self, node: FormulaNode, names: Names, found: InferredKinds) -> None:
        parts = syntax.scoped_children(node)
        for child, bound in parts:
            inner = {**names, bound: _bound_by(node, found)} if bound else names
            self._visit(child, inner, found)
        kind = self._kind(node, [found.kinds[child] for child, _ in parts], names, found)
        found.kinds[node] = kind
        if parts:
            rolls = [part.traits & _ROLLS for part in self._rolled_parts(node, found)]
            found.kinds[node] = kind.plus(*chain(*rolls))
            if isinstance(node, Call) and not self._is_builtin(node):
                return
            faults = [*label_faults(found.formula, node, found.kinds)]
            for fault in faults or mismatches(found.formula, node, found.kinds):
                found.add(fault)

    def _is_builtin(self, call: Call) -> bool:
        return is_builtin(call, self._definitions.mechanics)

    def _rolled_parts(self, node: FormulaNode, found: InferredKinds) -> list[Kind]:
        """The kinds of the parts that make the node a roll if they are rolls."""
        parts = children(node)
        if isinstance(node, Call) and node.name in STATISTICS:
            parts = []
        elif isinstance(node, Call) and not self._is_builtin(node):
            mechanic = self._definitions.mechanics[node.name]
            given = zip(mechanic.parameters, mechanic_arguments(mechanic, node), strict=True)
            parts = [part for parameter, part in given if not parameter.as_roll and part in parts]
        return [found.kinds[part] for part in parts]

    def _kind(
        self, node: FormulaNode, parts: list[Kind], names: Names, found: InferredKinds
    ) -> Kind:
        known = self._definitions
        match node:
            case Literal():
                return _literal(found.formula, node)
            case Name() if node.name in names:
                return names[node.name]
            case Call(name="draw") if self._is_builtin(node):
                return self._drawn(arguments(node)["deck"], names, found)
            case Call() if self._is_builtin(node):
                return _function(node, found.kinds)
            case Name() | Call() if node.name in known.mechanics:
                return self._mechanic(known.mechanics[node.name], node, found)
            case Name() if node.name in known.options:
                return self._option(node.name)
            case syntax.Lookup() if node.table in known.tables:
                return self._lookup(node, found)
            case syntax.Dice():
                return _dice(node)
            case syntax.Of():
                return _pool_of(parts[1])
            case syntax.Listing():
                return _listing(parts)
            case syntax.Range():
                return NUMBER.plus(Trait.GROUP, Trait.LIST)
            case syntax.ColumnOf():
                return self._column_of_rows(parts[0], node.column)
            case syntax.Each(function="list"):
                return _listing([parts[1]] * 2)
            case syntax.Each() if node.function != "best":
                return _keeping(parts[1:2], *_SCALES)
            case syntax.Cases():
                return either([*parts[1::2], parts[-1]])
            case syntax.Let() | syntax.Negate():
                return parts[-1]
            case syntax.Arithmetic():
                return _arithmetic(node, parts)
            case syntax.Compare() | syntax.Logic() | syntax.Not():
                return NUMBER
        return UNKNOWN

    def _drawn(self, deck: FormulaNode, names: Names, found: InferredKinds) -> Kind:
        cards = found.kinds[deck].without(Trait.LIST)
        if isinstance(deck, Name) and (table := self._definitions.table_of(deck, names)):
            cards = self._column(deck.name, None, next(iter(table.column_names)))
            cards = replace(cards, tables=frozenset([deck.name]))
        return cards.plus(Trait.DICE, Trait.SEVERAL_DICE, Trait.GROUP)

    def _column_of_rows(self, rows: Kind, column: str) -> Kind:
        tables = self._definitions.tables
        kinds = [
            self._column(name, None, column) if column in tables[name].column_names else NUMBER
            for name in rows.tables
        ]
        return either(kinds or [UNKNOWN]).plus(Trait.GROUP)

    def _option(self, name: str) -> Kind:
        value = self._definitions.options[name]
        if choices := self._definitions.choices.get(name):
            return either(map(Kind.of, choices))
        return either([Kind.of(value), ANY_LABEL]) if isinstance(value, str) else Kind.of(value)

    def _mechanic(self, mechanic: Mechanic, use: Name | Call, found: InferredKinds) -> Kind:
        if mechanic in self._open:
            return self._recursive_kind(mechanic)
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
            self._open.append(mechanic)
            try:
                examined[mix] = self.examine(mechanic.body, names)
            finally:
                self._open.pop()
        for fault in examined[mix].faults.values():
            step = f"in `{found.formula.source(use)}`, at {found.formula.span(use)}"
            found.add(replace(fault, trace=(*fault.trace, step)))
        return examined[mix].kind.without(Trait.ARGUMENT)

    def _recursive_kind(self, mechanic: Mechanic) -> Kind:
        """What a mechanic gives when it calls itself: the least kind that stays the same."""
        if mechanic not in self._recursive_kinds:
            group = self._recursion.groups[mechanic]
            trial = Inference(self._definitions, self._recursion)
            trial._open, kinds = list(group), dict.fromkeys(group, Kind())
            before = None
            while kinds != before:
                before = dict(kinds)
                trial._recursive_kinds |= kinds
                for member in group:
                    names = {parameter.name: UNKNOWN for parameter in member.parameters}
                    kinds[member] = either([kinds[member], trial.examine(member.body, names).kind])
            self._recursive_kinds |= kinds
        return self._recursive_kinds[mechanic]

    def _lookup(self, node: syntax.Lookup, found: InferredKinds) -> Kind:
        row = node.keys[0].value if isinstance(node.keys[0], Literal) else None
        if node.column is None:
            return replace(self._column(node.table, row, None), tables=frozenset([node.table]))
        if isinstance(node.column, Literal):
            return self._column(node.table, row, node.column.value)
        # A computed name may never pick the columns that hold text, or those on another scale.
        names = filter(None, found.kinds[node.column].labels)
        if kinds := [self._column(node.table, row, name) for name in names]:
            return either(kinds).without(Trait.NUMERAL)
        kind = self._column(node.table, row, None).without(Trait.NUMERAL)
        return kind.without(*_SCALES) if kind.has(Trait.WHOLE_SCALE) else kind

    def _column(self, name: str, row: Scalar | None, column: Scalar | None) -> Kind:
        if (key := (name, row, column)) not in self._columns:
            table = self._definitions.tables[name]
            kinds = [self._cell(*cell) for cell in dict.fromkeys(table.candidates(row, column))]
            if row is None:
                # A formula may test for the label of a row that the author has yet to write.
                labels = either(kinds).labels.union([None], table.labels(column))
            else:
                labels = self._column(name, None, column).labels
            self._columns[key] = Kind(either(kinds or [UNKNOWN]).traits, labels)
        return self._columns[key]

    def _cell(self, cell: Scalar | FormulaCell, percent: bool) -> Kind:
        if isinstance(cell, FormulaCell) and not any(mentions(cell.formula)):
            return self.examine(cell.formula, {}).kind
        if isinstance(cell, FormulaCell):
            return UNKNOWN.plus(*[Trait.PERCENT] * percent)
        return Kind.of(cell, percent=percent)


def _literal(formula: Formula, node: Literal) -> Kind:
    return Kind.of(node.value, percent=formula.source(node).rstrip(") ").endswith("%"))


def _bound_by(node: FormulaNode, found: InferredKinds) -> Kind:
    return _named(found.kinds[node.value]) if isinstance(node, syntax.Let) else UNKNOWN


def _named(kind: Kind) -> Kind:
    """The kind of a value once it has a name: its dice are rolled once, and not at each use."""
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


def _pool_of(die: Kind) -> Kind:
    pool = die.without(Trait.LIST).plus(Trait.NUMBER, Trait.GROUP)
    return pool.plus(Trait.SEVERAL_DICE) if die.has(Trait.DICE) else pool


def _listing(entries: list[Kind]) -> Kind:
    kind = either(entries).plus(Trait.NUMBER, Trait.GROUP)
    if len(entries) < 2:
        return kind
    return kind.plus(Trait.SEVERAL_DICE if kind.has(Trait.DICE, Trait.ROLLED) else Trait.LIST)


def _arithmetic(node: syntax.Arithmetic, parts: list[Kind]) -> Kind:
    kind = _sum(parts) if node.steps[0][0] in "+-" else _product(node, parts)
    if rolls := [part for part in parts if part.has(Trait.DICE)]:
        several = len(rolls) > 1 or rolls[0].has(Trait.SEVERAL_DICE)
        return kind.plus(Trait.SEVERAL_DICE if several else Trait.MODIFIED_DIE)
    return kind


def _sum(parts: list[Kind]) -> Kind:
    if not any(part.has(Trait.PERCENT) for part in parts):
        return _keeping(parts, Trait.WHOLE_SCALE, Trait.D100, Trait.PERCENT_TIMES)
    if any(part.has(Trait.WHOLE_SCALE) and not part.has(Trait.PERCENT) for part in parts):
        return NUMBER
    # `1 + 10%` is 110%.
    is_small = all(part.has(Trait.PERCENT, Trait.PERCENT_TIMES) for part in parts)
    return _keeping(parts, *_PERCENTS).plus(*[Trait.LARGE_PERCENT] * (not is_small))


def _product(node: syntax.Arithmetic, parts: list[Kind]) -> Kind:
    match node.first, node.steps:
        case Literal(value=int(over)), (("/", Literal(value=int(under))),) if under:
            return Kind.of(Fraction(over, under))
    signs = ["*", *(sign for sign, _ in node.steps)]
    terms = list(zip(signs, children(node), parts, strict=True))
    shares = [kind for _, _, kind in terms if kind.has(Trait.PERCENT)]
    if "//" in signs or any(sign == "/" and kind.has(Trait.PERCENT) for sign, _, kind in terms):
        return NUMBER
    if not shares:
        is_large = "/" not in signs and all(part.has(Trait.WHOLE_SCALE) for part in parts)
        return WHOLE_SCALE if is_large else NUMBER
    factors = [part for sign, part, kind in terms if sign == "*" and not kind.has(Trait.PERCENT)]
    return _scaled(either(shares), factors)


def _scaled(share: Kind, factors: list[FormulaNode]) -> Kind:
    """`climb / 2` is a percentage, `climb * 2` may be one, and `100 * climb` is not."""
    if not factors:
        return _keeping([share], *_PERCENTS)
    numbers = [f.value for f in factors if isinstance(f, Literal) and not isinstance(f.value, str)]
    if any(number > MAX_MULTIPLE_OF_A_CHANCE for number in numbers):
        return NUMBER
    if len(numbers) < len(factors) and share.has(Trait.LARGE_PERCENT):
        return NUMBER
    return NUMBER.plus(Trait.PERCENT_TIMES)


def _function(call: Call, kinds: Mapping[FormulaNode, Kind]) -> Kind:
    parts = [kinds[part] for part in children(call)]
    match call.name:
        case "chance":
            return NUMBER.plus(Trait.CHANCE)
        case "mean" | "stdev" | "percentile":
            return _keeping([kinds[arguments(call)["roll"]]], *_PERCENTS)
        case "max" | "min" | "abs" | "sum":
            return _keeping(parts, *_SCALES)
        case "round" if len(parts) > 1:
            return _keeping(parts, *_PERCENTS)
        case "die":
            return either(parts).without(Trait.LIST).plus(Trait.DICE, Trait.GROUP)
        case "explode" | "reroll":
            return kinds[arguments(call)["die"]].without(Trait.MODIFIED_DIE).plus(Trait.NUMBER)
        case name if name in KEEP_FUNCTIONS:
            return kinds[arguments(call)["pool"]].without(Trait.LIST).plus(Trait.NUMBER)
        case "join":
            return either(parts).without(Trait.LIST).plus(Trait.GROUP, Trait.SEVERAL_DICE)
        case "given":
            return kinds[arguments(call)["result"]]
        case name if name in LIST_FUNCTIONS:
            return (
                kinds[arguments(call)["list"]].without(Trait.LIST).plus(Trait.NUMBER, Trait.GROUP)
            )
        case "splits":
            return NUMBER.plus(Trait.GROUP)
    return NUMBER
