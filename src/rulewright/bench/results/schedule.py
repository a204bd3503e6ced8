"""Works out cards, the cheapest first, and sets the slow ones aside for another process."""

from __future__ import annotations

import time
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field

from rulewright.bench.results.cards import Outcome, ResultCard, Subject
from rulewright.diagnostics import BookError
from rulewright.figures.figures import FigureMaker
from rulewright.rules.rules import Rules
from rulewright.typeset.pool.limits import alarm

ANSWER_SECONDS = 0.06
"""After this much work, the cards that are ready are sent."""
SLOW_SECONDS = 0.15
"""Of processor time. Work that takes longer is stopped, and left to the other process."""
UNKNOWN_COST = 0.02
MOST_CARDS = 2000


class _TooSlow(BaseException):
    """Not an `Exception`, so that nothing on the way catches it."""


def _stop(*_signal: object) -> None:
    raise _TooSlow


@dataclass
class CardBatch:
    cards: dict[str, ResultCard] = field(default_factory=dict)
    """By their subjects' ids."""
    left: list[Subject] = field(default_factory=list)
    """Those that there was no time for."""
    slow: list[Subject] = field(default_factory=list)


class Scheduler:
    """Keeps what it learns about one baseline: its results, and what each subject costs."""

    def __init__(self, old: Rules, figures: FigureMaker) -> None:
        self._old, self._figures = old, figures
        self._old_outcomes: dict[str, Outcome] = {}
        self._cards: dict[tuple[str, str], ResultCard] = {}
        self._costs: dict[str, float] = {}
        self._slow: set[tuple[str, str | None]] = set()
        """A subject with the version that was slow, or with `None` if the baseline's was."""

    def quick_cards(self, subjects: Sequence[Subject], new: Rules, is_first: bool) -> CardBatch:
        """Only a change's first answer may come with no card, rather than late."""
        batch, deadline = CardBatch(), time.process_time() + ANSWER_SECONDS
        for subject in sorted(subjects, key=self._cost):
            name, _ = key = repr(subject), subject.version(new)
            is_late = time.process_time() + self._cost(subject) > deadline
            if key in self._cards:
                batch.cards[subject.id] = self._cards[key]
            elif self._slow & {key, (name, None)}:
                batch.slow.append(subject)
            elif is_late and (batch.cards or is_first):
                batch.left.append(subject)
            else:
                self._try_quickly(subject, new, batch)
        return batch

    def _cost(self, subject: Subject) -> float:
        """Formulas come first, since somebody may be typing one."""
        return 0 if subject.id == "formulas" else self._costs.get(repr(subject), UNKNOWN_COST)

    def _try_quickly(self, subject: Subject, new: Rules, batch: CardBatch) -> None:
        name, started = repr(subject), time.process_time()
        try:
            batch.cards[subject.id] = self.card(subject, new, SLOW_SECONDS)
        except _TooSlow:
            self._old.reset_engine()
            new.reset_engine()
            self._slow.add((name, subject.version(new) if name in self._old_outcomes else None))
            batch.slow.append(subject)
        self._costs[name] = time.process_time() - started

    def card(self, subject: Subject, new: Rules, seconds: float = 0) -> ResultCard:
        """With `seconds`, the old and the new rules may each take that long."""
        name, version = key = repr(subject), subject.version(new)
        if key not in self._cards:
            if len(self._cards) > MOST_CARDS:
                self._cards.clear()
                self._old_outcomes.clear()
            if name not in self._old_outcomes:
                self._old_outcomes[name] = _outcome(subject, self._old, seconds)
            old = self._old_outcomes[name]
            is_same = version == subject.version(self._old)
            outcome = old if is_same else _outcome(subject, new, seconds)
            self._cards[key] = subject.card(self._figures, old, outcome)
        return self._cards[key]


def _outcome(subject: Subject, rules: Rules, seconds: float) -> Outcome:
    try:
        with alarm(seconds, _stop) if seconds else nullcontext():
            return Outcome(rules, subject.work_out(rules))
    except BookError as error:
        return Outcome(rules, error)
