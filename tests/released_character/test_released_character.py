"""Characters that the first release saved, with every field of each bundled sheet filled in.

The JSON files beside this one came from that release's "Save to a file" and its browser storage.
Never make them again: players hold files like them.
"""

import json
from pathlib import Path

import pytest

from tests.games.game import Game
from tests.outputs.sheet.web_sheet import load, open_sheet, save, typed_values
from tests.support import Project

HERE = Path(__file__).parent


@pytest.fixture(scope="module", params=["d4pool", "hdpool", "osbdp", "ose"])
def game(request, tmp_path_factory):
    """The folder of a game's build, and its saved character."""
    project = Project(tmp_path_factory.mktemp(request.param))
    Game(request.param).copy_to(project)
    project.build("--only", "sheet,web")
    return project.root / "build" / request.param, HERE / f"{request.param}.json"


def assert_opens_whole(page, file):
    character = json.loads(file.read_text("utf-8"))
    assert typed_values(page) == character["values"]
    assert save(page) == character


def test_a_saved_file_opens_whole(game, browser):
    folder, file = game
    with browser.new_context() as context:
        page = open_sheet(context, folder)
        load(page, file.read_bytes())
        assert_opens_whole(page, file)


def test_a_character_in_the_browsers_storage_opens_whole(game, browser):
    folder, file = game
    stored = json.loads((HERE / "storage.json").read_text("utf-8"))
    with browser.new_context() as context:
        page = open_sheet(context, folder)
        page.evaluate("stored => Object.assign(localStorage, stored)", stored)
        page.close()
        assert_opens_whole(open_sheet(context, folder), file)
