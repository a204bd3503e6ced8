"""`check` shares the builds' cache, and says the same with it as without."""

import pytest

RULES = """
tables:
  faces: {{columns: {{face: range, hits: number}}, rows: [[1-3, 0], [4-{top}, 1]]}}
derived:
  odds:
    rows: {{pool: 1..3}}
    cell: mean(pool of faces[d6].hits)
"""


@pytest.fixture
def game(project):
    project.write("content/game/book.yaml", "title: Game")
    project.write("content/game/a.md", '# Alpha\n\n{{ table("odds") }}\n\n[Beta](b.md)')
    project.write("tables/game/rules.yaml", RULES.format(top=6))
    return project


def test_it_makes_no_folder(game):
    assert game.run("check").status == 0
    assert sorted(path.name for path in game.root.iterdir()) == ["content", "tables"]


def test_an_unchanged_book_is_not_loaded_and_its_warnings_are_replayed(game, monkeypatch):
    first = game.run("check")
    monkeypatch.setattr("rulewright.pipeline.plan.Plan.check", None)
    assert game.run("check") == first
    assert "a.md:5:" in first.err


def test_each_edit_is_noticed(game):
    assert game.run("check", "--strict").status == 1
    game.write("content/game/b.md", "# Beta")
    assert game.run("check", "--strict").status == 0
    game.write("tables/game/rules.yaml", RULES.format(top=5))
    broken = game.run("check", "--strict")
    assert broken.status == 1 and "face 6" in broken.err
    assert game.run("check", "--strict") == broken


def test_a_check_does_not_pass_for_a_build(game):
    game.run("check")
    assert game.run("build", "--jobs", "1", "--only", "web").status == 0
    assert (game.root / "build/game/web/index.html").exists()


def test_a_build_folder_that_is_a_link_is_left_alone(game, tmp_path_factory):
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    (game.root / "build").symlink_to(elsewhere)
    assert game.run("check").status == 0
    assert not list(elsewhere.iterdir())
