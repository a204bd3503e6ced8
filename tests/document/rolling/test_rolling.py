import re
from collections import Counter
from contextlib import chdir

import pytest

from rulewright import api
from tests.support import build_handbook, page_texts, readable, write_handbook

TABLES = """
tables:
  meetings:
    roll: 2d6
    chance: true
    columns: [2d6, Meeting]
    rows: [[2-6, 2d6 goblins], [7, 'A chest: {{ ref("treasure") }}'], [8-12, Roll twice on Omens]]
  treasure: {title: Old treasure, roll: d4, file: treasure.csv}
"""
OMENS = "## Omens\n\n| d6 | Sign |\n|---|---|\n| 1-5 | A crow |\n| 6 | A comet |\n"
CHAPTERS = '# Road\n\n{{ table("meetings") }}\n\n' + OMENS, '# Loot\n\n{{ table("treasure") }}'


@pytest.fixture
def book(project):
    project.write("tables/game/rules.yaml", TABLES)
    project.write("tables/game/treasure.csv", "d4,Find\n1-3,1d4 × 10 gp\n4,[An omen](1.md#omens)\n")
    write_handbook(project, *CHAPTERS)
    return project


def write_results(project, first, second="Gold"):
    table = "  {}: {{roll: d6, columns: [d6, Result], rows: [[1-6, '{}']]}}\n"
    tables = table.format("wood", first) + table.format("fen", second)
    project.write("tables/game/rules.yaml", f"tables:\n{tables}")
    write_handbook(project, '# A\n\n{{ table("wood") }}\n\n{{ table("fen") }}')


def check_odds(lines):
    """Each count is within five standard deviations."""
    forms = {
        r"[2-6]:? 2d6 → (?:[2-9]|1[0-2]) goblins": 15 / 36,
        r"7:? A chest: Old treasure → \[1d4 × 10 → [1-4]0 gp\]": 6 / 36 * 3 / 4,
        r"7:? A chest: Old treasure → \[An omen → \[A (?:crow|comet)\]\]": 6 / 36 / 4,
        r"\d+:? Roll twice on Omens → \[A crow\] \[A crow\]": 15 / 36 * 25 / 36,
        r"\d+:? Roll twice on Omens → (?=.*comet)\[A \w+\] \[A \w+\]": 15 / 36 * 11 / 36,
    }
    counts = Counter(next(form for form in forms if re.match(form, line)) for line in lines)
    for form, chance in forms.items():
        expected = chance * len(lines)
        assert abs(counts[form] - expected) < 5 * (expected * (1 - chance)) ** 0.5


def test_the_command_rolls_through_every_kind_of_table_with_its_odds(book):
    lines = book.run("roll", "game", "meetings", "--times", 3000, "--seed", 1).out.splitlines()
    assert len(lines) == 3000 and "%" not in lines[0]
    check_odds(lines)
    with chdir(book.root):
        rolls = api.roll("game", "meetings", times=20, seed=1)
    assert [f"{roll['number']}: {roll['text']}" for roll in rolls] == lines[:20]
    assert {nested["table"] for roll in rolls for nested in roll["nested"]} >= {"Omens"}
    assert re.fullmatch(r"\d: A \w+\n", book.run("roll", "game", "omens").out)
    assert "did you mean `Omens`" in book.run("roll", "game", "omen").err


def test_the_web_page_rolls_with_the_same_odds(book, browser):
    book.build("--only", "web")
    page = browser.new_page()
    page.goto((book.root / "build/game/web/index.html").as_uri())
    lines = page.evaluate(
        """() => {
          let seed = 1;
          Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
          const roller = document.querySelector("#table-meetings .roller");
          return Array.from({ length: 1500 }, () => {
            roller.querySelector("button").click();
            return roller.querySelector("output").textContent;
          });
        }"""
    )
    page.close()
    check_odds(lines)


def test_in_print_cells_are_as_typed_and_a_reference_has_its_page(book):
    text = page_texts(build_handbook(book, *CHAPTERS))[0]
    assert "2d6 goblins" in text and "Roll twice on Omens" in text
    assert "Old treasure, p. 2" in text


@pytest.mark.parametrize(
    ("typed", "rolled"),
    [
        ("2d1+3 rats, 1d1x1,000gp", "2d1+3 → 5 rats, 1d1x1,000 → 1000gp"),
        ("10 + 2d1 feet", "10 + 2d1 → 12 feet"),
        ("Roll 2d1 times on the *Fen* table.", "Roll 2d1 times on the Fen table → [Gold] [Gold]."),
        ("roll d6 on fen twice", "roll d6 on fen twice → [Gold] [Gold]"),
        ('Mud (see {{ ref("fen") }})', "Mud (see Fen)"),
        ("Room D6, `2d6`, 4d6 drop lowest, 1d4+1×10", "Room D6, 2d6, 4d6 drop lowest, 1d4+1×10"),
        ("Roll d4 on Fen, or roll on Fen at +2", None),
        ("Roll on Fen Edge, then roll again on Wood", None),
    ],
)
def test_only_what_is_certain_is_rolled(project, typed, rolled):
    write_results(project, typed)
    assert project.run("roll", "game", "wood").out[3:-1] == (rolled or typed)


def test_a_loop_is_an_error_that_names_it(project):
    write_results(project, '{{ ref("fen") }}', '{{ ref("wood") }}')
    for outcome in project.run("check"), project.run("roll", "game", "fen"):
        assert outcome.status == 1
        assert re.search(r"rules.yaml:\d.*loop: `(\w+)` → `\w+` → `\1`", outcome.err)
    write_results(project, '{{ ref("fen") }}', 'See {{ ref("wood") }}')
    assert project.run("check", "--strict").status == 0


def test_a_loop_in_plain_words_still_prints_but_cannot_be_rolled(project):
    write_results(project, "Roll on Fen", "Roll on Wood")
    built = project.run("build", "--only", "web")
    assert built.status == 0 and "warning: these tables roll on each other" in built.err
    assert "data-then" not in readable(project.root / "build/game/web/index.html")
    assert project.run("roll", "game", "wood").status == 1


def test_a_table_for_the_gm_is_not_rolled_into_the_players_files(project):
    write_results(project, "Roll on Fen", "Wyrmgold")
    chapter = '# A\n\n{{ table("wood") }}\n\n> [!gm]\n> {{ table("fen") }}'
    write_handbook(project, chapter, manifest="variants: {gm: {gm: true}}")
    project.build("--only", "web")
    project.build("--only", "web", "--variant", "gm")
    files = [path for path in project.root.glob("build/game/**/*.*") if path.is_file()]
    assert files and not any(re.search('Wyrmgold|data-then="', readable(path)) for path in files)
    assert "data-then" in readable(project.root / "build/game-gm/web/index.html")


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        ("1-5", "1-3", "it has no row for 4-5"),
        ("1-5", "2-6", "it has no row for 1 and two rows for 6"),
        ("| 6 |", "| 6 | A star |\n| Else |", "it has a row `Else`, which is no result"),
        ("6 | A comet |", "7 | A comet |\n{: .no-roll}", ""),
        ("d6", "Hit Dice (d8)", ""),
    ],
)
def test_a_table_that_does_not_cover_its_dice_draws_a_warning(project, old, new, warning):
    write_handbook(project, "# Road\n\n" + OMENS.replace(old, new))
    outcome = project.run("check")
    assert outcome.status == 0
    assert ("1.md:5:1: warning" in outcome.err) == bool(warning) and warning in outcome.err


def test_a_chain_of_hundreds_of_tables_gets_a_message(project):
    table = "## T{0}\n\n| d2 | Find |\n|-|-|\n| 1 | Roll on T{1} |\n| 2 | Roll on T{1} |\n\n"
    write_handbook(project, "# A\n\n" + "".join(table.format(n, n + 1) for n in range(300)))
    assert "leads through too many tables" in project.run("roll", "game", "T0").err
