"""Generated mechanics that call themselves in every way, against plain repeated substitution."""

import operator
from collections import Counter
from fractions import Fraction
from itertools import accumulate, permutations, product
from math import pi, sin
from random import Random

import pytest

from tests.formula.naive import uniform
from tests.formula.support import close, engine_with, exact, faults, odds, result

D2 = {1: 0.5, 2: 0.5}
TWO_CARDS = {3: 1 / 3, 4: 1 / 3, 5: 1 / 3}


def both(rule, first, second):
    found = Counter()
    for (a, p), (b, q) in product(first.items(), second.items()):
        found[rule(a, b)] += p * q
    return found


def either(*rolls):
    return sum((Counter({n: p / len(rolls) for n, p in roll.items()}) for roll in rolls), Counter())


def plus(first, second):
    return both(operator.add, first, second)


# Each has its text, and its odds given those of the calls `a` and `b`. `given` loses chance.
ENDINGS = [
    ("0", lambda a, b: {0: 1}),
    ("d2", lambda a, b: D2),
    ("draw(2, 1..3)", lambda a, b: TWO_CARDS),
    ("let x = d2 in given(x == 1, x + 2)", lambda a, b: {3: 0.5}),
]
CALLS = [
    ("{a}", lambda a, b: a),
    ("d2 + {a}", lambda a, b: plus(D2, a)),
    ("{a} + draw(2, 1..3) - 3", lambda a, b: plus(a, plus(TWO_CARDS, {-3: 1}))),
    ("let x = d2 in given(x == 1, x + {a})", lambda a, b: plus(a, {1: 0.5})),
    (
        "(let x = d2 in x + (if x == 1 then {a} else 0))",
        lambda a, b: either(plus(a, {1: 1}), {2: 1}),
    ),
    ("{a} + {b}", plus),
    ("1 + ((d3 - 1) of {a})", lambda a, b: plus({1: 1}, either({0: 1}, a, plus(a, a)))),
    ("max({a}, {b})", lambda a, b: both(max, a, b)),
    ("({a} > 1) + 1", lambda a, b: both(lambda x, _: (x > 1) + 1, a, {0: 1})),
]


def generated(seed, forms=CALLS):
    """For each state, what each face of a d8 leads to."""
    random = Random(seed)
    states, calls = range(random.randint(1, 3)), random.sample(forms, 2)
    return [
        [
            (*random.choice(ENDINGS if face < 6 else calls), *random.choices(states, k=2))
            for face in range(8)
        ]
        for _ in states
    ]


def as_mechanics(states):
    def cases(name, bodies):
        return "".join(f"if {name} == {n} then ({body}) else " for n, body in bodies) + "0"

    def body(faces):
        texts = [text.format(a=f"f({a})", b=f"f({b})") for text, _, a, b in faces]
        return "let r = d8 in " + cases("r", enumerate(texts, 1))

    return {"f(n)": cases("n", enumerate(map(body, states)))}


def substituted(states, times=45):
    rolls = [{} for _ in states]
    for _ in range(times):
        rolls = [either(*(rule(rolls[a], rolls[b]) for _, rule, a, b in faces)) for faces in states]
        rolls = [{n: p for n, p in roll.items() if p > 1e-13} for roll in rolls]
    return {n: p / sum(rolls[0].values()) for n, p in rolls[0].items()}


def check(states):
    engine, expected = engine_with(as_mechanics(states)), substituted(states)
    high = sum(p for n, p in expected.items() if n >= 3)
    assert abs(result("chance(f(0) >= 3)", engine).value - high) < 1e-8
    assert abs(result("mean(f(0))", engine).value - sum(n * p for n, p in expected.items())) < 1e-8


@pytest.mark.parametrize("seed", range(5))
def test_generated_mechanics(seed):
    check(generated(seed))


MECHANICS = {
    "hoard": """
        let r = d20 in if r == 20 then hoard + hoard else if r >= 15 then d6 + hoard else d10""",
    "vault": "let r = d6 in if r == 6 then 2 of vault else if r == 5 then 1 + hoard else 0",
    "dealer(total, deck)": """
        if total >= 8 then total
        else let card = draw(1, deck) in dealer(total + card, without(deck, card))""",
    "swarm": "if d2 == 1 then 1 else 3 of swarm",
    "bleed(hp)": "if hp <= 0 then 0 else d6! + bleed(hp - 1)",
    "stress(times)": "let r = d10 in if r == 1 then stress(2 * times) else times * r",
    "steps(x, y, n)": """
        if x == 0 or y == 0 or x == n or y == n then 0 else let r = d4 in
        1 + steps(x + (r == 1) - (r == 2), y + (r == 3) - (r == 4), n)""",
}


def test_a_loop_that_branches_and_adds_has_a_histogram():
    found = result("hoard", engine_with(MECHANICS)).value
    assert found.exact_mean == Fraction(189, 26)
    one = Fraction(7, 100)
    assert close(found.chance(2), one + one / 24 + one * one / 20)


def test_a_branching_loop_may_roll_on_another():
    engine = engine_with(MECHANICS)
    assert exact("mean(vault)", engine) == (1 + Fraction(189, 26)) / 4
    # The chance x of nothing solves x = x * x / 6 + 4 / 6.
    assert abs(result("chance(vault == 0)", engine).value - (3 - 5**0.5)) < 1e-14


def test_cards_dealt_one_at_a_time():
    deck = [1, 1, 2, 3, 3, 5]
    totals = [next(n for n in accumulate(order) if n >= 8) for order in permutations(deck)]
    assert odds(f"dealer(0, {deck})", engine_with(MECHANICS)) == uniform(totals)


def test_calls_that_multiply_may_never_end():
    assert "may never end" in faults("mean(swarm)", engine_with(MECHANICS))[0].message


def test_exploding_amounts_can_be_added_up():
    engine = engine_with(MECHANICS)
    assert exact("chance(bleed(3) >= 20)", engine) == exact("chance(3d6! >= 20)")


def test_a_result_that_doubles_without_end_has_a_mean():
    assert close(result("mean(stress(1))", engine_with(MECHANICS)).value, Fraction(27, 4))


def test_a_walk_on_a_grid_matches_its_fourier_series():
    size = 24
    odd = [(k, sin(k * pi / size / 2)) for k in range(1, size, 2)]
    waves = [(sin(k * pi / 2) * (1 - s * s) ** 0.5 / s * 2 / size, s * s) for k, s in odd]
    expected = sum(a * b / (x + y) for (a, x), (b, y) in product(waves, repeat=2))
    found = result(f"mean(steps(12, 12, {size}))", engine_with(MECHANICS))
    assert abs(found.value - expected) < 1e-9
