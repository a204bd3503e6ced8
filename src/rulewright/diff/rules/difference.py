"""Compares two versions of a book's rules."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from rulewright.diff.rules.cells import CellChange
from rulewright.diff.rules.matching import Pairing
from rulewright.diff.rules.tables import Edit, TableChange, compare_grids
from rulewright.rules.cell_words import one_line, words_of
from rulewright.rules.claims import Claim
from rulewright.rules.grid import Grid
from rulewright.rules.rules import Rules
from rulewright.rules.spec import DerivedSpec, scalars

_DEFINING_KEYS = ("rows", "columns", "cell", "let", "format", "text", "merge")


@dataclass(frozen=True)
class ClaimChange:
    """A claim broke if it became false, or was an erratum and became true."""

    claim: Claim
    old: str | None
    new: str | None
    """`None` if it can no longer be worked out."""
    broke: bool


@dataclass(frozen=True)
class RulesDifference:
    edits: Sequence[Edit]
    tables: Sequence[TableChange]
    """The tables that have a changed cell."""
    claims: Sequence[ClaimChange]

    def __bool__(self) -> bool:
        return bool(self.edits or self.tables or self.claims)

    @cached_property
    def source_cells(self) -> list[CellChange]:
        return [cell for t in self.tables for cell in t.cells.values() if not cell.is_derived]

    @cached_property
    def derived_cells(self) -> list[CellChange]:
        """Chances and then other values, each with the largest swing first."""
        cells = [cell for t in self.tables for cell in t.cells.values() if cell.is_derived]
        return sorted(cells, key=lambda cell: (not cell.is_chance, -cell.swing))

    @cached_property
    def derived_tables(self) -> list[TableChange]:
        """In the order of their largest swings."""
        by_id = {table.new.id: table for table in self.tables}
        return [by_id[id] for id in dict.fromkeys(cell.table for cell in self.derived_cells)]


def compare_rules(old: Rules, new: Rules) -> RulesDifference:
    edits = [
        *_edits("option", _options(old), _options(new)),
        *_edits("mechanic", _mechanics(old), _mechanics(new)),
    ]
    tables = []
    for name in dict.fromkeys([*new.grid_ids, *old.grid_ids]):
        if name not in old.grid_ids:
            edits.append(Edit("table", name, None, new.grid(name).title))
        elif name not in new.grid_ids:
            edits.append(Edit("table", name, old.grid(name).title, None))
        elif old.version(name) != new.version(name):
            table = compare_table(old, new, name)
            edits += [*_formula_edits(old, new, name), *table.edits]
            tables += [table] if table.cells else []
    return RulesDifference(edits, tables, list(_claim_changes(old, new)))


def compare_table(old: Rules, new: Rules, name: str) -> TableChange:
    """Compare a table that both versions have."""
    before, after = _captions(old, name), _captions(new, name)
    retyped = {kind for kind in after if before[kind] != after[kind]}
    return compare_grids(*_comparable(old, new, name), retyped, new.decimal_mark)


def _comparable(old: Rules, new: Rules, name: str) -> tuple[Grid, Grid]:
    """The two grids as they print, or unmerged if `merge` has joined their rows differently."""

    def headings(grid: Grid) -> list[list[str]]:
        return [list(map(words_of, row[: grid.key_columns])) for row in grid.rows]

    if headings(old.grid(name)) == headings(new.grid(name)):
        return old.grid(name), new.grid(name)
    return old.unmerged_grid(name), new.unmerged_grid(name)


def _captions(rules: Rules, name: str) -> dict[str, list[str]]:
    """A table's title and notes as they were typed, before their placeholders are filled."""
    derived = rules.declared.derived.get(name)
    spec = derived[1] if derived else rules.tables[name].spec
    return {"title": [*scalars(spec.title)], "note": [*scalars([spec.symbols, spec.notes])]}


def _options(rules: Rules) -> dict[str, str]:
    return {name: str(option.text) for name, option in rules.option_specs.items()}


def _mechanics(rules: Rules) -> dict[str, str]:
    mechanics = rules.declared.mechanics.items()
    return {name: one_line(f"{rule.head}: {rule.body.text}") for name, rule in mechanics}


def _edits(kind: str, old: Mapping[str, str], new: Mapping[str, str]) -> Iterator[Edit]:
    for name in {**new, **old}:
        if old.get(name) != new.get(name):
            yield Edit(kind, name, old.get(name), new.get(name))


def _formula_edits(old: Rules, new: Rules, name: str) -> Iterator[Edit]:
    before, after = (_definition(rules.declared.derived.get(name)) for rules in (old, new))
    for edit in _edits("formula", before, after):
        yield Edit("formula", name, edit.old, edit.new, part=edit.name)


def _definition(declared: tuple[str, DerivedSpec] | None) -> dict[str, str]:
    """What was typed to define a derived table, by its keys: `rows.pool`, `cell`."""

    def flat(path: str, node: object) -> Iterator[tuple[str, str]]:
        if isinstance(node, Mapping):
            for key, inner in node.items():
                yield from flat(f"{path}.{key}", inner)
        elif node:
            yield path, _flow(node)

    keys = _DEFINING_KEYS if declared else ()
    return dict(pair for key in keys for pair in flat(key, getattr(declared and declared[1], key)))


def _flow(node: object) -> str:
    if isinstance(node, Mapping):
        return "{" + ", ".join(f"{key}: {_flow(inner)}" for key, inner in node.items()) + "}"
    if isinstance(node, list):
        return f"[{', '.join(map(_flow, node))}]"
    return "true" if node is True else one_line(str(node))


def _claim_changes(old: Rules, new: Rules) -> Iterator[ClaimChange]:
    before, after = old.current_claims, new.current_claims
    pairing = Pairing(before, after).by(
        lambda claim: claim.id or None,
        lambda claim: (claim.formula, str(claim.options), claim.stated),
        lambda claim: (claim.formula, str(claim.options)),
    )
    earlier = {now: before[was] for was, now in pairing.pairs}
    for place, claim in enumerate(after):
        was = earlier.get(place)
        if bool(claim.fault) != bool(was and was.fault):
            before_text = was.actual.text if was else None
            yield ClaimChange(claim, before_text, claim.actual.text, bool(claim.fault))
    declared = [one_line(spec.formula) for spec in new.declared.claims]
    judged = [claim.formula for claim in after]
    for claim in pairing.old.values():
        if declared.count(claim.formula) > judged.count(claim.formula) and not claim.fault:
            yield ClaimChange(claim, claim.actual.text, None, broke=True)
