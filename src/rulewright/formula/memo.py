"""Memoises results from one formula to the next.

A formula that reuses a result is charged the steps that the result first cost, once. So whether a
formula is within the limit never depends on what was computed before it.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from operator import attrgetter
from typing import Any, NamedTuple

from rulewright.dice import operations
from rulewright.dice.limits import MAX_WORK, Budget
from rulewright.dice.tail import Amount

FIRST_DEPTH = 4
RECALL_COST = 15
ENTRY_COST = 40
FEW_PARTS = 100
_COST, _PARTS = attrgetter("cost"), attrgetter("parts")

# What a result has used, as bits. Whatever uses the result inherits them.
_INEXACT_VALUE, _INEXACT_MEAN, _DEPTH = 1, 2, 4


class Depth(NamedTuple):
    """How far endless things are being followed."""

    rolls: int = FIRST_DEPTH
    """For explosions, and for the totals that a chain adds up."""
    calls: int | None = None
    """For a loop of mechanics that is no chain. `None` outside such a loop."""


class _Entry:
    """A memoised result. `parts` are the other entries that it used."""

    __slots__ = ("cost", "every_part", "kept", "parts", "used", "value")

    def __init__(self) -> None:
        self.value: Any = None
        self.cost = 0
        """In steps, without the cost of its parts."""
        self.used = 0
        self.kept: Amount | None = None
        self.parts: set[_Entry] = set()
        self.every_part: set[_Entry] | None = None
        """Itself, its parts, theirs and so on, once a later formula has found them to be few."""


class Memo:
    """The memoised results, with the budget and the depth of the formula being run."""

    def __init__(self) -> None:
        self.budget = Budget()
        self.work = 0
        """The steps really taken, for all formulas so far."""
        self.kept: Amount | None = None
        """The share of rolls that `given` has kept so far, or `None` for all. See `branches`."""
        self._depth = Depth()
        self._entries: dict[Hashable, _Entry] = {}
        self._entries_by_depth: dict[Hashable, _Entry] = {}
        self._cleared_at = 0
        self._current = _Entry()
        self._charged: set[_Entry] = set()

    @property
    def depth(self) -> Depth:
        """A result that reads this is worked out again at each depth. Any other is reused."""
        self._current.used |= _DEPTH
        return self._depth

    def at_depth(self, depth: Depth, work: Callable[[], Any]) -> Any:
        """Do some work at a depth of its own, which makes the present depth no matter to it."""
        outer, used, self._depth = self._depth, self._current.used, depth
        try:
            return work()
        finally:
            self._depth = outer
            self._current.used &= used | ~_DEPTH

    def with_calls(self, calls: int | None, work: Callable[[], Any]) -> Any:
        outer, self._depth = self._depth, Depth(self._depth.rolls, calls)
        try:
            return work()
        finally:
            self._depth = outer

    @property
    def exact(self) -> bool:
        """Whether the result being computed has used only exact values so far."""
        return not self._current.used & _INEXACT_VALUE

    def mark_inexact(self) -> None:
        self._current.used |= _INEXACT_VALUE

    def mark_means_inexact(self) -> None:
        """Note that a roll's `closed_mean` is rounded. Its chances may still be exact."""
        self._current.used |= _INEXACT_MEAN

    def note_use_of_mean(self) -> None:
        if self._current.used & _INEXACT_MEAN:
            self.mark_inexact()

    def keep(self, share: Amount | None) -> None:
        if share is not None:
            self.kept = share if self.kept is None else operations.multiply(self.kept, share)

    def run_formula(
        self, allowance: int, work: Callable[..., Any], *arguments: Any
    ) -> tuple[Any, bool]:
        """Run one formula with a fresh budget. Returns its result, and whether that is exact."""
        if self.work - self._cleared_at > MAX_WORK:
            self._entries, self._entries_by_depth, self._cleared_at = {}, {}, self.work
        budget = self.budget
        outer = budget.spent, budget.allowance, self._depth, self._current, self._charged, self.kept
        budget.start(0, allowance)
        self._depth, self._current, self._charged, self.kept = _FIRST, _Entry(), set(), None
        try:
            return work(*arguments), self.exact
        finally:
            self.work += (self._current.cost + budget.spent) // allowance
            budget.start(*outer[:2])
            self._depth, self._current, self._charged, self.kept = outer[2:]

    def cached(self, key: Hashable, work: Callable[..., Any], *arguments: Any) -> Any:
        """`work(*arguments)`, computed once for each `key`."""
        budget, outer = self.budget, self._current
        budget.spent += RECALL_COST
        entry = self._entries.get(key)
        if entry is None and self._entries_by_depth:
            entry = self._entries_by_depth.get((key, self._depth))
        if entry is None:
            entry = self._computed(work, arguments)
            if entry.used & _DEPTH:
                self._entries_by_depth[key, self._depth] = entry
            else:
                self._entries[key] = entry
        else:
            if entry not in self._charged:
                outer.cost -= self._charge(entry)
            outer.parts.add(entry)
            outer.used |= entry.used
        if entry.kept is not None:
            self.keep(entry.kept)
        return entry.value

    def _computed(self, work: Callable[..., Any], arguments: tuple[Any, ...]) -> _Entry:
        budget, outer, kept, before = self.budget, self._current, self.kept, self.budget.spent
        entry = self._current = _Entry()
        self.kept = None
        try:
            budget.spend(ENTRY_COST)
            entry.value = work(*arguments)
            return entry
        finally:
            # Work that was given up, as for an unknown tail, also counts towards its caller.
            entry.kept, self.kept, self._current = self.kept, kept, outer
            entry.cost += budget.spent - before
            outer.cost -= budget.spent - before
            self.work += entry.cost // budget.allowance
            self._charged.add(entry)
            outer.parts.add(entry)
            outer.used |= entry.used

    def _charge(self, entry: _Entry) -> int:
        new = (entry.every_part or self._uncharged_parts(entry)) - self._charged
        self._charged |= new
        self.budget.spend(cost := sum(map(_COST, new)))
        return cost

    def _uncharged_parts(self, entry: _Entry) -> set[_Entry]:
        """The entry and its parts. If those are many, some that are charged are left out."""
        found, latest, is_whole = {entry}, {entry}, True
        while latest:
            latest = set().union(*map(_PARTS, latest)) - found
            if len(found) + len(latest) > FEW_PARTS:
                # Whatever was charged before, so were its parts.
                is_whole, latest = False, latest - self._charged
            found |= latest
        if is_whole:
            entry.every_part = found
        return found


_FIRST = Depth()
