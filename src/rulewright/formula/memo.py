"""Memoises results from one formula to the next.

A formula that reuses a result is charged the steps that the result first cost, once. So whether a
formula is within the limit never depends on what was computed before it.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any

from rulewright.dice.limits import MAX_WORK, Budget

FIRST_DEPTH = 4
RECALL_COST = 15
ENTRY_COST = 40


class _Entry:
    """A memoised result. `parts` are the other entries that it used."""

    __slots__ = ("cost", "exact", "parts", "value")

    def __init__(self) -> None:
        self.value: Any = None
        self.cost = 0
        """In steps, without the cost of its parts."""
        self.exact = True
        self.parts: set[_Entry] = set()


class Memo:
    """The memoised results, with the budget and explosion depth of the formula being run."""

    def __init__(self) -> None:
        self.budget = Budget()
        self.depth = FIRST_DEPTH
        """How far explosions are being followed."""
        self.work = 0
        """The steps really taken, for all formulas so far."""
        self._entries: dict[Hashable, _Entry] = {}
        self._cleared_at = 0
        self._current = _Entry()
        self._charged: set[_Entry] = set()

    @property
    def exact(self) -> bool:
        """Whether the result being computed has used only exact values so far."""
        return self._current.exact

    def mark_inexact(self) -> None:
        self._current.exact = False

    def run_formula(self, work: Callable[..., Any], *arguments: Any) -> tuple[Any, bool]:
        """Run one formula with a fresh budget. Returns its result, and whether that is exact."""
        if self.work - self._cleared_at > MAX_WORK:
            self._entries, self._cleared_at = {}, self.work
        outer = self.budget.spent, self.depth, self._current, self._charged
        self.budget.spent, self.depth = 0, FIRST_DEPTH
        self._current, self._charged = _Entry(), set()
        try:
            return work(*arguments), self._current.exact
        finally:
            self.work += self._current.cost + self.budget.spent
            self.budget.spent, self.depth, self._current, self._charged = outer

    def cached(self, key: Hashable, work: Callable[..., Any], *arguments: Any) -> Any:
        """`work(*arguments)`, computed once for each `key` and explosion depth."""
        budget, outer, key = self.budget, self._current, (key, self.depth)
        budget.spend(RECALL_COST)
        before = budget.spent
        entry = self._entries.get(key)
        if entry is None:
            entry = self._current = _Entry()
            try:
                budget.spend(ENTRY_COST)
                entry.value = work(*arguments)
            finally:
                self._current = outer
            entry.cost += budget.spent - before
            self.work += entry.cost
            self._entries[key] = entry
            self._charged.add(entry)
        elif entry not in self._charged:
            self._charge(entry)
        outer.cost -= budget.spent - before
        outer.parts.add(entry)
        outer.exact &= entry.exact
        return entry.value

    def _charge(self, entry: _Entry) -> None:
        charged, cost, pending = self._charged, 0, [entry]
        charged.add(entry)
        for part in pending:
            cost += part.cost
            if part.parts and (new := part.parts - charged):
                charged |= new
                pending += new
        self.budget.spend(cost)
