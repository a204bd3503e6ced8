"""What Keep writes, for files as people type them. The values go in as the page would send them."""

import codecs
import os
import re
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulewright.bench.editing.writing import FileChange, commit
from rulewright.bench.trial import Baseline, Trial
from rulewright.diagnostics import BookError
from rulewright.project.locate import locate
from rulewright.sources.files import BUNDLED
from tests.support import Project, write_handbook

RULES, GEAR = "tables/game/rules.yaml", "tables/game/gear.csv"


def baseline(project, files, variant=None, manifest=""):
    write_handbook(project, "# T", manifest=manifest)
    for path, content in files.items():
        project.write(path, content)
    return Baseline(locate("game", project.root), variant)


def trial_of(old, values):
    ids = {field.label: id for id, same in old.fields.items() for field in same}
    return Trial(old, {ids[label]: value for label, value in values.items()})


def kept(project, path, content, values, more=None):
    commit(trial_of(baseline(project, {path: content, **(more or {})}), values).file_changes())
    return (project.root / path).read_bytes()


# Each `«old»«new»` is a change that is expected.
YAML = """\
# Cafe\u0301 🎲
options:
  target:   «5»«6»   # keep me
  mode: {default: «'easy'»«'hard'», choices: [easy, hard]}
  crits: {default: «"false"»«"true"»}
tables:
  flow:
    columns: [Name, A, B]
    rows:
      - [Cafe\u0301 🎲,   «1»«"2, or 3"» , x]   # after an accent that was saved in two parts
      - [Short«»«, "", end»]
      - {Name: Pairs, A: «»«new», B: y}
      - {Name: Lacks«»«, B: added»}
  block:
    columns: {name: text, note: text, cost: number}
    rows:
      - - Sword
        - >-  # folded
          «Sharp and
          long.»«One

          two»

        - {text: «two»«three», value: «2»«3»}
      - - Axe   # lacks the rest«»«
        - ""
        - 7»
      - name: Bow
        note:«»« "a: b"»
      - name: Club # blunt«»«
        cost: 1»
"""
VALUES = {
    "target": "6",
    "mode": "hard",
    "crits": "true",
    "Flow, Café 🎲, A": "2, or 3",
    "Flow, Short, B": "end",
    "Flow, Pairs, A": "new",
    "Flow, Lacks, B": "added",
    "Block, Sword, Note": "One\ntwo",
    "Block, Sword, Cost, text": "three",
    "Block, Sword, Cost, value": "3",
    "Block, Axe, Cost": "7",
    "Block, Bow, Note": "a: b",
    "Block, Club, Cost": "1",
}


def side(marked, index):
    return re.sub("«([^»]*)»«([^»]*)»", lambda change: change[index + 1], marked)


@pytest.mark.parametrize(
    ("line_end", "mark", "encoding"),
    [("\n", b"", "utf-8"), ("\r\n", codecs.BOM_UTF8, "utf-8"), ("\r", b"\xff\xfe", "utf-16-le")],
)
def test_only_the_values_change_in_yaml(project, line_end, mark, encoding):
    before, after = (mark + side(YAML, n).replace("\n", line_end).encode(encoding) for n in (0, 1))
    assert kept(project, RULES, before, VALUES) == after


CSV = """\
Price list;;

Name;Bonus;Note
 Épée ; «1»«-2» ;«"long\r\nand thin"»«"a ""thin"" one"»
Bow;«'+1»«'+2»;«x»«"a;b"»
Club«»«;;'=HYPERLINK(A1)»
Dart;0;«="1-2"»«="3-4"»"""


def test_only_the_values_change_in_a_csv_file(project):
    before, after = (side(CSV, n).encode("cp1252") for n in (0, 1))
    declared = "tables: {gear: {file: gear.csv, encoding: windows-1252}}"
    values = {"Épée, Bonus": "-2", "Épée, Note": 'a "thin" one', "Bow, Bonus": "+2"}
    values |= {"Bow, Note": "a;b", "Club, Note": "=HYPERLINK(A1)", "Dart, Note": "3-4"}
    values = {f"Price list, {label}": value for label, value in values.items()}
    assert kept(project, GEAR, before, values, {RULES: declared}) == after
    with pytest.raises(BookError, match="windows-1252 has no `ł`"):
        kept(project, GEAR, before, {"Price list, Bow, Note": "ł"}, {RULES: declared})


AWKWARD = [
    *"\"'#:,;|\t\n\\[]{}&*!%@`=+->?~ \x85\u2028\ufeff\x07é🎲",
    "a",
    "1",
    "500",
    ": ",
    " #",
    "---",
]
SHAPES = {
    RULES: """
        tables:
          t:
            columns: [Key, A, B]
            rows:
              - [flow,1,z]
              - [single, 'x', z]
              - - block
                - x
              - - literal
                - |
                  x
              - - folded
                - >
                  x
              - {Key: absent}
        """,
    GEAR: 'Key,A,B\nfirst,1,2\nquoted,"x",z\nshort\nlast,3,4\n',
    "tables/game/tabs.tsv": "Key\tA\tB\nfirst\t1\t2\nsecond\tx\tz\n",
}


@settings(max_examples=40)
@given(st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=5).map("".join))
def test_whatever_is_typed_stays_one_value(tmp_path_factory, value):
    project = Project(tmp_path_factory.mktemp("typed"))
    old = baseline(project, SHAPES)
    keys = {
        "T": "flow single block literal folded absent",
        "Gear": "quoted short",
        "Tabs": "second",
    }
    values = {f"{title}, {key}, A": value for title in keys for key in keys[title].split()}
    trial = trial_of(old, values)
    if trial.problems:
        # A spreadsheet's reader drops this mark, and a table refuses what looks like hidden text.
        assert "\ufeff" in value or "hid" in trial.problems[0].message
        return
    commit(trial.file_changes())
    new = Baseline(old.book.location, None)
    texts = [{same[0].label: same[0].text for same in b.fields.values()} for b in (old, new)]
    assert texts[1] == texts[0] | dict.fromkeys(values, value.strip())


def test_an_alias_is_named_with_all_that_it_changes(project):
    rules = """
        tables:
          foes:
            columns: {name: text, hp: number, ac: number}
            rows:
              - &goblin {name: Goblin, hp: 4, ac: &usual 7}
              - {<<: *goblin, name: Chief}
        claims:
          - {formula: 3 + 4, equals: *usual}
        """
    trial = trial_of(baseline(project, {RULES: rules}), {"Foes, Chief, AC": "6"})
    [value] = trial.values
    assert [field.label for field in value.fields] == ["Foes, Goblin, AC", "Foes, Chief, AC"]
    assert value.aliases[-1] == "claims › 1 › equals"
    assert b"ac: &usual 6}" in trial.file_changes()[0].after


def test_a_cell_is_not_added_to_a_row_that_others_merge(project):
    rules = "tables: {t: {columns: [A, B], rows: [&x {A: a}, {<<: *x, A: b}]}}"
    trial = trial_of(baseline(project, {RULES: rules}), {"T, a, B": "new"})
    assert [len(trial.values[0].aliases), len(trial.problems)] == [0, 1]


def test_a_value_that_would_turn_a_row_into_units_is_refused(project):
    files = {GEAR: "Name,Cost\n,5\nAxe,6\nBow,7\n"}
    [problem] = trial_of(baseline(project, files), {"Gear, Cost": "gp"}).problems
    assert "would not be read as it was meant" in problem.message


def test_a_variants_option_is_kept_in_the_manifest(project):
    files, manifest = {RULES: "options: {target: 5}"}, "variants: {hard: {set: {target: 6}}}"
    trial = trial_of(baseline(project, files, "hard", manifest), {"target": "7"})
    [change] = trial.file_changes()
    assert trial.rules.options["target"] == 7
    assert (change.path, b"{target: 7}" in change.after) == ("content/game/book.yaml", True)


def test_a_workbook_is_tried_and_not_written(project):
    from openpyxl import Workbook

    book = Workbook()
    for sheet in book.active, book.create_sheet("Other"):
        for row in ["Name", "Cost"], ["Axe", 5], ["Bow", 6]:
            sheet.append(row)
    book.save(project.write("tables/game/gear.xlsx", b""))
    trial = trial_of(baseline(project, {}), {"Other, Bow, Cost": "9"})
    assert [trial.rules.cell(name, "Bow").text for name in ("sheet", "other")] == ["6", "9"]
    with pytest.raises(BookError, match="is a workbook, which Rulewright cannot write"):
        trial.file_changes()


def test_all_files_are_written_or_none(project, monkeypatch):
    files = [project.write(f"tables/game/{name}.csv", "old") for name in "ab"]
    files[0].chmod(0o640)
    changes = [FileChange(project.root, f"tables/game/{n}.csv", b"old", b"new") for n in "ab"]
    files[1].write_text("theirs")
    with pytest.raises(BookError, match=r"b\.csv` has changed meanwhile"):
        commit(changes)
    files[1].write_text("old")
    real_replace = os.replace

    def locked_second(source, target):
        if Path(target).name == "b.csv":
            raise PermissionError
        real_replace(source, target)

    with monkeypatch.context() as patch, pytest.raises(PermissionError):
        patch.setattr(os, "replace", locked_second)
        commit(changes)
    assert [file.read_text() for file in files[0].parent.iterdir()] == ["old", "old"]
    commit(changes)
    assert [file.read_text() for file in files[0].parent.iterdir()] == ["new", "new"]
    assert sys.platform == "win32" or files[0].stat().st_mode & 0o777 == 0o640


def test_only_the_projects_own_sources_are_written(project, monkeypatch):
    monkeypatch.chdir(project.root)
    outside = project.root.parent / "outside.md"
    outside.write_text("old")
    (project.root / "out.md").symlink_to(outside)
    (project.root / "hidden.md").symlink_to(project.write(".private/a.md", "old"))
    project.write("run.py", "old")
    for path in "../outside.md", str(outside), "out.md", ".private/a.md", "hidden.md", "run.py":
        with pytest.raises(BookError, match=r"outside the project|hidden file|not a chapter"):
            commit([FileChange(project.root, path, b"old", b"new")])
    bundled = Baseline(locate("hdpool", project.root), None)
    assert bundled.files.root == BUNDLED
    with pytest.raises(BookError, match="comes with Rulewright"):
        trial_of(bundled, {"kill_total": "9"}).file_changes()
