import io
import re
import subprocess
import sys

import pytest
from PIL import Image

from tests.support import write_handbook

BOOK = "title: Game\n"


def site(project, name="index.html"):
    return (project.root / "build/game/web" / name).read_text()


def build(project, chapter, manifest=BOOK):
    project.write("content/game/book.yaml", manifest)
    project.write("content/game/a.md", chapter)
    project.build("--only", "web")
    return site(project)


def test_the_site_refers_only_to_its_own_files(project):
    Image.new("RGB", (9, 9)).save(project.write("content/game/a map #1.png", b""))
    html = build(project, '# A\n\n![Map](a%20map%20%231.png)\n\n`<p data-at="x">`')
    used = re.findall(
        r'(?:src="|stylesheet" href="|url\(")([^"]+)', html + site(project, "index.css")
    )
    assert len(used) > 10
    assert [path for path in used if not (project.root / "build/game/web" / path).is_file()] == []
    assert html.count("data-at") == 1


@pytest.mark.parametrize(
    ("words", "fallbacks"),
    [("Plain", []), ("A ★", ["DejaVuSans", "DejaVuSans-Bold"]), ("`code`", ["DejaVuSansMono"])],
)
def test_a_site_holds_a_fallback_font_only_if_it_uses_it(project, words, fallbacks):
    build(project, f"# A\n\n{words}")
    fonts = (project.root / "build/game/web/assets").glob("DejaVu*")
    assert sorted(font.name.rpartition("-")[0] for font in fonts) == fallbacks


def test_it_links_only_to_what_the_book_makes(project):
    build(project, "# A", BOOK + "outputs: {handbook: {}, zine: {}}")
    project.build()
    html = site(project)
    assert set(re.findall(r'href="([^"#]+\.(?:pdf|html))"', html)) == {
        "../handbook.pdf",
        "../zine.pdf",
    }


def test_the_index_names_the_section_of_each_term(project):
    chapter = """
        # Rules
        {{ term("Zeal") }} first.
        ## Poison
        A {{ index("Saves: poison") }} save, with {{ term("zeal") }} and more {{ term("zeal") }}.
    """
    html = build(project, chapter)
    index = html[html.index('<ul class="terms">') :]
    items = [re.sub("<.*?>", "", item).split() for item in re.findall("<li.*?</li>", index, re.S)]
    assert items == [["Saves"], ["poison", "Poison"], ["Zeal", "Rules", "·", "Poison"]]
    for target in re.findall(r'href="#([^"]+)"', html):
        assert html.count(f' id="{target}"') == 1


def test_the_site_speaks_the_books_language(project):
    html = build(project, "# A", BOOK + "language: pl\nlabels: {web_search: Znajdź}")
    assert '<html lang="pl" dir="ltr">' in html
    assert 'placeholder="Znajdź"' in html
    assert "Spis treści" in html


@pytest.mark.parametrize(
    ("heading", "keys", "roll"),
    [
        ("**D4**", "1 2 3-4", "D4"),
        ("Roll (2d4)", "2–4 5 6+", "2d4"),
        ("d100", "01-50 51-99 00", "d100"),
        ("1W4+1", "2-3 4 5", "1W4+1"),
        ("1d6−2", "−1–0 1–3 4", "1d6−2"),
        ("1d6 - 2", "-1 0 1-4", "1d6 - 2"),
        ("d4+d6", "2-5 6-9 10", "d4+d6"),
        ("2W4 + 1W6", "3-7 8+", "2W4 + 1W6"),
        ("4d6kh3", "3-9 10-18", "4d6kh3"),
        ("4dF", "≤0 1-4", "4dF"),
        ("d4×10", "10-20 30 40", "d4×10"),
        ("d4", "1 2 4", None),
        ("d4", "1-2 2-3 4", None),
        ("d4", "1-2 3-4 Total", None),
        ("Level", "1 2 3-4", None),
        ("d6+", "2-3 4-11 12", None),
        ("d4 + Wits", "1 2-3 4+", None),
    ],
)
def test_a_typed_table_is_rollable_only_if_its_dice_fit(project, heading, keys, roll):
    rows = "".join(f"| {key} | x |\n" for key in keys.split())
    write_handbook(project, f"# A\n\n| {heading} | B |\n|-|-|\n{rows}")
    is_warned = "cannot be rolled on" in project.run("build", "--only", "web").err
    assert is_warned == (heading == "d4")
    html = (project.root / "build/game/web/index.html").read_text()
    assert re.findall(r'data-roll="([^"]*)"', html) == ([roll] if roll else [])


def test_a_photograph_is_reduced_upright_and_without_its_camera_data(project):
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "A camera"
    Image.new("RGB", (3000, 1500)).save(photo := io.BytesIO(), "JPEG", exif=exif)
    project.write("content/game/photo.jpg", photo.getvalue())
    [path] = re.findall(r'<img[^>]* src="([^"]+)"', build(project, "# A\n\n![P](photo.jpg)"))
    data = (project.root / "build/game/web" / path).read_bytes()
    assert Image.open(io.BytesIO(data)).size == (1000, 2000)
    assert b"A camera" not in data


def test_the_site_is_built_without_the_typesetter(project):
    project.write("content/game/book.yaml", BOOK)
    project.write("content/game/a.md", '# A\n\n{{ chart("2d6") }}')
    script = (
        "import sys; from rulewright.cli.main import main;"
        "sys.exit(main(['build', '--only', 'web']) or 'weasyprint' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=project.root).returncode == 0
    assert 'class="plot"' in site(project)


@pytest.mark.parametrize(
    ("name", "mode", "grey"),
    [("a.png", "I;16", 128 * 257), ("a.png", "LA", (128, 255)), ("a.JPG", "CMYK", (0, 0, 0, 127))],
)
def test_a_reduced_picture_keeps_its_tones(project, name, mode, grey):
    Image.new(mode, (2400, 30), grey).save(project.write(f"content/game/{name}", b""))
    [path] = re.findall(r'<img[^>]* src="([^"]+)"', build(project, f"# A\n\n![P]({name})"))
    picture = Image.open(project.root / "build/game/web" / path)
    assert picture.width == 2000
    assert picture.getpixel((9, 9))[:3] == pytest.approx((128, 128, 128), abs=2)
