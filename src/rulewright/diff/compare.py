"""Finds the two versions of each book, and what differs between them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from rulewright.diagnostics import Report
from rulewright.diff.display.quotations import ChangedQuotation, changed_quotations
from rulewright.diff.git import Revision, open_revision
from rulewright.diff.rules.difference import RulesDifference, compare_rules
from rulewright.diff.versions import Version
from rulewright.outputs.request import Request, share_options
from rulewright.project.locate import Location, locate_all
from rulewright.sources.cache import user_cache
from rulewright.sources.files import Files
from rulewright.typeset.collector import paused_collector

SHORT_COMMIT = 7


@dataclass(frozen=True)
class Comparison:
    old: Version
    new: Version
    rules: RulesDifference
    quotations: Sequence[ChangedQuotation]
    status: Literal["added", "removed", "changed", "unchanged"]
    revision: str
    """Such as `HEAD (1a2b3c4: Add thieves)`, or empty if only options differ."""
    variants: Sequence[Comparison] = ()
    """Of the main book's variants, unless one was asked for by name."""

    @property
    def id(self) -> str:
        return self.new.location.output_name(self.new.variant)

    @property
    def diverging_variants(self) -> list[str]:
        """The variants whose rules changed in some way that the main book's did not."""
        own = _rule_changes(self.rules)
        # A translation has the same changes in other words, unless it sets an option.
        others = (v for v in self.variants if v.new.book.variant.set or v.old.book.variant.set)
        return [each.new.variant or "" for each in others if _rule_changes(each.rules) - own]

    @property
    def settings(self) -> str:
        return ", ".join(f"{name}={value}" for name, value in self.new.options.items())


@contextmanager
def comparing(
    targets: Sequence[str],
    since: str | None,
    options: Mapping[str, str],
    variant: str | None,
    report: Report,
) -> Iterator[list[Comparison]]:
    """The old versions can be read until the block ends. A book with broken rules is left out."""
    if since is None and not options:
        since = "HEAD"
    locations, cache = locate_all(targets, Path.cwd()), user_cache()
    with ExitStack() as stack:
        stack.enter_context(paused_collector())
        earlier: dict[Path, Files] = {
            root: Files(root) if since is None else stack.enter_context(open_revision(root, since))
            for root in dict.fromkeys(location.root for location in locations)
        }
        books = {
            location: request.options
            for location, request in share_options(locations, Request(Path(), options=options))
            if request.options or since is not None
        }
        if not targets and not variant and since is not None:
            root = locations[0].root
            books |= {at: {} for at in _books_in(earlier[root], root) if at not in books}
        comparisons = []
        for location, own in books.items():
            files = earlier[location.root]
            old = Version(replace(location, root=files.root), files, {}, variant, cache)
            new = Version(location, Files(location.root), own, variant, cache)
            if new.rules_are_valid(report) & old.rules_are_valid(report):
                comparisons.append(_compare_with_variants(old, new, report))
        yield comparisons


def _books_in(files: Files, root: Path) -> list[Location]:
    places = [Location(name, root, f"content/{name}") for name in files.names("content")]
    return [at for at in places if files.is_file(at.path("book.yaml"))]


def _compare_with_variants(old: Version, new: Version, report: Report) -> Comparison:
    """Compare the main book, and add the quoted values that only a variant prints."""
    main, variants = _compare(old, new, report), []
    quotations = list(main.quotations)
    covered = {quotation.span for quotation in new.quotations(report)}
    for name in new.book.manifest.variants if new.variant is None else ():
        before, after = replace(old, variant=name), replace(new, variant=name)
        if after.rules_are_valid(report) & before.rules_are_valid(report):
            variants.append(variant := _compare(before, after, report))
            quotations += [each for each in variant.quotations if each.span not in covered]
            covered |= {each.span for each in variant.quotations}
    status = "changed" if quotations and main.status == "unchanged" else main.status
    return replace(main, quotations=quotations, status=status, variants=variants)


def _compare(old: Version, new: Version, report: Report) -> Comparison:
    rules = compare_rules(old.book.rules, new.book.rules)
    quoted = new.quotations(report)
    quotations = list(changed_quotations(old.quotations(report), quoted))
    revision = ""
    if isinstance(files := old.files, Revision):
        revision = f"{files.name} ({files.commit[:SHORT_COMMIT]}: {files.subject})"
    if not (old.exists and new.exists):
        return Comparison(
            old, new, rules, quotations, "added" if new.exists else "removed", revision
        )
    return Comparison(
        old, new, rules, quotations, "changed" if rules or quotations else "unchanged", revision
    )


def _rule_changes(rules: RulesDifference) -> set[object]:
    cells = (*rules.source_cells, *rules.derived_cells)
    return {
        *((edit.kind, edit.name, edit.part, edit.old, edit.new) for edit in rules.edits),
        *((cell.table, cell.row, cell.column, cell.old.text, cell.new.text) for cell in cells),
        *((change.claim.formula, change.broke) for change in rules.claims),
    }
