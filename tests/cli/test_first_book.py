"""What someone types in their first hour: it works, or one message leads to the fix."""

import json
import re

import pytest

from rulewright.diagnostics import Text
from rulewright.project.manifest import Manifest
from rulewright.project.paper import parse_paper
from rulewright.sources.schema import validate
from rulewright.sources.yaml_text import parse_yaml
from tests.support import picture

BOOK, RULES, CHAPTER = "content/g/book.yaml", "tables/g/rules.yaml", "content/g/rules.md"
GEAR = """
    options: {pack: 6}
    tables:
      gear:
        columns: {item: text, damage: dice}
        rows: [[Harpoon, 1W8+1], [Knife, k4]]
        notes: A harpoon deals {{ gear["Harpoon"].damage }}.
      tides:
        roll: 2W6
        chance: true
        columns: [2W6, Water]
        rows: [[2-7, Low], [8-12, High]]
      prices:
        columns: [Item, Cost]
        rows: [[Rope, 2], [Net, 5]]
"""


@pytest.fixture
def game(project):
    project.write(BOOK, "title: G")
    project.write(RULES, GEAR)
    project.write(CHAPTER, "# Rules\n\nText.")
    return project


def site(game, *words):
    game.build("--only", "web", *words)
    return (game.root / "build/g/web/index.html").read_text()


def table(game, name):
    outcome = game.run("table", "g", name, "--json")
    assert outcome.status == 0, outcome.err
    return json.loads(outcome.out)


@pytest.mark.parametrize(
    ("path", "typed", "hint"),
    [
        (BOOK, "title: G\npaper: a4", "`outputs: {handbook: {paper: …}}`"),
        (BOOK, "title: G\ncolour: red", "did you mean `colours`?"),
        (BOOK, "title: G\noutputs: [handbook]", "`handbook: {}`"),
        (BOOK, "title: G\noutputs: {handbook: a4}", "`{paper: a4}`"),
        (BOOK, "title: G\noutputs: {zine: {pages:8}}", "a space after the colon"),
        (BOOK, "title: G\noutputs:\n  handbook:\n    paper:a4", "a space after the colon"),
        (BOOK, "title: G\nchapters:\n  -rules.md", "a space after each `-`"),
        (BOOK, "title: G\ncover: art.png", "`cover: {art: art.png}`"),
        (BOOK, 'title: G\ncredits: {{ value("pack") }} things', "in quotes"),
        (CHAPTER, '{{ gear["Knife"].damage }}', """value('gear["Knife"].damage')"""),
        (CHAPTER, '{{ mean("gear["Knife"].damage") }}', """mean('gear["Knife"].damage')"""),
        (CHAPTER, '{{ mean("d6") | decimal 1 }}', 'format="decimal 1"'),
        (CHAPTER, '{% table("gear") %}', '`{{ table("gear") }}`'),
        (CHAPTER, '{{ table("gear", shade=yes) }}', "`shade=true`"),
        (CHAPTER, '{{ chart("2d6", kind=lines) }}', '`kind="lines"`'),
        (CHAPTER, "{% if pack > 3 %}Heavy{% endif %}", "`if holds('pack > 3')`"),
        (CHAPTER, "{{ table(gear) }}", '`"gear"`'),
        (CHAPTER, "{{ pack }}", '`{{ value("pack") }}`'),
        (CHAPTER, "{{ chance(2d6 >= 8) }}", '`chance("2d6 >= 8")`'),
        (CHAPTER, '{{ table("gear", shade: true) }}', "`shade=…`"),
        (CHAPTER, '{{ mean("gear[Knife].damage") }}', '`"Knife"`'),
        (CHAPTER, '{{ mean("2W6") }}', "spells dice with `d`"),
        (CHAPTER, '{{ mean("W6") }}', "`d6`"),
        (
            "tables/g/more.yaml",
            "derived: {twice: {rows: {item: prices}, cell: '2 * prices[item].cost'}}",
            "give its column a type",
        ),
    ],
)
def test_a_slip_makes_one_error_whose_hint_is_the_fix(game, path, typed, hint):
    game.write(path, typed)
    outcome = game.run("check")
    assert (outcome.status, outcome.err.count("error:")) == (1, 1), outcome.err
    assert hint in outcome.err.partition("hint:")[2]


@pytest.mark.parametrize(
    ("path", "typed", "hint"),
    [
        ("content/g/sheet.yaml", "sections: []", "add `sheet: {}` under `outputs`"),
        (CHAPTER, 'See { table("gear") }', '`{{ table("gear") }}`'),
        (CHAPTER, "##Gear", "put a space after"),
        (CHAPTER, "| Item | Cost |\n| Rope | 2 |", "`|---|---|`"),
        (CHAPTER, "![Map](art/map.png){widht=50%}", "`width=…`"),
    ],
)
def test_what_would_quietly_do_nothing_draws_one_warning(game, path, typed, hint):
    game.write("content/g/art/map.png", picture(4, 3))
    game.write(path, typed)
    outcome = game.run("check")
    assert (outcome.status, outcome.err.count("warning:")) == (0, 1), outcome.err
    assert hint in outcome.err.partition("hint:")[2]


def test_a_picture_in_a_subfolder_is_pointed_out(game):
    game.write("content/g/art/map.png", picture(4, 3))
    game.write(BOOK, "title: G\ncover: {art: map.png}")
    assert "did you mean `art/map.png`?" in game.run("check").err


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        (("build", "--only", "cards,web"), 2, "no web edition of `cards`"),
        (("build", "--only", "handbook,zine,web"), 2, "no web edition of `zine`"),
        (("odds", "2d6", "+", "3"), 2, "'2d6 + 3'"),
        (("odds", "pack"), 1, "--book ID"),
    ],
)
def test_a_wrong_call_says_what_to_type(game, words, status, said):
    outcome = game.run(*words)
    assert outcome.status == status
    assert said in outcome.err


@pytest.mark.parametrize("outputs", ["outputs:", "outputs: {}", "outputs:\n  handbook:"])
def test_outputs_left_empty_are_the_defaults(game, outputs):
    game.write(BOOK, f"title: G\n{outputs}")
    assert "Text." in site(game)


@pytest.mark.parametrize(
    ("outputs", "paper"),
    [
        ("{handbook: {paper: 6x9}, zine: {}}", "half-letter"),
        ("{handbook: {paper: 6x9}, zine: {paper: a5}}", "a5"),
        ("{handbook: {paper: a4}, zine: {}}", "a5"),
        ("{zine: {}}", "a5"),
    ],
)
def test_a_zine_is_folded_from_the_desk_paper_that_goes_with_the_handbook(outputs, paper):
    manifest = validate(Manifest, parse_yaml(Text(f"title: G\noutputs: {outputs}")))
    assert manifest.outputs.zine.paper == parse_paper(paper)


def test_german_and_polish_dice_print_as_typed_and_roll(game):
    assert [row[1]["text"] for row in table(game, "gear")["rows"]] == ["1W8+1", "k4"]
    both = 'mean(gear["Harpoon"].damage + gear["Knife"].damage)'
    assert json.loads(game.run("odds", "--book", "g", both, "--json").out)["value"] == "8"
    assert [row[2]["value"] for row in table(game, "tides")["rows"]] == ["7/12", "5/12"]


def test_a_cell_of_dice_prints_in_a_note_and_in_the_text(game):
    assert table(game, "gear")["notes"] == ["A harpoon deals 1W8+1."]
    game.write(CHAPTER, """A knife deals {{ value('gear["Knife"].damage') }}.""")
    assert "deals k4." in re.sub("<.*?>", "", site(game))


def test_a_note_takes_figures_as_a_chapter_writes_them(game):
    note = '{{ cell("gear", "Knife") }} averages {{ mean("d4", digits=2) }}.'
    game.write(CHAPTER, f"""{{{{ table("gear", note='{note}') }}}}""")
    assert "k4 averages 2.50." in re.sub("<.*?>", "", site(game))


def test_a_derived_column_may_show_the_dice_beside_their_mean(game):
    game.write(
        "tables/g/more.yaml",
        """
        derived:
          arms:
            rows: {item: gear}
            columns:
              dice: gear[item].damage
              average: mean(gear[item].damage)
        """,
    )
    texts = [[cell["text"] for cell in row] for row in table(game, "arms")["rows"]]
    assert texts == [["Harpoon", "1W8+1", "5.5"], ["Knife", "k4", "2.5"]]


def test_a_sum_of_dice_cells_is_still_a_roll(game):
    game.write(CHAPTER, """{{ value('gear["Knife"].damage + 1') }}""")
    assert "this is a roll" in game.run("check").err


def test_the_column_of_chances_is_headed_in_the_books_language(game):
    game.write(BOOK, "title: G\nlanguage: pl")
    game.write(CHAPTER, '{{ table("tides") }}')
    assert ">Szansa<" in site(game)


def test_a_bare_tables_percent_sign_stays_with_its_title(game):
    game.write(CHAPTER, '{{ table("tides", bare=true) }}')
    assert re.search("Tides,(\N{NO-BREAK SPACE}|&nbsp;|&#160;)%", site(game))


def test_a_partial_site_links_only_to_what_was_built(game):
    game.write(BOOK, "title: G\noutputs: {handbook: {}, sheet: {}}")
    game.write("content/g/sheet.yaml", "sections: [{fields: {name: line}}]")
    assert "sheet.html" not in site(game, "--only", "handbook,web")
    assert 'href="sheet.html"' in site(game)
    assert ".pdf" not in site(game)


def test_a_vaults_sorting_numbers_and_block_ids_do_not_print(game):
    (game.root / CHAPTER).unlink()
    game.write("content/g/.obsidian/app.json", "{}")
    game.write("content/g/01 Checks.md", "Roll. ^37f9ad")
    game.write("content/g/10 Gear.md", "See [[01 Checks#^37f9ad]].")
    game.write("content/g/100 Names.md", "Ada.")
    page = site(game)
    titles = [re.sub("<.*?>", "", title) for title in re.findall("<h[12].*?</h[12]>", page)]
    assert {"Checks", "Gear", "100 Names"} <= set(titles)
    assert "^37f9ad" not in page
