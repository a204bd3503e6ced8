"""Starts a translation, or adds to one what the original has gained. It deletes nothing."""

from __future__ import annotations

import re
import shutil
from codecs import BOM_UTF8
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

from rulewright.context import open_context
from rulewright.diagnostics import Report, Text, UsageError, fault
from rulewright.importers.new_files import write_new
from rulewright.outputs.job import Job
from rulewright.outputs.output import check_outputs
from rulewright.outputs.request import Request
from rulewright.project.load import Book, load_book
from rulewright.project.locate import MARKDOWN_SUFFIXES, Location
from rulewright.project.translation.files import WORDING
from rulewright.project.translation.staleness import phrases_by_section, unlisted
from rulewright.rules.phrases import figures_in, pattern_of
from rulewright.sources.cache import Cache
from rulewright.sources.files import Files
from rulewright.typeset.pool.layout_pool import LayoutPool

HEADER = """\
# Write each translation between the quotes. Keep every number and {{ tag }}: they follow the
# original, so a line for "1d6 days" also translates "2d8 days".
"""


@dataclass(frozen=True)
class Started:
    copied: list[str]
    wording: str
    new_phrases: int


def start_translations(location: Location, language: str | None, report: Report) -> list[Started]:
    """For one language, or for each that a variant has."""
    variants = load_book(location, report).manifest.variants
    wanted = language and language.lower().replace("_", "-")
    books: dict[str, list[Book]] = {}
    for name, variant in variants.items():
        if variant.language and wanted in (None, variant.language.lower()):
            books.setdefault(variant.language, []).append(load_book(location, report, None, name))
    if not books:
        line = "{0}: {{language: {0}}}".format(language or "de")
        hint = f"add `{line}` under `variants`" if variants else f"add `variants: {{{line}}}`"
        message = f"`{location.id}` has no variant in {language or 'another language'}"
        raise UsageError(message, f"{hint} in {location.path('book.yaml')}")
    report.raise_errors()
    return list(map(_start, books.values()))


def _start(books: Sequence[Book]) -> Started:
    """`books` are the variants that share one language."""
    location, files = books[0].location, books[0].files
    phrases: dict[str, list[str]] = {}
    for book in books:
        # The outputs ask for their phrases as they are read. Their faults are for `check`.
        context = open_context(book, Report())
        check_outputs(Job(context, Request(Path()), LayoutPool(1)))
        for section, own in phrases_by_section(book, Cache()).items():
            phrases.setdefault(section, []).extend(unlisted(book, section, own))
    book, folder = books[0], location.translation_folder(books[0].manifest.language)
    path, new = f"{folder}/{WORDING}", _once_each(phrases)
    old = files.read_text(path) if files.is_file(path) else Text(HEADER)
    text = _with_lines(old, list(book.rules.wording.sections), new)
    if text != old or not files.is_file(path):
        _save(_place_of(files, path), text)
    return Started(list(_copy_chapters(book, folder)), path, sum(map(len, new.values())))


def _place_of(files: Files, path: str) -> Path:
    """A link in a stranger's book must not lead a write into a folder such as `.git`."""
    place = files.locate(path).resolve()
    if any(name.startswith(".") for name in place.relative_to(files.root).parts):
        raise fault(f"`{path}` leads to a hidden file", hint="replace the link with a plain folder")
    return place


def _save(place: Path, text: str) -> None:
    """With the file's own line ends and byte-order mark. A failed write leaves the old file."""
    if not place.exists():
        write_new(place, text.encode())
        return
    old = place.read_bytes()
    encoding = "utf-8-sig" if old.startswith(BOM_UTF8) else "utf-8"
    with TemporaryDirectory(prefix=".", dir=place.parent) as folder:
        new = Path(folder, place.name)
        new.write_text(text, encoding, newline="\r\n" if b"\r\n" in old else "\n")
        shutil.copymode(place, new)
        new.replace(place)


def _once_each(phrases: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    """A phrase that several sections have is listed in the first."""
    first: dict[str, tuple[str, str]] = {}
    for section in sorted(phrases, key=lambda name: not name.startswith(("book", "table"))):
        for phrase in phrases[section]:
            home, best = first.get(pattern := pattern_of(phrase), (section, phrase))
            # `2d6` shows which figure goes where, and `4d4` does not.
            first[pattern] = home, max(best, phrase, key=lambda p: len(set(figures_in(p))))
    sections: dict[str, list[str]] = {}
    for section, phrase in first.values():
        sections.setdefault(section, []).append(phrase)
    return sections


def _with_lines(old: Text, headings: Sequence[str], new: Mapping[str, Sequence[str]]) -> str:
    """New lines go at the top of their section, and new sections at the end."""
    lines = old.rstrip("\n").split("\n")
    for heading in reversed(headings):
        if heading in new and isinstance(heading, Text):
            if not re.search(r":\s*(#.*)?$", lines[heading.line - 1]):
                hint = "give each of its phrases a line of its own"
                raise fault("cannot add to this section", heading.span, hint)
            below = (re.match(r"( +)[^\s#]", line) for line in lines[heading.line :])
            indent = next((found[1] for found in below if found), "  ")
            lines[heading.line : heading.line] = _entries(new[heading], indent)
    for section in (section for section in new if section not in headings):
        lines += ["", _dumped(section).removesuffix(' ""'), *_entries(new[section], "  ")]
    return "\n".join(lines) + "\n"


def _entries(phrases: Sequence[str], indent: str) -> list[str]:
    lines = (line for phrase in phrases for line in _dumped(phrase).split("\n"))
    return [f"{indent}{line}".rstrip() for line in lines]


def _dumped(phrase: str) -> str:
    """An entry with an empty translation."""
    tag, phrase = "tag:yaml.org,2002:str", phrase.strip()
    key = yaml.ScalarNode(tag, phrase, style="|" if "\n" in phrase else None)
    entry = yaml.MappingNode("tag:yaml.org,2002:map", [(key, yaml.ScalarNode(tag, "", style='"'))])
    text: str = yaml.serialize(entry, allow_unicode=True, width=10**6)
    return text.rstrip("\n")


def _copy_chapters(book: Book, folder: str) -> Iterator[str]:
    location, files = book.location, book.files
    for path in book.original_files(MARKDOWN_SUFFIXES):
        if location.translated(path) == path:
            copy = f"{folder}/{location.name_of(path)}"
            write_new(_place_of(files, copy), files.read_bytes(path))
            yield copy
