"""The Python interface: the commands' own work, without the printing.

A fault in a book raises `BookError`, and a wrong call `UsageError`. Books are found as on the
command line, from the current folder.
"""

from __future__ import annotations

import threading
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import lru_cache
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rulewright.diagnostics import BookError, Diagnostic, Report, UsageError
from rulewright.project.locate import Location, locate, locate_all
from rulewright.sources.files import Files

if TYPE_CHECKING:
    from rulewright.rules.rules import Rules

__all__ = [
    "BookError",
    "Built",
    "Diagnostic",
    "UsageError",
    "build",
    "check",
    "diff",
    "odds",
    "roll",
    "table",
]

Target = str | PathLike[str]
Options = Mapping[str, object] | None


@dataclass(frozen=True)
class Built:
    files: dict[Path, int | None]
    """Each file written, with its page count if it is a PDF."""
    diagnostics: list[Diagnostic]
    """Warnings; in a draft, errors too."""


def build(
    *targets: Target,
    out: Target | None = None,
    only: str = "",
    options: Options = None,
    **settings: Any,
) -> Built:
    """`settings` are the command's other options: `paper`, `edition`, `strict` and so on."""
    from rulewright.outputs.request import Request
    from rulewright.pipeline.build import build
    from rulewright.pipeline.store import default_out

    report = Report()
    folder = Path(out) if out else default_out(Path.cwd())
    request = Request(
        folder, tuple(only.replace(",", " ").split()), options=_as_typed(options), **settings
    )
    result = build(locate_all([fspath(t) for t in targets], Path.cwd()), request, report)
    if not request.draft:
        report.raise_errors()
    return Built({result.out / file.path: file.pages for file in result.written}, list(report))


def check(*targets: Target, options: Options = None) -> list[Diagnostic]:
    """Every error and warning that can be found without laying out pages."""
    from rulewright.outputs.request import Request
    from rulewright.pipeline.check import check

    report = Report()
    locations = locate_all([fspath(target) for target in targets], Path.cwd())
    check(locations, Request(Path(), options=_as_typed(options)), report)
    return list(report)


def diff(
    *targets: Target, since: str | None = None, options: Options = None, variant: str | None = None
) -> dict[str, Any]:
    """What `rulewright diff --json` prints. `since` is its `--from`."""
    from rulewright.diff.as_data import as_json
    from rulewright.diff.compare import comparing

    report, names = Report(), [fspath(target) for target in targets]
    with comparing(names, since, _as_typed(options), variant, report) as comparisons:
        report.raise_errors()
        return as_json(comparisons)


def odds(formula: str, book: Target | None = None, options: Options = None) -> dict[str, Any]:
    """What `rulewright odds --json` prints."""
    from rulewright.formula.engine import Engine
    from rulewright.formula.odds import Odds
    from rulewright.formula.parse import parse

    if options and book is None:
        raise UsageError("`options` are a book's", "name it with `book`")
    return Odds.of(parse(formula), _rules(book, options).engine if book else Engine()).as_json()


def roll(
    book: Target,
    table: str,
    times: int = 1,
    seed: int | None = None,
    options: Options = None,
    variant: str | None = None,
) -> list[dict[str, Any]]:
    """Each roll's `table`, `number` and `text`, and the `nested` rolls that it called for."""
    from rulewright.document.rolling.roller import roll_on

    location = locate(fspath(book), Path.cwd())
    return list(map(asdict, roll_on(location, table, times, seed, _as_typed(options), variant)))


def table(book: Target, name: str, options: Options = None) -> dict[str, Any]:
    """What `rulewright table --json` prints."""
    from rulewright.rules.export import as_json

    return as_json(_rules(book, options).grid(name))


def _rules(book: Target, options: Options) -> Rules:
    """A book's rules. They are kept until a file changes, since a script asks many questions."""
    location, settings = locate(fspath(book), Path.cwd()), tuple(_as_typed(options).items())
    files, rules = _loaded(location, settings, threading.current_thread())
    if not files.still_true(files.observed):
        _loaded.cache_clear()
        _, rules = _loaded(location, settings, threading.current_thread())
    return rules


@lru_cache(maxsize=8)
def _loaded(
    location: Location, options: tuple[tuple[str, str], ...], _user: threading.Thread
) -> tuple[Files, Rules]:
    """Load the rules once for each thread, since an engine answers one question at a time."""
    from rulewright.project.rules_only import load_rules_only

    report, files = Report(), Files(location.root)
    rules = load_rules_only(location, dict(options), report, files)
    report.raise_errors()
    return files, rules


def _as_typed(options: Options) -> dict[str, str]:
    pairs = (options or {}).items()
    return {name: str(v).lower() if isinstance(v, bool) else str(v) for name, v in pairs}
