import re
import subprocess
from itertools import pairwise

import pikepdf
import pytest

from tests.support import (
    Project,
    build_handbook,
    filler,
    find_all,
    page_texts,
    require_program,
    write_handbook,
)

SYMBOLS = "🎲 🛡 ⏤ ⤷ ⚄ ♠ 🂡 ♞ ⯃ ⑫ 🜂 ⚸ ┌ ⅞ ⩽ ᚠ"
SEQUENCES = "🧙🏽‍♀️ 🧙🏿‍♀️ 1️⃣ 🇩🇪"
RULES = """
    tables:
      gear:
        columns: {item: text, cost: number}
        rows: [[🗡️ Sword, 10], [🇧🇷 Flag, 5]]
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("symbols"))
    outputs = "{handbook: {cover: false, contents: 0}, sheet: {}}"
    project.write("content/game/book.yaml", f"title: Game\noutputs: {outputs}")
    lines = ["Xa plain", f"Xa {SYMBOLS}", f"Xa {SEQUENCES}", "Xa 🛡2 # *", "Xa plain"]
    chart = '{{ chart("gear") }}'
    project.write("content/game/1.md", "# 💀 Signs\n\n" + "<br>".join(lines) + f"\n\n{chart}")
    project.write("tables/game/rules.yaml", RULES)
    project.write("content/game/sheet.yaml", "sections: [{fields: {name: {label: Name 🍀}}}]")
    project.write("content/game/characters.yaml", "- name: Ann 🇩🇪 🜂")
    project.build()
    return project.root / "build/game"


def fonts_in(path):
    """The text that each font's glyphs stand for, by the font's name."""
    texts = {}
    with pikepdf.open(path) as pdf:
        for font in pdf.objects:
            if isinstance(font, pikepdf.Dictionary) and "/ToUnicode" in font:
                name = str(font.BaseFont).lstrip("/").split("+")[-1].split("-")[0]
                codes = re.findall(r"<\w{4}> <(\w+)>", font.ToUnicode.read_bytes().decode())[1:]
                texts.setdefault(name, set()).update(
                    bytes.fromhex(code).decode("utf-16-be") for code in codes
                )
    return texts


def test_symbols_print_and_can_be_searched_for(built):
    command = [require_program("pdftotext"), built / "handbook.pdf", "-"]
    text = subprocess.run(command, capture_output=True, text=True).stdout
    assert SYMBOLS in text
    assert SEQUENCES in text


def test_an_emoji_of_several_characters_is_one_glyph_and_digits_are_not_emoji(built):
    emoji = fonts_in(built / "handbook.pdf")["NotoEmoji"]
    assert {"🎲", "🛡", "🇩🇪", "🇧🇷"} <= emoji
    assert emoji.isdisjoint("0123456789#* ")


def test_a_line_with_symbols_is_no_taller(built):
    tops = [found.top for found in find_all(built / "handbook.pdf", "Xa")]
    gaps = [below - above for above, below in pairwise(tops)]
    assert gaps == pytest.approx([gaps[0]] * 4, abs=0.01)
    assert max(gaps) < 14


def test_a_sheet_prints_them_in_small_capitals_and_in_fields(built):
    assert "🍀" in page_texts(built / "sheet.pdf")[0]
    [filled] = (built / "characters").iterdir()
    fonts = fonts_in(filled)
    assert "🇩🇪" in fonts["NotoEmoji"]
    assert "🜂" in fonts["NotoSansSymbols"]


def test_the_web_edition_leaves_emoji_to_the_browser(built):
    names = " ".join(path.name for path in (built / "web/assets").iterdir())
    assert "NotoSansRunic" in names
    assert "LICENSE-Noto" in names
    assert "NotoEmoji" not in names


def test_a_book_with_none_reads_no_symbol_font(project, monkeypatch):
    from rulewright.sources.files import Files

    read, paths = Files.read_bytes, []
    monkeypatch.setattr(Files, "read_bytes", lambda *a, **k: paths.append(a[1]) or read(*a, **k))
    build_handbook(
        project, f"# Café ★\n\n{filler(2)} ♠ → Жанна\n\n- Item", manifest="theme: manual"
    )
    assert any("DejaVu" in path for path in paths)
    assert not any("Noto" in path for path in paths)


@pytest.mark.parametrize(
    ("text", "language", "font"),
    [
        ("「竜が眠る」", "en", "Noto Sans JP"),
        ("龍", "zh-TW", "Noto Sans TC"),
        ("용", "en", "Noto Sans KR"),
        ("มังกร", "th", "Noto Sans Thai"),
    ],
)
def test_a_script_with_no_font_gets_one_error_that_names_a_font(project, text, language, font):
    write_handbook(project, f"# T\n\n{text}\n\nAgain {text}", manifest=f"language: {language}")
    outcome = project.run("check")
    assert outcome.err.count("error:") == 1
    assert f"`fonts: {{fallback: [{font}]}}`" in outcome.err


def test_the_web_edition_needs_no_font(project):
    write_handbook(project, "# 竜\n\n竜が眠る")
    project.build("--only", "web")
    assert "竜が眠る" in (project.root / "build/game/web/index.html").read_text()
    assert project.run("build", "--jobs", "1").status == 1
