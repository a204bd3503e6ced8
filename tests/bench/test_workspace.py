import re

from rulewright.bench.results.formulas import FormulaSubject
from rulewright.bench.workspace import Workspace
from rulewright.project.locate import locate
from tests.support import write_handbook

RULES = """\
options: {edge: 1, sides: 6, top: 2, reach: 5, size: 1}
tables:
  foes:
    columns: {name: text, hit: number, trick: prose}
    rows:
      - [Rat, {formula: 1 + edge}, "Leaps {{ reach }} ft"]
    notes: The top of the food chain.
  turning:
    matrix: {rows: level, columns: hd, label: "Size {{ size }}"}
    columns: [Level, 1]
    rows: [[1, 2]]
  omens:
    {roll: d(sides), chance: true, columns: [d, Omen], rows: [[<4, Ill], [4+, Fair]]}
mechanics:
  hits(need): >
    let roll =
    d(sides)
    in roll >= need
derived:
  rat_odds: {rows: {n: 1..top}, cell: 'chance(hits(foes["Rat"].hit + n))'}
  quoting: {rows: {n: 1..2}, cell: n, notes: '{{ cell("rat_odds", 1) }}'}
  unrelated: {title: The edge of reach, rows: {n: {values: 1..2, label: Top}}, cell: n}
  spread: {rows: {n: 1..2}, columns: {label: {over: {group: 1..top}, formula: n}, text: size}}
  headed: {rows: {n: 1..2}, columns: {hd: turning.columns}, cell: n}
"""


def workspace_of(project, manifest=""):
    write_handbook(project, "# T", manifest=manifest)
    project.write("tables/game/rules.yaml", RULES)
    return Workspace(locate("game", project.root), "")


def test_a_mechanic_can_be_tried_and_kept(project):
    workspace = workspace_of(project)
    [field] = workspace.baseline.mechanics
    trial, subjects = workspace.trial({field.id: field.text.replace("d(sides)", "d8 + reach")})
    assert {subject.name for subject in subjects} == {"rat_odds", "quoting"}
    [change] = trial.file_changes()
    assert change.after.decode() == RULES.replace("  d(sides)", "  d8 + reach")
    trial, _ = workspace.trial({field.id: "d(sides) + reech"})
    assert "reech" in trial.problems[0].message and trial.is_blamed(trial.values[0])


def test_before_and_after_differ_in_a_theme_that_prints_in_one_ink(project):
    workspace = workspace_of(project, "theme: dungeon")
    card = workspace.scheduler.card(
        FormulaSubject(("d4", "d6"), "exactly"), workspace.baseline.book.rules
    )
    assert len(set(re.findall(r'<path d="[^"]*[Zz]" fill="(#\w+)"', card.html)) - {"#ffffff"}) == 2


def test_just_the_tables_that_move_are_worked_out(project):
    workspace = workspace_of(project)
    old, worked_out = workspace.baseline.book.rules, {}
    assert workspace.baseline.errors == []
    for control in workspace.baseline.controls:
        trial, subjects = workspace.trial({control.field.id: "3" if control.value != "6" else "8"})
        worked_out[control.option.name] = names = {subject.name for subject in subjects}
        assert names >= {name for name in old.grid_ids if old.grid(name) != trial.rules.grid(name)}
    assert worked_out == {
        "edge": {"foes", "rat_odds", "quoting"},
        "sides": {"omens", "rat_odds", "quoting"},
        "top": {"rat_odds", "quoting", "spread"},
        "reach": {"foes"},
        "size": {"turning", "spread", "headed"},
    }
