"""One side of a comparison: a book, read from some files under some options."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from rulewright.context import open_context
from rulewright.diagnostics import BookError, Diagnostic, Report, UsageError
from rulewright.diff.git import Revision
from rulewright.outputs.job import Job
from rulewright.outputs.output import check_outputs
from rulewright.outputs.request import Request
from rulewright.project.load import Book, load_book
from rulewright.project.locate import Location
from rulewright.rules.dependencies import Quotation
from rulewright.sources.cache import Cache
from rulewright.sources.files import Files
from rulewright.typeset.pool.layout_pool import LayoutPool


@dataclass(frozen=True)
class Version:
    location: Location
    files: Files
    options: Mapping[str, str]
    variant: str | None
    cache: Cache

    @property
    def exists(self) -> bool:
        at = self.location
        if at.only_chapter:
            return self.files.is_file(at.path(at.only_chapter))
        return bool(self.files.names(at.folder) or self.files.names(at.tables_folder))

    @cached_property
    def _loaded(self) -> tuple[Book | None, Report]:
        faults, book = Report(), None
        with faults.collecting():
            try:
                book = load_book(
                    self.location, faults, self.options, self.variant, self.files, self.cache
                )
            except UsageError:
                if not (self.variant and isinstance(self.files, Revision)):
                    raise
                # A new variant is compared with the book that it departs from.
                book = load_book(self.location, faults, self.options, None, self.files, self.cache)
            book.rules.check(faults)
        return book, faults

    @property
    def book(self) -> Book:
        """Call `rules_are_valid` first."""
        assert self._loaded[0] is not None
        return self._loaded[0]

    def rules_are_valid(self, report: Report) -> bool:
        """Whether every table can be worked out. If not, `report` is told why."""
        errors = self._without_claims(self._loaded[1].errors)
        report.add(*map(self._with_revision, errors))
        return not errors

    def quotations(self, report: Report) -> list[Quotation]:
        """Every value from the rules that the text of an output quotes."""
        quotations, faults = self._quoted
        self.report_errors(faults, report)
        return quotations

    @cached_property
    def _quoted(self) -> tuple[list[Quotation], Report]:
        faults = Report()
        with self.book.rules.recorder.recording() as recording, faults.collecting():
            if self.exists and self.files.names(self.location.folder):
                context = open_context(self.book, faults, cache=self.cache)
                check_outputs(Job(context, Request(Path()), LayoutPool(1)))
        return list(recording.quotations), faults

    def report_errors(self, faults: Report, report: Report) -> None:
        """Copy errors to `report`. An old revision's cannot be fixed, so they become warnings."""
        for error in map(self._with_revision, self._without_claims(faults.errors)):
            is_old = isinstance(self.files, Revision)
            report.add(replace(error, severity="warning") if is_old else error)

    def refuse_errors(self, faults: Report, consequence: str) -> None:
        """Raise if there are any. An old revision's may already be in the report, as warnings."""
        if errors := self._without_claims(faults.errors):
            raise BookError(*map(self._with_revision, errors), Diagnostic(consequence))

    def _without_claims(self, errors: Iterable[Diagnostic]) -> list[Diagnostic]:
        """The errors other than false claims, which a comparison shows as changes."""
        book = self._loaded[0]
        false = {claim.fault for claim in book.rules.claims} if book else set()
        return [error for error in errors if error not in false]

    def _with_revision(self, error: Diagnostic) -> Diagnostic:
        if not isinstance(self.files, Revision):
            return error
        name, span = self.files.name, error.span
        return replace(
            error,
            span=span and replace(span, path=f"{name}:{span.path}"),
            trace=(*error.trace, f"in the book as it was at {name}"),
            hint="compare with another revision, using --from",
        )
