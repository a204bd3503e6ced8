"""The ways that people type a number, as the build and the script read them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulewright.outputs.sheet.formulas.steps import ReadNumber, run_step
from tests.support import REPOSITORY

WHOLE = {
    "2000": [
        "2,000",
        "2 000",
        "2\u00a0000",
        "2\u202f000",
        "2'000",
        "2’000",
        "2,000.00",
        "２０００",
    ],
    "1250000": ["1,250,000"],
    "4": ["4", " 4 ", "+4", "+ 4", "04", "4.0", "4.00", "＋４"],
    "-2": ["-2", "−2", "–2", "—2", "‑2", "- 2", "－2"],
    "0": ["0", "-0", "+0", "0.000"],
    "": [
        *("2.000", "2,5", "20,00", "2,0000", "2.5", "½", "10/10", "4/2", "1e3", "0x10", "2k"),
        *("12 gp", "3+1", "1 2", "--2", "-", ".", ",", "Infinity", "NaN", "9" * 30),
    ],
}
WHOLE_WITH_DECIMAL_COMMA = {"2000": ["2.000", "2 000", "2.000,0"], "": ["2,000", "2.5", "2,5"]}
QUARTERS = {
    "6": ["1.5", "1.50", "1½", "1 ½", "1 1/2", "1 2/4"],
    "-1": ["-.25", "−0.25", "-¼", "-1/4"],
    "": ["1,5", "1.500", "0.1", "⅓", "3/2", "11/2", "1/0"],
}


@pytest.fixture(scope="module")
def readers(browser):
    page = browser.new_page()
    page.add_script_tag(path=REPOSITORY / "templates/sheet/calculate.js")

    def read(texts, parts, decimal_mark):
        step = ReadNumber("n", -(10**7), 10**7, parts, decimal_mark)
        by_script = page.evaluate(
            "([step, texts]) => texts.map(text => runStep({}, step, () => text))",
            [{"kind": "readnumber", **vars(step)}, texts],
        )
        return [run_step(step, {"n": text}) for text in texts], by_script

    yield read
    page.close()


@pytest.mark.parametrize(
    ("spellings", "parts", "decimal_mark"),
    [(WHOLE, 1, "."), (WHOLE_WITH_DECIMAL_COMMA, 1, ","), (QUARTERS, 4, ".")],
)
def test_a_spelling_gives_its_number_or_nothing(readers, spellings, parts, decimal_mark):
    expected = {text: count for count, texts in spellings.items() for text in texts}
    for results in readers(list(expected), parts, decimal_mark):
        assert dict(zip(expected, results, strict=True)) == expected


@settings(max_examples=20)
@given(
    texts=st.lists(st.text("0001125 ,.'/-−+½e５", max_size=8), min_size=50, max_size=50),
    parts=st.sampled_from([1, 2, 10]),
    decimal_mark=st.sampled_from(".,"),
)
def test_the_script_and_the_build_agree(readers, texts, parts, decimal_mark):
    by_build, by_script = readers(texts, parts, decimal_mark)
    assert by_build == by_script
