import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulewright.diagnostics import BookError, Source, Text
from rulewright.dice import limits
from rulewright.formula.engine import Engine
from rulewright.formula.parse import parse, parse_mechanic
from rulewright.formula.signatures import FUNCTIONS
from tests.formula.support import engine_with, exact, faults, result


@pytest.mark.parametrize(
    ("text", "column", "message", "hint"),
    [
        (" ", 1, "empty", ""),
        ("(1 + 2", 6, "ends too soon", "`)`"),
        ("1 +", 3, "ends too soon", "value is missing"),
        ("if d6 > 3 then 1", 16, "ends too soon", "`else`"),
        ("d6 = 3", 4, "unexpected `=`", "`==`"),
        ("2d6 x 10", 5, "unexpected `x`", "`*`"),
        ("(1 + 1)d6", 8, "unexpected", "n of d6"),
        ("4d6k3", 2, "unexpected", "kh3"),
        ("2d6!kh1", 1, "disagree", "`2d6!!kh1`"),
        ("d6!=3", 3, "disagree", "leave a space"),
        ("d6!>5", 3, "disagree", "leave a space"),
        ("highest(2d6!)", 9, "disagree", "`!!`"),
        ("let p = 2d6! in highest(p)", 9, "disagree", "`!!`"),
        ("count(3 of d10!, 8..10)", 7, "disagree", "cs>=8"),
        ("reroll(4d6, on=1)", 1, "two readings", "4 of reroll"),
        ("count(5d10, 8-10)", 13, "two readings", "8..10"),
        ("sum(k for k in 1 – 5)", 16, "not a range", "8..10"),
        ("min(d6, 1,000)", 10, "thousands", "1000"),
        ("let d6 = 1 in 2", 5, "spells a die", ""),
        ("let level = 1 in levle", 18, "unknown name", "`level`"),
        ("if 1 then 2 else chanse(1)", 18, "unknown function", "`chance`"),
        ("floor(1, 2)", 1, "takes 1 argument, not 2", "floor(x)"),
        ("count(3d6)", 1, "missing the argument `face`", ""),
        ("drop(3d6, lo=1)", 1, "no parameter `lo`", "`low`"),
        ("highest(d6, d8)", 13, "a roll, where a number is due", ""),
        ("highest(2d6 + d8)", 9, "needs a pool", "join"),
        ("best(k in 1..3, by=k of d6)", 20, "a roll, where a number is due", "mean"),
        ("sum(k for k in 1..d4)", 19, "a roll, where a number is due", "let"),
        ("d6 == 1..3", 7, "a range is used", "<="),
        ("1 + 6 / (d6 - 1)", 5, "division by zero", ""),
        ("1.5 of d6", 1, "whole number, not 3/2", "floor"),
        ("1 - chance(2d6)", 5, "true or false", "2d6 >= 7"),
        ("chance(count(5d6, 6))", 1, "true or false", ">= 1"),
        ("chance(d6!)", 1, "true or false", "2d6 >= 7"),
        ('chance(die("hit", "miss"))', 1, "true or false", '== "hit"'),
        ("gear.damage[1]", 12, "unexpected `[`", "table[key].column"),
        ('die("hit", "miss") == hit', 23, "unknown name", '`"hit"`'),
        ('die("hit", "miss") == "Hit"', 23, 'is never "Hit"', "`hit`"),
        ('let r = if d2 > 1 then "a" else 2 in "b" != r', 38, '`r` is never "b"', "`a`"),
        ('d6 == "6"', 7, 'is never "6"', "always a number"),
        ('"2d6" + 1', 1, "text is used", "type: dice"),
        ("d6 == 5 or 6", 12, "not compared", "x == 6"),
        ("reroll(d6, on=1 or 2)", 15, "a test, not a face", "[1, 6]"),
        ("let p = 5d10 in count(p, p >= 8)", 26, "a test, not a face", "8..10"),
        ('count(4dF, "+")', 12, 'is never "+"', "always a number"),
        ('count(3 of die("hit", "miss"), "hits")', 32, 'is never "hits"', "`hit`"),
        ("d6 == [5, 6]", 7, "by its sum", "x == 5 or x == 6"),
        ("count(4d6 > 3, 1)", 7, "tests its total", "4d6cs>3"),
        ("die(1-3, 4)", 5, "two readings", "1..3"),
        ("3d6 in 9..12", 5, "unexpected `in`", "9 <= x <= 12"),
        ("d0", 1, "1 or more", ""),
        ("d1!", 1, "never stops", ""),
        ('mean(die("a", 1))', 1, 'the label "a"', ""),
        ("max(k for k in 2..2 - 1)", 1, "nothing to choose from", ""),
        ("let p = [d8, d6] in p[1]", 21, "neither a table nor a list", "highest"),
    ],
)
def test_a_fault_has_its_place_and_a_hint(text, column, message, hint):
    (found,) = faults(text)
    assert message in found.message
    assert hint in (found.hint or "")
    assert found.span.column == column


def test_all_faults_are_found_before_running():
    assert [found.span.column for found in faults("a + b + floor() + 1 / 0")] == [1, 5, 9]


def test_a_folded_formula_points_at_its_own_line():
    source = Source("rules.yaml", ["cell: >", "  1 +", "  oops"])
    (found,) = Engine().check(parse(Text("1 + oops", source, 2, 3)))
    assert str(found.span) == "rules.yaml:3:3"


def test_a_cycle_is_reported_once():
    engine = engine_with({"a": "b(1)", "b(x)": "c + x", "c": "a"})
    (found,) = engine.check_definitions()
    assert "a → b → c → a" in found.message
    assert faults("c", engine) == (found,)


def test_a_roll_is_refused_where_a_number_is_due():
    engine = engine_with({"hits(n)": "n of d6 > 3", "average(x as roll)": "mean(x)"})
    assert engine.check(parse("hits(n)"), ["n"], number=True)
    assert not engine.check(parse("chance(hits(n)) + average(d6)"), ["n"], number=True)
    with pytest.raises(BookError, match="a roll, where a number is due"):
        engine.value(parse("hits(2)"))


def test_a_mechanic_says_for_which_arguments_it_is_undefined():
    (found,) = faults("share(d3 - 1)", engine_with({"share(n)": "12 / n"}))
    assert found.trace == ("in `share(0)`",)


@pytest.mark.parametrize(
    "head", ["d6", "max(a)", "f(a, a)", "f(d8)", "f(a + 1)", "two words", "if"]
)
def test_bad_heads_are_refused(head):
    with pytest.raises(BookError):
        parse_mechanic(head, "1")


@pytest.mark.parametrize(
    "text",
    [
        "1000000d6",
        "10000d6",
        "d1000000000",
        "d5000 * d5000",
        "chance(d6! >= 1000000000)",
        "explode(d6, depth=1000000000)",
        "let p = 20d20 in let q = [x for x in p] in q[7]",
        "length(splits(1000, 1000))",
        "sum(k for k in 1..1000000000)",
        "let a = " + "9" * 900 + " in a * a * a * a * a * a * a * a",
        "9" * 5000,
        "(" * 500 + "1" + ")" * 500,
        "-" * 5000 + "1",
        "1" + " + 1" * 10_000,
    ],
    ids=lambda text: text[:30],
)
def test_excess_is_refused_with_the_reason(text):
    (found,) = faults(text)
    assert any(word in found.message for word in ("limit", "digits", "nested more than"))


def test_long_and_deep_formulas_within_the_limits_work():
    assert exact("1" + " + 1" * 999) == 1000
    assert exact("".join(f"if 499 == {n} then {n} else " for n in range(500)) + "0") == 499
    assert exact("mean(" + "let x = d1 in " * 60 + "x)") == 1
    chain = {f"m{n}(x)": f"m{n + 1}(x) + m{n + 1}(x)" for n in range(40)} | {"m40(x)": "x"}
    assert exact("m0(1)", engine_with(chain)) == 2**40


@pytest.mark.parametrize("text", ["chance(100d6! >= 500)", "100d20kh50", "1000d6dl1"])
def test_large_rolls_within_the_limits_work(text):
    assert exact(text)


def test_a_chain_of_mechanics_counts_as_nesting():
    chain = {f"m{n}": f"m{n + 1}" for n in range(400)} | {"m400": "1"}
    assert "nested more than" in faults("m0", engine_with(chain))[0].message


def test_what_is_refused_does_not_depend_on_what_came_before(monkeypatch):
    mechanics = {"a": "mean(60d6kh30)", "b": "mean(60d6kl30)"}
    result("a + b", measured := engine_with(mechanics))
    monkeypatch.setattr(limits, "MAX_WORK", measured.work * 9 // 10)
    engine = engine_with(mechanics)
    assert exact("a", engine) + exact("b", engine) == 210
    assert "too costly" in faults("a + b", engine)[0].message


atoms = st.sampled_from(
    [
        "0",
        "1",
        "2",
        "-1",
        "½",
        '"a"',
        "x",
        "d4",
        "3d4",
        "d4!",
        "2d4!!",
        "[]",
        "[1, 2]",
        "(1..3)",
        "face",
    ]
)
SHAPES = [
    *(f"({{}} {sign} {{}})" for sign in ("+", "-", "*", "/", "//", ">=", "==", "and", "of", "..")),
    *(f"{name}({{}}{more})" for name in FUNCTIONS for more in ("", ", {}")),
    *["(let x = {} in {})"] * 8,
    *("(if {} then {} else {})", "[{}, {}]", "x[{}]", "d({})", "({} < {} < {})", "(not {})"),
    *(
        "sum({} for x in {})",
        "best(x in {}, by={})",
        "explode({}, value={})",
        "explode({}, extra={})",
    ),
]
formulas = st.recursive(
    atoms,
    lambda part: st.builds(str.format, st.sampled_from(SHAPES), part, part, part),
    max_leaves=9,
)


@settings(max_examples=300)
@given(formulas | st.text('d36!khcs()[]<>=+-., "xF%½²', max_size=10) | st.text(max_size=5))
def test_any_text_gives_a_result_or_a_diagnostic(text):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, "MAX_WORK", 200_000)
        try:
            assert result(text, x=2).value is not None
        except BookError as error:
            assert all(found.span and found.message for found in error.diagnostics)
