"""Finds the formulas that have two readings because of what a name, a cell or a mechanic holds."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import combinations, pairwise

from rulewright.diagnostics import Diagnostic
from rulewright.formula import syntax
from rulewright.formula.ambiguity import Readings, ambiguous_part, is_bracketed
from rulewright.formula.kinds import UNKNOWN, Kind, Trait
from rulewright.formula.signatures import arguments
from rulewright.formula.syntax import Call, Formula, FormulaNode, Literal, Name, children

Kinds = Mapping[FormulaNode, Kind]

_AS_ROLL = "to roll it again, declare the parameter `{0} as roll` or name the dice as a mechanic"


def mismatches(formula: Formula, node: FormulaNode, kinds: Kinds) -> Iterator[Diagnostic]:
    """The faults of the node itself, and not of its children."""
    for part, hint in _readings(formula, node, kinds):
        yield ambiguous_part(formula, part, hint)


def _readings(formula: Formula, node: FormulaNode, kinds: Kinds) -> Readings:
    match node:
        case syntax.Compare():
            yield from _scales(formula, node, kinds, Trait.PERCENT, Trait.CHANCE)
            yield from _rolled_under(formula, node, kinds)
            yield from _lists_as_numbers(formula, children(node), kinds)
        case syntax.Arithmetic():
            yield from _count_or_modifier(formula, node, kinds)
            if node.steps[0][0] in "+-":
                yield from _scales(formula, node, kinds, Trait.PERCENT)
            elif node.steps[0][0] == "//" and not kinds[node.steps[0][1]].has(Trait.PERCENT):
                yield from _rounded_percentage(formula, node, node.first, kinds)
        case syntax.Cases():
            conditions = [condition for condition, _ in node.branches]
            yield from _chances_as_tests(formula, conditions, kinds)
            yield from _rolled_twice(formula, conditions, "if", kinds)
        case syntax.Logic():
            yield from _chances_as_tests(formula, children(node), kinds)
            yield from _rolled_twice(formula, children(node), node.operator, kinds)
        case syntax.Of(roll=Name(name=name) as roll) if _is_one_result(roll, kinds):
            times = f"{formula.source(node.count)} * {name}"
            yield node, f"{_AS_ROLL.format(name)}; to multiply its one result, write `{times}`"
        case Call(name="max" | "min"):
            yield from _scales(formula, node, kinds, Trait.PERCENT)
            yield from _same_result(node, kinds)
            yield from _lists_as_numbers(formula, children(node), kinds)
        case syntax.Each() if _is_one_number(kinds[node.items]):
            n = formula.source(node.items)
            yield node.items, f"to count up to it, write `1..{n}`; for that one value, `[{n}]`"
        case syntax.Of() if kinds[node.count].has(Trait.PERCENT):
            share, whole = formula.source(node.count), formula.source(node.roll)
            hint = f"for that part of it, write `{share} * {whole}`; "
            yield node, hint + f"for that many rolls, `({share} / 100%) of {whole}`"
        case Call(name="mean" | "stdev" | "percentile"):
            yield from _lists_as_numbers(formula, [arguments(node)["roll"]], kinds)
        case Call(name="floor" | "ceil" | "round", arguments=(share,), keywords=()):
            yield from _rounded_percentage(formula, node, share, kinds)
        case Call(name="given"):
            condition = arguments(node)["condition"]
            yield from _chances_as_tests(formula, [condition], kinds)
            yield from _unrelated_condition(node, condition, kinds)
        case Call(name="explode" | "reroll"):
            yield from _face_or_total(formula, node, kinds)
        case Call(name="highest" | "lowest"):
            yield from _kept_or_compared(formula, node, kinds)
        case Call(name="die", arguments=(face,)) if _is_one_number(kinds[face]):
            sides = formula.source(face)
            yield node, f"for that many sides, write `d({sides})`; for that one result, `{sides}`"


def _is_one_result(name: FormulaNode, kinds: Kinds) -> bool:
    return kinds[name].has(Trait.ROLLED) and not kinds[name].has(Trait.DICE)


def _is_one_number(kind: Kind) -> bool:
    return kind.has(Trait.NUMBER) and not kind.has(Trait.GROUP, Trait.DICE, Trait.ROLLED)


def _count_or_modifier(formula: Formula, node: syntax.Arithmetic, kinds: Kinds) -> Readings:
    """`strength + skill of d6` reads as one pool, and adds `strength` to a smaller one."""
    for before, (sign, pool) in zip(children(node), node.steps, strict=False):
        if not _is_one_number(kinds[before]):
            return
        if not isinstance(pool, syntax.Of) or is_bracketed(formula, pool):
            continue
        # Nobody writes 12 dice as `10 + 2 of d6`.
        are_literals = isinstance(before, Literal) and isinstance(pool.count, Literal)
        if before.end <= pool.start and not (are_literals and sign in "+-*"):
            head = formula.text[node.first.start : before.end]
            count, roll = formula.source(pool.count), formula.source(pool.roll)
            hint = f"for that many dice, write `({head} {sign} {count}) of {roll}`; "
            yield node, hint + f"to use their total, `{head} {sign} ({count} of {roll})`"


def _scales(formula: Formula, node: FormulaNode, kinds: Kinds, *shares: Trait) -> Readings:
    """A percentage mixed with whole numbers: 87% is 0.87, so it is below every roll of a d100."""
    parts = children(node)
    small = [p for p in parts if kinds[p].has(*shares) and not kinds[p].has(Trait.WHOLE_SCALE)]
    large = [p for p in parts if kinds[p].has(Trait.WHOLE_SCALE) and not kinds[p].has(*shares)]
    if not small or not large:
        return
    share, number = (_bracketed(formula, part) for part in (small[0], large[0]))
    points = share.removesuffix("%") if isinstance(small[0], Literal) else f"100 * {share}"
    hint = f"`{share}` is a fraction of 1: to count it in points, write `{points}`; "
    if isinstance(large[0], Literal):
        yield node, hint + f"to make the number a percentage, `{number}%`"
    elif isinstance(node, syntax.Arithmetic):
        yield node, hint + f"for that part of the number, `{number} * {share}`"
    else:
        yield node, hint + f"to make the number a fraction too, `{number} / 100`"


def _rolled_under(formula: Formula, node: syntax.Compare, kinds: Kinds) -> Readings:
    """Dice compared with a fraction of 1, or a d100 with a multiple of a percentage."""
    for pair in pairwise(children(node)):
        for roll, target in pair, pair[::-1]:
            is_d100, kind = kinds[roll].has(Trait.D100), kinds[target]
            is_fraction = kind.has(Trait.FRACTION) and not kind.has(Trait.WHOLE_SCALE)
            if (is_d100 and kind.has(Trait.PERCENT_TIMES, Trait.PERCENT)) or (
                is_fraction and (is_d100 or isinstance(roll, syntax.Dice))
            ):
                hint = f"for a chance, write `100 * {_bracketed(formula, target)}` against a d100; "
                if kind.has(Trait.WHOLE_SCALE):
                    hint = "for a chance, multiply each percentage in it by 100; "
                yield node, hint + f"for a number to roll, `floor({formula.source(target)})`"


def _lists_as_numbers(formula: Formula, parts: list[FormulaNode], kinds: Kinds) -> Readings:
    for part in parts:
        if kinds[part].has(Trait.LIST):
            items = formula.source(part)
            hint = (
                f"for one entry at random, write `die({items})`; to test a roll for any of them, "
            )
            yield part, hint + f"`count(d20, {items})`; for their total, `sum({items})`"


def _rounded_percentage(
    formula: Formula, node: FormulaNode, share: FormulaNode, kinds: Kinds
) -> Readings:
    """`floor(climb / 2)` is 0, and not 43%."""
    if kinds[share].has(Trait.PERCENT) and not kinds[share].has(Trait.WHOLE_SCALE):
        text = _bracketed(formula, share)
        hint = f"to round its points, put `100 * {text}` in its place; "
        yield node, hint + f"to round it as a fraction of 1, `{text} / 100%`"


def _bracketed(formula: Formula, node: FormulaNode) -> str:
    text = formula.source(node)
    is_sum = isinstance(node, syntax.Arithmetic) and node.start == node.first.start
    return f"({text})" if is_sum else text


def _chances_as_tests(formula: Formula, tests: list[FormulaNode], kinds: Kinds) -> Readings:
    for test in tests:
        if kinds[test].has(Trait.PERCENT, Trait.CHANCE):
            share = _bracketed(formula, test)
            hint = f"to roll for it, write `d100 <= 100 * {share}`; "
            yield test, hint + f"to ask whether it is possible, `{share} > 0`"


def _rolled_twice(formula: Formula, tests: list[FormulaNode], word: str, kinds: Kinds) -> Readings:
    """`if 2d6 >= 10 then … else if 2d6 >= 7 …` reads as one roll, and makes two."""
    rolls = [t for t in tests if isinstance(t, syntax.Compare) and kinds[t.first].has(Trait.DICE)]
    for first, second in combinations(rolls, 2):
        if formula.source(first) == formula.source(second):
            continue
        if roll := _shared_roll(formula, first, second, word):
            hint = f"for one roll, write `let r = {roll} in …` and test `r` each time; "
            yield second, hint + f"for two, `let a = {roll} in let b = {roll} in …`"
            return


def _shared_roll(
    formula: Formula, first: syntax.Compare, second: syntax.Compare, word: str
) -> str | None:
    """The roll that both tests name, if they would make sense as tests of one result."""
    signs = {first.steps[0][0][0], second.steps[0][0][0]}
    rolls = [formula.source(test.first) for test in (first, second)]
    if rolls[0] == rolls[1]:
        # `d6 >= 3 and d6 >= 4` is to hit and to wound: of one roll, it would say the same twice.
        return rolls[0] if word == "if" or len(signs) > 1 or signs == {"="} else None
    for natural, modified in (first, second), (second, first):
        roll, total = formula.source(natural.first), modified.first
        is_modified = isinstance(total, syntax.Arithmetic) and formula.source(total.first) == roll
        if is_modified and natural.steps[0][0] in ("==", "!="):
            return roll
    return None


def _unrelated_condition(call: Call, condition: FormulaNode, kinds: Kinds) -> Readings:
    """`given(2d6 >= 10, highest(2d6))` reads as one roll, and makes two."""
    free = syntax.free_names(condition, indexed=True)
    named = [
        part
        for part in syntax.walk(condition)
        if (part.table if isinstance(part, syntax.Lookup) else getattr(part, "name", "")) in free
    ]
    is_related = any(kinds[part] == UNKNOWN or _is_one_result(part, kinds) for part in named)
    if kinds[condition].has(Trait.DICE) and not is_related:
        hint = "for one roll, name it: `let p = 2d6 in given(p >= 10, highest(p))`; "
        yield call, hint + "a condition on a separate roll changes nothing, so leave it out"


def _same_result(call: Call, kinds: Kinds) -> Readings:
    names = [p.name for p in call.arguments if isinstance(p, Name) and _is_one_result(p, kinds)]
    if repeated := next((name for name in names if names.count(name) > 1), None):
        yield call, f"{_AS_ROLL.format(repeated)}; for its one result, write `{repeated}`"


def _face_or_total(formula: Formula, call: Call, kinds: Kinds) -> Readings:
    given = arguments(call)
    die, name = given["die"], call.name
    total = f"to test the total, `{name}(sum({formula.source(die)}), …)`"
    if isinstance(die, Name) and _is_one_result(die, kinds):
        yield call, f"{_AS_ROLL.format(die.name)}; to keep its one result, write `{die.name}`"
    elif kinds[die].has(Trait.SEVERAL_DICE):
        count, each = "n", "d(sides)"
        if isinstance(die, syntax.Dice):
            count, each = str(die.count), formula.source(die).strip("() ").lstrip("0123456789")
        elif isinstance(die, syntax.Of):
            count, each = formula.source(die.count), formula.source(die.roll)
        yield call, f"for each die on its own, write `{count} of {name}({each}, …)`; {total}"
    elif kinds[die].has(Trait.MODIFIED_DIE) and (name == "explode" or "on" in given):
        hint = f"to test the face, put only the die inside, as in `{name}(d6, …) + 1`"
        yield call, f"{hint}; {total}"


def _kept_or_compared(formula: Formula, call: Call, kinds: Kinds) -> Readings:
    pool, extreme = arguments(call)["pool"], "max" if call.name == "highest" else "min"
    written = formula.source(pool)
    is_one_die = isinstance(pool, syntax.Dice) and pool.count == 1 and not written[0].isdigit()
    if call.arguments[1:] and (is_one_die or _is_one_number(kinds[pool])):
        other = formula.source(call.arguments[1])
        hint = f"to choose between the two, write `{extreme}({written}, {other})`; "
        yield call, hint + f"to keep that many dice, `{call.name}({written}, k={other})`"
    is_stored = isinstance(pool, syntax.Lookup) and kinds[pool].has(Trait.DICE)
    if (is_one_die or is_stored) and formula.source(call).lstrip("( ").startswith(extreme):
        limit = f"percentile({written}, {'100%' if extreme == 'max' else '0%'})"
        hint = f"for the limit of what it can roll, write `{limit}`; "
        yield call, hint + f"for its {call.name} die, `{call.name}({written})`"
