from rulewright.document.html_reader import parse_html
from rulewright.outputs.epub.tables import divide_wide_tables
from tests.outputs.epub.ebook import text_of


def divided(html):
    """Each part as its rows. Every character is one em wide."""
    divide_wide_tables(root := parse_html(f"<figure><table>{html}</table></figure>"), len, "more")
    return [
        [" ".join(text_of(c) + "+" * (int(c.get("colspan", 1)) - 1) for c in row) for row in rows]
        for rows in (table.iter("tr") for table in root.iter("table"))
    ]


def test_each_cell_of_a_wide_table_keeps_its_row_and_its_heading(ebook):
    parts = [table for table in ebook.all("table") if "Rhead0" in text_of(table)]
    found = {}
    for table in parts:
        head, *rows = ([text_of(cell) for cell in row] for row in table.findall(".//{*}tr"))
        found |= {
            (row[0], name): text for row in rows for name, text in zip(head, row, strict=True)
        }
    assert len(parts) > 1
    assert found == {(f"R{r}c0", f"Rhead{c}"): f"R{r}c{c}" for r in (1, 2, 3) for c in range(12)}


def test_cells_that_span_the_cut_are_in_both_parts():
    a, b, c, d = (letter * 7 for letter in "abcd")
    assert divided(
        f"<tr><th rowspan=2>K</th><td>{a}</td><td colspan=2>both</td><td>{d}</td></tr>"
        f"<tr><td>1</td><td>{b}</td><td>{c}</td><td>4</td></tr>"
    ) == [[f"K {a} both", f"1 {b}"], [f"K both {d}", f"{c} 4"]]


def test_parts_side_by_side_keep_their_own_row_names():
    head = "<thead><tr><th>d6</th><th>Encounter</th><th>d6</th><th>Encounter</th></tr></thead>"
    assert divided(f"{head}<tr><td>1</td><td>Rat</td><td>4</td><td>Ogre</td></tr>") == [
        ["d6 Encounter", "1 Rat"],
        ["d6 Encounter", "4 Ogre"],
    ]
