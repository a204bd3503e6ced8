import json

import pytest

from rulewright import api
from tests.support import page_texts, write_handbook


@pytest.fixture
def game(project, monkeypatch):
    write_handbook(project, '# T\n\nHit {{ chance("hit") }}.')
    project.write(
        "tables/game/rules.yaml",
        """
        options: {target: {default: 4}}
        mechanics: {hit: d6 >= target}
        derived:
          odds:
            rows: {bonus: 0..1}
            columns: {n: 1..1}
            cell: chance(d6 + bonus >= target)
            format: percent
        """,
    )
    monkeypatch.chdir(project.root)
    return project


def test_odds_and_tables_take_options(game):
    assert api.odds("chance(2d6 >= 7)") == {"value": "7/12", "exact": True}
    assert api.odds("chance(hit)", "game", {"target": 6})["value"] == "1/6"
    assert api.table("game", "odds", {"target": 6})["rows"][1][1] == {"text": "33%", "value": "1/3"}


def test_a_book_is_loaded_once_for_many_questions_and_again_after_an_edit(game, monkeypatch):
    assert api.odds("chance(hit)", "game")["value"] == "1/2"
    with monkeypatch.context() as patch:
        patch.setattr("rulewright.project.rules_only.load_rules", None)
        assert api.odds("target", "game")["value"] == "4"
    rules = game.root / "tables/game/rules.yaml"
    rules.write_text(rules.read_text().replace("default: 4", "default: 5"))
    assert api.odds("chance(hit)", "game")["value"] == "1/3"


def test_build_returns_its_files_with_page_counts(game):
    built = api.build(game.root, out="elsewhere", only="pdf", options={"target": 3}, jobs=1)
    assert built == api.Built({game.root / "elsewhere/game/handbook.pdf": 1}, [])
    assert "Hit 67%." in page_texts(next(iter(built.files)))[0]


def test_faults_are_returned_by_check_and_raised_by_build(game):
    game.write("content/game/1.md", '# T\n\n{{ ref("nowhere") }}')
    [fault] = api.check("game")
    assert (fault.severity, fault.span.path, fault.span.line) == ("error", "content/game/1.md", 3)
    with pytest.raises(api.BookError) as raised:
        api.build(jobs=1)
    assert raised.value.diagnostics == (fault,)
    with pytest.raises(api.UsageError):
        api.build(edition="deluxe")


def test_diff_returns_what_json_prints(game):
    found = api.diff("game", options={"target": 6})
    assert [(c["row"], c["old"], c["new"]) for c in found["changes"]] == [
        ("0", "1/2", "1/6"),
        ("1", "2/3", "1/3"),
    ]
    assert found == json.loads(game.run("diff", "--set", "target=6", "--json").out)
    with pytest.raises(api.UsageError):
        api.diff(since="--all")
    game.write("tables/game/more.yaml", "mechanics: {miss: 1 +}")
    with pytest.raises(api.BookError):
        api.diff(options={"target": 6})
