"""The bench's results: a card for each table that moved, and for each claim that broke."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Protocol

from markupsafe import Markup

from rulewright.diagnostics import BookError
from rulewright.diff.display.tables import table_chart, table_view
from rulewright.diff.rules.difference import compare_table
from rulewright.diff.rules.tables import TableChange
from rulewright.figures.chart_data import MAX_VALUE
from rulewright.figures.figures import FigureMaker
from rulewright.project.figure_options import TableOptions
from rulewright.rules.cell_words import one_line, words
from rulewright.rules.claims import Claim
from rulewright.rules.names import default_label
from rulewright.rules.rules import Rules
from rulewright.rules.spec import ClaimSpec, scalars

FAULTS, CHANCES, NUMBERS, OTHERS = range(4)
"""The groups in which cards are listed."""


@dataclass(frozen=True)
class ResultCard:
    html: str = ""
    """Empty if there is nothing to show."""
    rank: tuple[int, float] = (OTHERS, 0)
    """Its group, and its swing as a negative number."""
    summary: str = ""
    """Its line in the list of the largest swings."""


class Subject(Protocol):
    """Something that the bench works out under the old rules and the new, and then shows."""

    @property
    def id(self) -> str: ...

    @property
    def title(self) -> str: ...

    def version(self, rules: Rules) -> str:
        """Changes whenever its result could."""

    def work_out(self, rules: Rules) -> object:
        """All of the slow work. It may raise `BookError`, and it may be interrupted."""

    def card(self, figures: FigureMaker, old: Outcome, new: Outcome) -> ResultCard:
        """`old` is `new` if nothing that it depends on has changed."""


@dataclass(frozen=True)
class Outcome:
    rules: Rules
    result: object
    """What `Subject.work_out` returned or raised."""


def _render(figures: FigureMaker, name: str, **values: object) -> Markup:
    return figures.context.templates.render(f"bench/{name}.html", **values)


def _fault_card(figures: FigureMaker, title: str, error: BookError) -> ResultCard:
    return ResultCard(
        _render(figures, "fault", title=title, faults=error.diagnostics[:3]), (FAULTS, 0)
    )


@dataclass(frozen=True)
class TableSubject:
    name: str

    @property
    def id(self) -> str:
        return f"table-{self.name}"

    @property
    def title(self) -> str:
        return default_label(self.name)

    def version(self, rules: Rules) -> str:
        return rules.version(self.name)

    def work_out(self, rules: Rules) -> object:
        return rules.grid(self.name)

    def card(self, figures: FigureMaker, old: Outcome, new: Outcome) -> ResultCard:
        if isinstance(new.result, BookError):
            return _fault_card(figures, self.title, new.result)
        if old is new or isinstance(old.result, BookError):
            return ResultCard(
                _render(
                    figures,
                    "table",
                    whole=self._whole(figures, new.rules),
                    table=None,
                    chart="",
                    edits=(),
                )
            )
        change = compare_table(old.rules, new.rules, self.name)
        return (
            self._moved(figures, change, new.rules)
            if change.cells or change.edits
            else ResultCard()
        )

    def _whole(self, figures: FigureMaker, rules: Rules) -> Markup:
        context = figures.context
        if rules is not context.book.rules:
            figures = replace(
                figures, context=replace(context, book=replace(context.book, rules=rules))
            )
        with suppress(BookError):
            if any(column.is_chance for column in rules.grid(self.name).columns):
                return figures.table(self.name, TableOptions(shade=True)).html
        return figures.table(self.name, TableOptions()).html

    def _moved(self, figures: FigureMaker, change: TableChange, rules: Rules) -> ResultCard:
        largest, chart = change.largest, Markup()
        with suppress(BookError):
            chart = table_chart(figures, change)
        html = _render(
            figures,
            "table",
            table=table_view(change) if change.cells else None,
            whole="" if change.cells else self._whole(figures, rules),
            chart=chart,
            edits=change.edits,
        )
        if largest is None:
            return ResultCard(html)
        summary = _render(figures, "swing", id=self.id, title=change.title, cell=largest)
        swing = float(min(largest.swing, Fraction(MAX_VALUE)))
        return ResultCard(html, (CHANCES if largest.is_chance else NUMBERS, -swing), summary)


@dataclass(frozen=True)
class ClaimSubject:
    index: int
    spec: ClaimSpec

    @property
    def id(self) -> str:
        return f"claim-{self.index}"

    @property
    def title(self) -> str:
        return f"Claim: {one_line(self.spec.formula)}"

    def _spec_in(self, rules: Rules) -> ClaimSpec:
        """An alias can carry a new value into the claim itself."""
        return rules.declared.claims[self.index]

    def version(self, rules: Rules) -> str:
        texts = " ".join(scalars(list(dict(self._spec_in(rules)).values())))
        return rules.versions.of([texts]) + texts

    def work_out(self, rules: Rules) -> object:
        return rules.judge_claim(self._spec_in(rules))

    def card(self, figures: FigureMaker, old: Outcome, new: Outcome) -> ResultCard:
        if isinstance(claim := new.result, BookError):
            return _fault_card(figures, self.title, claim)
        assert isinstance(claim, Claim)
        was = old.result if isinstance(old.result, Claim) and old is not new else None
        if not claim.fault and not (was and was.fault):
            return ResultCard()
        html = _render(figures, "claim", claim=claim, was=was, says=words(claim.says))
        return ResultCard(html, (FAULTS, -bool(claim.fault)))
