"""Named pools that have too many rolls to list, against icepool."""

import pytest
from icepool import Pool, Vector, d, multiset_function

from tests.formula.support import odds, result


def totals(count, die, *scores):
    return count @ die.map(lambda face: Vector([int(score(face)) for score in scores]))


@multiset_function
def pairs_and_ones(first, second):
    return first.sort_pair(">", second).size(), first.keep_outcomes([1]).size()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "let p = 20d10 in highest([k for k in p if k <= 7], 2)",
            lambda: d(10).pool(20).keep_outcomes(range(1, 8)).highest(2).sum(),
        ),
        (
            "let p = join(2d8, d10, d6, d12, d4) in highest([k for k in p if k > 1], 2)",
            lambda: Pool([*map(d, (8, 8, 10, 6, 12, 4))]).drop_outcomes([1]).highest(2).sum(),
        ),
        (
            "let p = 7d10 in let q = 7d10 in pairs_won(p, q) - count(p, 1)",
            lambda: pairs_and_ones(d(10).pool(7), d(10).pool(7)).map(lambda a, b: a - b),
        ),
        (
            "pairs_won(9d10kh4, 7d10kh5)",
            lambda: d(10).pool(9).highest(4).sort_pair(">", d(10).pool(7).highest(4)).size(),
        ),
    ],
)
def test_bounded_pools(text, expected):
    die = expected()
    assert odds(text) == {outcome: die.probability(outcome) for outcome in die}


def test_two_faces_at_each_turn():
    found = result("mean(let p = 12d10 in sum(count(p, k) and count(p, k + 1) for k in 1..9))")
    assert float(found.value) == pytest.approx(9 * (1 - 2 * 0.9**12 + 0.8**12), abs=1e-12)


def test_the_histogram_of_named_exploding_dice():
    found = result("let p = 6d6!! in if count(p, 1) > 3 then 0 else p").value
    both = totals(6, d(6).explode(depth=4), lambda face: face == 1, int)
    expected = both.map(lambda ones, total: 0 if ones > 3 else total)
    assert all(found.chance(n) == expected.probability(n) for n in range(30))
