"""A project written for version 0.1.0 still prints every word and figure that it did then."""

import html
import re
import shutil
from pathlib import Path

import pikepdf
import pytest
import yaml

from tests.support import Project, page_texts

HERE = Path(__file__).parent
PRINTED = yaml.safe_load((HERE / "printed.yaml").read_text("utf-8"))


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    root = shutil.copytree(HERE / "project", tmp_path_factory.mktemp("released") / "project")
    Project(root).build()
    return root / "build"


def squeezed(text):
    """Layout may move spaces, and a theme may set words in capitals."""
    return "".join(text.split()).casefold()


def text_of(file):
    if file.suffix == ".pdf":
        return squeezed("".join(page_texts(file)))
    return squeezed(html.unescape(re.sub(r"<[^>]*>", "", file.read_text("utf-8"))))


def found_in(file, passages):
    text = text_of(file)
    return [passage for passage in passages if squeezed(passage) in text]


@pytest.mark.parametrize(
    ("file", "part"),
    [
        ("fen/handbook.pdf", "handbook"),
        ("fen/handbook.pdf", "back_cover"),
        ("fen/web/index.html", "handbook"),
        ("fen/screen.pdf", "screen"),
        ("fen/reference.pdf", "screen"),
        ("fen/web/screen.html", "screen"),
        ("fen/sheet.pdf", "sheet"),
        ("fen/web/sheet.html", "sheet"),
        ("fen/cards.pdf", "cards"),
        ("fen-gm/handbook.pdf", "gm"),
        ("fen-gm/web/index.html", "gm"),
        ("fen-gritty/handbook.pdf", "gritty"),
        ("fen-gritty/web/index.html", "gritty"),
    ],
)
def test_every_passage_still_prints(built, file, part):
    assert found_in(built / file, PRINTED[part]) == PRINTED[part]


@pytest.mark.parametrize("file", ["fen/handbook.pdf", "fen/web/index.html"])
def test_the_main_book_has_no_comment_and_nothing_of_its_variants(built, file):
    assert found_in(built / file, [*PRINTED["gm"], *PRINTED["gritty"], "Reword this"]) == []


def test_the_ready_made_character_keeps_its_values(built):
    with pikepdf.open(built / "fen/characters/łucja-ørn.pdf") as pdf:
        values = {str(field.T): str(field.get("/V")) for field in pdf.Root.AcroForm.Fields}
    assert {name: values.get(name) for name in PRINTED["character"]} == PRINTED["character"]
