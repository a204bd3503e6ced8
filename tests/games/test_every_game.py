"""What holds for all the bundled games alike."""

from pathlib import Path

import pytest
import yaml

from tests.games.extract import GAMES, extract
from tests.games.game import Game
from tests.outputs.screen.panel_stats import read_panels
from tests.support import require_path, words_without_ink

pytestmark = pytest.mark.parametrize("game", [Game(name) for name in GAMES], ids=GAMES)


def test_the_fixture_is_what_the_original_documents_say(game):
    assert game.source == extract(game.id, require_path("RULEWRIGHT_SOURCES"))


def test_a_strict_build_writes_every_output(game, built):
    folder = built(game)
    written = {path.relative_to(folder).as_posix() for path in folder.rglob("*.*")}
    pdfs = {f"{name}.pdf" for name in ("handbook", "screen", "sheet", "zine", "zine-booklet")}
    assert pdfs | {"web/index.html", "web/screen.html", "web/sheet.html"} <= written
    assert len(list(folder.glob("characters/*.pdf"))) == 4


def test_every_word_of_every_pdf_leaves_ink(game, built):
    unseen = {pdf.name: words_without_ink(pdf) for pdf in built(game).rglob("*.pdf")}
    assert len(unseen) >= 9 and not any(unseen.values()), unseen


@pytest.mark.parametrize(
    "options", [(), ("--only", "screen", "--paper", "a4")], ids=["letter", "a4"]
)
def test_every_panel_of_the_screen_is_full_and_legible(game, built, options):
    panels = read_panels(built(game, *options) / "screen.pdf")
    assert len(panels) in (3, 4)
    assert min(panel.fullness for panel in panels) >= 0.9, panels
    assert min(panel.smallest_type for panel in panels) >= 9, panels


def test_other_programs_can_read_its_yaml(game):
    paths = sorted(Path(__file__).parents[2].glob(f"*/{game.id}/*.yaml"))
    documents = [yaml.safe_load(path.read_text("utf-8")) for path in paths]
    assert documents
    assert all(documents)
