"""What runs in the bench's own processes, each of which keeps the book that it last loaded."""

from __future__ import annotations

import gc
from collections.abc import Mapping
from dataclasses import asdict
from functools import cached_property, lru_cache
from typing import Annotated, Any, Literal

from markupsafe import Markup
from msgspec import Meta, Struct

from rulewright.bench.editing.writing import FileChange, changed_meanwhile
from rulewright.bench.results.cards import ClaimSubject, Subject, TableSubject
from rulewright.bench.results.formulas import FormulaSubject
from rulewright.bench.results.look import figure_maker_for, theme_files
from rulewright.bench.results.schedule import CardBatch, Scheduler
from rulewright.bench.trial import Baseline, Trial
from rulewright.project.locate import Location
from rulewright.typeset.pool.limits import limit_memory

MOST_FORMULAS = 12
OBJECTS_BETWEEN_COLLECTIONS = 1_000_000
"""With Python's own threshold, a collection would often double the wait for an answer."""


class BenchRequest(Struct, frozen=True):
    """What the page sends."""

    book: str
    variant: str
    versions: dict[str, str]
    """The digest of each file when the page was made."""
    values: dict[str, str] = {}
    """The new text of some fields, by their ids."""
    formulas: Annotated[tuple[str, ...], Meta(max_length=MOST_FORMULAS)] = ()
    show: Literal["exactly", "at-least", "at-most"] = "exactly"
    wanted: frozenset[str] | None = None
    """The ids of the cards that are still wanted. At first, all are."""


class Workspace:
    """One book in one variant, for as long as its files stay the same."""

    def __init__(self, location: Location, variant: str) -> None:
        self.baseline = Baseline(location, variant or None)
        self.figures = figure_maker_for(self.baseline.book)
        self.scheduler = Scheduler(self.baseline.book.rules, self.figures)
        self._last_trial: tuple[Mapping[str, str], Trial, list[Subject]] | None = None

    @cached_property
    def theme(self) -> tuple[str, dict[str, bytes]]:
        return theme_files(self.figures)

    def trial(self, values: Mapping[str, str]) -> tuple[Trial, list[Subject]]:
        """With the tables and claims that depend on those values."""
        if self._last_trial is None or self._last_trial[0] != values:
            trial = Trial(self.baseline, values)
            self._last_trial = values, trial, [] if trial.problems else self._depending_on(trial)
        return self._last_trial[1:]

    def _depending_on(self, trial: Trial) -> list[Subject]:
        """With no value changed, that is every claim and derived table."""
        old, new = self.baseline.book.rules, trial.rules
        claims = [ClaimSubject(*each) for each in enumerate(old.declared.claims)]
        if not trial.values:
            return [*claims, *map(TableSubject, old.declared.derived)]
        subjects: list[Subject] = [*claims, *map(TableSubject, old.grid_ids)]
        return [subject for subject in subjects if subject.version(old) != subject.version(new)]

    def render(self, name: str, **values: object) -> Markup:
        return self.figures.context.templates.render(f"bench/{name}.html", **values)


@lru_cache(maxsize=4)
def _loaded(location: Location, variant: str) -> Workspace:
    return Workspace(location, variant)


def workspace_for(location: Location, variant: str) -> Workspace:
    files = _loaded(location, variant).baseline.files
    if not files.still_true(files.observed):
        _loaded.cache_clear()
    return _loaded(location, variant)


def bench_page(location: Location, variant: str, **values: object) -> tuple[str, dict[str, bytes]]:
    """The page, and the files that it needs."""
    workspace = workspace_for(location, variant)
    (css, assets), baseline = workspace.theme, workspace.baseline
    sheet = f"assets/{location.output_name(variant)}.css"
    paths = {field.path for same in baseline.fields.values() for field in same}
    html = workspace.render(
        "page",
        book=baseline.book,
        baseline=baseline,
        controls=baseline.controls,
        grids=baseline.grids.values(),
        shared={id for id, same in baseline.fields.items() if same[1:]},
        refusals={path: baseline.refusal(path) for path in paths},
        sheet=sheet,
        **values,
    )
    return str(html), {**assets, sheet: css.encode()}


def prepare_process() -> None:
    limit_memory()
    gc.freeze()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)


def changed_files(location: Location, question: BenchRequest) -> list[str]:
    """The page asks this while nothing is being typed, which is the time to collect garbage."""
    if gc.get_count()[0] > OBJECTS_BETWEEN_COLLECTIONS // 10:
        gc.collect()
    return workspace_for(location, question.variant).baseline.changed_since(question.versions)


def answer(location: Location, question: BenchRequest, is_patient: bool) -> dict[str, Any]:
    """Unless it is patient, it returns soon, and lists the cards that are left."""
    workspace = workspace_for(location, question.variant)
    if changed := workspace.baseline.changed_since(question.versions):
        return {"changed": changed}
    trial, subjects = workspace.trial(question.values)
    if question.formulas and not trial.problems:
        subjects = [FormulaSubject(question.formulas, question.show), *subjects]
    wanted = [s for s in subjects if question.wanted is None or s.id in question.wanted]
    if is_patient:
        batch = CardBatch({s.id: workspace.scheduler.card(s, trial.rules) for s in wanted})
    else:
        batch = workspace.scheduler.quick_cards(wanted, trial.rules, question.wanted is None)
    refusals = trial.refusals()
    return {
        "cards": {id: asdict(card) for id, card in batch.cards.items()},
        "order": [subject.id for subject in subjects],
        "left": [subject.id for subject in batch.left],
        "slow": {subject.id: subject.title for subject in batch.slow},
        "tried": workspace.render("tried", trial=trial, refusals=refusals),
        "invalid": [value.field.id for value in trial.values if trial.is_blamed(value)],
        "has_problems": bool(trial.problems),
        "can_keep": bool(trial.values and not trial.problems and not refusals),
    }


def changes_to_keep(location: Location, question: BenchRequest) -> list[FileChange]:
    workspace = workspace_for(location, question.variant)
    if changed := workspace.baseline.changed_since(question.versions):
        raise changed_meanwhile(changed)
    return workspace.trial(question.values)[0].file_changes()
