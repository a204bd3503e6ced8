"""Which definitions a printed table depends on, more exactly than its version tells.

A version counts every word of a definition, even in a note. That costs a build little, but on the
bench more than half of the work would go on tables that cannot have moved.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache

from rulewright.formula.syntax import mentions
from rulewright.rules.calculator import PLACEHOLDER
from rulewright.rules.rules import Rules
from rulewright.rules.spec import scalars
from rulewright.rules.versions import names_in

_Use = tuple[str, bool]
"""A name, and whether its table is printed. If not, it is only used in a formula."""


class Dependencies:
    """An edit can add a dependency only to a definition that it changes, so one graph serves."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._declared = rules, rules.declared
        self._names = frozenset(rules.declared.contents)
        self.of_table = cache(self._of_table)

    def changed_in(self, new: Rules) -> set[str]:
        """The definitions that differ there."""
        old, contents = self._rules, new.declared.contents
        edited = {
            name for name, text in old.declared.contents.items() if contents.get(name) != text
        }
        return edited | {name for name, _ in _options(old).items() ^ _options(new).items()}

    def _of_table(self, name: str) -> set[str]:
        uses = [(name, True)]
        seen = set(uses)
        for use in uses:
            uses += (found := set(self._uses_in(*use)) - seen)
            seen |= found
        return {name for name, _ in seen}

    def _uses_in(self, name: str, is_printed: bool) -> Iterator[_Use]:
        declared = self._declared
        formulas = [declared.mechanics[name].body] if name in declared.mechanics else []
        if table := declared.tables.get(name):
            formulas += (cell.formula for cell in table.formula_cells())
            yield from self._named_in([table.spec.roll or ""])
            if is_printed:
                yield from self._quoted_in(table.spec)
                yield from self._quoted_in(table.spec.matrix or ())
        yield from ((used, False) for formula in formulas for used in mentions(formula))
        if is_printed and name in declared.derived:
            spec = declared.derived[name][1]
            yield from self._quoted_in(spec)
            yield from self._named_in(scalars([spec.rows, spec.columns, spec.cell, spec.let]))
            # An axis prints the keys and headings of the table that it names.
            for text in scalars([spec.rows, spec.columns]):
                yield text.partition(".")[0].strip(), True

    def _named_in(self, texts: Iterable[str], is_printed: bool = False) -> Iterator[_Use]:
        return ((name, is_printed) for text in texts for name in names_in(text, self._names))

    def _quoted_in(self, fields: Iterable[tuple[str, object]]) -> Iterator[_Use]:
        for text in scalars(list(fields)):
            for found in PLACEHOLDER.finditer(text):
                yield from self._named_in([found[0]], is_printed="cell" in found[0])


def _options(rules: Rules) -> dict[str, str]:
    return {name: option.text for name, option in rules.option_specs.items()}
