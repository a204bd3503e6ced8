import io
import random

import pikepdf
import pytest
from pikepdf import Array, Dictionary, Name
from PIL import Image

from rulewright.diagnostics import BookError
from rulewright.pdf.geometry import Rect
from rulewright.pdf.preflight.messages import page_list
from rulewright.pdf.preflight.run import preflight
from rulewright.project.paper import A4, A5, Paper, parse_paper
from rulewright.project.printing import Printer
from tests.pdf.press.specimens import add_form, add_picture, document, saved, text

AT_ONE_INCH = "q 72 0 0 72 100 100 cm /I Do Q"
CMYK_ONLY = {"colours_allowed": ("cmyk", "grey")}


def findings(pdf, form="loose", **rules):
    return preflight(saved(pdf), Printer(**rules), form).diagnostics


def only(pdf, form="loose", **rules):
    [finding] = findings(pdf, form, **rules)
    assert finding.hint
    return finding


def summary(finding):
    return finding.check, finding.pages, finding.severity == "error"


def test_a_sound_file_has_no_findings():
    pdf = document(text("one"), "0 1 1 0 k " + AT_ONE_INCH, text("three"), "")
    add_picture(pdf, Image.new("CMYK", (300, 300), (9, 9, 9, 255)), page=1)
    strict = {"ink_limit": 240, "transparency": False, "marks_allowed": False, **CMYK_ONLY}
    assert not findings(pdf, "book", last_page_blank=True, separate_cover=True, **strict)


def test_too_little_bleed():
    finding = only(document("", "", bleed=4.5))
    assert summary(finding) == ("boxes", (1, 2), True)
    assert "the bleed is 0.062 in (1.6 mm)" in finding.message


def test_three_millimetres_pass_for_an_eighth_of_an_inch():
    assert not findings(document("", bleed=8.504), marks_allowed=False)


@pytest.mark.parametrize(("bleed", "errors"), [(0, 1), (9, 0)])
def test_with_no_trim_box_the_bleed_is_judged_from_the_size(bleed, errors):
    pdf = document("", bleed=bleed)
    del pdf.pages[0].TrimBox
    found = findings(pdf)
    assert "no trim box" in found[0].message
    assert sum(finding.severity == "error" for finding in found) == errors


def test_a_trim_box_off_the_page():
    pdf = document("")
    pdf.pages[0].TrimBox = Rect.at(0, 0, A4).array()
    assert "reaches outside" in only(pdf).message


def test_pages_of_two_sizes():
    pdf = document("")
    pdf.pages.extend(document("", paper=A4).pages)
    assert summary(only(pdf, "book")) == ("boxes", (2,), True)
    assert not findings(pdf, "loose")


def test_bleed_on_a_bound_edge_that_should_have_none():
    finding = only(document("", ""), "book", bleed_edges="outer", marks_allowed=False)
    assert "no bleed on the bound edge" in finding.hint


@pytest.mark.parametrize(
    ("count", "form", "rules", "words"),
    [
        (6, "book", {"page_multiple": 4}, "wants a multiple of 4"),
        (6, "zine", {}, "a stapled book needs a multiple of 4"),
        (6, "book", {"min_pages": 32}, "a stapled book needs a multiple of 4"),
        (8, "book", {"min_pages": 32, "binding": "glued"}, "no fewer than 32"),
        (8, "book", {"max_pages": 6}, "no more than 6"),
        (8, "book", {"max_pages": 9, "max_pages_by_width": {"5in": 6, "6in": 4}}, "no more than 6"),
        (8, "zine", {"max_stapled_pages": 4}, "staples no more than 4"),
        (8, "book", {"min_pages": 18, "bindings": ("glued",)}, "no fewer than 18"),
        (2, "cover", {}, "one page, not 2"),
    ],
)
def test_page_counts_that_cannot_be_bound(count, form, rules, words):
    finding = only(document(*[""] * count), form, **rules)
    assert summary(finding) == ("pages", (count,), True)
    assert words in finding.message


@pytest.mark.parametrize(
    ("size", "rules", "nearest"),
    [
        ("152x229mm", {"trims": ("a5", "6x9")}, None),
        ("a5 landscape", {"trims": ("a5", "letter landscape")}, "letter landscape"),
        ("a6", {"smallest_trim": "4x6", "largest_trim": "8.5x11.69in"}, "4.134x6in"),
        ("legal", {"smallest_trim": "4x6", "largest_trim": "8.5x11.69in"}, "8.5x11.69in"),
    ],
)
def test_a_size_that_the_printer_does_not_make(size, rules, nearest):
    found = findings(document("", "", paper=parse_paper(size)), "book", **rules)
    assert [each.hint for each in found] == [f"use the nearest size, `paper: {nearest}`"] * bool(
        nearest
    )


def test_rules_for_glued_books_leave_zines_and_loose_pages_alone():
    rules = {"min_pages": 32, "binding": "glued", "page_multiple": 6, "last_page_blank": True}
    assert not findings(document(*[text("x")] * 8), "zine", separate_cover=True, **rules)
    assert not findings(document(*[text("x")] * 3), "loose", separate_cover=True, **rules)


def test_a_last_page_with_only_its_number_is_not_blank():
    finding = only(document("", text("2")), "book", last_page_blank=True, separate_cover=True)
    assert summary(finding) == ("pages", (2,), True)


@pytest.mark.parametrize(
    ("x", "y", "edge"),
    [(20, 99, "left"), (99, 20, "bottom"), (380, 99, "right"), (99, 570, "top"), (-90, 99, "left")],
)
def test_text_outside_the_safe_area(x, y, edge):
    finding = only(document(text("fine"), text("Goblin", x, y)), safe_margin=36)
    assert summary(finding) == ("safe area", (2,), True)
    assert "“Goblin”" in finding.message and f"the {edge} edge" in finding.message


def test_the_gutter_changes_sides():
    left, right = text("x", 40, 99), text("x", A5.width - 45, 99)
    found = findings(document(left, left, right, right), "book", safe_margin=36, gutter=14)
    assert [finding.pages for finding in found] == [(1,), (4,)]


def test_edges_are_named_as_the_reader_sees_them():
    pdf = document(text("x", 99, 40), "")
    pdf.pages[0].Rotate = 90
    assert "the left edge" in only(pdf, "book", safe_margin=36, gutter=14).message


def test_text_in_a_form_is_measured_where_it_lands():
    pdf = document("1 0 0 1 -95 0 cm /X Do")
    add_form(pdf, text("moved"))
    assert only(pdf).check == "safe area"


def test_a_note_among_the_crop_marks_is_not_text_on_the_page():
    pdf = document(text("proof.indd", 20, -25), bleed=30)
    pdf.pages[0].BleedBox = Rect.at(0, 0, A5).padded(9).array()
    assert not findings(pdf)


def test_a_card_has_a_smaller_safe_area():
    assert not findings(document(text("x", 10, 10), paper=Paper(180, 252)), safe_margin=36)


def test_a_font_that_is_not_embedded():
    finding = only(document("", text("x"), embedded=False))
    assert summary(finding) == ("fonts", (2,), True)
    assert "Helvetica" in finding.message


@pytest.mark.parametrize(("pixels", "is_error"), [(25, True), (200, False)])
def test_a_coarse_picture(pixels, is_error):
    pdf = document(AT_ONE_INCH)
    add_picture(pdf, Image.new("L", (pixels, pixels)))
    finding = only(pdf)
    assert summary(finding) == ("resolution", (1,), is_error)
    assert f"at {pixels} ppi" in finding.message and "300 pixels wide" in finding.hint


def test_resolution_follows_forms_and_rotation():
    pdf = document("0 2 -2 0 400 0 cm /X Do")
    add_picture(pdf, Image.new("L", (600, 600)))
    add_form(pdf, AT_ONE_INCH, Matrix=Array([1.5, 0, 0, 1.5, 0, 0]))
    assert "at 200 ppi" in only(pdf).message


def test_an_inline_picture_is_checked_like_any_other():
    pdf = document("72 0 0 72 99 99 cm BI /W 2 /H 2 /BPC 8 /CS /RGB ID abcdefghijkl EI")
    assert [f.check for f in findings(pdf, **CMYK_ONLY)] == ["resolution", "colour"]


def with_resources(content, **resources):
    pdf = document(content)
    for kind, value in resources.items():
        pdf.pages[0].Resources[f"/{kind}"] = Dictionary(A=value)
    return pdf


def gradient(space, start, end):
    function = Dictionary(FunctionType=2, Domain=[0, 1], C0=start, C1=end, N=1)
    return Dictionary(ShadingType=2, ColorSpace=space, Coords=[0, 0, 99, 0], Function=function)


RGB_GRADIENT = (Name.DeviceRGB, [0, 0, 0], [1, 0, 0])


@pytest.mark.parametrize(
    "make",
    [
        lambda: document("1 0 0 rg 0 0 9 9 re f"),
        lambda: document("/DeviceRGB CS 1 0 0 SC 0 0 9 9 re S"),
        lambda: with_resources("/A cs 50 0 0 sc", ColorSpace=Array([Name.Lab, Dictionary()])),
        lambda: with_resources("/A sh", Shading=gradient(*RGB_GRADIENT)),
        lambda: with_resources(
            "/Pattern cs /A scn", Pattern=Dictionary(PatternType=2, Shading=gradient(*RGB_GRADIENT))
        ),
    ],
)
def test_colour_that_the_printer_does_not_take(make):
    assert summary(only(make(), **CMYK_ONLY)) == ("colour", (1,), True)
    assert not findings(make())


def test_a_spot_colour():
    spot = Array([Name.Separation, Name("/Dragon Gold"), Name.DeviceCMYK, Dictionary()])
    finding = only(with_resources("/A cs 1 scn", ColorSpace=spot))
    assert "Dragon Gold" in finding.message


def test_too_much_ink_in_a_fill_or_a_gradient():
    finding = only(document("0 0 0 1 k", ".75 .68 .67 .9 k 0 0 9 9 re f"), ink_limit=240)
    assert summary(finding) == ("ink", (2,), True)
    assert "300%" in finding.message
    heavy = gradient(Name.DeviceCMYK, [0, 0, 0, 0], [1, 1, 1, 0])
    assert only(with_resources("/A sh", Shading=heavy), ink_limit=240).check == "ink"


@pytest.mark.parametrize("as_jpeg", [False, True])
def test_too_much_ink_in_part_of_a_picture(as_jpeg):
    pixels = Image.new("CMYK", (320, 320))
    pixels.paste((204, 204, 204, 204), (16, 16, 48, 48))
    pdf = document(AT_ONE_INCH)
    image = add_picture(pdf, pixels)
    if as_jpeg:
        buffer = io.BytesIO()
        pixels.save(buffer, "JPEG", quality=95)
        image.write(buffer.getvalue(), filter=Name.DCTDecode)
        image.Decode = [1, 0] * 4
    assert "320%" in only(pdf, ink_limit=240).message


@pytest.mark.parametrize(
    ("state", "words"),
    [
        ({"/ca": 0.5}, "see-through colour"),
        ({"/BM": Name.Multiply}, "blend mode"),
        ({"/SMask": Dictionary(S=Name.Alpha)}, "soft mask"),
    ],
)
def test_transparency(state, words):
    pdf = with_resources("/A gs", ExtGState=Dictionary(state))
    assert words in only(pdf, transparency=False).message
    assert not findings(pdf)


def test_a_see_through_picture():
    pdf = document(AT_ONE_INCH)
    add_picture(pdf, Image.new("RGBA", (300, 300)))
    assert summary(only(pdf, transparency=False)) == ("transparency", (1,), True)


@pytest.mark.filterwarnings("ignore:This document has 1 form widget")
@pytest.mark.parametrize(("kind", "is_error"), [("Link", False), ("Widget", True), ("Text", True)])
def test_annotations(kind, is_error):
    pdf = document("", "")
    pdf.pages[1].Annots = [Dictionary(Subtype=Name(f"/{kind}"), Rect=[0, 0, 9, 9])]
    assert summary(only(pdf)) == ("annotations", (2,), is_error)


def test_a_false_claim_to_be_pdf_x():
    pdf = with_resources("1 0 0 rg /A gs", ExtGState=Dictionary(ca=0.5))
    pdf.docinfo["/GTS_PDFXConformance"] = "PDF/X-1a:2001"
    pdf.Root.Names = Dictionary(JavaScript=Dictionary())
    found = preflight(saved(pdf, min_version="1.7"), Printer(), "loose").diagnostics
    messages = " ".join(finding.message for finding in found if finding.severity == "error")
    for words in "RGB", "see-through", "1.7", "ModDate", "trapped", "scripts", "output intent":
        assert words in messages


@pytest.mark.parametrize("password", ["", "secret"])
def test_an_encrypted_file(password):
    data = saved(document(""), encryption=pikepdf.Encryption(user=password, owner="owner"))
    with pytest.raises(BookError, match="is encrypted"):
        preflight(data, Printer(), "book")


def test_files_that_cannot_be_read():
    whole = saved(document(text("x")))
    endless = document("/X Do")
    add_form(endless, "/X Do")
    garbled = document("")
    garbled.pages[0].Contents.write(b"not deflated", filter=Name.FlateDecode)
    broken = [saved(pdf) for pdf in (document("/Absent Do"), endless, garbled)]
    for data in b"", b"# Markdown", whole[: len(whole) // 2], *broken:
        with pytest.raises(BookError, match="damaged, or is not a PDF"):
            preflight(data, Printer(), "book")
    with pytest.raises(BookError, match="has no pages"):
        preflight(saved(document()), Printer(), "book")


def test_damage_anywhere_gives_findings_or_a_clear_error():
    pdf = document("0 0 0 1 k " + text("x") + " " + AT_ONE_INCH)
    add_picture(pdf, Image.new("CMYK", (2, 2)))
    whole, chance, refused = saved(pdf, compress_streams=False), random.Random(1), 0
    for _ in range(200):
        data = bytearray(whole)
        data[chance.randrange(len(data))] = chance.choice(b"09 /[]<x")
        try:
            preflight(bytes(data), Printer(ink_limit=240), "book")
        except BookError:
            refused += 1
    assert 0 < refused < 200


def test_page_lists():
    assert [page_list(p) for p in ((3,), (1, 2, 3, 7, 9, 10))] == ["page 3", "pages 1-3, 7, 9-10"]
