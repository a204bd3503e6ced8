from datetime import datetime, time
from fractions import Fraction as F

import pytest

from tests.rules.loading import fault_of, faults_of, headings, load, texts, value, workbook

PRICES = "Item,Cost,Bonus\nÉpée,1.5,+1\nRope,20,-2\n"


def declared(file="prices.csv", more=""):
    columns = "{item: text, cost: number, bonus: bonus}"
    return f"tables:\n  prices:\n    file: {file}\n    columns: {columns}\n    {more}\n"


@pytest.mark.parametrize(
    "saved",
    [
        PRICES.encode(),
        PRICES.encode("utf-8-sig"),
        PRICES.replace(",", "\t").encode("utf-16"),
        PRICES.replace("\n", "\r\n").encode(),
        PRICES.replace("\n", "\r").encode(),
        PRICES.replace(",", ";").replace(".", ",").encode(),
        ("sep=;\n" + PRICES.replace(",", ";")).encode(),
        PRICES.replace("1.5", '"1,5"').encode(),
        PRICES.replace(",", " , ").replace("\n", " \n\n").encode(),
        PRICES.replace("\n", ",,\n").encode(),
        PRICES.replace("Item,Cost", "ITEM,cost").replace("+1", "1").encode(),
        ("Price list,,\n,,\n" + PRICES).encode(),
        ("Prices, spring edition\n" + PRICES).encode(),
        ",Shop\n\n,Item,Cost,Bonus\n,Épée,1.5,+1\n,Rope,20,-2".encode(),
        "Cost,Bonus,Item\n1.5,'+1,Épée\n20,'-2,Rope".encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(project, saved):
    project.write("tables/game/prices.csv", saved)
    grid = load(project, declared()).grid("prices")
    assert [label for _, label in headings(grid)] == ["Item", "Cost", "Bonus"]
    assert [[c.value for c in row] for row in grid.rows] == [["Épée", F(3, 2), 1], ["Rope", 20, -2]]
    assert grid.rows[0][2].text == "+1"


def test_a_loose_file_is_a_table_of_text(project):
    project.write(
        "tables/game/Price List.csv", 'Market\nItem;Cost\n"Rope, 50\'";010\n"Lucky" coin;1,5'
    )
    project.write("tables/game/~$open.xlsx", b"lock")
    rules = load(project)
    assert rules.grid_ids == ("price_list",)
    assert rules.grid("price_list").title == "Market"
    assert texts(rules.grid("Price List")) == [["Rope, 50'", "010"], ['"Lucky" coin', "1,5"]]


def test_undeclared_columns_are_kept(project):
    project.write("tables/game/prices.csv", PRICES)
    rules = load(project, "tables: {prices: {file: prices.csv, columns: {cost: number}}}")
    assert texts(rules.grid("prices"))[1] == ["Rope", "20", "-2"]
    assert value(rules, 'prices["rope"].cost * 2') == 40


def test_a_legacy_encoding_is_named_and_can_be_set(project):
    project.write("tables/game/prices.csv", PRICES.encode("cp1252"))
    fault = fault_of(project)
    assert fault.span.line == 2
    assert "prices: {file: prices.csv, encoding:" in fault.hint
    assert load(project, declared(more="encoding: windows-1252")).cell("prices", "Épée", "cost")


def test_a_number_with_two_readings_is_refused(project):
    project.write("tables/game/prices.csv", "Item;Cost;Bonus\nHorse;1.500;0\n")
    used = declared() + """\nclaims: [{formula: 'prices["horse"].cost', equals: 1500}]"""
    assert "`1.500` in cell B2" in fault_of(project, used).message
    assert (
        load(project, declared(more='decimal_mark: ","')).cell("prices", "horse", "cost").value
        == 1500
    )


@pytest.mark.parametrize("date", ["2-Jan", "01. Feb", "Jan-02", "1/2/2027", "2027-01-02"])
@pytest.mark.parametrize("yaml", [None, "tables: {t: {file: t.csv, roll: d6}}"])
def test_a_range_that_became_a_date_is_named(project, date, yaml):
    project.write("tables/game/t.csv", f"d6,Weather\n{date},Rain\n3,Fog\n4+,Sun\n")
    assert "cell A2 is a date" in fault_of(project, yaml).message


def test_a_column_of_real_dates_is_left_alone(project):
    project.write("tables/game/t.csv", "Feast,Day\nThaw,2-Mar\nHarvest,30-Sep\n")
    assert texts(load(project).grid("t"))[0] == ["Thaw", "2-Mar"]


@pytest.mark.parametrize(
    ("content", "line", "words"),
    [
        ("Item,Cost,Bonus\nAxe,1,0\nRope,1,000,0\n", 3, "`0` in cell D3 is a surplus cell"),
        ('Item,Cost,Bonus\n"Rope,1,0\nAxe,1,0\n', 2, "never closes"),
        ('Item,Cost,Bonus\n"Rope,1,0\n"Axe",1,0\n', 2, "cannot read this row"),
        ('Item,Cost,Bonus\n"Long\nrope",1,0\nAxe,x,0\n', 4, "`x` in cell B3"),
        ("Item,Cost,Bonus\nAxe,1,0\nAxe,2,0\n", 3, "lines 2 and 3"),
        ("Item,Cost,Bonus\n", 1, "no rows"),
        ("\n,,\n", 1, "empty"),
        ("Item,Cots,Bonus\nAxe,1,0\n", 4, "no column `cost`"),
        ("," * 2000, 1, "1,000 columns"),
    ],
)
def test_faults(project, content, line, words):
    project.write("tables/game/prices.csv", content.encode())
    fault = fault_of(project, declared())
    assert (fault.span.line, words in fault.message) == (line, True), str(fault)


def test_a_file_outside_the_project_is_refused(project):
    (project.root.parent / "secret.csv").write_text(PRICES)
    assert "outside the project" in fault_of(project, declared("../../../secret.csv")).message


def test_a_workbooks_cells_print_as_shown(project):
    shown = {
        "1.50": (1.5, "0.00"),
        "+1": (1, "+0;-0;0"),
        "−2": (-2, "+0;−0;0"),
        "05": (5, "00"),
        "13%": (0.125, "0%"),
        "1,000 gp": (1000, '#,##0" gp"'),
        "1 1/2": (1.5, "# ?/?"),
        "0.3": 0.1 + 0.2,
        "-3": -3.0,
        "1:30": time(1, 30),
        "TRUE": True,
        "1-2": "1-2",
    }
    rows = [["Key", "Cell"], *([f"k{n}", cell] for n, cell in enumerate(shown.values()))]
    project.write("tables/game/t.xlsx", workbook(Sheet=rows))
    assert [row[1] for row in texts(load(project).grid("t"))] == list(shown)


def test_a_workbooks_numbers_do_not_depend_on_the_books_language(project):
    rows = [["Item", "Cost", "Bonus"], ["Pin", 1.125, 0]]
    project.write("tables/game/prices.xlsx", workbook(Sheet=rows))
    rules = load(project, declared("prices.xlsx"), mark=",")
    cell = rules.cell("prices", "pin", "cost")
    assert (cell.text, cell.value) == ("1,125", F(9, 8))


def test_worksheets(project):
    gear = [["Gear for sale"], [], ["Item", "Cost", "Bonus"], ["Axe", 7, 1], ["Saw", None, 0]]
    notes = [["Edited"], [datetime(2027, 1, 2)]]

    def edit(book):
        book["Gear"].merge_cells("A1:C1")
        book["Gear"].merge_cells("B4:B5")
        book["Notes"].sheet_state = "hidden"

    project.write(
        "tables/game/shop.xlsx", workbook(edit, Gear=gear, Foes=[["A"], ["x"]], Notes=notes)
    )
    assert load(project).grid_ids == ("gear", "foes")
    assert "2 worksheets" in fault_of(project, "tables: {t: {file: shop.xlsx}}").message
    assert load(project, declared("shop.xlsx")).grid("prices").title == "Gear for sale"
    assert "did you mean `Gear`" in str(fault_of(project, declared("shop.xlsx", "sheet: Gaer")))
    grid = load(project, declared("shop.xlsx", "sheet: gear")).grid("prices")
    assert (grid.title, texts(grid)) == ("Gear for sale", [["Axe", "7", "+1"], ["Saw", "7", "0"]])


def test_a_workbooks_dates_errors_and_unsaved_formulas_are_named(project):
    rows = [["d6", "Find"], [(datetime(2027, 1, 2), "d-mmm"), "#NAME?"], [3, "=A3*2"]]
    project.write("tables/game/t.xlsx", workbook(Sheet=rows))
    date, error, formula = (fault.message for fault in faults_of(project))
    assert "cell A2 is a date" in date
    assert "`1-2`" in date
    assert "cell B2 shows `#NAME?`" in error
    assert "cell B3 holds a formula" in formula


def test_unreadable_workbooks(project):
    project.write("tables/game/a.xlsx", b"not a workbook")
    project.write("tables/game/b.ods", b"")
    assert [(f.severity, f.span.path[-6:]) for f in faults_of(project)] == [
        ("error", "a.xlsx"),
        ("warning", "/b.ods"),
    ]


def test_a_workbook_past_the_limits_is_refused(project, monkeypatch):
    far = workbook(lambda book: book["Sheet"].cell(900_000, 1, "x"), Sheet=[["A"]])
    project.write("tables/game/t.xlsx", far)
    assert "200,000 cells" in fault_of(project).message
    monkeypatch.setattr("rulewright.sources.workbook.MAX_UNPACKED_BYTES", 1000)
    assert "unpacks to more than" in fault_of(project).message


ATTACKS = "1,+1,3,0,2,10\n2,+2,4,+1,3,20\n"


@pytest.mark.parametrize(
    "header",
    [
        "Level,Melee,,Ranged,,XP\n,Hit,Damage,Hit,Damage,\n",
        "Attacks\n\nLevel,Melee,,Ranged,,XP\nLevel,Hit,Damage,Hit,Damage,XP\n",
        ",Melee,Melee,Ranged,Ranged,\nLevel,Hit,Damage,Hit,Damage,XP\n",
        "Level,Melee,Melee,Ranged,Ranged,XP\nLevel,Hit,Damage,Hit,Damage,XP\n",
    ],
)
@pytest.mark.parametrize("columns", ["", "{level: range, ranged_hit: bonus, xp: number}"])
def test_a_header_of_two_rows_gives_groups(project, header, columns):
    project.write("tables/game/attacks.csv", header + ATTACKS)
    declaration = columns and f"tables:\n  attacks: {{file: attacks.csv, columns: {columns}}}"
    rules = load(project, declaration)
    grid = rules.grid("attacks")
    assert headings(grid) == [
        ("", "Level"),
        *((group, label) for group in ("Melee", "Ranged") for label in ("Hit", "Damage")),
        ("", "XP"),
    ]
    assert texts(grid) == [row.split(",") for row in ATTACKS.split()]
    if columns:
        assert value(rules, "attacks[2].ranged_hit + attacks[2].xp") == 21


def test_a_heading_under_two_groups_needs_its_group(project):
    project.write("tables/game/a.csv", ",Melee,,Ranged,\nLevel,Hit,Damage,Hit,Damage\n1,2,3,4,5")
    found = fault_of(project, "tables:\n  a: {file: a.csv, columns: {hit: number}}")
    assert "has no column `hit`" in found.message


@pytest.mark.parametrize(
    "saved",
    [
        "d6,Sky,\n1,Rain,wet\n2,Sun,dry\n",
        ",Might,Wits,\nFighter,3,1,strong\nMage,1,3,wise\n",
        ",Weapon,Armour,\nFighter,Sword,Mail,strong\nMage,Staff,None,wise\n",
    ],
)
def test_a_first_row_is_not_taken_for_headings(project, saved):
    project.write("tables/game/a.csv", saved)
    assert any("surplus cell" in found.message for found in faults_of(project, ""))
