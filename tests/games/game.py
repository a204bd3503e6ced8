"""A bundled game as its tests see it: its rules, and the figures of its source."""

import json
import shutil
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from rulewright.diagnostics import Report
from rulewright.rules.load import load_rules
from rulewright.sources.files import Files
from tests.games.printed import web_text
from tests.support import REPOSITORY

HERE = Path(__file__).resolve().parent


@cache
def _rules(game, options):
    report = Report()
    rules = load_rules(Files(REPOSITORY), f"tables/{game}", dict(options), report)
    assert not list(report), [diagnostic.message for diagnostic in report]
    return rules


@dataclass(frozen=True)
class Game:
    id: str

    def rules(self, **options):
        """The game's rules, with options as `--set` would change them."""
        return _rules(self.id, tuple(sorted((name, str(v)) for name, v in options.items())))

    def value(self, formula, **names):
        """A formula's value under the default options."""
        return self.rules().evaluate(formula, names).value

    def rows(self, table, **options):
        """The text of each cell of a typed or derived table, without its headings."""
        return [[cell.text for cell in row] for row in self.rules(**options).grid(table).rows]

    def title(self, table):
        return self.rules().grid(table).title

    def headings(self, table):
        return [column.label for column in self.rules().grid(table).columns]

    @property
    def source(self):
        """`{"tables": {name: rows, headings first}, "figures": {name: [text, …]}}`."""
        return json.loads((HERE / self.id / "source.json").read_text("utf-8"))

    def copy_to(self, project):
        for folder in ("content", "tables"):
            shutil.copytree(REPOSITORY / folder / self.id, project.root / folder / self.id)

    def edited_text(self, project, edits, *options):
        """The web handbook's words, after each `old: new` edit of the tables and with `--set`."""
        self.copy_to(project)
        files = sorted((project.root / "tables" / self.id).iterdir())
        for old, new in edits.items():
            (file,) = (file for file in files if old in file.read_text("utf-8"))
            file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")
        project.build(self.id, "--only", "web", *(f"--set={option}" for option in options))
        return web_text(project.root / "build" / self.id)
