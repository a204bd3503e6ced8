from fractions import Fraction as F

import pytest

from rulewright.diagnostics import BookError
from rulewright.rules.derived import MAX_WORK
from tests.rules.loading import POOLS, checked, fault_of, faults_of, headings, load, texts

MORE = """
tables:
  difficulty:
    columns: {name: text, need: number}
    rows: [[Easy, 1], [Extreme, 6+]]
  monsters:
    columns: {hd: range, pool: number}
    rows: [[<1, 2], [1-4, 3], [5+, {text: more, formula: 4 + (hd - 5) // 3}]]
  morale:
    columns: {hd: range, score: number}
    rows: [[1-499, 7], [500+, 12]]
  turning:
    matrix: {rows: level, columns: hd}
    symbols: {T: Turned}
    columns: [Level, 1, 2+]
    rows: [[1-2, 1, 2], [3+, T, 1]]
"""


@pytest.fixture
def book(project):
    project.write("tables/game/pools.yaml", POOLS)
    project.write("tables/game/more.yaml", MORE)
    return project


def derived(*lines):
    return "derived:\n  t:\n" + "".join(f"    {line}\n" for line in lines)


def grid(book, *lines, **overrides):
    return load(book, derived(*lines), **overrides).grid("t")


def keys(grid):
    return [row[0] for row in texts(grid)]


HIT_ODDS = "rows: {pool: 1..5}", "columns: {ac: 9..8}", "cell: chance(hits(pool, ac))"


def test_a_cell_over_two_axes(book):
    odds = grid(book, *HIT_ODDS)
    assert headings(odds) == [("", "Pool"), ("AC", "9"), ("AC", "8")]
    assert texts(odds)[0] == ["1", "50%", "17%"]
    assert odds.rows[4][2].value == F(83, 96)
    assert grid(book, *HIT_ODDS, hit_target="11").rows[4][1].value == F(83, 96)


@pytest.mark.parametrize(
    ("axis", "printed"),
    [
        ("1..-1", ["1", "0", "−1"]),
        ("5..20 by 5", ["5", "10", "15", "20"]),
        ("hit_target - 1..hit_target", ["9", "10"]),
        ("[1..2, ½, melee]", ["1", "2", "½", "melee"]),
        ("{values: -1..1, format: bonus}", ["−1", "0", "+1"]),
        ('{values: 2..3, text: "{{ x }}d"}', ["2d", "3d"]),
        ("[{value: 1, text: Easy}]", ["Easy"]),
        ("attack_dice", ["1-2", "3-4"]),
        ("{values: monsters, within: 2..9}", ["2-4", "5-9"]),
        ("difficulty.need", ["Easy", "Extreme"]),
        ("turning.columns", ["1", "2+"]),
        ("attack_dice.columns", ["Dice"]),
    ],
)
def test_axes(book, axis, printed):
    assert keys(grid(book, "rows:", f"  x: {axis}", "cell: 1")) == printed


def test_named_columns_use_those_before_them(book):
    table = grid(
        book,
        "rows: {level: attack_dice}",
        "let: {strength: 3}",
        "columns:",
        '  pool: {formula: "strength + attack_dice[level].dice", format: dice}',
        "  average: {formula: mean(successes(pool)), format: decimal 1, group: Roll}",
        '  odds: {label: Hits, over: {ac: [8, 9]}, formula: "chance(hits(pool, ac))"}',
    )
    assert headings(table)[1:] == [("", "Pool"), ("Roll", "Average"), ("Hits", "8"), ("Hits", "9")]
    assert texts(table)[1] == ["3-4", "5d", "3.3", "86%", "97%"]


def test_two_headings_over_each_column(book):
    axis = 'columns: {need: {values: difficulty.need, group: "AC {{ hit_target - need }}"}}'
    table = grid(book, "rows: {pool: [3]}", axis, "cell: chance(successes(pool) >= need)")
    assert headings(table)[1:] == [("AC 9", "Easy"), ("AC 4", "Extreme")]
    assert texts(table) == [["3", "88%", "<1%"]]


def test_several_axes_on_each_side(book):
    lines = "rows: {a: [x, y], b: 1..2}", "columns: {ac: 1..2, dc: [5]}", "cell: b * ac + dc"
    rules = load(book, derived(*lines))
    table = rules.grid("t")
    assert table.key_columns == 2
    assert headings(table)[2:] == [("AC 1", "DC 5"), ("AC 2", "DC 5")]
    assert rules.cell("t", ("y", 2), "AC 2 DC 5").text == "9"


def test_an_axis_of_dice_rolls_afresh(book):
    table = grid(book, "rows: {weapon: [d4, 2d6]}", "cell: chance(weapon == weapon)")
    assert [row[1].value for row in table.rows] == [F(1, 4), F(73, 648)]


def test_symbols_among_odds(book):
    table = grid(
        book,
        "rows: {level: turning}",
        "columns: {hd: turning.columns}",
        'let: {need: "turning[level, hd]"}',
        'cell: if need == "T" then need else chance(successes(3) >= need)',
        "format: percent",
        'text: "{{ need }} ({{ cell }})"',
    )
    assert texts(table) == [["1-2", "1 (88%)", "2 (63%)"], ["3+", "T", "1 (88%)"]]


def test_a_list_prints_with_slashes(book):
    formula = "best(s in splits(8, 2), by=sum(chance(hits(k, ac)) for k in s))"
    assert texts(grid(book, "rows: {ac: [8, 5]}", f"cell: {formula}")) == [["8", "4/4"], ["5", "8"]]


def test_a_band_whose_members_differ_is_split(book):
    table = grid(book, "rows: {level: [1-4]}", "columns: {hd: [1-3]}", "cell: level // 4 + hd // 3")
    assert [column.label for column in table.columns[1:]] == ["1-2", "3"]
    assert texts(table) == [["1-3", "0", "1"], ["4", "1", "2"]]


def test_a_band_is_split_even_if_only_two_members_together_differ(book):
    table = grid(book, "rows: {a: [1-2]}", "columns: {b: [1-2]}", "cell: a == 2 and b == 2")
    assert texts(table) == [["1", "0", "0"], ["2", "0", "1"]]


def test_a_cut_band_keeps_its_unit(book):
    sizes = "tables: {sizes: {columns: {hd: {type: range, unit: HD}}, rows: [< 1 HD, 1-4 HD]}}"
    book.write("tables/game/sizes.yaml", sizes)
    assert keys(grid(book, "rows: {hd: sizes}", "cell: hd > 3")) == ["< 1 HD", "1-3 HD", "4 HD"]


def test_a_named_band_or_its_heading_cannot_differ(book):
    named = derived("rows: {level: [{value: 1-3, text: Novice}]}", "cell: level")
    assert "`Novice` stands for level 1-3" in fault_of(book, named).message
    heading = derived('rows: {n: {values: [1-3], text: "{{ 2 * n }}"}}', "cell: 1")
    assert "not the same for all" in fault_of(book, heading).message


@pytest.mark.parametrize(
    ("axis", "formula", "printed"),
    [
        ("1..5", "x // 3", ["1–2", "3–5"]),
        ("5..1", "x // 3", ["5–3", "2–1"]),
        ("-2..1", "x > 0", ["−2 to 0", "1"]),
        ("[5, 10, 15]", "x > 10", ["5, 10", "15"]),
        ("[1-2, 3+]", "0", ["1+"]),
        ("[1, 2]", "1/3 + x / 100000", ["1", "2"]),
    ],
)
def test_equal_neighbours_merge(book, axis, formula, printed):
    assert keys(grid(book, f"rows: {{x: {axis}}}", f"cell: {formula}", "merge: true")) == printed


def test_an_undefined_cell_says_which(book):
    cell = "cell: chance(hits(3 + attack_dice[level].dice, ac))"
    fault = fault_of(book, derived("rows: {level: 1..5}", "columns: {ac: [7]}", cell))
    assert fault.message == "no row of `attack_dice` covers level 5"
    assert fault.span.line == 5
    assert fault.trace[-1] == "while computing t at level=5, ac=7"
    assert fault.hint == "rows cover 1-4; add a `5+` row or shorten the axis"


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["rows: {n: 1..2}", "cell: n of d6"], "chance"),
        (["rows: {n: 1..2}", "cell: hit_targte"], "hit_target"),
        (["rows: {n: atack_dice}", "cell: 1"], "did you mean `attack_dice`"),
        (["rows: {n: attack_dice.die}", "cell: 1"], "did you mean `dice`"),
        (["rows: {n: 1..2}", "cell: 1", "format: precent"], "did you mean `percent`"),
        (["rows: {n: 1..2}", "columns: {n: 1..2}", "cell: 1"], "names two things"),
        (["rows: {n: 1..2}", "let: {a: b, b: a}", "cell: a"], "`b`"),
        (["rows: {n: 1..2}", "columns: {ac: [1, 2]}"], "there is no `cell`"),
        (["rows: {n: 1..2}", "columns: {ac: 9..2}"], "there is no `cell`"),
        (["rows: {n: 1..2}"], "nothing to compute"),
        (["rows: {d6: 1..2}", "cell: 1"], "spells a die"),
        (["rows: {n: 1..999999999}", "cell: 1"], "up to 2,000 values"),
        (["rows: {n: [1-999999999]}", "cell: 1"], "more than 100,000"),
        (["rows: {a: 1..200, b: 1..200}", "cell: 1"], "limit of 20,000 cells"),
    ],
)
def test_faults(book, lines, words):
    assert words in str(fault_of(book, derived(*lines)))


def test_every_faulty_column_is_reported(book):
    assert len(faults_of(book, derived("rows: {n: 1..2}", "columns: {a: nope, b: nix}"))) == 2


def test_one_cell_as_printed(book):
    rules = load(book, derived(*HIT_ODDS, "merge: true"))
    assert rules.cell("t", 5, 8).text == rules.cell("t", "5", "AC 8").text == "86%"
    assert (
        rules.cell("attack_dice", 4).text == rules.cell("attack_dice", "3-4", "Dice").text == "+2"
    )
    assert rules.cell("turning", 9, 1).text == "T"
    assert rules.cell("monsters", 0.5, "hd").text == "<1"
    with pytest.raises(BookError, match="no column of `t` covers 3"):
        rules.cell("t", 5, 3)
    with pytest.raises(BookError, match="did you mean `Easy`"):
        rules.cell("difficulty", "Esay")


@pytest.mark.parametrize(
    ("cell", "hint"),
    [
        ('chance(degree(n) == "hrad")', "`hard`"),
        ('chance(degree(n) == "fumble")', "`failed`, `hard`"),
        ('style == "gritty"', "`heroic`, `mythic`"),
        ('turning[n, 1] == "t"', "`T`"),
        ('difficulty["easy"].name == "easy"', "`Easy`"),
        ('role == "fighter"', "`Fighter`"),
    ],
)
def test_a_label_that_never_comes_up_is_a_fault(book, cell, hint):
    more = 'mechanics:\n  degree(n): if d6 > n then "hard" else "failed"\n'
    more += "options:\n  style: {default: heroic, choices: [heroic, mythic]}\n"
    found = fault_of(book, more + derived("rows: {n: 1..2, role: [Fighter]}", f"cell: {cell}"))
    assert "is never" in found.message
    assert hint in found.hint


def test_a_rule_may_provide_for_a_label_that_no_table_has_yet(book):
    cell = 'cell: turning[n, 1] == "Destroyed" or role == "Thief"'
    assert texts(grid(book, "rows: {n: [3], role: [Fighter]}", cell)) == [["3", "Fighter", "0"]]


@pytest.mark.parametrize(
    "lines",
    [
        ["rows: {n: 1..100}", "columns: {k: 1..100}", "cell: mean(highest(n of d20, k))"],
        ["rows: {n: [1-90000]}", "columns: {k: 1..10}", "cell: k"],
    ],
)
def test_a_hopeless_table_is_refused_long_before_the_limit(book, lines):
    rules, (found,) = checked(book, derived(*lines))
    assert "too costly" in found.message
    assert rules.engine.work < MAX_WORK // 4


def test_costly_first_rows_do_not_condemn_a_table_whose_later_rows_are_cheap(book):
    rows = grid(book, "rows: {n: 1..1000}", "cell: mean((40 * min(n, 9)) of d20)")
    assert texts(rows)[-1] == ["1000", "3780"]


@pytest.mark.parametrize(
    ("tag", "text"),
    [
        ('chance("hits(5, 8)", digits=1)', "86.5%"),
        ('chance("hits(pool, 8)", format="fraction", pool=5)', "83/96"),
        ('mean("d6", "decimal")', "3.50"),
        ('cell("difficulty", "Extreme", "need")', "6+"),
        ('cell("t", 2)', "4"),
    ],
)
def test_a_note_takes_the_tags_of_a_chapter(book, tag, text):
    assert grid(book, "rows: {n: 1..2}", "cell: 2 * n", f"notes: '{{{{ {tag} }}}}'").notes == (
        text,
    )


def test_a_cell_cannot_quote_its_own_table(book):
    table = derived("rows: {n: 1..2}", "cell: n", """text: '{{ cell("t", 1) }}'""")
    assert "needs one of its own cells" in fault_of(book, table).message
