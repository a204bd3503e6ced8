import io
import re
import struct

import pikepdf
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pikepdf import Array, Dictionary, Name
from PIL import Image, ImageCms

from rulewright.diagnostics import BookError, Report, Span
from rulewright.pdf.geometry import Rect, trim_of
from rulewright.pdf.impose.booklet import impose_booklet
from rulewright.pdf.pixels import pixels_of
from rulewright.pdf.preflight.pdfx import claimed_standard
from rulewright.pdf.press.colour_conversion import ColourConverter, read_profile
from rulewright.pdf.press.finish import prepare
from rulewright.project.paper import A5
from rulewright.project.printer_presets import read_preset
from rulewright.project.printing import Booklet, Printer
from rulewright.sources.files import BUNDLED, Files
from tests.pdf.press.specimens import (
    add_form,
    add_picture,
    cmyk_profile,
    document,
    opened,
    pixel,
    text,
)

PLACE = Span("book.yaml")
PROFILE = read_profile(cmyk_profile(), PLACE)
DRIVETHRU = read_preset(Files(BUNDLED), "drivethrurpg")
PICTURE = "q 72 0 0 72 100 100 cm /I Do Q"


def rgb(colour):
    return [level / 255 for level in bytes.fromhex(colour)]


def pictures(data):
    pdf = opened(data)
    images = [o for o in pdf.objects if isinstance(o, pikepdf.Stream) and Name.ColorSpace in o]
    return [pixels_of(pikepdf.PdfImage(image)).copy() for image in images]


@pytest.mark.parametrize(
    ("form", "gaps"),
    [("book", [(0, 9, 9, 9), (9, 9, 0, 9)]), ("loose", [(9, 9, 9, 9), (9, 9, 9, 9)])],
)
def test_only_a_book_loses_the_bleed_on_its_bound_edge(form, gaps):
    data, findings = prepare(document("", ""), Printer(bleed_edges="outer"), form)
    assert not findings
    pdf = opened(data)
    for page, wanted in zip(pdf.pages, gaps, strict=True):
        assert page.BleedBox == page.MediaBox
        assert trim_of(page).gaps_to(Rect.of(page.MediaBox)) == pytest.approx(wanted)


def test_bleed_that_was_not_laid_out_is_not_claimed():
    _, [finding] = prepare(document("", bleed=0), Printer(), "loose")
    assert finding.check == "boxes"


def test_marks_stand_clear_of_the_bleed():
    data, findings = prepare(
        document("1 0 0 rg -99 -99 999 999 re f"), Printer(marks=True), "loose"
    )
    assert not findings
    assert pixel(data, -5, 99) == (255, 0, 0)
    assert pixel(data, -15, 99) == (255, 255, 255)
    assert min(pixel(data, -18, A5.height + dy)[0] for dy in (-0.5, 0.5)) < 200


def test_links_go_and_a_filled_field_stays_as_ink():
    pdf = document("")
    look = pdf.make_stream(b"0 0 1 rg 0 0 20 20 re f", Subtype=Name.Form, BBox=[0, 0, 20, 20])
    field = pdf.make_indirect(
        Dictionary(Subtype=Name.Widget, FT=Name.Tx, F=4, Rect=[50, 50, 70, 70], AP={"/N": look})
    )
    pdf.pages[0].Annots = [field, Dictionary(Subtype=Name.Link, Rect=[0, 0, 9, 9])]
    pdf.Root.AcroForm = Dictionary(Fields=[field], NeedAppearances=True)
    data, findings = prepare(pdf, Printer(), "loose")
    assert not findings
    assert pixel(data, 60, 60) == (0, 0, 255)


@pytest.mark.parametrize("profile", [None, PROFILE])
@pytest.mark.parametrize("colour", ["000000", "1c1a19", "1a2230", "333333"])
def test_near_black_is_solid_black_alone(colour, profile):
    assert ColourConverter("cmyk", 240, profile).colour(rgb(colour)) == (0, 0, 0, 1)
    assert ColourConverter("grey", None, profile).colour(rgb(colour)) == (0,)


@pytest.mark.parametrize("profile", [None, PROFILE])
def test_greys_use_black_alone_and_colours_stay_colours(profile):
    inks = ColourConverter("cmyk", 240, profile)
    assert inks.colour(rgb("6e6c6c")) == pytest.approx((0, 0, 0, 0.574), abs=0.001)
    assert inks.colour(rgb("ffffff")) == pytest.approx((0, 0, 0, 0))
    for colour in "8a2421", "14284b", "f5eee1":
        assert any(inks.colour(rgb(colour))[:3])


@given(st.lists(st.floats(0, 1), min_size=3, max_size=4), st.integers(100, 400))
def test_no_colour_passes_the_ink_limit(channels, limit):
    inks = ColourConverter("cmyk", limit, None).colour(channels)
    assert sum(inks) <= limit / 100 + 1e-9 and min(inks) >= -1e-9


def colourful():
    content = "1 0 0 RG .1 .1 .1 rg /L cs 50 60 0 scn /DeviceCMYK cs 1 1 1 1 scn /S sh /X Do "
    pdf = document(content + "/Pattern cs /P scn " + text("(1 0 0 rg)"))
    add_form(pdf, "0 0 .3 rg")
    step = Dictionary(FunctionType=2, Domain=[0, 1], C0=[0, 0, 0.3], C1=[1, 0, 0], N=1)
    resources = pdf.pages[0].Resources
    resources.ColorSpace = {"/L": Array([Name.Lab, Dictionary(WhitePoint=[0.96, 1, 0.82])])}
    resources.Shading = {"/S": Dictionary(ShadingType=2, ColorSpace=Name.DeviceRGB, Function=step)}
    resources.Pattern = {"/P": pdf.make_stream(b"0 1 0 rg", PatternType=1, BBox=[0, 0, 1, 1])}
    return pdf


@pytest.mark.parametrize("colour", ["cmyk", "grey"])
def test_every_way_of_painting_is_converted_and_text_is_not(colour):
    printer = Printer(colour=colour, colours_allowed=(colour,), ink_limit=240)
    data, findings = prepare(colourful(), printer, "loose", PROFILE)
    assert not findings
    pdf = opened(data)
    content = pdf.pages[0].Contents.read_bytes().decode()
    assert re.search(r"^0 0 0 1(\.0*)? k$" if colour == "cmyk" else r"^0(\.0*)? g$", content, re.M)
    [shown] = pikepdf.parse_content_stream(pdf.pages[0], "Tj")
    assert "1 0 0 rg" in str(shown.operands[0])


def with_picture(pixels, before=""):
    pdf = document(f"{before} {PICTURE}")
    add_picture(pdf, pixels)
    return pdf


def test_a_picture_is_separated_by_the_profile_within_the_ink_limit():
    pixels = Image.new("RGB", (300, 300), (10, 0, 30))
    pixels.paste((255, 0, 0), (0, 0, 150, 300))
    unlimited = ColourConverter("cmyk", None, PROFILE).picture(pixels)
    assert sum(unlimited.getpixel((200, 0))) > 3 * 255
    data, findings = prepare(with_picture(pixels), DRIVETHRU, "loose", PROFILE)
    [separated] = pictures(data)
    assert not findings
    assert separated.getpixel((0, 0)) == unlimited.getpixel((0, 0))
    assert 2.38 * 255 < sum(separated.getpixel((200, 0))) <= 2.4 * 255


@pytest.mark.parametrize(("dark", "kind"), [("red", "/DCTDecode"), ("#0a001e", "/FlateDecode")])
def test_a_photograph_stays_a_jpeg_unless_its_noise_passes_the_ink_limit(dark, kind):
    pixels = Image.new("RGB", (300, 300), "cyan")
    for left in range(0, 150, 7):
        pixels.paste(dark, (left, 0, left + 5, 300))
    pdf = document(PICTURE)
    pixels.save(jpeg := io.BytesIO(), "JPEG")
    add_picture(pdf, pixels).write(jpeg.getvalue(), filter=Name.DCTDecode)
    data, findings = prepare(pdf, DRIVETHRU, "loose", PROFILE)
    assert not findings
    result = opened(data)
    assert result.pages[0].Resources.XObject.I.Filter == kind
    red, _, blue = pixel(data, 165, 130)
    assert red < 60 and blue > 180


def test_a_drawings_shadows_keep_their_hue_and_text_is_black_alone():
    pdf = document("/X Do .1 .12 .17 rg " + text("x"))
    add_form(pdf, ".1 .12 .17 rg 0 0 9 9 re f")
    result = opened(prepare(pdf, DRIVETHRU, "loose", PROFILE)[0])
    [page] = result.pages
    drawing, words = (
        pikepdf.parse_content_stream(c, "k") for c in (page.Resources.XObject.X, page)
    )
    assert all(drawing[0].operands) and list(words[0].operands) == [0, 0, 0, 1]


def test_a_covers_black_has_four_inks_except_in_text_and_the_barcode():
    pdf = document(f"0 0 0 rg 0 0 9 9 re f {text('x')} 0 0 9 9 re f .004 .004 .004 rg 0 0 9 9 re f")
    result, fill, inks = opened(prepare(pdf, DRIVETHRU, "cover", PROFILE)[0]), [], []
    for operands, operator in pikepdf.parse_content_stream(result.pages[0], "g k f Tj"):
        if str(operator) in "gk":
            fill = operands
        else:
            inks.append(float(sum(fill)) if len(fill) == 4 else 1 - fill[0])
    assert inks == pytest.approx([2.4, 1, 2.4, 1], abs=0.01)


def test_a_colour_picture_with_no_profile_is_an_error_but_a_grey_one_is_not():
    _, findings = prepare(with_picture(Image.new("RGB", (300, 300), "red")), DRIVETHRU, "loose")
    [error] = [finding for finding in findings if finding.severity == "error"]
    assert "`CGATS21_CRPC1.icc`" in error.hint
    data, findings = prepare(with_picture(Image.new("RGB", (300, 300), "grey")), DRIVETHRU, "loose")
    assert not any(finding.severity == "error" for finding in findings)
    assert pictures(data)[0].mode == "L"


def see_through():
    pixels = Image.new("RGBA", (300, 300), (0, 0, 0, 0))
    pixels.paste((255, 0, 0, 128), (0, 0, 300, 100))
    pixels.paste((0, 255, 0, 255), (0, 200, 300, 300))
    return pixels


@pytest.mark.parametrize("nested", [False, True])
@pytest.mark.parametrize("turn", ["", "0 1 -1 0 272 0 cm"])
def test_flattening_does_not_change_the_look(nested, turn):
    def make():
        drawing = f"{turn} {PICTURE} 1 0 0 1 0 200 cm {PICTURE}"
        pdf = document("0 0 1 rg 0 0 136 250 re f " + ("/X Do" if nested else drawing))
        add_picture(pdf, see_through())
        add_form(pdf, drawing, Group=Dictionary(S=Name.Transparency))
        return pdf

    before, _ = prepare(make(), Printer(), "loose")
    after, findings = prepare(make(), Printer(transparency=False), "loose")
    assert not findings and b"/SMask" in before and b"/SMask" not in after
    spots = [(x, y) for x in (110, 130, 160) for y in (110, 135, 160, 360)]
    looks = [pixel(before, *spot) for spot in spots]
    assert len(set(looks)) >= 4
    for spot, look in zip(spots, looks, strict=True):
        assert pixel(after, *spot) == pytest.approx(look, abs=3)


def test_pdf_x_is_old_fashioned_and_repeats_byte_for_byte():
    def make():
        return prepare(with_picture(see_through(), text("x")), DRIVETHRU, "loose", PROFILE)

    data, findings = make()
    pdf = opened(data)
    assert not findings
    assert claimed_standard(pdf) == "PDF/X-1a:2001"
    assert data.startswith(b"%PDF-1.3") and b"/ObjStm" not in data
    assert pdf.Root.OutputIntents[0].DestOutputProfile.read_bytes() == cmyk_profile()
    assert make()[0] == data


def test_pdf_x_takes_an_otf_font_out_of_its_wrapper():
    wrapped = struct.pack(">4s4H4s3I", b"OTTO", 1, 16, 0, 0, b"CFF ", 0, 28, 8) + b"outlines"
    pdf = document(text("x"))
    program = pdf.make_stream(wrapped, Subtype=Name.OpenType)
    pdf.pages[0].Resources.Font.F.FontDescriptor = Dictionary(FontFile3=program)
    data, findings = prepare(pdf, DRIVETHRU, "loose", PROFILE)
    assert not findings
    result = opened(data)
    program = result.pages[0].Resources.Font.F.FontDescriptor.FontFile3
    assert (program.Subtype, program.read_bytes()) == (Name.CIDFontType0C, b"outlines")


def test_no_label_without_a_profile():
    data, [finding] = prepare(document(text("x")), DRIVETHRU, "loose")
    assert b"PDFX" not in data
    assert (finding.check, finding.severity == "error") == ("profile", False)


def test_no_label_on_a_file_that_breaks_the_rules():
    pdf = document("/A gs")
    pdf.pages[0].Resources.ExtGState = {"/A": Dictionary(ca=0.5)}
    data, findings = prepare(pdf, DRIVETHRU, "loose", PROFILE)
    assert claimed_standard(opened(data)) == ""
    assert [finding.check for finding in findings if finding.severity == "error"] == [
        "transparency"
    ]


def test_no_label_with_a_profile_too_new_for_the_standard():
    newer = read_profile(cmyk_profile(version=4), PLACE)
    data, findings = prepare(document(""), DRIVETHRU, "loose", newer)
    assert claimed_standard(opened(data)) == ""
    assert "version 2 profile" in findings[-1].hint


def test_imposed_sheets_are_converted_but_get_no_bleed():
    sheets = impose_booklet(document("1 0 0 rg " + text("x", 2, 2)), Booklet(), Report())
    data, findings = prepare(sheets, DRIVETHRU, "imposed", PROFILE)
    assert not findings
    pdf = opened(data)
    assert pdf.pages[0].MediaBox == pdf.pages[0].TrimBox


def test_a_grey_book_may_have_a_colour_cover():
    printer = Printer(colour="grey", cover_colour="rgb")
    red = "1 0 0 rg 0 0 99 99 re f"
    assert pixel(prepare(document(red), printer, "cover")[0], 9, 9) == (255, 0, 0)
    assert pixel(prepare(document(red), printer, "loose")[0], 9, 9) == (76, 76, 76)


def test_files_that_are_no_printers_profile():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    for data, words in (b"PK", "not a usable"), (cmyk_profile()[:400], "usable"), (srgb, "CMYK"):
        with pytest.raises(BookError, match=words):
            read_profile(data, PLACE)
