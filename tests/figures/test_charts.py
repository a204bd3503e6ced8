import random
import re
from itertools import combinations, pairwise

import pytest

from rulewright.diagnostics import BookError
from rulewright.figures.series_styles import bar_styles, line_styles
from rulewright.theme.palette import lightness, make_palette


def alt(figure):
    return figure.find(".//svg").get("aria-label")


def words(figure):
    return [label.text for label in figure.findall(".//svg/text")]


def bars(figure):
    """Each bar as left, top, right, bottom."""
    shapes = (
        re.fullmatch(r"M(\S+) (\S+)H(\S+)V(\S+)H\S+Z", path.get("d"))
        for path in figure.findall(".//path")
        if path.get("fill") != "#ffffff"
    )
    return [tuple(map(float, shape.groups())) for shape in shapes if shape]


def assert_labels_are_clear(press, figure):
    _, _, width, height = map(float, figure.find(".//svg").get("viewBox").split())
    areas = []
    for label in figure.findall(".//svg/text"):
        metrics = (
            press.figures._bold_metrics if label.get("font-weight") else press.figures._metrics
        )
        x, y, size = (float(label.get(name)) for name in ("x", "y", "font-size"))
        length = metrics.width(label.text or "") * size
        area = (x, y - 0.75 * size, x + length, y + 0.15 * size)
        if label.get("transform"):
            area = (x - 0.75 * size, y - length, x + 0.15 * size, y)
        assert min(area[:2]) > -0.1 and area[2] < width + 0.1 and area[3] < height + 0.1, label.text
        areas.append((label.text, area))
    for (one, a), (other, b) in combinations(areas, 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1], (one, other)


def test_bars_are_as_tall_as_their_chances(press):
    heights = [bottom - top for _, top, _, bottom in bars(press.chart("2d6"))]
    assert [round(6 * h / max(heights), 1) for h in heights] == [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]


def test_the_text_alternative_states_the_data(press):
    assert alt(press.chart("hit", rows="1-2", columns=[9, 7], alt="More dice help.")) == (
        "Bar chart. Chance to hit. More dice help. "
        "AC 9. Pool 1: 50%; Pool 2: 75%. AC 7. Pool 1: 0%; Pool 2: 14%."
    )


def test_a_roll_whose_result_is_certain_is_still_charted(press):
    figure = press.chart({"Sure": "if 1 > 2 then d4 else 3", "Not": "d4"})
    assert "Sure. 3: 100%." in alt(figure)


def test_rolls_share_one_axis(press):
    figure = press.chart({"One": "d4", "Two": "2d4"}, show="at-least")
    assert "One. 1: 100%; 2: 75%; 3: 50%; 4: 25%; 5: 0%" in alt(figure)
    assert "Two. 1: 100%; 2: 100%; 3: 94%" in alt(figure)
    assert "Chance of this result or more" in words(figure)
    assert "1: 25%; 2: 50%; 3: 75%; 4: 100%" in alt(press.chart("d4", show="at-most"))


def test_a_result_that_cannot_come_up_leaves_a_gap(press):
    assert "1: 50%; 2: 0%; 3: 25%; 4: 25%" in alt(press.chart("die(1, 1, 3, 4)"))


def test_results_may_be_labels(press):
    assert "hit: 33%" in alt(press.chart('if d6 > 4 then "hit" else "miss"'))


def test_a_cut_tail_is_owned_up_to(press):
    assert re.fullmatch(r"Drawn from 1 to \d+; other .*", press.chart("d6!").find(".//p").text)
    assert press.chart("8d6").find(".//p") is None
    assert press.chart("d100").find(".//p") is None


def test_points_of_a_line_lie_on_the_scale(press):
    figure = press.chart("hit", columns=9, rows="1-3", kind="lines")
    paths = [(p.get("stroke-width"), p.get("d")) for p in figure.findall(".//path")]
    ys = {width: [] for width, _ in paths}
    for width, path in paths:
        ys[width] += map(float, re.findall(r"[ML]\S+ ([\d.]+)", path))
    bottom, top = max(ys["0.4"]), min(ys["0.4"])
    assert "100%" in words(figure)
    assert [(bottom - y) / (bottom - top) for y in ys["1.3"]] == pytest.approx(
        [1 / 2, 3 / 4, 7 / 8], abs=0.002
    )


def test_stacks_of_all_outcomes_are_equally_tall(press):
    *_, a, b, c, d, e, f = bars(press.chart("mixed", kind="stacked"))
    assert b[1] == d[1] == f[1]
    assert (a[1], c[1], e[1]) == (b[3], d[3], f[3])
    assert a[1] > c[1] > e[1]


def test_an_outer_row_axis_gives_the_series(press_for):
    press = press_for(
        "derived: {a: {rows: {size: [2, 10], level: 1..2}, columns: {n: size * level}}}"
    )
    assert alt(press.chart("a")).endswith(
        "Size 2. Level 1: 2; Level 2: 4. Size 10. Level 1: 10; Level 2: 20."
    )


def test_equal_series_share_a_line_with_both_names(press):
    assert "d6, 7 - d6" in words(press.chart(["d6", "7 - d6", "2d4"]))
    assert "d6, 7 - d6" in words(press.chart(["d6", "7 - d6"], kind="lines"))


def test_a_roll_titles_its_chart_as_typed(press):
    assert "".join(press.chart("2*d6*3").find(".//figcaption").itertext()) == "2*d6*3"


def test_every_line_is_named(press):
    assert {f"AC {ac}" for ac in range(2, 10)} <= set(words(press.chart("hit")))


def test_numbers_follow_the_language(press_for):
    figure = press_for("", "language: de").chart("d40")
    assert "2,5%" in words(figure)
    assert alt(figure).startswith("Balkendiagramm")


@pytest.mark.parametrize("measure", [14, 22, 27, 50])
def test_labels_of_real_charts_are_clear(press, measure):
    for source in "hit", "mixed", "turning", "3d6", "100d6", "d66", "4dF", ["2d4", "8d4", "d20"]:
        for kind in "bars", "lines", "stacked":
            assert_labels_are_clear(press, press.chart(source, measure, kind=kind))


def test_labels_of_random_charts_are_clear(press_for):
    chance = random.Random(4)

    def name(number):
        parts = ("W" * chance.choice([1, 4, 9, 30]) for _ in range(chance.choice([1, 1, 2, 6])))
        return f"{' '.join(parts)}x{number}"

    tables = {}
    for number in range(60):
        series, count = chance.choice([1, 1, 2, 3, 9]), chance.choice([1, 2, 5, 12, 45])
        named, size = chance.random() < 0.5, chance.choice([0, 1, 7, 1000, 10**9])
        low = chance.choice([0, 0, -size])
        tables[f"t{number}"] = {
            "columns": {name("k"): "text"} | {name(i): "number" for i in range(series)},
            "rows": [
                [
                    name(row) if named else str(row**2),
                    *(
                        str(chance.randint(low, size) / chance.choice([1, 8]))
                        for _ in range(series)
                    ),
                ]
                for row in range(count)
            ],
        }
    press = press_for(f"tables: {tables}")
    for source, table in tables.items():
        stackable = not any(cell.startswith("-") for row in table["rows"] for cell in row)
        for kind in ("bars", "lines", "stacked")[: 2 + stackable]:
            measure, height = chance.choice([14, 27, 45]), chance.choice([3, 9])
            assert_labels_are_clear(press, press.chart(source, measure, kind=kind, height=height))


@pytest.mark.parametrize("colours", [("#8a2421", "#c4922e"), ("#000000", "#000000")])
def test_series_differ_in_grey(colours):
    palette = make_palette("#111111", *colours, "#eeeeee", False)
    for count in range(2, 7):
        greys = [lightness(pen.colour) for pen in bar_styles(palette, count)]
        assert min(b - a for a, b in pairwise(greys)) > 0.11
    looks = {(pen.marker, pen.hollow, pen.dashes) for pen in line_styles(palette, 24, marked=True)}
    assert len(looks) == 24
    assert len({pen.dashes for pen in line_styles(palette, 8, marked=False)}) == 8


@pytest.mark.parametrize(
    ("source", "options", "said"),
    [
        ("hti", {}, "did you mean `hit`?"),
        ("2 + 2", {}, "rolls no dice"),
        ("2d6 +", {}, "error"),
        ([], {}, "from 1 to 24 rolls"),
        ("reaction", {}, "no numbers to chart"),
        ("mixed", {"columns": ["average", "any"]}, "cannot share a scale"),
        ("hit", {"kind": "line"}, "did you mean `lines`?"),
        ("hit", {"show": "at-least"}, "does not apply"),
        ("2d6", {"rows": "2-7"}, "does not apply"),
        ("d5000", {}, "room for 1000 results"),
        ('if d2 == 1 then "a" else "b"', {"show": "at-most"}, "needs results that are numbers"),
    ],
)
def test_what_cannot_be_charted_is_reported_at_the_call(press, source, options, said):
    with pytest.raises(BookError) as error:
        press.chart(source, **options)
    assert str(error.value).startswith("content/game/a.md:7:")
    assert said in str(error.value)


def test_lines_run_along_numbers_and_not_from_one_name_to_another(press_for):
    press = press_for(
        "tables: {arms: {columns: {name: text, hurt: number}, rows: [[Knife, 5], [Gaff, 9]]}}\n"
        "derived: {wounds: {rows: {arm: arms}, columns: {armour: 0..4}, "
        "cell: 'arms[arm].hurt - armour'}}"
    )
    assert "Knife. Armour 0: 5; Armour 1: 4" in alt(press.chart("wounds"))
    assert "Knife: 5; Arm Gaff: 9" in alt(press.chart("wounds", transpose=False))


def test_a_theme_colours_and_hatches_bars_without_leaving_them(project, press_for):
    project.write("templates/themes/own.yaml", 'figures: {series: ["#123456"], hatching: lines}')
    figure = press_for(manifest="theme: own").chart("d4")
    hatchings = [
        [tuple(map(float, point.split())) for point in re.split("[ML]", path.get("d"))[1:]]
        for path in figure.findall(".//path[@stroke='#123456']")
        if "Z" not in path.get("d")
    ]
    assert len(hatchings) == 4
    for points, (left, top, right, bottom) in zip(hatchings, bars(figure), strict=True):
        assert len(points) > 40
        assert all(left - 0.1 <= x <= right + 0.1 for x, _ in points)
        assert all(top - 0.1 <= y <= bottom + 0.1 for _, y in points)


def test_neighbouring_bars_are_hatched_in_opposite_directions(press_for):
    figure = press_for(manifest="theme: dungeon").chart({"One": "d2", "Two": "d2"}, kind="bars")
    falls = {}
    for path in figure.findall(".//path[@stroke-width='0.55']"):
        strokes = re.findall(r"M(\S+) (\S+)L\S+ ([^M]+)", path.get("d"))
        left, start, end = map(float, strokes[len(strokes) // 2])
        if len(strokes) > 20:  # Not a swatch in the legend.
            falls[left] = start < end
    assert [falls[left] for left in sorted(falls)] == [False, True, False, True]
