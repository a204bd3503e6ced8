from hypothesis import given
from hypothesis import strategies as st

from rulewright.diff.errata.passages import Passage, Row
from rulewright.diff.errata.secrets import Secrets
from rulewright.diff.errata.tables import changed_part

ROWS = st.dictionaries(st.sampled_from("abcdef"), st.sampled_from("123"), min_size=1)


def table(rows):
    return Passage("table", "T", (), ("Key", "Value"), tuple(map(Row, rows.items())))


@given(ROWS, ROWS)
def test_a_reader_who_follows_the_sheet_has_the_new_table(old, new):
    def read(cell, skipped):
        return "".join(words.text for words in cell if words.state != skipped).strip()

    parts, _ = changed_part(table(old), table(new), Secrets([], []))
    mended, written = dict(old), {}
    for key, *values in (row for part in parts for row in part.rows):
        was = mended.pop(read(key, "inserted"), None)
        if read(key, "deleted"):
            written[read(key, "deleted")] = read(values[0], "deleted") if values else was
    assert mended | written == new
