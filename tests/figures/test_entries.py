import pytest

from rulewright.project.figure_options import EntriesOptions


def lines(entry):
    return [" ".join("".join(p.itertext()).split()) for p in entry.findall("p")]


def test_an_entry_runs_its_facts_in_and_skips_empty_ones(press):
    goblin, wolf = press.entries("monsters", subtitle=["kind", "level"])
    assert lines(goblin) == [
        "Goblin Humanoid, Level 1",
        "AC 6 Attacks Spear or sling",
        "It fights at −1 in daylight.",
    ]
    assert lines(wolf)[1] == "AC 7"


def test_a_stat_block_sets_short_figures_in_a_strip(press):
    (wolf,) = press.entries("monsters", style="stat-block", rows="wolf", subtitle="kind")
    assert [[cell.text for cell in row] for row in wolf.iter("tr")] == [["Level", "AC"], ["2", "7"]]


def test_several_paragraphs_are_headed(press):
    goblin, _ = press.entries("monsters", text=["attacks", "description"])
    assert lines(goblin)[2] == "Attacks. Spear or sling"


@pytest.mark.parametrize("style", ["entry", "stat-block"])
@pytest.mark.parametrize("options", [{}, {"text": []}, {"subtitle": "ac", "text": "ac"}])
def test_no_cell_is_lost(press, style, options):
    printed = "".join(press.entries("monsters", style=style, **options)[0].itertext())
    for words in "Goblin", "Humanoid", "6", "Spear or sling", "It fights at −1 in daylight.":
        assert printed.count(words) == 1


def test_names_go_to_the_index_with_ids_of_their_own(press_for):
    press = press_for("tables: {a: {keyed: false, columns: [A, B], rows: [[Orc, x], [Orc, y]]}}")
    figure = press.figures.entries("a", EntriesOptions(index=True), id="list")
    assert [term.text for term in figure.terms] == ["Orc", "Orc"]
    assert [figure.html.count(f' id="{term.id}"') for term in figure.terms] == [1, 1]
