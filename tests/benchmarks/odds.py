"""Times Rulewright's engine against icepool, in the same run, and checks that they agree.

    python -m tests.benchmarks.odds

First come grids of odds from the bundled games' own mechanics. The plain icepool script works out
each cell as its rule reads; the tuned one also caches every pool. Both leave explosions at
icepool's default depth of 9, which favours them. Then come single rolls from other games, each in
a fresh process, since icepool remembers pools for as long as it runs.
"""

import multiprocessing
import time
from functools import cache
from itertools import product

import icepool
from icepool import Pool, d

from rulewright.diagnostics import Report
from rulewright.formula.engine import Engine
from rulewright.formula.odds import Odds
from rulewright.formula.parse import parse
from rulewright.rules.load import load_rules
from rulewright.sources.files import BUNDLED, Files
from tests.benchmarks.odds_grids import GRIDS, icepool_cells

ROUNDS = 3
AGREEMENT = 1e-6


def exploding(sides):
    """As deep as Rulewright goes for a whole histogram."""
    return d(sides).explode(depth=18)


def mixed(count, *sizes):
    return Pool({d(sides): count for sides in sizes})


def best_two(count, sides):
    return d(sides).pool(count).highest(2).expand()


def count_and_tens(count):
    return count @ d(10).map(lambda face: icepool.Vector((int(face >= 6), int(face == 10))))


ROLLS = {
    "4d6kh3": lambda: d(6).highest(4, 3),
    "100d6": lambda: 100 @ d(6),
    "50d10kh10": lambda: d(10).highest(50, 10),
    "100d6kl3": lambda: d(6).lowest(100, 3),
    "30d20dl5dh5": lambda: d(20).pool(30)[5:-5].sum(),
    "highest(join(3d4, 3d6, 3d8, 3d10, 3d12), 3)": (
        lambda: mixed(3, 4, 6, 8, 10, 12).highest(3).sum()
    ),
    "drop(join(4d6, 4d8, 4d10, 4d12), low=2)": lambda: mixed(4, 6, 8, 10, 12).highest(14).sum(),
    "10d10!!kh5": lambda: exploding(10).highest(10, 5),
    "6d10!!kh3 > 5d10!!kh3": lambda: exploding(10).highest(6, 3) > exploding(10).highest(5, 3),
    "30d10 > 30d10": lambda: 30 @ d(10) > 30 @ d(10),
    "largest_set(30d10)": lambda: d(10).pool(30).largest_count(),
    "longest_run(20d20)": lambda: d(20).pool(20).largest_straight(),
    "8 of reroll(d6, on=1..2)": lambda: 8 @ d(6).reroll([1, 2], depth=1),
    "let p = 15d10 in count(p, 6..10) + count(p, 10) // 2 * 2": (
        lambda: count_and_tens(15).map(lambda hits, tens: hits + tens // 2 * 2, star=True)
    ),
    "let a = 6d10kh2 in let b = 6d10kh2 in (max(a) > max(b)) + (min(a) > min(b))": (
        lambda: icepool.map(
            lambda a, b: (a[0] > b[0]) + (a[1] > b[1]), *[best_two(6, 10)] * 2, star=False
        )
    ),
}


def timed(work, *arguments):
    """CPU seconds, and the result."""
    start = time.process_time()
    found = work(*arguments)
    return time.process_time() - start, found


def books():
    report = Report()
    found = {book: load_rules(Files(BUNDLED), f"tables/{book}", {}, report) for book in GRIDS}
    report.raise_errors()
    return found


def every_cell(work_for):
    return {
        (book, text): [work(*values) for values in product(*axes.values())]
        for book, grids in GRIDS.items()
        for text, axes in grids.items()
        for work in [work_for(book, text, axes)]
    }


def with_rulewright(rules):
    def work_for(book, text, axes):
        engine, formula = rules[book].engine, parse(text)
        return lambda *values: engine.value(formula, dict(zip(axes, values, strict=True))).value

    return every_cell(work_for)


def with_icepool(rules, keep):
    cells = icepool_cells(rules, keep)
    return every_cell(lambda book, text, _: cells[book][text])


def compare_grids():
    ours, found = min((timed(with_rulewright, books()) for _ in range(ROUNDS)), key=lambda r: r[0])
    print(f"{len(found)} grids, {sum(map(len, found.values())):,} cells")
    print(f"Rulewright      {ours:6.2f} s")
    rules = books()
    for title, keep in ("plain", lambda function: function), ("tuned", cache):
        rounds = (timed(with_icepool, rules, keep) for _ in range(ROUNDS))
        theirs, expected = min(rounds, key=lambda r: r[0])
        for name, cells in found.items():
            gap = max(abs(a - b) for a, b in zip(cells, expected[name], strict=True))
            assert gap < AGREEMENT, f"{name} differs by {float(gap)}"
        print(f"icepool, {title}  {theirs:6.2f} s   Rulewright takes {ours / theirs:.2f} of that")


def time_roll(text):
    Odds.of(parse("2d3kh1"), Engine())
    d(3).highest(2)
    ours, mean = timed(lambda: Odds.of(parse(text), Engine()).mean)
    theirs, expected = timed(lambda: ROLLS[text]().mean())
    assert abs(mean - expected) < AGREEMENT, text
    return ours, theirs


def compare_rolls():
    print("\nRulewright   icepool  share")
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as processes:
        for text in ROLLS:
            rounds = processes.map(time_roll, [text] * ROUNDS, chunksize=1)
            ours, theirs = map(min, zip(*rounds, strict=True))
            print(f"{1000 * ours:7.1f} ms {1000 * theirs:6.1f} ms  {ours / theirs:5.2f}  {text}")


if __name__ == "__main__":
    compare_grids()
    compare_rolls()
