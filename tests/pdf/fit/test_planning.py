"""The fitter's arithmetic, on shapes made up for the purpose."""

from itertools import combinations

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rulewright.pdf.fit.block_forms import make_item
from rulewright.pdf.fit.dealing import deal
from rulewright.pdf.fit.levelling import fullness, level, unevenness
from rulewright.pdf.fit.misfits import spill
from rulewright.pdf.fit.planning import Frame, plan_panel
from rulewright.pdf.fit.shapes import Cell, Lines, Rigid, Row, Stack, Table
from rulewright.render.screen.outline import Limits, Outline

LETTER, A4 = (749, 540), (799, 523)
HEADING = Rigid(6, 1.7)


def stack(*children):
    return Stack(children, (0.0,) * (len(children) + 1))


def words(count, width=2.3):
    return Lines((((width, 0.2),) * count,), 1.2, give_per_line=0.36)


def table(rows, columns, width=2.4):
    row = Row(tuple(Cell(n, 1, stack(words(1, width))) for n in range(columns)), 0.15)
    return "table", stack(HEADING, Table((row,), (row,) * rows))


def text(count):
    return "text", stack(HEADING, stack(words(count)))


def items(*blocks, **placed):
    """`placed` gives outline fields by block, as in `b0={"span": 2}`."""
    return [
        make_item(Outline(n, kind, **{"may_fold": True, **placed.get(f"b{n}", {})}), {n: shape})
        for n, (kind, shape) in enumerate(blocks)
    ]


def frame(size=LETTER, **limits):
    return Frame(*size, Limits(**limits))


def slots_of(plan, size=LETTER):
    found = level(plan.region, plan.extents, size[1] / plan.size)
    return {setting.index: slot for setting, slot in zip(plan.settings, found, strict=True)}


MIXED = [table(12, 12), text(40), table(6, 2), table(8, 4), text(70), table(10, 3), table(5, 6)]


def test_words_wrap_greedily():
    lines = Lines((((3, 1), (3, 1), (3, 1)), ((2, 1),)), leading=1)
    assert (lines.least, lines.most) == (3, 11)
    assert [lines.extent(width).height for width in (11, 10.9, 7, 6.9)] == [2, 3, 3, 4]


def test_a_folded_table_is_as_deep_as_its_first_part():
    whole = table(7, 2)[1].children[1]
    folded = whole.folded(2)
    assert len(folded.body) == 4
    assert folded.least == pytest.approx(2 * whole.least + 0.5)


blocks = st.one_of(
    st.builds(table, st.integers(3, 14), st.integers(2, 5), st.sampled_from([2.4, 3.5])),
    st.builds(table, st.integers(6, 12), st.integers(9, 13)),
    st.builds(text, st.integers(15, 80)),
)


@settings(max_examples=30)
@given(st.lists(blocks, min_size=4, max_size=7), st.sampled_from([LETTER, A4, LETTER[::-1]]))
def test_any_reasonable_blocks_make_a_full_level_panel_in_order(chosen, size):
    plan = plan_panel(items(*chosen), frame(size))
    if plan is None:
        assert spill(items(*chosen), frame(size)).misfits
        return
    assume(plan.size < Limits().largest_type)
    slots = list(slots_of(plan, size).values())
    width, height = size[0] / plan.size, size[1] / plan.size
    assert [setting.index for setting in plan.settings] == list(range(len(chosen)))
    assert plan.size >= 9
    assert fullness(slots, width, height) >= 0.9
    assert unevenness(slots) < 1
    for slot in slots:
        assert slot.x + slot.width <= width + 1e-6 and slot.y + slot.height <= height + 1e-6
    for first, later in combinations(slots, 2):
        assert first.x + first.width < later.x or first.y + first.height < later.y


def test_less_content_gets_larger_type():
    sizes = [plan_panel(items(*MIXED[:count]), frame()).size for count in (3, 5, 7)]
    assert sizes[0] > sizes[1] > sizes[2]


def test_a_long_table_folds_unless_forbidden():
    assert plan_panel(items(table(60, 2)), frame()).settings[0].fold > 1
    assert plan_panel(items(table(60, 2), b0={"may_fold": False}), frame()) is None


def test_a_span_counts_equal_columns_and_the_rest_flow_round_it():
    plan = plan_panel(items(*MIXED, b0={"span": 2}), frame(columns=3))
    slots = slots_of(plan)
    column = min(slot.width for slot in slots.values())
    assert slots[0].width == pytest.approx(2 * column + 1.2)
    assert any(slot.y == 0 and slot.x > slots[0].width for slot in slots.values())
    assert any(slot.x == 0 and slot.y > slots[0].height for slot in slots.values())


@pytest.mark.parametrize("at", ["top", "foot"])
def test_a_band_lies_across_the_top_or_the_foot(at):
    plan = plan_panel(items(*MIXED, b6={"span": "all", "at": at}), frame())
    band = slots_of(plan)[6]
    assert band.width * plan.size == pytest.approx(LETTER[0])
    edge = band.y if at == "top" else LETTER[1] / plan.size - band.y - band.height
    assert edge == pytest.approx(0, abs=0.01)


def test_a_group_has_a_rectangle_to_itself():
    shapes = {n: shape for n, (_, shape) in enumerate(MIXED)}
    first, *members, last = (Outline(n, kind) for n, (kind, _) in enumerate(MIXED[:5]))
    outlines = first, Outline(9, "group", members=tuple(members)), last
    slots = slots_of(plan_panel([make_item(outline, shapes) for outline in outlines], frame()))
    group = [slots[1], slots[2], slots[3]]
    right, foot = max(s.x + s.width for s in group), max(s.y + s.height for s in group)
    before, after = slots[0], slots[4]
    assert before.x + before.width < slots[1].x or before.y + before.height < slots[1].y
    assert after.x > right or after.y > foot


def test_reordering_fits_what_the_given_order_cannot():
    unfolded = {f"b{n}": {"may_fold": False} for n in range(4)}
    blocks = items(table(20, 2), table(32, 2), table(18, 2), table(6, 2), **unfolded)
    assert plan_panel(blocks, frame(columns=2)) is None
    assert plan_panel(blocks, frame(columns=2, reorder=True)) is not None


def test_dealing_keeps_the_order_and_evens_the_type():
    hands = deal(items(*MIXED * 3), frame(), 3)
    assert [item.index for hand, _ in hands for item in hand] == list(range(21))
    sizes = [plan.size for _, plan in hands]
    assert max(sizes) / min(sizes) < 1.15


def test_with_no_count_the_deal_uses_the_fewest_panels():
    blocks = items(*MIXED * 3)
    hands = deal(blocks, frame(), None)
    assert all(plan for _, plan in hands)
    assert not all(plan for _, plan in deal(blocks, frame(), len(hands) - 1))


def test_misfits_say_why_and_every_block_still_has_a_place():
    blocks = items(table(3, 50), table(60, 3), *MIXED * 3, b1={"may_fold": False})
    result = spill(blocks, frame())
    assert [misfit.cause for misfit in result.misfits] == ["wide", "tall", "crowded"]
    assert result.misfits[1].excess == pytest.approx((1.7 + 61 * 1.35) * 9 - LETTER[1])
    placed = [setting.index for plan in result.plans for setting in plan.settings]
    assert result.loose + placed == list(range(len(blocks)))


def test_spans_that_no_grid_suits_are_named_as_the_cause():
    blocks = items(table(3, 30), table(3, 2), b0={"span": 2}, b1={"span": 3})
    assert [misfit.cause for misfit in spill(blocks, frame()).misfits] == ["spans"]
