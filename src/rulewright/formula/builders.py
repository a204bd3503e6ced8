"""Which function compiles each kind of syntax node."""

from __future__ import annotations

from rulewright.formula import (
    bindings,
    cards,
    functions,
    lists,
    lookups,
    loops,
    operators,
    pairing,
    rolling,
    syntax,
)
from rulewright.formula.compiler import Builders, Compiler
from rulewright.formula.signatures import is_builtin
from rulewright.formula.values import Mode, Step, convert


def _name(compiler: Compiler, node: syntax.Name, mode: Mode) -> Step:
    definitions = compiler.runtime.definitions
    if node.name in definitions.mechanics:
        return bindings.mechanic(compiler, node, mode)
    constant = convert(compiler.runtime.to_value(definitions.options[node.name]), mode)
    return lambda _: constant


def _call(compiler: Compiler, node: syntax.Call, mode: Mode) -> Step:
    if is_builtin(node, compiler.runtime.definitions.mechanics):
        return _FUNCTIONS[node.name](compiler, node, mode)
    return bindings.mechanic(compiler, node, mode)


_FUNCTIONS = {
    **functions.BUILDERS,
    **lists.BUILDERS,
    **rolling.BUILDERS,
    "draw": cards.draw,
    "pairs_won": pairing.pairs_won,
}


BUILDERS: Builders = {
    syntax.Name: _name,
    syntax.Call: _call,
    syntax.Dice: rolling.dice,
    syntax.Of: rolling.repeated,
    syntax.Listing: rolling.listing,
    syntax.Range: functions.whole_numbers,
    syntax.Negate: operators.negate,
    syntax.Not: operators.logical_not,
    syntax.Arithmetic: operators.arithmetic,
    syntax.Compare: operators.compare,
    syntax.Logic: operators.logic,
    syntax.Cases: operators.cases,
    syntax.Let: bindings.let,
    syntax.Each: loops.each,
    syntax.ColumnOf: cards.column,
    syntax.Lookup: lookups.lookup,
}
