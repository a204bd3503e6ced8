"""The built-in functions' parameters, and matching a call's arguments to parameters."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import dataclass
from functools import partial

from rulewright.diagnostics import counted, did_you_mean, fault
from rulewright.formula.definitions import Mechanic
from rulewright.formula.syntax import Call, FormulaNode, Name, as_call


@dataclass(frozen=True)
class Signature:
    required: tuple[str, ...]
    optional: tuple[str, ...] = ()
    named_only: tuple[str, ...] = ()
    repeats: bool = False
    """Takes any number of arguments, from one up."""

    @classmethod
    def of(cls, mechanic: Mechanic) -> Signature:
        names = tuple(parameter.name for parameter in mechanic.parameters)
        needed = [at for at, entry in enumerate(mechanic.parameters, 1) if entry.default is None]
        cut = max(needed, default=0)
        return cls(names[:cut], names[cut:])

    def usage(self, name: str) -> str:
        optional = [f"{word}=…" for word in (*self.optional, *self.named_only)]
        return f"write `{name}({', '.join([*self.required, *optional, *['…'] * self.repeats])})`"

    def match(self, call: Call) -> dict[str, FormulaNode]:
        """The arguments by parameter; those of a function that `repeats` are not included."""
        usage, given = partial(self.usage, call.name), len(call.arguments)
        if self.repeats:
            if call.keywords or not given:
                raise fault(f"`{call.name}` takes one or more plain arguments", hint=usage())
            return {}
        names = (*self.required, *self.optional)
        if given > len(names):
            most = "at most " * bool(self.optional) + counted(len(names), "argument")
            raise fault(f"`{call.name}` takes {most}, not {given}", hint=usage())
        matched = dict(zip(names, call.arguments, strict=False))
        for keyword, argument in call.keywords:
            if keyword not in (*names, *self.named_only):
                hint = did_you_mean(keyword, (*names, *self.named_only))
                raise fault(f"`{call.name}` has no parameter `{keyword}`", hint=hint)
            if keyword in matched:
                raise fault(f"`{call.name}` is given `{keyword}` twice", hint=usage())
            matched[keyword] = argument
        if missing := [f"`{name}`" for name in self.required if name not in matched]:
            raise fault(f"`{call.name}` is missing the argument {', '.join(missing)}", hint=usage())
        return matched


FUNCTIONS = {
    "abs": Signature(("x",)),
    "best": Signature(("choice", "by")),
    "ceil": Signature(("x",)),
    "chance": Signature(("roll",)),
    "count": Signature(("pool", "face")),
    "die": Signature(("face",), repeats=True),
    "draw": Signature(("cards", "deck"), ("copies",)),
    "drop": Signature(("pool",), ("low", "high")),
    "explode": Signature(("die",), ("on",), ("value", "extra", "depth")),
    "floor": Signature(("x",)),
    "given": Signature(("condition", "result")),
    "highest": Signature(("pool",), ("k",)),
    "join": Signature(("pool",), repeats=True),
    "largest_set": Signature(("pool",)),
    "length": Signature(("pool",)),
    "longest_run": Signature(("pool",)),
    "lowest": Signature(("pool",), ("k",)),
    "max": Signature(("x",), repeats=True),
    "mean": Signature(("roll",)),
    "min": Signature(("x",), repeats=True),
    "pairs_won": Signature(("pool", "other")),
    "percentile": Signature(("roll", "p")),
    "remainder": Signature(("x", "divisor")),
    "replace": Signature(("list", "place", "entry")),
    "reroll": Signature(("die",), ("on", "times")),
    "rest": Signature(("list",)),
    "round": Signature(("x",), ("places",)),
    "splits": Signature(("n", "parts")),
    "stdev": Signature(("roll",)),
    "sum": Signature(("pool",)),
    "without": Signature(("list", "entries")),
}

YIELDING_FUNCTIONS = frozenset(("draw", "given", "pairs_won", "replace", "rest", "without"))
"""Functions that a book's own mechanic of the same name hides."""

LIST_FUNCTIONS = frozenset(("replace", "rest", "without"))
"""Functions that make one list from another."""

STATISTICS = frozenset(("chance", "mean", "stdev", "percentile"))
"""Functions that turn a roll into a number."""

KEEP_FUNCTIONS = frozenset(("highest", "lowest", "drop"))
"""Functions that give a part of a pool, which is a pool again."""

POOL_FUNCTIONS = frozenset(("count", "largest_set", "longest_run", "length"))
"""Functions that need a pool's separate dice, and give a number."""

ARITHMETIC = frozenset(("abs", "ceil", "floor", "max", "min", "remainder", "round", "sum"))
"""Functions that cost little to compute."""

FIXED_PARAMETERS = frozenset(
    ("k", "low", "high", "face", "on", "depth", "times", "p", "places", "n", "parts", "copies")
)
"""Parameters of built-in functions that cannot be given a fresh roll."""


def is_builtin(node: FormulaNode, mechanics: Container[str]) -> bool:
    """Whether a node calls a built-in function."""
    if not isinstance(node, Call) or node.name not in FUNCTIONS:
        return False
    return node.name not in YIELDING_FUNCTIONS or node.name not in mechanics


def arguments(call: Call) -> dict[str, FormulaNode]:
    """The arguments of a built-in function's call."""
    return FUNCTIONS[call.name].match(call)


def mechanic_arguments(mechanic: Mechanic, use: Name | Call) -> list[FormulaNode]:
    """One argument for each parameter, defaults included."""
    given = Signature.of(mechanic).match(as_call(use))
    found = (given.get(parameter.name, parameter.default) for parameter in mechanic.parameters)
    return [argument for argument in found if argument]
