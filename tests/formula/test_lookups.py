from fractions import Fraction

import pytest

from rulewright.diagnostics import fault
from rulewright.formula.definitions import FormulaCell
from rulewright.formula.parse import parse
from tests.formula.support import engine_with, exact, faults, odds


class Bands:
    """Rows of (lowest key, highest key or None, cell)."""

    key_count = 1
    column_names = ("x", "Long Name")

    def __init__(self, *rows):
        self.rows = rows

    def cell(self, keys, column):
        for low, high, cell in self.rows:
            if low <= keys[0] and (high is None or keys[0] <= high):
                return cell
        raise fault(f"no row covers {keys[0]}")

    def row_keys(self):
        return [low for low, _, _ in self.rows]

    def formula_cells(self):
        return [cell for _, _, cell in self.rows if isinstance(cell, FormulaCell)]

    def labels(self, column):
        return [cell for _, _, cell in self.rows if isinstance(cell, str)]

    def candidates(self, row, column):
        return [(cell, False) for _, _, cell in self.rows]

    def edges(self, axis):
        return [end for *ends, _ in self.rows for end in ends if end is not None]


def cell(text):
    return FormulaCell(parse(text), ("key",))


@pytest.fixture
def engine():
    tables = {
        "faces": Bands((1, 3, 0), (4, 5, 1), (6, 6, 2)),
        "blows": Bands((1, 1, "miss"), (2, 2, cell("2d6"))),
        "far": Bands((1, 99, 0), (100, None, cell("key // 100"))),
        "ladder": Bands((1, 1, 5), (2, None, cell("ladder[key - 1].x * 2"))),
        "circle": Bands((1, 1, cell("circle[1].x"))),
    }
    return engine_with({"successes(n)": "n of faces[d6].x"}, tables=tables)


def test_keys_may_be_rolls(engine):
    assert exact("chance(successes(5) >= 2)", engine) == Fraction(83, 96)
    assert exact('sum(faces[k]["Long Name"] for k in faces)', engine) == 3


def test_a_dice_cell_is_a_fresh_pool(engine):
    assert odds("blows[2].x + blows[2].x", engine) == odds("4d6")
    assert odds("highest(blows[2].x)", engine) == odds("2d6kh1")
    assert odds("blows[d2].x", engine)["miss"] == Fraction(1, 2)


def test_an_explosion_reaches_an_open_row_exactly(engine):
    assert exact("chance(far[d10!].x >= 3)", engine) == Fraction(1, 10**30)


def test_a_row_may_build_on_another(engine):
    assert exact("ladder[11].x", engine) == 5 * 2**10


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("faces[d8].x", "no row covers 7"),
        ("faces[d6!].x", "no row covers 7"),
        ("faces[1].y", "has no column `y`"),
        ('let c = "y" in faces[1][c]', "has no column `y`"),
        ("faces[1, 2]", "takes one key"),
        ("faces + 1", "is a table"),
        ("blows[d2].x + 1", 'the label "miss"'),
        ("circle[1].x", "cycle"),
        ("ladder[500].x", "nested more than 50"),
    ],
)
def test_faults(engine, text, message):
    assert message in faults(text, engine)[0].message
