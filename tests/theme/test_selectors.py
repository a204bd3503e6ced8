"""A book's own classes are its own, whatever they are called."""

import pytest
from PIL import ImageChops

from tests.support import REPOSITORY, filler, find, find_all, page_image, page_texts

WORDS = "left right front back line title section kept word rule large number key group solid"
STYLE = "{ float: right; width: 90%; color: white; font-size: 2em }"


def build(project, css, text=""):
    project.write("content/game/own.css", css)
    project.write("content/game/book.yaml", "title: G\ncss: own.css\noutputs: {handbook: , zine: }")
    project.write(
        "tables/game/t.yaml", "tables: {t: {columns: {a: range, b: number}, rows: [[1, 2]]}}"
    )
    project.write("content/game/1.md", "# A\n\n{{ table('t') }}\n\n{{ die(4, size='large') }}")
    project.write("content/game/2.md", f"# B\n\n## C\n\n{text}\n\n{filler(2)}".encode())
    project.build("--only", "pdf")
    return project.root / "build/game/handbook.pdf"


def pages(project):
    pdfs = [project.root / f"build/game/{name}.pdf" for name in ("handbook", "zine")]
    return [page_image(pdf, index) for pdf in pdfs for index in range(len(page_texts(pdf)))]


@pytest.mark.parametrize("own_layouts", [False, True])
def test_everyday_words_do_not_style_our_pages(project, own_layouts):
    for layout in (REPOSITORY / "templates/layouts").iterdir() if own_layouts else ():
        project.write(f"templates/layouts/{layout.name}", layout.read_bytes())
    build(project, "")
    before = pages(project)
    rules = "".join(f"/* {{ */ .{word}, div.{word} {STYLE}\n" for word in WORDS.split())
    build(project, f"{rules} @media print {{ {rules} }}")
    pairs = zip(before, pages(project), strict=True)
    assert not any(ImageChops.difference(*pair).getbbox() for pair in pairs)


def test_they_style_the_authors_text_and_ours_if_its_part_is_named(project):
    css = ".right { text-align: right !important } .furniture.left { text-align: center }"
    pdf = build(project, css, '<p class="right">Signed</p>')
    assert find(pdf, "Signed").left > 300
    assert 190 < find_all(pdf, "4")[-1].left < 225


@pytest.mark.parametrize("name", ["continued", "cover", "index", "credits", "opener", "note-rule"])
def test_a_paragraph_with_one_of_our_classes_prints_as_any_other(project, name):
    plain = find(build(project, "", "<p>Signed</p>"), "Signed")
    assert find(build(project, "", f'<p class="{name}">Signed</p>'), "Signed") == plain
