"""The fitter's arithmetic, on blocks made up for the purpose."""

from itertools import combinations
from math import ceil

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rulewright.outputs.screen.fit.distribute import distribute
from rulewright.outputs.screen.fit.heights import BlockHeights
from rulewright.outputs.screen.fit.items import make_item
from rulewright.outputs.screen.fit.levelling import fullness, level, unevenness
from rulewright.outputs.screen.fit.overflow import spill
from rulewright.outputs.screen.fit.planning import plan_panel
from rulewright.outputs.screen.fit.plans import PanelRoom
from rulewright.outputs.screen.fit.settings import BlockSummary, FitLimits
from rulewright.typeset.measurements import BlockContent, ColumnWidths, Extent, Measurement

LETTER, A4 = (749, 540), (799, 523)
TITLE_WIDTH, TITLE_HEIGHT = 6, 1.7


class MadeUpTable:
    """A heading row and `rows` more, of cells that never wrap."""

    def __init__(self, rows, columns, width):
        self.rows, across = rows, max(TITLE_WIDTH, columns * width)
        column = ColumnWidths(width, width, width)
        self.content = BlockContent(across, across, columns=(column,) * columns)

    def measure(self, width):
        row = Extent(1.35, 1)
        whole = Extent(TITLE_HEIGHT).plus(row, 1 + self.rows)
        return Measurement(whole, head_rows=(row,), body_rows=(row,) * self.rows)


class MadeUpText:
    """One paragraph of words that are all 2.3 em wide."""

    def __init__(self, words):
        self.words, self.widths = words, []
        self.content = BlockContent(TITLE_WIDTH, 2.5 * words - 0.2)

    def measure(self, width):
        self.widths.append(width)
        lines = ceil(self.words / ((width + 0.2) // 2.5))
        return Measurement(Extent(TITLE_HEIGHT + 1.2 * lines, 0.36 * lines + 0.6))


def table(rows, columns, width=2.4):
    return "table", MadeUpTable(rows, columns, width)


def text(count):
    return "text", MadeUpText(count)


def items(*blocks, **placed):
    """`placed` gives summary fields by block, as in `b0={"span": 2}`."""
    return [
        make_item(
            BlockSummary(n, kind, **{"may_fold": True, **placed.get(f"b{n}", {})}),
            {n: BlockHeights(block)},
        )
        for n, (kind, block) in enumerate(blocks)
    ]


def room(size=LETTER, **limits):
    return PanelRoom(*size, FitLimits(**limits))


def places_of(plan, size=LETTER):
    found = level(plan.region, plan.extents, size[1] / plan.size)
    return {setting.index: place for setting, place in zip(plan.settings, found, strict=True)}


MIXED = [table(12, 12), text(40), table(6, 2), table(8, 4), text(70), table(10, 3), table(5, 6)]


def test_a_text_is_estimated_from_a_few_layouts_and_measured_when_it_matters():
    block = text(70)
    (plain,) = items(block)[0].arrangements
    widths = [12.5 + step / 4 for step in range(280)]
    estimates = [plain.extent(width).height for width in widths]
    assert len(block[1].widths) <= 12
    real = [MadeUpText(70).measure(width).extent.height for width in widths]
    assert estimates == pytest.approx(real, rel=0.2)
    assert [plain.extent(width, exact=True).height for width in widths] == real


def test_a_plan_has_measured_heights():
    plan = plan_panel(items(*MIXED), room())
    for n in 1, 4:
        assert plan.extents[n] == MIXED[n][1].measure(plan.settings[n].width).extent


def test_a_folded_table_is_as_deep_as_its_first_part():
    whole, folded = items(table(7, 2, width=3.5))[0].arrangements
    assert folded.extent(30) == pytest.approx((TITLE_HEIGHT + (1 + 4) * 1.35, 1 + 4))
    assert folded.narrowest == pytest.approx(2 * whole.narrowest + 0.5)


blocks = st.one_of(
    st.builds(table, st.integers(3, 14), st.integers(2, 5), st.sampled_from([2.4, 3.5])),
    st.builds(table, st.integers(6, 12), st.integers(9, 13)),
    st.builds(text, st.integers(15, 80)),
)


@settings(max_examples=30)
@given(st.lists(blocks, min_size=4, max_size=7), st.sampled_from([LETTER, A4, LETTER[::-1]]))
def test_any_reasonable_blocks_make_a_full_level_panel_in_order(chosen, size):
    plan = plan_panel(items(*chosen), room(size))
    if plan is None:
        assert spill(items(*chosen), room(size)).overflows
        return
    assume(plan.size < FitLimits().largest_type)
    places = list(places_of(plan, size).values())
    width, height = size[0] / plan.size, size[1] / plan.size
    assert [setting.index for setting in plan.settings] == list(range(len(chosen)))
    assert plan.size >= 9
    assert fullness(places, width, height) >= 0.9
    assert unevenness(places) < 1
    for place in places:
        assert place.x + place.width <= width + 1e-6 and place.y + place.height <= height + 1e-6
    for first, later in combinations(places, 2):
        assert first.x + first.width < later.x or first.y + first.height < later.y


def test_less_content_gets_larger_type():
    sizes = [plan_panel(items(*MIXED[:count]), room()).size for count in (3, 5, 7)]
    assert sizes[0] > sizes[1] > sizes[2]


def test_a_long_table_folds_unless_forbidden():
    assert plan_panel(items(table(60, 2)), room()).settings[0].fold > 1
    assert plan_panel(items(table(60, 2), b0={"may_fold": False}), room()) is None


def test_a_span_counts_equal_columns_and_the_rest_flow_round_it():
    plan = plan_panel(items(*MIXED, b0={"span": 2}), room(columns=3))
    places = places_of(plan)
    column = min(place.width for place in places.values())
    assert places[0].width == pytest.approx(2 * column + 1.2)
    assert any(place.y == 0 and place.x > places[0].width for place in places.values())
    assert any(place.x == 0 and place.y > places[0].height for place in places.values())


@pytest.mark.parametrize("at", ["top", "foot"])
def test_a_band_lies_across_the_top_or_the_foot(at):
    plan = plan_panel(items(*MIXED, b6={"span": "all", "at": at}), room())
    band = places_of(plan)[6]
    assert band.width * plan.size == pytest.approx(LETTER[0])
    edge = band.y if at == "top" else LETTER[1] / plan.size - band.y - band.height
    assert edge == pytest.approx(0, abs=0.01)


def test_a_group_has_a_rectangle_to_itself():
    heights = {n: BlockHeights(block) for n, (_, block) in enumerate(MIXED)}
    first, *members, last = (BlockSummary(n, kind) for n, (kind, _) in enumerate(MIXED[:5]))
    summaries = first, BlockSummary(9, "group", members=tuple(members)), last
    places = places_of(plan_panel([make_item(summary, heights) for summary in summaries], room()))
    group = [places[1], places[2], places[3]]
    right, foot = max(s.x + s.width for s in group), max(s.y + s.height for s in group)
    before, after = places[0], places[4]
    assert before.x + before.width < places[1].x or before.y + before.height < places[1].y
    assert after.x > right or after.y > foot


def test_reordering_fits_what_the_given_order_cannot():
    unfolded = {f"b{n}": {"may_fold": False} for n in range(4)}
    blocks = items(table(20, 2), table(32, 2), table(18, 2), table(6, 2), **unfolded)
    assert plan_panel(blocks, room(columns=2)) is None
    assert plan_panel(blocks, room(columns=2, reorder=True)) is not None


def test_dealing_keeps_the_order_and_evens_the_type():
    panels = distribute(items(*MIXED * 3), room(), 3)
    assert [item.index for blocks, _ in panels for item in blocks] == list(range(21))
    sizes = [plan.size for _, plan in panels]
    assert max(sizes) / min(sizes) < 1.15


def test_with_no_count_the_deal_uses_the_fewest_panels():
    blocks = items(*MIXED * 3)
    panels = distribute(blocks, room(), None)
    assert all(plan for _, plan in panels)
    assert not all(plan for _, plan in distribute(blocks, room(), len(panels) - 1))


def test_misfits_say_why_and_every_block_still_has_a_place():
    blocks = items(table(3, 50), table(60, 3), *MIXED * 3, b1={"may_fold": False})
    result = spill(blocks, room())
    assert [overflow.cause for overflow in result.overflows] == ["wide", "tall", "crowded"]
    assert result.overflows[1].excess == pytest.approx((1.7 + 61 * 1.35) * 9 - LETTER[1])
    placed = [setting.index for plan in result.plans for setting in plan.settings]
    assert result.loose + placed == list(range(len(blocks)))


def test_spans_that_no_grid_suits_are_named_as_the_cause():
    blocks = items(table(3, 30), table(3, 2), b0={"span": 2}, b1={"span": 3})
    assert [overflow.cause for overflow in spill(blocks, room()).overflows] == ["spans"]
