"""Arithmetic and comparison of single outcomes: numbers, labels and tails."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from fractions import Fraction

from rulewright.diagnostics import fault
from rulewright.dice import tail
from rulewright.dice.limits import MAX_NUMBER_BITS, MAX_WHOLE_BITS, too_costly
from rulewright.dice.numbers import Number, int_if_whole, round_half_away
from rulewright.dice.tail import Amount, Outcome, Tail, bounds

Operation = Callable[[Outcome, Outcome], Outcome]


def amount(value: Outcome) -> Amount:
    """The value as a number or a tail. A label raises an error."""
    if isinstance(value, str) and any(map(str.isdigit, value)):
        # The message leaves out the label, so that a whole column makes one error.
        hint = f"if `{value}` is a cell, give its column a type, as in "
        hint += "`columns: {item: text, cost: number}`; if it is a symbol, test for it with `==`"
        if re.match(r"[0-9]*[dD][0-9]", value):
            hint = f"for `{value}` to be rolled, give its column or its option `type: dice`"
        elif value.endswith("%"):
            hint = f"if `{value}` is a cell, give its column the type `percent`; "
            hint += f"in an option or on an axis, write `{value[:-1].strip()}`"
        raise fault("text is used where a number is due", hint=hint)
    if isinstance(value, str):
        hint = f'deal with it first, as in `if x == "{value}" then … else …`'
        raise fault(f'the label "{value}" is used where a number is due', hint=hint)
    return value


def _size_checked(value: Number) -> Number:
    top, bottom = value.numerator.bit_length(), value.denominator.bit_length()
    if bottom > MAX_NUMBER_BITS or top - bottom > MAX_WHOLE_BITS:
        raise too_costly("a number in it has too many digits to hold")
    return int_if_whole(value)


def add(a: Outcome, b: Outcome) -> Amount:
    if type(a) is int and type(b) is int:
        return a + b
    a, b = amount(a), amount(b)
    if isinstance(a, Tail) or isinstance(b, Tail):
        return tail.add(bounds(a), bounds(b))
    return _size_checked(a + b)


def negate(a: Outcome) -> Amount:
    a = amount(a)
    return tail.negate(a) if isinstance(a, Tail) else -a


def subtract(a: Outcome, b: Outcome) -> Amount:
    return a - b if type(a) is int and type(b) is int else add(a, negate(b))


def multiply(a: Outcome, b: Outcome) -> Amount:
    if type(a) is int and type(b) is int:
        return a * b if a.bit_length() + b.bit_length() < MAX_WHOLE_BITS else _size_checked(a * b)
    a, b = amount(a), amount(b)
    if isinstance(a, Tail) or isinstance(b, Tail):
        product = tail.multiply(bounds(a), bounds(b))
        _size_checked(bounds(product).reach)
        return product
    return _size_checked(a * b)


def divide(a: Outcome, b: Outcome) -> Amount:
    if (b := amount(b)) == 0:
        raise fault("division by zero", hint="guard it, as in `if x == 0 then … else …`")
    return multiply(a, tail.invert(b) if isinstance(b, Tail) else Fraction(1, b))


def floor_divide(a: Outcome, b: Outcome) -> Amount:
    return a // b if type(a) is int and type(b) is int and b else floor(divide(a, b))


def remainder(a: Outcome, b: Outcome) -> Amount:
    left = subtract(a, multiply(b, floor_divide(a, b)))
    if not isinstance(left, Tail):
        return left
    return tail.hull((0, b), settles=bounds(a).vanishes and bounds(b).vanishes)


def _rounded(a: Outcome, rule: Callable[[Number], Number]) -> Amount:
    a = amount(a)
    return tail.rounded(a, rule) if isinstance(a, Tail) else rule(a)


def floor(a: Outcome) -> Amount:
    return _rounded(a, math.floor)


def ceil(a: Outcome) -> Amount:
    return _rounded(a, math.ceil)


def nearest(a: Outcome, places: int = 0) -> Amount:
    return _rounded(a, lambda number: int_if_whole(round_half_away(number, places)))


def larger(a: Outcome, b: Outcome) -> Amount:
    if type(a) is int and type(b) is int:
        return a if a > b else b
    a, b = amount(a), amount(b)
    if isinstance(a, Tail) or isinstance(b, Tail):
        return tail.larger(bounds(a), bounds(b))
    return max(a, b)


def smaller(a: Outcome, b: Outcome) -> Amount:
    if type(a) is int and type(b) is int:
        return a if a < b else b
    return negate(larger(negate(a), negate(b)))


def absolute(a: Outcome) -> Amount:
    return larger(0, larger(a, negate(a)))


def at_least(a: Outcome, b: Outcome) -> Amount:
    if type(a) is int and type(b) is int:
        return 1 if a >= b else 0
    a, b = amount(a), amount(b)
    if isinstance(a, Tail) or isinstance(b, Tail):
        return tail.at_least(bounds(a), bounds(b))
    return int(a >= b)


def equal(a: Outcome, b: Outcome) -> Amount:
    if type(a) is Tail or type(b) is Tail:
        return tail.equal(a, b)
    return 1 if a == b else 0


def logical_not(a: Outcome) -> Amount:
    return (0 if a else 1) if type(a) is int else equal(amount(a), 0)


def truth(a: Outcome) -> Amount:
    """1 for any number but 0, 0 for 0, or a tail if it may be either."""
    return (1 if a else 0) if type(a) is int else subtract(1, logical_not(a))


OPERATORS: dict[str, Operation] = {
    "+": add,
    "-": subtract,
    "*": multiply,
    "/": divide,
    "//": floor_divide,
    "==": equal,
    "!=": lambda a, b: subtract(1, equal(a, b)),
    ">=": at_least,
    "<=": lambda a, b: at_least(b, a),
    "<": lambda a, b: subtract(1, at_least(a, b)),
    ">": lambda a, b: subtract(1, at_least(b, a)),
}
