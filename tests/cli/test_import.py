import csv
import io
from datetime import datetime
from fractions import Fraction

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.rules.loading import headings, load, texts, value, workbook

NOTES = """
    # Luck

    Luck, like bread, goes stale.
    | Score | Luck Dice |
    |---|---|
    | 3–8 | 1d |
    | 9+ | 2d |
    | Level | HD1 | HD2 | HD3+ |
    |:-:|---|---|---|
    | 1 | 2 | 3 | — |
    | 2-3 | T | 1 | 2 |
    Wounds
    1d6\tPlace\tAwake?
    1-5\tLeg, arm\tYes
    6\tHead\t

    Action, Dice left
    1st, Full pool
    2nd, -1 die
    3rd, -2 dice
    When the dice run out, your turn ends.
"""


def imported(project, name, content, *words):
    project.write(name, content)
    outcome = project.run("import", name, "--out", "tables/game", *words)
    assert outcome.status == 0, outcome.err
    return load(project), outcome.err


def test_a_markdown_tables_entities_are_imported_as_they_printed(project):
    rules, _ = imported(project, "notes.md", "|A|B|\n|-|-|\n|R&amp;D|a&para &frac12;|")
    assert texts(rules.grid(*rules.grid_ids)) == [["R&D", "a&para ½"]]


def test_prices_are_numbers_and_a_sentence_is_no_title(project):
    typed = "# Shop\n\nPrices vary. Ask\n\n|Item|Cost|Duty|\n|-|-|-|\n|Oil|$2|1 €|\n|Net|$15|3 €|"
    rules, _ = imported(project, "notes.md", typed)
    assert value(rules, 'shop["Net"].cost + shop["Net"].duty') == 18


def test_pipe_tab_and_comma_tables_among_prose(project):
    rules, said = imported(project, "notes.txt", NOTES)
    luck, turning, wounds, actions = map(rules.grid, rules.grid_ids)
    assert (luck.title, texts(luck)) == ("Luck", [["3–8", "1d"], ["9+", "2d"]])
    assert value(rules, "luck[12].luck_dice") == 2
    assert [value(rules, f"{turning.id}[3, {hd}]") for hd in (1, 9)] == ["T", 2]
    assert (wounds.roll, texts(wounds)) == ("1d6", [["1-5", "Leg, arm", "Yes"], ["6", "Head", ""]])
    assert texts(actions) == [["1st", "Full pool"], ["2nd", "-1 die"], ["3rd", "-2 dice"]]
    assert "not carried over: lines 3, 21" in said


@pytest.mark.parametrize(
    "prose",
    [
        "Swords, axes and spears are common.\nBows, too, are sold here.\nArmour, alas, is not.",
        "- rope, ten feet\n- lamp, brass\n- oil, two flasks",
        "•\tRope\n•\tLamp",
        "\tAn indented line.\n\tAnother.",
        "Roll either | or.\nSee [[Combat|the fight]]\nand [[Magic|spells]]\nor [[Gear|shops]]",
    ],
)
def test_prose_is_not_a_table(project, prose):
    project.write("notes.md", prose.encode())
    outcome = project.run("import", "notes.md")
    assert (outcome.status, outcome.out, "no table" in outcome.err) == (1, "", True)


def test_what_cannot_be_carried_over_is_said_by_line(project):
    document = """
        | d6 | Dice |
        |---|---|
        | 1 | 2 dice |
        | 2 | 3 dice | or so |
        | 3 | 4 dice |
        | 5+ | +1 per 3 HD |

        | stray | row |
    """
    rules, said = imported(project, "a.md", document)
    assert "a.md:1:3: warning: `d6_dice` is not a roll table: a roll of 4 is missing" in said
    assert "a.md:4:16: warning: `or so` is a surplus cell" in said
    assert "a.md:6:8: warning: `+1 per 3 HD` is not a number" in said
    assert "a.md:8:1: warning: this row belongs to no table" in said
    assert texts(rules.grid("d6_dice"))[1::2] == [
        ["2", "3 dice", "or so"],
        ["5+", "+1 per 3 HD", ""],
    ]


def test_a_spreadsheet_with_semicolons_and_a_legacy_encoding(project):
    saved = "Preise\r\nWare;Preis;Schaden\r\nSäbel;1,5;1D8\r\nPferd;1.200;2d4\r\n".encode("cp1252")
    project.write("Waren.csv", saved)
    assert "--encoding windows-1252" in project.run("import", "Waren.csv").err
    rules, _ = imported(project, "Waren.csv", saved, "--encoding", "windows-1252")
    assert rules.grid("waren").title == "Preise"
    assert value(rules, 'waren["Säbel"].preis + waren["Pferd"].preis') == Fraction(2403, 2)
    assert value(rules, 'mean(waren["Pferd"].schaden)') == 5


def test_different_units_are_not_taken_for_numbers(project):
    rules, _ = imported(project, "shop.csv", "Item,Cost\nAxe,5 gp\nAle,5 sp\n")
    assert value(rules, 'shop["Axe"].cost') == "5 gp"


def test_empty_headings_and_an_odd_percentage(project):
    rows = "".join(f"| {n} | {n}0p |\n" for n in range(1, 5))
    rules, said = imported(project, "a.md", f"# Fees\n| | |\n|---|---|\n{rows}| 5 | 10% |\n")
    assert "surplus" not in said
    assert [row[1].value for row in rules.grid("fees").rows] == [10, 20, 30, 40, None]


def test_bold_headings_below_an_empty_header(project):
    document = "# Fees\n| | |\n|---|---|\n| **Ferry** | **Toll** |\n| Foot | 1 |\n"
    assert value(imported(project, "a.md", document)[0], 'fees["foot"].toll') == 1


def test_each_worksheet_is_a_table_and_a_date_stops_the_import(project):
    sheets = {"Foes": [["Kind", "Name"], ["Orc", "Ug"], ["Orc", "Og"]], "d6": [["A"], ["x"]]}
    rules, said = imported(project, "all.xlsx", workbook(**sheets))
    assert rules.grid_ids == ("foes", "table_d6")
    assert "`foes` has no key" in said
    project.write("dated.xlsx", workbook(Sheet=[["d6", "X"], [datetime(2027, 1, 2), "Rain"]]))
    outcome = project.run("import", "dated.xlsx")
    assert (outcome.status, outcome.out, "cell A2 is a date" in outcome.err) == (1, "", True)


def test_importing_into_a_book_takes_free_names_and_never_overwrites(project):
    project.write("content/game/book.yaml", "title: Game")
    project.write("tables/game/rules.yaml", "options: {gear: 1}")
    project.write("gear.csv", "Item\nRope\n")
    assert project.run("import", "gear.csv", "--book", "game").status == 0
    assert load(project).grid_ids == ("gear_2",)
    edited = project.write("tables/game/gear.yaml", "# mine")
    assert project.run("import", "gear.csv", "--book", "game").status == 1
    assert edited.read_text() == "# mine"


def test_a_missing_file_is_a_wrong_call(project):
    assert project.run("import", "nothing.csv").status == 2


CELLS = st.text("aT10 ,.:#-+*&!|>'\"%[]{}?@\\½d\n", min_size=1, max_size=5).map(str.strip)


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(CELLS, CELLS), min_size=2, max_size=4))
def test_any_cell_prints_as_it_was(project, pairs):
    rows = [[f"k{number}", *(f"{cell}" for cell in pair)] for number, pair in enumerate(pairs)]
    rows = [[cell.lstrip("'").strip() for cell in row] for row in rows]
    saved = io.StringIO()
    csv.writer(saved, quoting=csv.QUOTE_ALL).writerows([["Key", "First one", "B (2)"], *rows])
    project.write("any.csv", saved.getvalue().encode())
    outcome = project.run("import", "any.csv")
    assert outcome.status == 0, outcome.err
    grid = load(project, outcome.out.encode()).grid("any")
    assert texts(grid) == rows
    assert [label for _, label in headings(grid)] == ["Key", "First one", "B (2)"]


def test_a_header_of_two_rows_is_imported_as_groups(project):
    def merge(book):
        for cells in "A1:A2", "B1:C1", "D1:E1":
            book.active.merge_cells(cells)

    rows = [["Level", "Saves", None, "Spells"], [None, "Death", "Wands", 1, 2], [1, 12, 13, 2, 0]]
    project.write("mage.xlsx", workbook(merge, Mage=rows))
    rules = load(project, project.run("import", "mage.xlsx").out)
    assert headings(rules.grid("mage")) == [
        ("", "Level"), ("Saves", "Death"), ("Saves", "Wands"), ("Spells", "1"), ("Spells", "2")
    ]  # fmt: skip
    assert value(rules, "mage[1].wands + mage[1].spells_1") == 15


def test_words_over_figures_are_the_second_row_of_a_header(project):
    project.write("gear.tsv", "Gear\tFigures\t\nItem\tCost\tWeight\nRope\t2\t5\nLamp\t3\t1\n")
    grid = load(project, project.run("import", "gear.tsv").out).grid("gear")
    assert headings(grid) == [("Gear", "Item"), ("Figures", "Cost"), ("Figures", "Weight")]
    assert texts(grid) == [["Rope", "2", "5"], ["Lamp", "3", "1"]]
