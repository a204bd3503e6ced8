"""One version as its readers have it: the players' copy of the book, with its page numbers."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from unicodedata import normalize

import webencodings

from rulewright.context import open_context
from rulewright.diagnostics import Report, UsageError
from rulewright.diff.errata.passages import Section, SectionReader
from rulewright.diff.errata.secrets import Secrets, words_of_source
from rulewright.diff.versions import Version
from rulewright.document.manuscript import Chapter
from rulewright.outputs.job import Job
from rulewright.outputs.output import make_files, outputs_of
from rulewright.pictures.assets import asset_paths
from rulewright.pictures.cleaning.pictures import clean_picture
from rulewright.project.load import Book
from rulewright.project.locate import MARKDOWN_SUFFIXES
from rulewright.sources.files import digest
from rulewright.sources.gm_marks import gm_mark
from rulewright.sources.yaml_text import YAML_SUFFIXES

VOLUMES = ("handbook", "zine", "pamphlet", "minizine")
NUMBERED = VOLUMES[:2]


def volume_of(book: Book) -> str | None:
    """The output that the errata are for."""
    return next((name for name in VOLUMES if getattr(book.manifest.outputs, name)), None)


def players_sections(version: Version, like: Job) -> list[Section]:
    """A fault in the text is an error, since the sheet would take it for a change."""
    book, faults = version.book, Report()
    if book.variant.gm:
        message = f"errata are for players, and `{book.variant_name}` is the GM's copy"
        raise UsageError(message, "leave out --variant; --report shows the GM's changes")
    job, chapters = _job(book, like, faults), list[Chapter]()
    with faults.collecting():
        chapters = _chapters(job)
    version.refuse_errors(faults, "no errata were written, since a chapter has an error")
    return _sections(job, chapters, _pages_by_place(job))


def secrets_of(version: Version, public: Sequence[Section], like: Job) -> Secrets:
    """Of the new version: the GM's copies, and all else that its files of text hold."""
    book = version.book
    variants = book.manifest.variants.items()
    names = [name for name, own in variants if own.gm and own.language == book.variant.language]
    copies = [book.with_gm_text(), *(replace(version, variant=name).book for name in names)]
    texts: list[str] = []
    for copy in copies:
        job = _job(copy, like, Report())
        with job.report.collecting():
            texts += _lines(_sections(job, job.prose.manuscript().chapters, {}))
    for path in book.original_files((*MARKDOWN_SUFFIXES, *YAML_SUFFIXES)):
        is_chapter = path.lower().endswith(MARKDOWN_SUFFIXES)
        data = book.files.read_bytes(book.location.translated(path))
        # As `read_text` would, but a file that the book does not use may be in any encoding.
        typed, _ = webencodings.decode(data, book.manifest.encoding if is_chapter else "utf-8")
        if is_chapter or gm_mark(typed):
            texts += words_of_source(normalize("NFC", typed))
    return Secrets(_lines(public), texts)


def _job(book: Book, like: Job, report: Report) -> Job:
    context = open_context(book, report, cache=like.context.cache)
    return Job(context, like.request, like.layout_pool, like.progress)


def _chapters(job: Job) -> list[Chapter]:
    name = volume_of(job.book)
    if name in ("handbook", None):
        return list(job.manuscript.with_inside_covers)
    entries = getattr(job.book.manifest.outputs, name or "").chapters
    return list(job.prose.manuscript(entries, glossary=False).chapters)


def _pages_by_place(job: Job) -> dict[str, list[int]]:
    pages = defaultdict(list)
    if (name := volume_of(job.book)) in NUMBERED:
        pdfs = make_files(job, dict(outputs_of(job))[name], "pdf")
        for number, areas in enumerate(pdfs[0].sources(), 1):
            for place in {area.at for area in areas}:
                pages[place].append(number)
    return pages


def _sections(job: Job, chapters: Sequence[Chapter], pages: dict[str, list[int]]) -> list[Section]:
    @cache
    def identify(url: str) -> str:
        """By what it shows: a change to a map's hidden layer is not for players to know of."""
        files = [job.book.files.read_asset(path) for path in asset_paths(f'src="{url}"')]
        return digest(clean_picture(files[0]) if files else url.encode())

    return SectionReader(pages, identify).read(chapters)


def _lines(sections: Sequence[Section]) -> Iterator[str]:
    for section in sections:
        yield section.title
        yield from (line for passage in section.passages for line in passage.lines)
