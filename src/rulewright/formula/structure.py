"""Checks the names, arguments and nesting of one formula, without the mechanics that it uses."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import chain, pairwise

from rulewright.diagnostics import BookError, Diagnostic, did_you_mean
from rulewright.dice.numbers import Scalar, exact_text
from rulewright.formula import syntax
from rulewright.formula.decimal_marks import comma_faults, point_faults
from rulewright.formula.definitions import Definitions, LookupTable, Mechanic
from rulewright.formula.lexical import after_dice_hint
from rulewright.formula.signatures import (
    FIXED_PARAMETERS,
    FUNCTIONS,
    KEEP_FUNCTIONS,
    POOL_FUNCTIONS,
    Signature,
    is_builtin,
)
from rulewright.formula.syntax import Call, Formula, FormulaNode, Name, scoped_children

NamesInScope = Mapping[str, bool]
"""Each name in scope, with whether it rolls again at every use."""

LOOSE_DICE = "dice tools disagree on whether the dice that `!` adds count as dice of their own"
LOOSE_HINT = "write `!!`, which adds to the same die; only `count(5d10!, …)` and `cs` take `!`"
PENETRATING_HINT = "write `3 of d6!p`, which adds to the same die"
_EITHER = "name the roll and compare it twice: `let x = d6 in x == 5 or x == 6`"


class StructureCheck:
    """One pass over one formula: its faults, the mechanics it uses, and how deep it nests."""

    def __init__(self, definitions: Definitions, formula: Formula, scope: NamesInScope) -> None:
        self.formula, self.scope = formula, scope
        self.faults: list[Diagnostic] = []
        self.uses: dict[Mechanic, int] = {}
        """The mechanics that it uses, each with the depth of its deepest use."""
        self.fixed: list[tuple[FormulaNode, NamesInScope, str]] = []
        """The parts that must not be rolls."""
        self.depth = 0
        self._compared: set[FormulaNode] = set()
        self._definitions = definitions
        self._visit(formula.root, scope, 1)

    def _fault(self, node: FormulaNode, message: str, hint: str | None = None) -> None:
        self.faults.append(Diagnostic(message, self.formula.span(node), hint))

    def _visit(self, node: FormulaNode, scope: NamesInScope, depth: int) -> None:
        self.depth = max(self.depth, depth)
        parts = scoped_children(node)
        match node:
            case Name() if node.name not in scope:
                self._name(node, scope, depth)
            case syntax.Literal(value=int() | Fraction()):
                self.faults += point_faults(self.formula, node, self._definitions.decimal_mark)
            case Call():
                self._call(node, scope, depth)
                parts = [part for part in parts if not self._is_deck(node, part[0], scope)]
            case syntax.ColumnOf():
                self._column(node)
            case syntax.Lookup():
                self._lookup(node, scope)
            case syntax.Logic():
                self._alternatives(node)
            case syntax.Range():
                self.fixed += [(end, scope, "the end of this range") for end, _ in parts]
            case syntax.Each():
                self._dashed(node.items)
                if node.function == "best":
                    self.fixed.append((node.body, {**scope, node.name: False}, "`by`"))
                if node.condition:
                    self.fixed.append((node.condition, {**scope, node.name: False}, "this test"))
                if self._definitions.table_of(node.items, scope):
                    parts = parts[1:]
            case syntax.Arithmetic() | syntax.Compare() | syntax.Negate() | syntax.Of():
                self._operands(node)
        for child, bound in parts:
            self._visit(child, {**scope, bound: False} if bound else scope, depth + 1)

    def _is_deck(self, call: Call, part: FormulaNode, scope: NamesInScope) -> bool:
        """Whether `part` is the table that a call draws from."""
        if call.name != "draw" or not is_builtin(call, self._definitions.mechanics):
            return False
        table = self._definitions.table_of(part, scope)
        is_deck = part in call.arguments[1:2] or ("deck", part) in call.keywords
        if table and is_deck and table.key_count == 2:
            self._fault(part, "a matrix has no rows to draw", "give each card a row of its own")
        return bool(table and is_deck)

    def _column(self, node: syntax.ColumnOf) -> None:
        tables = self._definitions.tables.values()
        if not any(node.column in table.column_names for table in tables):
            hint = did_you_mean(node.column, [name for t in tables for name in t.column_names])
            self._fault(node, f"no table has a column `{node.column}`", hint)

    def _operands(self, node: FormulaNode) -> None:
        for side in chain(*syntax.equalities(node)):
            self._compared.add(side)
            items = side.items if isinstance(side, syntax.Listing) else ()
            if items[1:] and all(isinstance(item, syntax.Literal) for item in items):
                self._fault(side, "a list is compared by its sum", _EITHER)
        for operand in syntax.children(node):
            if isinstance(operand, syntax.Range):
                hint = "to test for a range, write `3 <= x <= 5`"
                self._fault(operand, "a range is used where a number is due", hint)

    def _alternatives(self, node: syntax.Logic) -> None:
        """Refuse `x == 5 or 6`, which would always be true."""
        for before, operand in pairwise(node.operands):
            written = self.formula.source(operand)
            is_bare = isinstance(operand, syntax.Literal) and written[0] not in "tf("
            if is_bare and isinstance(before, syntax.Compare):
                self._fault(operand, f"`{written}` is not compared with anything", _EITHER)

    def _faces(self, node: FormulaNode) -> None:
        """Refuse a comparison given as a face, where it would mean the face 1 or 0."""
        self._dashed(node)
        if isinstance(node, syntax.Compare | syntax.Logic):
            hint = "write a face, a range such as `8..10`, or a list such as `[1, 6]`"
            self._fault(node, f"`{self.formula.source(node)}` is a test, not a face", hint)

    def _dashed(self, node: FormulaNode) -> None:
        """Refuse `8-10` where a range is expected. Tables write ranges so, but here it is -2."""
        match node:
            case syntax.Arithmetic(first=syntax.Literal(), steps=(("-", syntax.Literal()),)):
                message = f"`{self.formula.source(node)}` is a subtraction, not a range"
                self._fault(node, message, "write a range with two dots, as in `8..10`")

    def _use(self, mechanic: Mechanic, node: Name | Call, depth: int) -> None:
        self.uses[mechanic] = max(depth, self.uses.get(mechanic, 0))
        self._match(Signature.of(mechanic), syntax.as_call(node))

    def _match(self, signature: Signature, call: Call) -> dict[str, FormulaNode]:
        needed = 2 if call.name in ("max", "min") else len(signature.required)
        if len(call.arguments) > needed and call.name != "die":
            self.faults += comma_faults(self.formula, call, self._definitions.decimal_mark)
        try:
            return signature.match(call)
        except BookError as error:
            self.faults += error.placed(self.formula.span(call)).diagnostics
            return {}

    def _name(self, node: Name, scope: NamesInScope, depth: int) -> None:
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
                hint = after_dice_hint(name)
            elif name in FUNCTIONS and not hint:
                hint = FUNCTIONS[name].usage(name)
            elif name[0] in "wWkK" and name[1:].isdigit():
                hint = f"a formula spells dice with `d`: `d{name[1:]}`"
            elif (name[0].isupper() or node in self._compared) and "did you" not in (hint or ""):
                hint = f'if it is a label or a row\'s key, put it in quotes: `"{name}"`'
            self._fault(node, f"unknown name `{name}`", hint)

    def _call(self, call: Call, scope: NamesInScope, depth: int) -> None:
        name, known = call.name, self._definitions
        if is_builtin(call, known.mechanics):
            given = self._match(FUNCTIONS[name], call)
            self.fixed += [
                (argument, scope, f"`{parameter}` of `{name}`")
                for parameter, argument in given.items()
                if parameter in FIXED_PARAMETERS
            ]
            for faces in filter(None, map(given.get, ("face", "on"))):
                self._faces(faces)
            for face in {"die": call.arguments, "draw": call.arguments[1:2]}.get(name, ()):
                self._dashed(face)
            if given and name in KEEP_FUNCTIONS | POOL_FUNCTIONS:
                self._pool(call, given["pool"])
            for pool in given.values() if name == "pairs_won" else ():
                self._pool(call, pool)
        elif name in known.mechanics:
            self._use(known.mechanics[name], call, depth)
        elif name in known.tables:
            self._fault(call, f"`{name}` is a table", f"use square brackets: `{name}[key]`")
        elif name in scope or name in known.options:
            self._fault(call, f"`{name}` is a value, not a function", "write `*` to multiply")
        else:
            hint = did_you_mean(name, [*FUNCTIONS, *known.mechanics])
            self._fault(call, f"unknown function `{name}`", hint)

    def _pool(self, call: Call, pool: FormulaNode) -> None:
        if isinstance(pool, syntax.Dice) and pool.explosion == "!p":
            self._fault(pool, LOOSE_DICE, PENETRATING_HINT)
        elif _is_loose(pool) and call.name != "count":
            self._fault(pool, LOOSE_DICE, LOOSE_HINT)
        elif call.name == "count" and isinstance(pool, syntax.Of) and _is_loose(pool.roll):
            hint = "to count them, write `n of d10!cs>=8`; to count each die's total, `d10!!`"
            self._fault(pool, LOOSE_DICE, hint)
        elif isinstance(pool, syntax.Compare):
            hint = "to count the dice that pass, write `4d6cs>3` or `count(4d6, 4..6)`"
            self._fault(pool, f"`{call.name}` needs a pool, and this tests its total", hint)
        elif isinstance(pool, syntax.Arithmetic):
            hint = "for mixed dice write `[d8, d6]` or `join(2d6, d8)`; "
            hint += "to change each die, `3 of (d6 + 1)`"
            self._fault(pool, f"`{call.name}` needs a pool, and this is a single total", hint)

    def _lookup(self, node: syntax.Lookup, scope: NamesInScope) -> None:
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


def missing_column(name: str, table: LookupTable, column: Scalar) -> Iterator[Diagnostic]:
    if (heading := exact_text(column)) not in table.column_names:
        hint = did_you_mean(heading, table.column_names)
        yield Diagnostic(f"`{name}` has no column `{heading}`", hint=hint)


def _is_loose(node: FormulaNode) -> bool:
    """Whether a node is dice with a single `!`, whose extra dice may or may not be separate."""
    return isinstance(node, syntax.Dice) and node.explosion == "!"
