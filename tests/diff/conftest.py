import os

import pytest

from tests.diff.history import commit, git, write_game


@pytest.fixture
def game(project, monkeypatch):
    """A small book, committed."""
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(project.root.parent.parent))
    write_game(project)
    git(project.root, "init")
    commit(project.root)
    return project
