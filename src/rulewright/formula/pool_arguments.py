"""Compiles the arguments that say which dice of a pool are meant, and what is asked of them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from rulewright.dice import questions
from rulewright.dice.faces import Faces
from rulewright.dice.questions import Question
from rulewright.formula import syntax
from rulewright.formula.compiler import Compiler
from rulewright.formula.signatures import arguments
from rulewright.formula.syntax import Call, FormulaNode
from rulewright.formula.values import (
    Mode,
    Names,
    Step,
    Undecided,
    fixed,
    has_tail,
    number,
    total,
    whole,
)

Window = Callable[[Names, int], tuple[int, int]]
"""Given a pool's size, the places that are kept, counting from the highest die."""
Reading = Callable[[Names, int, int], Question]
"""Given the names and the places that are kept, the question that a function asks."""


def faces(compiler: Compiler, node: FormulaNode) -> Callable[[Names], Faces]:
    """Compile an argument that names faces: a face, a range or a list."""
    match node:
        case syntax.Literal():
            return _always(Faces((node.value,)))
        case syntax.Range(low=syntax.Literal(value=int(low)), high=syntax.Literal(value=int(high))):
            return _always(Faces(ranges=((low, high),)))
    if isinstance(node, syntax.Range):
        ends = [compiler.number(end) if end else None for end in (node.low, node.high)]

        def between(names: Names) -> Faces:
            low, high = (number(end(names), "the end of a range") if end else None for end in ends)
            return Faces(ranges=((low, high),))

        return between
    step = compiler.compile(node, Mode.VALUE)

    def listed(names: Names) -> Faces:
        if type(given := step(names)) is int:
            return Faces((given,))
        if has_tail(found := _flat(given)):
            raise Undecided(settles=False)
        return Faces(found)

    return listed


def _always(faces: Faces) -> Callable[[Names], Faces]:
    return lambda _: faces


def _flat(value: Any) -> tuple[Any, ...]:
    if type(value) is tuple:
        return tuple(face for entry in value for face in _flat(entry))
    return (fixed(total(value), "the face"),)


def window(compiler: Compiler, call: Call) -> Window:
    """Compile the arguments of `highest`, `lowest` or `drop`."""
    steps = {
        word: compiler.number(node) for word, node in arguments(call).items() if word != "pool"
    }

    if not steps and call.name == "highest":
        return lambda _, size: (0, min(1, size))
    if not steps and call.name == "lowest":
        return lambda _, size: (max(0, size - 1), size)

    def run(names: Names, size: int) -> tuple[int, int]:
        counts = {word: whole(step(names), f"`{word}`") for word, step in steps.items()}
        counts = {word: min(size, max(0, count)) for word, count in counts.items()}
        if call.name == "drop":
            start = counts.get("high", 0)
            return start, max(start, size - counts.get("low", 0))
        kept = counts.get("k", min(1, size))
        return (0, kept) if call.name == "highest" else (size - kept, size)

    return run


def reading(compiler: Compiler, call: Call) -> Reading:
    if call.name == "count":
        counted = faces(compiler, arguments(call)["face"])
        return lambda names, start, stop: questions.Count(start, stop, counted(names))
    return lambda _, start, stop: _QUESTIONS[call.name](start, stop)


_QUESTIONS = {
    "largest_set": questions.LargestSet,
    "length": questions.Length,
    "longest_run": questions.LongestRun,
}


def loop_items(compiler: Compiler, node: syntax.Each, mode: Mode) -> Step:
    """Compile what a loop goes through, as pools. A table gives its keys."""
    runtime = compiler.runtime
    if table := runtime.definitions.table_of(node.items, compiler.scope):
        return lambda _: [(1, runtime.to_value(tuple(table.row_keys())))]
    return compiler.compile(node.items, mode)


def loop_test(inside: Compiler, node: syntax.Each) -> Callable[[Names], bool]:
    """Compile the `if` of a loop. The compiler must have the loop's name in scope."""
    if node.condition is None:
        return lambda _: True
    test = inside.metered(node.condition, Mode.NUMBER)
    return lambda names: bool(number(test(names), "this test"))
