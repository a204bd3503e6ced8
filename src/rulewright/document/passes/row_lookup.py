"""Finds the row of a table that a reference names."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from rulewright.diagnostics import BookError, did_you_mean, fault
from rulewright.document.documents import Document
from rulewright.document.nodes import walk
from rulewright.document.outline import loosely, section_at
from rulewright.document.passes.catalogue import Catalogue
from rulewright.document.passes.rows import ROW_TAGS, NamedRow, RowAnchors, RowHolder, Rows
from rulewright.rules.rules import Rules


def unprinted_table(name: str) -> BookError:
    hint = f'print it with `{{{{ table("{name}") }}}}`'
    return fault(f"no chapter prints the table `{name}`", hint=hint)


@dataclass(frozen=True)
class RowLookup:
    """For the references in one file of one manuscript."""

    rows: Rows
    catalogue: Catalogue
    rules: Rules
    here: Document
    anchors: RowAnchors

    def called(self, reference: str) -> NamedRow | None:
        """For `Goblin` or `monsters#Goblin`, which the catalogue did not resolve."""
        table, _, name = reference.rpartition("#")
        if not table:
            # A name that the catalogue knows is ambiguous there, and must stay an error.
            return None if self.catalogue.knows(name) else self._best(self._holders, name)
        is_chapter = self.catalogue.document(table, self.here)
        if self.rules.has_grid(table) or (self.catalogue.knows(table) and not is_chapter):
            return self.in_table(table, name)
        # A misspelt chapter or heading is the likelier mistake, and has its own message.
        with suppress(BookError):
            return self.in_table(table, name)
        return None

    def in_table(self, table: str, name: str) -> NamedRow:
        holders = self._holders_called(table)
        if row := self._best(holders, name):
            return row
        known = (each for holder in holders for each in self.rows.names(holder))
        raise fault(f"no row `{name}` of `{table}` is printed", hint=did_you_mean(name, known))

    @property
    def _holders(self) -> list[RowHolder]:
        """Those of the book's own chapters, and of any other file that is being printed."""
        printed = (source.document for source in self.anchors.sources)
        documents = dict.fromkeys([*self.catalogue.listed, *printed, self.here])
        return [holder for document in documents for holder in self.rows.holders_in(document)]

    def _holders_called(self, name: str) -> list[RowHolder]:
        """Those that print a table of this name, or stand at the id or in the section named."""
        holders = self._holders
        if printing := [h for h in holders if h.table and loosely(h.table) == loosely(name)]:
            return printing
        if self.rules.has_grid(name) and not self.catalogue.knows(name):
            raise unprinted_table(name)
        target = self.catalogue.find(name, self.here)
        if target is self.catalogue.openings[target.chapter]:
            return [holder for holder in holders if holder.chapter is target.chapter]
        section = section_at(target.document, target.node)
        inside = set(map(id, walk(section.body if section else filter(None, [target.node]))))
        return [holder for holder in holders if id(holder.node) in inside]

    def _best(self, holders: Sequence[RowHolder], name: str) -> NamedRow | None:
        found = [row for holder in holders for row in self.rows.named(holder, name)]
        if not found and (printed := self.rules.wording.printed_name(name)) != name:
            found = [row for holder in holders for row in self.rows.named(holder, printed)]
        found = [row for row in found if not row.cell.is_result] or found
        found = [row for row in found if self.anchors.prints(row.holder)] or found
        # A derived table only repeats the names of the typed table that it runs over.
        found = [row for row in found if not self.rules.is_derived(row.holder.table)] or found
        tables = {loosely(row.holder.table) or row.holder: row.holder for row in found}
        if len(tables) > 1:
            places = ", ".join(map(_place, list(tables.values())[:6]))
            hint = f'write `ref("table", row="{name}")`, with a table\'s name, id or heading'
            raise fault(f"`{name}` is a row of {len(tables)} tables: {places}", hint=hint)
        best = min(found, key=self._rank, default=None)
        if best and (alike := sum(row.holder is best.holder for row in found)) > 1:
            message = f"{alike} rows of {_place(best.holder)} are called `{name}`"
            raise fault(message, hint="refer to the whole table, or rename one of them")
        return best

    def _rank(self, row: NamedRow) -> tuple[int, bool]:
        call, is_here = row.holder.call, row.holder.chapter.document is self.here
        return ROW_TAGS.index(call.name) if call else 0, not is_here


def _place(holder: RowHolder) -> str:
    span = holder.node.span
    return f"`{holder.table}`" if holder.table or not span else f"`{span.path}:{span.line}`"
