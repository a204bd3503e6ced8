from xml.etree import ElementTree

import pytest

from rulewright.context import open_context
from rulewright.diagnostics import Report, Span
from rulewright.document.cells import cell_html
from rulewright.figures.figures import FigureMaker
from rulewright.project.figure_options import (
    ChartOptions,
    DiceOptions,
    EntriesOptions,
    TableOptions,
    read_options,
)
from rulewright.project.load import load_book
from rulewright.project.locate import locate

CALL = Span("content/game/a.md", 7, 3, "{{ call() }}")
RULES = """
tables:
  faces:
    title: Reading a die
    columns: {face: range, successes: number}
    rows: [[1-3, 0], [4-5, 1], [6, 2]]
  gear:
    title: Gear
    columns: {item: text, cost: {type: number, unit: gp}, weight: number}
    rows:
      - [Dagger, 3 gp, 0.5]
      - [Plate *and* <shield>, "1,200 gp", 12.25]
      - [Rope, 15 gp, —]
    notes: Prices are for **towns**.
  reaction:
    roll: 2d6
    columns: [2d6, Reaction]
    rows: [[2, Attacks], [3-5, Hostile], [6-8, Wary], [9-11, Curious], [12+, Friendly]]
  turning:
    matrix: {rows: level, columns: hd, label: Undead HD}
    symbols: {T: Turned, D: Destroyed, —: No attempt}
    columns: [Level, 1, 2, 3+]
    rows: [[1-2, 2, 3, —], [3-4, T, 1, 2], [5+, D, T, 1]]
  monsters:
    columns: [Name, Kind, Level, AC, Attacks, Description]
    rows:
      - [Goblin, Humanoid, 1, 6, Spear or sling, It fights at −1 in **daylight**.]
      - [Wolf, Beast, 2, 7, "", A pack of three never flees.]
mechanics:
  successes(pool): pool of faces[d6].successes
derived:
  hit:
    title: Chance to hit
    rows: {pool: 1..12}
    columns: {ac: 9..2}
    cell: chance(successes(pool) + ac >= 10)
  mixed:
    title: Pools
    rows: {pool: 1..3}
    columns:
      average: mean(successes(pool))
      any: chance(successes(pool) >= 1)
      none: chance(successes(pool) == 0)
"""


class Press:
    """Calls figures as a chapter does, and parses what they return."""

    def __init__(self, project, rules, manifest):
        project.write("content/game/book.yaml", f"title: Game\n{manifest}")
        project.write("tables/game/rules.yaml", rules)
        report = Report()
        self.context = open_context(load_book(locate("game", project.root), report), report)
        assert not list(report)
        self.figures = FigureMaker(self.context, *[lambda text, _: cell_html(text)] * 2)

    def table(self, name, **options):
        options = read_options(TableOptions, options, CALL)
        return parse(self.figures.table(name, options, span=CALL).html)

    def chart(self, source, measure=None, **options):
        options = read_options(ChartOptions, options, CALL)
        return parse(self.figures.chart(source, options, span=CALL, measure=measure).html)

    def entries(self, name, **options):
        options = read_options(EntriesOptions, options, CALL)
        return parse(self.figures.entries(name, options, span=CALL, id="list").html)

    def dice(self, *faces, **options):
        options = read_options(DiceOptions, options, CALL)
        return parse(self.figures.dice(faces, options, span=CALL))


def parse(html):
    """An XML parser also proves that the markup is well formed."""
    plain = str(html).replace(' xmlns="http://www.w3.org/2000/svg"', "")
    return ElementTree.fromstring(f"<div>{plain}</div>")


@pytest.fixture
def press_for(project):
    return lambda rules=RULES, manifest="": Press(project, rules, manifest)


@pytest.fixture
def press(press_for):
    return press_for()
