"""Cards, symbol dice, lists, and the dice of virtual tabletops, against brute force."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import icepool
import pytest

from tests.formula import naive
from tests.formula.support import close, engine_with, exact, faults, odds, result
from tests.rules.loading import checked, load

BOOST = [(0, 0, 0), (0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 2, 0), (0, 1, 0)]
SETBACK = [(0, 0, 0), (0, 0, 0), (0, 0, 1), (0, 0, 1), (0, -1, 0), (0, -1, 0)]
CARDS = [(rank, suit) for rank in (2, 3, 4, 6) for suit in "abc"]
TABLES = f"""
tables:
  boost:
    columns: {{face: range, success: number, edge: number}}
    rows: [[1-2, 0, 0], [3, 1, 0], [4, 1, 1], [5, 0, 2], [6, 0, 1]]
  setback:
    columns: {{face: range, failure: number, edge: number}}
    rows: [[1-2, 0, 0], [3-4, 1, 0], [5-6, 0, -1]]
  risk:
    columns: {{face: range, failure: number}}
    rows: [[1-3, 0], [4, 2]]
  deck:
    columns: {{card: text, rank: number, suit: text}}
    rows: {[[f"{suit}{rank}", rank, suit] for rank, suit in CARDS]}
  bag:
    columns: {{token: text, count: number, harm: dice}}
    rows: [[skull, 2, d4], [star, 1, d2], [moon, 3, d3]]
mechanics:
  pool(b, s): join(b of boost[d6], s of setback[d6])
  net(p): p.success - p.failure
  grown(p, n): if n == 0 then net(p) else grown(join(p, boost[d6]), n - 1)
"""


@pytest.fixture
def engine(project):
    return load(project, TABLES).engine


def column(hand, place):
    return [row[place] for row in hand]


def net(hand):
    return sum(column(hand, 0)) - sum(column(hand, 2))


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("p.success - p.failure", net),
        ("net(p) > 0 and p.edge >= 2", lambda p: net(p) > 0 and sum(column(p, 1)) >= 2),
        ("highest(p.edge, 2) + length(p)", lambda p: sum(sorted(column(p, 1))[-2:]) + 5),
        ("count(p.edge, 0) - p.success", lambda p: column(p, 1).count(0) - sum(column(p, 0))),
        ("sum(r.success * r.edge for r in p)", lambda p: sum(r[0] * r[1] for r in p)),
        ("max(k * k for k in p.edge)", lambda p: max(k * k for k in column(p, 1))),
    ],
)
def test_symbol_dice(engine, text, rule):
    expected = naive.uniform([rule(hand) for hand in product(*[BOOST] * 3, *[SETBACK] * 2)])
    assert odds(f"let p = pool(3, 2) in {text}", engine) == expected


def test_rows_can_be_written_in_many_ways(engine):
    expected = naive.uniform([net(hand) for hand in product(BOOST, BOOST, SETBACK)])
    for text in (
        "net(join(2 of boost[d6], 1 of setback[d6]))",
        "net([boost[d6], boost[d6], setback[d6]])",
        "grown(setback[d6], 2)",
        "(2 of boost[d6]).success - setback[d6].failure",
    ):
        assert odds(text, engine) == expected, text


def test_a_table_with_one_value_gives_its_row_only_where_a_column_is_read(engine):
    assert odds("net(2 of risk[d4])", engine) == odds("0 - (2 of risk[d4])", engine)


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("h.rank", lambda h: sum(column(h, 0))),
        ("highest(h.rank, 2)", lambda h: sum(sorted(column(h, 0))[-2:])),
        ('count(h.suit, "a")', lambda h: column(h, 1).count("a")),
        (
            "10 * longest_run(h.rank) + largest_set(h.suit)",
            lambda h: 10 * naive.longest_run(column(h, 0)) + max(Counter(column(h, 1)).values()),
        ),
        ('sum(c.rank for c in h if c.suit == "b")', lambda h: sum(r for r, s in h if s == "b")),
        (
            'highest([c.rank for c in h if c.suit != "b"], 2)',
            lambda h: sum(sorted(r for r, s in h if s != "b")[-2:]),
        ),
        (
            "sum(count(h.rank, k) * count(h.rank, k + 1) for k in 2..5) + largest_set(h.suit)",
            lambda h: (
                sum(a + 1 == b for a, b in product(column(h, 0), repeat=2))
                + max(Counter(column(h, 1)).values())
            ),
        ),
        (
            'pairs_won(h.rank, [4, 3]) + max(count(h.suit, s) for s in ["a", "b"])',
            lambda h: (
                sum(map(int.__gt__, sorted(column(h, 0))[::-1], (4, 3)))
                + max(map(column(h, 1).count, "ab"))
            ),
        ),
        (
            "sum(count(h.rank, k) == 2 for k in 2..6)",
            lambda h: list(Counter(column(h, 0)).values()).count(2),
        ),
    ],
)
def test_hands_from_a_table(engine, text, rule):
    expected = naive.uniform([rule(hand) for hand in combinations(CARDS, 4)])
    assert odds(f"let h = draw(4, deck) in {text}", engine) == expected


def test_copies_come_from_a_column(engine):
    bag = [4, 4, 2, 3, 3, 3]
    harm = naive.then(
        naive.uniform(list(combinations(bag, 2))),
        lambda pair: naive.uniform(list(map(sum, product(*(range(1, n + 1) for n in pair))))),
    )
    assert odds('draw(2, bag, copies="count").harm', engine) == harm
    assert exact('chance(count(draw(2, bag, copies="count"), "skull") == 2)', engine) == Fraction(
        1, 15
    )


def test_a_table_is_stale_once_no_table_has_its_column(project):
    derived = "derived: {edges: {rows: {n: 1..2}, columns: {x: 'mean((n of risk[d4]).edge)'}}}"
    before = load(project, TABLES + derived).version("edges")
    rules, found = checked(project, TABLES.replace("edge:", "boon:") + derived)
    assert rules.version("edges") != before
    assert "no table has a column `edge`" in found[0].message


def test_poker():
    hand = "let h = draw(5, 1..13, copies=4) in"
    two_pairs = exact(f"chance({hand} sum(count(h, k) == 2 for k in 1..13) == 2)")
    assert two_pairs == Fraction(123_552, 2_598_960)


def test_a_second_hand_comes_from_what_is_left():
    text = "let a = draw(2, 1..6) in a > draw(2, without(1..6, a))"
    deals = [(a, b) for a in combinations(range(6), 2) for b in combinations(range(6), 2)]
    assert odds(text) == naive.uniform([sum(a) > sum(b) for a, b in deals if not {*a} & {*b}])


@pytest.mark.parametrize(
    ("text", "message", "hint"),
    [
        ("draw(7, 1..6)", "7 cards cannot be drawn from a deck of 6", "copies"),
        ("draw(2, 1..13, copies=100000)", "limit", ""),
        ("draw(2, 3d6)", "needs a deck", "1..13"),
        ("draw(2, 1-13)", "two readings", "1..13"),
        ("draw(2, bag).harm", "two readings", 'copies="count"'),
        ("draw(2, boost).edge", "two readings", "copies=1"),
        ("draw(2, boost, copies=1)", "which column", "draw(2, boost).edge"),
        ("count(draw(2, deck), 2)", "is text", ""),
        ("pool(1, 1).sucess", "no table has a column", "`success`"),
        ("let p = pool(1, 1) in p.edge + count(p, 1)", "which column", "hand.value"),
        ('count(draw(2, deck).card, "a22")', 'is never "a22"', "`a2`"),
        ("(2d6).edge", "not a table's row", ""),
        ("boost.edge", "is a table", "boost[key].column"),
        ("given(2d6 >= 10, highest(2d6))", "two readings", "let p = 2d6"),
        ("let x = d6 in given(x > 6, x)", "never true", "chance(c)"),
        ("reroll(let x = d6 in given(x > 1, x))", "cannot reach out of `reroll`", "around it"),
        ("rest(3d6)", "needs a list", "roll first"),
        ("replace([1, 2], 3, 0)", "no entry 3", "1 to 2"),
        ("without([1, 2], 3)", "no 3 left", ""),
        ("[k for k in 1..3 if d2 == 1]", "is a roll", ""),
        ("2d6ro<2", "two readings", "`2d6ro<=2`; to keep it, `2d6ro<=1`"),
        ("4d6r1kh3", "two readings", "`4d6ro1kh3`; for as long as it takes, `4d6rr1kh3`"),
        ("d6rr<=6", "never stops", ""),
        ("highest(3d6!p)", "disagree", "3 of d6!p"),
        ("d6!p>5", "disagree", "leave a space"),
        ("2d6x", "unexpected", "d6!"),
        ("2d6min2", "unexpected", "max(d6, 2)"),
    ],
)
def test_refusals(engine, text, message, hint):
    found = faults(text, engine)[0]
    assert message in found.message and hint in (found.hint or "")


def test_lists():
    assert exact("[k * k for k in 1..4 if k != 2]") == (1, 9, 16)
    assert exact("join(rest([1, 2, 3]), replace(2 of 7, 2, 0))") == (2, 3, 7, 0)
    assert odds("let s = replace([5, 5], d2, d2) in s[1]") == naive.uniform([1, 2, 5, 5])


def test_a_books_own_mechanic_hides_a_newer_function():
    own = engine_with({"draw(n)": "n + 1", "given(a, b, c)": "a * b", "rest(hours)": "2 * hours"})
    assert exact("draw(1) + given(2, 3, 0) + rest(4)", own) == 16


def test_given_with_explosions():
    assert exact("chance(let x = d6! in given(x > 10, x > 20))") == Fraction(1, 18)
    assert close(result("mean(let x = d6! in given(x > 6, x))").value, Fraction(51, 5))
    race = result("chance(let a = d2! in let b = d2! in given(a > b, b == 1))")
    assert close(race.value, Fraction(3, 4)) and not race.exact


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2d6ro<=2", 2 @ icepool.d6.reroll([1, 2], depth=1)),
        ("4d6rr1kh3", icepool.d6.reroll([1], depth="inf").highest(4, 3)),
        ("3d(8)ro>=7cs<=2", 3 @ (icepool.d8.reroll([7, 8], depth=1) <= 2)),
        (
            "let a = 9d10 in let b = 7d10 in sum(max(0, count(a, k) - count(b, k)) for k in 1..10)",
            (icepool.d10.pool(9) - icepool.d10.pool(7)).size(),
        ),
        (
            "let p = 15d10 in max(k * (count(p, k) >= 2) for k in 1..10)",
            icepool.d10.pool(15).keep_counts(">=", 2).highest(1).sum(),
        ),
    ],
)
def test_rolls_match_icepool(text, expected):
    assert odds(text) == {outcome: expected.probability(outcome) for outcome in expected}


@pytest.mark.parametrize(
    ("first", "second"), [([6] * 3, [6] * 2), ([4], [6, 6]), ([8, 4, 4], [6] * 3)]
)
def test_pairs_won(first, second):
    def won(roll):
        hands = (sorted(part, reverse=True) for part in (roll[: len(first)], roll[len(first) :]))
        return sum(a > b for a, b in zip(*hands, strict=False))

    pools = [f"[{', '.join(f'd{sides}' for sides in dice)}]" for dice in (first, second)]
    rolls = product(*(range(1, sides + 1) for sides in first + second))
    assert odds(f"pairs_won({', '.join(pools)})") == naive.uniform(list(map(won, rolls)))


def test_penetrating_dice():
    added = naive.exploding(6, {6}, lambda face: face - 1, 5, keep_last=True)
    die = naive.then(naive.uniform(range(1, 7)), lambda x: {x: 1} if x < 6 else shifted(added, 6))
    expected = sum(p for pair, p in naive.together([die, die]).items() if sum(pair) >= 17)
    assert exact("chance(2d6!p >= 17)") == expected
    assert exact("mean(d6!p)") == 4


def shifted(odds, by):
    return {outcome + by: chance for outcome, chance in odds.items()}


def test_labels_keep_their_written_order(engine):
    text = 'let r = d6 in if r == 6 then "critical" else if r >= 3 then "hit" else "miss"'
    assert list(odds(text)) == ["critical", "hit", "miss"]
    assert list(odds('draw(1, bag, copies="count").token', engine)) == ["skull", "star", "moon"]
