"""Odds that were computed apart from the engine: cases in expected.json, grids in tables.json."""

import json
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

HERE = Path(__file__).resolve().parent
TOLERANCE = Fraction(1, 10**12)
"""For a result that says it is not exact."""


@dataclass(frozen=True)
class Case:
    id: str
    family: str
    """What is asked: `to-hit` for `osbdp.to-hit.03` and for the grid `osbdp.to-hit`."""
    params: dict
    exact: Fraction


def _read(name):
    return json.loads((HERE / name).read_text("utf-8"))


def cases(game):
    return [
        Case(case["id"], case["id"].split(".")[1], case["params"], Fraction(case["exact"]))
        for case in _read("expected.json")
        if case["system"] == game
    ]


def grids(game):
    """Each of the game's grids by its family, as a case for each row."""
    found = {}
    for name, grid in _read("tables.json").items():
        system, family = name.split(".")
        if system == game:
            found[family] = [_grid_case(name, family, grid, row) for row in grid["rows"]]
    return found


def _grid_case(name, family, grid, row):
    params = grid["fixed"] | dict(zip(grid["columns"], row, strict=True))
    exact = Fraction(params.pop("exact"))
    return Case(f"{name} {params}", family, params, exact)


def assert_agrees(result, case):
    """`result` is what `rules.evaluate` returns, or a cell of a grid."""
    allowed = 0 if result.exact else TOLERANCE
    assert abs(result.value - case.exact) <= allowed, f"{case.id}: {result.value} ≠ {case.exact}"
