import pikepdf
import pytest

from rulewright.typeset.galley.resources import AssetFetcher
from tests.support import REPOSITORY, build_handbook, picture, write_handbook


def embedded_fonts(pdf):
    with pikepdf.open(pdf) as document:
        descriptors = [
            o for o in document.objects if isinstance(o, pikepdf.Dictionary) and "/FontName" in o
        ]
        return sorted(str(descriptor.FontName).partition("+")[2] for descriptor in descriptors)


def test_a_page_reaches_only_its_own_assets(tmp_path):
    secret = tmp_path / "secret.png"
    secret.write_bytes(picture(2, 2))
    for url in secret.as_uri(), f"asset:{secret}", "asset:../secret.png":
        with pytest.raises(ValueError, match="not a file of the project"):
            AssetFetcher({}).fetch(url)


@pytest.mark.parametrize(
    ("css", "message"),
    [
        ("p { background: url(../../../secret.png) }", "outside the project"),
        ("p { background: url(file:///nowhere/secret.png) }", "outside the project"),
        ('@import "other.css";', "`@import` is not read"),
        ("p { background: url(gone.png) }", "there is no file `content/game/gone.png`"),
    ],
)
def test_a_style_sheet_is_confined_to_the_project(project, css, message):
    (project.root.parent / "secret.png").write_bytes(picture(2, 2))
    project.write("content/game/own.css", css)
    write_handbook(project, "# T\n\nText", manifest="css: own.css")
    outcome = project.run("build", "--jobs", "1")
    assert outcome.status == 1
    assert "content/game/own.css:1:" in outcome.err and message in outcome.err


def test_a_drawing_cannot_embed_a_file_from_outside(project):
    secret = project.root.parent / "secret.png"
    secret.write_bytes(picture(2, 2))
    image = f'<image width="9" height="9" href="{secret.as_uri()}"/>'
    project.write(
        "content/game/map.svg",
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{image}</svg>',
    )
    write_handbook(project, "# T\n\n![Map](map.svg)")
    outcome = project.run("build", "--jobs", "1")
    assert outcome.status == 1 and "`content/game/map.svg` refers to another file" in outcome.err


def test_a_books_own_font_is_found_by_the_name_inside_it(project):
    from fontTools.ttLib import TTFont

    font = TTFont(REPOSITORY / "templates/fonts/DejaVuSansMono.ttf")
    for record in font["name"].names:
        if record.nameID in (1, 6, 16):
            record.string = "Runes"
    font.save(project.write("content/game/fonts/some file.ttf", b""))
    pdf = build_handbook(project, "# T\n\nText", manifest="fonts: {body: runes}")
    assert "Runes" in embedded_fonts(pdf) and "SourceSerif4-Regular" not in embedded_fonts(pdf)


def test_each_font_is_embedded_once_for_all_chapters(project):
    fonts = embedded_fonts(build_handbook(project, "# A\n\nOne *a*", "# B\n\nTwo *b* ★"))
    assert len(fonts) == len(set(fonts))
    assert {"SourceSerif4-Regular", "SourceSerif4-It", "DejaVuSans"} <= set(fonts)


def test_pictures_are_downsampled_to_the_edition(project):
    project.write("content/game/art.jpg", picture(4000, 2000, kind="JPEG"))
    build_handbook(project, "# T\n\n![Art](art.jpg)")
    project.build("--edition", "press", "--only", "pdf")

    def width(name):
        with pikepdf.open(project.root / "build/game" / name) as pdf:
            [image] = [o for o in pdf.objects if isinstance(o, pikepdf.Stream) and "/Width" in o]
            return int(image.Width)

    inches = 117.5 / 25.4
    assert width("handbook.pdf") == pytest.approx(200 * inches, rel=0.05)
    assert 300 * inches * 0.95 <= width("handbook-press.pdf") < 4000


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("p { width: var() }", ":2:1: error: this CSS rule cannot be read"),
        ("@media print { p:nth-child(2n+) { color: red", ":2:1: error: this CSS rule cannot"),
        ("p:nth-child(2n+) { color: red }", ":2:1: error: this CSS rule cannot"),
        pytest.param("p " * 300 + "{ color: red }", ":2:1: error: this CSS rule", id="long"),
        pytest.param("p {" * 300 + "}" * 300, ":2:1: error: this CSS rule", id="deep"),
        ("p { color: red\nh2 { color: blue }", "own.css:2:1: error: this CSS rule"),
        ("/* An open comment", "own.css:2:1: error: this CSS rule"),
        ("p { margin: max(1, 2%) }", "most likely on a value in `content/game/own.css`"),
    ],
)
def test_css_that_would_crash_the_layout_is_an_error_in_its_file(project, rule, message):
    write_handbook(project, "# T\n\nText", manifest="css: [own.css]")
    project.write("content/game/own.css", f"h1 {{ color: red }}\n{rule}")
    outcome = project.run("build", "--only", "pdf", "--jobs", "1")
    assert outcome.status == 1 and message in outcome.err


def font_without(table):
    font = (REPOSITORY / "templates/fonts/DejaVuSansMono.ttf").read_bytes()
    return font.replace(table, table.upper(), 1)


@pytest.mark.parametrize("data", [b"wOF2" + bytes(60), font_without(b"hhea")], ids=["woff", "hhea"])
def test_a_font_that_does_not_load_is_an_error_unless_another_is_given(project, data):
    face = "@font-face { font-family: Runes; src: %s } p { font-family: Runes }"
    project.write("content/game/bad.ttf", data)
    project.write("content/game/own.css", face % "url(bad.ttf)")
    write_handbook(project, "# T\n\nText", manifest="css: own.css")
    outcome = project.run("build", "--only", "pdf", "--jobs", "1")
    assert outcome.status == 1
    assert "content/game/bad.ttf:1:1: error: this font cannot be loaded" in outcome.err

    project.write("content/game/good.ttf", font_without(b"none"))
    project.write("content/game/own.css", face % "url(bad.ttf), url(good.ttf)")
    project.build("--only", "pdf")
    assert "DejaVuSansMono" in embedded_fonts(project.root / "build/game/handbook.pdf")
