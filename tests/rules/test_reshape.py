from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulewright.diagnostics import BookError, Text
from rulewright.rules.cells import range_cell
from rulewright.rules.grid import Cell, Column, Grid
from rulewright.rules.ranges import parse_band
from rulewright.rules.reshape import join, rename, select_columns, select_rows, transpose


def grid(name, headings, *rows, group=""):
    key, *labels = headings.split()
    columns = (Column(key.lower(), key), *(Column(h.lower(), h, group=group) for h in labels))

    def cell(text):
        return range_cell(text, band) if (band := parse_band(text)) else Cell(text, text)

    return Grid(name, name.title(), columns, tuple(tuple(map(cell, row.split())) for row in rows))


def printed(table):
    head = [f"{column.group}/{column.label}".strip("/") for column in table.columns]
    return [head, *([cell.text for cell in row] for row in table.rows)]


def names(*words):
    return [Text(word) for word in words]


ATTACK = grid("attack", "Level Dice", "1-2 a", "3-4 b", "5+ c")
SAVES = grid("saves", "Level Death Wands", "1-3 p x", "4-6 q y")


def test_a_range_keeps_every_row_it_touches_and_names_set_the_order():
    assert printed(select_rows(ATTACK, names("2-3")))[1:] == [["1-2", "a"], ["3-4", "b"]]
    assert printed(select_rows(ATTACK, names("9", "1", "2")))[1:] == [["5+", "c"], ["1-2", "a"]]


def test_the_row_headings_always_stay():
    assert printed(select_columns(SAVES, names("WANDS", "level")))[:2] == [
        ["Level", "Wands"],
        ["1-3", "x"],
    ]


def test_every_unknown_name_is_reported():
    with pytest.raises(BookError) as error:
        select_columns(SAVES, names("wand", "deaht"))
    assert [d.hint for d in error.value.diagnostics] == [
        "did you mean `wands`?",
        "did you mean `death`?",
    ]


def test_columns_and_groups_can_be_relabelled():
    table = grid("t", "Pool 9 8", "1 a b", group="AC")
    headings = {Text("ac"): "Armour", Text("pool"): "Dice"}
    assert printed(rename(table, headings))[0] == ["Dice", "Armour/9", "Armour/8"]


def test_transposing_swaps_the_axes_with_their_names():
    table = grid("t", "Pool 9 8", "1 a b", "2 c d", group="AC")
    assert printed(transpose(table)) == [
        ["AC", "Pool/1", "Pool/2"],
        ["9", "a", "c"],
        ["8", "b", "d"],
    ]
    assert printed(transpose(transpose(table))) == printed(table)
    assert printed(transpose(ATTACK)) == [["Level", "1-2", "3-4", "5+"], ["Dice", "a", "b", "c"]]


def test_different_bands_split_to_suit_both():
    assert printed(join([ATTACK, SAVES])) == [
        ["Level", "Dice", "Death", "Wands"],
        ["1-2", "a", "p", "x"],
        ["3", "b", "p", "x"],
        ["4", "b", "q", "y"],
        ["5-6", "c", "q", "y"],
        ["7+", "c", "", ""],
    ]


@pytest.mark.parametrize(
    ("one", "other", "keys"),
    [
        ("<1 1 2+", "<1 1–3 4+", ["<1", "1", "2–3", "4+"]),
        ("½ 1 2", "1 2", ["½", "1", "2"]),
        ("9 8 7", "9-8 7-6", ["9", "8", "7", "6"]),
        ("01-50 51-00", "01-50 51-00", ["01-50", "51-00"]),
        ("1-2 3-4", "1-4", ["1-2", "3-4"]),
        ("≤3 4+", "≤5 6+", ["≤3", "4–5", "6+"]),
    ],
)
def test_joined_keys(one, other, keys):
    tables = [
        grid(n, "K V", *(f"{k} x" for k in ks.split())) for n, ks in (("a", one), ("b", other))
    ]
    assert [row[0] for row in printed(join(tables))[1:]] == keys


def test_a_shared_heading_gives_way_to_the_titles():
    thief = grid("thief", "Level Dice", "1-4 z")
    assert printed(join([ATTACK, thief]))[0] == ["Level", "Attack", "Thief"]
    both = join([SAVES, grid("elf", "Level Death Wands", "1 r s")])
    assert printed(both)[0][1:] == ["Saves/Death", "Saves/Wands", "Elf/Death", "Elf/Wands"]


def test_names_join_in_any_case_and_no_row_is_lost():
    joined = join(
        [grid("a", "Item Cost", "Axe 4", "Bow 9"), grid("b", "Item Die", "Net -", "AXE x")]
    )
    assert printed(joined)[1:] == [["Axe", "4", "x"], ["Bow", "9", ""], ["Net", "", "-"]]


@pytest.mark.parametrize("rows", [("Axe a", "Axe b"), ("1-3 a", "3-4 b")])
def test_an_ambiguous_key_cannot_be_joined(rows):
    with pytest.raises(BookError, match="cannot be joined"):
        join([grid("a", "K V", *rows), ATTACK])


@given(st.lists(st.sets(st.integers(2, 20), min_size=1), min_size=2, max_size=3))
def test_a_joined_table_says_what_its_parts_say(cuts):
    def banded(number, ends):
        ends = [0, *sorted(ends)]
        rows = (f"{ends[i - 1] + 1}-{ends[i]} row{i}" for i in range(1, len(ends)))
        return grid(f"t{number}", "K V", *rows)

    def look_up(table, key):
        return [[c.text for c in row[1:]] for row in table.rows if key in parse_band(row[0].text)]

    parts = [banded(number, ends) for number, ends in enumerate(cuts)]
    joined = join(parts)
    for key in map(Fraction, range(23)):
        expected = [(look_up(part, key) or [[""]])[0][0] for part in parts]
        assert look_up(joined, key) == ([expected] if any(expected) else [])
