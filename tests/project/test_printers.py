import subprocess
import sys

import pytest

from rulewright.diagnostics import BookError, Report, Text, UsageError
from rulewright.project.edition import Edition, edition_for
from rulewright.project.paper import A5, Paper
from rulewright.project.printer_presets import load_printer, preset_names, spine_width
from rulewright.project.printing import Booklet, Press
from rulewright.sources.files import Files
from rulewright.sources.schema import validate
from rulewright.sources.yaml_text import parse_yaml


def parsed(words, model=Press):
    return validate(model, parse_yaml(Text.whole(words, "book.yaml")))


@pytest.fixture
def files(project):
    return Files(project.root)


def test_press_with_no_preset_is_rgb_with_an_eighth_of_an_inch(files):
    edition = edition_for("press", Press(), files)
    assert (edition.bleed, edition.separate_cover) == (9, False)
    assert load_printer(files, Press()).colour == "rgb"


def test_a_preset_changes_only_the_press_edition(files):
    press = parsed("preset: drivethrurpg")
    assert edition_for("digital", press, files) == Edition()
    home = edition_for("home", press, files)
    assert (home.bleed, home.safe_margin, home.page_multiple) == (0, 18, 1)
    assert edition_for("press", press, files).safe_margin == 36


def test_every_bundled_preset_loads(files):
    names = preset_names(files)
    assert {"drivethrurpg", "kdp", "lulu", "mixam", "copy-shop"} <= set(names)
    assert len({load_printer(files, Press(), name).name for name in names}) == len(names)


def test_the_books_settings_override_the_preset(files):
    printer = load_printer(files, parsed("{preset: DriveThruRPG, colour: Gray, ink_limit: 220 %}"))
    assert (printer.colour, printer.ink_limit, printer.bleed_edges) == ("grey", 220, "outer")


def test_a_project_adds_and_replaces_presets(project, files):
    project.write("templates/printers/lulu.yaml", "bleed: 0.25in")
    project.write("templates/printers/corner.yaml", "bleed: 2pt")
    assert edition_for("press", parsed("preset: lulu"), files).bleed == 18
    assert edition_for("press", parsed("preset: lulu"), files, "corner").bleed == 2


def test_an_empty_preset_does_not_pass_for_the_printers(project, files):
    project.write("templates/printers/lulu.yaml", "")
    with pytest.raises(BookError, match="this preset is empty"):
        load_printer(files, Press(), "lulu")


def test_an_unknown_preset(files):
    with pytest.raises(BookError, match=r"(?s)book.yaml:1:9.*did you mean `lulu`"):
        edition_for("digital", parsed("preset: lullu"), files)
    with pytest.raises(UsageError, match="unknown printer preset"):
        edition_for("press", Press(), files, "../themes/classic")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("{preset: lulu, marks: true}", "Lulu takes no crop marks"),
        ("{preset: drivethrurpg, colour: rgb}", "does not take `colour: rgb`"),
        ("{preset: kdp, binding: stapled}", "makes only glued books"),
        ("bleed: 3in", "check the unit"),
        ("bleed: 3", "give a unit"),
        ("ink_limit: 24%", "greater than or equal to 100"),
    ],
)
def test_settings_that_cannot_be_right(files, words, message):
    with pytest.raises(BookError, match=message):
        load_printer(files, parsed(words))


def test_a_signature_is_whole_sheets():
    with pytest.raises(BookError, match="multiple of 4"):
        parsed("signature: 10", Booklet)


@pytest.mark.parametrize(
    ("words", "pages", "padded"),
    [
        ("preset: drivethrurpg", 39, 40),
        ("preset: drivethrurpg", 40, 44),
        ("preset: lulu", 33, 34),
        ("preset: lulu", 21, 24),
        ("{preset: lulu, binding: stapled}", 33, 36),
        ("preset: mixam", 40, 40),
        ("preset: kdp", 21, 22),
        ("{preset: drivethrurpg, pad_to: 18}", 7, 20),
    ],
)
def test_padded_count(files, words, pages, padded):
    assert edition_for("press", parsed(words), files).padded_count(pages) == padded


def test_cards_get_a_smaller_margin_than_books(files):
    edition = edition_for("press", parsed("preset: lulu"), files)
    assert (edition.margin_on(A5), edition.margin_on(Paper(180, 252))) == (36, 9)


def test_editions_need_no_pdf_library():
    script = "import sys, rulewright.project.edition; sys.exit('pikepdf' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


@pytest.mark.parametrize(
    ("words", "pages", "inches", "warnings"),
    [
        ("preset: lulu", 222, 0.56, 0),
        ("preset: lulu", 24, 0, 0),
        ("preset: mixam", 24, 0, 0),
        ("{preset: kdp, colour: grey, grey_pages_per_inch: 400}", 200, 0.5, 0),
        ("preset: drivethrurpg", 222, 0.5, 1),
        ("{preset: drivethrurpg, spine: 0.61in, spine_pages: 222}", 222, 0.61, 0),
        ("{preset: mixam, binding: stapled}", 48, 0, 0),
    ],
)
def test_spine_width(files, words, pages, inches, warnings):
    press, report = parsed(words), Report()
    width = spine_width(load_printer(files, press), press, pages, report)
    assert (width / 72, len(report.warnings)) == (pytest.approx(inches), warnings)


def test_a_spine_quoted_for_another_page_count(files):
    press = parsed("{spine: 0.2in, spine_pages: 80}")
    with pytest.raises(BookError, match="is for 80 pages, but the handbook now has 84"):
        spine_width(load_printer(files, press), press, 84, Report())
