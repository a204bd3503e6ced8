"""One-line stat blocks, and the pictures of entries."""

import pytest

from rulewright.figures.plurals import counted
from tests.support import build_handbook, find, page_image, page_texts, picture, write_handbook

MONSTERS = """
Name,AC,HD,Notes,Art
Goblin,8,1,It flees from any bright light.,art/old goblin.png
Wolf,7,2,,
Lich,0,9,,art/lich.png
"""


@pytest.fixture(autouse=True)
def monsters(project):
    project.write("tables/game/monsters.csv", MONSTERS)
    project.write("content/game/art/old goblin.png", picture(300, 400, (0, 255, 0)))
    project.write("content/game/art/lich.png", picture(300, 400, (255, 0, 255)))


def test_a_line_is_a_block_when_alone_and_words_in_a_sentence(project):
    chapter = """# Cave

        Here are {{ stat_line("monsters", "Wolf", count=3, name="Wolves") }}, asleep.

        {{ stat_line("monsters", "Goblin", count="1d4") }}
        {{ stat_line("monsters", "Lich", columns="HD", headings={"HD": "Level"}) }}
        """.replace("        ", "")
    pdf = build_handbook(project, chapter)
    assert (
        "Here are 3 Wolves (AC 7, HD 2), asleep. "
        "1d4 Goblins AC 8 HD 1 It flees from any bright light. Lich Level 9"
    ) in page_texts(pdf)[0]
    assert find(pdf, "Lich").left == pytest.approx(find(pdf, "1d4").left, abs=1)


@pytest.mark.parametrize(
    ("count", "name", "language", "printed"),
    [
        ("1", "Wolf", "en", "1 Wolf"),
        ("2", "Harpy", "en-GB", "2 Harpies"),
        ("2", "Witch", "en", "2 Witches"),
        ("2", "Wolf", "en", "2 × Wolf"),
        ("2", "Lizard man", "en", "2 × Lizard man"),
        ("2", "Rat, giant", "en", "2 × Rat, giant"),
        ("2", "Kobold", "de", "2 × Kobold"),
    ],
)
def test_only_a_safe_plural_is_made(count, name, language, printed):
    assert counted(count, name, language).split() == printed.split()


def test_entries_take_their_pictures_and_hide_them_with_their_rows(project):
    chapter = """# Beasts

        {{ entries("monsters", rows=["Goblin", "Wolf"], columns=["AC"], picture="Art") }}

        > [!gm]
        > {{ entries("monsters", rows="Lich", style="stat-block", picture="Art") }}
        """.replace("        ", "")
    project.write(
        "content/game/screen.yaml",
        "panels: [{blocks: [{entries: monsters, rows: Goblin, picture: Art}]}]",
    )
    write_handbook(project, chapter)
    manifest = "title: Game\nvariants: {gm: {gm: true}}\n"
    project.write(
        "content/game/book.yaml",
        manifest + "outputs: {handbook: {cover: false, contents: 0}, screen: {}}",
    )
    project.build("--variant", "")
    out = project.root / "build/game"
    for name in "handbook.pdf", "screen.pdf":
        colours = {colour for _, colour in page_image(out / name).getcolors(2**20)}
        assert (0, 255, 0) in colours and (255, 0, 255) not in colours
        assert ".png" not in page_texts(out / name)[0]
    assert 'alt="Goblin"' in (out / "web/index.html").read_text()
    assert [path.name for path in out.rglob("*lich*")] == []


def test_a_missing_picture_is_reported_at_its_row(project):
    (project.root / "content/game/art/lich.png").unlink()
    write_handbook(project, '# Beasts\n\n{{ entries("monsters", picture="Art") }}')
    outcome = project.run("check")
    assert "monsters.csv:4" in outcome.err and "there is no file" in outcome.err
