from rulewright.bench.workspace import Workspace
from rulewright.project.locate import locate
from tests.support import write_handbook

RULES = """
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
  hits(need): d(sides) >= need
derived:
  rat_odds: {rows: {n: 1..top}, cell: 'chance(hits(foes["Rat"].hit + n))'}
  quoting: {rows: {n: 1..2}, cell: n, notes: '{{ cell("rat_odds", 1) }}'}
  unrelated: {title: The edge of reach, rows: {n: {values: 1..2, label: Top}}, cell: n}
  spread: {rows: {n: 1..2}, columns: {label: {over: {group: 1..top}, formula: n}, text: size}}
  headed: {rows: {n: 1..2}, columns: {hd: turning.columns}, cell: n}
"""


def test_just_the_tables_that_move_are_worked_out(project):
    write_handbook(project, "# T")
    project.write("tables/game/rules.yaml", RULES)
    workspace = Workspace(locate("game", project.root), "")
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
