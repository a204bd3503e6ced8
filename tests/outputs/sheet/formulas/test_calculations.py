import pytest

from rulewright.outputs.sheet.formulas.steps import CHECK, PIP, ReadTable, walk
from tests.outputs.sheet.formulas.plans import load_test_rules, plan_for

INPUTS = """
level: {range: 1-8}
score: {range: -3..18}
magic: {range: -1..3, default: 0}
class: {choices: attack_dice.columns}
weapons: {choices: weapons}
armour: {choices: {Leather: 7, Plate: 3}, default: Leather}
shield: tick
name: line
"""


@pytest.fixture
def rules(project):
    return load_test_rules(project)


@pytest.fixture
def sheet(rules):
    def make(fields):
        plan, faults = plan_for(rules, fields)
        assert not faults
        return lambda values: plan.calculate({k: str(v) for k, v in values.items()})

    return make


@pytest.mark.parametrize(
    ("formula", "values", "shown"),
    [
        ("attack_dice[level].fighter", {"level": 3}, "+2"),
        ("attack_dice[level].fighter", {"level": 7}, ""),
        ("attack_dice[level][class]", {"level": 5, "class": "Magic-user"}, "+1"),
        ("attack_dice[level][class]", {"level": 3, "class": "Magic-user"}, ""),
        ("attack_dice[level][class] + score", {"level": 5, "class": "Fighter", "score": 4}, "7"),
        ("score + magic", {"score": "−3"}, "−3"),
        ("score + magic", {"score": " +04 ", "magic": "-1"}, "3"),
        ("score + magic", {"score": 4, "magic": 9}, ""),
        ("score + magic", {"magic": 1}, ""),
        ("armour - shield", {"shield": "Yes"}, "6"),
        ("armour - shield", {"armour": "Plate"}, "3"),
        ("armour - shield", {"armour": "Silk"}, ""),
        ("score / 4", {"score": 10}, "2.5"),
        ("12 / score", {"score": 0}, ""),
        ("weapons[weapons].damage", {"weapons": "Great axe"}, "2d6"),
        ("weapons[weapons].damage", {"weapons": "Club"}, "1"),
        ("mean(weapons[weapons].damage + magic)", {"weapons": "Sword", "magic": 2}, "6.5"),
        ("turning[level, 1]", {"level": 4}, "T"),
        ("monsters[level].pool", {"level": 8}, "6"),
        ("if level > 2 then score else 0", {"level": 1}, "0"),
        ("if level > 2 then score else 0", {"level": 3}, ""),
        ('if level > 2 then "Hero" else ""', {"level": 3}, "Hero"),
        ("level < 7 and attack_dice[level].fighter > 1", {"level": 8}, "0"),
        ("best(s in splits(level, 2), by=length(s))", {"level": 2}, "1/1"),
        ("64 * chance(saves(level, 4))", {"level": 3}, "8"),
        ("climb(level, score, magic)", {"level": 3, "score": 10, "magic": 1}, "14"),
        ("mean(let r = d8 in given(r >= level, r))", {"level": 7}, "7.5"),
        ("mean(draw(level, 1..9))", {"level": 3}, "15"),
        ("mean((level of faces[d6]).successes)", {"level": 3}, "2"),
        ("sum([k for k in 1..8 if k > level])", {"level": 6}, "15"),
        ("let s = [level, 2] in s[1] * s[2]", {"level": 3}, "6"),
        ("target - level", {"level": 3}, "7"),
        ("target", {}, "10"),
    ],
)
def test_a_formula_shows_its_value_or_nothing(sheet, formula, values, shown):
    assert sheet(f"{INPUTS}result:\n  value: {formula}")(values)["result"] == shown


@pytest.mark.parametrize("typed", ["9", "0", "2.5", "3x", "1e0", "0x2", "1,000", "--2", "٣", "NaN"])
def test_input_that_is_not_a_number_in_range_gives_nothing(sheet, typed):
    assert sheet(INPUTS + "result: {value: level + 1}")({"level": typed})["result"] == ""


def test_formats_and_words(sheet):
    values = sheet(
        INPUTS
        + 'odds: {value: "chance(hits(level + magic, 8))", format: percent}\n'
        + "pool: {value: level + magic, format: dice}\n"
        + 'roll: {shows: "{{ pool }}d4 {{ score | bonus }} and {{ weapons[weapons].damage }}"}'
    )({"level": 4, "magic": 1, "score": -2, "weapons": "Sword"})
    assert (values["odds"], values["pool"], values["roll"]) == ("86%", "5d", "5d4 −2 and d8")


def test_a_blank_sheet_stays_blank_though_every_input_has_a_default(sheet):
    calculate = sheet(INPUTS + "ac: {value: armour - shield - magic}")
    assert calculate({})["ac"] == ""
    assert calculate({"magic": 0})["ac"] == "7"


def test_calculated_pips_and_ticks(sheet):
    calculate = sheet(
        INPUTS + "dice: {kind: pips, count: 3, value: level}\nhero: {kind: tick, value: level - 1}"
    )
    names = ["dice 1", "dice 2", "dice 3", "hero"]
    assert [calculate({"level": 1})[name] for name in names] == [PIP, "", "", ""]
    assert [calculate({"level": 3})[name] for name in names] == [PIP, PIP, PIP, CHECK]
    assert [calculate({"level": 4})[name] for name in names[:3]] == [PIP, PIP, "4"]


def test_a_range_on_a_calculated_field_holds_for_those_after_it(sheet):
    calculate = sheet(INPUTS + "a: {value: level + 1, range: 1-5}\nb: {value: a * 2}")
    assert calculate({"level": 4})["b"] == "10"
    assert (calculate({"level": 5})["a"], calculate({"level": 5})["b"]) == ("", "")


ROWS = """
level: {range: 1-8}
pack:
  kind: rows
  count: 3
  fields:
    item: line
    many: {range: 1-9, default: 1}
    each: {range: 0-20}
    weight: {value: many * each}
    reach: {value: level + many}
load: {value: pack_weight}
pieces: {value: pack_each}
"""


def test_rows_calculate_only_when_in_use_and_are_totalled(sheet):
    values = sheet(ROWS)({"level": 2, "pack_1_each": 5, "pack_3_many": 3, "pack_3_each": 2})
    assert [values[f"pack_{n}_reach"] for n in (1, 2, 3)] == ["3", "", "5"]
    assert (values["load"], values["pieces"]) == ("11", "7")


def test_halves_and_tenths_are_read_and_totalled_exactly(sheet):
    calculate = sheet("""
        pack:
          kind: rows
          count: 3
          fields:
            many: {range: 1-9, default: 1}
            each: {range: 0-20, step: 0.1}
            weight: {value: many * each}
        load: {value: pack_weight}
        slow: {kind: tick, value: load > 4}
    """)
    typed = {"pack_1_each": "0.1", "pack_2_each": ".2", "pack_3_each": "1½", "pack_3_many": 3}
    assert [calculate(typed)[name] for name in ("pack_3_weight", "load", "slow")] == [
        *("4.5", "4.8", CHECK)
    ]
    assert calculate(typed | {"pack_1_each": "0.25"})["load"] == ""


def test_filled_tells_an_empty_field_from_a_zero_or_a_mistake(sheet):
    calculate = sheet(INPUTS + "result: {value: if filled(score) then score else level}")
    shown = [calculate({"level": 3, "score": typed})["result"] for typed in ("", "0", "x")]
    assert shown == ["3", "0", ""]


def test_a_total_with_one_bad_entry_is_empty(sheet):
    values = sheet(ROWS)({"pack_1_each": 5, "pack_2_each": "lots"})
    assert (values["load"], values["pieces"]) == ("", "")


def test_named_rows_have_formulas_of_their_own(sheet):
    values = sheet("""
        might: {range: 1-5}
        wits: {range: 1-5}
        skills:
          kind: rows
          each:
            climb: {ability: might}
            read: {ability: wits}
            luck: {pool: 2}
          fields:
            trained: tick
            pool: {value: ability + trained}
        arms:
          kind: cards
          each: weapons
          fields:
            strain: {value: "weapons[row].weight - might"}
    """)({"might": 4, "wits": 2, "read_trained": "Yes"})
    assert [values[f"{name}_pool"] for name in ("climb", "read", "luck")] == ["4", "3", "2"]
    assert values["great_axe_strain"] == "3"


@pytest.mark.parametrize(
    ("formula", "shown"),
    [
        ("a + b + c", "1290"),
        ("spread(a, b, c)", "795"),
        ("a <= b // 2", "0"),
        ("max(a // 10, b // 10, c // 10)", "60"),
        ("chance(d20 + a + b - c >= 650)", "5%"),
    ],
)
def test_large_ranges_are_chained_in_small_steps(rules, formula, shown):
    ranges = "".join(f"{name}: {{range: 0-600}}\n" for name in "abc")
    plan, faults = plan_for(rules, f"{ranges}result:\n  value: {formula}")
    assert not faults
    assert plan.calculate({"a": "600", "b": "360", "c": "330"})["result"] == shown
    looks = [s for step in plan.steps.values() for s in walk(step) if isinstance(s, ReadTable)]
    assert max((len(look.table.results) for look in looks), default=0) <= 10_000


@pytest.mark.parametrize(
    ("fields", "line", "words"),
    [
        ("a: {range: 0-200}\nb: {range: 0-200}\nc: {value: a * b}", 4, "40,401 entries"),
        ("a: box\nb: {value: a + 1}", 3, "give it a `range`"),
        ("level: {range: 1-4}\nb: {value: levle + 1}", 3, "did you mean `level`?"),
        ("a: {value: b}\nb: {value: a}", 3, "a → b → a"),
        ("a: {range: 1-4}\nb: {value: a + d6}", 3, "mean"),
        ("a: {choices: weapons}\nb:\n  value: weapons[a].damage + 1", 4, "rolls dice"),
        ("a: {range: 20-30}\nb:\n  value: attack_dice[a].fighter", 4, "20"),
        ("a: {range: 1-4, default: 0}", 2, "not in the range"),
        ("a: {choices: [x, y], default: z}", 2, "not one of the choices"),
        ("a: {choices: wepons}\nb: {value: a}", 2, "did you mean `weapons`?"),
        ("a: {range: 3+}", 2, "two ends"),
        ("a: {range: 1-4}\nb: {value: a, format: bonsu}", 3, "did you mean `bonus`?"),
        ('a: {range: 1-4}\nb: {shows: "{{ a }}d{{ 6"}', 3, "never closed"),
        ("hp_most: box\nhp: {kind: card, fields: {most: box}}", 3, "given twice"),
        ("a: {range: 1-4}\nb: {value: filled(a + 1)}", 3, "one field's name"),
        ("a: {range: 0-9999, step: 1/2}\nb: {value: a}", 2, "a larger `step`"),
        ("hit points: box", 2, "write `hit_points`"),
    ],
)
def test_each_fault_is_reported_once_where_it_was_typed(rules, fields, line, words):
    _, (fault,) = plan_for(rules, fields)
    assert fault.startswith(f"sheet.yaml:{line}:")
    assert words in fault


@pytest.mark.parametrize("formula", ["chance(d100 <= climb)", "climb + level"])
def test_a_field_that_holds_a_percentage_is_not_mistaken_for_its_points(rules, sheet, formula):
    fields = INPUTS + 'climb: {value: "thief[level].climb"}\n'
    _, (fault,) = plan_for(rules, f"{fields}result: {{value: {formula}}}")
    assert "two readings" in fault and "`100 * climb`" in fault
    calculate = sheet(f"{fields}result: {{value: {formula.replace('climb', '100 * climb')}}}")
    assert calculate({"level": 1})["result"] == ("87%" if "chance" in formula else "88")


def test_an_entry_too_costly_to_work_out_is_an_error_and_not_an_empty_field(rules):
    fields = "size: {choices: {Few: 2, Horde: 90000}}\nharm: {value: mean(size of d100)}"
    _, faults = plan_for(rules, fields)
    assert len(faults) == 1 and "too costly" in faults[0] and "90000" in faults[0]


@pytest.mark.parametrize(
    ("typed", "low", "high"),
    [("attack_dice", 1, 6), ('"{{ 8 - target }}-{{ 200 * target }}"', -2, 2000)],
)
def test_the_rules_give_a_range(sheet, typed, low, high):
    calculate = sheet(f"level: {{range: {typed}}}\nsame: {{value: level + 0}}")
    taken = [bool(calculate({"level": n})["same"]) for n in (low - 1, low, high, high + 1)]
    assert taken == [False, True, True, False]


@pytest.mark.parametrize(
    ("table", "words"), [("monsters", "`5+` is not a range"), ("weapons", "keys of `weapons`")]
)
def test_a_table_with_no_last_number_gives_no_range(rules, table, words):
    (fault,) = plan_for(rules, f"level: {{range: {table}}}")[1]
    assert words in fault


def test_the_rules_give_the_marks_of_a_track(sheet):
    calculate = sheet('hurt: {marks: "{{ target }}..{{ -1 }}", value: 12}')
    assert {"hurt 12", "hurt 13"} & {*calculate({})} == {"hurt 12"}


def test_a_cell_with_two_readings_shows_as_typed_and_cannot_be_calculated_with(project):
    bites = "tables: {bites: {columns: {hd: range, bite: dice}, rows: [[1, d6], [2, 2-12]]}}"
    project.write("tables/game/bites.yaml", bites)
    rules, hd = load_test_rules(project), "hd: {range: 1-2}\n"
    plan, faults = plan_for(rules, hd + 'bite: {value: "bites[hd].bite"}')
    assert not faults
    assert plan.calculate({"hd": "2"})["bite"] == "2-12"
    _, faults = plan_for(rules, hd + 'bite: {value: "mean(bites[hd].bite)"}')
    assert "`2-12` has two readings" in str(faults)
