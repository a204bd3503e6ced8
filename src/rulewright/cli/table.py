"""Print or export one table of a book."""

from __future__ import annotations

import argparse
import json
import sys
from pathlib import Path

from rulewright.cli.arguments import add_set
from rulewright.cli.display.table import as_text
from rulewright.diagnostics import Report, UsageError, did_you_mean
from rulewright.importers.new_files import write_new
from rulewright.project.locate import locate
from rulewright.project.rules_only import load_rules_only
from rulewright.rules import export
from rulewright.rules.grid import Grid

FORMATS = ("text", "md", "csv", "xlsx", "json")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("book", metavar="BOOK")
    parser.add_argument("name", metavar="NAME", nargs="?", help="without it, list the tables")
    formats = parser.add_mutually_exclusive_group()
    formats.add_argument("--format", choices=FORMATS, help="default: by --out's suffix, or text")
    formats.add_argument(
        "--json", dest="format", action="store_const", const="json", help="with exact values"
    )
    parser.add_argument("--out", type=Path, metavar="FILE", help="write a new file instead")
    add_set(parser)


def run(args: argparse.Namespace, report: Report) -> None:
    rules = load_rules_only(locate(args.book, Path.cwd()), dict(args.set), report)
    if args.name is None:
        sys.stdout.writelines(f"{name}\n" for name in rules.grid_ids)
        return
    if not rules.has_grid(args.name) and not report.errors:
        message = f"`{args.book}` has no table `{args.name}`"
        raise UsageError(message, did_you_mean(args.name, rules.grid_ids))
    suffix = args.out.suffix.lower().lstrip(".") if args.out else ""
    format = args.format or (suffix if suffix in FORMATS else "text")
    if format == "xlsx" and not args.out and sys.stdout.isatty():
        raise UsageError("a workbook cannot be shown here", f"add `--out {args.name}.xlsx`")
    exported = _exported(rules.grid(args.name), format)
    report.raise_errors()
    if args.out:
        # Without a byte-order mark, Excel reads a CSV file in a legacy encoding.
        encoding = "utf-8-sig" if format == "csv" else "utf-8"
        path = args.out / f"{args.name}.{format}" if args.out.is_dir() else args.out
        write_new(path, exported if isinstance(exported, bytes) else exported.encode(encoding))
        print(path)
    elif isinstance(exported, bytes):
        sys.stdout.buffer.write(exported)
    else:
        sys.stdout.write(exported)


def _exported(grid: Grid, format: str) -> str | bytes:
    match format:
        case "json":
            return json.dumps(export.as_json(grid), ensure_ascii=False) + "\n"
        case "md":
            return export.as_markdown(grid)
        case "csv":
            return export.as_csv(grid)
        case "xlsx":
            return export.as_xlsx(grid)
    return as_text(grid)
