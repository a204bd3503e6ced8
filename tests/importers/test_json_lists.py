import json
import re

import pytest
import yaml
from selectolax.lexbor import LexborHTMLParser

SCORES = {"str": 8, "dex": 14, "con": 10, "int": 3, "wis": 12, "cha": 7}
NAMES = ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"]
LONG_SCORES = dict(zip(NAMES, SCORES.values(), strict=True))
SPIT = "*Ranged Weapon Attack:* +4 to hit. *Hit:* 5 (1d6 + 2) acid damage."
EEL = {"name": "Bog eel", "size": "Small", "type": "beast", "alignment": "unaligned"}
EEL |= {"hit_points": 7, "hit_dice": "2d6", "challenge_rating": 0.25}

SRD = (
    EEL
    | LONG_SCORES
    | json.loads("""{
  "index": "bog-eel", "armor_class": [{"type": "natural", "value": 13}],
  "speed": {"walk": "10 ft.", "swim": "30 ft."}, "senses": {"darkvision": "60 ft."},
  "proficiencies": [{"value": 4, "proficiency": {"name": "Saving Throw: DEX", "url": "/a"}},
                    {"value": 6, "proficiency": {"name": "Skill: Stealth"}}],
  "condition_immunities": [{"index": "prone", "name": "prone", "url": "/b"}],
  "actions": [{"name": "Spit", "desc": "SPIT", "attack_bonus": 4,
               "usage": {"type": "recharge on roll", "dice": "1d6", "min_value": 5}}]}""")
)
OPEN5E = (
    EEL
    | LONG_SCORES
    | json.loads("""{
  "slug": "bog-eel", "armor_class": 13, "armor_desc": "natural armor", "challenge_rating": "1/4",
  "speed": {"walk": 10, "swim": 30}, "senses": "darkvision 60 ft.", "strength_save": null,
  "dexterity_save": 4, "skills": {"stealth": 6}, "condition_immunities": "prone", "reactions": "",
  "actions": [{"name": "Spit (Recharge 5–6)", "desc": "SPIT"}]}""")
)
OPEN5E_2 = (
    EEL
    | {"ability_scores": LONG_SCORES}
    | json.loads("""{
  "size": {"name": "Small", "key": "small"}, "armor_class": 13, "armor_detail": "natural armor",
  "speed": {"walk": 10, "unit": "feet", "swim": 30}, "darkvision_range": 60,
  "saving_throws": {"dexterity": 4}, "skill_bonuses": {"stealth": 6},
  "resistances_and_immunities": {"condition_immunities_display": "prone"},
  "actions": [{"name": "Spit", "desc": "SPIT", "action_type": "ACTION",
               "usage_limits": {"type": "RECHARGE_ON_ROLL", "param": 5}}]}""")
)
FIVE_ETOOLS = SCORES | json.loads("""{
  "name": "Bog eel", "source": "Fen", "size": ["S"], "type": "beast", "alignment": ["U"],
  "ac": [{"ac": 13, "from": ["natural armor"]}], "hp": {"average": 7, "formula": "2d6"},
  "speed": {"walk": 10, "swim": 30}, "save": {"dex": "+4"}, "skill": {"stealth": "+6"},
  "senses": ["{@sense darkvision|XPHB} 60 ft."], "conditionImmune": ["prone"], "cr": "1/4",
  "action": [{"name": "Spit {@recharge 5}", "entries":
    ["{@atk rw} {@hit 4} to hit. {@h}5 ({@damage 1d6 + 2}) acid damage."]}]}""")
FOUNDRY = json.loads("""{"name": "Bog eel", "type": "npc", "img": "eel.webp", "system": {
  "attributes": {"ac": {"flat": 13, "calc": "natural"},
    "hp": {"value": 2, "max": 7, "formula": "2d6"},
    "movement": {"fly": 0, "swim": 30, "walk": 10, "units": "ft"}, "senses": {"darkvision": 60}},
  "details": {"cr": 0.25, "alignment": "unaligned", "type": {"value": "beast"}},
  "traits": {"size": "sm", "ci": {"value": ["prone"]}},
  "skills": {"ste": {"value": 2, "ability": "dex"}, "ath": {"value": 0, "ability": "str"}}},
  "items": [{"name": "Spit", "type": "weapon", "system": {"activation": {"type": "action"},
    "recharge": {"value": 5}, "description": {"value": "HTML"}}}]}""")
FOUNDRY["system"]["abilities"] = {
    key: {"value": score, "proficient": int(key == "dex")} for key, score in SCORES.items()
}
HTML = "<p><em>Ranged Weapon Attack:</em>+4 to hit. <i>Hit: </i>5 ([[/r 1d6 + 2]]) acid damage.</p>"


def imported(project, content, name="list.json"):
    text = content if isinstance(content, str) else json.dumps(content)
    project.write(name, text.replace("SPIT", SPIT).replace("HTML", HTML))
    outcome = project.run("import", name)
    assert outcome.status == 0, outcome.err
    tables = yaml.load(outcome.out, yaml.BaseLoader)["tables"]
    return {name: table["rows"] for name, table in tables.items()}, outcome.err


@pytest.mark.parametrize("monster", [SRD, OPEN5E, OPEN5E_2, FIVE_ETOOLS, FOUNDRY])
def test_each_programs_monster_gives_the_same_stat_block(project, monster):
    assert imported(project, [monster])[0]["list"] == [
        {
            **{"name": "Bog eel", "kind": "Small beast, unaligned", "str": "8 (−1)"},
            **{"dex": "14 (+2)", "con": "10 (+0)", "int": "3 (−4)", "wis": "12 (+1)"},
            **{"cha": "7 (−2)", "ac": "13 (natural armor)", "hp": "7 (2d6)", "cr": "1/4"},
            **{"speed": "10 ft., swim 30 ft.", "saves": "Dex +4", "skills": "Stealth +6"},
            **{"condition_immunities": "prone", "senses": "darkvision 60 ft."},
            "actions": f"***Spit (Recharge 5–6).*** {SPIT}",
        }
    ]


def test_a_monsters_strip_has_only_its_six_scores(project):
    project.write("eels.json", json.dumps([SRD]))
    project.write("content/game/book.yaml", "title: Game")
    line = project.run("import", "eels.json", "--book", "game").out.splitlines()[1]
    project.write("content/game/eels.md", f"# Eels\n\n{line}")
    project.build("--only", "web")
    page = LexborHTMLParser((project.root / "build/game/web/index.html").read_text())
    assert [heading.text().lower() for heading in page.css(".stats th")] == list(SCORES)


SPELLS = """[
{"name": "Mire", "level": 2, "school": {"name": "Conjuration", "url": "/c"}, "range": "60 feet",
 "casting_time": "1 action", "components": ["V", "M"], "material": "Mud.", "concentration": true,
 "duration": "Up to 10 minutes",
 "desc": ["Mud rises.", "| d2 | Depth |", "|---|---|", "| 1 | Knee |"]},
{"name": "Mire", "level": 2, "school": "C", "time": [{"number": 1, "unit": "action"}],
 "range": {"type": "point", "distance": {"type": "feet", "amount": 60}},
 "components": {"v": true, "m": {"text": "Mud", "cost": 1}},
 "duration": [{"type": "timed", "duration": {"type": "minute", "amount": 10},
   "concentration": true}],
 "entries": ["{@b {@item mud|Fen|Mud}} rises.", {"type": "entries", "name": "Deep", "entries": [
   {"type": "list", "items": ["Slow"]}]}, {"type": "table", "colLabels": ["d2", "Depth"],
   "rows": [[{"type": "cell", "roll": {"min": 1, "max": 2}}, "Knee"]]}]},
{"name": "Mire", "type": "spell", "system": {"level": 2, "school": "con",
 "materials": {"value": "Mud"},
 "activation": {"type": "action", "cost": 1}, "range": {"value": 60, "units": "feet"},
 "duration": {"value": 10, "units": "minute"}, "properties": ["vocal", "material", "concentration"],
 "description":
   {"value": "<p>@UUID[a.b]{Mud}: [[/save dex 13]]</p><ol><li>[[/damage]]</li></ol>"}}}]"""


def test_spells_with_nested_entries_and_tags(project):
    tables, said = imported(project, SPELLS)
    assert [row.pop("description") for row in tables["list"]] == [
        "Mud rises.\n\nd2 · Depth\n1 · Knee",
        "**Mud** rises.\n\n***Deep.***\n• Slow\n\n**d2** · **Depth**\n1–2 · Knee",
        "Mud: DC 13 Dexterity\n\n1. (damage)",
    ]
    durations = [row.pop("duration").replace("up to ", "") for row in tables["list"]]
    assert durations == ["Concentration, 10 minutes"] * 3
    shared = {"name": "Mire", "level": "2", "school": "Conjuration", "casting_time": "1 action"}
    assert tables["list"] == [shared | {"range": "60 feet", "components": "V, M (Mud)"}] * 3
    assert "share a name" in said and "kept in brackets: in Mire" in said


@pytest.mark.parametrize(
    "text",
    [
        '[{"name": "Rat", "hitDice": 0.50}, {"Name": "Bat", "hit_dice": "1+1"}]',
        '{"name": "Rat", "hitDice": 0.50}\n{"name": "Bat", "hitDice": "1+1"}\n',
        '{"Rat": {"hitDice": 0.50}, "Bat": {"hitDice": "1+1"}}',
        '{"name": "Fen", "monsters": {"Rat": {"hitDice": 0.50}, "Bat": {"hitDice": "1+1"}}}',
        '{"results": [{"hitDice": 0.50, "name": "Rat"}, {"name": "Bat", "hitDice": "1+1"}]}',
    ],
)
def test_a_list_is_found_however_it_is_wrapped(project, text):
    rows = [{"name": "Rat", "hit_dice": "0.50"}, {"name": "Bat", "hit_dice": "1+1"}]
    assert imported(project, text, "monsters.json")[0] == {"monsters": rows}


def test_a_number_with_an_exponent_is_written_out(project):
    rows = imported(project, '[{"name": "Rat", "weight": 5E-01, "cost": 1.5e3}]')[0]["list"]
    assert rows == [{"name": "Rat", "weight": "0.5", "cost": "1500"}]


def test_no_figure_moves_into_the_column_of_names(project):
    rows = imported(project, [{"hp": 7}, {"name": "Rat", "hp": 1}])[0]["list"]
    assert rows == [{"name": "", "hp": "7"}, {"name": "Rat", "hp": "1"}]
    rows = imported(project, [{"kind": "Eel", "hp": 7}, {"hp": 1, "kind": "Rat"}])[0]["list"]
    assert rows == [{"name": "Eel", "hp": "7"}, {"name": "Rat", "hp": "1"}]


def test_the_line_prints_every_field_and_keeps_secrets_from_players(project):
    rat = {"id": 4, "name": "Rat", "hp": 1, "stats": {"might": 2}, "loot": ["tail", "{{ fur }}"]}
    rat |= {"attacks": [{"name": "Bite", "desc": "It gnaws.", "reach": 5}], "gmNotes": "SECRET one"}
    rat["lore"] = '<p>Small &amp; 2*3*4.</p><section class="secret"><p>SECRET two</p></section>'
    rat |= {"gm_secrets": "SECRET four", "Keeper's notes": "SECRET five"}
    hidden = [{"name": "SECRET three", "hidden": True}, {"name": "SECRET six", "Hidden": "TRUE"}]
    project.write("foes.json", json.dumps([rat, *hidden]))
    project.write("content/game/book.yaml", "title: Game\nvariants: {gm: {gm: true}}")
    outcome = project.run("import", "foes.json", "--book", "game")
    assert "were left out: `id`" in outcome.err
    project.write("content/game/foes.md", "# Foes\n\n" + outcome.out.partition("\n")[2])
    project.build("--only", "web")
    public, whole = (
        (project.root / f"build/{name}/web/index.html").read_text() for name in ("game", "game-gm")
    )
    block = " ".join(LexborHTMLParser(public).css_first(".stat-block").text(separator=" ").split())
    for words in "HP Might 1 2", "tail, {{ fur }}", "Bite (reach 5). It gnaws.", "Small & 2*3*4.":
        assert words in block
    assert "SECRET" not in public and len(set(re.findall(r"SECRET \w+", whole))) == 6


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[{"name": "Rat"},\n]', "error: this is not valid JSON"),
        ("[]", "no list of records"),
        ("[" * 5000 + "]" * 5000, "nested too deeply"),
    ],
    ids=["comma", "empty", "deep"],
)
def test_bad_json_gets_a_clear_error(project, text, message):
    project.write("list.json", text)
    outcome = project.run("import", "list.json")
    assert outcome.status == 1 and message in outcome.err
