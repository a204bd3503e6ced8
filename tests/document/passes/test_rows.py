"""References to one row of a table."""

import re
import shutil

import pytest

from tests.support import build_handbook, find_all, page_texts, write_handbook

TABLES = """
tables:
  monsters:
    columns: [Name, HD]
    rows: [[Goblin, 1], [Ogre, 4], [Wolf, 2], [Troll, 6]]
  meetings:
    roll: d6
    columns: [d6, Who]
    rows: [[1-3, Goblin], [4-5, Pedlar], [6, 'A {{ ref("monsters", row="Wolf") }}']]
  tongues:
    columns: [Tongue, Script]
    rows: [[Ogre, None], [Elvish, Runes]]
"""


@pytest.fixture(autouse=True)
def tables(project):
    project.write("tables/game/rules.yaml", TABLES)
    rows = "".join(f"Thing {n},{n}\n" for n in range(120))
    project.write("tables/game/things.csv", f"Thing,Cost\n{rows}")


def chapters(first):
    return (
        f"# Start\n\n{first}",
        '# Lists\n\n{{ table("monsters", fold=2) }}\n\n{{ table("meetings") }}\n\n## Troll',
        '# Beasts\n\n{{ entries("monsters", rows=["Goblin", "Ogre"]) }}',
        '# Gear\n\n| Item | Cost |\n|-|-|\n| *Rope* | 1 |\n\n{{ table("tongues") }}',
        '# Things\n\n{{ table("things") }}',
    )


def test_a_reference_has_the_page_of_its_row(project):
    names = ["goblin", "monsters#Wolf", "Pedlar", "Rope", "Gear#Rope", "Troll", "Thing 119"]
    text = "; ".join(f'{{{{ ref("{name}") }}}}' for name in names)
    text += '; {{ ref("monsters", "the brute", row="Ogre") }}; {{ ref("tongues", row="Ogre") }}.'
    pdf = build_handbook(project, *chapters(text))
    last = find_all(pdf, "119")[-1].page + 1
    assert last > 5
    assert (
        "Goblin, p. 3; Wolf, p. 2; Pedlar, p. 2; Rope, p. 4; Rope, p. 4; Troll, p. 2; "
        f"Thing 119, p. {last}; the brute, p. 3; Ogre, p. 4."
    ) in page_texts(pdf)[0]


def test_a_rebuild_equals_a_clean_build(project, monkeypatch, tmp_path_factory):
    build_handbook(project, *chapters('{{ ref("Elvish") }}')[:4])
    project.write(
        "tables/game/rules.yaml", TABLES.replace("[[Goblin, 1]", "[[Rat, 0], [Goblin, 1]")
    )
    pdf = build_handbook(project, *chapters('{{ ref("monsters#Troll") }}')[:4])
    rebuilt = pdf.read_bytes()
    shutil.rmtree(project.root / "build")
    monkeypatch.setenv("RULEWRIGHT_CACHE", str(tmp_path_factory.mktemp("empty")))
    project.build("--only", "pdf")
    assert pdf.read_bytes() == rebuilt


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ('"Ogre"', "`Ogre` is a row of 2 tables: `monsters`, `tongues`"),
        ('"monsters", row="Gobiln"', "did you mean `Goblin`"),
        ('"monsters#Dragon"', "no row `Dragon` of `monsters` is printed"),
        ('"things", row="Thing 1"', "no chapter prints the table `things`"),
        ('"Dragon"', "nothing in this book is called `Dragon`"),
    ],
)
def test_faults_are_explained(project, call, message):
    write_handbook(project, *chapters(f"{{{{ ref({call}) }}}}")[:4])
    outcome = project.run("check")
    assert outcome.status and message in outcome.err and "1.md:3:" in outcome.err


def test_a_zine_finds_the_rows_of_its_own_files(project):
    project.write("content/game/1.md", '# Book\n\n{{ table("monsters") }}')
    project.write(
        "content/game/z.md",
        '# Zine\n\n{{ ref("Elvish") }}, {{ ref("Wolf") }}.\n\n'
        '{{ table("tongues", transpose=true) }}',
    )
    manifest = "title: Game\nchapters: [1.md]\noutputs: {zine: {chapters: [z.md]}}"
    project.write("content/game/book.yaml", manifest)
    project.build()
    assert "Elvish, Wolf." in " ".join(page_texts(project.root / "build/game/zine.pdf"))


def test_players_cannot_refer_to_a_row_that_only_the_gm_has(project):
    chapter = '# A\n\n{{ ref("monsters#Wolf") }}\n\n> [!gm]\n> {{ entries("monsters") }}'
    write_handbook(project, chapter, manifest="variants: {gm: {gm: true}}")
    assert "no chapter prints the table `monsters`" in project.run("check").err


def test_a_typed_row_is_preferred_to_its_namesake_in_a_derived_table(project):
    project.write("tables/game/odds.yaml", "derived: {odds: {rows: {foe: monsters}, cell: 1}}")
    odds = '# Odds\n\n{{ ref("Wolf") }}\n\n{{ table("odds") }}'
    write_handbook(project, odds, '# Beasts\n\n{{ entries("monsters") }}')
    project.build("--only", "web")
    pages = [path.read_text() for path in (project.root / "build/game/web").glob("*.html")]
    assert any(re.search(r'href="[^"]*#_row-beasts-[^"]*"[^>]*>Wolf', page) for page in pages)


def test_a_name_that_is_referred_to_is_set_like_the_others(project):
    project.write("tables/game/kin.csv", "Name,Kind,HD\nOld Ogre,Giant,4\n")
    entry = '{{ entries("kin", subtitle="Kind") }}\n\n'
    pdf = build_handbook(project, "# Kin\n\n" + 2 * entry + '{{ ref("Old Ogre") }}')
    marked, plain = find_all(pdf, "Giant")
    assert marked.left == pytest.approx(plain.left, abs=0.1)
