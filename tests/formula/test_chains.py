"""Mechanics that call themselves, against linear algebra, closed forms and icepool."""

from collections import Counter
from fractions import Fraction
from math import comb
from random import Random

import icepool
import pytest

from rulewright.dice import flow, limits
from rulewright.formula.parse import parse
from tests.formula.support import close, engine_with, exact, faults, odds, result

SIDES = 6
ENDS = (0, 1, 7)
SEEDS_FOR_TOTALS = (1, 3)


def random_chain(seed, gains):
    """For each state and face: a gain, and a state or an ending. Face 1 leads towards an end."""
    random = Random(seed)
    size = random.randint(1, 9)

    def move(state, face):
        if face == 0:
            return (0, "go", state - 1) if state else (0, "end", ENDS[0])
        if random.random() < 0.2:
            return random.choice(gains), "end", random.choice(ENDS)
        return random.choice(gains), "go", random.randrange(size)

    return [[move(state, face) for face in range(SIDES)] for state in range(size)]


def as_mechanics(chain):
    def written(gain, kind, value):
        return f"({gain}) + " + (f"s{value}" if kind == "go" else str(value))

    def body(moves):
        cases = [f"if r == {n} then ({written(*move)}) else" for n, move in enumerate(moves, 1)]
        return f"let r = d{SIDES} in {' '.join(cases)} 0"

    states = "".join(f"if n == {n} then ({body(moves)}) else " for n, moves in enumerate(chain))
    for state in range(len(chain)):
        states = states.replace(f"s{state}", f"state({state})")
    return {"state(n)": states + "0"}


def solved(chain, worth):
    """The average from each state, by Gauss-Jordan elimination. `worth` scores one move."""
    size = len(chain)
    rows = [[Fraction(n == m) for m in range(size + 1)] for n in range(size)]
    for row, moves in zip(rows, chain, strict=True):
        for gain, kind, value in moves:
            row[size] += Fraction(worth(gain, kind, value), SIDES)
            if kind == "go":
                row[value] -= Fraction(1, SIDES)
    for n in range(size):
        rows[n] = [entry / rows[n][n] for entry in rows[n]]
        for m in set(range(size)) - {n}:
            rows[m] = [a - rows[m][n] * b for a, b in zip(rows[m], rows[n], strict=True)]
    return [row[size] for row in rows]


def stepped(chain, start, steps):
    """The chance of each total that is reached within so many moves."""
    now, ended = {(start, 0): 1.0}, Counter()
    for _ in range(steps):
        following = Counter()
        for (state, total), chance in now.items():
            for gain, kind, value in chain[state] if chance > 1e-17 else ():
                if kind == "go":
                    following[value, total + gain] += chance / SIDES
                else:
                    ended[total + gain + value] += chance / SIDES
        now = following
    return ended


@pytest.fixture(params=["exact", "rounded", "circulated"])
def method(request, monkeypatch):
    if request.param != "exact":
        monkeypatch.setattr(flow, "MAX_EXACT_BITS", 0)
    if request.param == "circulated":
        monkeypatch.setattr(flow, "MAX_ELIMINATION_WORK", 0)
    return request.param


def agrees(found, expected, method):
    if found.exact:
        return found.value == expected
    return method != "exact" and close(found.value, expected)


def test_endings_match_linear_algebra(method):
    exactness = set()
    for seed in range(12):
        chain = random_chain(seed, [0])
        engine = engine_with(as_mechanics(chain))
        for end in ENDS:
            expected = solved(chain, lambda _, kind, value, e=end: (kind, value) == ("end", e))
            found = result(f"chance(state({len(chain) - 1}) == {end})", engine)
            assert agrees(found, expected[-1], method), (seed, end)
            exactness.add(found.exact)
    assert (False in exactness) == (method != "exact")


@pytest.mark.parametrize("gains", [[0, 1, 3], [0, -2], [0, 0, 0, 1, -1], [0, 0, 0, Fraction(5, 2)]])
def test_totals_match_linear_algebra_and_stepping(method, gains):
    for seed in SEEDS_FOR_TOTALS:
        chain = random_chain(seed, gains)
        engine = engine_with(as_mechanics(chain))
        expected = solved(chain, lambda gain, kind, value: gain + value * (kind == "end"))
        assert agrees(result("mean(state(0))", engine), expected[0], method), seed
        if method == "exact" or (method == "rounded" and 3 in gains):
            high = sum(p for total, p in stepped(chain, 0, 400).items() if total >= 5)
            assert abs(result("chance(state(0) >= 5)", engine).value - high) < 1e-12, seed


MECHANICS = {
    "dying(saved, failed)": """
        if saved >= 3 then "lives" else if failed >= 3 then "dies" else let r = d20 in
        if r == 20 then "lives" else if r >= 10 then dying(saved + 1, failed)
        else dying(saved, failed + (if r == 1 then 2 else 1))""",
    "uses(sides)": """
        if sides < 4 then 0 else 1 + (if d(sides) <= 2 then uses(sides - 2) else uses(sides))""",
    "point(n)": "let r = 2d6 in r == n or (r != 7 and point(n))",
    "ruin(n)": "if n == 0 or n == 60 then n == 60 else ruin(n + (if d38 <= 18 then 1 else -1))",
    "blows(hp, weapon as roll)": "if hp <= 0 then 0 else 1 + blows(hp - d2 // 2 * weapon, weapon)",
    "serve(a, b)": 'if d20 <= a then "first" else reply(a, b)',
    "reply(a, b)": 'if d20 <= b then "second" else serve(a, b)',
    "duel(a, b)": "d20 <= a or not duel(b, a)",
    "hydra": "if d6 == 6 then hydra + hydra else 1",
    "loot": "let r = d20 in if r == 20 then loot + loot else if r == 19 then 1 + loot else 1",
    "plague": "if d6 >= 3 then max(plague, plague) else 1",
    "climb(n)": "if d6 == 1 then n else climb(n + 1)",
    "evens": "let r = d6 in if r == 6 then 1 else given(remainder(r, 2) == 0, 1 + evens)",
    "stop(n)": """
        if n == 1 then d20 else let r = d20 in if r >= mean(stop(n - 1)) then r else stop(n - 1)""",
    "fib(n)": "if n < 2 then n else fib(n - 1) + fib(n - 2)",
    "down(n)": "if n == 0 then 0 else 1 + down(n - 1)",
    "deep(n)": "if n == 0 then 1 / n_is(n) else max(n, deep(n - 1))",
    "n_is(n)": "n + offset",
    "yacht(kept, rolls)": """
        if rolls == 0 then length(kept) else let p = join(kept, (5 - length(kept)) of d6) in
        yacht([k for k in p if k == 6], rolls - 1)""",
    "stuck(n)": "if n == 0 then 0 else if n == 3 then stuck(3) else stuck(n + d3 - 2)",
    "up(n)": "if n < 0 then 0 else up(n + 1)",
    "away(n)": "if n < 0 then 0 else 2 * away(n + 1)",
    "doubled(x)": "if d2 == 1 then x else doubled(2 * x)",
    "doubling": "if d2 == 1 then 1 else 2 * doubling",
    "own": "if d2 == 1 then 1 else mean(own)",
}


@pytest.fixture
def engine():
    return engine_with(MECHANICS, {"offset": 1})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('chance(dying(0, 0) == "lives")', Fraction(4761, 8000)),
        ("mean(uses(8))", 9),
        ("mean(2 of uses(8) - 1)", 17),
        ("chance(uses(4) >= 30)", Fraction(1, 2**29)),
        ("percentile(uses(4), 90)", 4),
        ("chance(point(4))", Fraction(1, 3)),
        ("chance(ruin(30))", 1 / (1 + Fraction(10, 9) ** 30)),
        ('chance(serve(10, 5) == "first")', Fraction(4, 5)),
        ("mean(stop(2))", 13),
        ("mean(hydra)", Fraction(5, 4)),
        ("mean(loot)", Fraction(19, 17)),
        ("chance(yacht([], 3) == 5)", (1 - Fraction(5, 6) ** 3) ** 5),
        ("fib(90)", 2880067194370816120),
        ("down(3000)", 3000),
        ("deep(3000)", 3000),
    ],
)
def test_exact_answers(engine, text, expected):
    assert exact(text, engine) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("stdev(uses(6)) * stdev(uses(6))", 6 + 2),
        ("chance(duel(10, 5))", Fraction(4, 5)),
        ("chance(hydra == 4)", comb(6, 3) // 4 * Fraction(1, 6) ** 3 * Fraction(5, 6) ** 4),
        ("mean(climb(0))", 5),
        ("chance(doubled(1) >= 8)", Fraction(1, 8)),
        # The rolls until a 6, given that all are even, average 3/2 and not 3.
        ("mean(evens)", Fraction(3, 2)),
    ],
)
def test_answers_that_are_marked_inexact(engine, text, expected):
    found = result(text, engine)
    assert close(found.value, expected) and not found.exact


@pytest.mark.parametrize(
    ("weapon", "die"), [("d8", icepool.d8), ("d4!", icepool.d4.explode(depth=9))]
)
def test_blows_match_icepool(engine, weapon, die):
    blow = icepool.Die([0, die])
    expected = icepool.mean_time_to_absorb(lambda hp: (hp - blow).clip(0, None), 15)
    assert exact(f"mean(blows(15, {weapon}))", engine) == expected


def test_a_total_without_limit_has_a_histogram(engine):
    found = result("uses(4)", engine)
    assert not found.exact and found.value.endless_above
    assert close(result("evens", engine).value.chance(1), Fraction(2, 3))
    assert [found.value.chance(n) for n in (1, 2, 50)] == [Fraction(1, 2**n) for n in (1, 2, 50)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("stuck(1)", "`stuck(1)` may never end: once it comes to `stuck(3)`"),
        ("stuck(3)", "`stuck(3)` never ends"),
        ("chance(serve(0, 0) == 'first')", "`serve(0, 0)` never ends"),
        ("up(0)", "`up(0)` may never end"),
        ("away(0)", "`away(0)` may never end"),
        ("chance(plague >= 1)", "`plague` may never end"),
        ("mean(own)", "needs its own odds"),
        # These means are infinite, so no figure is right.
        ("mean(doubled(1))", "too costly"),
        ("mean(doubling)", "too costly"),
        ('dying(0, 0) == "survives"', 'is never "survives"'),
    ],
)
def test_what_has_no_answer_is_refused(engine, monkeypatch, text, message):
    monkeypatch.setattr(limits, "MAX_WORK", 2_500_000 if "doubled" in text else 1_000_000)
    (found,) = faults(text, engine)
    assert message in found.message


def test_a_fault_deep_in_the_calls_names_its_state():
    (found,) = faults("deep(500)", engine_with(MECHANICS, {"offset": 0}))
    assert "division by zero" in found.message
    assert found.trace[0] == "in `deep(0)`" and len(found.trace) < 10


def test_results_do_not_depend_on_what_came_before(engine):
    texts = ["chance(duel(10, 5))", "uses(6)", "mean(uses(6))", "chance(point(5))"]
    fresh = [result(text, engine_with(MECHANICS, {"offset": 1})) for text in texts]
    assert [result(text, engine) for text in texts[::-1]] == fresh[::-1]


def test_a_chain_is_a_roll_only_if_it_rolls(engine):
    assert engine.rolls(parse("reply(1, 2)")) and engine.rolls(parse("serve(1, 2)"))
    assert not engine.rolls(parse("fib(3)"))
    assert list(odds("dying(0, 0)", engine)) == ["lives", "dies"]
