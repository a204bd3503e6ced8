import pytest

from tests.rules.loading import POOLS, fault_of, faults_of, load


def claim(formula, *lines):
    return POOLS + f"claims:\n  - formula: {formula}\n" + "".join(f"    {x}\n" for x in lines)


@pytest.mark.parametrize(
    ("formula", "true", "false"),
    [
        (
            "chance(hits(5, 8))",
            ["86%", "86.5%", "0.86", "83/96", "86,5 %"],
            ["87%", "86.0%", "6/7"],
        ),
        ("mean(5d4 + d8)", ["17", "17.0"], ["17.5", "17½"]),
        ("5/8", ["63%", "0.63"], ["62%"]),
        ("chance(2d6 == 2)", ["1 in 36"], ["1 in 35"]),
        ("chance(3d6 == 3)", ["<1%", "0.5%"], ["0%", "—", '">1%"']),
        ("chance(3d6 > 3)", ['">99%"'], ["100%"]),
        ("chance(d6 > 6)", ["0%", "—", "0"], ["1 in 6"]),
        ("0 - 2", ["−2", "-2"], ["+2"]),
        ("'\"glance\"'", ["glance"], ["hit"]),
        (
            "best(s in splits(8, 2), by=min(k for k in s) * length(s) * length(s))",
            ["[4, 4]", "4/4"],
            ["[8]"],
        ),
        ("d6 < 7", ["true"], ["false"]),
        ("d6 < 6", [], ["true", "false"]),
    ],
)
def test_a_claim_is_compared_at_its_own_precision(project, formula, true, false):
    for stated in true:
        assert load(project, claim(formula, f"equals: {stated}")).claims[0].holds
    for stated in false:
        assert "claim is false" in fault_of(project, claim(formula, f"equals: {stated}")).message


def test_a_false_claim_gives_the_true_figure(project):
    fault = fault_of(project, claim("chance(hits(5, 8))", "equals: 85%"))
    assert fault.message == "this claim is false: `chance(hits(5, 8))` is 86% (83/96), not 85%"


def test_an_erratum_fails_once_it_is_true(project):
    rules = load(project, claim("mean(5d4 + d8)", "equals: 17.5", "erratum: Too high."))
    assert [(c.stated, c.actual.text, c.erratum) for c in rules.errata] == [
        ("17.5", "17.0", "Too high.")
    ]
    fault = fault_of(project, claim("mean(5d4 + d8)", "equals: 17", "erratum: Too high."))
    assert "no longer applies" in fault.message


def test_claims_describe_the_book_as_written(project):
    rules = load(project, claim("chance(hits(5, 8))", "equals: 86%"), hit_target="11")
    assert rules.claims[0].holds
    assert rules.current_claims[0].actual.text == "67%"
    assert load(project, claim("hit_target", "equals: 11", "set: {hit_target: 11}")).claims[0].holds


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["mean(d6)"], "give the figure under `equals`"),
        (["mean(d6)", "equals: lots"], "is not one"),
        (["d6", "equals: 3"], "chance"),
        (["1", "equals: 1", "set: {hit_targte: 11}"], "did you mean `hit_target`"),
        (["1", "equals: 1", "set: {hit_target: 12}"], "cannot be `12`"),
        (["1", "equal: 1"], "did you mean `equals`"),
    ],
)
def test_faults(project, lines, words):
    assert words in str(fault_of(project, claim(*lines)))


def test_every_false_claim_is_reported(project):
    assert len(faults_of(project, "claims: [{formula: 1, equals: 2}, {formula: 1 > 2}]")) == 2
