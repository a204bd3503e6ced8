import re

import openpyxl
import pikepdf
import pytest

from tests.outputs.sheet.form.sheets import values, widgets, write_game
from tests.pdf.press.specimens import cmyk_profile
from tests.support import Project, page_texts

TALENTS = [f"Talent{n:02}" for n in range(1, 31)]
STORY = " ".join(f"word{n:04}" for n in range(900))
MOTTO = "Never " + "ever " * 40 + "again"
TITLE = "Brannoc the Uncommonly Long-Winded of Nether Wallop, Esquire"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("characters"))
    out = write_game(
        project,
        characters=f"""
        - name: Clipped
          class: Fighter
          level: 5
          abilities: {{strength: {{score: 14}}}}
          talents: [{", ".join(TALENTS)}]
          story: {STORY}
          motto: {MOTTO}
          weapons: [Club, [Bow, 1], {{weapon: <b>Flail</b>, magic: 3}}]
        - name: "{TITLE}"
          talents: [{", ".join(TALENTS[:10])}]
        - {{name: ../Twin, class: mage, Level: 4.0, raging: x, strength_score: 9, pool: 5}}
        """,
    )
    project.write(
        "content/game/Characters.CSV",
        "Our party\n\nCharacter name;Class;LEVEL;Raging;Strength\ntwin;Mage;4;yes;9\n",
    )
    book = openpyxl.Workbook()
    book.active.append(["name", "class", "level", "raging", "Strength: score"])
    book.active.append(["TWIN", "Mage", 4, True, 9.0])
    book.save(project.root / "content/game/characters.xlsx")
    project.build("--only", "pdf")
    return out / "characters"


def test_nothing_of_a_crowded_character_is_lost(built):
    fields = values(built / "clipped.pdf")
    later = " ".join(page_texts(built / "clipped.pdf")[1:])
    assert fields["talents 10"] == "→ continued"
    everything = " ".join([*fields.values(), later]).split()
    assert [word for word in everything if word in TALENTS] == TALENTS
    assert [word for word in everything if word.startswith("word")] == STORY.split()
    assert fields["motto"].endswith("… →")
    assert MOTTO in later
    assert (fields["weapons_2_weapon"], fields["weapons_2_dice"]) == ("Bow", "7")
    assert "<b>Flail</b> 3 9" in later


def test_text_shrinks_before_it_takes_another_page(built):
    (path,) = built.glob("brannoc-*.pdf")
    with pikepdf.open(path) as pdf:
        found = widgets(pdf)
        assert len(pdf.pages) == 1
        assert (found["name"].V, found["talents 10"].V) == (TITLE, "Talent10")
        sizes = [
            float(size) for size in re.findall(rb"([0-9.]+) Tf", found["name"].AP.N.read_bytes())
        ]
        assert sizes and 7 <= min(sizes) <= max(sizes) < 11.5


def test_yaml_csv_and_xlsx_give_the_same_character_in_files_of_their_own(built):
    twins = [values(built / f"{stem}.pdf") for stem in ("twin", "twin-2", "twin-3")]
    assert {twin.pop("name") for twin in twins} == {"../Twin", "twin", "TWIN"}
    assert twins[0] == twins[1] == twins[2]
    assert (twins[0]["class"], twins[0]["level"], twins[0]["pool"]) == ("Mage", "4", "5d")


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ("levle: 3", "did you mean `level`?"),
        ("level: 9", "from 1 to 6, not `9`"),
        ("level: 4/4", "from 1 to 6, not `4/4`"),
        ("class: Figther", "did you mean `Fighter`?"),
        ("torches: 4", "a number from 0 to 3"),
        ("torches: 3/3", "a number from 0 to 3, not `3/3`"),
        ("raging: maybe", "`yes` or `no`"),
        ("motto: 龍", "has the character 龍 (U+9F8D"),
        ("motto: שלום", "cannot set `ש`"),
        ("talents: [Trap: pit]", "put all of it in quotes"),
        ("pool: 3", "`pool` is calculated, and comes to nothing"),
        ("abilities: [9, 9, 9]", "the sheet has 2 rows"),
        ("Character name: Other", "`name` is given twice"),
    ],
)
def test_a_fault_in_a_character_names_its_line(project, entry, words):
    write_game(project, characters=f"- name: Ann\n  {entry}\n")
    outcome = project.run("check")
    assert outcome.status == 1
    assert "content/game/characters.yaml:2:" in outcome.err
    assert words in outcome.err


def test_surplus_rows_that_a_total_would_miss_are_refused(project):
    write_game(
        project,
        """
        sections:
          - fields:
              pack: {kind: rows, count: 1, fields: {weight: {range: 0-9}}}
              load: {value: pack_weight}
        """,
        characters="pack: [3, 4]",
    )
    assert "calculates with all of them" in project.run("check").err


def test_halves_and_pips_that_are_too_few_print_in_the_books_language(project):
    sheet = """
    sections:
      - fields:
          pack: {kind: rows, count: 2, fields: {weight: {range: 0-2000, step: 1/2}}}
          load: {value: pack_weight}
          might: {range: 1-20}
          dice: {kind: pips, count: 3, value: might}
    """
    out = write_game(project, sheet, 'pack: ["1.000", "2,5"]\nmight: 9\n')
    project.write("content/game/book.yaml", "title: Game\nlanguage: de\noutputs: {sheet: {}}")
    project.build("--only", "pdf", "--edition", "press")
    words = page_texts(out / "characters/character-press.pdf")[0].split()
    assert "1002,5" in words and words.count("9") == 2


@pytest.mark.parametrize("row", ["Total,2", "(text),(any words)", ",words"])
def test_a_row_of_units_is_not_a_character(project, row):
    write_game(project)
    project.write("content/game/characters.csv", f"name,motto\n{row}\nAda,Onward\n")
    outcome = project.run("check")
    assert outcome.status == 1 and "characters.csv:2:" in outcome.err


def test_a_code_fence_is_not_a_character(project):
    out = write_game(project)
    project.write("content/game/characters.csv", "```csv\nname,motto\nAda,Onward\n```\n")
    project.build("--only", "pdf")
    assert len(list(out.glob("characters/*"))) == 1


@pytest.mark.parametrize("edition", ["digital", "press"])
def test_every_page_carries_the_name(project, edition):
    sheet = """
    sections:
      - fields: {hero: line, player: line}
      - {new_page: true, fields: {gear: {kind: lines, count: 2}}}
    """
    gear = ", ".join(f"Thing{n}" for n in range(70))
    out = write_game(project, sheet, f"- {{hero: Brannoc, player: Sam, gear: [{gear}]}}")
    project.build("--only", "pdf", "--edition", edition)
    (path,) = (out / "characters").iterdir()
    texts = page_texts(path)
    assert len(texts) == 4
    assert all("Brannoc" in text for text in texts[0 if edition == "press" else 2 :])
    if edition == "digital":
        with pikepdf.open(path) as pdf:
            name = widgets(pdf)["hero"]
            assert name.V == "Brannoc"
            assert [kid.P.objgen for kid in name.Kids] == [p.objgen for p in pdf.pages[:2]]


def test_a_character_named_like_a_booklet_is_still_preflighted(project):
    write_game(project, "sections: [fields: {name: line}]", "- name: Red Booklet\n")
    project.write("templates/printers/wary.yaml", "{standard: pdf/x-1a, profile_file: new.icc}")
    project.write("content/game/new.icc", cmyk_profile(version=4))
    outcome = project.run("build", "--only", "pdf", "--edition", "press", "--preset", "wary")
    assert "characters/red-booklet-press.pdf: the printer asks for PDF/X-1a" in outcome.err
