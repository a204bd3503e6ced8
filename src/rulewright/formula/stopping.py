"""Ends a chain at the call, if the mechanic's first case would stop it there.

`dealer(total, deck)` begins with `if total >= 17 then total`. Most of its calls end there, and
they differ only in a deck that nothing reads. Those decks are never made, and are no states.
"""

from __future__ import annotations

from typing import Any

from rulewright.diagnostics import BookError
from rulewright.formula import syntax
from rulewright.formula.compiler import Compiler
from rulewright.formula.definitions import Mechanic
from rulewright.formula.moves import as_moves
from rulewright.formula.pool_uses import needs_dice
from rulewright.formula.signatures import mechanic_arguments
from rulewright.formula.values import Mode, Names, Step


def stopping_early(
    compiler: Compiler, called: Mechanic, use: syntax.Name | syntax.Call, move: Step
) -> Step:
    """Wrap the step that makes a move, if the first case needs only some of the arguments."""
    if not isinstance(cases := called.body.root, syntax.Cases):
        return move
    checker, (condition, result) = compiler.runtime.checker, cases.branches[0]
    names = [parameter.name for parameter in called.parameters]
    given = dict(zip(names, mechanic_arguments(called, use), strict=True))
    inside = compiler.for_formula(called.body, names)
    needed = list(dict.fromkeys([*inside.used(condition), *inside.used(result)]))
    if (
        len(needed) == len(names)
        or not all(_is_a_total(compiler, called, name) for name in needed)
        or any(checker.recursion.is_reached_by(called.body.part(p)) for p in (condition, result))
        or checker.rolls(condition, dict.fromkeys(names, False))
        or any(checker.rolls(part, dict.fromkeys(compiler.scope, False)) for part in given.values())
    ):
        return move
    arguments = [(name, compiler.compile(given[name], Mode.VALUE)) for name in needed]
    stops = inside.number(condition)
    ending = as_moves(inside.metered(result, compiler.ending), compiler.ending)

    def run(names: Names) -> Any:
        try:
            known = {name: argument(names) for name, argument in arguments}
            if set(map(type, known.values())) == {int} and stops(known) == 1:
                return ending(known)
        except BookError:
            # The move meets the same error, and says which state it is in.
            pass
        return move(names)

    return run


def _is_a_total(compiler: Compiler, called: Mechanic, name: str) -> bool:
    """Whether a parameter is given one number, and not a pool's dice or a roll to make."""
    finder, is_pooled = compiler.runtime.use_finder, compiler.ending >= Mode.POOL
    is_roll = any(entry.as_roll for entry in called.parameters if entry.name == name)
    return not is_roll and not needs_dice(finder.of_parameter(called, name, is_pooled))
