"""A row such as `5+` prints only if it is true of every member."""

import re
from random import Random

import pytest

TABLES = """
tables:
  monsters:
    columns: {hd: range, pool: number, bite: dice}
    rows:
      - [<1, 2, d4]
      - [1-4, 3, d6]
      - [5+, {text: more, formula: "min(9, 4 + (hd - 5) // 3)"}, 2d6]
  morale:
    columns: {hd: range, score: number}
    rows: [[1-499, 7], [500+, 12]]
  short:
    columns: {hd: range, score: number}
    rows: [[1-4, 7]]
  turning:
    matrix: {rows: level, columns: hd}
    columns: [Level, 1, 2+]
    rows: [[1-2, 1, 2], [3+, 0, 1]]
mechanics:
  far(feet): if feet >= 200 then 20 else 5
  bites(hd): d10! + morale[hd].score >= 90
"""


def table(project, rows, cell, *more):
    lines = "".join(f"    {line}\n" for line in (f"rows: {rows}", f"cell: {cell}", *more))
    project.write("content/game/book.yaml", "title: Game\n")
    project.write("tables/game/rules.yaml", f"{TABLES}derived:\n  t:\n{lines}")
    return project.run("table", "game", "t", "--format", "csv")


def body(outcome):
    assert outcome.status == 0, outcome.err
    return outcome.out.splitlines()[1:]


@pytest.mark.parametrize(
    ("axis", "cell", "words"),
    [
        ("[1-2, 3+]", "chance(20d10 + 100 >= n)", "n 121 differs from 3"),
        ("[0-99, 100+]", "floor(n * 0.001)", "n 1000 differs from 100"),
        ("[1-4, 5+]", "chance(40d6 >= n)", "n 41 differs from 5"),
        ("[1-2, 3+]", "mean(n of d8)", "n 4 differs from 3"),
        ("[5+]", "morale[n].score", "n 500 differs from 5"),
        ("[3+]", "short[n].score", "n 5 differs from 3"),
        ("[50+]", "far(n)", "n 200 differs from 50"),
        ("monsters", "monsters[n].pool", "n 8 differs from 5"),
        ("[<0, 0]", "n * 7 > 13 * -13", "n -25 differs from -1"),
        ("[1+]", "n * 3 == 7 * 111", "n 259 differs from 1"),
    ],
)
def test_a_row_that_is_not_true_of_every_member_asks_for_within(project, axis, cell, words):
    refused = table(project, f"{{n: {axis}}}", cell)
    assert words in refused.err
    within = re.search(r"within: (\S+)\}", refused.err)[1]
    assert "+" not in "".join(
        body(table(project, f"{{n: {{values: {axis}, within: {within}}}}}", cell))
    )


def test_a_row_that_cannot_be_proved_asks_too(project):
    refused = table(project, "{n: [1+]}", "remainder(n * n + n, 2)")
    assert "`1+` cannot be shown to have one result for every n" in refused.err


@pytest.mark.parametrize(
    ("axis", "cell", "rows"),
    [
        ("[20+]", "monsters[n].pool", ["20+,9"]),
        ("monsters", "monsters[n].bite", ["<1,d4", "1-4,d6", "5+,2d6"]),
        ("[5+]", "chance(n of d2 >= 5)", ["5+,100%"]),
        ("[13+]", "chance(2d6 >= n)", ["13+,—"]),
        ("[200+]", "far(n)", ["200+,20"]),
        ("[6+]", "mean(min(n, 6) of d8)", ["6+,27"]),
        ("[500+]", "chance(bites(n))", ["500+,<1%"]),
        ("[500+]", "stdev(d6 + morale[n].score)", ["500+,1.71"]),
        ("[500+]", "mean(max(d6!, morale[n].score))", ["500+,12.12"]),
    ],
)
def test_a_row_that_is_true_of_every_member_prints(project, axis, cell, rows):
    assert body(table(project, f"{{n: {axis}}}", cell)) == rows


def test_two_open_bands_are_proved_together(project):
    across = "columns: {hd: turning.columns}"
    assert body(table(project, "{n: turning}", "turning[n, hd]", across)) == ["1-2,1,2", "3+,0,1"]
    assert "differs" in table(project, "{n: turning}", "n > 40 and hd > 70", across).err


def test_a_named_value_and_a_heading_are_proved_too(project):
    assert body(table(project, "{n: [9+]}", "min(x, 10)", "let: {x: n + 1}")) == ["9+,10"]
    assert "not the same" in table(project, '{n: {values: [9+], text: "{{ n // 70 }}"}}', "1").err


def test_every_row_that_prints_agrees_with_its_members(project):
    random, printed = Random(7), 0
    for _ in range(60):
        cell = "n"
        for _ in range(3):
            step = ["min({}, K)", "max({}, K)", "{} // K", "K - {}", "({} > K)", "abs({} - K)"]
            cell = (
                random.choice(step).replace("K", str(random.choice([2, 9, 70]))).format(f"({cell})")
            )
        members = {int(eval(cell, {"n": n})) for n in [*range(10, 300), 10**4, 10**9]}
        outcome = table(project, "{n: [10+]}", cell)
        if outcome.status == 0:
            printed += 1
            assert {int(body(outcome)[0].split(",")[1].replace("−", "-"))} == members, cell
    assert printed > 10
