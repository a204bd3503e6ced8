import pytest

from rulewright.document.tags import jinja_runner
from rulewright.figures.figures import FigureMaker
from rulewright.sources.cache import Cache
from tests.document.test_cache import count_calls

FILES = {
    "typed.yaml": """tables:
  magic_items:
    columns: {item: text, bonus: number}
    rows:
      - [Wand, 1]
      - [Staff, 2]
""",
    "rules.yaml": """options: {target: {default: 8}}
mechanics:
  test(n): 2d6 + n >= target
claims:
  - {formula: chance(test(0)), equals: 90%, erratum: A misprint.}
""",
    "derived.yaml": """derived:
  by_item: {rows: {item: magic_items}, cell: 'magic_items[item].bonus'}
  odds: {rows: {n: 0..1}, cell: 'chance(test(n + magic_items["Wand"].bonus))'}
""",
}


def write_rules(desk, old="", new=""):
    for name, text in FILES.items():
        desk.project.write(f"tables/game/{name}", text.replace(old, new).encode())


@pytest.mark.parametrize(
    ("tag", "old", "new"),
    [
        ('{{ chance("test(1)") }}', "default: 8", "default: 9"),
        ("{{ 'Low' if holds('target < 9') else 'High' }}", "default: 8", "default: 9"),
        ('{{ cell("Magic Items", "Wand") }}', "Wand, 1", "Wand, 3"),
        ('{{ cell("odds", 0) }}', "Wand, 1", "Wand, 3"),
        ("{% for row in rows('by_item') %}{{ row.item }} {% endfor %}", "Staff", "Rod"),
        ("{% for e in errata() %}{{ e.erratum }}{% endfor %}", "A misprint", "A slip"),
        ("{% for e in errata() %}{{ e.actual }}{% endfor %}", "default: 8", "default: 9"),
        (
            '{{ table("by_item") }}',
            "      - [Staff",
            "      # Rare.\n      - [Staff",
        ),
        ('{{ table("odds", note="Over {{ target }}") }}', "default: 8", "default: 9"),
        ('{{ chart("d6 + target") }}', "default: 8", "default: 9"),
        ('{{ chart("d6") }}', "derived:", "derived:\n  d6: {rows: {n: 1..2}, cell: n}"),
    ],
)
def test_a_rebuild_follows_each_way_of_asking_the_rules(desk, tmp_path, tag, old, new):
    cache = Cache(tmp_path / "cache")
    write_rules(desk)
    before = desk.chapter(tag, cache=cache).clean().manuscript
    write_rules(desk, old, new)
    assert before != desk.render(cache=cache).clean().manuscript == desk.render().manuscript


def test_a_comment_redraws_only_the_tables_whose_lines_it_moves(desk, tmp_path, monkeypatch):
    cache = Cache(tmp_path / "cache")
    write_rules(desk)
    tags = '{{ table("magic_items") }}{{ table("odds") }}\n\n{{ cell("magic_items", "Wand") }}'
    desk.chapter(tags, cache=cache).clean()
    drawn = count_calls(monkeypatch, FigureMaker, "table")
    runs = count_calls(monkeypatch, jinja_runner.JinjaRunner, "output")
    write_rules(desk, "tables:", "# Treasure.\ntables:")
    desk.render(cache=cache).clean()
    assert ([args[1] for args in drawn], runs) == (["magic_items"], [])
