"""Compiles what gives a value a name: `let`, and a mechanic's parameters."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

from rulewright.diagnostics import BookError
from rulewright.dice.distribution import Distribution
from rulewright.dice.limits import check_size, product_cost
from rulewright.formula import batches, syntax
from rulewright.formula.binders import Binder, binder, pair_binder
from rulewright.formula.compiler import Compiler
from rulewright.formula.definitions import Mechanic
from rulewright.formula.moves import Move, Moves, Stage, Sums
from rulewright.formula.pool_uses import needs_dice, readable_without
from rulewright.formula.rows import ANY_COLUMNS, NO_COLUMNS, Columns
from rulewright.formula.signatures import mechanic_arguments
from rulewright.formula.stopping import stopping_early
from rulewright.formula.two_stages import in_two_stages
from rulewright.formula.values import Deferred, Mode, Names, Rolled, Step, describe, total


def _columns(compiler: Compiler, body: syntax.FormulaNode, name: str, mode: Mode) -> Columns:
    wanted = ANY_COLUMNS if compiler.result_mode(mode) is Mode.ROWS else NO_COLUMNS
    return compiler.runtime.column_finder.columns(body, name, wanted)


def let(compiler: Compiler, node: syntax.Let, mode: Mode) -> Step:
    finder, pooled = compiler.runtime.use_finder, compiler.result_mode(mode) >= Mode.POOL
    if mode is not Mode.MOVES:
        node = finder.postponed(node, pooled)
    uses = finder.uses(node.body, node.name, pooled)
    columns = _columns(compiler, node.body, node.name, mode)
    if uses is None and not columns and (step := _two_lets(compiler, node, mode)):
        return step
    name, inside = node.name, compiler.with_names([node.name])
    value_mode, bind = binder(compiler, uses, mode, columns, batches.runner(inside, node, mode))
    value, body = compiler.compile(node.value, value_mode), _body(inside, node.body, mode)

    def run(names: Names) -> Any:
        return bind(value(names), names, lambda each: body({**names, name: _plain(each)}))

    return in_two_stages(compiler, node, mode, run) if uses is None and not columns else run


def _plain(value: Any) -> Any:
    """A hand of one die as its number, which means the same and is far quicker to work with."""
    is_one = type(value) is Rolled and len(value.dice) == 1 and type(value.dice[0]) is int
    return value.dice[0] if is_one else value


def _two_lets(compiler: Compiler, first: syntax.Let, mode: Mode) -> Step | None:
    """Compile a `let` and the next as one, if they name pools that are best rolled together."""
    second, finder = first.body, compiler.runtime.use_finder
    if not isinstance(second, syntax.Let) or _columns(compiler, second.body, second.name, mode):
        return None
    if first.name in (second.name, *syntax.free_names(second.value, indexed=True)):
        return None
    pooled = compiler.result_mode(mode) >= Mode.POOL
    uses = {each.name: finder.uses(second.body, each.name, pooled) for each in (first, second)}
    if not (bind := pair_binder(compiler, uses, mode)):
        return None
    left, right = (compiler.compile(each.value, Mode.POOL) for each in (first, second))
    body = _body(compiler.with_names(uses), second.body, mode)
    return lambda names: bind(left(names), right(names), names, lambda both: body(names | both))


def _body(inside: Compiler, node: syntax.FormulaNode, mode: Mode) -> Step:
    """Compile the body of a `let`.

    In a chain, a body that rolls on without some of the names is a state of its own. Many states
    then share it, as when the foes strike back at whoever is left, however that came about.
    """
    body, used = inside.metered(node, mode), inside.used(node)
    if mode is not Mode.MOVES or len(used) == len(inside.scope) or inside.sums is Sums.EVERY_CALL:
        return body
    bound = [part.name for part in syntax.walk(node) if isinstance(part, syntax.Let)]
    checker, scope = inside.runtime.checker, dict.fromkeys([*inside.scope, *bound], False)
    parts = [part for move in inside.moves for part in syntax.children(move)]
    within = set(syntax.walk(node)).intersection(parts).difference(inside.moves)
    if not any(checker.rolls(part, scope) for part in within):
        return body
    stage = Stage(lambda: body, used)
    return lambda names: [(1, Move(stage, tuple([names[name] for name in used])))]


def _deferred(compiler: Compiler, node: syntax.FormulaNode) -> Step:
    step, used = cache(partial(compiler.metered, node)), compiler.used(node)
    is_name = isinstance(node, syntax.Name) and bool(used)

    def run(names: Names) -> Deferred:
        # A roll that is passed on stays the same, so that a chain can come back to its state.
        if is_name and isinstance(passed := names[used[0]], Deferred):
            return passed
        return Deferred(step, tuple([(name, names[name]) for name in used]))

    return run


class _Argument(NamedTuple):
    name: str
    step: Step
    bind: Binder
    is_pool: bool


def mechanic(compiler: Compiler, use: syntax.Name | syntax.Call, mode: Mode) -> Step:
    called = compiler.runtime.definitions.mechanics[use.name]
    is_recursive = called in compiler.runtime.checker.recursion.groups
    finish = (_recursive_call if is_recursive else _plain_call)(compiler, called, mode)
    plan, bind_pair = _plan(compiler, called, use, mode)
    if mode is not Mode.MOVES:
        return _call(plan, bind_pair, finish)
    has_pools = any(argument.is_pool for argument in plan)
    move = _call(plan, bind_pair, finish) if has_pools else _moves(compiler, called, plan)
    return stopping_early(compiler, called, use, move)


def _moves(compiler: Compiler, called: Mechanic, plan: Sequence[_Argument]) -> Step:
    """A move for each way that the arguments can fall. None of them may be a pool."""
    stage = compiler.runtime.stage(called, max(compiler.ending, Mode.VALUE), compiler.sums)
    steps, budget = [argument.step for argument in plan], compiler.budget

    def run(names: Names) -> Moves:
        ways: list[tuple[int, tuple[Any, ...]]] = [(1, ())]
        for step in steps:
            if type(value := step(names)) is not Distribution:
                ways = [(weight, (*before, value)) for weight, before in ways]
                continue
            check_size(len(ways) * len(value), bits := value.bits + ways[0][0].bit_length())
            budget.spend(len(ways) * len(value) * (15 + product_cost(bits, value.bits)))
            ways = [(w * part, (*before, v)) for w, before in ways for part, v in value.by_weight]
        return [(weight, Move(stage, values)) for weight, values in ways]

    return run


def _call(plan: Sequence[_Argument], bind_pair: Callable[..., Any] | None, finish: Step) -> Step:
    """A step that rolls each argument in turn, and runs `finish` for each way that they fall."""
    steps, size = [argument.step for argument in plan], len(plan)

    def extend(values: Sequence[Any], bound: Names, at: int) -> Any:
        # Plain numbers and lists, by far the commonest arguments, need no binder.
        while at < size:
            value, (name, _, bind, is_pool) = values[at], plan[at]
            if bind_pair and at == size - 2:
                return bind_pair(*values[at:], bound, lambda both: finish(bound | both))
            if is_pool and len(value) == 1 and type(value[0][1]) is tuple:
                bound[name] = value[0][1]
            elif type(value) in _READY:
                bound[name] = value
            else:
                return bind(value, bound, partial(with_next, values, bound, at))
            at += 1
        return finish(bound)

    def with_next(values: Sequence[Any], bound: Names, at: int, value: Any) -> Any:
        bound = {**bound, plan[at].name: value}
        return extend(values, bound, at + 1) if at + 1 < size else finish(bound)

    return lambda names: extend([step(names) for step in steps], {}, 0)


_READY = (int, str, Deferred)


def _plan(
    compiler: Compiler, called: Mechanic, use: syntax.Name | syntax.Call, mode: Mode
) -> tuple[list[_Argument], Callable[..., Any] | None]:
    """The arguments in the order of their rolls, and a binder for the last two, if they pair."""
    order = [parameter.name for parameter in called.parameters]
    inside, finder = compiler.for_formula(called.body, order), compiler.runtime.use_finder
    is_pooled = compiler.result_mode(mode) >= Mode.POOL
    wanted = {name: finder.of_parameter(called, name, is_pooled) for name in order}
    # Pools are rolled last, since what is asked of them may depend on the other arguments.
    pooled = [name for name in order if needs_dice(wanted[name])]
    last = [name for name in pooled if readable_without(wanted[name], pooled) is None]
    plan, modes = [], {}
    for parameter, given in zip(called.parameters, mechanic_arguments(called, use), strict=True):
        name, is_default = parameter.name, given is parameter.default
        caller = (
            compiler.for_formula(syntax.Formula(called.head, given)) if is_default else compiler
        )
        if parameter.as_roll:
            modes[name], bind = binder(inside, (), mode)
        else:
            columns = _columns(compiler, called.body.root, name, mode)
            modes[name], bind = binder(inside, readable_without(wanted[name], last), mode, columns)
        step = _deferred(caller, given) if parameter.as_roll else caller.compile(given, modes[name])
        plan.append(_Argument(name, step, bind, modes[name] >= Mode.POOL))
    plan.sort(key=lambda argument: (argument.is_pool, argument.name in last))
    if [modes[name] for name in last] != [Mode.POOL] * 2:
        return plan, None
    return plan, pair_binder(inside, {name: wanted[name] for name in last}, mode)


def _plain_call(compiler: Compiler, called: Mechanic, mode: Mode) -> Step:
    order, cached = [parameter.name for parameter in called.parameters], compiler.memo.cached
    body = compiler.runtime.compile(called.body, dict.fromkeys(order, False), mode)

    def finish(bound: Names) -> Any:
        try:
            return cached((body, *bound.items()), body, bound)
        except BookError as error:
            values = f"({', '.join(describe(bound[name]) for name in order)})" if order else ""
            raise error.during(f"in `{called.name}{values}`") from None

    return finish


def _recursive_call(compiler: Compiler, called: Mechanic, mode: Mode) -> Step:
    runtime, ending = compiler.runtime, max(compiler.result_mode(mode), Mode.VALUE)
    is_inside = any(compiler.formula is m.body for m in runtime.checker.recursion.groups[called])
    goes_on = mode is Mode.MOVES or (is_inside and compiler.sums is Sums.NONE)
    stage = runtime.stage(called, ending, compiler.sums if goes_on else Sums.ONE_CALL)
    order = stage.names
    if mode is Mode.MOVES:
        return lambda bound: [(1, Move(stage, tuple([bound[name] for name in order])))]
    run = runtime.processes.call if is_inside else runtime.processes.enter

    def finish(bound: Names) -> Any:
        found = run(Move(stage, tuple([bound[name] for name in order])), ending)
        return total(found) if mode is Mode.NUMBER else found

    return finish
