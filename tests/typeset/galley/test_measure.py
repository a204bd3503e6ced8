"""A block that is measured alone is as tall as it is on the finished page."""

import re

import pytest

from rulewright.outputs.screen.fit.tasks import LevellingTask
from rulewright.typeset.galley import layout
from tests.support import filler

TABLES = f"""
    tables:
      traps:
        title: Traps
        columns: [Trap, Damage, Save, Effect]
        rows: [[Pit, 1, 12, {filler(2)}], [Darts, 2, 14, None], [Gas, 3, 16, {filler(1)}]]
    derived:
      odds:
        title: Chance to hit
        rows: {{bonus: 0..4}}
        columns: {{ac: 10..17}}
        cell: chance(d20 + bonus >= ac)
        format: percent
"""
SCREEN = f"""
    blocks:
      - {{table: odds, shade: true}}
      - table: traps
      - title: Rounds
        text: |
          {filler(3)}

          - **Move**, then attack.
          - {filler(2)}

          > {filler(1)}
"""


@pytest.mark.parametrize("paper", ["a5", "letter landscape"])
def test_a_panel_ends_level_at_its_first_layout(project, monkeypatch, paper):
    project.write("content/game/book.yaml", f"title: G\noutputs: {{screen: {{paper: {paper}}}}}")
    project.write("content/game/screen.yaml", SCREEN)
    project.write("tables/game/t.yaml", TABLES)
    layouts, tasks, lay_out, run = [], [], layout.lay_out, LevellingTask.run
    monkeypatch.setattr(layout, "lay_out", lambda p: layouts.append(lay_out(p)) or layouts[-1])
    monkeypatch.setattr(LevellingTask, "run", lambda task: tasks.append(task) or run(task))
    project.build("--only", "pdf")
    (printed,), (task,) = layouts, tasks
    boxes = [box for name, box in printed.boxes.items() if re.match("_block-", name)]
    foot = printed.boxes["_frame"].y + task.height
    assert len(boxes) == 3
    assert max(box.y + box.height for box in boxes) == pytest.approx(foot, abs=0.2)
