"""A sheet's plan from a few lines of YAML, with no page to lay out."""

import textwrap

from rulewright.diagnostics import Report, Text
from rulewright.outputs.sheet.fields import FieldBuilder
from rulewright.outputs.sheet.formulas.calculations import make_plan
from rulewright.outputs.sheet.schema import SectionSpec
from rulewright.rules.load import load_rules
from rulewright.sources.files import Files
from rulewright.sources.schema import validate
from rulewright.sources.yaml_text import parse_yaml

RULES = """
options:
  target: 10
tables:
  faces:
    columns: {face: range, successes: number}
    rows: [[1-3, 0], [4-5, 1], [6, 2]]
  attack_dice:
    columns: {level: range, fighter: bonus, mage: {type: bonus, label: Magic-user}}
    rows: [[1-2, +1, 0], [3-4, +2, ""], [5-6, +3, +1]]
  weapons:
    columns: {weapon: text, damage: dice, weight: number}
    rows: [[Club, 1, 2], [Sword, d8, 3], ["*Great* axe", 2d6, 7]]
  thief:
    columns: {level: range, climb: percent}
    rows: [[1-4, 87%], [5-8, 91%]]
  turning:
    matrix: {rows: level, columns: hd}
    symbols: {T: Turned}
    columns: [Level, 1, 2+]
    rows: [[1-2, 2, 3], [3+, T, 1]]
  monsters:
    columns: {hd: range, pool: number}
    rows: [[1-4, 3], [5+, {text: +1 per 3 HD, formula: "4 + ceil((hd - 4) / 3)"}]]
mechanics:
  successes(pool): pool of faces[d6].successes
  hits(pool, ac): successes(pool) + ac >= target
  saves(n, need): n == 0 or (d6 >= need and saves(n - 1, need))
  climb(a, b, c): if a <= 0 then b + c else climb(a - 1, b + 1, c)
  spread(a, b, c, by=2): a + b - c // by
"""


def load_test_rules(project):
    project.write("tables/game/rules.yaml", RULES)
    report = Report()
    rules = load_rules(Files(project.root), "tables/game", {}, report)
    assert not list(report)
    return rules


def plan_for(rules, fields):
    """The plan, and the faults as they are shown."""
    source = "fields:\n" + textwrap.indent(textwrap.dedent(fields).strip(), "  ")
    report = Report()
    section = validate(SectionSpec, parse_yaml(Text.whole(source, "sheet.yaml")))
    builder = FieldBuilder(rules, report)
    for name, spec in section.fields.items():
        builder.build(name, spec, None)
    plan = make_plan(builder.fields, {}, builder.broken, rules, report)
    return plan, [str(fault) for fault in report]
