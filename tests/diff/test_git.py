import hashlib
import shutil

import pytest

from rulewright.diff import git as history
from tests.diff.history import RULES, commit, diff, git, tweak, typed_changes
from tests.support import Project

TWEAKED = [("faces", "6", "2", "3")]


def refusal(project, *words):
    outcome = project.run("diff", *words)
    assert (outcome.status, outcome.out) == (2, "")
    return outcome.err


def test_nothing_in_the_project_or_in_git_is_touched(game):
    def state():
        paths = [path for path in game.root.rglob("*") if path.is_file()]
        return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in paths}

    tweak(game)
    before = state()
    assert typed_changes(diff(game)) == TWEAKED
    assert state() == before


def test_tags_and_older_commits_can_be_named(game):
    git(game.root, "tag", "-a", "v1", "-m", "One")
    tweak(game)
    commit(game.root)
    assert diff(game)["changes"] == []
    for name in "v1", "HEAD~1":
        assert typed_changes(diff(game, "--from", name)) == TWEAKED


def test_the_project_may_be_a_folder_of_the_repository(game, monkeypatch):
    inner = Project(game.root / "my games/über")
    for folder in "content", "tables":
        shutil.move(game.root / folder, inner.root / folder)
    assert diff(inner)["books"] == {"game": "added"}
    commit(game.root)
    tweak(inner)
    monkeypatch.setenv("GIT_DIR", ".git")  # As in a hook.
    assert typed_changes(diff(Project(inner.root / "content/game"))) == TWEAKED


@pytest.mark.parametrize("name", ["nowhere", "--output=x", "-h", "HEAD:tables", "HEAD..HEAD", ""])
def test_a_bad_revision_is_a_wrong_call(game, name):
    assert f"git knows no revision `{name}`" in refusal(game, f"--from={name}")


def test_without_a_commit_a_repository_or_git_only_set_works(game, monkeypatch):
    shutil.rmtree(game.root / ".git")
    assert "is not in a git repository" in refusal(game)
    git(game.root, "init")
    assert "has no commit to compare with" in refusal(game)
    monkeypatch.setenv("PATH", str(game.root))
    assert "needs git, which is not installed" in refusal(game)
    assert diff(game, "--set", "hit_target=11")["changes"]


def test_attributes_filters_and_hooks_have_no_say(game):
    game.write("tables/game/gear.csv", "Item,Cost\nRope,$Format:%H$ $Id$\n")
    game.write(
        ".gitattributes", "*.yaml export-ignore\n*.csv export-subst ident\n* filter=x diff=x"
    )
    commit(game.root)
    mark = game.root.parent / "ran"
    script = game.write(".git/hooks/post-checkout", f"#!/bin/sh\ntouch '{mark}'\n")
    script.chmod(0o755)
    for setting in "filter.x.smudge", "filter.x.clean", "diff.x.textconv", "core.fsmonitor":
        git(game.root, "config", setting, str(script))
    tweak(game)
    data = diff(game)
    assert (typed_changes(data), data["edits"]) == (TWEAKED, [])
    refusal(game, "--from", f":{RULES}")
    assert not mark.exists()


def test_a_missing_object_is_not_fetched(game):
    mark = game.root.parent / "ran"
    script = game.write(".git/serve", f"#!/bin/sh\ntouch '{mark}'\n")
    script.chmod(0o755)
    blob = git(game.root, "rev-parse", f"HEAD:{RULES}")
    (game.root / ".git/objects" / blob[:2] / blob[2:]).unlink()
    for name, value in {"url": game.root, "promisor": "true", "uploadpack": script}.items():
        git(game.root, "config", f"remote.origin.{name}", str(value))
    assert "git cannot read this repository" in refusal(game)
    assert not mark.exists()


@pytest.mark.parametrize("is_absolute", [False, True])
def test_a_link_inside_the_project_leads_to_the_old_file(game, is_absolute):
    shared = game.write("shared/gear.csv", "Item,Cost\nRope,1\n")
    (game.root / "tables/game/gear.csv").symlink_to(
        shared if is_absolute else "../../shared/gear.csv"
    )
    commit(game.root)
    game.write("shared/gear.csv", "Item,Cost\nRope,2\n")
    assert typed_changes(diff(game)) == [("gear", "Rope", "1", "2")]


def test_an_old_link_cannot_lead_out_of_the_project(game):
    outside = game.root.parent / "private.csv"
    outside.write_text("Item,Cost\nSecret,1\n")
    (link := game.root / "tables/game/gear.csv").symlink_to(outside)
    commit(game.root)
    link.unlink()
    outcome = game.run("diff")
    assert outcome.status == 1
    assert "outside the project" in outcome.err
    assert "Secret" not in outcome.out + outcome.err


def test_a_tree_that_climbs_out_writes_nothing_there(game):
    def tree(*lines):
        return git(game.root, "mktree", input="".join(f"{line}\n" for line in lines))

    blob = git(game.root, "rev-parse", f"HEAD:{RULES}")
    above = tree(f"100644 blob {blob}\tplanted")
    top = tree(f"040000 tree {above}\t..", f"100644 blob {blob}\tkept")
    (scratch := game.root.parent / "scratch").mkdir()
    made = git(game.root, "commit-tree", top, "-m", "Odd")
    assert history.Revision(history.Repository(game.root), made, scratch).names(".") == ["kept"]
    assert not (scratch.parent / "planted").exists()


def test_a_tree_with_too_many_files_is_refused(game, monkeypatch):
    monkeypatch.setattr(history, "MAX_TREE_ENTRIES", 2)
    assert "more than 2 files" in game.run("diff").err


def test_large_file_storage_is_read_without_its_filter(game):
    old = b"Item,Cost\nRope,1\n"
    id = hashlib.sha256(old).hexdigest()
    pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{id}\nsize {len(old)}\n"
    game.write("tables/game/gear.csv", pointer)
    commit(game.root)
    game.write("tables/game/gear.csv", "Item,Cost\nRope,2\n")
    assert "git lfs fetch" in game.run("diff").err
    game.write(f".git/lfs/objects/{id[:2]}/{id[2:4]}/{id}", old)
    assert typed_changes(diff(game)) == [("gear", "Rope", "1", "2")]
