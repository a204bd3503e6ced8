from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rulewright.dice.arithmetic import OPERATIONS
from rulewright.dice.tail import Tail, bounds

slack = st.none() | st.integers(0, 6)


@st.composite
def hidden(draw):
    """A number, and a tail that contains it."""
    value, below, above = draw(st.integers(-9, 9)), draw(slack), draw(slack)
    if below == above == 0:
        return value, value
    low = None if below is None else value - below
    return value, Tail(low, None if above is None else value + above, 20)


@settings(max_examples=800)
@given(hidden(), hidden(), st.sampled_from(sorted(OPERATIONS)))
def test_bounds_contain_the_true_result(left, right, operator):
    assume(right[0] or operator not in ("/", "//", "remainder"))
    true = OPERATIONS[operator](left[0], right[0])
    found = bounds(OPERATIONS[operator](left[1], right[1]))
    assert found.low is None or found.low <= true
    assert found.high is None or true <= found.high
