import random

import pytest

from rulewright.document.markdown import parse
from rulewright.document.tags import jinja_runner
from rulewright.figures.figures import FigureMaker
from rulewright.sources.cache import Cache
from tests.document.desk import RULES

LINES = [
    *["", "", "Text[^n] and [a link][site].", "- item", "  - inner", "# Chapter", "## Parry"],
    *['{{ chance("2d6 >= target") }}', '{{ table("odds") }}', '{{ ref("parry") }}', "[x](#gone)"],
    *["[^n]: A note.", "[^n]: Another.", "[site]: https://a.org", "<b>", "</b>", "```", "::: gm"],
    *[":::", "{% include 'part.md' %}", "{{ broken }}", "| a | b |\n|-|-|", "{: .wide}"],
]


def test_each_rebuild_equals_a_clean_render(desk, tmp_path, monkeypatch):
    monkeypatch.setattr(parse, "LONG_FILE_LINES", 0)
    cache, chance = Cache(tmp_path / "cache"), random.Random(1)
    files = {"a.md": ["# A"], "b.md": ["# B"], "part.md": ["Part"]}
    for _ in range(35):
        name = chance.choice(list(files))
        lines = files[name]
        place = chance.randrange(len(lines) + 1)
        lines[place : place + chance.choice([0, 0, 1, 2])] = chance.sample(LINES, 3)
        for name, lines in files.items():
            desk.write(name, "\n".join(lines).encode())
        target = chance.choice("89")
        desk.project.write(
            "tables/game/rules.yaml", RULES.replace("default: 8", f"default: {target}")
        )
        variant = chance.choice([None, None, "gm"])
        rebuilt, clean = desk.render(variant=variant, cache=cache), desk.render(variant=variant)
        assert rebuilt.manuscript == clean.manuscript
        assert list(rebuilt.report) == list(clean.report)


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("tables/game/rules.yaml", RULES.replace("Sword, d8", "Sword, d10")),
        ("tables/game/rules.yaml", RULES.replace("default: 8", "default: 9")),
        ("tables/game/rules.yaml", "# A line above.\n" + RULES.strip()),
        ("templates/figures/table.html", "<p>{{ title }}</p>"),
        ("content/game/book.yaml", "title: Game\ncolours: {accent: '#123456', ink: '#102030'}"),
        ("content/game/book.yaml", "title: Game\nlanguage: de"),
    ],
    ids=["cell", "option", "lines", "template", "colours", "language"],
)
def test_a_figure_is_drawn_again_when_what_it_shows_changes(desk, tmp_path, path, text):
    cache = Cache(tmp_path / "cache")
    typed = (
        """{{ table("weapons", note="Over {{ target }}") }}{{ chart("d6 + target") }}{{ die(4) }}"""
    )
    before = desk.chapter(f"{typed}\n## Parry", cache=cache).clean().manuscript
    desk.project.write(path, text)
    assert before != desk.render(cache=cache).manuscript == desk.render().manuscript


def count_calls(monkeypatch, owner, name):
    calls, original = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *a, **named: calls.append(a) or original(*a, **named))
    return calls


def test_an_edit_to_a_long_file_converts_one_section(desk, tmp_path, monkeypatch):
    cache = Cache(tmp_path / "cache")
    sections = [f"## Part {n}\n" + "- item\n" * 50 + "{{ term('x') }}\n" for n in range(10)]
    desk.chapter("".join(sections), cache=cache)
    converted = count_calls(monkeypatch, parse, "merge_raw_html")
    sections[2] += "\nA new paragraph.\n"
    assert "A new paragraph." in desk.html("".join(sections), cache=cache)
    assert len(converted) == 1


def test_a_rule_edit_runs_only_the_chapters_whose_figures_moved(desk, tmp_path, monkeypatch):
    cache = Cache(tmp_path / "cache")
    desk.write("b.md", "{{ mean('2d6') }}\n{{ table('odds') }}")
    desk.chapter("{{ value('target') }}", cache=cache)
    runs = count_calls(monkeypatch, jinja_runner.JinjaRunner, "output")
    desk.project.write("tables/game/rules.yaml", RULES.replace("default: 8", "default: 9"))
    html = desk.render(cache=cache).clean().html
    assert html.startswith("<p>9</p>")
    assert "Chance of 9" in html
    assert len(runs) == 1


def test_an_edit_to_one_table_draws_only_that_table(desk, tmp_path, monkeypatch):
    cache = Cache(tmp_path / "cache")
    desk.chapter("{{ table('odds') }}{{ table('weapons') }}\n## Parry", cache=cache)
    drawn = count_calls(monkeypatch, FigureMaker, "table")
    desk.project.write("tables/game/rules.yaml", RULES.replace("Sword, d8", "Sword, d10"))
    assert "d10" in desk.render(cache=cache).clean().html
    assert [args[1] for args in drawn] == ["weapons"]
