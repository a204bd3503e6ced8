import os
import sys

import pytest

from rulewright.sources.cache import Cache, key_of, user_cache


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such variable")
def test_the_cache_is_in_the_users_cache_folder_and_private(tmp_path, monkeypatch):
    monkeypatch.delenv("RULEWRIGHT_CACHE")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    user_cache().put(key_of("a"), b"data")
    [entry] = tmp_path.glob("rulewright/entries/*")
    assert entry.stat().st_mode & 0o077 == 0
    assert user_cache().get(key_of("a")) == b"data"


def test_trimming_deletes_the_oldest_entries_and_nobody_elses_file(tmp_path):
    cache, mine = Cache(tmp_path), tmp_path / "notes.txt"
    mine.write_text("mine" * 100)
    os.utime(mine, (0, 0))
    for age, name in enumerate("abc"):
        cache.put(key_of(name), b"x" * 100)
        os.utime(tmp_path / key_of(name), (100 - age, 100 - age))
    cache.trim(limit=300)
    assert [name for name in "abc" if cache.get(key_of(name))] == ["a", "b"]
    assert mine.exists()


def test_a_build_needs_no_cache_that_it_can_write(project, monkeypatch):
    monkeypatch.setenv("RULEWRIGHT_CACHE", str(project.write("a-file", "")))
    project.write("rules.md", "# Rules")
    project.build("rules.md", "--only", "web")
    assert (project.root / "build/rules/web/index.html").exists()
