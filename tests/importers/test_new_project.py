import json

import jsonschema
import pytest
import yaml

from rulewright.importers.json_schema import json_schema, schema_name_for
from tests.support import REPOSITORY, Project, page_texts


def test_the_starter_builds_every_output_and_follows_a_changed_rule(project):
    assert project.run("new", "My Game").status == 0
    game = Project(project.root / "My Game")
    game.build()
    built = game.root / "build/my-game"
    assert {pdf.stem for pdf in built.glob("*.pdf")} == {
        "handbook",
        "screen",
        "sheet",
        "zine",
        "zine-booklet",
    }
    assert "passes a tricky check 42% of the time" in " ".join(page_texts(built / "handbook.pdf"))

    rules = game.root / "tables/my-game/rules.yaml"
    rules.write_text(rules.read_text().replace("2d6", "2d8"))
    game.build("--only", "handbook")
    assert "passes a tricky check 67% of the time" in " ".join(page_texts(built / "handbook.pdf"))


def test_a_copy_of_a_bundled_game_keeps_its_id_and_sits_beside_other_books(project):
    assert project.run("new", ".").status == project.run("new", ".", "--from", "osbdp").status == 0
    assert project.run("check", "--strict").out == "no errors in osbdp, project\n"
    assert "did you mean `osbdp`?" in project.run("new", "x", "--from", "osbd").err


def test_nothing_is_overwritten_and_a_refusal_writes_nothing(project):
    mine = project.write("game/tables/game/rules.yaml", "mine")
    outcome = project.run("new", "game")
    assert outcome.status == 1 and "rules.yaml` exists already" in outcome.err
    assert [path for path in project.root.rglob("*") if path.is_file()] == [mine]

    ignored = project.write("other/.gitignore", "mine")
    assert project.run("new", "other").status == 0
    assert mine.read_text() == ignored.read_text() == "mine"


def test_each_yaml_file_names_a_schema_that_accepts_it(project):
    project.run("new", ".")
    files = sorted(project.root.glob("*/project/*.yaml"))
    assert len(files) == 4
    for file in files:
        text = file.read_text()
        schema = file.parent / text.splitlines()[0].partition("$schema=")[2]
        jsonschema.validate(as_an_editor_reads(text), json.loads(schema.read_text()))


def test_a_fields_docstring_is_its_help_in_editors():
    zine = json_schema("book")["$defs"]["Zine"]["properties"]
    assert zine["pages"]["description"].startswith("Fit the type")
    assert zine["title"]["description"] == "In place of the book's."


def as_an_editor_reads(text):
    return json.loads(json.dumps(yaml.load(text, yaml.CSafeLoader), default=str))


BUNDLED = [
    p.relative_to(REPOSITORY).as_posix()
    for top in ("content", "tables")
    for p in (REPOSITORY / top).rglob("*.yaml")
]


@pytest.mark.parametrize("path", sorted(filter(schema_name_for, BUNDLED)))
def test_the_schemas_accept_the_bundled_games(path):
    validator = jsonschema.Draft202012Validator(json_schema(schema_name_for(path)))
    errors = validator.iter_errors(as_an_editor_reads((REPOSITORY / path).read_text()))
    assert [(error.json_path, error.message[:120]) for error in errors] == []


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("book", "title: T\noutputs: {handbook: {colums: 2}}"),
        ("tables", "derived: {odds: {rows: {n: 1..3}, cel: n}}"),
        ("screen", "panels: [{blocks: [{table: t, shaed: true}]}]"),
        ("sheet", "sections: [{fields: {hp: {kidn: box}}}]"),
    ],
)
def test_the_schemas_refuse_a_misspelt_key(kind, text):
    assert not jsonschema.Draft202012Validator(json_schema(kind)).is_valid(yaml.safe_load(text))
