"""Times cold builds and rebuilds beside other typesetters, in one run on the same content.

    python -m tests.benchmarks.build [BOOK ...] [--rows ROW ...] [--prose FOLDER]

It prints Markdown tables. A peer that is not on the PATH is left out. Paged.js needs
RULEWRIGHT_PAGEDJS to name its `paged.polyfill.js`.
"""

import argparse
import compileall
import itertools
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import pikepdf

from tests.benchmarks.bestiary import write_bestiary
from tests.benchmarks.peers import peer_commands
from tests.benchmarks.photographs import write_photographs
from tests.benchmarks.prose_book import write_long_chapter, write_prose
from tests.benchmarks.table_heavy_book import write_table_heavy_book
from tests.benchmarks.timing import (
    RULEWRIGHT,
    median,
    save_to_file,
    save_to_screen,
    show,
    timed,
    use_empty_cache,
)
from tests.support import REPOSITORY

PEERS = ("WeasyPrint", "Typst", "Chromium", "Paged.js")
ROWS = ("edit", "watch", "serve", *PEERS)
USUAL = ("edit", "watch", "serve", "Typst")
COLD, EDIT, WATCH, SERVE = "Cold", "One edit", "The same, under `--watch`", "To the screen, `serve`"
SHORT_EDIT, SHORT_WATCH = "One edit, in the shortest chapter", "That, under `--watch`"
RATIOS = {
    "Cold: times as fast as WeasyPrint": ("WeasyPrint", COLD),
    "Cold: times as fast as Typst": ("Typst", COLD),
    "`--watch`: times as fast as cold Typst": ("Typst", WATCH),
    "`serve`: times as fast as cold Typst": ("Typst", SERVE),
    "`--watch`: times as fast as Chromium": ("Chromium", WATCH),
    "An edit, as a share of cold": (EDIT, COLD),
    "The same under `--watch`": (WATCH, COLD),
    "Longest chapter's edit over the shortest's": (EDIT, SHORT_EDIT),
    "That ratio under `--watch`": (WATCH, SHORT_WATCH),
}


@dataclass(frozen=True)
class Book:
    write: Callable[[Path], None]
    paper: str
    rows: tuple[str, ...] = USUAL
    has_long_chapter: bool = False


_TABLES = Book(write_table_heavy_book, "a5", (*USUAL, "WeasyPrint"))
_PROSE = replace(_TABLES, write=partial(write_prose, chapters=40, sections=9))
BOOKS = {
    "tables-a5": _TABLES,
    "tables-letter": replace(_TABLES, paper="letter"),
    "prose-a5": _PROSE,
    "prose-letter": replace(_PROSE, paper="letter"),
    "zine": Book(partial(write_prose, chapters=8, sections=6), "a5"),
    "one-chapter": Book(write_long_chapter, "a5", has_long_chapter=True),
    "bestiary": Book(partial(write_bestiary, monsters=1200), "letter", has_long_chapter=True),
    "photographs": Book(write_photographs, "letter", ()),
}


def editor(file):
    """Changes a cell, or adds a word in the middle of a chapter, anew at each call."""
    text, count = file.read_text(), itertools.count(1)
    middle = text.index(". ", len(text) // 2) if file.suffix == ".md" else 0

    def edit():
        number = f"{next(count)}{os.urandom(1)[0]}"
        if middle:
            file.write_text(f"{text[:middle]} edit{number}{text[middle:]}")
        else:
            file.write_text(re.sub(r"\d+ gp", f"{number} sp", text, count=1))

    return edit


def editors(book, project):
    """For a middling file; or for the longest chapter, and then the shortest."""
    texts = {file: file.read_text() for file in project.rglob("*.md")}
    prose = (file for file, text in texts.items() if ". " in text[len(text) // 2 :])
    files = sorted(project.glob("tables/*/*.yaml")) or sorted(prose, key=os.path.getsize)
    chosen = [files[-1], files[0]] if book.has_long_chapter else [files[len(files) // 2]]
    return list(map(editor, chosen))


def measure(book, rows, scratch):
    """Each figure, by the name of its row."""
    project, out = scratch / "book", scratch / "out"
    book.write(project)
    words = [project, "--paper", book.paper, "--out", out]
    build = partial(timed, [*RULEWRIGHT, "build", *words])

    def start_afresh():
        shutil.rmtree(out, ignore_errors=True)
        use_empty_cache(scratch)

    cold, memory = median(build, start_afresh)
    [pdf] = out.glob("*/handbook.pdf")
    with pikepdf.open(pdf) as document:
        found = {"Pages": len(document.pages), "Megabytes of PDF": pdf.stat().st_size / 2**20}
    found |= {"Megabytes in the largest process": memory, COLD: cold}
    found["Nothing changed"] = median(build)[0]
    edits = editors(book, project)
    if "edit" in rows:
        found |= zip([EDIT, SHORT_EDIT], (median(build, edit)[0] for edit in edits), strict=False)
    if "watch" in rows:
        found |= zip([WATCH, SHORT_WATCH], save_to_file(words, edits, pdf), strict=False)
    if "serve" in rows and shutil.which("chromium-headless-shell"):
        found[SERVE] = save_to_screen(words, edits[0], pdf.relative_to(out).as_posix())
    peers = peer_commands(project, book.paper, scratch) if set(rows) & set(PEERS) else {}
    for name in filter(peers.get, rows):
        command, output = peers[name]
        found[name], memory = median(partial(timed, command))
        with pikepdf.open(output) as document:
            size = f"{len(document.pages)} pages, {output.stat().st_size / 2**20:.2f} MB"
        print(f"{name}: {size}, {memory:.0f} MB of memory", file=sys.stderr)
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("books", nargs="*", help=", ".join(BOOKS))
    parser.add_argument("--rows", nargs="*", choices=ROWS, help="beside the cold build")
    parser.add_argument("--prose", type=Path, help="a folder of Markdown for the two prose books")
    args = parser.parse_args()
    compileall.compile_dir(REPOSITORY / "src", quiet=1)  # As installing it would.
    results = {}
    for name in args.books or BOOKS:
        book = BOOKS[name]
        if args.prose and name.startswith("prose"):
            copy = partial(shutil.copytree, args.prose, copy_function=shutil.copyfile)
            book = replace(book, write=copy)
        with tempfile.TemporaryDirectory() as scratch:
            rows = book.rows if args.rows is None else args.rows
            results[name] = measure(book, rows, Path(scratch))
        print(name, results[name], file=sys.stderr)
    columns = results.values()
    names = dict.fromkeys(row for found in columns for row in found)
    show(results, {row: [found.get(row) for found in columns] for row in names})
    show(
        results,
        {
            row: [own[a] / own[b] if {a, b} <= own.keys() else None for own in columns]
            for row, (a, b) in RATIOS.items()
        },
    )


if __name__ == "__main__":
    main()
