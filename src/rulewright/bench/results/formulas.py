"""The formula box: each formula's figures, and one chart of all that roll dice."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import cast

from markupsafe import Markup

from rulewright.bench.results.cards import Outcome, ResultCard
from rulewright.diagnostics import BookError, Diagnostic
from rulewright.dice.distribution import Distribution
from rulewright.figures.chart_data import ChartData
from rulewright.figures.figures import FigureMaker
from rulewright.figures.roll_charts import from_results
from rulewright.formula.definitions import Result
from rulewright.formula.odds import Odds
from rulewright.project.figure_options import ChartOptions
from rulewright.rules.rules import Rules

CHART_WIDTH = 46.0
"""In em."""
MOST_BARS = 72
LONGEST_LABEL = 32


@dataclass(frozen=True)
class _Answer:
    """What one formula comes to, as it prints."""

    value: str = ""
    """If it rolls no dice."""
    mean: str = ""
    stdev: str = ""
    roll: Result | None = None
    faults: Sequence[Diagnostic] = ()


@dataclass(frozen=True)
class FormulaSubject:
    formulas: tuple[str, ...]
    show: str
    """`exactly`, `at-least` or `at-most`."""
    id = "formulas"
    title = "Formulas"

    def version(self, rules: Rules) -> str:
        return rules.versions.of(self.formulas)

    def work_out(self, rules: Rules) -> object:
        return {formula: _answer(formula, rules) for formula in self.formulas}

    def card(self, figures: FigureMaker, old: Outcome, new: Outcome) -> ResultCard:
        before, after = (cast(dict[str, _Answer], each.result) for each in (old, new))
        rolls = dict(_labelled_rolls(before, after, figures.context.labels["before"].lower()))
        chart, data = Markup(), None
        faults = [fault for answer in after.values() for fault in answer.faults]
        try:
            if rolls:
                data = from_results(
                    rolls, self.show, figures.context.labels, new.rules.decimal_mark
                )
                chart = _chart(figures, data)
        except BookError as error:
            faults += error.diagnostics
        rows = [(text, before[text], after[text]) for text in after if not after[text].faults]
        render = figures.context.templates.render
        return ResultCard(
            render(
                "bench/formulas.html", title="", rows=rows, faults=faults, chart=chart, data=data
            )
        )


def _answer(formula: str, rules: Rules) -> _Answer:
    calculator = rules.calculator
    try:
        odds = Odds.of(calculator.parse(formula)[0], rules.engine)
        if not isinstance(odds.result.value, Distribution):
            is_chance = calculator.default_format(formula) == "percent"
            cell = calculator.cell(odds.result, "percent 2" if is_chance else "number")
            return _Answer("0%" if is_chance and cell.value == Fraction(0) else cell.text)
        mean, stdev = (
            "" if number is None else calculator.text(number, "decimal 2", odds.result.exact)
            for number in (odds.mean, odds.stdev)
        )
        return _Answer("", mean, stdev, odds.result)
    except BookError as error:
        return _Answer(faults=error.diagnostics)


def _labelled_rolls(
    before: Mapping[str, _Answer], after: Mapping[str, _Answer], word_for_before: str
) -> Iterator[tuple[str, Result]]:
    """Each roll, followed by what it was if that differs."""
    for number, (formula, answer) in enumerate(after.items(), 1):
        label = (
            formula if len(formula) <= LONGEST_LABEL else f"{formula[:LONGEST_LABEL]}… ({number})"
        )
        if answer.roll:
            yield label, answer.roll
            if (old := before[formula].roll) and _chances(old) != _chances(answer.roll):
                yield f"{label}, {word_for_before}", old


def _chances(roll: Result) -> list[object]:
    assert isinstance(roll.value, Distribution)
    return list(roll.value.items())


def _chart(figures: FigureMaker, data: ChartData) -> Markup:
    count = len(data.series)
    has_room = count <= 3 and count * len(data.categories) <= MOST_BARS
    options = ChartOptions(kind="bars" if has_room else None, height=11)
    return figures.plot(data, options, measure=CHART_WIDTH).html
