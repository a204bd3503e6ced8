from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulewright.diff.rules.cells import same_value
from rulewright.diff.rules.difference import compare_rules
from rulewright.diff.rules.matching import RowOrColumn, match_lines
from rulewright.rules.grid import Cell
from rulewright.rules.ranges import Band, parse_band
from tests.rules.loading import POOLS, checked, load

ODDS = f"""{POOLS}
derived:
  odds: {{rows: {{pool: 1..3}}, columns: {{ac: 9..7}}, cell: "chance(hits(pool, ac))"}}
"""


@pytest.fixture
def compare(project):
    return lambda old, new: compare_rules(load(project, old), checked(project, new)[0])


def table(rows, columns="{key: range, worth: number}", more=""):
    return f"tables: {{t: {{columns: {columns}, rows: {rows}, {more}}}}}"


def cells(changes):
    return [(cell.row, cell.column, *cell.texts) for cell in changes]


def edits(difference):
    return [(edit.kind, edit.name, edit.old, edit.new) for edit in difference.edits]


def test_the_same_rules_differently_laid_out_do_not_differ(compare):
    assert not compare(ODDS, "# Notes\n\n" + ODDS.replace("pool of", "pool\n    of"))


def test_swings_come_largest_first_with_what_became_impossible(project):
    difference = compare_rules(load(project, ODDS), load(project, hit_target="11"))
    assert edits(difference) == [("option", "hit_target", "10", "11")]
    first, *_ = changes = difference.derived_cells
    assert (first.row_name, first.column_name, first.shift) == ("Pool 1", "AC 9", "−33.3")
    sizes = [abs(cell.new.value - cell.old.value) for cell in changes]
    assert len(sizes) == 8
    assert sizes == sorted(sizes, reverse=True)
    assert [(c.row, c.column, c.turn, c.texts) for c in changes if c.turn] == [
        ("1", "8", "impossible", ("17%", "0%"))
    ]


@pytest.mark.parametrize(
    ("old", "new", "turn"),
    [
        (2, 1, "certain"),
        (1, 2, "uncertain"),
        (7, 6, "possible"),
        (1, 7, "impossible"),
        (3, 4, None),
    ],
)
def test_each_way_of_reaching_or_leaving_an_end(compare, old, new, turn):
    rules = 'derived: {{t: {{rows: {{n: [0]}}, cell: "chance(d6 >= {})"}}}}'
    [cell] = compare(rules.format(old), rules.format(new)).derived_cells
    assert cell.turn == turn


def test_redrawn_bands_change_only_the_keys_that_changed_sides(compare):
    difference = compare(
        table("[[1-3, 0], [4-5, 1], [6, 2]]"), table("[[1-2, 0], [3-5, 1], [6, 2]]")
    )
    assert cells(difference.source_cells) == [("3", "Worth", "0", "1")]
    assert edits(difference) == [("bands", "t", "1-3, 4-5", "1-2, 3-5")]


def test_a_band_that_grows_or_shrinks_adds_or_removes_the_rest(compare):
    difference = compare(table("[[1-4, 0], [5-6, 1]]"), table("[[3-4, 0], [5+, 1]]"))
    assert not difference.source_cells
    assert edits(difference)[1:] == [("row", "t", None, "7+: 1"), ("row", "t", "1-2: 0", None)]


@given(*[st.sets(st.integers(0, 12), min_size=2)] * 2)
def test_every_key_is_matched_once_however_bands_are_redrawn(old_edges, new_edges):
    def lines(edges):
        edges = sorted(edges)
        bands = [Band(Fraction(a), Fraction(b - 1)) for a, b in pairwise(edges)]
        return [RowOrColumn(str(band), "", band, band, ("same",)) for band in bands]

    def holder(side, key):
        return next((place for place, line in enumerate(side) if key in line.band), None)

    old, new = lines(old_edges), lines(new_edges)
    matches = match_lines(old, new)
    for key in range(13):
        found = [(m.old, m.new) for m in matches if key in parse_band(m.heading)]
        wanted = holder(old, key), holder(new, key)
        assert found == [wanted] * (wanted != (None, None))


def test_rows_are_followed_by_name_through_moves_and_renamings(compare):
    columns = "{item: text, cost: number}"
    difference = compare(
        table("[[Axe, 5], [Rope, 1], [Lamp, 9], [Pole, 2]]", columns),
        table("[[Net, 4], [Rope, 3], [Axe, 5], [Lantern, 9]]", columns),
    )
    assert cells(difference.source_cells) == [("Rope", "Cost", "1", "3")]
    assert [edit for edit in edits(difference) if edit[0] == "row"] == [
        ("row", "t", "Lamp", "Lantern"),
        ("row", "t", None, "Net: 4"),
        ("row", "t", "Pole: 2", None),
    ]
    assert "order" in [edit.kind for edit in difference.edits]


def test_repeated_keys_do_not_shift_when_one_is_removed(compare):
    old, new = "[[a, x], [a, y], [a, z]]", "[[a, x], [a, z]]"
    difference = compare(*(table(rows, "[K, V]", "keyed: false") for rows in (old, new)))
    assert (edits(difference), difference.tables) == ([("row", "t", "a: y", None)], [])


def test_columns_tables_and_mechanics_come_and_go(compare):
    old = table("[[1, 2, 3]]", "{k: number, a: number, b: number}") + "\nmechanics: {m: d6, n: d4}"
    new = table("[[1, 7, 2]]", "{k: number, c: number, a: number}") + "\nmechanics: {m: d8}"
    new += "\nderived: {u: {title: Ups, rows: {k: 1..2}, cell: k}}"
    assert edits(compare(old, new)) == [
        ("mechanic", "m", "m: d6", "m: d8"),
        ("mechanic", "n", "n: d4", None),
        ("column", "t", None, "C"),
        ("column", "t", "B", None),
        ("table", "u", None, "Ups"),
    ]
    assert ("table", "u", "Ups", None) in edits(compare(new, old))


def test_a_formula_behind_an_unchanged_text_is_shown(compare):
    old, new = (table(f"[[1+, {{text: varies, formula: key + {n}}}]]") for n in (1, 2))
    assert cells(compare(old, new).source_cells) == [
        ("1+", "Worth", "varies (key + 1)", "varies (key + 2)")
    ]


def test_a_roll_tables_chances_follow_their_results(compare):
    old, new = "[[1-2, Rain], [3-6, Sun]]", "[[1-3, Rain], [4-6, Sun]]"
    difference = compare(*(table(r, "[d6, Sky]", "roll: d6, chance: true") for r in (old, new)))
    assert cells(difference.source_cells) == [("3", "Sky", "Sun", "Rain")]
    assert cells(difference.derived_cells) == [
        ("1-3", "Chance", "33%", "50%"),
        ("4-6", "Chance", "67%", "50%"),
    ]


def test_merged_rows_are_compared_key_by_key(compare):
    rules = "derived: {{t: {{rows: {{level: 1..6}}, cell: level > {}, merge: true}}}}"
    difference = compare(rules.format(2), rules.format(3))
    assert cells(difference.derived_cells) == [("3", "Value", "1", "0")]
    assert [(e.part, e.old, e.new) for e in difference.edits] == [
        ("cell", "level > 2", "level > 3")
    ]


def test_a_change_that_rounding_hides_gets_more_places(compare):
    rules = 'derived: {{t: {{rows: {{n: [0]}}, cell: "chance(d1000 <= {})"}}}}'
    [cell] = compare(rules.format(501), rules.format(503)).derived_cells
    assert (cell.texts, cell.shift) == (("50.1%", "50.3%"), "+0.2")


def test_a_cell_that_quotes_a_moved_figure_has_changed(compare):
    rules = 'mechanics: {m: N}\nderived: {t: {rows: {n: [1]}, cell: n, text: "{{ cell }}/{{ m }}"}}'
    difference = compare(rules.replace("N", "4"), rules.replace("N", "5"))
    assert cells(difference.derived_cells) == [("1", "Value", "1/4", "1/5")]


def test_inexact_figures_differ_only_beyond_their_tolerance(compare):
    near = Cell("0.3", Fraction(1, 3) + Fraction(1, 10**15), exact=False)
    assert same_value(Cell("0.3", Fraction(1, 3)), near)
    assert not same_value(Cell("0.3", Fraction(1, 3)), replace(near, exact=True))
    rules = 'derived: {{t: {{rows: {{n: [0]}}, cell: "chance({})"}}}}'
    assert not compare(rules.format("d6! > d8!"), rules.format("d8! - d6! < 0")).tables
    [cell] = compare(rules.format("d6! > d8!"), rules.format("d6! >= d8!")).derived_cells
    assert not cell.new.exact


def test_claims_break_mend_and_lose_their_footing(project):
    claims = """
claims:
  - {formula: "chance(hits(1, 9))", equals: 50%}
  - {formula: hit_target, equals: 11, erratum: Wrong.}
  - {formula: "attack_dice[hit_target - 6].dice", equals: 2}
  - {formula: hit_target, equals: 10, set: {hit_target: 10}}
"""
    old, new = load(project, POOLS + claims), load(project, hit_target="11")
    assert [(c.old, c.new, c.broke) for c in compare_rules(old, new).claims] == [
        ("50%", "17%", True),
        ("10", "11", True),
        ("2", None, True),
    ]
    assert [c.broke for c in compare_rules(new, old).claims] == [False, False]


def test_other_numbers_are_ordered_by_how_far_they_moved(compare):
    rules = 'derived: {{t: {{rows: {{n: [0, 9]}}, cell: "{}"}}}}'
    difference = compare(rules.format("n"), rules.format("1 + n * 4 / 3"))
    assert [cell.shift for cell in difference.derived_cells] == ["+4", "+1"]
    assert difference.tables[0].largest.shift == "+4"


def test_a_note_whose_figure_moved_follows_from_the_change(compare):
    def book(target, words):
        return f"options: {{x: {target}}}\n" + table(
            "[[1, 2]]", more=f"notes: '{words} {{{{ x }}}}'"
        )

    assert [e.is_derived for e in compare(book(1, "Need"), book(2, "Need")).edits] == [False, True]
    assert [e.is_derived for e in compare(book(1, "Need"), book(1, "Roll")).edits] == [False]
