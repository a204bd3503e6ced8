import pytest

from rulewright.diagnostics import Report
from rulewright.rules.derived import DerivedTable
from rulewright.rules.load import load_rules
from rulewright.sources.cache import Cache
from rulewright.sources.files import Files

FILES = {
    "a.yaml": """options: {bonus: {default: 1}, unused: {default: 7}}
tables:
  levels: {columns: {level: range, dice: number}, rows: [[1-2, 3]]}
  gear: {file: gear.csv, columns: {item: text, roll: dice}}
  other: {columns: [a, b], rows: [[x, 99]]}
mechanics:
  outer(n): inner(n) + bonus
  inner(n): levels[n].dice + gear["Axe"].roll
  edge: "5"
""",
    "b.yaml": "derived: {odds: {rows: {n: 1..2}, columns: {m: 1..1}, cell: mean(outer(n))}}\n",
    "gear.csv": "item,roll\nAxe,d6 + edge\n",
}


def load(project, old="", new="", overrides=None, cache=None):
    for name, text in FILES.items():
        project.write(f"tables/{name}", text.replace(old, new).encode())
    report = Report()
    rules = load_rules(Files(project.root), "tables", overrides or {}, report, cache=cache)
    rules.check(report)
    return rules, report


@pytest.mark.parametrize(
    ("old", "new"),
    [("1-2, 3", "1-2, 4"), ("+ bonus", "- bonus"), ("d6", "d8"), ('"5"', '"6"'), ("t: 1", "t: 2")],
)
def test_a_version_follows_all_that_a_table_depends_on(project, old, new):
    (before, _), (after, report) = load(project), load(project, old, new)
    assert not list(report)
    assert before.grid("odds") != after.grid("odds")
    assert before.version("odds") != after.version("odds")


def test_a_version_follows_only_the_options_and_tables_that_it_uses(project):
    version = load(project)[0].version("odds")
    assert load(project, "99", "98", {"unused": "8"})[0].version("odds") == version
    assert load(project, overrides={"bonus": "2"})[0].version("odds") != version


def test_a_table_that_passed_is_not_computed_again_until_it_could_fail(project, monkeypatch):
    cache = Cache(project.root / "cache")
    load(project, cache=cache)
    for _ in range(2):
        assert "covers" in load(project, "1-2, 3", "1-1, 3", cache=cache)[1].errors[0].message
    monkeypatch.setattr(DerivedTable, "grid", None)
    assert not list(load(project, "99", "98", cache=cache)[1])


@pytest.mark.parametrize("before", ["options:", "tables:", "  gear:", "derived:"])
def test_a_comment_changes_no_version(project, before):
    rules, commented = load(project)[0], load(project, before, f"# Why.\n{before}")[0]
    assert list(map(commented.version, rules.grid_ids)) == list(map(rules.version, rules.grid_ids))


def test_a_name_is_not_found_in_a_longer_one(project):
    versions = []
    for value in "12":
        mechanics = f"mechanics: {{hit: '{value}', hits: '3'}}\n"
        project.write("tables/a.yaml", mechanics + "derived: {t: {rows: {n: 1..2}, cell: hits}}")
        versions.append(load_rules(Files(project.root), "tables", {}, Report()).version("t"))
    assert versions[0] == versions[1]
