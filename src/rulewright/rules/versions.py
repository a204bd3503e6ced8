"""Hashes that tell whether a table or a formula could have changed, without computing it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from rulewright.diagnostics import Text
from rulewright.formula.syntax import mentions
from rulewright.rules.calculator import PLACEHOLDER
from rulewright.rules.declarations import Declarations
from rulewright.rules.options import Option
from rulewright.rules.spec import scalars
from rulewright.sources.cache import key_of
from rulewright.sources.yaml_text import Node

CLAIMS = "all claims"
"""The claims together count as one definition, under this name."""
_WORDING = ("label", "text", "group", "format")
"""The keys of an axis or a column that hold no formula outside `{{ }}`."""


def content_of(node: Node) -> str:
    """A YAML node as one string, without its comments, layout or line numbers."""
    if isinstance(node, Text):
        return f"{len(node)}:{node};"
    if isinstance(node, dict):
        return "{" + ",".join(content_of(k) + content_of(v) for k, v in node.items()) + "}"
    return "[" + ",".join(map(content_of, node)) + "]"


class _Use(NamedTuple):
    name: str
    is_printed: bool = False
    """If not, a formula only reads the definition, so what its notes quote does not matter."""


class Versions:
    """Hashes a table or a formula together with every definition that it depends on.

    Where a formula has not been parsed, it depends on each definition whose name appears in it,
    ignoring case and punctuation. That may find too many dependencies, but never too few.
    """

    def __init__(
        self, declared: Declarations, options: Mapping[str, Option], decimal_mark: str
    ) -> None:
        self._declared, self._decimal_mark = declared, decimal_mark
        self.wording = ""
        """In a translation, a hash of its words."""
        values = {name: f"{declared.contents.get(name)}={o.text}" for name, o in options.items()}
        self._contents = dict.fromkeys(declared.broken, "") | declared.contents | values
        self._names = frozenset(self._contents)
        self._direct_uses = cache(lambda use: frozenset(self._find_uses(*use)))
        self.of_table = cache(lambda name: self.of(tables=[name]))

    def of(self, texts: Iterable[str] = (), tables: Iterable[str] = ()) -> str:
        """The version of some formulas or names, and of some tables as they print."""
        text = " ".join(texts)
        pending = {*self._named_in(text, is_printed=True), *(_Use(name, True) for name in tables)}
        used: set[_Use] = set()
        while pending:
            used.add(use := pending.pop())
            pending |= self._direct_uses(use) - used
        contents = {name: self._contents[name] for name, _ in used if name in self._contents}
        headings = set().union(*(_names_in(t, self._headings) for t in (text, *contents.values())))
        definitions = (f"{name}={content}" for name, content in sorted(contents.items()))
        return key_of(self._decimal_mark, self.wording, *definitions, *sorted(headings))

    @cached_property
    def _headings(self) -> frozenset[str]:
        """`pool.column` is valid if any table has that column, even one that is never named."""
        columns = (column for table in self._declared.tables.values() for column in table.columns)
        return frozenset(text for c in columns for text in (c.name, c.label, c.full_label))

    def axis_tables(self, name: str) -> list[str]:
        """The typed tables whose keys or headings a derived table prints."""
        _, spec = self._declared.derived.get(name, (None, None))
        named = (text.partition(".")[0] for text in scalars(spec and [spec.rows, spec.columns]))
        return [other for other in named if other in self._declared.tables]

    def _find_uses(self, name: str, is_printed: bool) -> Iterator[_Use]:
        declared, content = self._declared, self._contents.get(name, "")
        if name == CLAIMS or name in declared.broken or name in declared.broken_derived:
            yield from self._named_in(content, is_printed=True)
        formulas = [declared.mechanics[name].body] if name in declared.mechanics else []
        if table := declared.tables.get(name):
            formulas += (cell.formula for cell in table.formula_cells())
            yield from self._named_in(table.spec.roll or "")
        yield from (_Use(used) for formula in formulas for used in mentions(formula))
        if not is_printed:
            return
        for tag in PLACEHOLDER.finditer(content):
            yield from self._named_in(tag[0], is_printed="cell" in tag[0])
        if name in declared.derived:
            spec = declared.derived[name][1]
            axes = *_formulas_in(spec.rows), *_formulas_in(spec.columns)
            yield from self._named_in(" ".join(scalars([axes, spec.cell, spec.let])))
            yield from (_Use(other, True) for other in self.axis_tables(name))

    def _named_in(self, text: str, is_printed: bool = False) -> Iterator[_Use]:
        return (_Use(name, is_printed) for name in _names_in(text, self._names))


def _formulas_in(entries: object) -> Iterator[object]:
    """A derived table's axes or columns, without their wording."""
    for name, entry in entries.items() if isinstance(entries, dict) else ():
        yield name
        for key, value in entry.items() if isinstance(entry, dict) else [("values", entry)]:
            if key not in _WORDING:
                yield from _formulas_in(value) if key == "over" else [value]


# When the rules are loaded again after an edit, nearly every definition is the same.
@lru_cache(maxsize=2048)
def _names_in(text: str, names: frozenset[str]) -> frozenset[str]:
    words = _words(text)
    return frozenset(name for name, spelt in _spellings(names) if spelt in words)


@lru_cache(maxsize=8)
def _spellings(names: frozenset[str]) -> list[tuple[str, str]]:
    return [(name, _words(name).lstrip()) for name in names]


def _words(text: str) -> str:
    """Each word in lower case, and a space after it, so that `hit` is not found in `hits`.

    A name's start is not marked, since a formula may run it into a number or a keyword.
    """
    return re.sub(r"[\W_]+", " ", f"{text} ".casefold())
