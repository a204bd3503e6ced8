"""Random formulas, each with its meaning worked out by plain enumeration.

Nothing here comes from the engine. A term is its text and a function from names to
{outcome: chance}; a pool's outcomes are tuples of dice. Explosions are cut short and the lost
chance is simply dropped, so a true chance lies between the naive one and that plus the loss.
"""

import math
import operator
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations
from typing import Any, NamedTuple

ROLLS_FOLLOWED = 7
MAX_CASES = 6_000

ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul}
COMPARISONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class TooMany(Exception):
    """Enumerating this formula would take too long."""


class Term(NamedTuple):
    text: str
    odds: Any


def uniform(faces):
    return {face: Fraction(times, len(faces)) for face, times in Counter(faces).items()}


def then(odds, follow):
    found, cases = defaultdict(Fraction), 0
    for outcome, chance in odds.items():
        following = follow(outcome)
        if (cases := cases + len(following)) > MAX_CASES:
            raise TooMany
        for result, part in following.items():
            found[result] += chance * part
    return found


def together(rolls, arrange=tuple):
    found = {(): Fraction(1)}
    for roll in rolls:
        found = then(found, lambda seen, r=roll: {arrange((*seen, x)): p for x, p in r.items()})
    return found


def hand(rolls):
    return together(rolls, lambda dice: tuple(sorted(dice)))


def applied(text, rule, *terms):
    def odds(names):
        return then(together([term.odds(names) for term in terms]), lambda xs: {rule(*xs): 1})

    return Term(text.format(*(term.text for term in terms)), odds)


def decided_by(truth, text, first, second, rule):
    """`and` or `or`, which roll the second term only if the first does not decide."""

    def follow(names, x):
        if bool(x) == truth:
            return {int(truth): 1}
        return then(second.odds(names), lambda y: {rule(y): 1})

    return Term(text, lambda names: then(first.odds(names), lambda x: follow(names, x)))


def normalised(odds):
    """What `given` has left, as chances that add up to 1."""
    if not (kept := sum(odds.values())):
        raise TooMany
    return {outcome: Fraction(chance) / kept for outcome, chance in odds.items()}


def mean_of(odds):
    return sum(outcome * chance for outcome, chance in normalised(odds).items())


def exploding(sides, on, score, rolls, keep_last):
    def again(face):
        if face not in on or (rolls == 1 and keep_last):
            return {score(face): 1}
        rest = exploding(sides, on, score, rolls - 1, keep_last) if rolls > 1 else {}
        return {score(face) + more: chance for more, chance in rest.items()}

    return then(uniform(range(1, sides + 1)), again)


def rounded(number):
    return int(math.copysign(math.floor(abs(number) + Fraction(1, 2)), number))


def longest_run(dice):
    runs = (
        n for x in dice for n in range(1, len(dice) + 1) if all(x + i in dice for i in range(n))
    )
    return max(runs, default=0)


class Writer:
    def __init__(self, random, *, explosions=False):
        self.random, self.explosions = random, explosions
        self.mechanics = {}

    def pick(self, *choices):
        return self.random.choice(choices)

    def constant(self):
        text = self.pick("0", "1", "2", "3", "4", "5", "7", "12", "(-1)", "(-3)", "1.5")
        return Term(text, lambda _: {Fraction(text.strip("()")): 1})

    def die(self):
        sides, on, times = self.pick(2, 3, 4, 6), self.pick(1, 2), self.pick(0, 1, 2)
        if self.explosions and self.random.random() < 0.5:
            sides = self.pick(3, 4)
            text, on, score = self.pick(
                (f"d{sides}!!", {sides}, lambda face: face),
                (f"d{sides}!!", {sides}, lambda face: face),
                (f"explode(d{sides}, on=1, value=-face)", {1}, operator.neg),
                (f"explode(d{sides}, value=face // 2)", {sides}, lambda face: face // 2),
                ("explode(d6, on=[1, 6], value=face > 3)", {1, 6}, lambda face: int(face > 3)),
            )
            sides = 6 if len(on) > 1 else sides
            found = exploding(sides, on, score, ROLLS_FOLLOWED, keep_last=False)
            return Term(text, lambda _: found)
        plain = rerolled = uniform(range(1, sides + 1))
        for _ in range(times):
            rerolled = then(plain, lambda face, r=rerolled: r if face == on else {face: 1})
        text, found = self.pick(
            *[(f"d{sides}", plain)] * 4,
            ("dF", uniform([-1, 0, 1])),
            ("die(0, 0, 1, 5)", uniform([0, 0, 1, 5])),
            (f"reroll(d{sides}, on={on}, times={times})", rerolled),
            (
                f"explode(d{sides}, on={on}, depth={times})",
                exploding(sides, {on}, int, times + 1, True),
            ),
        )
        return Term(text, lambda _: found)

    def pool(self, depth, scope):
        named = [name for name, kind in scope.items() if kind == "pool"]
        if named and self.random.random() < 0.7:
            name = self.pick(*named)
            return Term(name, lambda names: {names[name]: 1})
        kind = self.pick(
            "of", "of", "list", *("keep", "keep", "drop", "join", "if", "some") * (depth > 0)
        )
        if kind in ("of", "some"):
            each, size = self.number(min(depth - 1, 1), scope), self.pick(0, 1, 2, 3, 3, 4)
            text, sizes = (size, {size: 1}) if kind == "of" else ("(d3 - 1)", uniform([0, 1, 2]))
            return Term(
                f"({text} of sum({each.text}))",
                lambda names: then(sizes, lambda n: hand([each.odds(names)] * n)),
            )
        if kind == "list":
            entries = [self.number(0, scope) for _ in range(self.pick(2, 3))]
            text = f"[{', '.join(entry.text for entry in entries)}]"
            return Term(text, lambda names: hand([entry.odds(names) for entry in entries]))
        inner, k, j = self.pool(depth - 1, scope), self.pick(0, 1, 1, 2, 5), self.pick(0, 1)
        if kind == "if":
            return self.choice(self.number(depth - 1, scope), inner, self.pool(depth - 1, scope))
        if kind == "join":
            other = self.pool(depth - 1, scope)
            return applied("join({}, {})", lambda a, b: tuple(sorted(a + b)), inner, other)
        text, rule = self.pick(
            (f"highest({{}}, {k})", lambda dice: dice[::-1][:k][::-1]),
            (f"lowest({{}}, {k})", lambda dice: dice[:k]),
            (f"drop({{}}, low={k}, high={j})", lambda dice: dice[k : max(0, len(dice) - j)]),
        )
        return applied(text, rule, inner)

    def choice(self, test, yes, no):
        return Term(
            f"(if {test.text} then {yes.text} else {no.text})",
            lambda names: then(test.odds(names), lambda x: (yes if x else no).odds(names)),
        )

    def number(self, depth, scope):
        if depth <= 0:
            named = [name for name, kind in scope.items() if kind != "pool"]
            if named and self.random.random() < 0.5:
                name = self.pick(*named)
                return Term(name, lambda names: names[name])
            return self.pick(self.die, self.die, self.constant)()
        forms = [self.operation, self.operation, self.reading, self.reading, self.binding]
        if "pool" in scope.values():
            forms += [self.reading, self.reading]
        return self.pick(*forms)(depth - 1, scope)

    def operation(self, depth, scope):
        a, b, c = (self.number(self.pick(0, depth, depth), scope) for _ in range(3))
        sign, first, second = self.pick(*ARITHMETIC), *self.random.choices(list(COMPARISONS), k=2)
        one, two, by = COMPARISONS[first], COMPARISONS[second], self.pick(2, 3, -2)
        forms = [
            *[applied(f"({{}} {sign} {{}})", ARITHMETIC[sign], a, b)] * 4,
            *[applied(f"({{}} {first} {{}})", lambda x, y: int(one(x, y)), a, b)] * 2,
            applied(
                f"({{}} {first} {{}} {second} {{}})",
                lambda x, y, z: int(one(x, y) and two(y, z)),
                a,
                b,
                c,
            ),
            applied(f"({{}} // {by})", lambda x: x // by, a),
            applied(f"({{}} / {by})", lambda x: Fraction(x) / by, a),
            applied("({} // (abs({}) + 1))", lambda x, y: x // (abs(y) + 1), a, b),
            applied(f"remainder({{}}, {by})", lambda x: x % by, a),
            applied("round({} / 2)", lambda x: rounded(Fraction(x) / 2), a),
            applied("ceil({} / 3)", lambda x: math.ceil(Fraction(x) / 3), a),
            applied("max({}, sum({}))", max, a, b),
            applied("min({}, sum({}))", min, a, b),
            applied("(-{})", operator.neg, a),
            decided_by(False, f"({a.text} and not {b.text})", a, b, lambda y: int(not y)),
            decided_by(True, f"({a.text} or {b.text})", a, b, lambda y: int(bool(y))),
            applied("sum({} for _ in 1..2)", operator.add, a, a),
            *[self.choice(a, b, c)] * 2,
        ]
        if not self.explosions:
            forms.append(Term(f"mean({a.text})", lambda names: {mean_of(a.odds(names)): 1}))
        return self.pick(*forms)

    def reading(self, depth, scope):
        face = self.pick(1, 2, 3)
        text, rule = self.pick(
            *[("sum({})", sum)] * 3,
            (f"count({{}}, {face})", lambda dice: dice.count(face)),
            (f"count({{}}, {face}..5)", lambda dice: sum(face <= x <= 5 for x in dice)),
            ("largest_set({})", lambda dice: max(Counter(dice).values(), default=0)),
            ("longest_run({})", longest_run),
            ("length({})", len),
            ("sum(x * x for x in {})", lambda dice: sum(x * x for x in dice)),
        )
        return applied(text, rule, self.pool(max(depth, self.pick(0, 1)), scope))

    def binding(self, depth, scope):
        kind, name = self.pick("number", "pool", "pool", "roll"), self.pick("a", "b", "c")
        value = (self.pool if kind == "pool" else self.number)(min(depth, 1), scope)
        as_mechanic = kind == "roll" or self.random.random() < 0.3
        body = self.number(max(depth, 1), {**({} if as_mechanic else scope), name: kind})

        def odds(names):
            if kind == "roll":
                return body.odds({name: value.odds(names)})
            fix = (lambda dice: dice) if kind == "pool" else (lambda x: {x: 1})
            return then(value.odds(names), lambda x: body.odds({**names, name: fix(x)}))

        if not as_mechanic:
            return Term(f"(let {name} = {value.text} in {body.text})", odds)
        called = f"rule{len(self.mechanics)}"
        self.mechanics[f"{called}({name}{' as roll' * (kind == 'roll')})"] = body.text
        return Term(f"{called}({value.text})", odds)


class CardWriter(Writer):
    """Also writes `given`, `draw`, and loops over the faces of named pools.

    `given` simply loses the chance of the rolls that it drops.
    """

    def pool(self, depth, scope):
        if self.random.random() < 0.7:
            return super().pool(depth, scope)
        text, deck = self.pick(
            ("1..5", [1, 2, 3, 4, 5]),
            ("1..3, copies=2", [1, 1, 2, 2, 3, 3]),
            ("[1, 1, 2, 4, 4, 4]", [1, 1, 2, 4, 4, 4]),
        )
        size = self.pick(1, 2, 3, 3, 5)
        found = uniform(list(combinations(deck, size)))
        return Term(f"draw({size}, {text})", lambda _: found)

    def number(self, depth, scope):
        kind = self.pick("given", "faces", "pair", *["other"] * 6) if depth > 0 else "other"
        if kind == "given":
            return self.given(depth - 1, scope)
        if kind == "other":
            return super().number(depth, scope)
        first, second = (self.pool(self.pick(0, 0, 1), scope) for _ in range(2))
        if kind == "faces":
            text, rule = self.pick(*BY_FACE)
            return applied(f"(let p = {{}} in {text})", rule, first)
        text, rule = self.pick(*BY_PAIRED_FACE)
        if self.pick(True, False):
            return applied(f"(let p = {{}} in let q = {{}} in {text})", rule, first, second)
        called = f"rule{len(self.mechanics)}"
        self.mechanics[f"{called}(p, q)"] = text
        return applied(f"{called}({{}}, {{}})", rule, first, second)

    def given(self, depth, scope):
        roll, least = self.number(self.pick(0, depth), scope), self.pick(1, 2, 3)
        body = self.number(depth, {**scope, "g": "number"})

        def odds(names):
            def follow(x):
                return body.odds({**names, "g": {x: 1}}) if x >= least else {}

            return then(roll.odds(names), follow)

        return Term(f"(let g = {roll.text} in given(g >= {least}, {body.text}))", odds)


class NameWriter(Writer):
    """Writes nests of named dice, with much plain arithmetic on the names."""

    def constant(self):
        value = self.pick(0, 1, 2, 3, 4, 5, 7)
        return Term(str(value), lambda _: {value: 1})

    def number(self, depth, scope):
        if len(scope) < 2 or (len(scope) == 2 and depth > 0 and self.random.random() < 0.3):
            name, sides = "abc"[len(scope)], self.pick(6, 7)
            body, die = self.number(depth, {**scope, name: "number"}), uniform(range(1, sides + 1))
            return Term(
                f"(let {name} = d{sides} in {body.text})",
                lambda names: then(die, lambda x: body.odds({**names, name: {x: 1}})),
            )
        if depth > 0:
            return self.operation(depth - 1, scope)
        name = self.pick(*scope)
        named = Term(name, lambda names: names[name])
        return self.pick(*[named] * 8, *[self.constant()] * 3, self.die())


FACES = range(1, 5)
BY_FACE = [
    ("sum(count(p, k) >= 2 for k in 1..4)", lambda p: sum(p.count(k) >= 2 for k in FACES)),
    ("min(count(p, k) + k for k in 1..4)", lambda p: min(p.count(k) + k for k in FACES)),
    ("max(k * (count(p, k) == 0) for k in 1..4)", lambda p: max(k * (k not in p) for k in FACES)),
    ("best(k in 1..4, by=count(p, k))", lambda p: max(FACES, key=p.count)),
    ("sum(k for k in p if count(p, k) > 1)", lambda p: sum(k for k in p if p.count(k) > 1)),
    ("sum(k * k for k in highest(p, 2)) - p", lambda p: sum(k * k for k in p[-2:]) - sum(p)),
    ("count(p, highest(p))", lambda p: p.count(max(p, default=0))),
    ("(let low = lowest(p) in low * count(p, low))", lambda p: (p and p[0] * p.count(p[0])) or 0),
    ("sum(k for k in p if k > lowest(p))", lambda p: sum(k for k in p if k > p[0])),
    ("drop(p, high=count(p, 1))", lambda p: sum(p[: len(p) - p.count(1)])),
    (
        "let w = largest_set(p) in w + sum(k for k in 1..4 if count(p, k) == w)",
        lambda p: (w := max(map(p.count, p), default=0)) + sum(k for k in FACES if p.count(k) == w),
    ),
    ("length([k for k in p if k > 1])", lambda p: sum(k > 1 for k in p)),
    ("highest([k for k in p if k < 4], 2)", lambda p: sum([k for k in p if k < 4][-2:])),
    ("highest([k + 1 for k in p if k > 1], 2)", lambda p: sum(k + 1 for k in p[-2:] if k > 1)),
    ("lowest([k for k in p if k > 1])", lambda p: sum([k for k in p if k > 1][:1])),
    ("highest([k * k for k in p], 2)", lambda p: sum(sorted(k * k for k in p)[-2:])),
    ("longest_run([k // 2 for k in p])", lambda p: longest_run([k // 2 for k in p])),
    (
        "let q = [k for k in p if k != 2] in q - length(q)",
        lambda p: sum(k - 1 for k in p if k != 2),
    ),
    ("pairs_won(highest(p, 2), [3, 2])", lambda p: sum(map(operator.gt, p[::-1], (3, 2)))),
    (
        "sum(count(p, k) and count(p, k + 1) for k in 1..4)",
        lambda p: sum(k in p and k + 1 in p for k in FACES),
    ),
    (
        "best(k in 1..4, by=count(p, k..k + 1) - count(p, 5 - k))",
        lambda p: max(FACES, key=lambda k: sum(k <= x <= k + 1 for x in p) - p.count(5 - k)),
    ),
    (
        "sum(k // 2 for k in p) * count(p, 1) + p",
        lambda p: sum(k // 2 for k in p) * p.count(1) + sum(p),
    ),
]
BY_PAIRED_FACE = [
    (
        "pairs_won(q, p) + 10 * pairs_won(p, q) - lowest(q)",
        lambda p, q: (
            sum((b > a) + 10 * (a > b) for a, b in zip(p[::-1], q[::-1], strict=False)) - sum(q[:1])
        ),
    ),
    ("pairs_won(p, q)", lambda p, q: sum(map(operator.gt, p[::-1], q[::-1]))),
    (
        "sum(max(0, count(p, k) - count(q, k)) for k in 1..4)",
        lambda p, q: sum(max(0, p.count(k) - q.count(k)) for k in FACES),
    ),
    (
        "max(count(p, k) * count(q, k) for k in 1..4) + highest(p) - lowest(q, 2)",
        lambda p, q: max(p.count(k) * q.count(k) for k in FACES) + sum(p[-1:]) - sum(q[:2]),
    ),
]
