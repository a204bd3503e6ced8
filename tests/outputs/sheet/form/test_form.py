import subprocess
from itertools import combinations

import pikepdf
import pypdfium2
import pytest
from PIL import Image, ImageChops

from tests.outputs.sheet.form.sheets import values, widgets, write_game
from tests.support import Project, assert_pdf_ua, page_texts, require_program

NAME = "Łucja Ørn Жанна ★"
MOTTO = r'") \ </b> app.alert(1); ('
CHARACTERS = f"""
- name: {NAME}
  class: Fighter
  level: 5
  strength: 14
  torches: 2
  motto: '{MOTTO}'
  story: Owes the ferryman.
"""
FILLED = "characters/łucja-ørn-жанна.pdf"
SCALE = 2


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("sheet"))
    out = write_game(project, characters=CHARACTERS)
    project.build("--only", "pdf")
    return out


@pytest.fixture
def blank(built):
    with pikepdf.open(built / "sheet.pdf") as pdf:
        yield pdf


def test_the_shortest_sheet_builds(project):
    out = write_game(
        project,
        """
        # sheet.yaml: a field with a value is calculated; formulas name other fields
        sections:
          - title: Combat
            fields:
              level: {kind: box, range: 1-14}
              attack:
                kind: box
                value: attack_dice[level].dice
              gear: {kind: lines, count: 8}
        """,
        characters="level: 3",
    )
    project.write(
        "tables/game/rules.yaml",
        "tables: {attack_dice: {columns: {level: range, dice: bonus}, rows: [[3-4, +2]]}}",
    )
    project.build()
    found = values(out / "characters/character.pdf")
    assert list(found) == ["level", "attack", "gear", *(f"gear {n}" for n in range(2, 9))]
    assert found["attack"] == "+2"


def test_fields_have_names_tooltips_and_appearances_in_reading_order(blank):
    found = widgets(blank)
    assert list(found)[:5] == ["name", "class", "level", "strength_score", "strength_dice 1"]
    names = [str(field.T) for field in blank.Root.AcroForm.Fields]
    assert len(names) == len(set(names))
    assert found["level"].TU == "Level (1 … 6)"
    assert found["pool"].TU == "Pool. Dice to roll"
    assert found["weapons_2_weapon"].TU == "Weapons 2: Weapon"
    assert all("/N" in widget.AP for widget in found.values())
    assert [int(found[name].Q) for name in ("name", "level", "motto")] == [0, 1, 2]
    assert [int(found[name].Ff) & 1 for name in ("level", "pool")] == [0, 1]
    assert set(found["raging"].AP.N.keys()) == {"/Yes", "/Off"}
    assert blank.pages[0].Tabs == "/S"
    keys = [int(widget.StructParent) for widget in found.values()]
    assert keys == sorted(keys)


def test_fields_lie_on_the_page_and_apart(blank):
    boxes = [pikepdf.Rectangle(widget.Rect) for widget in widgets(blank).values()]
    assert all(box <= pikepdf.Rectangle(35, 35, 577, 757) for box in boxes)
    for one, other in combinations(boxes, 2):
        shared = one & other
        assert min(shared.width, shared.height) < 0.1


def test_the_calculation_order_lists_each_step_before_its_readers(blank):
    order = [str(field.T) for field in blank.Root.AcroForm.CO]
    fields = blank.Root.AcroForm.Fields
    calculating = {str(field.T) for field in fields if "/C" in field.get("/AA", {})}
    assert set(order) == calculating >= {"pool", "weapons_1_dice"}
    hidden = [name for name in order if name not in widgets(blank)]
    assert hidden and order[: len(hidden)] == hidden


def test_a_blank_sheet_holds_nothing(built):
    assert set(values(built / "sheet.pdf").values()) == {"", "/Off"}


def test_a_character_is_filled_in_and_calculated_and_its_text_stays_text(built):
    found = values(built / FILLED)
    assert (found["name"], found["motto"], found["pool"]) == (NAME, MOTTO, "6d")
    assert [found[f"torches {n}"] for n in (1, 2, 3)] == ["/Yes", "/Yes", "/Off"]
    assert found["weapons_1_dice"] == ""


def by_pdfium(path, _folder):
    with pypdfium2.PdfDocument(path) as document:
        document.init_forms()
        pypdfium2.raw.FPDF_SetFormFieldHighlightAlpha(document.formenv, 0)
        return document[0].render(scale=SCALE).to_pil().convert("L")


def by_poppler(path, folder):
    command = [require_program("pdftoppm"), "-r", str(72 * SCALE), "-gray", "-singlefile"]
    done = subprocess.run([*command, path, folder / "page"], check=True, capture_output=True)
    assert not done.stderr
    with Image.open(folder / "page.pgm") as picture:
        return picture.copy()


@pytest.mark.parametrize("draw", [by_pdfium, by_poppler])
def test_viewers_show_exactly_the_fields_that_are_filled(built, blank, draw, tmp_path):
    ink = ImageChops.difference(draw(built / "sheet.pdf", tmp_path), draw(built / FILLED, tmp_path))
    shown = set()
    for name, widget in widgets(blank).items():
        left, bottom, right, top = (float(edge) for edge in widget.Rect)
        if ink.crop([SCALE * n for n in (left, 792 - top, right, 792 - bottom)]).getbbox():
            shown.add(name)
    assert shown == {
        name for name, text in values(built / FILLED).items() if text not in ("", "/Off")
    }


def test_the_fields_font_spells_the_name_and_has_letters_that_no_one_typed_yet(built, blank):
    text = subprocess.check_output([require_program("pdftotext"), built / FILLED, "-"], text=True)
    assert NAME in text
    assert "Character name".casefold() in text.casefold()
    (font_name, *_) = str(widgets(blank)["name"].DA).split()
    meanings = blank.Root.AcroForm.DR.Font[font_name].ToUnicode.read_bytes().decode()
    assert all(f" <{ord(letter):04x}>" in meanings for letter in "ŁØЖßșΩệ−’")


def test_blank_and_filled_sheets_are_accessible(built):
    assert_pdf_ua(built / "sheet.pdf", built / FILLED)


def test_the_press_edition_has_no_fields_and_prints_its_values(project):
    out = write_game(project, characters="name: Brannoc\nclass: Mage\nlevel: 4\nstrength: 9")
    project.build("--edition", "press", "--only", "pdf")
    for name in ("sheet-press.pdf", "characters/brannoc-press.pdf"):
        with pikepdf.open(out / name) as pdf:
            assert "/AcroForm" not in pdf.Root
            assert not widgets(pdf)
    assert {"Brannoc", "4d"} <= {*page_texts(out / "characters/brannoc-press.pdf")[0].split()}
