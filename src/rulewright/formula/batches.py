"""Works out plain arithmetic for all the results of a named roll at once.

In `let r = d100 in if r <= 5 then d6 else r > 60`, only the two comparisons depend on `r`. They are
worked out for all 100 results in two passes, and leave three kinds of result. The body then runs
three times and not 100. It runs for one example of each kind, so it gives just what it otherwise
would. If a pass meets anything but whole numbers, the body runs for every result after all.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import repeat
from typing import Any

from rulewright.dice.distribution import Distribution
from rulewright.formula import syntax
from rulewright.formula.binders import Results, Runner, Work
from rulewright.formula.branches import for_each_case
from rulewright.formula.compiler import Compiler
from rulewright.formula.pool_uses import is_reading
from rulewright.formula.syntax import Call, FormulaNode, Let, Literal, Name, free_names
from rulewright.formula.values import TOTAL, Answers, Mode, Names

MIN_RESULTS = 6
"""Fewer results are quicker to go through one by one."""
MAX_PRODUCT = 1 << 64

Column = Any
"""A whole number for each result, as a list or a tuple, or one `int` that holds for all."""
Pass = Callable[[Names], Column]
"""Works out a column. The name that varies is a `_Varying`."""

_OPERATORS: dict[str, Callable[..., int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": operator.floordiv,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "and": operator.and_,
    "or": operator.or_,
}
_FUNCTIONS: dict[str, Callable[..., int]] = {"max": max, "min": min, "abs": abs}
_WHOLE = frozenset((int, bool))


class _NotWhole(Exception):
    """Raised when a pass meets a value that it cannot work with."""


class _Varying:
    """A name's value in each result: one column, or if they are `Answers`, one for each use."""

    def __init__(self, values: Sequence[Any]) -> None:
        are_answers = type(values[0]) is Answers
        self.places = values[0].places if are_answers else {TOTAL: 0}
        columns = zip(*[each.values for each in values], strict=True) if are_answers else [values]
        self.columns = [c if set(map(type, c)) <= _WHOLE else None for c in columns]


def runner(inside: Compiler, node: Let, mode: Mode) -> Runner:
    """A runner for the body of a `let`. The compiler must have its name in scope."""
    memo, plan = inside.memo, cache(partial(_Plan, inside, node, mode))

    def run(results: Results, names: Names, work: Work) -> Any:
        if len(results) >= MIN_RESULTS and (found := plan().run(results, names, work)) is not None:
            return found
        return for_each_case(results, work, mode, memo)

    return run


class _Plan:
    """The largest plain parts of a body, which together are all that it needs of its names."""

    def __init__(self, inside: Compiler, node: Let, mode: Mode) -> None:
        self._name, self._mode, self._memo = node.name, mode, inside.memo
        self._scope = inside.scope
        self._is_whole_body = mode < Mode.POOL and self._is_plain(node.body, self._scope)
        parts = [node.body] if self._is_whole_body else list(self._parts(node.body, self._scope))
        self._bare = list(dict.fromkeys(part for part in parts if isinstance(part, str)))
        nodes = [part for part in parts if isinstance(part, FormulaNode)]
        self._passes = list(map(self._compiled, nodes))
        self._cost = 4 + sum(len(list(syntax.walk(part))) for part in nodes)
        # A body that names more rolls is costly, and may come up again for other outer names.
        lets = (part for part in syntax.walk(node.body) if isinstance(part, Let))
        self._is_memoised = bool(nodes) and mode is not Mode.MOVES and any(lets)
        self._results: Results = ()

    def run(self, results: Results, names: Names, work: Work) -> Any:
        """The merged result, or `None` if the body has to run for each result."""
        if self._name in self._bare and not self._is_memoised:
            return None
        self._memo.budget.spend(20 * self._cost + len(results) * self._cost)
        if results is not self._results:
            # Inside another `let`, the same results come again for each of the outer ones.
            self._results, self._split = results, _split(results)
        weights, values, varying = self._split
        scope = {**names, self._name: varying}
        try:
            columns = [each(scope) for each in self._passes]
        except (_NotWhole, ZeroDivisionError):
            return None
        columns = [[each] * len(values) if isinstance(each, int) else each for each in columns]
        if self._is_whole_body:
            return Distribution({int(n): w for n, w in _added(columns[0], weights).items()})
        columns += [values if n == self._name else [names[n]] * len(values) for n in self._bare]
        keys = list(zip(*columns, strict=True)) or [()] * len(values)
        examples = dict(zip(keys, values, strict=True))

        def for_kind(key: Any) -> Any:
            if self._is_memoised:
                return self._memo.cached((self, key), work, examples[key])
            return work(examples[key])

        kinds = [(weight, key) for key, weight in _added(keys, weights).items()]
        return for_each_case(kinds, for_kind, self._mode, self._memo)

    def _is_plain(self, node: FormulaNode, known: frozenset[str]) -> bool:
        """Whether a pass can work a node out, if the `known` names hold whole numbers."""
        match node:
            case Literal():
                return type(node.value) is int
            case Name():
                return node.name in known
            case Let():
                inner = known | {node.name}
                return self._is_plain(node.value, known) and self._is_plain(node.body, inner)
            case syntax.Arithmetic() if any(sign not in _OPERATORS for sign, _ in node.steps):
                return False
            case Call() if _is_arithmetic(node):
                pass
            case syntax.Each() | Call() | syntax.ColumnOf():
                return _may_be_answered(node, known)
            case syntax.Dice() | syntax.Of() | syntax.Listing() | syntax.Range() | syntax.Lookup():
                return False
        return all(self._is_plain(child, known) for child in syntax.children(node))

    def _parts(self, node: FormulaNode, known: frozenset[str]) -> Iterator[FormulaNode | str]:
        """The largest plain parts that use the `known` names, and the names used outside those."""
        if known.isdisjoint(free_names(node, indexed=True)):
            return
        if isinstance(node, Name) or self._is_plain(node, known):
            yield node.name if isinstance(node, Name) else node
            return
        if isinstance(node, syntax.Lookup) and node.table in known:
            yield node.table
        rest = syntax.scoped_children(node)
        if isinstance(node, syntax.Arithmetic) and node.steps[0][0] in "+-":
            # Of the plain terms of a sum, only their total matters.
            every = ("+", node.first), *node.steps
            terms = tuple(term for term in every if self._is_plain(term[1], known))
            if len([term for _, term in terms if free_names(term)]) > 1:
                yield syntax.Arithmetic(node.start, node.end, Literal(0, 0, 0), terms)
                rest = [(term, None) for sign, term in every if (sign, term) not in terms]
        for child, bound in rest:
            yield from self._parts(child, known - {bound})

    def _compiled(self, node: FormulaNode) -> Pass:
        match node:
            case Literal():
                return lambda _: node.value
            case Name():
                return lambda names: _read(names[node.name], TOTAL)
            case Call() | syntax.Each() | syntax.ColumnOf() if not _is_arithmetic(node):
                return partial(_answer, node, free_names(node))
        parts = list(map(self._compiled, syntax.children(node)))
        if isinstance(node, Let):
            return lambda names: parts[1]({**names, node.name: _named(parts[0](names))})
        combine = _combiner(node)
        return lambda names: combine([part(names) for part in parts])


def _split(results: Results) -> tuple[Sequence[int], Sequence[Any], _Varying]:
    weights, values = zip(*results, strict=True)
    return weights, values, _Varying(values)


def _is_arithmetic(node: FormulaNode) -> bool:
    return isinstance(node, Call) and node.name in _FUNCTIONS and not node.keywords


def _may_be_answered(node: FormulaNode, known: frozenset[str]) -> bool:
    """Whether a node may be a use of a named pool, with its answer among the pool's."""
    used = free_names(node, indexed=True)
    is_use = is_reading(node) or isinstance(node, syntax.Each)
    return is_use and bool(used) and known.issuperset(used)


def _added(keys: Sequence[Any], weights: Sequence[int]) -> dict[Any, int]:
    totals = dict.fromkeys(keys, 0)
    for key, weight in zip(keys, weights, strict=True):
        totals[key] += weight
    return totals


def _named(column: Column) -> Any:
    return int(column) if isinstance(column, int) else _Varying(column)


def _read(value: Any, use: object) -> Column:
    """The answer to a use of a name, or with `TOTAL`, the name's own value."""
    if type(value) is _Varying and use in value.places:
        if (column := value.columns[value.places[use]]) is not None:
            return column
    elif type(value) is Answers and use in value.places:
        if type(answer := value.values[value.places[use]]) is int:
            return answer
    elif type(value) is int and use is TOTAL:
        return value
    raise _NotWhole


def _answer(node: FormulaNode, used: Sequence[str], names: Names) -> Column:
    for name in used:
        if node in getattr(names[name], "places", ()):
            return _read(names[name], node)
    raise _NotWhole


def _apply(function: Callable[..., int], *columns: Column) -> Column:
    if _WHOLE.issuperset(map(type, columns)):
        return function(*columns)
    return list(map(function, *[repeat(c) if type(c) in _WHOLE else c for c in columns]))


def _combiner(node: FormulaNode) -> Callable[[list[Column]], Column]:
    """The function that gives a node's column from those of its children."""
    match node:
        case syntax.Arithmetic():
            return partial(_folded, [sign for sign, _ in node.steps])
        case syntax.Compare(steps=((sign, _),)):
            return partial(_folded, [sign])
        case syntax.Compare():
            return partial(_compared, [_OPERATORS[sign] for sign, _ in node.steps])
        case syntax.Logic():
            signs = [node.operator] * (len(node.operands) - 1)
            return lambda parts: _folded(signs, [_apply(bool, part) for part in parts])
        case syntax.Cases():
            return _chosen
        case Call():
            function = _FUNCTIONS[node.name]
            return lambda parts: _apply(function, *parts)
    unary: Any = operator.neg if isinstance(node, syntax.Negate) else operator.not_
    return lambda parts: _apply(unary, *parts)


def _folded(signs: Sequence[str], parts: list[Column]) -> Column:
    found = parts[0]
    for at, sign in enumerate(signs, 1):
        found = _apply(_OPERATORS[sign], found, parts[at])
        # Products can grow without limit, and the ordinary steps check their size.
        if (
            sign == "*"
            and max(map(abs, [found] if isinstance(found, int) else found)) > MAX_PRODUCT
        ):
            raise _NotWhole
    return found


def _compared(tests: Sequence[Callable[..., int]], parts: list[Column]) -> Column:
    links = [_apply(test, parts[at], parts[at + 1]) for at, test in enumerate(tests)]
    return _folded(["and"] * (len(links) - 1), links)


def _chosen(parts: list[Column]) -> Column:
    """`parts` are each condition and its result in turn, and then the last result."""
    found = parts[-1]
    for at in range(len(parts) - 3, -1, -2):
        found = _apply(lambda test, yes, no: yes if test else no, parts[at], parts[at + 1], found)
    return found
