"""Compiles the functions that make one list from another, such as a side's hit points."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from rulewright.diagnostics import fault
from rulewright.formula.binders import each_way
from rulewright.formula.branches import for_each, for_each_pool
from rulewright.formula.compiler import Compiler
from rulewright.formula.signatures import arguments
from rulewright.formula.syntax import Call
from rulewright.formula.values import (
    Mode,
    Names,
    Rolled,
    Step,
    Undecided,
    convert,
    describe,
    has_tail,
    place_in,
)

POOL_HINT = "a pool's dice have no order: roll first, as in `let x = d6 in [x, 3]`; "
POOL_HINT += "or use `highest` and `lowest`"


def _with_list(
    compiler: Compiler, call: Call, mode: Mode, work: Callable[[Names, tuple[Any, ...]], Any]
) -> Step:
    source, memo = compiler.compile(arguments(call)["list"], Mode.POOL), compiler.memo

    def checked(names: Names, entries: Any) -> Any:
        if type(entries) is not tuple:
            raise fault(f"`{call.name}` needs a list", hint=POOL_HINT)
        return work(names, entries)

    def run(names: Names) -> Any:
        if len(lists := source(names)) == 1 and type(lists[0][1]) is tuple:
            return work(names, lists[0][1])
        return for_each_pool(lists, lambda entries: checked(names, entries), mode, memo)

    return run


def _rest(compiler: Compiler, call: Call, mode: Mode) -> Step:
    return _with_list(compiler, call, mode, lambda _, entries: convert(entries[1:], mode))


def _replace(compiler: Compiler, call: Call, mode: Mode) -> Step:
    given, memo = arguments(call), compiler.memo
    place, entry = compiler.number(given["place"]), compiler.compile(given["entry"], Mode.VALUE)
    name = compiler.formula.source(given["list"])

    def work(names: Names, entries: tuple[Any, ...]) -> Any:
        roll = entry(names)

        def put(where: Any) -> Any:
            at = place_in(entries, where, name)
            before, after = entries[:at], entries[at + 1 :]
            return for_each(roll, lambda new: convert((*before, new, *after), mode), mode, memo)

        return for_each(place(names), put, mode, memo)

    return _with_list(compiler, call, mode, work)


def _without(compiler: Compiler, call: Call, mode: Mode) -> Step:
    taken, bind = compiler.compile(arguments(call)["entries"], Mode.POOL), each_way(compiler, mode)

    def remove(entries: tuple[Any, ...], unwanted: Any) -> Any:
        left, faces = list(entries), unwanted.dice if type(unwanted) is Rolled else unwanted
        compiler.budget.spend(20 + len(faces) * len(left))
        if has_tail((*faces, *entries)):
            raise Undecided(settles=False)
        for face in faces:
            if face not in left:
                raise fault(f"there is no {describe(face)} left in {describe(entries)} to take out")
            left.remove(face)
        return convert(tuple(left), mode)

    def work(names: Names, entries: tuple[Any, ...]) -> Any:
        if len(pools := taken(names)) == 1 and type(pools[0][1]) is Rolled:
            return remove(entries, pools[0][1])
        return bind(pools, names, lambda unwanted: remove(entries, unwanted))

    return _with_list(compiler, call, mode, work)


BUILDERS: dict[str, Callable[[Compiler, Call, Mode], Step]] = {
    "replace": _replace,
    "rest": _rest,
    "without": _without,
}
