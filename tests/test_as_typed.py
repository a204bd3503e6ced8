"""Inputs that break tools of this kind, followed all the way into the PDF's text."""

import pytest

from tests.support import Project, build_handbook, find, page_texts, write_handbook

TABLES = """
tables:
  padded:
    roll: d100
    columns: [d100, Find]
    rows: [[01, Ash], [02-07, Bark], [08, Clay], [09, Dust], [010, Elm], [11-99, Fern], [00, Gold]]
  guessed:
    columns: [Watch, Lit, Alarm, Mod, Price]
    rows: [[1:30, No, Off, +1, 1.50]]
  signs:
    columns: {who: text, mod: bonus}
    rows: [[Ada, +1], [Bo, "+1"], [Cy, −2]]
"""
CHAPTER = """# Typed

{{ table("padded") }}
{{ table("guessed") }}
{{ table("signs") }}

Found {% for n in [1, 8, 10, 100] %}{{ cell("padded", n, "Find") }} {% endfor %}here.

Pack:
- rope
- lamp

Prices:
| Item | Cost |
|---|---|
| Oil | 2 |
## Arms

- Melee
  - Axe

Or else:

4. Flee

Take 2d6*10 gp or 1d4*5 sp and a 10' pole.

## Fear {#fear}
Lose a turn.
## Awe {#awe}

Odds {{ chance("d8 <= 1") }}, {{ chance("d8 <= 3") }}, {{ chance("d8 <= 5") }}.
"""


@pytest.fixture(scope="module")
def pdf(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("typed"))
    project.write("tables/game/rules.yaml", TABLES)
    hundred = "".join(f"{n}. Omen{n}\n" for n in range(1, 101))
    return build_handbook(project, CHAPTER, f"# Omens\n\n{hundred}\nYears:\n\n1066. Arrow")


@pytest.mark.parametrize(
    "printed",
    [
        "01 Ash",
        "08 Clay 09 Dust 010 Elm",
        "00 Gold",
        "Found Ash Clay Elm Gold here.",
        "1:30 No Off +1 1.50",
        "Ada +1 Bo +1 Cy −2",
        "Item Cost Oil 2",
        "Take 2d6*10 gp or 1d4*5 sp and a 10' pole.",
        "Fear Lose a turn. Awe",
        "Odds 13%, 38%, 63%.",
    ],
)
def test_it_prints(pdf, printed):
    assert printed in " ".join(page_texts(pdf))


def test_lists_need_no_blank_line_and_nest_by_two_spaces(pdf):
    assert find(pdf, "Pack").top < find(pdf, "rope").top < find(pdf, "lamp").top
    assert find(pdf, "Axe").left > find(pdf, "Melee").left + 5


@pytest.mark.parametrize(("number", "item"), [("100.", "Omen100"), ("1066.", "Arrow")])
def test_a_list_has_room_for_long_numbers(pdf, number, item):
    assert find(pdf, number).right < find(pdf, item).left
    assert find(pdf, number).top == pytest.approx(find(pdf, item).top, abs=3)


@pytest.mark.parametrize(
    ("tables", "chapter", "words"),
    [
        ("t: {columns: [A], rows: [[a]]}\n  t: {columns: [A], rows: [[b]]}", "", ["lines 2 and 3"]),
        ("t:\n    columns: [A]\n    rows:\n    - - Roll on table #2", "", ["quote"]),
        ("t: {columns: [A, B], rows: [[Gem, 1,000 gp]]}", "", ["quote"]),
        ("t: {roll: d6, columns: [d6, A], rows: [[1-2, a], [2-4, b], [6, c]]}", "", ["2", "5"]),
        ("{}", '{{ tabel("x") }}', ["1.md:3:", "`table`"]),
        ("{}", '{{ mean("2d6!kh1") }}', ["2d6!!kh1"]),
    ],
)
def test_it_is_refused_with_the_cause(project, tables, chapter, words):
    project.write("tables/game/rules.yaml", f"tables:\n  {tables}\n".encode())
    write_handbook(project, f"# A\n\n{chapter}")
    outcome = project.run("build", "--strict", "--jobs", "1")
    assert outcome.status == 1
    assert [word for word in words if word not in outcome.err] == []


def test_a_book_with_no_chapters_says_so(project):
    write_handbook(project)
    project.write("content/game/rules.md.txt", "# Saved by Notepad")
    assert "`game` has no chapters" in project.run("check").err


@pytest.mark.parametrize(
    ("manifest", "message"),
    [
        ("```yaml\ntitle: Fen\n```", "1:1: error: not valid YAML: this is a Markdown code fence"),
        ("title:\xa0Fen\nsubtitle: Mud", "no-break space\n    1 | title:"),
        ("title:\nsubtitle: Mud", "`title` is empty"),
    ],
)
def test_a_pasted_or_unfinished_manifest_names_its_fault(project, manifest, message):
    write_handbook(project, "# A")
    project.write("content/game/book.yaml", manifest)
    assert message in project.run("check").err
