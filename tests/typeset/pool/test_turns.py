from concurrent.futures import Future

import pytest

from rulewright.typeset.pool.turns import in_turns, wait_for_any


def test_one_works_while_another_waits_and_results_keep_their_order():
    part, steps = Future(), []

    def waiter():
        wait_for_any([part])
        steps.append("waited")
        return part.result()

    def setter():
        wait_for_any([])
        steps.append("set")
        part.set_result("part")
        return "web"

    assert in_turns([lambda: in_turns([waiter]), setter]) == [["part"], "web"]
    assert steps == ["set", "waited"]


def test_no_more_than_the_limit_are_begun():
    begun, crowds = set(), []

    def work(number):
        begun.add(number)
        wait_for_any([])
        crowds.append(len(begun))
        begun.remove(number)
        return number

    assert in_turns([lambda n=n: work(n) for n in range(5)], at_once=2) == [0, 1, 2, 3, 4]
    assert max(crowds) == 2


def test_an_interruption_unwinds_those_that_wait_and_begins_no_other():
    steps = []

    def waiter():
        try:
            wait_for_any([Future()])
        finally:
            steps.append("unwound")

    def interrupted():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        in_turns([waiter, interrupted, lambda: steps.append("begun")])
    assert steps == ["unwound"]
