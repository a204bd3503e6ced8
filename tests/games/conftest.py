import os
import shutil

import pytest
from filelock import FileLock

from tests.support import Project


@pytest.fixture(autouse=True)
def cache_folder():
    """These tests all use the shared cache, so an edited game works out only what has changed."""


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """`built(game, *options)` is the folder of a strict build, made once however many ask."""
    shared = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        shared = shared.parent

    def build(game, *options):
        root = shared / "-".join(["built", game.id, *(word.strip("-") for word in options)])
        folder = root / "build" / game.id
        with FileLock(f"{root}.lock"):
            if not folder.is_dir():
                shutil.rmtree(root, ignore_errors=True)
                project = Project(root)
                game.copy_to(project)
                project.build(game.id, *options)
        return folder

    return build
