"""Spreadsheets as people keep them, read through the `table` command."""

import json
from datetime import time, timedelta

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.formatting.rule import Rule
from openpyxl.styles import Color, Font, PatternFill
from openpyxl.styles.differential import DifferentialStyle
from openpyxl.styles.numbers import BUILTIN_FORMATS, NumberFormat
from openpyxl.worksheet.table import Table

from tests.rules.loading import workbook

LOOT = [["d3", "Find", "Truth", "Cost"], [1, "Ring", "Cursed", 5], [2, "Map", "Fake", 7]]
LOOT += [[3, "Key", "Stolen", 9]]


def run(project, name, content, declared=None):
    project.write("content/game/book.yaml", "title: Game")
    project.write(f"tables/game/{name}", content)
    if declared:
        project.write("tables/game/rules.yaml", f"tables:\n  t: {{file: {name}, {declared}}}")
    return project.run("table", "game", "t", "--json")


def printed(project, *arguments):
    """The headings, and then each row."""
    outcome = run(project, *arguments)
    assert outcome.status == 0, outcome.err
    table = json.loads(outcome.out)
    return [table["columns"], *([cell["text"] for cell in row] for row in table["rows"])]


def refusal(project, *arguments):
    outcome = run(project, *arguments)
    assert (outcome.status, outcome.out) == (1, "")
    return outcome.err


def loot(edit):
    return workbook(lambda book: edit(book["Loot"]), Loot=LOOT)


def set_on(thing, **values):
    for name, value in values.items():
        setattr(thing, name, value)


SHOWN = [
    (50, '[>=1000]#,##0" gp";0" sp"', "50 sp"),
    (1500, '[>=1000]#,##0" gp";0" sp"', "1,500 gp"),
    (-50, '[>=1000]#,##0" gp";0" sp"', "-50 sp"),
    (1, '[=1]0" die";0" dice"', "1 die"),
    (3, '[=1]0" die";0" dice"', "3 dice"),
    (0, BUILTIN_FORMATS[41], "-"),
    (0, BUILTIN_FORMATS[44], "$-"),
    (-1234.5, BUILTIN_FORMATS[44], "$(1,234.50)"),
    (0.33, "# ?/?", "1/3"),
    (2, "# ?/?", "2"),
    (1.5, r"#\ ?/?", "1 1/2"),
    (1.5, "?/?", "3/2"),
    (0.5, "?/6", "3/6"),
    (1500, '#,##0,"k"', "2k"),
    (2_500_000, '0.0,,"M"', "2.5M"),
    (2.675, "0.00", "2.68"),
    (-0.3, '0"d6"', "0d6"),
    (26, '0"d"0', "2d6"),
    (105, r"00\-00", "01-05"),
    (-3, '0" up";0" down"', "3 down"),
    (-3, "0;[Red]0", "-3"),
    (-3, '0" (melee)"', "-3 (melee)"),
    (0, "0;-0;;@", ""),
    (5, '0" a;b"', "5 a;b"),
    (5, r"0\%", "5%"),
    (30, 'General" ft."', "30 ft."),
    (5, r"#,##0.00\ [$€-407]", "5.00 €"),
    (1500, "0.00E+00", "1500"),
    ("1d6", '@" gp"', "1d6 gp"),
    ("1d6", '0" gp"', "1d6"),
    (time(0, 1, 30), "mm:ss", "01:30"),
    (time(13, 5), "h:mm AM/PM", "1:05 PM"),
    (timedelta(hours=25, minutes=1), "[h]:mm", "25:01"),
]


def test_a_cell_prints_as_its_number_format_shows_it(project):
    rows = [["Key", "Cell"], *([f"k{n}", case[:2]] for n, case in enumerate(SHOWN))]
    found = printed(project, "t.xlsx", workbook(Sheet=rows))[1:]
    assert [(*case[:2], row[1]) for case, row in zip(SHOWN, found, strict=True)] == SHOWN


@pytest.mark.parametrize("code", ["[DBNum1]0", '[=1]"one";[=2]"two"', '0" gp', '#,##0"x"0'])
def test_a_format_that_cannot_be_followed_is_refused(project, code):
    error = refusal(project, "t.xlsx", workbook(Sheet=[["Key", "Cell"], ["a", (5, code)]]))
    assert f"cannot follow the format `{code}` of cell B2" in error


def test_a_raised_digit_does_not_join_the_number_before_it(project):
    marked = CellRichText("10", TextBlock(InlineFont(vertAlign="superscript"), "1"))
    assert printed(project, "t.xlsx", workbook(S=[["A", "B"], ["a", marked]]))[1] == ["a", "10¹"]


@pytest.mark.parametrize(
    "hide",
    [
        lambda sheet: set_on(sheet.column_dimensions["C"], hidden=True),
        lambda sheet: set_on(sheet.column_dimensions["C"], width=0.1),
        lambda sheet: sheet.column_dimensions.group("C", "C", hidden=True),
        lambda sheet: [set_on(cell, number_format=";;;") for cell in sheet["C"]],
    ],
)
def test_a_hidden_column_is_left_out(project, hide):
    assert printed(project, "t.xlsx", loot(hide)) == [
        ["d3", "Find", "Cost"], ["1", "Ring", "5"], ["2", "Map", "7"], ["3", "Key", "9"],
    ]  # fmt: skip


def test_a_run_of_hidden_columns_is_left_out_with_its_faults(project):
    def hide(sheet):
        sheet["C2"], sheet["D3"] = "#NAME?", "=A1"
        sheet.column_dimensions.group("C", "D", hidden=True)

    assert printed(project, "t.xlsx", loot(hide))[:2] == [["d3", "Find"], ["1", "Ring"]]


def test_a_hidden_cell_is_empty(project):
    hidden = loot(lambda sheet: set_on(sheet["C3"], number_format=";;;"))
    assert printed(project, "t.xlsx", hidden)[2] == ["2", "Map", "", "7"]


@pytest.mark.parametrize("declared", [None, "roll: d3"])
@pytest.mark.parametrize(
    "hide",
    [
        lambda sheet: set_on(sheet.row_dimensions[3], hidden=True),
        lambda sheet: set_on(sheet.row_dimensions[3], height=0.75),
        lambda sheet: sheet.row_dimensions.group(3, 3, hidden=True),
        lambda sheet: [set_on(cell, number_format=";;;") for cell in sheet[3]],
    ],
)
def test_a_hidden_row_stops_the_build_and_is_not_quoted(project, hide, declared):
    error = refusal(project, "t.xlsx", loot(hide), declared)
    assert "t.xlsx:3:1: error: row 3 is hidden" in error
    assert "Fake" not in error


def test_a_hidden_row_with_nothing_in_it_is_harmless(project):
    hidden = loot(lambda sheet: set_on(sheet.row_dimensions[9], hidden=True))
    assert len(printed(project, "t.xlsx", hidden)) == 4


def test_a_hidden_first_column_does_not_hand_the_keys_to_the_second(project):
    hidden = loot(lambda sheet: set_on(sheet.column_dimensions["A"], hidden=True))
    assert "column A is hidden" in refusal(project, "t.xlsx", hidden)


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_a_hidden_worksheet_is_not_read_even_by_name(project, state):
    book = workbook(lambda b: set_on(b["Loot"], sheet_state=state), A=[["A"], ["a"]], Loot=LOOT)
    assert printed(project, "t.xlsx", book) == [["A"], ["a"]]
    assert "`Loot` is hidden" in refusal(project, "t.xlsx", book, "sheet: loot")


def conditionally(**style):
    rule = Rule("expression", formula=["$A3=2"], dxf=DifferentialStyle(**style))
    return lambda sheet: sheet.conditional_formatting.add("C3", rule)


@pytest.mark.parametrize(
    "hide",
    [
        lambda sheet: set_on(sheet["C3"], font=Font(color="FFFFFF")),
        lambda sheet: set_on(sheet["C3"], font=Font(color=Color(theme=0))),
        lambda sheet: set_on(sheet["C3"], fill=PatternFill("solid", "000000")),
        lambda sheet: set_on(sheet["C3"], number_format="[White]@"),
        lambda sheet: set_on(sheet["C3"], font=Font(strike=True)),
        lambda sheet: set_on(
            sheet["C3"], value=CellRichText("Old ", TextBlock(InlineFont(color="FFFFFF"), "Fake"))
        ),
        conditionally(font=Font(color="FFFFFF")),
        conditionally(numFmt=NumberFormat(200, ";;;")),
    ],
)
def test_text_that_its_style_hides_or_cancels_stops_the_build(project, hide):
    error = refusal(project, "t.xlsx", loot(hide))
    assert "cell C3" in error
    assert "Fake" not in error


def test_conditional_formatting_is_limited(project, monkeypatch):
    monkeypatch.setattr("rulewright.sources.xlsx_sheet.MAX_RULES_TIMES_CELLS", 10)
    bold = loot(conditionally(font=Font(bold=True)))
    assert "too much conditional formatting" in refusal(project, "t.xlsx", bold)


def test_styles_that_hide_nothing_are_ignored(project):
    def decorate(sheet):
        sheet.add_table(Table(displayName="Loot", ref="A1:D4"))
        set_on(sheet["B1"], font=Font(color="FFFFFF"))
        set_on(sheet["B2"], font=Font(color="FFFFFF"), fill=PatternFill("solid", "203060"))
        conditionally(font=Font(color="FFFFFF"), fill=PatternFill(bgColor="C00000"))(sheet)

    assert printed(project, "t.xlsx", loot(decorate)) == [list(map(str, row)) for row in LOOT]


@pytest.mark.parametrize(
    "lines",
    [
        ["Rumour", "The king is dead, they say", "The well is dry, and deep"],
        ["Rumour", "Wolves", "The well is dry; so is the river", "Ghosts, perhaps"],
        ["Rumour", "Wolves, probably.", "Ghosts, or worse."],
    ],
)
def test_one_column_of_sentences_keeps_its_punctuation(project, lines):
    assert printed(project, "t.csv", "\n".join(lines)) == [[line] for line in lines]


@pytest.mark.parametrize("rows", [["Smith, Jo", "Reed, Al"], ["1,000 gp", "2,500 gp"]])
def test_a_title_or_one_column_is_asked_about_and_both_answers_work(project, rows):
    error = refusal(project, "t.csv", "\n".join(["Top", *rows]))
    assert "t.csv:2:1: error: is this line a row of headings" in error
    quoted = "\n".join(["Top", *(f'"{row}"' for row in rows)])
    assert printed(project, "t.csv", quoted) == [["Top"], *([row] for row in rows)]
    assert len(printed(project, "t.csv", "\n".join(["Top,", *rows]))[0]) == 2


@pytest.mark.parametrize(
    ("text", "declared"),
    [
        ("Shop\nItem,Use\nRope,Climbing", None),
        ("Shop\n\nItem, Use\nRope, Climbing", None),
        ("Shop\nItem, Use\nRope, 5", None),
        ("Shop\nItem, Use\nRope, Climbing", "columns: {item: text, use: text}"),
    ],
)
def test_a_typed_title_is_still_a_title(project, text, declared):
    assert printed(project, "t.csv", text, declared)[0] == ["Item", "Use"]


@pytest.mark.parametrize("declared", [None, "columns: {cost: number, weight: number}"])
@pytest.mark.parametrize("units", [",gp,lb", ",(gp),(lb)", "-,[gp],[lb]", "Unit,gp,lb"])
def test_a_row_of_units_joins_the_headings(project, units, declared):
    assert printed(project, "t.csv", f"Item,Cost,Weight\n{units}\nSword,10,3", declared) == [
        ["Item", "Cost (gp)", "Weight (lb)"],
        ["Sword", "10", "3"],
    ]


@pytest.mark.parametrize("first", ["Stick,free,light", ",Torch,free", ",—,—", ",1,2"])
def test_a_first_row_is_not_taken_for_units(project, first):
    table = printed(project, "t.csv", f"Kind,Item,Cost\n{first}\nArms,Sword,10")
    assert table[:2] == [["Kind", "Item", "Cost"], first.split(",")]


def test_a_declared_column_that_is_hidden_is_said_to_be(project):
    hidden = loot(lambda sheet: set_on(sheet.column_dimensions["D"], hidden=True))
    error = refusal(project, "t.xlsx", hidden, "columns: {cost: number}")
    assert "has no column `cost`, or hides it" in error


def test_a_row_of_totals_prints_but_is_not_added_up_again(project):
    kit = "Item,Cost\nRope,1\nAxe,5\nTotal,6"
    assert printed(project, "t.csv", kit, "columns: {cost: number}")[-1] == ["Total", "6"]
    outcome = project.run("odds", "--book", "game", "sum(t[item].cost for item in t)")
    assert (outcome.status, outcome.out) == (1, "")
    assert "would count its row `Total`" in outcome.err
