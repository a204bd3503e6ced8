"""Check a finished PDF, from any program, for what a printer would reject."""

from __future__ import annotations

import argparse
import json
import re
from dataclasses import replace
from pathlib import Path

from rulewright.cli.arguments import add_strict
from rulewright.diagnostics import Diagnostic, Report, Span, UsageError, counted
from rulewright.pdf.preflight.document_kinds import DocumentKind
from rulewright.pdf.preflight.messages import with_location

MAX_PDF_BYTES = 2048 * 2**20

_KINDS_BY_WORD: dict[str, DocumentKind] = {
    "cover": "cover",
    "zine": "zine",
    **dict.fromkeys(["screen", "reference", "sheet", "cards", "minizine", "pamphlet"], "loose"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pdf", type=Path, metavar="PDF")
    parser.add_argument(
        "--preset", metavar="NAME", help="drivethrurpg, kdp, lulu, mixam, copy-shop, or your own"
    )
    parser.add_argument("--book", metavar="ID", help="use this book's `press` settings")
    parser.add_argument(
        "--as",
        dest="kind",
        choices=["book", "zine", "cover", "loose"],
        help="what the pages are (default: by the file's name, or else a book)",
    )
    add_strict(parser)
    parser.add_argument("--json", action="store_true", help="print the findings as JSON")


def run(args: argparse.Namespace, report: Report) -> None:
    from rulewright.pdf.preflight.run import preflight
    from rulewright.project.load import load_book
    from rulewright.project.locate import locate, project_root
    from rulewright.project.printer_presets import load_printer
    from rulewright.project.printing import Press
    from rulewright.sources.files import Files

    path, name = args.pdf.resolve(), str(args.pdf)
    if not path.is_file():
        raise UsageError(f"there is no file `{name}`")
    if args.book:
        book = load_book(locate(args.book, Path.cwd()), Report())
        files, press = book.files, book.manifest.press
    else:
        # With no printer named, bleed on a book's bound edge is allowed but not required.
        files = Files(project_root(Path.cwd()))
        press = Press() if args.preset else Press(bleed_edges="outer")
    printer = load_printer(files, press, args.preset)
    data = Files(path.parent).read_bytes(path.name, limit=MAX_PDF_BYTES)
    result = preflight(data, printer, args.kind or _kind_by_name(path), f"`{name}`")
    diagnostics = [replace(d, severity="error") if args.strict else d for d in result.diagnostics]
    report.add(*(with_location(diagnostic, Span(name)) for diagnostic in diagnostics))
    errors = sum(diagnostic.severity == "error" for diagnostic in diagnostics)
    if args.json:
        summary = {"printer": printer.name, "form": result.kind, "pages": result.page_count}
        print(json.dumps(summary | {"findings": list(map(_as_json, diagnostics))}, indent=2))
    else:
        print(
            f"{name}: {counted(result.page_count, 'page')} ({result.kind}), "
            f"checked for {printer.name}: "
            f"{counted(errors, 'error')}, {counted(len(diagnostics) - errors, 'warning')}"
        )


def _as_json(diagnostic: Diagnostic) -> dict[str, object]:
    return {
        "check": diagnostic.check,
        "message": diagnostic.message,
        "remedy": diagnostic.hint,
        "pages": diagnostic.pages,
        "is_error": diagnostic.severity == "error",
    }


def _kind_by_name(path: Path) -> DocumentKind:
    """Guess the kind from the last word of the file's name, not counting the edition."""
    if path.parent.name in ("characters", "sheets"):
        return "loose"
    words = [w for w in re.findall(r"[a-z]+", path.stem.lower()) if w not in ("press", "home")]
    return _KINDS_BY_WORD.get(words[-1] if words else "", "book")
