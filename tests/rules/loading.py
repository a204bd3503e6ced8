"""Loads a scratch book's tables."""

import io

from openpyxl import Workbook

from rulewright.diagnostics import Report
from rulewright.rules.load import load_rules
from rulewright.sources.files import Files

POOLS = """
options:
  hit_target: {default: 10, choices: [10, 11]}
tables:
  faces:
    columns: {face: range, successes: number}
    rows: [[1-3, 0], [4-5, 1], [6, 2]]
  attack_dice:
    columns: {level: range, dice: bonus}
    rows: [[1-2, +1], [3-4, +2]]
mechanics:
  successes(pool): pool of faces[d6].successes
  hits(pool, ac): successes(pool) + ac >= hit_target
"""


def checked(project, yaml=None, *, mark=".", **overrides):
    """The rules, and every diagnostic of loading and checking them."""
    if yaml is not None:
        project.write("tables/game/rules.yaml", yaml)
    report = Report()
    rules = load_rules(Files(project.root), "tables/game", overrides, report, mark)
    rules.check(report)
    return rules, list(report)


def load(project, yaml=None, **settings):
    rules, faults = checked(project, yaml, **settings)
    assert not faults, "\n".join(map(str, faults))
    return rules


def faults_of(project, yaml=None, **settings):
    return checked(project, yaml, **settings)[1]


def fault_of(project, yaml=None, **settings):
    faults = faults_of(project, yaml, **settings)
    assert len(faults) == 1, "\n".join(map(str, faults))
    return faults[0]


def texts(grid):
    return [[cell.text for cell in row] for row in grid.rows]


def headings(grid):
    return [(column.group, column.label) for column in grid.columns]


def value(rules, formula):
    return rules.evaluate(formula).value


def workbook(edit=None, **sheets):
    """XLSX bytes. A cell given as a pair is a value with its number format."""
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for line, row in enumerate(rows, 1):
            for column, given in enumerate(row, 1):
                cell = sheet.cell(line, column, given[0] if isinstance(given, tuple) else given)
                if isinstance(given, tuple):
                    cell.number_format = given[1]
    if edit:
        edit(book)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()
