"""`art:` URLs, from a theme's files to the finished ones."""

import re
from xml.etree import ElementTree

import pikepdf
import pytest
from PIL import Image

from rulewright.art import riso
from rulewright.art.canvas import ArtCanvas
from rulewright.art.geometry import Bounds, box
from rulewright.sources.files import BUNDLED
from tests.support import page_image, page_texts, write_handbook

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)


@pytest.fixture
def scenes(monkeypatch):
    """Adds a motif that uses each thing that a canvas can hold, and lists what it is told."""
    told = []

    def sampler(scene):
        told.append(scene)
        canvas, symbol = scene.canvas, ArtCanvas()
        canvas.fill(scene.bounds.grown(50).corners, "#ff0000")
        canvas.gradient(box(0, 0, 10, 10), 0, 10, ["#0000ff", "#0000ff", "#0000fe"])
        symbol.fill(box(0, 0, 5, 5), "#00ff00")
        canvas.stamp(symbol, 10, scale=2)
        image = Image.new("RGBA", (200, 200), (0, 0, 255, 0))
        image.paste((0, 0, 255, 255), (0, 0, 200, 100))
        canvas.image(image, Bounds(20, 0, 30, 10))

    monkeypatch.setitem(riso.MOTIFS, "sampler", sampler)
    return told


def write_book(project, url, chapter="# One\n\nRoll 2d8.\n", manifest="", theme="art: riso"):
    project.write("templates/themes/own.yaml", theme)
    project.write(
        "templates/themes/own.css",
        f"h1::after {{ content: ''; display: block; height: 100pt; width: 200pt;\n"
        f"background: url('{url}') }} .opener-art {{ display: none }}",
    )
    write_handbook(project, chapter, manifest=f"theme: own\nspot_art: none\n{manifest}")
    return project.root / "build/game/handbook.pdf"


def painted(pdf):
    """The part of the first page that the sampler painted."""
    page = page_image(pdf)
    red = Image.new("1", page.size)
    red.putdata([pixel == RED for pixel in page.get_flattened_data()])
    return page.crop(red.getbbox())


def is_near(pixel, colour):
    return max(abs(a - b) for a, b in zip(pixel, colour, strict=True)) < 12


def test_art_fills_its_box_but_for_what_is_clear(project, scenes):
    pdf = write_book(project, "art:sampler?clear=120,40,500,30,150,50,20,40")
    project.build("--only", "pdf")
    art = painted(pdf)
    assert art.size == pytest.approx((200, 100), abs=2)
    wanted = {(14, 14): BLUE, (50, 22): GREEN, (70, 6): BLUE, (70, 22): RED, (100, 55): RED}
    wanted |= {(130, 55): WHITE, (160, 60): WHITE, (160, 80): WHITE, (130, 80): RED}
    assert [at for at, colour in wanted.items() if not is_near(art.getpixel(at), colour)] == []
    assert [scene.dice for scene in scenes] == [(8,)]
    with pikepdf.open(pdf) as document:
        streams = [each for each in document.objects if isinstance(each, pikepdf.Stream)]
        assert not any("/Group" in each or "/PatternType" in each for each in streams)


def test_the_dice_are_found_in_a_chapter_with_any_markdown_suffix(project, scenes):
    write_book(project, "art:sampler")
    chapter = project.root / "content/game/1.md"
    chapter.rename(chapter.with_suffix(".markdown"))
    project.build("--only", "pdf")
    assert [scene.dice for scene in scenes] == [(8,)]


def test_art_is_mirrored_but_what_is_clear_stays_put(project, scenes):
    pdf = write_book(project, "art:sampler?clear=0,40,50,30&edges=left", manifest="language: he")
    project.build("--only", "pdf")
    art = painted(pdf)
    assert is_near(art.getpixel((186, 14)), BLUE)
    assert art.getpixel((20, 55)) == WHITE
    assert scenes[0].edges == {"right"}


def test_an_edit_redraws_nothing_but_a_new_title_does(project, scenes):
    write_book(project, "art:sampler")
    project.build("--only", "pdf")
    write_book(project, "art:sampler", "# One\n\nRoll 2d8 again.\n")
    project.build("--only", "pdf")
    assert len(scenes) == 1
    manifest = project.root / "content/game/book.yaml"
    manifest.write_text(manifest.read_text().replace("Game", "Other"))
    project.build("--only", "pdf")
    assert len({scene.seed for scene in scenes}) == 2


def test_art_passes_a_printers_checks(project, scenes):
    write_book(project, "art:sampler", manifest="press: {preset: drivethrurpg, min_pages: 1}")
    outcome = project.run("build", "--edition", "press", "--only", "pdf", "--jobs", "1")
    assert outcome.status == 0, outcome.err
    with pikepdf.open(project.root / "build/game/handbook-press.pdf") as document:
        streams = [each for each in document.objects if isinstance(each, pikepdf.Stream)]
        (image,) = (each for each in streams if "/Mask" in each)
        cyan, magenta, yellow, black = image.read_bytes()[:4]
        assert min(cyan, magenta) > 240 and max(yellow, black) < 10
        assert not any("/SMask" in each for each in streams)


def test_the_web_gets_files_for_art_that_has_a_web_size(project, scenes):
    write_book(project, "art:sampler?web=80x20")
    project.build("--only", "web")
    (svg,) = project.root.glob("build/game/**/sampler-*.svg")
    assert f"assets/{svg.name}" in (svg.parent.parent / "index.css").read_text()
    tags = {element.tag.partition("}")[2] for element in ElementTree.parse(svg).iter()}
    assert tags >= {"path", "use", "image", "linearGradient"}
    assert [(scene.width, scene.height) for scene in scenes] == [(80, 20)]

    write_book(project, "art:sampler")
    project.build("--only", "web")
    assert not re.search(r"\bart:|sampler", (svg.parent.parent / "index.css").read_text())


@pytest.mark.parametrize(
    ("url", "theme", "message"),
    [
        ("art:spat", "art: riso", r"own.css:2.*no motif `spat`[\s\S]*did you mean `spot`"),
        ("art:spot?variant=x", "art: riso", r"own.css:2.*`variant=x` cannot be read"),
        ("art:spot", "art: risso", r"own.yaml:1.*no style of art[\s\S]*`riso`"),
        ("art:spot", "{}", r"own.css:2.*needs a theme that draws its own art"),
    ],
)
def test_art_that_cannot_be_drawn_is_an_error(project, url, theme, message):
    write_book(project, url, theme=theme)
    outcome = project.run("check")
    assert outcome.status == 1
    assert re.search(message, outcome.err)


def test_a_chapter_cannot_ask_for_art(project, scenes):
    write_book(project, "art:spot", '# One\n\n<img src="art:sampler" alt="A">\n')
    assert project.run("build", "--only", "pdf", "--jobs", "1").status == 1
    assert not scenes


def test_a_themes_template_replaces_ours_and_yields_to_the_projects(project, scenes):
    pdf = write_book(project, "art:spot")
    ours = (BUNDLED / "templates/layouts/opener.html").read_text()
    size = "width: 200pt; height: 100pt"
    picture = '<img src="{{ art_url("sampler", 7, ["top"]) }}" alt="" style="' + size + '">'
    project.write(
        "templates/themes/own/layouts/opener.html",
        ours.replace("</header>", picture + "</header>"),
    )
    project.build("--only", "pdf")
    assert painted(pdf).size == pytest.approx((200, 100), abs=2)
    assert [(scene.variant, scene.edges) for scene in scenes] == [(7, {"top"})]

    project.write("templates/layouts/opener.html", ours)
    project.build("--only", "pdf")
    assert RED not in page_image(pdf).get_flattened_data()


def test_a_new_project_starts_in_the_theme_asked_for(project):
    assert project.run("new", "ruins", "--theme", "ink").status == 0
    manifest = (project.root / "ruins/content/ruins/book.yaml").read_text()
    assert "\ntheme: ink\n" in manifest
    assert "colours" not in manifest
    outcome = project.run("new", "other", "--theme", "inc")
    assert outcome.status == 2
    assert "did you mean `ink`" in outcome.err


def test_one_panorama_runs_across_the_screens_panels(project, monkeypatch):
    def halves(scene):
        scene.canvas.fill(scene.bounds.corners, "#ff0000")
        scene.canvas.fill(box(0, 0, scene.width / 4, scene.height), "#0000ff")

    monkeypatch.setitem(riso.MOTIFS, "panorama", halves)
    project.write("templates/themes/own.yaml", "art: riso")
    project.write("content/game/book.yaml", "title: Game\ntheme: own\noutputs: {screen: {}}")
    project.write("content/game/screen.yaml", "panels: [{art: theme}, {art: theme}]")
    project.build("--only", "pdf")
    pdf = project.root / "build/game/screen.pdf"
    pages = [page_image(pdf, index) for index in (0, 1)]
    corners = [page.getpixel((x, 2)) for page in pages for x in (2, page.width - 3)]
    assert corners == [BLUE, RED, RED, RED]
    project.build("--only", "pdf", "--theme", "classic")
    assert [text.strip() for text in page_texts(pdf)] == ["Game", "Game"]
