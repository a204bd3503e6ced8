from fractions import Fraction

import pytest

from rulewright.diagnostics import BookError
from rulewright.formula.engine import Engine
from rulewright.formula.parse import parse, parse_mechanic


def engine_with(mechanics=None, options=None, tables=None):
    parsed = [parse_mechanic(head, body) for head, body in (mechanics or {}).items()]
    return Engine(options or {}, {mechanic.name: mechanic for mechanic in parsed}, tables or {})


def result(text, engine=None, **names):
    return (engine or Engine()).evaluate(parse(text), names)


def exact(text, engine=None, **names):
    found = result(text, engine, **names)
    assert found.exact
    return found.value


def odds(text, engine=None, **names):
    return dict(exact(text, engine, **names).items())


def faults(text, engine=None, **names):
    with pytest.raises(BookError) as raised:
        result(text, engine, **names)
    return raised.value.diagnostics


def close(value, expected):
    return abs(value - Fraction(expected)) < Fraction(1, 10**15)
