"""Turn a Word file into chapters, or spreadsheets, JSON and pasted tables into YAML."""

from __future__ import annotations

import argparse
import os
import re
import sys
from pathlib import Path

from rulewright.diagnostics import Report, UsageError
from rulewright.importers.new_files import slug, write_all_new, write_new
from rulewright.project.locate import Location, book_ids, locate, project_root
from rulewright.rules.load import load_rules
from rulewright.sources.files import BUNDLED, Files

WORD_SUFFIXES = (".docx", ".docm", ".dotx")
OTHER_WORD_PROCESSORS = (".doc", ".odt", ".rtf", ".pages", ".gdoc")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", nargs="+", type=Path)
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "--book", metavar="BOOK", help="add new files to this book; a Word file may start one"
    )
    where.add_argument(
        "--out", type=Path, metavar="PATH", help="write this new .yaml file, or into this folder"
    )
    parser.add_argument("--encoding", help="for files that are not UTF-8, such as windows-1252")


def run(args: argparse.Namespace, report: Report) -> None:
    suffixes = [path.suffix.lower() for path in args.files]
    if other := next((suffix for suffix in suffixes if suffix in OTHER_WORD_PROCESSORS), None):
        hint = "open it in its own program, and save or download it as .docx"
        raise UsageError(f"cannot read `{other}` files", hint)
    are_word_files = {suffix in WORD_SUFFIXES for suffix in suffixes}
    if len(are_word_files) > 1:
        raise UsageError("Word files become chapters, and the others tables", "import them apart")
    if are_word_files == {True}:
        _import_chapters(args, report)
    else:
        _import_tables(args, report)


def _import_chapters(args: argparse.Namespace, report: Report) -> None:
    from rulewright.importers.word.book import import_word_files

    if not (args.book or args.out):
        hint = f"add `--book {slug(args.files[0].stem) or 'game'}`, which may be a new one"
        raise UsageError("a Word file becomes chapters, which need a book to go in", hint)
    folder = args.out or _chapters_folder(args.book)
    files = import_word_files(args.files, folder, report)
    write_all_new(files)
    print(*files, sep="\n")


def _chapters_folder(book: str) -> Path:
    root = project_root(Path.cwd())
    is_new = book not in book_ids(root) and not any(Path(book).glob("*.md"))
    if is_new and re.fullmatch(r"\w[\w-]*", book):
        location = Location(book, root, f"content/{book}")
    else:
        location = _own_book(book)
    return _from_here(Files(location.root).locate(location.folder))


def _from_here(path: Path) -> Path:
    try:
        return Path(os.path.relpath(path))
    except ValueError:  # On Windows, between two drives.
        return path


def _import_tables(args: argparse.Namespace, report: Report) -> None:
    from rulewright.importers.json_lists.tables import CHAPTER_LINE
    from rulewright.importers.to_yaml import import_tables

    out: Path | None = args.out
    taken: set[str] = set()
    if args.book:
        location = _own_book(args.book)
        files = Files(location.root)
        taken = load_rules(files, location.tables_folder, {}, Report()).names
        out = files.locate(location.tables_folder)
    imported = import_tables(args.files, report, encoding=args.encoding, taken=taken)
    report.raise_errors()
    if out is None:
        sys.stdout.write(imported)
        return
    if out.suffix.lower() not in (".yaml", ".yml"):
        out /= f"{args.files[0].stem}.yaml"
    write_new(out, imported.encode())
    calls = (line for line in imported.split("\n") if line.startswith(CHAPTER_LINE))
    print(out, *(line.removeprefix(CHAPTER_LINE) for line in calls), sep="\n")


def _own_book(book: str) -> Location:
    location = locate(book, Path.cwd())
    if location.root != project_root(Path.cwd()) and location.root == BUNDLED:
        hint = f"copy it first: `rulewright new DIR --from {location.id}`"
        raise UsageError(f"`{location.id}` is a bundled game", hint)
    return location
