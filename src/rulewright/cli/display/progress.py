"""What a build shows while it runs, and when it is done."""

from __future__ import annotations

import posixpath
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TextIO

from rulewright.diagnostics import Report
from rulewright.pipeline.build import BuildResult


@contextmanager
def progress_bar(stream: TextIO) -> Iterator[Callable[[str, int, int], None]]:
    """Yield a progress callback: a bar on a terminal, and elsewhere a line for each book."""
    announced: set[str] = set()
    bars: list[Any] = []

    def show(book: str, done: int, total: int) -> None:
        if not stream.isatty():
            if book not in announced:
                print(f"laying out {book}", file=stream, flush=True)
            announced.add(book)
            return
        if not bars:
            from rich.console import Console
            from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

            columns = (
                TextColumn("{task.description}", markup=False),
                BarColumn(),
                TaskProgressColumn(),
            )
            # No refresh thread: workers may yet be forked, which is unsafe with threads.
            bar = Progress(
                *columns, console=Console(file=stream), auto_refresh=False, transient=True
            )
            bars.extend([stack.enter_context(bar), bar.add_task("")])
        bars[0].update(
            bars[1], description=f"laying out {book}", completed=done, total=total, refresh=True
        )

    with ExitStack() as stack:
        yield show


def show_written(result: BuildResult) -> None:
    """List the PDFs and web pages written, then any that were removed or are out of date."""
    shown = [file for file in result.written if _is_document(file.path)]
    paths = [short_path(result.out / file.path) for file in shown]
    width = max(map(len, paths), default=0)
    for path, file in zip(paths, shown, strict=True):
        count = f"{file.pages:>4} page{'s' * (file.pages != 1)}" if file.pages else ""
        print(f"{path:<{width}} {count}".rstrip())
    pictures = (file.path for file in result.written if file.path.split("/")[1:2] == ["cards"])
    for folder, total in Counter(map(posixpath.dirname, pictures)).items():
        print(f"{short_path(result.out / folder)}  {total} pictures")
    for remark, files in [
        ("removed, as out of date", filter(_is_document, result.cleanup.removed)),
        ("out of date, but kept because it was changed", result.cleanup.left),
    ]:
        if names := [short_path(result.out / path) for path in files]:
            print(f"{remark}: {', '.join(names)}", file=sys.stderr)
    outdated = [short_path(result.out / f.path) for f in result.outdated if _is_document(f.path)]
    if outdated and result.written:
        more = f" and {len(outdated) - 3} more" if len(outdated) > 4 else ""
        listed = ", ".join(outdated[:3] if more else outdated)
        print(f"out of date until the next whole build: {listed}{more}", file=sys.stderr)


def short_path(path: Path) -> str:
    """The path relative to the current folder, if it is inside it."""
    here = Path.cwd().resolve()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)


def _is_document(path: str) -> bool:
    return path.endswith((".pdf", ".html", ".epub", ".zip"))


def show_rebuild(result: BuildResult, report: Report) -> None:
    """Print the outcome of one build of `--watch` or `serve`."""
    show_written(result)
    sys.stdout.flush()
    for diagnostic in report:
        print(diagnostic, file=sys.stderr)
    print("watching for changes; Ctrl+C stops", file=sys.stderr, flush=True)
