"""What every output can do, and which outputs a book has.

An output is a module with the functions of `Output`, and those of each medium that it is made in.
To add one, give it settings in `project.manifest.Outputs`, a name in `request.OUTPUTS` and a case
in `_load`.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Protocol, runtime_checkable

from rulewright.outputs.artifact import Artifact
from rulewright.outputs.job import Job
from rulewright.outputs.request import OUTPUTS
from rulewright.project.translation.staleness import check_translation


class Output(Protocol):
    def check(self, job: Job) -> None:
        """Report every fault that can be found without laying out a page."""


@runtime_checkable
class PrintOutput(Output, Protocol):
    def pdfs(self, job: Job) -> list[Artifact]: ...


@runtime_checkable
class WebOutput(Output, Protocol):
    """An output that has a page in the web edition too."""

    def web_pages(self, job: Job) -> list[Artifact]: ...


@runtime_checkable
class EbookOutput(Output, Protocol):
    def ebooks(self, job: Job) -> list[Artifact]: ...


def outputs_of(job: Job) -> Iterator[tuple[str, Output]]:
    """Each output that the book has and the request wants, with its name."""
    for name in filter(job.request.wants, OUTPUTS):
        if getattr(job.book.manifest.outputs, name) is not None:
            yield name, _load(name)


def check_outputs(job: Job) -> None:
    for _, output in outputs_of(job):
        with job.report.collecting():
            output.check(job)
    check_translation(job.book, job.context.cache, job.report)


def make_files(job: Job, output: Output, medium: str) -> list[Artifact]:
    if medium == "pdf":
        return output.pdfs(job) if isinstance(output, PrintOutput) else []
    if medium == "epub":
        return output.ebooks(job) if isinstance(output, EbookOutput) else []
    return output.web_pages(job) if isinstance(output, WebOutput) else []


def _load(name: str) -> Output:
    """Each is imported only when a book has it, since that takes time."""
    match name:
        case "handbook":
            from rulewright.outputs.book import handbook

            return handbook
        case "zine":
            from rulewright.outputs.book import zine

            return zine
        case "minizine":
            from rulewright.outputs.book import minizine

            return minizine
        case "pamphlet":
            from rulewright.outputs.book import pamphlet

            return pamphlet
        case "screen":
            from rulewright.outputs.screen import output as screen

            return screen
        case "sheet":
            from rulewright.outputs.sheet import output as sheet

            return sheet
        case "cards":
            from rulewright.outputs.cards import output as cards

            return cards
        case "epub":
            from rulewright.outputs.epub import output as epub

            return epub
    raise KeyError(name)
