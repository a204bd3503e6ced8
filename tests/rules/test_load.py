from fractions import Fraction as F

import pytest

from rulewright.diagnostics import BookError, UsageError
from rulewright.rules.spec import RulesFile
from tests.rules.loading import POOLS, checked, fault_of, faults_of, load, value

USES = """
derived:
  odds:
    rows: {level: attack_dice}
    cell: chance(hits(attack_dice[level].dice, 8))
claims:
  - formula: chance(hits(5, 8))
    equals: 86%
"""
OPTIONS = """
options:
  target: {default: 10, choices: [10, 11], help: Needed to hit.}
  risk: {default: split, choices: [split, literal]}
  spiral: false
  scale: 1.5
"""


def test_a_missing_folder_gives_empty_rules(project):
    rules = load(project)
    assert (rules.grid_ids, rules.options, rules.claims) == ((), {}, ())
    assert rules.value_cell("2d6 >= 7", ask="chance").text == "58%"


def test_changing_one_row_changes_the_odds(project):
    project.write("tables/game/uses.yml", USES.partition("claims")[0])
    assert load(project, POOLS).cell("odds", 1).value == F(1, 6)
    assert load(project, POOLS.replace("[4-5, 1]", "[4-5, 2]")).cell("odds", 1).value == F(1, 2)


def test_options_and_overrides(project):
    assert load(project, OPTIONS).options == {
        "target": 10,
        "risk": "split",
        "spiral": 0,
        "scale": 1.5,
    }
    rules = load(project, target="11", risk="Literal", spiral="yes", scale="½")
    assert value(rules, 'if spiral and risk == "literal" then target * scale else 0') == F(11, 2)
    assert rules.option_specs["target"].help == "Needed to hit."


@pytest.mark.parametrize(
    ("override", "words"),
    [
        ({"targte": "11"}, "did you mean `target`"),
        ({"target": "12"}, "choose from `10`, `11`"),
        ({"spiral": "2"}, "`true` or `false`"),
        ({"scale": "big"}, "takes a number"),
    ],
)
def test_a_wrong_override_is_a_wrong_call(project, override, words):
    with pytest.raises(UsageError) as error:
        load(project, OPTIONS, **override)
    assert words in str(error.value.diagnostic)


def test_an_option_of_dice_is_a_roll(project):
    yaml = "options: {check: {default: d20, type: dice}}"
    assert value(load(project, yaml), "chance(check == check)") == F(1, 20)
    assert value(load(project, check="2d10"), "mean(check)") == 11
    with pytest.raises(UsageError):
        load(project, check="check + 1")


def test_a_file_in_a_legacy_encoding_has_no_follow_on_faults(project):
    project.write("tables/game/uses.yaml", USES)
    assert "encoding" in fault_of(project, (POOLS + "# épée").encode("cp1252")).message


def test_the_files_model_gives_a_json_schema():
    assert "MatrixSpec" in RulesFile.model_json_schema()["$defs"]


def test_a_default_must_be_a_choice(project):
    assert "not one of" in fault_of(project, "options: {a: {default: 3, choices: [1, 2]}}").message


@pytest.mark.parametrize(
    "again", ["tables: {faces: {columns: [A], rows: [[x]]}}", "mechanics: {faces: 1}"]
)
def test_a_name_in_two_files_names_both_lines(project, again):
    project.write("tables/game/second.yaml", again)
    message = fault_of(project, POOLS).message
    assert "tables/game/rules.yaml:4 and tables/game/second.yaml:1" in message


def test_a_derived_table_may_share_a_mechanics_name(project):
    yaml = POOLS + "derived: {successes: {rows: {n: [3]}, cell: mean(successes(n))}}"
    assert load(project, yaml).cell("successes", 3).text == "2"


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ("[4-5, 1]", "[4-5, one]"),
        ("[3-4, +2]", "[2-4, +2]"),
        ("default: 10", "default: 12"),
        ("pool of faces", "pool of of faces"),
        ("[6, 2]]", "[6, 2]"),
        ("mechanics:", "mechanic:"),
        ("    columns: {face", "    colums: {face"),
        ("    columns: {face", "    roll: d8\n    columns: {face"),
        ("faces[d6]", "fces[d6]"),
    ],
)
def test_one_fault_has_no_follow_on_faults(project, good, bad):
    project.write("tables/game/uses.yaml", USES)
    rules, faults = checked(project, POOLS.replace(good, bad))
    assert [fault.span.path for fault in faults] == ["tables/game/rules.yaml"]
    with pytest.raises(BookError) as error:
        rules.grid("odds")
    assert [fault.message for fault in error.value.diagnostics] == [faults[0].message]


def test_all_faults_come_in_one_run(project):
    project.write("tables/game/other.yaml", "mechanics: {a: 1 +}\nclaims: [{formula: 1 > 2}]")
    assert len(faults_of(project, POOLS.replace("[6, 2]", "[six, x]").replace("+2", "++2"))) == 5


@pytest.mark.parametrize(
    "yaml",
    [
        "- a",
        "text",
        "tables: [a]",
        "tables: {a: b}",
        "tables: {a: }",
        "tables: {a: {columns: b, rows: c}}",
        "tables: {a: {columns: [[b]], rows: [[[c]]]}}",
        "tables: {a: {columns: {b: [c]}, rows: {d: e}}}",
        "options: {a: [1]}",
        "options: {a: }",
        "mechanics: {a: [1]}",
        "mechanics: {a: }",
        "derived: {a: {rows: [1], cell: 1}}",
        "derived: {a: {rows: {n: }, cell: 1}}",
        "derived: {a: {rows: {n: {values: {x: y}}}, cell: 1}}",
        "derived: {a: {rows: {n: [[1]]}, cell: 1}}",
        "derived: {a: {rows: {n: 1..2}, columns: [x]}}",
        "claims: {a: b}",
        "claims: [a]",
        "claims: [{formula: 1, equals: {a: b}}]",
    ],
)
def test_a_file_of_the_wrong_shape_gets_a_placed_error(project, yaml):
    faults = faults_of(project, yaml)
    assert faults
    assert {fault.span.path for fault in faults} == {"tables/game/rules.yaml"}


def test_an_unknown_table_names_the_nearest(project):
    with pytest.raises(BookError, match="did you mean `attack_dice`"):
        load(project, POOLS).grid("atack_dice")


def test_the_decimal_mark_changes_what_prints_and_not_what_is_read(project):
    yaml = "tables: {t: {columns: {a: text, b: number}, rows: [[x, 1.50]]}}"
    assert load(project, yaml, mark=",").value_cell('t["x"].b').text == "1,5"
