"""The script that ships in sheets, against the engine working each whole formula out."""

from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulewright.diagnostics import BookError
from rulewright.rules.formats import format_number
from tests.outputs.sheet.formulas.plans import load_test_rules, plan_for
from tests.support import REPOSITORY, Project

FIELDS = (
    "a: {range: 1-7}\nb: {range: -2..2, default: 0}\nc: {choices: {Low: ½, High: 3}}\nt: tick\n"
)
# What is typed in each field, and what that is worth. None is worth nothing.
TYPED = {
    "a": {"1": 1, "2": 2, " 4": 4, "+6": 6, "7": 7, "8": None, "": None},
    "b": {"−2": -2, "-1": -1, "2": 2, "": 0, "1.5": None},
    "c": {"Low": Fraction(1, 2), "High": 3, "": None},
    "t": {"": 0, "Yes": 1},
}
CASES = [dict(zip(TYPED, texts, strict=True)) for texts in product(*TYPED.values())]
SHAPES = [
    "({} + {})", "({} - {} + {})", "({} * {})", "({} / {})", "({} // {})", "(-{})", "abs({})",
    "min({}, {})", "max({}, {}, {})", "round({})", "({} <= {})", "({} == {})", "(not {})",
    "({} and {})", "({} or {})", "(if {} then {} else {})", "(let x = {} in x * x - {})",
    "spread({}, {}, {})", "attack_dice[{}].fighter", "monsters[{}].pool",
    "(100 * chance(d6 + {} - {} >= 4))", "(100 * chance(hits(min(floor({}), 5), {})))",
    "sum(k * {} for k in 1..a)", "mean(if d4 > 2 then {} else {})",
]  # fmt: skip
RUN_ALL = """([plan, cases]) => cases.map((typed) => {
    const values = new Map(Object.entries(typed));
    for (const { name, step } of plan.steps) {
        values.set(name, runStep(plan, step, (read) => values.get(read)));
    }
    return values.get("result");
})"""


def compounds(parts):
    return st.builds(str.format, st.sampled_from(SHAPES), parts, parts, parts)


FORMULAS = compounds(st.recursive(st.sampled_from([*"abctab", "2", "½"]), compounds, max_leaves=7))


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    return load_test_rules(Project(tmp_path_factory.mktemp("rules")))


@pytest.fixture(scope="module")
def page(browser):
    page = browser.new_page()
    page.add_script_tag(path=REPOSITORY / "templates/sheet/calculate.js")
    yield page
    page.close()


def by_the_engine(rules, formula, names):
    try:
        return format_number(rules.evaluate(formula, names).value, "fraction")
    except BookError:
        return ""


@settings(max_examples=60)
@given(formula=FORMULAS)
def test_the_script_equals_the_engine(rules, page, formula):
    plan, faults = plan_for(rules, f"{FIELDS}result:\n  format: fraction\n  value: {formula}")
    if faults:
        # Only a formula with a part that the book can never answer is refused.
        assert any(words in faults[0] for words in ("no row", "zero", "entries")), faults
        return
    shown = page.evaluate(RUN_ALL, [plan.as_json(), CASES])
    assert shown == [plan.calculate(typed)["result"] for typed in CASES]
    for typed, text in zip(CASES, shown, strict=True):
        worth = {name: TYPED[name][entered] for name, entered in typed.items()}
        if None not in worth.values() and typed["b"] and typed["t"]:
            assert text == by_the_engine(rules, formula, worth), typed
        elif text:
            # A figure shown in spite of a missing input is right whatever that input would be.
            for guess in (1, 2):
                names = {name: guess if value is None else value for name, value in worth.items()}
                assert text == by_the_engine(rules, formula, names), typed
