from fractions import Fraction as F

import pytest

from rulewright.diagnostics import BookError
from tests.rules.loading import checked, fault_of, faults_of, headings, load, texts, value


def table(columns, *rows, more=""):
    listed = "".join(f"      - {row}\n" for row in rows)
    return f"tables:\n  t:\n    columns: {columns}\n    rows:\n{listed}    {more}\n"


def test_cells_print_as_typed(project):
    cells = ["1:30", "No", "Off", "+1", "1.50", "010", "1-1", "null", "~", "2027-01-02", "0x1F"]
    rules = load(project, table("[Key, Cell]", *(f"[k{n}, {c}]" for n, c in enumerate(cells))))
    assert [row[1] for row in texts(rules.grid("t"))] == cells


def test_a_bonus_prints_as_typed(project):
    rows = ["[a, +1]", '[b, "+1"]', "[c, −2]", "[d, 3]", "[e, 0]", "[f, +0]"]
    grid = load(project, table("{key: text, bonus: bonus}", *rows)).grid("t")
    assert [(row[1].text, row[1].value) for row in grid.rows] == [
        ("+1", 1), ("+1", 1), ("−2", -2), ("3", 3), ("0", 0), ("+0", 0),
    ]  # fmt: skip


def test_padded_rolls_print_as_typed_and_match_their_numbers(project):
    keys = ["01", "02-07", "08", "09", "010", "11-99", "00"]
    rules = load(project, table("[d100, Find]", *(f"[{k}, x{k}]" for k in keys), more="roll: d%"))
    assert [row[0] for row in texts(rules.grid("t"))] == keys
    assert [value(rules, f"t[{n}].Find") for n in (1, 8, 10, 100)] == ["x01", "x08", "x010", "x00"]


def test_cells_with_units_and_their_own_values(project):
    columns = "{hd: {type: range, unit: HD}, pool: {type: number, unit: [d, die, dice]}}"
    rows = ["[< 1 HD, 1d]", "[1–2 HD, 2 dice]", "[3, 6+]", "[4, {text: two, value: 2}]"]
    rows.append("[5+ HD, {text: +1 per 3 HD, formula: 12 + (hd - 5) // 3}]")
    rules = load(project, table(columns, *rows))
    assert [r[1] for r in texts(rules.grid("t"))] == ["1d", "2 dice", "6+", "two", "+1 per 3 HD"]
    found = [value(rules, f"t[{hd}].pool") for hd in ("1/2", 1, 3, 4, 7, 8)]
    assert found == [1, 2, 6, 2, 12, 13]


def test_an_undeclared_unit_is_refused(project):
    fault = fault_of(project, table("{item: text, cost: number}", "[Rope, 10 gp]"))
    assert (fault.span.line, fault.span.column) == (5, 16)
    assert "unit: gp" in fault.hint


def test_dice_and_percent_columns(project):
    columns = "{weapon: text, damage: dice, breaks: percent}"
    rules = load(project, table(columns, "[Great-axe, 2D6 − 1, 25%]", "[Fist, 1, 5]"))
    assert value(rules, 'mean(t["great axe"].damage)') == 6
    assert value(rules, 'chance(t["Great-axe"].damage == t["Great-axe"].damage)') == F(73, 648)
    assert value(rules, 't["fist"].breaks + t["GREAT_AXE"].Breaks') == F(3, 10)


def test_labels_groups_and_look_ups_by_either(project):
    columns = "{str: range, max_lift: {type: number, label: Max Lift (lb), group: Load}, ac: bonus}"
    rules = load(project, table(columns, "{str: 3, max_lift: 30}"))
    assert headings(rules.grid("t")) == [("", "Str"), ("Load", "Max Lift (lb)"), ("", "AC")]
    assert value(rules, 't[3]["Max Lift (lb)"] + t[3].max_lift') == 60
    with pytest.raises(BookError, match="no value at row 3, column AC"):
        value(rules, "t[3].ac")


def test_a_formula_without_text_prints_its_result(project):
    yaml = table("{level: range, dice: bonus}", "[3, {formula: level * size}]")
    assert texts(load(project, yaml + "options: {size: 2}", size="4").grid("t")) == [["3", "+12"]]
    fault = fault_of(project, table("{level: range, dice: bonus}", "[3-4, {formula: level}]"))
    assert "no single result" in fault.message


def test_a_matrix_with_symbols(project):
    more = "matrix: {rows: level, columns: hd}\n    symbols: {T: Turned, —: No attempt}"
    rules = load(project, table("[Level, 1, 2, 3+]", "[1-2, 2, 3, —]", "[3, T, 1, -]", more=more))
    keys = ("1, 1", "2, 9", "3, 1", "3, 3")
    assert [value(rules, f"t[{key}]") for key in keys] == [2, "—", "T", "—"]
    assert headings(rules.grid("t"))[:2] == [("", "Level"), ("HD", "1")]
    assert rules.grid("t").symbols == (("T", "Turned"), ("—", "No attempt"))
    assert "`t`" in fault_of(project, table("[Level, 1]", "[1, t]", more=more)).message


def test_a_matrix_of_labels(project):
    more = "matrix: {rows: class, columns: save}"
    rules = load(project, table("[Class, Death, Wands]", "[Magic-user, 4, 5]", more=more))
    assert value(rules, 't["magic_user", "wands"]') == 5


@pytest.mark.parametrize(
    ("columns", "rows", "words"),
    [
        ("[Item, Cost]", ["[Rope, 1]", "[Axe, 2]", "[rope, 3]"], "twice, on lines 5 and 7"),
        ("{level: range}", ["[1-3]", "[0]", "[3+]"], "twice, on lines 5 and 7"),
        ("[Item, Cost]", ["[Rope, hemp, 1]"], "`1` is a surplus cell"),
        ("[Item, Cost]", ["Rope"], "not a list of cells"),
        ("[Item, Cost]", ["{Item: Rope, Cots: 1}"], "did you mean `Cost`"),
        ("[Item, Cost]", ["[Trap: pit, 1]"], "in quotes"),
        ("{level: rnage}", ["[1]"], "did you mean `range`"),
        ("{level: range}", ["[lots]"], "`lots` is not a range"),
        ("{a: text, b: dice}", ["[x, 2d]"], "formula"),
    ],
)
def test_faults(project, columns, rows, words):
    faults = faults_of(project, table(columns, *rows))
    assert faults
    assert all(words in str(fault) for fault in faults)


def test_an_empty_surplus_cell_and_a_short_row_are_fine(project):
    grid = load(project, table("[A, B]", '[x, y, ""]', "[z]")).grid("t")
    assert texts(grid) == [["x", "y"], ["z", ""]]


def test_a_table_without_a_key_may_repeat_but_not_be_looked_up(project):
    rules = load(project, table("[Kind, Name]", "[Orc, Ug]", "[Orc, Og]", more="keyed: false"))
    with pytest.raises(BookError, match="keyed: false"):
        value(rules, 't["Orc"].Name')


def test_a_roll_table_names_its_overlap_and_its_gap(project):
    faults = faults_of(project, table("[d6, X]", "[1-2, a]", "[2-4, b]", "[6, c]", more="roll: d6"))
    assert [fault.message for fault in faults] == [
        "2 (in `1-2` and `2-4`) is given twice, on lines 5 and 6",
        "a roll of 5 is missing from `t`",
    ]


@pytest.mark.parametrize(
    ("roll", "keys", "chances"),
    [
        ("2D6", ["2 or less", "3-11", "12+"], ["1/36", "17/18", "1/36"]),
        ("d66", ["11-26", "31-65", "66"], ["1/3", "23/36", "1/36"]),
        ("d%", ["01-95", "96-00"], ["19/20", "1/20"]),
        ("d10", ["1-8", "9-0"], ["4/5", "1/5"]),
        ("d6!", ["<6", ">6"], ["5/6", "1/6"]),
    ],
)
def test_each_row_has_its_chance(project, roll, keys, chances):
    more = f"roll: {roll}\n    chance: fraction"
    grid = load(project, table("[Roll, X]", *(f'["{key}", x]' for key in keys), more=more)).grid(
        "t"
    )
    assert [row[2] for row in texts(grid)] == chances


def test_a_row_beyond_the_dice_needs_modifiers(project):
    yaml = table("[d6, X]", "[1-6, a]", "[7, b]", more="roll: d6")
    assert fault_of(project, yaml).message == "`d6` cannot roll 7"
    assert value(load(project, yaml + "    modifiers: true"), "t[7].X") == "b"


def test_a_prose_column_quotes_figures(project):
    options = "options: {target: 10, check: {default: 2d6+6, type: dice}}"
    yaml = table("{feat: text, effect: prose}", '[Aim, "{{ check }} against **{{ target }}**"]')
    rules = load(project, yaml + options, target="11")
    assert rules.cell("t", "Aim").text == "2d6+6 against **11**"
    with pytest.raises(BookError, match="quotes figures"):
        value(rules, 't["Aim"].effect')
    assert fault_of(project, yaml.replace("target", "nope") + options).span.line == 5


def test_notes_take_figures_from_the_rules_but_cells_do_not(project):
    more = """notes: ['{{ 1/3 | percent 1 }}, {{ chance("d4 > 1") }}, {{ chance(d4 > 3) }}']"""
    grid = load(project, table("[A]", '["{{ 1 + 1 }}"]', more=more)).grid("t")
    assert grid.notes == ("33.3%, 75%, 25%",)
    assert texts(grid) == [["{{ 1 + 1 }}"]]
    fault = fault_of(project, table("[A]", "[x]", more="notes: Roll {{ 1 + nope }} dice"))
    assert (fault.span.line, fault.span.column) == (6, 24)


@pytest.mark.parametrize(
    ("row", "more"),
    [
        ('[a, "{% if gm %}Secret{% endif %}"]', ""),
        ("[a, b]", 'notes: ["Plain. {% if gm %}Secret{% endif %}"]'),
        ("[a, b]", 'title: "[!GM] Secret"'),
    ],
)
def test_text_marked_for_the_gm_is_refused_and_never_printed(project, row, more):
    rules, (found,) = checked(project, table("[Key, Cell]", row, more=more))
    assert "nothing can be hidden here" in found.message
    with pytest.raises(BookError):
        rules.grid("t")


def test_any_other_statement_that_names_the_gm_is_refused(project):
    row = '[a, "{% unless gm %}Plain{% endunless %}"]'
    assert "cannot hide text" in fault_of(project, table("[Key, Cell]", row)).message


def test_one_mistake_in_a_whole_column_is_counted_and_not_repeated(project):
    rows = (f"[k{n}, +{n}%]" for n in range(200))
    found = faults_of(project, table("{key: text, skill: bonus}", *rows))
    assert [each.trace for each in found] == [(), (), ("and likewise in 197 more rows",)]
    assert 'unit: "%"' in found[0].hint


def test_an_open_row_of_a_roll_table_holds_fractions_too(project):
    more = "roll: d4 / 2\n    chance: fraction"
    rules = load(project, table("[Roll, Cell]", "[≤1, a]", "['>1', b]", more=more))
    assert [row[-1] for row in texts(rules.grid("t"))] == ["1/2", "1/2"]
