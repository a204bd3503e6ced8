import json
from fractions import Fraction

import pytest


@pytest.fixture
def odds(project, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")

    def run(*words):
        outcome = project.run("odds", *words)
        assert (outcome.status, outcome.err) == (0, "")
        return json.loads(outcome.out) if "--json" in words else outcome.out

    return run


def rows(text):
    return [line.rstrip(" ▏▎▍▌▋▊▉█").split() for line in text.splitlines()]


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("chance(2d6 >= 7)", {"value": "7/12", "exact": True}),
        ("chance(d10! > d10!)", {"value": "5/11", "exact": False}),
        ('"glance"', {"value": "glance", "exact": True}),
        ("best(s in splits(3, 2), by=length(s))", {"value": ["2", "1"], "exact": True}),
        ("-d2", {"distribution": {"-2": "1/2", "-1": "1/2"}, "mean": "-3/2", "exact": True}),
        ("-highest([1,2])", {"value": "-2", "exact": True}),
        ('die("a", 1)', {"distribution": {"1": "1/2", "a": "1/2"}, "mean": None, "exact": True}),
        ("1" + f" / {10**500}" * 10, {"value": "1/1" + "0" * 5000, "exact": True}),
    ],
    ids=lambda value: str(value)[:30],
)
def test_json(odds, formula, expected):
    assert odds(formula, "--json") == expected


def test_json_of_an_explosion_holds_all_but_a_trace(odds):
    found = odds("--json", "d6!")
    assert (found["mean"], found["exact"]) == ("21/5", False)
    assert 0 < 1 - sum(map(Fraction, found["distribution"].values())) < 1e-12


def test_histogram(odds):
    text = odds("2d6")
    assert text.startswith("2d6  mean 7, spread 2.42, 2 to 12\n")
    assert ["2", "2.78%", "100%"] in rows(text)
    assert "     7  16.67%    58.33%  " + "█" * 40 in text


def test_side_by_side_fits_the_terminal(odds):
    text = odds("2d6", "d12", "3d4", "mean(d4)")
    assert ["1", "—", "100%", "8.33%", "100%"] in [row[:5] for row in rows(text)]
    assert "mean(d4)  5/2 (2.5000)" in text
    assert max(map(len, text.splitlines())) < 80


def test_a_long_roll_is_grouped_and_nothing_is_lost(odds):
    table = rows(odds("1000d6"))[3:]
    assert len(table) < 50
    assert abs(sum(float(row[-2].strip("<%")) for row in table) - 100) < 0.1
    assert len(rows(odds("30d6", "--all"))[3:]) == 151


def test_an_explosion_ends_in_an_open_row(odds):
    assert rows(odds("d10!"))[-1] == ["41+", "0.01%", "0.01%"]


@pytest.mark.parametrize(
    ("formula", "line"),
    [
        ("chance(d6 > 6)", "0 (impossible)"),
        ("chance(d6! > 0)", "1 (certain)"),
        ("chance(d10! > 2000)", "<0.01% (--json gives the exact fraction)"),
        ("chance(d10! > d10!)", "45.45% (not exact"),
        ('"\x1b[2J"', "�[2J"),
    ],
)
def test_figures(odds, formula, line):
    assert odds(formula).startswith(line)


def test_a_book_and_its_options(odds, project):
    project.write(
        "tables/game/rules.yaml",
        """
        options:
          target: {default: 5, choices: [5, 6]}
        mechanics:
          hits: d6 >= target
        """,
    )
    assert odds("chance(hits)", "--book", "game", "--json")["value"] == "1/3"
    assert odds("--book", "game", "--set", "target=6", "chance(hits)", "--json")["value"] == "1/6"


def test_a_books_numbers_are_read_in_its_language(odds, project):
    project.write("content/game/book.yaml", "title: Spiel\nlanguage: de\n")
    project.write(
        "tables/game/t.yaml", 'tables: {t: {columns: {k: text, n: number}, rows: [[a, "1,5"]]}}'
    )
    assert odds('t["a"].n', "--book", "game", "--json")["value"] == "3/2"


def test_every_faulty_formula_is_reported(project):
    outcome = project.run("odds", "d6", "1 + oops", "2d6!kh1")
    assert (outcome.status, outcome.out) == (1, "")
    assert "<formula>:1:5: error: unknown name `oops`" in outcome.err
    assert "2d6!!kh1" in outcome.err


@pytest.mark.parametrize("words", [[], ["d6", "--set", "a=1"], ["d6", "--jsno"]])
def test_wrong_calls(project, words):
    assert project.run("odds", *words).status == 2
