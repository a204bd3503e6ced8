"""Small PDFs, pictures and an ICC profile, each made to have one known property."""

import io
import itertools
import re
import struct
from functools import cache

import pikepdf
import pypdfium2
from pikepdf import Array, Dictionary, Name
from PIL import Image, ImageCms

from rulewright.pdf.geometry import Rect
from rulewright.project.paper import A5

BLEED = 9


def document(*contents, paper=A5, bleed=BLEED, embedded=True):
    """A page for each content stream, with the boxes that the stitcher gives. `/F` is a font."""
    pdf = pikepdf.new()
    pdf.docinfo.Title = "Specimen"
    font = Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name.Helvetica)
    if embedded:
        # Readers fall back on their own Helvetica, which is all that these tests need.
        font.FontDescriptor = Dictionary(FontName=Name.Helvetica, FontFile=pdf.make_stream(b""))
    font = pdf.make_indirect(font)
    trim = Rect.at(0, 0, paper)
    for content in contents:
        page = Dictionary(
            Type=Name.Page,
            MediaBox=trim.padded(bleed).array(),
            TrimBox=trim.array(),
            Resources=Dictionary(Font=Dictionary(F=font), XObject=Dictionary()),
            Contents=pdf.make_stream(content.encode()),
        )
        pdf.pages.append(pikepdf.Page(pdf.make_indirect(page)))
    return pdf


def text(words, x=100, y=100):
    return f"BT /F 10 Tf {x} {y} Td ({words}) Tj ET"


def numbered(count, label="p", **options):
    return document(*(text(f"{label}{n}", 40, 40) for n in range(1, count + 1)), **options)


def add_picture(pdf, picture, page=0, name="/I"):
    spaces = {"L": Name.DeviceGray, "RGB": Name.DeviceRGB, "CMYK": Name.DeviceCMYK}

    def stream(pixels):
        return pdf.make_stream(
            pixels.tobytes(),
            Subtype=Name.Image,
            Width=pixels.width,
            Height=pixels.height,
            BitsPerComponent=8,
            ColorSpace=spaces[pixels.mode],
        )

    image = stream(picture.convert("RGB") if picture.mode == "RGBA" else picture)
    if picture.mode == "RGBA":
        image.SMask = stream(picture.getchannel("A"))
    pdf.pages[page].Resources.XObject[name] = image
    return image


def add_form(pdf, content, page=0, name="/X", **entries):
    """A form that shares its page's resources."""
    resources = pdf.make_indirect(pdf.pages[page].Resources)
    form = pdf.make_stream(
        content.encode(), Subtype=Name.Form, BBox=Array([0, 0, 999, 999]), Resources=resources
    )
    for key, value in entries.items():
        form[f"/{key}"] = value
    resources.XObject[name] = form
    return form


def saved(pdf, **options):
    buffer = io.BytesIO()
    pdf.save(buffer, **options)
    return buffer.getvalue()


def opened(data):
    return pikepdf.open(io.BytesIO(data))


def pixel(data, x, y, page=0):
    """The colour that a reader shows at a point of a page."""
    with pypdfium2.PdfDocument(data) as pdf:
        left, _, _, top = pdf[page].get_mediabox()
        return pdf[page].render().to_pil().convert("RGB").getpixel((int(x - left), int(top - y)))


def words_on_pages(data):
    """For each page, its size and (x, y, right way up) for each label such as `p12`."""
    pages = []
    with pypdfium2.PdfDocument(data) as pdf:
        for page in pdf:
            letters = page.get_textpage()
            words = {}
            for word in re.finditer(r"[a-z]\d+", letters.get_text_range()):
                x, y, *_ = letters.get_charbox(word.start())
                angle = pypdfium2.raw.FPDFText_GetCharAngle(letters, word.start())
                words[word[0]] = (x, y, abs(angle) < 0.1)
            pages.append((page.get_size(), words))
    return pages


@cache
def cmyk_profile(name="Test press", version=2):
    """A press that, like real ones, makes its darkest colours from well over 300% of ink."""
    lab_to_rgb = ImageCms.buildTransform(
        ImageCms.createProfile("LAB"), ImageCms.createProfile("sRGB"), "LAB", "RGB"
    )

    def inks(lightness, a, b):
        lab = Image.merge("LAB", [Image.new("L", (1, 1), v) for v in (lightness, a, b)])
        c, m, y = (255 - v for v in lab_to_rgb.apply(lab).getpixel((0, 0)))
        return c, m, y, max(0, 2 * min(c, m, y) - 255)

    def lab(c, m, y, k):
        return (255 - (c + m + y) // 4) * (255 - k) // 255, 128, 128

    def table(inputs, outputs, points, function):
        steps = [round(255 * n / (points - 1)) for n in range(points)]
        grid = b"".join(bytes(function(*at)) for at in itertools.product(steps, repeat=inputs))
        identity = struct.pack(">9i", *(65536 * (n % 4 == 0) for n in range(9)))
        ramp = bytes(range(256))
        head = b"mft1" + bytes(4) + bytes([inputs, outputs, points, 0]) + identity
        return head + ramp * inputs + grid + ramp * outputs

    d50 = struct.pack(">3i", 63190, 65536, 54061)
    forward, backward = table(4, 3, 2, lab), table(3, 4, 9, inks)
    tags = {
        b"desc": b"desc" + bytes(4) + struct.pack(">I", len(name) + 1) + name.encode() + bytes(82),
        b"wtpt": b"XYZ " + bytes(4) + d50,
        **{b"A2B%d" % intent: forward for intent in range(3)},
        **{b"B2A%d" % intent: backward for intent in range(3)},
    }
    offset, index, body = 132 + 12 * len(tags), b"", b""
    for signature, data in tags.items():
        index += signature + struct.pack(">II", offset + len(body), len(data))
        body += data + bytes(-len(data) % 4)
    header = (
        struct.pack(">I4xI", offset + len(body), version << 24 | 0x100000)
        + b"prtrCMYKLab "
        + bytes(12)
    )
    header = (header + b"acsp" + bytes(28) + d50).ljust(128, b"\0")
    return header + struct.pack(">I", len(tags)) + index + body
