"""Several sheets to a book, and the fields that playbooks have, as PDFs."""

from itertools import combinations

import pikepdf
import pytest

from tests.outputs.sheet.form.sheets import values, widgets
from tests.outputs.sheet.playbooks import PLAYBOOK, write_playbooks
from tests.support import Project, colour_area, page_image, page_texts

CHARACTERS = """
- {sheet: Fighter, name: Ann, level: 4, grit: 2, doom: 3, face: ann.png, gear: [Rope, Lamp], Cleave: yes}
- {sheet: crew, name: The Eels}
"""  # noqa: E501
NO_MOVES = "sections: [{title: Moves, fields: {m: {kind: moves, each: moves, where: 1 > 2}}}]"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("playbooks"))
    out = write_playbooks(project, CHARACTERS)
    project.build("--only", "pdf")
    return out


def ticked(path):
    return {name for name, value in values(path).items() if value in ("/Yes", "✓", "●")}


def test_each_file_and_each_row_has_a_pdf_of_its_own(folder):
    assert {path.relative_to(folder).as_posix() for path in folder.rglob("*.pdf")} == {
        "sheets/fighter.pdf",
        "sheets/cat-burglar.pdf",
        "sheets/crew.pdf",
        "characters/ann.pdf",
        "characters/the-eels.pdf",
    }
    fighter, burglar = (
        page_texts(folder / f"sheets/{name}.pdf")[0] for name in ("fighter", "cat-burglar")
    )
    assert "First through the door" in fighter and "Strike 2 foes at once." in fighter
    assert "Vanish" in burglar and "Vanish" not in fighter and "Cleave" not in burglar
    assert "gear_6_item" in values(folder / "sheets/cat-burglar.pdf")
    assert "gear_5_item" not in values(folder / "sheets/fighter.pdf")
    assert not ticked(folder / "sheets/fighter.pdf")


def test_a_character_is_filled_in_on_the_sheet_that_it_names(folder):
    ann = folder / "characters/ann.pdf"
    assert ticked(ann) == {
        *("move_cleave", "veteran", "grit 1", "grit 2"),
        *("doom 1", "doom 2", "doom 3", "burden 1", "burden 2"),
    }
    assert [values(ann)[name] for name in ("attack", "pool", "gear_2_item")] == [
        "+4",
        "5d6",
        "Lamp",
    ]
    assert colour_area(page_image(ann), "teal")
    assert not colour_area(page_image(folder / "sheets/fighter.pdf"), "teal")
    assert "attack" not in values(folder / "characters/the-eels.pdf")


def test_the_fields_of_a_clock_run_clockwise_and_do_not_overlap(folder):
    with pikepdf.open(folder / "sheets/fighter.pdf") as pdf:
        boxes = [pikepdf.Rectangle(widgets(pdf)[f"debt {n}"].Kids[0].Rect) for n in range(1, 9)]
    for a, b in combinations(boxes, 2):
        across, up = min(a.urx, b.urx) - max(a.llx, b.llx), min(a.ury, b.ury) - max(a.lly, b.lly)
        assert min(across, up) < 0.05
    assert boxes[0].llx > boxes[7].llx and boxes[0].lly > boxes[1].lly > boxes[3].lly


def test_the_main_sheet_keeps_its_file_name_among_others(project):
    project.write(
        "content/game/book.yaml", "title: G\noutputs: {sheet: {file: [sheet.yaml, a.yaml]}}"
    )
    for name in "sheet", "a":
        project.write(f"content/game/{name}.yaml", "sections: [{fields: {name: line}}]")
    project.build()
    out = project.root / "build/game"
    page = (out / "web/sheet.html").read_text("utf-8")
    for link in "../sheet.pdf", "../sheets/a.pdf", "sheet-a.html":
        assert f'href="{link}"' in page and (out / "web" / link).exists()


@pytest.mark.parametrize(
    ("file", "text", "message"),
    [
        ("shared.yaml", "[{include: shared.yaml}]", "`shared.yaml` includes itself"),
        ("shared.yaml", "title: Mine", "an included file cannot have `title`"),
        ("crew.yaml", "each: [Fighter]\nsections: [{text: Hi}]", "the sheet `fighter`"),
        ("crew.yaml", NO_MOVES, "the sheet `crew` is empty"),
        ("characters.yaml", "- name: Ann", "does not say which sheet"),
        ("characters.yaml", "- {sheet: figter}", "did you mean `fighter`?"),
        ("characters.yaml", "- {sheet: crew, doom: 1}", "no field `doom`"),
        ("characters.yaml", "- {sheet: fighter, face: lost.png}", "lost.png"),
        ("playbook.yaml", PLAYBOOK.replace("row.effect", "row.efect"), "did you mean `effect`?"),
        ("playbook.yaml", PLAYBOOK.replace("count: 8", "count: 13"), "from 2 to 12 segments"),
        ("playbook.yaml", PLAYBOOK.replace("2d6 + attack", "2d6 + atack"), "`attack`"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named(project, file, text, message):
    write_playbooks(project)
    project.write(f"content/game/{file}", text)
    outcome = project.run("check")
    assert outcome.status == 1 and message in outcome.err
