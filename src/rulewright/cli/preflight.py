"""Check a finished PDF, from any program, for what a printer would reject."""

from __future__ import annotations

import argparse
import json
import re
from dataclasses import asdict, replace
from pathlib import Path

from rulewright.diagnostics import Report, Span, UsageError, counted
from rulewright.pdf.preflight.findings import Form

MAX_PDF_BYTES = 2048 * 2**20

_FORMS_BY_WORD: dict[str, Form] = {
    "cover": "cover",
    "zine": "zine",
    **dict.fromkeys(["screen", "reference", "sheet", "cards", "minizine"], "loose"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pdf", type=Path, metavar="PDF")
    parser.add_argument(
        "--preset", metavar="NAME", help="drivethrurpg, lulu, mixam, copy-shop, or your own"
    )
    parser.add_argument("--book", metavar="ID", help="use this book's `press` settings")
    parser.add_argument(
        "--as",
        dest="form",
        choices=["book", "zine", "cover", "loose"],
        help="what the pages are (default: by the file's name, or else a book)",
    )
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")
    parser.add_argument("--json", action="store_true", help="print the findings as JSON")


def run(args: argparse.Namespace, report: Report) -> None:
    from rulewright.book.load import load_book
    from rulewright.book.locate import locate, project_root
    from rulewright.book.printers import load_printer
    from rulewright.book.printing import Press
    from rulewright.pdf.preflight.run import preflight
    from rulewright.sources.files import Files

    path, name = args.pdf.resolve(), str(args.pdf)
    if not path.is_file():
        raise UsageError(f"there is no file `{name}`")
    if args.book:
        book = load_book(locate(args.book, Path.cwd()), Report())
        files, press = book.files, book.manifest.press
    else:
        # With no printer named, a book may have bleed on its bound edge or not.
        files = Files(project_root(Path.cwd()))
        press = Press() if args.preset else Press(bleed_edges="outer")
    printer = load_printer(files, press, args.preset)
    data = Files(path.parent).read_bytes(path.name, limit=MAX_PDF_BYTES)
    inspection = preflight(data, printer, args.form or _form_by_name(path), f"`{name}`")
    findings = [replace(f, is_error=f.is_error or args.strict) for f in inspection.findings]
    report.add(*(finding.diagnostic("", Span(name)) for finding in findings))
    errors = sum(finding.is_error for finding in findings)
    if args.json:
        summary = {"printer": printer.name, "form": inspection.form, "pages": inspection.page_count}
        print(json.dumps(summary | {"findings": [asdict(f) for f in findings]}, indent=2))
    else:
        print(
            f"{name}: {counted(inspection.page_count, 'page')} ({inspection.form}), "
            f"checked for {printer.name}: "
            f"{counted(errors, 'error')}, {counted(len(findings) - errors, 'warning')}"
        )


def _form_by_name(path: Path) -> Form:
    """By the last word of its name, not counting the edition."""
    if path.parent.name == "characters":
        return "loose"
    words = [w for w in re.findall(r"[a-z]+", path.stem.lower()) if w not in ("press", "home")]
    return _FORMS_BY_WORD.get(words[-1] if words else "", "book")
