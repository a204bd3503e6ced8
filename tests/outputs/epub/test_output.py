import re
import shutil
import zipfile
from collections import Counter

import pytest
from PIL import ImageChops, ImageStat
from selectolax.lexbor import LexborHTMLParser

from rulewright import api
from tests.outputs.epub.ebook import EPUB_TYPE, Ebook, text_of
from tests.support import page_image, picture


def write(project, chapter="# Only\n\nWords.", manifest="", epub=""):
    """A small book whose cover needs no layout."""
    outputs = f"outputs: {{handbook: {{}}, epub: {{cover: front.png, {epub}}}}}"
    project.write("content/game/book.yaml", f"title: Game\n{manifest}\n{outputs}\n".encode())
    project.write("content/game/front.png", picture(20, 2560))
    project.write("content/game/1.md", chapter)


def build(project, *words, **named):
    write(project, **named)
    project.build("--only", "epub", *words)
    return Ebook(project.root / "build/game/handbook.epub")


def test_it_passes_epubcheck_despite_the_authors_html_and_css(ebook):
    assert "0 fatals / 0 errors / 0 warnings" in (report := ebook.epubcheck()), report


def test_every_word_of_the_web_handbook_is_there(salt, ebook):
    page = LexborHTMLParser((salt.root / "build/salt/web/index.html").read_text())
    for each in page.css(".masthead-links, .plot:has(+ .plot)"):
        each.decompose()
    texts = (text for page in ebook.pages.values() for text in page.find("{*}body").itertext())
    ours = Counter(re.findall(r"\w+", " ".join(texts)))
    theirs = Counter(re.findall(r"\w+", page.css_first("main").text(separator=" ")))
    assert {"stray", "between", "nested", "lone", "late", "deep", "ruby", "Brine"} < set(theirs)
    assert theirs - ours == {}


def test_the_cover_is_the_first_page_of_the_pdf(salt, ebook):
    salt.run("build", "--jobs", "1", "--only", "pdf", "--out", "paper", "--draft")
    page = page_image(salt.root / "paper/salt/handbook.pdf")
    difference = ImageChops.difference(ebook.cover.resize(page.size), page)
    assert ebook.cover.width >= 1400
    assert max(ImageStat.Stat(difference).mean) < 3 < min(ImageStat.Stat(page).stddev)


def test_links_lead_to_their_places_in_other_files(ebook):
    links = {text_of(a): a.get("href") for a in ebook.all("a") if a.get("href")}
    assert text_of(ebook.target(links["Größe"])) == "Größe"
    assert links["away"] == "https://xn--bcher-kva.example/a%7Cb#c%23d%25"
    landmarks = {a.get(EPUB_TYPE): a.get("href") for a in ebook.all("a") if a.get(EPUB_TYPE)}
    assert text_of(ebook.target(landmarks["bodymatter"])) == "Chapter 1 The Road"
    assert text_of(ebook.target(landmarks["glossary"])) == "Glossary"
    assert "Thirst noon The Road" in text_of(ebook.target(landmarks["index"]))
    note = ebook.target(landmarks["noteref"])
    assert (note.get(EPUB_TYPE), text_of(note)) == ("footnote", "1. Except the mad.")


def test_a_rooms_number_is_drawn_on_its_spot_and_leads_to_it(ebook):
    [drawing] = [each for each in ebook.all("svg") if each.find("{*}image") is not None]
    assert drawing.get("viewBox") == "0 0 400 200.0"
    number = drawing.find("{*}text")
    assert (number.text, float(number.get("x"))) == ("1", 100)
    assert float(number.get("y")) == pytest.approx(100, abs=5)
    link = drawing.find("{*}a").get("{http://www.w3.org/1999/xlink}href")
    assert text_of(ebook.target(link)) == "1 Gate"


def test_pictures_are_small_plain_and_show_on_a_black_page(ebook):
    shown = {img.get("alt"): (img, ebook.picture(img.get("src"))) for img in ebook.all("img")}
    assert {each.format for each in ebook.pictures} == {"JPEG", "PNG"}
    assert shown["A dune"][1].size == (2000, 100)
    well, pixels = shown["A well"]
    assert (well.get("width"), pixels.convert("RGB").getpixel((9, 9))) == ("40", (0, 0, 255))
    assert shown["Ink"][1].convert("RGBA").getpixel((35, 2)) == (255, 255, 255, 255)


def test_only_the_gms_book_has_the_gms_text_and_pictures(salt, ebook):
    gm = Ebook(salt.root / "build/salt-gm/handbook.epub")
    assert "traitor" in gm.text
    assert (31, 17) in [each.size for each in gm.pictures]
    assert (31, 17) not in [each.size for each in ebook.pictures]
    assert not re.search(b"traitor|lair|poisoned|content/salt", b"".join(ebook.files.values()))
    assert gm.meta("title") == ["Salt & <Iron>: For the GM"]
    assert gm.meta("identifier") != ebook.meta("identifier")


def test_the_version_and_isbn_are_in_the_credits_and_the_metadata(salt, ebook):
    assert "Version 1.10 ISBN 978-0-306-40615-7" in text_of(ebook.pages["credits.xhtml"])
    assert ebook.meta("identifier") == ["urn:isbn:9780306406157"]
    assert ebook.meta("schema:version") == ["1.10"]
    assert ebook.meta("creator") == ["Odile", "Marguerite"]
    page = LexborHTMLParser((salt.root / "build/salt/web/index.html").read_text())
    meta = {each.attrs.get("name"): each.attrs.get("content") for each in page.css("meta")}
    assert (meta["version"], meta["dcterms.identifier"]) == ("1.10", "urn:isbn:9780306406157")


def test_each_font_comes_with_its_licence(ebook):
    names = " ".join(name for name in ebook.files if name.startswith("fonts/"))
    for family in "SourceSerif", "SourceSans":
        assert re.search(rf"fonts/{family}\d-Regular", names)
        assert b"Open Font License" in ebook.files[f"fonts/LICENSE-{family}.txt"]
    assert "Mono" not in names and "Noto" not in names


def test_the_site_and_the_index_page_link_to_it(salt):
    assert 'href="../handbook.epub"' in (salt.root / "build/salt/web/index.html").read_text()
    listed = re.findall(r'href="(\S+\.epub)"', (salt.root / "build/index.html").read_text())
    assert listed == ["salt/handbook.epub"]


def test_it_may_have_its_own_isbn_date_and_direction(project):
    ebook = build(
        project,
        chapter="# Only\n\n![](front.png)\n\n|Bonus|\n|-|\n|+1 🎲|",
        manifest="isbn: 978-0-306-40615-7\nlanguage: he",
        epub="isbn: 978-3-16-148410-0, date: 2027-03-21",
    )
    assert ebook.meta("identifier") == ["urn:isbn:9783161484100"]
    assert ebook.meta("source") == ["urn:isbn:9780306406157"]
    assert "ISBN 978-3-16-148410-0" in ebook.text and "40615" not in ebook.text
    assert ebook.meta("dcterms:modified") == ["2027-03-21T00:00:00Z"]
    assert ebook.package.find("{*}spine").get("page-progression-direction") == "rtl"
    assert {page.get("dir") for page in ebook.pages.values()} == {"rtl"}
    assert [cell.get("dir") for cell in ebook.all("td")] == ["auto"]
    assert any("NotoEmoji" in name for name in ebook.files)
    assert ebook.cover.size == (20, 2560)
    assert "alternativeText" not in ebook.meta("schema:accessibilityFeature")


def test_a_long_chapter_is_divided_and_keeps_each_note_with_its_call(project):
    sections = (f"## Part {n}\n\nCall.^[Note {n}.] {'word ' * 12_000}\n" for n in (1, 2, 3))
    ebook = build(project, chapter="# Long\n\n[End](#part-3)\n\n" + "\n".join(sections))
    assert [name for name in ebook.pages if "chapter" in name] == [
        "chapter-1.xhtml",
        "chapter-1-2.xhtml",
    ]
    assert text_of(ebook.pages["chapter-1-2.xhtml"].find(".//{*}aside")) == "3. Note 3."
    assert (
        text_of(ebook.target(ebook.pages["chapter-1.xhtml"].find(".//{*}a").get("href")))
        == "Part 3"
    )


def test_a_rebuild_equals_a_clean_build(project, cache_folder):
    build(project, chapter="# Old\n\n> [!note]\n> Gone.")
    rebuilt = build(project).path.read_bytes()
    shutil.rmtree(cache_folder)
    [path] = api.build(project.root, only="epub", out=project.root / "clean").files
    assert path.read_bytes() == rebuilt
    assert {entry.date_time[0] for entry in zipfile.ZipFile(path).infolist()} == {1980}


def test_only_makes_it_when_it_is_named(project):
    write(project)
    assert "epub" not in project.build("--only", "handbook,web").out
    assert "epub" not in (project.root / "build/game/web/index.html").read_text()
    assert project.build("--only", "epub").out.split() == ["build/game/handbook.epub"]
    assert "no home edition" in project.run("build", "--only", "epub", "--edition", "home").err


@pytest.mark.parametrize(
    ("settings", "message"),
    [("date: 21/3/2027", "is not a date"), ("isbn: 12345", "is not an ISBN")],
)
def test_a_bad_setting_is_refused(project, settings, message):
    write(project, epub=settings)
    assert message in project.run("check").err


def test_html_that_is_nested_to_the_limit_gets_a_message(project):
    write(project, "# Deep\n\n" + '<div class="a">' * 98 + "x" + "</div>" * 98)
    assert "`Deep` is nested too deeply" in project.run("build", "--only", "epub").err
