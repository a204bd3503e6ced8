from fractions import Fraction
from random import Random

import pytest

from rulewright.formula.parse import parse
from tests.formula.naive import CardWriter, NameWriter, TooMany, Writer, normalised
from tests.formula.support import engine_with

BATCH = 25
SLACK = Fraction(1, 10**15)


def cases(batch, depth, explosions, kind=Writer):
    """Formulas small enough to enumerate, each with an engine and the naive odds."""
    random, found = Random(batch), 0
    while found < BATCH:
        writer = kind(random, explosions=explosions)
        term = writer.number(depth, {})
        try:
            expected = term.odds({})
        except TooMany:
            continue
        if len(expected) > 1:
            found += 1
            yield term.text, writer.mechanics, expected


@pytest.mark.parametrize("batch", range(16))
def test_bounded_formulas_match_enumeration(batch):
    for text, mechanics, expected in cases(batch, 2 + batch % 2, explosions=False):
        found = engine_with(mechanics).distribution(parse(text))
        assert found.exact, (text, mechanics)
        assert dict(found.value.items()) == expected, (text, mechanics)
        assert sum(chance for _, chance in found.value.items()) == 1


@pytest.mark.parametrize("batch", range(4))
def test_exploding_thresholds_lie_within_what_enumeration_proves(batch):
    for text, mechanics, expected in cases(batch, 2, explosions=True):
        engine, lost = engine_with(mechanics), 1 - sum(expected.values())
        for target in Random(text).sample(sorted(expected), 2):
            least = sum(chance for outcome, chance in expected.items() if outcome >= target)
            found = engine.chance(parse(f"{text} >= {target}"))
            slack = 0 if found.exact else SLACK
            assert least - slack <= found.value <= least + lost + slack, (text, mechanics, target)
            assert found.exact or 0 < found.value < 1


@pytest.mark.parametrize("batch", range(6))
def test_conditions_cards_and_loops_over_faces_match_enumeration(batch):
    for text, mechanics, expected in cases(batch, 2 + batch % 2, False, CardWriter):
        found = engine_with(mechanics).distribution(parse(text))
        assert found.exact, (text, mechanics)
        assert dict(found.value.items()) == normalised(expected), (text, mechanics)


def test_arithmetic_on_named_dice_matches_enumeration():
    for text, _, expected in cases(0, 2, False, NameWriter):
        assert dict(engine_with().distribution(parse(text)).value.items()) == expected, text


def test_means_add():
    for text, mechanics, expected in cases(99, 2, explosions=False):
        mean = sum(outcome * chance for outcome, chance in expected.items())
        found = engine_with(mechanics).mean(parse(f"{text} + 3 of {text} - d6!"))
        assert (found.value, found.exact) == (4 * mean - Fraction(21, 5), True), text
