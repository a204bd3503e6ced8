from fractions import Fraction
from importlib import import_module

import pytest

from rulewright.diagnostics import BookError
from rulewright.pictures.assets import replace_asset_urls
from rulewright.project.figure_options import TableOptions


def text(element):
    return "".join(element.itertext())


def texts(figure, part="tbody"):
    return [[text(cell) for cell in row] for row in figure.find(f".//{part}")]


def steps(figure):
    return [
        [int(cell.get("class").partition("shade-")[2][:1] or 0) for cell in row.findall("td")]
        for row in figure.find(".//tbody")
    ]


def test_a_table_prints_its_title_headings_cells_and_notes(press):
    figure = press.table("gear", note="Six is {{ 2 * 3 }}.")
    assert text(figure.find(".//caption")) == "Gear"
    assert texts(figure, "thead") == [["Item", "Cost", "Weight"]]
    assert texts(figure) == [
        ["Dagger", "3 gp", "0.5"],
        ["Plate and <shield>", "1,200 gp", "12.25"],
        ["Rope", "15 gp", "—"],
    ]
    assert [cell.get("scope") for cell in figure.findall(".//tbody//th")] == ["row"] * 3
    assert [text(p) for p in figure.findall(".//p")] == ["Prices are for towns.", "Six is 6."]
    assert figure.find(".//tbody/tr[3]").get("data-at") == "tables/game/rules.yaml:12"


def test_title_and_notes_can_be_left_out(press):
    figure = press.table("gear", title=False, notes=False)
    assert figure.find(".//caption") is None
    assert figure.find(".//p") is None


def test_a_group_spans_its_columns(press):
    groups, labels = press.table("turning").find(".//thead")
    assert [(text(cell), cell.get("colspan")) for cell in groups] == [
        ("", None),
        ("Undead HD", "3"),
    ]
    assert [text(cell) for cell in labels] == ["Level", "1", "2", "3+"]


def test_a_sole_column_of_an_axis_has_one_heading(press):
    assert texts(press.table("hit", columns=7), "thead") == [["Pool", "AC 7"]]


def test_the_legend_explains_only_the_symbols_that_appear(press):
    assert text(press.table("turning").find(".//p")).split() == (
        ["T", "Turned", "D", "Destroyed", "—", "No", "attempt"]
    )
    assert text(press.table("turning", rows="3-4").find(".//p")).split() == ["T", "Turned"]


def test_a_mark_after_a_cell_keeps_its_legend(press_for):
    press = press_for("tables: {a: {symbols: {†: Two hands}, columns: [A, B], rows: [[Axe†, x]]}}")
    assert "Two hands" in text(press.table("a").find(".//p"))


def test_folding_reads_down_then_across(press):
    assert texts(press.table("reaction", fold=2)) == [
        ["2", "Attacks", "9-11", "Curious"],
        ["3-5", "Hostile", "12+", "Friendly"],
        ["6-8", "Wary", "", ""],
    ]


@pytest.mark.parametrize("fold", range(1, 11))
def test_no_fold_loses_a_row_or_leaves_an_empty_part(press, fold):
    rows = texts(press.table("hit", columns=9, fold=fold))
    keys = [row[place] for place in range(0, len(rows[0]), 2) for row in rows]
    assert [key for key in keys if key] == [str(pool) for pool in range(1, 13)]
    assert all(rows[0])


def test_bare_percentages_put_the_unit_in_the_title(press):
    figure = press.table("hit", bare=True, rows=[1, 8], columns=[9, 7])
    assert text(figure.find(".//caption")) == "Chance to hit,\xa0%"
    assert texts(figure) == [["1", "50", "—"], ["8", ">99", "92"]]


def test_with_other_numbers_the_unit_goes_in_the_headings(press):
    figure = press.table("mixed", bare=True)
    assert text(figure.find(".//caption")) == "Pools"
    assert texts(figure, "thead") == [["Pool", "Average", "Any,\xa0%", "None,\xa0%"]]


def test_the_unit_is_never_lost_with_the_title(press):
    assert "%" in text(press.table("hit", bare=True, title=False))


def test_shading_follows_the_values_through_a_transpose(press):
    options = {"rows": "1-3", "columns": [9, 7], "shade": True}
    assert steps(press.table("hit", **options)) == [[3, 0], [4, 0], [5, 2]]
    assert steps(press.table("hit", transpose=True, **options)) == [[3, 4, 5], [0, 0, 2]]


def test_a_step_starts_at_the_exact_value(press):
    figure = press.table("hit", rows="1-3", columns=[9, 8], shade=["50%", 0.875])
    assert steps(figure) == [[2, 0], [2, 0], [4, 2]]


def test_only_chances_are_shaded_where_there_are_any(press):
    assert [row[0] for row in steps(press.table("mixed", shade=True))] == [0, 0, 0]


def test_one_long_heading_leaves_the_other_columns_equally_wide(press_for):
    press = press_for("tables: {a: {columns: [Level, Cantrip, 1, 5], rows: [[Dice, 1, 2, 10]]}}")
    _, long, one_digit, two_digits = (th.get("style") for th in press.table("a").find(".//tr"))
    assert one_digit == two_digits != long


def test_two_row_axes_become_grouped_columns(press_for):
    press = press_for("derived: {a: {rows: {who: [elf, orc], level: 1..2}, columns: {n: level}}}")
    assert press.table("a")[0].get("data-keys") == "2"
    rows = press.table("a").find(".//tbody")
    assert [row.get("class") for row in rows] == [None, None, "opens-block", None]
    figure = press.table("a", transpose=True)
    assert texts(figure, "thead") == [["", "elf", "orc"], ["Level", "1", "2", "1", "2"]]
    assert texts(figure) == [["N", "1", "2", "1", "2"]]


@pytest.mark.parametrize("keys", [["3", "4-7", "8+"], ["Easy", "Hard", "Grim"]])
def test_rows_join_on_the_heading_that_is_printed(press_for, keys):
    rows = [[key, str(number)] for number, key in enumerate(keys, 2)]
    kind = "text" if keys[0].isalpha() else "range"
    press = press_for(
        f"tables: {{a: {{columns: {{score: {kind}, dice: number}}, rows: {rows}}}}}\n"
        "derived: {b: {rows: {dice: a.dice}, columns: {twice: 2 * dice}}}"
    )
    expected = [[key, number, str(2 * int(number))] for key, number in rows]
    assert texts(press.table("a", join="b")) == expected


def test_a_heading_with_a_unit_joins_on_its_number(press_for):
    press = press_for(
        "tables: {a: {columns: {pool: range, x: text}, rows: [[1-2, few]]}}\n"
        "derived: {b: {rows: {n: {values: 1..2, format: dice}}, columns: {twice: 2 * n}}}"
    )
    assert texts(press.table("b", join="a")) == [["1d", "2", "few"], ["2d", "4", "few"]]


def test_an_axis_is_not_called_a_percentage(press_for):
    odds = "{label: Level, over: {level: 1..2}, formula: chance(d4 <= level)}"
    press = press_for(f"derived: {{a: {{rows: {{n: [1]}}, columns: {{dice: n, odds: {odds}}}}}}}")
    assert texts(press.table("a", bare=True), "thead")[0] == ["", "Level (figures in %)"]


def test_faces_are_drawn(press):
    dice = press.table("faces", faces="4+").findall(".//svg")
    assert [die.get("aria-label") for die in dice] == list("123456")
    assert [die.get("class").split()[1] for die in dice] == ["hollow"] * 3 + ["filled"] * 3


@pytest.mark.parametrize("options", [{}, {"fold": 2}, {"transpose": True}])
def test_a_roll_table_carries_the_odds_of_each_result(press, options):
    figure = press.table("reaction", **options)
    assert figure[0].get("data-roll") == "2d6"
    odds = {
        int(result): (text(key), Fraction(chance).limit_denominator(36))
        for key in figure.findall(".//*[@data-results]")
        for result, chance in (pair.split(":") for pair in key.get("data-results").split())
    }
    assert {n: chance * 36 for n, (_, chance) in odds.items()} == {
        n: 6 - abs(n - 7) for n in range(2, 13)
    }
    assert (odds[5][0], odds[6][0], odds[12][0]) == ("3-5", "6-8", "12+")


def test_part_of_a_roll_table_cannot_be_rolled(press):
    assert press.table("reaction", rows="2-8")[0].get("data-roll") is None


@pytest.mark.parametrize(
    ("name", "options", "said"),
    [
        ("gear", {"shaed": True}, "did you mean `shade`?"),
        ("gear", {"rows": "Daggers"}, "did you mean `Dagger`?"),
        ("gear", {"columns": ["cots"]}, "did you mean `cost`?"),
        ("gear", {"columns": []}, "nothing of `gear` is left"),
        ("gear", {"fold": 0}, "`fold`"),
        ("gear", {"faces": True}, "not faces of a die"),
        ("gear", {"join": "facse"}, "did you mean `faces`?"),
        ("gear", {"join": "faces"}, "no row in common"),
        ("hit", {"shade": [50]}, "write `50%`"),
        ("hit", {"shade": "dark"}, "`shade` cannot be `dark`"),
        ("reaction", {"shade": True}, "no numbers to shade"),
        ("gaer", {}, "did you mean `gear`?"),
    ],
)
def test_a_wrong_option_is_reported_at_the_call(press, name, options, said):
    with pytest.raises(BookError) as error:
        press.table(name, **options)
    assert str(error.value).startswith("content/game/a.md:7:3: error:")
    assert said in str(error.value)


@pytest.mark.parametrize(
    ("language", "cells", "anchors"),
    [
        ("en", ["0.5", "1,200", "12.25", "−3"], ["0", "1,200", "12", "−3"]),
        ("en", ["5", "120", "17", "+3"], ["5", "120", "17", "+3"]),
        ("de", ["0,5", "1.200", "12,25", "7"], ["0", "1.200", "12", "7"]),
    ],
)
def test_numbers_line_up_on_the_printed_page(press_for, language, cells, anchors):
    import_module("rulewright.typeset.galley")  # It shows WeasyPrint where Pango is.
    import weasyprint

    rows = [[f"row {n}", cell] for n, cell in enumerate(cells)]
    rules = f"tables: {{a: {{columns: {{name: text, n: number}}, rows: {rows}}}}}"
    press = press_for(rules, f"language: {language}")
    files = press.context.book.files
    css = replace_asset_urls(
        press.context.theme.stylesheet(), lambda path: files.holder(path).locate(path).as_uri()
    )
    html = f"<style>{css}</style>" + str(press.figures.table("a", TableOptions()).html)
    page = weasyprint.HTML(string=html).render().pages[0]._page_box
    boxes = {getattr(box, "text", None): box for box in page.descendants()}
    metrics = press.figures._metrics
    places = [
        boxes[cell].position_x + boxes[cell].width * metrics.width(anchor) / metrics.width(cell)
        for cell, anchor in zip(cells, anchors, strict=True)
    ]
    assert max(places) - min(places) < 0.4


def test_a_rule_parts_one_group_of_columns_from_the_next(press_for):
    rules = "derived: {sums: {rows: {a: 1..2}, columns: {b: 1..2, c: 1..3}, cell: a + b + c}}"
    rows = press_for(rules).table("sums").findall(".//tr")
    ruled = [[n for n, c in enumerate(row) if "opens-group" in c.get("class", "")] for row in rows]
    assert ruled == [[2], [4], [4], [4]]


def cells_with(figure, name):
    """The row and the place among its `td` cells of each cell that has a class."""
    return {
        (r, c)
        for r, row in enumerate(figure.find(".//tbody"))
        for c, cell in enumerate(row.findall("td"))
        if name in cell.get("class", "").split()
    }


NEAR_EVEN = """
derived:
  odds:
    rows: {bonus: [0, 1, 500]}
    columns: {target: [1, 502, 1001]}
    cell: chance(d1000 + bonus >= target)
"""


def test_the_staircase_follows_exact_chances_and_not_printed_ones(press_for):
    press = press_for(NEAR_EVEN)
    figure = press.table("odds", shade=True)
    assert [row[2] for row in texts(figure)] == ["50%", "50%", ">99%"]
    assert cells_with(figure, "odds-on") == {(0, 0), (1, 0), (1, 1), (2, 0), (2, 1), (2, 2)}
    assert cells_with(figure, "stair-top") == {(1, 1), (2, 2)}
    assert cells_with(figure, "stair-start") == {(0, 1), (1, 2)}
    assert cells_with(figure, "odds-impossible") == {(0, 2)}
    assert cells_with(figure, "odds-certain") == {(0, 0), (1, 0), (2, 0)}
    assert "Even odds" in text(figure)

    turned = press.table("odds", shade=True, transpose=True)
    assert cells_with(turned, "stair-top") == {(1, 0), (2, 1)}
    assert cells_with(press.table("odds", shade=True, fold=2), "stair-top") == {(1, 1), (0, 5)}
    for options in {"even_odds": False}, {"columns": 1}:
        assert "Even odds" not in text(press.table("odds", shade=True, **options))


def test_a_mark_names_its_cell_by_its_keys_however_the_table_is_turned(press):
    marks = [{"row": 3, "column": 7}, {"row": 1}]
    figure = press.table("hit", rows="1-4", columns=[9, 7], mark=marks)
    assert cells_with(figure, "marked-cell") == {(2, 1)}
    assert cells_with(figure, "marked-line") == {(0, 0), (0, 1)}
    assert len(figure.findall(".//*[@aria-description='marked']")) == 4
    turned = press.table("hit", rows="1-4", columns=[9, 7], mark=marks[0], transpose=True)
    assert cells_with(turned, "marked-cell") == {(1, 2)}
    for mark, message in ({"row": 40}, "no row `40`"), ({"column": "pool"}, "row headings"):
        with pytest.raises(BookError, match=message):
            press.table("hit", mark=mark)
