"""Times Rulewright's engine against icepool, in the same run, and checks that they agree.

    python -m tests.benchmarks.odds

First come grids of odds from the bundled games' own mechanics. The plain icepool script works out
each cell as its rule reads; the tuned one also caches every pool. Both leave explosions at
icepool's default depth of 9, which favours them. Then come rolls, decks and chains from other
games, each in a fresh process, since icepool remembers pools for as long as it runs. Parsing and
checking the formula count towards Rulewright's time.
"""

import gc
import multiprocessing
import tempfile
import time
from functools import cache
from itertools import product
from pathlib import Path

from icepool import d

from rulewright.diagnostics import Report
from rulewright.formula.odds import Odds
from rulewright.formula.parse import parse
from rulewright.rules.load import load_rules
from rulewright.sources.files import BUNDLED, Files
from tests.benchmarks.odds_grids import GRIDS, icepool_cells
from tests.benchmarks.odds_mechanics import BOOK, ROLLS

ROUNDS = 3
AGREEMENT = 1e-6
WORTH_TIMING = 0.005


def timed(work, *arguments):
    """Processor seconds, and the result. The collector is off, much as it is in the command."""
    gc.disable()
    start = time.process_time()
    found = work(*arguments)
    seconds = time.process_time() - start
    gc.enable()
    return seconds, found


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


def mechanics():
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "tables").mkdir()
        (Path(folder) / "tables/book.yaml").write_text(BOOK, "utf-8")
        return load_rules(Files(Path(folder)), "tables", {}, Report()).engine


def our_mean(text, engine):
    odds = Odds.of(parse(text), engine)
    return odds.result.value if odds.mean is None else odds.mean


def time_roll(text):
    engine = mechanics()
    our_mean("2d3kh1", engine)
    d(3).highest(2)
    ours, mean = timed(our_mean, text, engine)
    theirs, expected = timed(lambda: ROLLS[text]().mean())
    assert abs(mean - expected) < AGREEMENT, text
    return ours, theirs


def compare_rolls():
    print("\nRulewright   icepool  share")
    shares = []
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as processes:
        for text in ROLLS:
            rounds = processes.map(time_roll, [text] * ROUNDS, chunksize=1)
            ours, theirs = map(min, zip(*rounds, strict=True))
            shares += [ours / theirs] * (theirs > WORTH_TIMING)
            print(f"{1000 * ours:7.1f} ms {1000 * theirs:6.1f} ms  {ours / theirs:5.2f}  {text}")
    halved = sum(share <= 0.5 for share in shares)
    print(f"Of the {len(shares)} that take icepool over 5 ms, {halved} take half its time or less.")


if __name__ == "__main__":
    compare_grids()
    compare_rolls()
