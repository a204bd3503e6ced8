import re
from fractions import Fraction

import pytest

from rulewright.rules.phrases import with_mark
from tests.support import Project, page_texts, readable

BOOK = """
title: Barrow Dice
isbn: 978-0-306-40615-7
variants:
  de: {language: de}
  de-gm: {language: de, gm: true}
outputs:
  handbook: {cover: false, contents: 0}
  screen: {}
  sheet: {}
  cards: {decks: [{table: weapons, colour: Kind, colours: {Blade: teal, Haft: navy}}]}
"""
RULES = """
options:
  stance: wary
  target: 4
tables:
  weapons:
    columns: {weapon: text, kind: text, damage: dice, cost: number}
    rows: [[Sword, Blade, 1d8, "1,500"], [Axe, Haft, 1d6, 2.5]]
    notes: Hit on {{ target }} or more.
mechanics:
  outcome(roll): if roll >= target then "hit" else "miss"
derived:
  averages:
    rows: {weapon: weapons}
    columns:
      average: mean(weapons[weapon].damage)
"""
TAGS = """
A {{ value("outcome(6)") }} {% if value("stance") == "wary" %}B{% endif %} {{ mean("d6") }}
{{ cell("weapons", "Sword", "cost") }} {{ ref("Sharp things") }} {{ ref("weapons", row="Axe") }}
{% for row in rows("weapons") %}{{ row.weapon }}={{ value("mean(weapons[w].damage)", w=row.weapon) }} {% endfor %}
"""  # noqa: E501
FIGURES = '{{ table("weapons", columns=["Damage", "Cost"]) }}\n\n{{ table("averages") }}'
GEAR = f"# Gear\n{TAGS}\n## Sharp things\n\nCarry 12.\n\n{FIGURES}\n\n> [!gm]\n> Cursed.\n"
GERMAN = f"# Kram\n{TAGS}\n## Klingen\n\nTrage 12.\n\n{FIGURES}\n\n> [!gm]\n> Verflucht.\n"
SHEET = """
sections:
  - title: Hero
    fields:
      name: line
      gold: line
      weapon: {choices: weapons, default: Axe}
      edge: {value: "mean(weapons[weapon].damage)"}
"""
WORDS = {
    "Barrow Dice": "Hügelwürfel", "Weapons": "Waffen", "Weapon": "Waffe", "Kind": "Art",
    "Damage": "Schaden", "Cost": "Preis", "Sword": "Schwert", "Axe": "Axt", "Blade": "Klinge",
    "Haft": "Stiel", "1d8": "1W8", "Averages": "Mittelwerte", "Average": "Mittel",
    "Hit on 4 or more.": "Ab 4 ein Treffer.", "hit": "Treffer", "miss": "daneben",
    "wary": "wachsam", "Arms": "Wehr", "Hero": "Held", "Name": "Name", "Edge": "Schärfe",
    "Ann": "Anna", "Gold": "Gold",
}  # fmt: skip
WORDING = "translations/game/de/wording.yaml"


def write_game(project):
    project.write("content/game/book.yaml", BOOK)
    project.write("tables/game/rules.yaml", RULES)
    project.write("content/game/gear.md", GEAR)
    project.write("content/game/plot.md", "---\ngm: true\n---\n# Plot\n\nTreason.")
    project.write("content/game/sheet.yaml", SHEET)
    project.write(
        "content/game/characters.yaml", "- {name: Ann, weapon: Sword, edge: 4.5, gold: '8,000'}"
    )
    screen = "panels: [{title: Arms, blocks: [excerpt: gear.md#sharp-things]}]"
    project.write("content/game/screen.yaml", screen)
    assert project.run("translate", "game").status == 0
    listed = (project.root / WORDING).read_text()
    filled = re.sub(r'(?m)^  (.*): ""$', lambda m: f"  {m[1]}: {WORDS[m[1]]}", listed)
    project.write(WORDING, filled)
    project.write("translations/game/de/gear.md", GERMAN)
    project.write("translations/game/de/plot.md", "# Intrige\n\nVerrat.")


def edit(project, path, old, new):
    text = (project.root / path).read_text()
    assert old in text
    project.write(path, text.replace(old, new).encode())


def web_text(project, folder):
    html = (project.root / f"build/{folder}/web/index.html").read_text()
    return " ".join(re.sub(r"<[^>]*>", " ", html).split())


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("translation"))
    write_game(project)
    project.build("--variant", "de")
    return project.root / "build/game-de"


@pytest.fixture
def game(project):
    write_game(project)
    return project


@pytest.mark.parametrize(
    ("file", "words"),
    [
        ("handbook.pdf", "A Treffer B 3,5 1 500 Klingen Axt Schwert=4,5 Axt=3,5"),
        ("handbook.pdf", "Waffen Waffe Schaden Preis Schwert 1W8 1 500 Axt 1W6 2,5"),
        ("handbook.pdf", "Ab 4 ein Treffer."),
        ("handbook.pdf", "Mittelwerte Waffe Mittel Schwert 4,5"),
        ("screen.pdf", "Wehr"),
        ("screen.pdf", "Trage 12."),
        ("sheet.pdf", "Held"),
        ("cards.pdf", "Schwert"),
    ],
)
def test_every_output_prints_in_the_language(built, file, words):
    assert words in " ".join(page_texts(built / file))


def test_a_character_that_was_written_for_the_original_fills_the_sheet(built):
    import pikepdf

    with pikepdf.open(built / "characters/anna.pdf") as pdf:
        values = {str(field.T): str(field.get("/V")) for field in pdf.Root.AcroForm.Fields}
        assert (pdf.Root.Lang, values["weapon"], values["edge"]) == ("de", "Schwert", "4,5")
        assert values["gold"] == "8 000"


def test_it_hides_what_the_original_hides_and_has_no_isbn(built):
    everything = " ".join(map(readable, [*built.rglob("*.pdf"), *built.rglob("*.html")]))
    assert not re.search("Verflucht|Verrat|Intrige|Treason|Cursed|40615", everything)


def test_a_changed_figure_reaches_the_translation_and_the_original_stays_itself(game):
    game.build("--only", "handbook,web")
    edit(game, "tables/game/rules.yaml", "target: 4", "target: 5")
    edit(game, "tables/game/rules.yaml", "1d8", "2d10")
    edit(game, "content/game/characters.yaml", "4.5", "11")
    game.build("--only", "handbook,web")
    assert re.search(r"Schwert 2W10 .* Ab 5 ein Treffer", web_text(game, "game-de"))
    assert "Verflucht" in web_text(game, "game-de-gm")
    assert "Sword 2d10 1,500" in web_text(game, "game")
    edit(game, WORDING, "Schwert", "Degen")
    game.build("--only", "handbook,web")
    assert "Degen=11" in web_text(game, "game-de")


@pytest.mark.parametrize(
    ("path", "old", "new", "status", "words"),
    [
        (WORDING, "1W8", "1W10", 1, "lacks the original's `8`"),
        (WORDING, "Ab 4 ein", "Ab 4 oder 6 ein", 1, "adds `6`"),
        (WORDING, "Klinge", '"Klinge <secret>Gift</secret>"', 1, "nothing can be hidden here"),
        (WORDING, "Klinge", '""', 0, "this phrase is not translated yet"),
        (WORDING, "table averages", "table means", 0, "the original has no `table means`"),
        ("tables/game/rules.yaml", "Hit on", "Strike on", 0, "no longer has `Hit on 4 or more.`"),
        ("tables/game/rules.yaml", "2.5]", "2.5], [Bow, Haft, 1d6, 9]", 0, "translation for `Bow`"),
        ("content/game/gear.md", "Carry 12", "Carry 15", 0, "has `15` less often"),
        ("content/game/gear.md", 'mean("d6")', 'mean("target")', 0, "has `target` less often"),
        ("content/game/gear.md", "Carry 12.", "::: gm\nCarry 12.\n:::", 1, "1 of the original's 2"),
        ("translations/game/de/gear.md", "> [!gm]\n>", "<!-- [!gm] -->\n", 1, "original's 1 boxes"),
        ("content/game/gear.md", "Carry 12", "Carry -12", 0, "has `-12` less often"),
        ("content/game/gear.md", 'table("averages', 'chart("weapons', 0, "`weapons` less often"),
        ("translations/game/de/gear.md", "Trage", "### Last\n\nTrage", 1, "has 3 headings"),
    ],
)
def test_a_wrong_or_stale_translation_is_reported(game, path, old, new, status, words):
    edit(game, path, old, new)
    outcome = game.run("check")
    assert outcome.status == status
    assert words in outcome.err


def translated(project, original, own, manifest="", wording=""):
    variants = "variants: {de: {language: de}}\nboxes: {gm-trap: {like: gm}}"
    project.write("content/game/book.yaml", f"title: G\n{variants}\n{manifest}")
    project.write("content/game/a.md", f"# A\n\n{original}")
    project.write("translations/game/de/a.md", f"# A\n\n{own}")
    project.write(WORDING, f"book: {{G: G, {wording}}}")


@pytest.mark.parametrize(
    "hidden",
    [
        "> [!secret]\n> Treason.",
        "> [!gm-trap|wide]\n> Treason.",
        "::: dm\nTreason.\n:::",
        "!!! gm\n    Treason.",
        "```ad-gm\nTreason.\n```",
        '{{ "Treason." if gm }}',
        "<style>.plot {display: none}</style>\n\n{{plot\nTreason.\n}}",
        "{% set boss = gm %}{% if boss %}Treason.{% endif %}",
        "{% if gm %}Treason.{% endif %}",
    ],
)
def test_a_translation_must_hide_what_any_mark_hides(project, hidden):
    translated(project, hidden, "Verrat.\n\n{% if not gm %}Hallo.{% endif %}")
    assert "only 0 of the original's 1 marks" in project.run("check").err
    translated(project, hidden, "> [!gm]\n> Verrat.")
    assert project.run("check", "--strict").status == 0


def test_a_brews_hidden_class_may_be_renamed_only_with_its_rule(project):
    brew = "<style>.{} {{display: none}}</style>\n\nText.\n\n{{{{{}\nTreason.\n}}}}".format
    translated(project, brew("plot", "plot"), brew("plot", "intrige"))
    assert "only 0 of the original's 1 marks" in project.run("check").err
    translated(project, brew("plot", "plot"), brew("intrige", "intrige"))
    assert project.run("check").status == 0


@pytest.mark.parametrize("flag", ["gm: ja", "sl: wahr"])
def test_a_creature_stays_hidden_when_its_flag_is_translated(project, flag):
    fence = "# A\n\nText.\n\n```statblock\nname: {}\n{}\nac: 3\n```".format
    translated(project, fence("Treason", "gm: true"), fence("Verrat", flag))
    project.build("--only", "web", "--variant", "de")
    assert "Verrat" not in web_text(project, "game-de")


def test_translated_settings_must_hide_what_the_originals_do(project):
    credits = '"> [!secret] Treason"'
    translated(project, "", "", f"credits: {credits}", f"{credits}: Verrat")
    assert "lacks the original's `[!secret`" in project.run("check").err
    translated(project, "", "", f"credits: {credits}")
    project.write("translations/game/de/book.yaml", "credits: Verrat")
    assert "only 0 of the original's 1 marks" in project.run("check").err


def test_translate_keeps_the_line_ends_and_writes_no_hidden_file(project):
    translated(project, "", "", "subtitle: Sub")
    wording = project.write(WORDING, "\ufeffbook:\r\n  G: Ö\r\n".encode())
    project.run("translate", "game")
    assert wording.read_bytes().decode() == '\ufeffbook:\r\n  Sub: ""\r\n  G: Ö\r\n'
    wording.unlink()
    wording.symlink_to(hook := project.root / ".git/hooks/pre-commit")
    hook.parent.mkdir(parents=True)
    assert "leads to a hidden file" in project.run("translate", "game").err
    assert not hook.exists()


@pytest.mark.parametrize("name", ["sheet.yml", "characters.xlsm"])
def test_a_translation_may_not_have_its_own_copy_of_the_figures(project, name):
    translated(project, "# One\n\nWords.", "# Eins\n\nWorte.")
    project.write(f"translations/game/de/{name}", "")
    assert "a translation uses the original's copy" in project.run("check").err


def test_translate_adds_what_is_new_and_keeps_the_rest(game):
    edit(game, WORDING, "  Sword:", "  # A note to self.\n  Sword:")
    before = (game.root / WORDING).read_text()
    edit(game, "tables/game/rules.yaml", "2.5]", "2.5], ['Bow: long', Haft, 1d6, 9]")
    game.write("content/game/magic.md", "# Magic")
    assert "magic.md:1:1: warning: this file is not translated" in game.run("check").err
    assert "magic.md" in game.run("translate", "game").out
    after = (game.root / WORDING).read_text()
    assert after.replace("  'Bow: long': \"\"\n", "") == before != after
    assert (game.root / "translations/game/de/gear.md").read_text() == GERMAN


def test_a_file_that_the_original_includes_for_the_gm_is_no_chapter_of_a_translation(project):
    translated(project, '{% if gm %}{% include "plot.md" %}{% endif %}', "{% if gm %}{% endif %}")
    project.write("content/game/plot.md", "# Plot\n\nTreason.")
    project.write("translations/game/de/plot.md", "# Intrige\n\nVerrat.")
    project.build("--only", "web", "--variant", "de")
    assert "Verrat" not in web_text(project, "game-de")


def test_a_book_that_is_one_folder_does_not_print_its_translation_as_chapters(project):
    project.write("book.yaml", "title: Notes\nvariants: {fr: {language: fr}}")
    project.write("one.md", "# One\n\nHello.")
    project.write("translations/fr/one.md", "# Un\n\nBonjour.")
    wording = """
        book:
          Notes: Carnet
    """
    project.write("translations/fr/wording.yaml", wording)
    project.build(".", "--only", "web")
    assert "Bonjour" not in web_text(project, "project")
    assert re.search("Carnet.*Bonjour", french := web_text(project, "project-fr"))
    assert "Hello" not in french
    project.write("book.yaml", "title: Notes")
    project.build(".", "--only", "web")
    assert "Bonjour" not in web_text(project, "project")


@pytest.mark.parametrize(
    ("text", "marks", "value", "expected"),
    [
        ("1,250.5 gp", ".,", None, "1\u202f250,5 gp"),
        ("1.500", ",.", 1500, "1,500"),
        ("1.500", ",.", Fraction(3, 2), "1.500"),
        ("12,5%", ",.", Fraction(1, 8), "12.5%"),
        ("3,4 and [a](v1.2.md)", ".,", None, "3,4 and [a](v1.2.md)"),
    ],
)
def test_a_number_keeps_its_value_under_another_decimal_mark(text, marks, value, expected):
    assert with_mark(text, *marks, value and Fraction(value)) == expected
