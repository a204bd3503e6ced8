import pytest

from rulewright.diagnostics import Report
from rulewright.importers.compare import compare_with_document
from tests.rules.loading import load

# The book joins two tables, turns two on their side, and merges rows into bands.
BOOK = """
tables:
  attack_dice:
    columns: {level: range, fighter: bonus, mage: bonus}
    rows: [[1-2, +1, 0], [3-4, +2, 0], [5-6, +3, +1]]
  thief_dice:
    columns: {level: range, dice: bonus}
    rows: [[1-2, +1], [3-4, +2], [5-6, +3]]
  saves:
    columns: {class: text, death: number, wands: number, breath: number}
    rows: [[Fighter, 3, 4, 4], [Mage, 4, 5, 6]]
  turning:
    matrix: {rows: level, columns: hd}
    symbols: {T: Turned}
    columns: [Level, 1, 2+]
    rows: [[1, 2, —], [2-3, T, 1]]
  wounds:
    columns: [d6, Place]
    rows: [[1-4, Leg], [5, Head], [6, You bleed 1 hp a round]]
  ours:
    columns: [Herb, Use]
    rows: [[Sage, Tea]]
"""
SOURCE = """
Thief Dice
| Levels | Thief Dice |
|---|---|
| 1–2 | +1 |
| 3–4 | +2 |
| 5–6 | +3 |
Fighter
| Levels | Attack Dice |
|---|---|
| 1–2 | +1 |
| 3–4 | +2 |
| 5–6 | +3 |
Mage
| Levels | Attack Dice |
|---|---|
| 1–4 | +0 |
| 5–6 | +1 die |
Fighter Saves
Save\tNeeded
Death / Poison\t3
Wands\t4
Breath Attacks\t4
Mage Saves
Save\tNeeded
Death / Poison\t4
Wands\t5
Breath Attacks\t6

Cleric Level, HD1, HD2+
1, 2, -
2, T, 1
3, T, 1

d6\tPlace
1-4\tleg
5\tHead
6\tYou bleed 1 hp a round
"""


def compared(project, book=BOOK, source=SOURCE):
    report = Report()
    path = project.write("source.txt", source)
    return compare_with_document(load(project, book), path, report), report


def test_a_faithful_book_has_no_differences(project):
    result, report = compared(project)
    assert not list(report)
    assert (result.matched, result.tables, result.cells) == (7, 7, 23)
    assert result.not_in_source == ("ours",)


@pytest.mark.parametrize(
    ("right", "wrong", "place"),
    [
        ("[3-4, +2, 0]", "[3-4, +3, 0]", ("attack_dice", "3-4", "Fighter", "+3", "+2")),
        ("[3-4, +2]", "[3-4, +1]", ("thief_dice", "3-4", "Dice", "+1", "+2")),
        ("[1-2, +1, 0]", "[1-2, +1, +1]", ("attack_dice", "1-2", "Mage", "+1", "+0")),
        ("[Mage, 4, 5, 6]", "[Mage, 4, 4, 6]", ("saves", "Mage", "Wands", "4", "5")),
        ("[1, 2, —]", "[1, 2, 6]", ("turning", "1", "HD 2+", "6", "-")),
        ("[5, Head]", "[5, Hand]", ("wounds", "5", "Place", "Hand", "Head")),
        ("[2-3, T, 1]", "[2, T, 1]", ("turning", "3", "", None, "3")),
    ],
)
def test_one_changed_cell_is_found(project, right, wrong, place):
    result, report = compared(project, BOOK.replace(right, wrong))
    assert [(d.table, d.row, d.column, d.book, d.source) for d in result.differences] == [place]
    assert len(report.errors) == 1


def test_a_difference_points_at_both_files(project):
    (fault,) = compared(project, BOOK.replace("[5-6, +3]", "[5-6, +4]"))[1]
    assert str(fault.span) == "tables/game/rules.yaml:7:40"
    assert fault.message.endswith("source.txt:6")


def test_other_words_for_the_same_figures_only_warn(project):
    _, report = compared(project, BOOK.replace("You bleed 1 hp a round", "Lose 1 hp each round"))
    assert (len(report.errors), len(report.warnings)) == (0, 1)
    assert compared(project, BOOK.replace("bleed 1", "bleed 2"))[1].errors


def test_a_bands_list_of_figures_may_be_one_row_each(project):
    book = "tables: {lift: {columns: {str: range, lift: number}, rows: [[1, 5], [2, 15], [3, 30]]}}"
    source = "STR\tLift\n1-2\t5, 15\n3\t30\n"
    assert not list(compared(project, book, source)[1])
    (difference,) = compared(project, book.replace("15", "16"), source)[0].differences
    assert (difference.row, difference.source) == ("2", "15")


def test_what_has_no_match_is_said(project):
    other = "\nCoin\tWorth\nGold\t10\nSilver\t1\n"
    _, report = compared(project, source=SOURCE.replace("d6\tPlace", "d6\tPlace\tScar") + other)
    assert [(fault.span.line, fault.message) for fault in report] == [
        (34, "no column of the book matches `Scar`"),
        (39, "no table of the book matches this one"),
    ]
    assert "nothing was compared" in compared(project, source=other)[1].errors[0].message
