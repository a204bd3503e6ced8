import csv
import io
import json

import pytest
from markdown_it import MarkdownIt
from openpyxl import load_workbook

from tests.rules.loading import POOLS, load, texts

ODD_CELLS = ["=1+1", "+1", "-2", "@home", "1-2", "010", "a | b", "x;=2", "<b>", "{{ 1 }}", "#N/A"]


@pytest.fixture
def book(project):
    project.write("content/game/book.yaml", "title: Game")
    odd = {"columns": ["Key", "Cell"], "rows": [[f"k{n}", c] for n, c in enumerate(ODD_CELLS)]}
    project.write("tables/game/odd.yaml", json.dumps({"tables": {"odd": odd}}))
    project.write(
        "tables/game/rules.yaml",
        POOLS
        + """derived:
  odds:
    title: Chance to hit
    rows: {pool: [1, 5]}
    columns: {ac: 8..7}
    cell: chance(hits(pool, ac))
    notes: You need **{{ hit_target }}**.
""",
    )
    return project


def test_in_the_terminal(book):
    assert book.run("table", "game", "odds").out.splitlines() == [
        "Chance to hit",
        "",
        "         AC",
        "Pool    8    7",
        "────  ───  ───",
        "   1  17%    —",
        "   5  86%  67%",
        "",
        "You need 10.",
    ]


def test_json_has_exact_values_and_follows_set(book):
    table = json.loads(book.run("table", "game", "odds", "--json", "--set", "hit_target=11").out)
    assert (table["title"], table["columns"]) == ("Chance to hit", ["Pool", "8", "7"])
    assert table["rows"][1][:2] == [{"text": "5", "value": "5"}, {"text": "67%", "value": "97/144"}]


def test_markdown_reads_back_as_the_same_text(book):
    markdown = book.run("table", "game", "odd", "--format", "md").out
    tokens = MarkdownIt().enable("table").parse(markdown)
    inline = [token.children for token in tokens if token.type == "inline"]
    cells = ["".join(c.content for c in children if c.type == "text") for children in inline]
    assert cells[4::2] == ODD_CELLS
    assert "{{" not in markdown


@pytest.mark.parametrize("delimiter", ",;")
def test_no_csv_cell_starts_a_formula(book, delimiter):
    exported = book.run("table", "game", "odd", "--format", "csv").out
    assert "k1,'+1\n" in exported
    if delimiter == ";":
        assert '"x;=2"' in exported
    else:
        assert not any(c[0] in "=+-@" for row in csv.reader(io.StringIO(exported)) for c in row)


def test_every_xlsx_cell_is_text(book):
    for name in "a.xlsx", "b.xlsx":
        assert book.run("table", "game", "odd", "--out", name).status == 0
    cells = load_workbook(book.root / "a.xlsx").active["B"][1:]
    assert [(cell.value, cell.data_type) for cell in cells] == [(text, "s") for text in ODD_CELLS]
    assert (book.root / "a.xlsx").read_bytes() == (book.root / "b.xlsx").read_bytes()


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_an_export_reads_back_unchanged(book, suffix):
    book.run("table", "game", "odd", "--out", f"tables/game/again.{suffix}")
    rules = load(book)
    assert texts(rules.grid("again")) == texts(rules.grid("odd"))


def test_an_export_never_overwrites(book):
    kept = book.write("odds.md", "mine")
    assert book.run("table", "game", "odds", "--out", "odds.md").status == 1
    assert kept.read_text() == "mine"


def test_control_characters_do_not_reach_the_terminal(book):
    book.write("tables/game/bell.csv", b"Name\n\x1b[2Jgone\n")
    assert "\\x1b[2Jgone" in book.run("table", "game", "bell").out


def test_line_breaks_in_headings_and_notes(book):
    yaml = 'tables: {t: {title: "", columns: [Max<br>lift], rows: [a<br>b], notes: "Heavy.\\n"}}'
    book.write("tables/game/t.yaml", yaml)
    markdown = book.run("table", "game", "t", "--format", "md").out
    assert markdown == "| Max lift |\n| --- |\n| a<br>b |\n\nHeavy.\n"


def test_without_a_name_it_lists_the_tables(book):
    assert book.run("table", "game").out.split() == ["odd", "faces", "attack_dice", "odds"]


def test_wrong_calls_and_faults_in_the_book(book):
    unknown = book.run("table", "game", "fces")
    assert (unknown.status, "did you mean `faces`" in unknown.err) == (2, True)
    assert book.run("table", "game", "odds", "--set", "hit_target=12").status == 2
    book.write("tables/game/twice.yaml", "options: {hit_target: 3}")
    broken = book.run("table", "game", "odds")
    assert (broken.status, broken.out) == (1, "")
