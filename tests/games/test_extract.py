import pytest

from tests.games.extract import find_figures, find_tables


def test_pipe_tables_that_touch_are_told_apart():
    text = "Intro\n| A | B |\n|---|---|\n| 1 | 2 |\n| C |\n|:-:|\n| 3 |\n| 4 |\nAfter"
    assert find_tables(text) == [[["A", "B"], ["1", "2"]], [["C"], ["3"], ["4"]]]


def test_a_tab_table_keeps_its_empty_cells_and_commas():
    assert find_tables("A\tB\tC\n1\t\t5, 15") == [[["A", "B", "C"], ["1", "", "5, 15"]]]


def test_a_comma_table_is_told_from_sentences():
    text = "Step, Dice left\n1st, All\nAfter that, count down until none is left.\n\nRed, blue"
    assert find_tables(text) == [[["Step", "Dice left"], ["1st", "All"]]]


def test_a_pattern_must_match_exactly_once():
    assert find_figures("roll 2d6 for 3 turns", r"(\d+d\d+) for (\d+)") == ["2d6", "3"]
    with pytest.raises(ValueError, match="2 times"):
        find_figures("roll 2d6 or 3d6", r"(\d+d\d+)")
