"""A cell that could be meant in two ways prints as typed, and is an error where it is used."""

import json
import re

import pytest

from tests.support import build_handbook, page_texts, write_handbook


def write(project, rules, language="en"):
    project.write("content/game/book.yaml", f"title: Game\nlanguage: {language}\n")
    project.write("tables/game/rules.yaml", rules)


def gear(column, *cells, more=""):
    rows = "".join(f"      - - row{n}\n        - {cell}\n" for n, cell in enumerate(cells))
    return (
        f"tables:\n  gear:\n    columns: {{item: text, x: {column}}}\n    rows:\n{rows}    {more}\n"
    )


def odds(project, formula='mean(gear["row0"].x)'):
    return project.run("odds", "--book", "game", "--json", formula)


def figure(outcome):
    assert outcome.status == 0, outcome.err
    return json.loads(outcome.out)["value"]


COINS = "{type: number, unit: [gp, sp]}"


@pytest.mark.parametrize(
    ("column", "cells", "language", "means"),
    [
        ("dice", ["1-8"], "en", ["9/2", "-7"]),
        ("dice", ["2–12"], "en", ["7", "-10"]),
        ("dice", ["2-7"], "en", ["9/2", "-5"]),
        ("dice", ["1d4/1d4"], "en", ["5", "125/96"]),
        ("dice", ["0/1d6"], "en", ["7/2", "0"]),
        ("dice", ["2 × 1d4"], "en", ["5", "5"]),
        ("dice", ["1d6 or 1d8"], "en", ["7/2", "8"]),
        ("number", ["30/120"], "en", ["30", "1/4"]),
        ("percent", ["00"], "en", ["1", "0"]),
        (COINS, ["5 sp", "2 gp"], "en", ["5"]),
        ("percent", ["0.25", "0.5"], "en", ["1/4", "1/400"]),
        ("percent", ["0.25", "50%"], "en", ["1/4", "1/400"]),
        ("percent", ["1", "0.5"], "en", ["1", "1/100"]),
        ("percent", ["1/6"], "en", ["1/6", "1/600"]),
        ("percent", ["0,125"], "de", ["1/8", "1/800"]),
    ],
)
def test_a_cell_with_two_readings(project, column, cells, language, means):
    write(project, gear(column, *cells), language)
    assert cells[0] in project.run("table", "game", "gear", "--format", "md").out
    refused = odds(project).err
    assert f"rules.yaml:6:11: error: `{cells[0]}` has two readings" in refused
    found = []
    for spelling in re.findall(r"`(\{text.*?\}|[^`]*%)`", refused.partition("hint:")[2]):
        write(project, gear(column, spelling, *cells[1:]), language)
        found.append(figure(odds(project)))
    assert found == means


@pytest.mark.parametrize(
    ("column", "cells", "language", "mean"),
    [
        ("dice", ["1d6-1"], "en", "5/2"),
        ("dice", ["1d6/2"], "en", "7/4"),
        ("dice", ["1d6 × 10"], "en", "35"),
        ("dice", ["10-1d6"], "en", "13/2"),
        ("dice", ["2W6 × 10"], "de", "70"),
        ("dice", ["d8", "1-8"], "en", "9/2"),
        ("number", ["3/2"], "en", "3/2"),
        ("number", ["2/6"], "en", "1/3"),
        ("number", ["1.500"], "en", "3/2"),
        ("number", ["1,250"], "en", "1250"),
        ("number", ["1.500", "2,5"], "de", "1500"),
        ("number", ["1,250", "2,5"], "de", "5/4"),
        ("number", ["1.500", "2.5"], "de", "3/2"),
        ("{type: number, unit: [ft, feet]}", ["5 feet", "2 ft"], "en", "5"),
        ("percent", ["0.5", "25"], "en", "1/200"),
        ("percent", ["0.25%"], "en", "1/400"),
        ("percent", ["1", "2"], "en", "1/100"),
    ],
)
def test_a_cell_with_one_reading(project, column, cells, language, mean):
    write(project, gear(column, *cells), language)
    assert figure(odds(project)) == mean


@pytest.mark.parametrize(
    ("cell", "by_comma", "by_point"), [("1.500", "1500", "3/2"), ("1,250", "5/4", "1250")]
)
def test_a_mark_that_the_language_leaves_open(project, cell, by_comma, by_point):
    write(project, gear("number", cell), "de")
    assert "`decimal_mark" in odds(project).err
    assert "two readings" in project.run("table", "game", "gear", "--json").err
    for mark, number in ((",", by_comma), (".", by_point)):
        write(project, gear("number", cell, more=f'decimal_mark: "{mark}"'), "de")
        assert figure(odds(project)) == number


def derived(rows, cell="n"):
    return f"derived:\n  t:\n    rows: {{n: {rows}}}\n    cell: {cell}\n"


XP = "tables:\n  xp:\n    columns: {xp: range, level: number}\n    rows: [[1.000-1.999, 2]]\n"
HIDDEN = "options: {target: 7}\nderived:\n  t:\n    rows: {n: [1]}\n"
HIDDEN += "    columns: {target: target + n, odds: chance(2d6 >= target)}\n"


@pytest.mark.parametrize(
    ("rules", "language", "subject"),
    [
        ("options: {gold: 1.500}", "de", "1.500"),
        ("options: {bite: {default: 1-8, type: dice}}", "en", "1-8"),
        ("options: {bite: {default: 1d4/1d4, type: dice}}", "en", "1d4/1d4"),
        ("mechanics: {rich(gold): gold >= 1.000}", "de", "1.000"),
        ("mechanics:\n  half(n): round(n * 1,5 + 0)", "de", "1,5"),
        (derived("[500, 1.000]"), "de", "1.000"),
        (XP + derived("[1]", "xp[n].level"), "de", "1.000-1.999"),
        (XP + derived("xp"), "de", "1.000-1.999"),
        (gear("percent", "{text: more, formula: 10 + 5 * 3}"), "en", "10 + 5 * 3"),
        (gear("percent", "45%") + derived("gear.x", "chance(d100 <= n)"), "en", "d100 <= n"),
        (
            gear("percent", "45%")
            + derived("gear", "chance(d100 <= s)")
            + "    let:\n      s: gear[n].x",
            "en",
            "d100 <= s",
        ),
        (HIDDEN, "en", "target"),
    ],
)
def test_two_readings_elsewhere_in_the_rules(project, rules, language, subject):
    write_handbook(project, "# Rules\n", manifest=f"language: {language}")
    project.write("tables/game/rules.yaml", rules)
    assert f"`{subject}` has two readings" in project.run("check").err


def test_a_comma_between_arguments_that_are_all_needed_is_no_decimal_mark(project):
    write(project, "mechanics:\n  hits(pool, ac): pool + ac\n", "de")
    assert figure(odds(project, "hits(5,8) + max(1,2) + min(1,2,3) + mean(die(1,3))")) == "18"


def test_a_misspelt_label_is_followed_from_an_axis_into_a_mechanic(project):
    rule = 'mechanics:\n  die_of(class): if class == "magic-user" then 4 else 8\n'
    write(project, rule + derived("[Fighter, Magic-User]", "die_of(n)"))
    assert '`class` is never "magic-user"' in project.run("table", "game", "t").err


def test_a_chance_is_claimed_to_be_1_only_if_it_is_certain(project):
    write_handbook(project, "# Rules\n")
    project.write("tables/game/rules.yaml", "claims: [{formula: chance(d6 > 1), equals: 1}]")
    assert "this claim is false" in project.run("check").err


def test_cells_that_are_only_printed_raise_nothing(project):
    rules = XP + "  gear:\n    columns: {item: text, hit: dice, cost: number, luck: percent}\n"
    rules += "    rows: [[Claws, 1d4/1d4, 1.500, 0.250]]\n" + derived("gear", "gear[n].hit")
    project.write("tables/game/rules.yaml", rules)
    chapter = '# Gear\n\n{{ table("gear") }}\n\n{{ table("xp") }}\n\n{{ table("t") }}\n\n'
    chapter += 'Pay {{ cell("gear", "Claws", "cost") }} for {{ value(\'gear["Claws"].hit\') }}.\n'
    (page,) = page_texts(build_handbook(project, chapter, manifest="language: de"))
    assert "Claws 1d4/1d4 1.500 0.250" in page
    assert "1.000-1.999 2" in page
    assert "Pay 1.500 for 1d4/1d4." in page


@pytest.mark.parametrize(
    ("tag", "words"),
    [
        ('{{ chart("gear") }}', "`0.25` has two readings"),
        ('{{ table("gear", shade=true) }}', "`0.25` has two readings"),
        ('{{ chance("d100 <= s", s=cell("gear", "row1")) }}', "`d100 <= s` has two readings"),
        ('{{ "Likely" if chance("d6 > 1") > 50 }}', "write `0.5`"),
        ('{{ "Rare" if cell("gear", "row0") == 0.25 }}', "`0.25` is text here"),
    ],
)
def test_a_chapter_that_needs_the_value_is_refused(project, tag, words):
    write_handbook(project, f"# Gear\n\n{tag}\n")
    project.write("tables/game/rules.yaml", gear("percent", "0.25", "50%"))
    assert words in project.run("check").err


def test_an_impossible_chance_is_0_percent_in_a_sentence_and_a_dash_in_a_table(project):
    rules = (
        derived("[7]", "chance(d6 >= n)") + "    notes: Seven is {{ chance(d6 >= 7) }} likely.\n"
    )
    project.write("tables/game/rules.yaml", rules)
    chapter = '# Odds\n\nA {{ chance("d6 > 6") }} B {{ chance("d6 > 6", format="1 in n") }} '
    chapter += (
        'C {{ cell("t", 7) }} D {{ value("chance(2d6 > 7)", digits=1) }}.\n\n{{ table("t") }}'
    )
    (page,) = page_texts(build_handbook(project, chapter))
    assert "A 0% B 0% C 0% D 41.7%." in page
    assert "7 — Seven is 0% likely." in page
