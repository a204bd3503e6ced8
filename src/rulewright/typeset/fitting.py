"""The task of making a section fill exactly so many pages.

It chooses among numbers of columns, whether tables fold, and one scale of density, along which
type, leading, rows and pictures all grow together.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import inf
from typing import TYPE_CHECKING

from rulewright.sources.cache import key_of
from rulewright.typeset.density import Density, Folds, PageQuota
from rulewright.typeset.parts import Part, Typeset

if TYPE_CHECKING:
    from rulewright.typeset.galley.layout import FlowLayout
    from rulewright.typeset.makeup.exact import Pagination

SMALLEST_TYPE = 8.0
STEPS = 8
"""From the usual density to the tightest, and to the loosest."""
MOST_TRIALS = 5
GOOD_ENOUGH = 250
OTHER_COLUMNS, OTHER_FOLDS, FURTHEST_STEP = 120, 15, 50
"""The badness of each departure from the book's usual look."""


@dataclass(frozen=True)
class TypeRange:
    smallest: float
    usual: float
    largest: float

    @classmethod
    def around(cls, usual: float, smallest: float | None, largest: float | None) -> TypeRange:
        """A narrow range, unless the author has set its ends."""
        smallest = smallest or min(usual, max(SMALLEST_TYPE, round(0.88 * usual, 1)))
        largest = max(smallest, largest or round(1.08 * usual, 1))
        return cls(smallest, min(largest, max(smallest, usual)), largest)

    def reduced(self, share: float) -> TypeRange:
        return replace(self, smallest=round(share * self.smallest, 2))

    def density(self, step: int, folds: Folds) -> Density:
        """`step` is 0 for the usual density, and negative for tighter ones."""

        def between(tightest: float, usual: float, loosest: float) -> float:
            return usual + abs(step) / STEPS * ((tightest if step < 0 else loosest) - usual)

        return Density(
            round(between(self.smallest, self.usual, self.largest), 2),
            min(self.smallest, SMALLEST_TYPE),
            leading=round(between(0.9, 1.0, 1.08), 3),
            row_padding=between(0.06, 0.16, 0.32) if step else None,
            # Pictures give way sooner than type does.
            art_height=round(0.78 * 0.84 ** max(0, -step), 3),
            folds=folds,
        )

    def room_at(self, step: int) -> float:
        """Roughly: the room that a text takes there, against the usual density."""
        density = self.density(step, "none")
        return float(((density.type_size or 0) / self.usual) ** 1.6 * density.leading)


@dataclass(frozen=True)
class _Trial:
    layout: FlowLayout
    attempt: Pagination
    badness: float


@dataclass(frozen=True)
class FitSection:
    """If it does not fit, the `badness` among its result's facts is `None`."""

    parts: tuple[Part, ...]
    columns: tuple[int, ...]
    """Each part is the same text, in one of these numbers of columns. The usual one is first."""
    quota: PageQuota
    sizes: TypeRange
    starts_on_verso: bool = False
    usual_extent: float | None = None
    """If it is known how many pages it takes at the usual density."""
    reduction: float = 1.0
    """If it does not fit in the smallest type, the type may go down to this share of that."""

    @property
    def part(self) -> Part:
        return self.parts[0]

    def key(self) -> str:
        settings = self.quota, self.sizes, self.starts_on_verso, self.usual_extent, self.reduction
        return key_of("fit section", *(part.key() for part in self.parts), repr(settings))

    def run(self) -> Typeset:
        best = self._best()
        if best.badness == inf and self.reduction < 1:
            # The last share has some to spare, since not every length shrinks with the type.
            shares = (1 + self.reduction) / 2, self.reduction, 0.96 * self.reduction
            smaller = (replace(self, sizes=self.sizes.reduced(share))._best() for share in shares)
            best = next((trial for trial in smaller if trial.badness < inf), best)
        return best.layout.write()

    def _best(self) -> _Trial:
        trials: list[_Trial] = []
        for trial in self._best_of_each_kind():
            trials.append(trial)
            if trial.badness <= GOOD_ENOUGH:
                break
        return min(trials, key=_rank)

    def _best_of_each_kind(self) -> Iterator[_Trial]:
        is_too_long = False
        for index, part in enumerate(self.parts):
            cost, known = (OTHER_COLUMNS, None) if index else (0, self.usual_extent)
            if index and is_too_long and self.columns[index] < self.columns[0]:
                continue
            yield (best := min(self._search(part, "in column", cost, known), key=_rank))
            is_too_long |= best.badness == inf and best.attempt.extent > 1.15 * self.quota.count
            for folds in best.layout.galley.other_folds:
                if folds == "across" or best.attempt.extent < self.quota.count:
                    yield min(self._search(part, folds, cost + OTHER_FOLDS, known), key=_rank)

    def _search(
        self, part: Part, folds: Folds, cost: float, usual_extent: float | None
    ) -> Iterator[_Trial]:
        """Towards the step nearest the usual one at which it fits, and leaves no page too empty."""
        from rulewright.typeset.galley.layout import FlowLayout, set_flow_of
        from rulewright.typeset.makeup.exact import fill_exactly

        low, high = -STEPS, STEPS
        step = 0 if usual_extent is None else self._steps_from(usual_extent, 0)
        for _ in range(MOST_TRIALS):
            step = min(high, max(low, step))
            galley = set_flow_of(replace(part, density=self.sizes.density(step, folds)))
            attempt = fill_exactly(galley.flow, self.quota, self.starts_on_verso)
            badness = cost + attempt.badness + FURTHEST_STEP * (step / STEPS) ** 2
            yield _Trial(FlowLayout(galley, attempt.pages, attempt.facts), attempt, badness)
            has_slack = step < 0 and attempt.badness < inf
            change = self._steps_from(attempt.used if has_slack else attempt.extent, step)
            if attempt.badness <= GOOD_ENOUGH and (step >= 0 or change < 2):
                return
            if attempt.badness == inf or change <= 0:
                high, change = step - 1, min(change, -1)
            else:
                low = step + 1
            if low > high:
                return
            # An estimate that has proved wrong on both sides gives way to halving.
            is_bracketed = low > -STEPS and high < STEPS
            step = (low + high) // 2 if is_bracketed else step + change

    def _steps_from(self, extent: float, step: int) -> int:
        """How many steps on from `step` are likely to fit these pages, and to fill them enough."""
        fullest = self.quota.count - 0.03
        emptiest = self.quota.count - min(0.7 * self.quota.count * self.quota.allowed_hole, 0.6)
        at_usual, room_at = extent / self.sizes.room_at(step), self.sizes.room_at
        if at_usual > fullest:
            steps = (n for n in range(0, -STEPS, -1) if at_usual * room_at(n) <= fullest)
            return next(steps, -STEPS) - step
        return next((n for n in range(STEPS) if at_usual * room_at(n) >= emptiest), STEPS) - step


def _rank(trial: _Trial) -> tuple[float, float]:
    """Of those that do not fit, the shortest says how much to cut."""
    return trial.badness, trial.attempt.extent
