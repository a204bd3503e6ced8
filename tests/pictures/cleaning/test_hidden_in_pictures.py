"""What a picture hides is in no file that a build writes, and what it shows is unchanged."""

import base64
import io
import re
from xml.etree import ElementTree

import pikepdf
import pytest
from PIL import Image, ImageChops, PngImagePlugin

from tests.support import page_texts, write_handbook

SECRET = "Trapdoor"
HIDDEN_COLOUR = (201, 13, 177)
OPENING = (
    '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
    'xmlns:editor="urn:editor" width="200" height="100" viewBox="0 0 200 100" font-size="10"'
)
LABEL = f'<text x="120" y="50">{SECRET}</text>'
FOG = 'x="110" y="30" width="70" height="30"'
HIDING = {
    "display": f'<g display="none">{LABEL}</g>',
    "style": f'<g style="fill:red; display : none">{LABEL}</g>',
    "class": f'<style>.{SECRET} {{ display: none }}</style><g class="{SECRET}">{LABEL}</g>',
    "print": f"<style>@media print {{ #a {{ opacity: 0 }} }}</style><g id='a'>{LABEL}</g>",
    "visibility": f'<g visibility="hidden">{LABEL}<path visibility="visible" d="M0 0h9v9"/></g>',
    "unpainted": f'<g fill="none">{LABEL}</g>',
    "clear": f'<g fill="#0000">{LABEL}</g>',
    "word": f'<text y="70">A <tspan fill-opacity="0">{SECRET}</tspan> door</text>',
    "comment": f"<!-- {SECRET} --><?editor {SECRET}?><style>/* {SECRET} */</style>",
    "metadata": f"<metadata>{SECRET}</metadata><title>{SECRET}</title><desc>{SECRET}</desc>",
    "editor": f'<editor:note>{SECRET}</editor:note><path editor:label="{SECRET}" d="M0 0h9v9"/>',
    "names": f'<path id="{SECRET}" data-name="{SECRET}" content="{SECRET}" d="M0 0h9v9"/>',
    "unused": f'<defs><g id="a">{LABEL}</g></defs><symbol id="b">{LABEL}</symbol>',
    "used unseen": f'<defs><g id="a">{LABEL}</g></defs><use xlink:href="#a" y="300"/>',
    "right": f'<text x="210" y="50">{SECRET}</text>',
    "left": f'<text x="-60" y="50">{SECRET}</text>',
    "moved": f'<g transform="rotate(90 100 50) translate(90)">{LABEL}</g>',
    "line": f'<text><tspan x="9" y="90">Hall</tspan><tspan x="9" y="120">{SECRET}</tspan></text>',
    "clipped": f'<clipPath id="a"><circle cx="60" cy="50" r="50"/></clipPath>'
    f'<g clip-path="url(#a)">{LABEL}<path d="M50 50h9v9"/></g>',
    "covered": f'{LABEL}<g><rect {FOG} fill="white"/></g>',
    "blotted": f'{LABEL}<path d="M100 45c0-50 90-50 90 0s-90 50-90 0z"/>',
    "masked": f'<mask id="a"><rect width="200" height="100" fill="white"/><rect {FOG} fill="#000"/>'
    f'</mask><g mask="url(#a)">{LABEL}<path d="M50 50h9v9"/></g>',
    "subpath": f'<path d="m9 70h9v9zm111-30h31.4159v9zm-60 30 9 0 0 9z"/><rect {FOG}/>',
    "shape": f'<path d="M120 40h31.4159v9z"/><rect {FOG}/>',
}
SHOWING = f"""
<style>path:nth-child(2) {{ fill: teal }} .ink {{ stroke: navy !important }}</style>
<g display="none"><linearGradient id="fade"><stop stop-color="red"/></linearGradient></g>
<g><path display="none" d="M0 0h9v9z"/><path d="M0 20h20v20z"/></g>
<circle id="far" cx="-50" cy="10" r="8" fill="url(#fade)"/><use xlink:href="#far" x="90"/>
<path class="ink" style="stroke: red" stroke-width="12" d="M60 -3h30"/>
<text x="100" y="0" dominant-baseline="hanging">Top</text>
<text x="230" y="20" text-anchor="end">The eastern edge</text>
<text x="5" y="60">Veiled</text><rect y="50" width="40" height="15" opacity=".3"/>
<text x="60" y="60">Ringed</text><path fill-rule="evenodd" d="M50 40h55v30h-55zM55 45h45v20h-45z"/>
<clipPath id="corner"><rect x="170" y="30" width="10" height="30"/></clipPath>
<text x="120" y="50">Beside</text><rect {FOG} clip-path="url(#corner)"/>
<text x="5" y="90">One <tspan display="none">x</tspan>two <tspan fill="red">three</tspan></text>
<symbol id="dot" viewBox="0 0 1 1"><rect width="1" height="1"/></symbol>
<use href="#dot" x="150" y="80" width="9" height="9"/>
"""


def svg(content):
    return f"{OPENING}>{content}</svg>".encode()


def saved(image, kind, **options):
    image.save(data := io.BytesIO(), kind, **options)
    return data.getvalue()


def data_url(data, kind):
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def half_hidden(mode, alpha=0):
    """Teal, with the hidden colour in its right half, on a ground of another colour."""
    image = Image.new("RGBA", (64, 32), (0, 0, 0, alpha))
    image.paste("teal", (0, 0, 24, 32))
    image.paste((*HIDDEN_COLOUR, alpha), (40, 0, 64, 32))
    return image.convert(mode)


def rasters():
    plain, later = Image.new("RGB", (64, 32), "teal"), Image.new("RGB", (64, 32), HIDDEN_COLOUR)
    exif, notes = Image.Exif(), PngImagePlugin.PngInfo()
    exif[0x010E] = SECRET
    notes.add_text("Comment", SECRET)
    notes.add(b"prVt", SECRET.encode(), after_idat=True)
    word, frames = SECRET.encode(), {"save_all": True, "append_images": [later]}
    return {
        "exif.jpg": saved(plain, "JPEG", exif=exif.tobytes() + saved(later, "JPEG")),
        "notes.jpg": saved(plain, "JPEG", comment=word, xmp=word, progressive=True) + word,
        "frames.jpg": saved(plain, "MPO", **frames),
        "notes.png": saved(plain, "PNG", pnginfo=notes, exif=exif) + word,
        "frames.png": saved(plain, "PNG", **frames),
        "erased.png": saved(half_hidden("RGBA"), "PNG"),
        "palette.png": saved(half_hidden("RGBA").quantize(4), "PNG"),
        "frames.gif": saved(plain, "GIF", comment=word, **frames),
        "frames.webp": saved(plain, "WEBP", exif=exif, xmp=word, **frames),
        "erased.webp": saved(half_hidden("RGBA"), "WEBP", lossless=True, exact=True),
    }


def build(project, pictures, medium, more="", **settings):
    for name, data in pictures.items():
        project.write(f"content/game/{name}", data)
    placed = "\n\n".join(f"![A map]({name}){{width=2cm}}" for name in pictures)
    write_handbook(project, f"# Maps\n\n{placed}\n\n{more}", **settings)
    project.build("--only", medium)
    return project.root / "build/game"


def web_pictures(folder):
    addresses = re.findall(r'<img[^>]* src="([^"]+)"', (folder / "web/index.html").read_text())
    return [(folder / "web" / address).read_bytes() for address in addresses]


def embedded_pictures(text):
    return [base64.b64decode(found) for found in re.findall(r";base64,([\w+/=]+)", text)]


def has_colour(image, colour):
    pixels = image.convert("RGBA").getcolors(2**20)
    return any(all(abs(a - b) < 24 for a, b in zip(p, colour, strict=False)) for _, p in pixels)


def assert_clean(data):
    image = Image.open(io.BytesIO(data))
    assert SECRET.encode() not in data
    assert data.count(b"\xff\xd8\xff") <= 1
    assert getattr(image, "n_frames", 1) == 1
    assert has_colour(image, (0, 128, 128))
    assert not has_colour(image, HIDDEN_COLOUR)


def hiding_pictures():
    visible = '<text x="5" y="20">Cellar</text>'
    return {f"{n}.svg": svg(visible + content) for n, content in enumerate(HIDING.values())}


def test_the_web_edition_has_nothing_that_an_svg_hides(project):
    written = dict(zip(HIDING, web_pictures(build(project, hiding_pictures(), "web")), strict=True))
    assert [name for name, data in written.items() if re.search(rb"Trapdoor|31\.4159", data)] == []
    assert all(b"Cellar" in data for data in written.values())


def test_an_svg_looks_the_same_without_what_it_hides(project, browser):
    pictures = {"all.svg": svg(SHOWING)} | hiding_pictures()
    # A browser shows what is hidden only in print, and a line closes up over a word left out.
    for name in ("print", "word"):
        del pictures[f"{list(HIDING).index(name)}.svg"]
    page = browser.new_page()

    def look(files):
        page.set_content("".join(f'<img src="{data_url(f, "svg+xml")}">' for f in files))
        return Image.open(io.BytesIO(page.screenshot(full_page=True))).convert("RGB")

    before, after = look(pictures.values()), look(web_pictures(build(project, pictures, "web")))
    page.close()
    assert has_colour(before, (0, 128, 128))
    assert ImageChops.difference(before, after).getbbox() is None


@pytest.mark.parametrize(
    "hiding",
    [
        '<image width="200" height="100" href="{}"/><rect x="110" y="-9" width="99" height="120"/>',
        '<image x="90" width="200" height="100" href="{}"/>',
        '<defs><image id="a" width="200" height="100" href="{}"/></defs><use href="#a" x="90"/>',
    ],
)
def test_the_covered_or_cropped_part_of_a_picture_in_an_svg_is_painted_out(project, hiding):
    whole = data_url(saved(half_hidden("RGB", 255).resize((640, 320), 0), "PNG"), "png")
    [data] = web_pictures(build(project, {"a.svg": svg(hiding.format(whole))}, "web"))
    ElementTree.fromstring(data)
    [inner] = embedded_pictures(data.decode())
    assert_clean(inner)


def test_the_web_edition_has_nothing_that_a_raster_picture_hides(project):
    written = web_pictures(build(project, rasters(), "web"))
    formats = [Image.open(io.BytesIO(data)).format.lower() for data in written]
    assert formats == [name.partition(".")[2].replace("jpg", "jpeg") for name in rasters()]
    for data in written:
        assert_clean(data)


def test_an_svg_that_is_too_intricate_to_check_is_refused(project, monkeypatch):
    monkeypatch.setattr("rulewright.pictures.cleaning.canvas.MAX_WORK", 5_000_000)
    project.write("content/game/a.svg", svg('<rect width="200" height="100" opacity=".1"/>' * 20))
    write_handbook(project, "# Maps\n\n![A map](a.svg)")
    assert "too intricate" in project.run("build", "--only", "web").err


def test_a_jpeg_is_not_compressed_again(project):
    photo = saved(Image.effect_mandelbrot((64, 64), (-2, -1, 1, 1), 20), "JPEG", comment=b"x")
    [data] = web_pictures(build(project, {"a.jpg": photo}, "web"))
    assert Image.open(io.BytesIO(data)).tobytes() == Image.open(io.BytesIO(photo)).tobytes()


def test_pictures_written_into_chapters_styles_and_svg_are_cleaned_too(project):
    url = data_url(rasters()["notes.png"], "png")
    project.write("content/game/own.css", f"h1 {{ background: url({url}) }}")
    pictures = {"a.svg": svg(f'<image width="200" height="100" href="{url}"/>')}
    web = build(project, pictures, "web", f"![B]({url})", manifest="css: [own.css]") / "web"
    files = [web / "index.html", web / "index.css", *web.glob("assets/a-*.svg")]
    found = [data for file in files for data in embedded_pictures(file.read_text())]
    assert len(found) == 3
    for data in found:
        assert_clean(data)


def test_a_pdf_has_nothing_that_an_svg_hides(project):
    file = build(project, hiding_pictures(), "pdf") / "handbook.pdf"
    text = " ".join(page_texts(file))
    assert text.count("Cellar") == len(HIDING)
    assert SECRET not in text


def test_a_pdf_has_nothing_that_a_raster_picture_hides(project):
    with pikepdf.open(build(project, rasters(), "pdf") / "handbook.pdf") as pdf:
        streams = [each for each in pdf.objects if isinstance(each, pikepdf.Stream)]
        images = [each for each in streams if each.get("/ColorSpace") == "/DeviceRGB"]
        # Pictures that are the same once cleaned are stored once.
        shown = [
            page.Resources.XObject[operands[0]].objgen
            for page in pdf.pages
            for operands, _ in pikepdf.parse_content_stream(page, "Do")
        ]
        assert sum(shown.count(image.objgen) for image in images) == len(rasters())
        for image in images:
            # The colours alone, as anyone can take them out of the file.
            if "/SMask" in image:
                del image["/SMask"]
            pikepdf.PdfImage(image).extract_to(stream=(extracted := io.BytesIO()))
            assert_clean(extracted.getvalue())
