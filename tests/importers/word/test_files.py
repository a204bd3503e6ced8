import io
import zipfile

import pytest

from rulewright.importers.word import book, package
from rulewright.typeset.collector import paused_collector
from tests.importers.word.docx import docx, drawing, field_start, heading, para
from tests.support import picture

COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500)


def zipped(name, content):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return data.getvalue()


REFUSED = {
    "save or download it as .docx": ("old.doc", COMPOUND),
    "cannot read `.odt`": ("open.odt", zipped("content.xml", "<a/>")),
    "older .doc file": ("old.docx", COMPOUND),
    "has a password": ("locked.docx", COMPOUND + "EncryptedPackage".encode("utf-16-le")),
    "not a Word document": ("open.docx", zipped("content.xml", "<a/>")),
    "is damaged": ("cut.docx", docx(para("Words"))[:-40]),
    "damaged, or": ("entities.docx", zipped("word/document.xml", "<!DOCTYPE a []><a><body/></a>")),
    "unpacks to more than 1 MB": ("bomb.docx", zipped("word/document.xml", bytes(2**21))),
    "more than 9,000 XML tags": ("tags.docx", docx("<w:p/>" * 9001)),
    "inside each other": ("deep.docx", docx("<w:sdt>" * 2000, "</w:sdt>" * 2000)),
    "never ends": ("field.docx", docx(para(field_start("TOC")), para("Words"))),
    "no visible text": ("empty.docx", docx(para())),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_file_that_cannot_be_read_is_refused_by_its_cause(project, monkeypatch, message):
    monkeypatch.setattr(package, "MAX_PART_BYTES", 2**20)
    monkeypatch.setattr(package, "MAX_XML_ITEMS", 9000)
    path = project.write(*REFUSED[message])
    outcome = project.run("import", path.name, "--book", "game")
    assert outcome.status and message in outcome.err
    assert not (project.root / "content").exists()


def test_a_file_that_takes_too_long_is_refused(project, monkeypatch):
    monkeypatch.setattr(book, "MAX_SECONDS", 0.001)
    project.write("long.docx", docx(para("Word") * 20_000))
    with paused_collector():  # Python drops an alarm that rings in a collector's callback.
        assert "takes more than" in project.run("import", "long.docx", "--book", "game").err


def test_an_existing_book_gains_chapters_and_loses_nothing(project):
    own = {"book.yaml": b"title: Mine\nchapters: [3-a.md]", "3-a.md": b"# A", "art/new-1.png": b"!"}
    for name, data in own.items():
        project.write(f"content/game/{name}", data)
    blocks = para("Fen", style="Title"), para(drawing("map")), heading("Travel")
    project.write("new.docx", docx(*blocks, media={"map": picture(4, 4)}))
    first = project.run("import", "new.docx", "--book", "game")
    assert first.out.split() == [
        f"content/game/{name}" for name in ("04-fen.md", "05-travel.md", "art/new-2.png")
    ]
    assert "until `chapters` lists them" in first.err
    again = project.run("import", "new.docx", "--book", "game")
    assert again.status == 1 and "has these chapters already" in again.err
    assert {name: (project.root / "content/game" / name).read_bytes() for name in own} == own
    assert "add `--book new`" in project.run("import", "new.docx").err
