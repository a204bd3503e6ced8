import io

import pytest
from PIL import Image

from tests.importers.word.docx import (
    STEPS,
    cell,
    drawing,
    field,
    heading,
    markdown_of,
    note,
    note_call,
    para,
    raw_run,
    row,
    run,
    style,
    table,
    tags,
    text_box,
    web_pages,
)
from tests.support import picture

LAST_ROW = f'<w:tblStylePr w:type="lastRow"><w:rPr>{tags(vanish=1)}</w:rPr></w:tblStylePr>'
DARK = tags(shd={"val": "clear", "fill": "000000"})
DARK_HEADER = f'<w:tblStylePr w:type="firstRow"><w:tcPr>{DARK}</w:tcPr></w:tblStylePr>'
STYLES = (
    style("Veiled", kind="character", vanish=1)
    + style("Aside", vanish=1)
    + style("Heir", based_on="Aside")
    + style("Unseen", kind="table", vanish=1)
    + style("Answers", kind="table", more=LAST_ROW)
    + style("Dark", kind="table", more=DARK_HEADER)
    + style("Keeper", "GM only")
    + style("Mine", "Private Notes")
    + style("Linked", "Secret Char", kind="character")
    + style("Verbunden", "GM Note Zchn", kind="character")
    + style("Key", "GM only", kind="table")
)


def test_what_is_hidden_or_deleted_is_in_no_file_and_no_message(project):
    markdown, said = markdown_of(
        project,
        para("One", run(" SECRET", vanish=1), run(" SECRET", rStyle="Veiled"), " two"),
        para(run("SECRET", rStyle="Linked"), run("SECRET", rStyle="Verbunden")),
        table(["SECRET", "SECRET"], ["SECRET", "SECRET"], tblStyle="Key"),
        para("SECRET", run("Three", vanish=0), style="Heir"),
        para("SECRET", style="Aside", item=(STEPS, 0), outlineLvl=0),
        para(
            "Four", run("SECRET", color="FFFFFF"), run("SECRET", highlight="black"), item=(STEPS, 0)
        ),
        para("Five", note_call(2, vanish=1), text_box(para("SECRET"), vanish=1)),
        para(drawing("map", "SECRET", vanish=1)),
        para("Six", f"<w:del>{run('SECRET')}</w:del><w:moveFrom>{run('SECRET')}</w:moveFrom>"),
        para("Sev", mark="<w:del/>"),
        para(f"<w:ins>{run('en')}</w:ins>", raw_run('<w:commentReference w:id="0"/>')),
        para(field('IF 1 = 2 "SECRET" "Eight"', "Eight"), field('XE "SECRET"', "")),
        table(["SECRET", "SECRET"], ["SECRET", "SECRET"], tblStyle="Unseen"),
        table(
            ["a", "b"],
            row("SECRET", "SECRET", hidden=1),
            row("SECRET", "SECRET", **{"del": 1}),
            ["c", cell(para("SECRET", style="Keeper"))],
            ["SECRET", "SECRET"],
            tblStyle="Answers",
            tblLook={"lastRow": 1},
        ),
        table(
            [run("Nine", color="FFFFFF"), run("Ten", color="FFFFFF")], ["e", "f"], tblStyle="Dark"
        ),
        styles=STYLES,
        footnotes=note(2, para("SECRET")),
        comments=note(0, para("SECRET"), kind="comment"),
        header=para("SECRET"),
        media={"map": picture(4, 4)},
    )
    assert markdown.split("\n\n") == [
        *["One two", "Three", "1. Four", "Five", "Six", "Seven", "Eight"],
        "|  |  |\n| --- | --- |\n| a | b |\n| c |  |",
        "| Nine | Ten |\n| --- | --- |\n| e | f |",
    ]
    assert sorted(path.name for path in project.root.glob("content/**/*.*")) == [
        "01-a.md",
        "book.yaml",
    ]
    assert "SECRET" not in said and "hidden text was left out: after “One”" in said
    assert all(words in said for words in ("its ground", "deleted text", "comments", "headers"))


def test_a_style_for_the_gm_prints_only_in_the_gms_copy(project):
    secret = para("SECRET", note_call(2), style="Keeper") + para("SECRET", style="Mine")
    notes = note(2, para("SECRET too"))
    markdown_of(project, secret, para("Open.", style="Quote"), styles=STYLES, footnotes=notes)
    [page] = web_pages(project)
    assert "Open." in page.text() and "SECRET" not in page.html
    assert "SECRET too" in (project.root / "build/game-gm/web/index.html").read_text()


def test_pictures_are_cropped_placed_and_captioned(project):
    image = Image.new("RGB", (100, 50), "red")
    image.paste("blue", (10, 0, 70, 40))
    image.save(data := io.BytesIO(), "BMP")
    markdown, said = markdown_of(
        project,
        para(drawing("map", "A [map]", crop='l="10000" r="29500" b="20000" t="-5000"')),
        para('Figure 1: the "vale"', style="Caption"),
        heading("Bells", 2, drawing("bell", side="right")),
        para(
            "Pay 2 ", drawing("bell", "coins", millimetres=(4, 4)), drawing("clip"), drawing("none")
        ),
        media={"map": data.getvalue(), "bell": picture(9, 9, kind="JPEG"), "clip": b"\1\0\0\0 EMF"},
    )
    assert markdown.split("\n\n") == [
        '![A \\[map\\]](art/rules-1.png "Figure 1: the \\"vale\\""){width=40mm}',
        "## Bells",
        "![](art/rules-2.jpg){.right width=40mm}",
        "Pay 2 ![coins](art/rules-2.jpg){width=1.0em}",
    ]
    with Image.open(project.root / "content/game/art/rules-1.png") as cropped:
        assert cropped.getcolors() == [(60 * 40, (0, 0, 255))]
    assert "such as EMF" in said and "not stored in the file" in said
    assert web_pages(project)[0].css_first("figcaption").text() == "Figure 1: the “vale”"


@pytest.mark.parametrize(("fill", "is_kept"), [("", False), ("<a:noFill/>", True)])
def test_a_picture_that_a_shape_may_cover_is_left_out(project, fill, is_kept):
    shape = f"<wp:anchor><wps:wsp><wps:spPr>{fill}</wps:spPr></wps:wsp></wp:anchor>"
    markdown, said = markdown_of(
        project,
        para(drawing("map")),
        para("Text.", raw_run(f"<w:drawing>{shape}</w:drawing>")),
        media={"map": picture(9, 9)},
    )
    assert ("![" in markdown) == any(project.root.rglob("*.png")) == is_kept
    assert ("may hide part of it" in said) != is_kept
