"""Finds a formula's faults without running it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter

from rulewright.diagnostics import BookError, Diagnostic, did_you_mean
from rulewright.dice.numbers import Scalar, exact_text
from rulewright.formula import syntax
from rulewright.formula.definitions import Definitions, Mechanic, Table
from rulewright.formula.labels import LabelChecker, Labels
from rulewright.formula.parse import MAX_NESTING
from rulewright.formula.signatures import (
    FIGURES,
    FIXED_PARAMETERS,
    FUNCTIONS,
    KEEPERS,
    READERS,
    Signature,
    mechanic_arguments,
)
from rulewright.formula.syntax import Call, Formula, Name, Node, scoped_children
from rulewright.formula.values import ROLL_HINT

Scope = Mapping[str, bool]
"""The names in reach, and for each whether it rolls afresh at every use."""

LOOSE_DICE = "dice tools disagree on whether the dice that `!` adds count as dice of their own"
LOOSE_HINT = "write `!!`, which adds to the same die; only `count(5d10!, …)` and `cs` take `!`"


class Checker:
    def __init__(self, definitions: Definitions) -> None:
        self.definitions = definitions
        self._reviews: dict[Mechanic, Review] = {}
        self._rolls: dict[tuple[Mechanic, tuple[bool, ...]], bool] = {}
        self._depths: dict[Mechanic, int] = {}
        self._labels = LabelChecker(definitions)

    def check(
        self,
        formula: Formula,
        scope: Scope,
        *,
        number: bool = False,
        labels: Mapping[str, Labels] | None = None,
    ) -> list[Diagnostic]:
        """The faults of the formula and of every mechanic that it reaches."""
        return self._complete(Review(self.definitions, formula, scope), number, labels or {})

    def check_mechanic(self, mechanic: Mechanic) -> list[Diagnostic]:
        return self._complete(self._review(mechanic), False, {})

    def _review(self, mechanic: Mechanic) -> Review:
        if mechanic not in self._reviews:
            scope = {parameter.name: False for parameter in mechanic.parameters}
            self._reviews[mechanic] = Review(self.definitions, mechanic.body, scope)
        return self._reviews[mechanic]

    def _complete(
        self, review: Review, number: bool, labels: Mapping[str, Labels]
    ) -> list[Diagnostic]:
        uses: dict[Mechanic, list[Mechanic]] = {}
        pending = list(review.uses)
        while pending:
            if (mechanic := pending.pop()) not in uses:
                uses[mechanic] = list(self._review(mechanic).uses)
                pending += uses[mechanic]
        reviews = list(dict.fromkeys([review, *map(self._review, uses)]))
        faults = [found for each in reviews for found in each.faults]
        try:
            for mechanic in TopologicalSorter(uses).static_order():
                self._depths[mechanic] = self._depth(self._review(mechanic))
        except CycleError as error:
            return [*faults, _cycle(error.args[1][:0:-1])]
        if self._depth(review) > MAX_NESTING:
            message = f"formulas and the mechanics in them are nested more than {MAX_NESTING} deep"
            deepest = min(
                (each for each in reviews if self._depth(each) > MAX_NESTING), key=self._depth
            )
            return [*faults, Diagnostic(message, deepest.formula.text.span)]
        if faults:
            return faults
        for each in reviews:
            if each.tests_labels:
                known = {name: labels.get(name) if each is review else None for name in each.scope}
                faults += self._labels.faults(each.formula, known)
            for node, scope, role in each.fixed:
                if self.rolls(node, scope):
                    message = f"{role} is a roll, where a number is due"
                    faults.append(Diagnostic(message, each.formula.span(node), ROLL_HINT))
        if number and self.rolls(review.formula.root, review.scope):
            faults.append(roll_for_number(review.formula))
        return faults

    def _depth(self, review: Review) -> int:
        return max([review.depth, *(at + self._depths[used] for used, at in review.uses.items())])

    def rolls(self, node: Node, scope: Scope) -> bool:
        """Whether a sound formula rolls dice, outside `chance` and the like."""
        mechanics = self.definitions.mechanics
        if isinstance(node, Name) and (node.name in scope or node.name not in mechanics):
            return scope.get(node.name, False)
        if isinstance(node, Name) or (isinstance(node, Call) and node.name not in FUNCTIONS):
            return self._mechanic_rolls(mechanics[node.name], node, scope)
        if isinstance(node, syntax.Dice) or (isinstance(node, Call) and node.name == "die"):
            return True
        if isinstance(node, Call) and node.name in FIGURES:
            return False
        return any(
            self.rolls(child, {**scope, bound: False} if bound else scope)
            for child, bound in scoped_children(node)
        )

    def _mechanic_rolls(self, mechanic: Mechanic, use: Name | Call, scope: Scope) -> bool:
        inner = {}
        for parameter, given in zip(
            mechanic.parameters, mechanic_arguments(mechanic, use), strict=True
        ):
            inner[parameter.name] = self.rolls(given, scope)
            if inner[parameter.name] and not parameter.as_roll:
                return True
        if (key := (mechanic, tuple(inner.values()))) not in self._rolls:
            self._rolls[key] = self.rolls(mechanic.body.root, inner)
        return self._rolls[key]


def _is_loose(node: Node) -> bool:
    return isinstance(node, syntax.Dice) and node.explosion == "!"


def roll_for_number(formula: Formula) -> Diagnostic:
    hint = "turn it into one with `chance(…)` or `mean(…)`"
    return Diagnostic("this is a roll, where a number is due", formula.span(formula.root), hint)


def _cycle(mechanics: list[Mechanic]) -> Diagnostic:
    # Start from the same mechanic wherever the cycle was entered, so that it is reported once.
    first = min(range(len(mechanics)), key=lambda at: mechanics[at].name)
    ring = [*mechanics[first:], *mechanics[: first + 1]]
    path = " → ".join(mechanic.name for mechanic in ring)
    hint = "a mechanic cannot use itself; for repeated rolls see `explode`, `reroll` and `sum`"
    return Diagnostic(f"`{ring[0].name}` is defined in a cycle: {path}", ring[0].name.span, hint)


class Review:
    """One pass over one formula: its faults, the mechanics it uses, and how deep it nests."""

    def __init__(self, definitions: Definitions, formula: Formula, scope: Scope) -> None:
        self.formula, self.scope = formula, scope
        self.faults: list[Diagnostic] = []
        self.uses: dict[Mechanic, int] = {}
        """With the depth of the deepest use."""
        self.fixed: list[tuple[Node, Scope, str]] = []
        """The parts that must not be rolls."""
        self.depth = 0
        self.tests_labels = False
        self._compared: set[Node] = set()
        self._definitions = definitions
        self._visit(formula.root, scope, 1)

    def _fault(self, node: Node, message: str, hint: str | None = None) -> None:
        self.faults.append(Diagnostic(message, self.formula.span(node), hint))

    def _visit(self, node: Node, scope: Scope, depth: int) -> None:
        self.depth = max(self.depth, depth)
        parts = scoped_children(node)
        match node:
            case Name() if node.name not in scope:
                self._name(node, scope, depth)
            case syntax.Literal(value=str()) if node in self._compared:
                self.tests_labels = True
            case Call():
                self._call(node, scope, depth)
            case syntax.Lookup():
                self._lookup(node, scope)
            case syntax.Range():
                self.fixed += [(end, scope, "the end of this range") for end, _ in parts]
            case syntax.Each():
                self._dashed(node.items)
                if node.function == "best":
                    self.fixed.append((node.body, {**scope, node.name: False}, "`by`"))
                if self._definitions.table_of(node.items, scope):
                    parts = parts[1:]
            case syntax.Arithmetic() | syntax.Compare() | syntax.Negate() | syntax.Of():
                self._operands(node)
        for child, bound in parts:
            self._visit(child, {**scope, bound: False} if bound else scope, depth + 1)

    def _operands(self, node: Node) -> None:
        self._compared.update(*syntax.equalities(node))
        for operand in syntax.children(node):
            if isinstance(operand, syntax.Range):
                hint = "to test for a range, write `3 <= x <= 5`"
                self._fault(operand, "a range is used where a number is due", hint)

    def _dashed(self, node: Node) -> None:
        """Tables write a range as `8-10`, which here would quietly be -2."""
        match node:
            case syntax.Arithmetic(first=syntax.Literal(), steps=(("-", syntax.Literal()),)):
                message = f"`{self.formula.source(node)}` is a subtraction, not a range"
                self._fault(node, message, "write a range with two dots, as in `8..10`")

    def _use(self, mechanic: Mechanic, node: Name | Call, depth: int) -> None:
        self.uses[mechanic] = max(depth, self.uses.get(mechanic, 0))
        self._match(Signature.of(mechanic), syntax.as_call(node))

    def _match(self, signature: Signature, call: Call) -> dict[str, Node]:
        try:
            return signature.match(call)
        except BookError as error:
            self.faults += error.placed(self.formula.span(call)).diagnostics
            return {}

    def _name(self, node: Name, scope: Scope, depth: int) -> None:
        name, known = node.name, self._definitions
        if name in known.mechanics:
            self._use(known.mechanics[name], node, depth)
        elif name in known.options:
            return
        elif name in known.tables:
            self._fault(node, f"`{name}` is a table", f"look a row up: `{name}[key].column`")
        else:
            hint = did_you_mean(name, [*scope, *known.options, *known.mechanics])
            if name[0] in "dD" and name[1:2].isdigit():
                hint = "dice take `!`, `!!`, `kh3`, `kl1`, `dh1`, `dl1` and `cs>=8`"
            elif name in FUNCTIONS and not hint:
                hint = FUNCTIONS[name].usage(name)
            elif name[0] in "wWkK" and name[1:].isdigit():
                hint = f"a formula spells dice with `d`: `d{name[1:]}`"
            elif (name[0].isupper() or node in self._compared) and "did you" not in (hint or ""):
                hint = f'if it is a label or a row\'s key, put it in quotes: `"{name}"`'
            self._fault(node, f"unknown name `{name}`", hint)

    def _call(self, call: Call, scope: Scope, depth: int) -> None:
        name, known = call.name, self._definitions
        if name in FUNCTIONS:
            given = self._match(FUNCTIONS[name], call)
            self.fixed += [
                (argument, scope, f"`{parameter}` of `{name}`")
                for parameter, argument in given.items()
                if parameter in FIXED_PARAMETERS
            ]
            for faces in filter(None, map(given.get, ("face", "on"))):
                self._dashed(faces)
            if given and name in KEEPERS | READERS:
                self._pool(call, given["pool"])
        elif name in known.mechanics:
            self._use(known.mechanics[name], call, depth)
        elif name in known.tables:
            self._fault(call, f"`{name}` is a table", f"use square brackets: `{name}[key]`")
        elif name in scope or name in known.options:
            self._fault(call, f"`{name}` is a value, not a function", "write `*` to multiply")
        else:
            hint = did_you_mean(name, [*FUNCTIONS, *known.mechanics])
            self._fault(call, f"unknown function `{name}`", hint)

    def _pool(self, call: Call, pool: Node) -> None:
        if _is_loose(pool) and call.name != "count":
            self._fault(pool, LOOSE_DICE, LOOSE_HINT)
        elif call.name == "count" and isinstance(pool, syntax.Of) and _is_loose(pool.roll):
            hint = "to count them, write `n of d10!cs>=8`; to count each die's total, `d10!!`"
            self._fault(pool, LOOSE_DICE, hint)
        elif isinstance(pool, syntax.Arithmetic):
            hint = "for mixed dice write `[d8, d6]` or `join(2d6, d8)`; "
            hint += "to change each die, `3 of (d6 + 1)`"
            self._fault(pool, f"`{call.name}` needs a pool, and this is a single total", hint)

    def _lookup(self, node: syntax.Lookup, scope: Scope) -> None:
        name, tables = node.table, self._definitions.tables
        if name not in tables:
            if name not in scope:
                self._fault(node, f"unknown table `{name}`", did_you_mean(name, tables))
            elif node.column or len(node.keys) > 1:
                self._fault(node, f"`{name}` is not a table", did_you_mean(name, tables))
            return
        table = tables[name]
        if len(node.keys) != table.key_count or (node.column and table.key_count == 2):
            form = "[key].column" if table.key_count == 1 else "[row, column]"
            keys = "one key" if table.key_count == 1 else "two keys and no column name"
            self._fault(node, f"`{name}` takes {keys}", f"write `{name}{form}`")
        elif isinstance(node.column, syntax.Literal):
            self.faults += [
                Diagnostic(found.message, self.formula.span(node.column), found.hint)
                for found in missing_column(name, table, node.column.value)
            ]


def missing_column(name: str, table: Table, column: Scalar) -> Iterator[Diagnostic]:
    if (heading := exact_text(column)) not in table.column_names:
        hint = did_you_mean(heading, table.column_names)
        yield Diagnostic(f"`{name}` has no column `{heading}`", hint=hint)
