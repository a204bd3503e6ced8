"""Makes the files for a Word document: its chapters, its pictures and, if needed, a book.yaml."""

from __future__ import annotations

import re
from codecs import BOM_UTF8
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from pathlib import Path

from rulewright.diagnostics import Report, Span, UsageError, fault
from rulewright.importers.escaping import as_line
from rulewright.importers.new_files import slug, yaml_scalar
from rulewright.importers.word import left_out
from rulewright.importers.word.body import read_body
from rulewright.importers.word.grouping import grouped
from rulewright.importers.word.inline_writer import InlineWriter
from rulewright.importers.word.outline import WordOutline, outline_of
from rulewright.importers.word.reading import WordFile
from rulewright.importers.word.references import destinations
from rulewright.importers.word.writer import ChapterWriter
from rulewright.project.paper import MM, parse_paper
from rulewright.typeset.pool.limits import alarm

MANIFEST = "book.yaml"
MAX_SECONDS = 60
"""Of processor time, for one file."""
MAX_CHAPTERS = 1_000
TWO_COLUMNS_FROM = 190
"""In millimetres of paper, as are the sizes below."""
USUAL_MARGINS = 34

_PAPERS = ("a5", "half-letter", "6x9", "b5", "7x10", "a4", "letter")
_NUMBERED_NAME = re.compile(r"(?:([0-9]{1,6})[-_. ]+)?(.*)\.md")


def import_word_files(paths: Sequence[Path], folder: Path, report: Report) -> dict[Path, bytes]:
    """The files to add to the book in `folder`, which need not exist. None of them does yet."""
    book = _GrowingBook(folder, report)
    for path in paths:
        if not path.is_file():
            raise UsageError(f"there is no file `{path}`")
        try:
            with alarm(MAX_SECONDS, partial(_refuse_as_too_slow, path)):
                book.add(path)
        except RecursionError:
            message = "this document has too many tables or boxes inside each other"
            raise fault(message, Span(path.as_posix()), "take some of them apart") from None
    settings = (folder / MANIFEST).read_bytes() if (folder / MANIFEST).is_file() else b""
    if re.search(rb"(?m)^chapters:", settings):
        message = "the new chapters are not printed until `chapters` lists them"
        report.warn(message, Span((folder / MANIFEST).as_posix()))
    # A byte-order mark overrides the book's own encoding.
    mark = BOM_UTF8 if re.search(rb"(?m)^encoding:", settings) else b""
    return {
        folder / name: mark + data if name.endswith(".md") else data
        for name, data in book.files.items()
    }


def _refuse_as_too_slow(path: Path, *_signal: object) -> None:
    message = f"this file takes more than {MAX_SECONDS} s to read"
    raise fault(message, Span(path.as_posix()), "split the document")


@dataclass
class _GrowingBook:
    folder: Path
    report: Report
    files: dict[str, bytes] = field(default_factory=dict)

    def add(self, path: Path) -> None:
        used = {each.stem.lower() for each in (*self.folder.glob("art/*"), *map(Path, self.files))}
        stems = (f"{slug(path.stem) or 'picture'}-{number}" for number in count(1))
        file = WordFile(path, (f"art/{stem}" for stem in stems if stem not in used))
        texts = {each.name: each.read_bytes() for each in self.folder.glob("*.md")}
        texts |= {name: data for name, data in self.files.items() if name.endswith(".md")}
        is_new = not texts and not (self.folder / MANIFEST).exists()
        name = " ".join(re.split(r"[-_\s]+", path.stem)).strip() or "Untitled"
        outline = outline_of(grouped(read_body(file)), name[0].upper() + name[1:], is_new)
        if not outline.chapters:
            file.omissions.report(self.report, path.as_posix())
            raise fault("this document has no visible text to make a chapter of", file.package.span)
        typed = b" ".join(texts.values()).decode(errors="replace")
        ids = set(re.findall(r'(?:#|id=")([\w-]+)', typed))
        blocks = [block for each in outline.chapters for block in (each.heading, *each.blocks)]
        places = destinations(blocks, ids)
        paper = _nearest_paper(file)
        width, _ = _sides_in_mm(paper)
        columns = 2 if width >= TWO_COLUMNS_FROM else 1
        chapters = {}
        for name, chapter in zip(self._names(outline, texts, path), outline.chapters, strict=True):
            inline = InlineWriter(places, file.omissions, file.has_index)
            writer = ChapterWriter(inline, (width - USUAL_MARGINS) / columns, columns > 1)
            chapters[name] = writer.chapter(chapter).encode()
        if is_new:
            self.files[MANIFEST] = _manifest(file, outline, paper).encode()
        self.files |= chapters | file.pictures.files
        file.omissions.report(self.report, path.as_posix())

    def _names(self, outline: WordOutline, existing: dict[str, bytes], path: Path) -> list[str]:
        """The chapters' file names, which are numbered on from those that the book has."""
        if len(outline.chapters) > MAX_CHAPTERS:
            message = f"this document has more than {MAX_CHAPTERS:,} chapters"
            raise fault(message, Span(path.as_posix()), "put them under a higher level of heading")
        parts = [found for name in existing if (found := _NUMBERED_NAME.fullmatch(name))]
        slugs = [slug(chapter.heading.text) or "chapter" for chapter in outline.chapters]
        known = {found[2] for found in parts}
        # A document's title heads a chapter only when the book exists already.
        if known.issuperset(slugs[1:] or slugs) and (slugs[2:] or slugs[0] in known):
            message = f"`{self.folder}` has these chapters already, and was left as it is"
            hint = "import the file into a new book, or delete its old chapters first"
            raise fault(message, Span(path.as_posix()), hint)
        last = max((int(found[1]) for found in parts if found[1]), default=0)
        return [f"{number:02}-{name}.md" for number, name in enumerate(slugs, last + 1)]


def _nearest_paper(file: WordFile) -> str:
    """Tables and pictures were made to fit the document's page, so the book keeps its size."""
    if not (file.page_width and file.page_height):
        return "a5"
    width, height = sorted((file.page_width, file.page_height))
    sides = {name: _sides_in_mm(name) for name in _PAPERS}
    return min(sides, key=lambda name: abs(sides[name][0] - width) + abs(sides[name][1] - height))


def _sides_in_mm(paper: str) -> tuple[int, int]:
    size = parse_paper(paper)
    return round(size.width / MM), round(size.height / MM)


def _manifest(file: WordFile, outline: WordOutline, paper: str) -> str:
    lines = [f"title: {yaml_scalar(outline.title)}"]
    if outline.subtitle:
        lines.append(f"subtitle: {yaml_scalar(outline.subtitle)}")
    if credits := InlineWriter({}, file.omissions, False).lines(outline.title_page):
        lines.append("credits: |\n  " + "\n\n  ".join(map(as_line, credits)))
    for language, _ in file.letters_by_language.most_common(1):
        if found := re.match(r"[a-z]{2,3}(?:[-_][A-Z]{2})?(?![A-Za-z])", language):
            lines.append(f"language: {found[0].replace('_', '-')}")
    if left_out.GM_BOXES in file.omissions.places:
        lines.append("variants:\n  gm: {gm: true}")
    lines.append(f"outputs:\n  handbook: {{paper: {paper}}}")
    return "\n".join(lines) + "\n"
