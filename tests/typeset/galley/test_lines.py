"""Our quicker ways to style, break and place text give what WeasyPrint's own do."""

import random
from contextlib import nullcontext
from importlib import import_module

import pytest
import tinyhtml5

from rulewright.sources.files import BUNDLED, Files
from rulewright.typeset.galley import box_tree
from rulewright.typeset.galley.html_tree import parse_html
from rulewright.typeset.galley.layout import lay_out
from rulewright.typeset.galley.lines import _first_line
from rulewright.typeset.galley.patches import patched
from rulewright.typeset.parts import make_part
from tests.support import build_handbook, page_texts

# Only after the galley, which shows WeasyPrint where Pango is.
boxes = import_module("weasyprint.formatting_structure.boxes")

WORDS = [
    "a",
    "To",
    "wolf’s",
    "12.5%",
    "3d6,",
    "end.",
    "+1",
    "1-3",
    "x/y",
    "(aside)",
    "“said”",
    "café",
    "—",
    "AVA",
    "1.5.2",
    "!",
    ":",
    "fi",
    "extraordinarily",
    "difficult",
    "10\N{NO-BREAK SPACE}gp",
    "<b>bold</b>",
    "<i>in two</i>,",
]
FONT = next(BUNDLED.glob("templates/fonts/**/SourceSerif4*.[ot]tf")).relative_to(BUNDLED).as_posix()
CSS = f"""@font-face {{ font-family: Text; src: url("asset:{FONT}") }}
html {{ font: 13px/1.4 Text; font-kerning: none; hyphenate-character: "-" }}
@page {{ size: 300px 9000px; margin: 0 }}"""


def lines(html, css):
    """Each run of text: its words, and its place and width."""
    [page] = lay_out(make_part("test", html, CSS + css, Files(BUNDLED), 300, None)).pages
    texts = [box for box in page.descendants(True) if isinstance(box, boxes.TextBox)]
    texts = [box for box in texts if box.text.strip(" \N{ZERO WIDTH SPACE}")]
    places = [n for b in texts for n in (b.position_x, b.position_y + b.baseline, b.width)]
    return [box.text for box in texts], places


def stock_split(text, style, context, width, spacing, is_line_start=True, minimum=False):
    return _first_line(text, style, context, width, spacing, is_line_start, minimum)


@pytest.mark.parametrize(
    "css",
    [
        "",
        "html { word-spacing: 2px }",
        "p { text-align: justify; text-indent: 2em; hyphens: auto; hyphenate-limit-zone: 1em }",
        "p { text-align: right; padding: 0 5% } td { text-align: center; letter-spacing: 0.1em }",
        "#p3 + p, li::marker { font-size: 2em } td { overflow-wrap: anywhere; padding: 2px }",
    ],
)
def test_text_is_set_where_weasyprint_sets_it(monkeypatch, css):
    chance = random.Random(1)

    def words(most):
        return " ".join(chance.choices(WORDS, k=chance.randint(1, most)))

    html = '<html lang="en">' + "".join(
        f'<p id="p{n}">{words(40)}<ul><li>{words(9)}</ul>'
        f"<table><td>{words(3)}<td>{words(20)}</table>"
        for n in range(12)
    )
    texts, places = lines(html, css)
    monkeypatch.setattr(box_tree, "patched", lambda **_: nullcontext())
    with patched(split_first_line=stock_split):
        their_texts, their_places = lines(html, css)
    assert texts == their_texts
    assert places == pytest.approx(their_places, abs=0.02)


def test_a_style_that_layout_changes_is_whole_again_in_the_next_document():
    html = '<p style="margin: 9px">Words<table style="margin: 20px"><td>More</table>'
    assert lines(html, "") == lines(html, "")


@pytest.mark.parametrize("length", ["50vw", "calc(50vw + 0px)", "var(--half)"])
def test_a_length_in_viewport_units_follows_each_documents_page(length):
    css = f"body {{ margin: 0; --half: 50vw }} p {{ text-indent: {length} }}"
    pages = (f"<style>@page {{ size: {width}px 500px }}</style><p>Word" for width in (200, 400))
    assert [lines(html, css)[1][0] for html in pages] == [100, 200]


def test_html_is_read_as_weasyprint_reads_it():
    html = """<p hidden title="">a &amp; <b>b<i>c</b>d<table>e<td>f</table>
    <svg viewBox="0 0 1 1" xmlns:xlink="x"><linearGradient/><use xlink:href="#a"/>
    <foreignObject><p>g</p></foreignObject></svg><pre>\n h</pre>"""

    def described(root):
        return [(e.tag, e.attrib, e.text or "", e.tail or "", len(e)) for e in root.iter()]

    theirs = tinyhtml5.parse(html, namespace_html_elements=False)
    assert described(parse_html(html)) == described(theirs)


def test_a_line_is_not_cut_short_when_only_its_last_space_overflows():
    html = (
        '<html lang="en"><p style="width: {}px"><b>Wits</b> is for noticing, and mending. <b>Faith'
    )
    css = "p { hyphens: auto; hyphenate-character: '-'; font-size: 10px; text-indent: 0 }"
    for width in range(125, 165):
        texts, _ = lines(html.format(width), css)
        assert not texts[1].endswith("noti-")


def test_a_line_is_not_cut_short_when_its_last_word_is_kerned_against_a_space():
    font = "templates/fonts/Alegreya-Regular.ttf"
    css = f'@font-face {{ font-family: Kerned; src: url("asset:{font}") }}'
    css += "p { font: 13px/1 Kerned; font-kerning: normal; margin: 0 }"
    words = "The <u>Vigil Lamp</u> burns on the altar. Lifting it"
    html = "".join(f'<p style="width: {n / 8}px">{words}' for n in range(8 * 160, 8 * 190))
    texts, _ = lines(html, css)
    assert texts.count("Vigil Lamp") == 240


def test_a_word_in_nested_emphasis_is_never_cut(project):
    items = "".join(
        f"- ***Aid{'e' * n}, Prestidigitation* and *Thaumaturgy*** work\n" for n in range(9)
    )
    pdf = build_handbook(project, f"# T\n\n{items}", settings="columns: 2")
    assert page_texts(pdf)[0].count("Thaumaturgy") == 9
