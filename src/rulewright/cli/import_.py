"""Turn spreadsheets, or the tables in a text document, into YAML."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from rulewright.diagnostics import Report, UsageError
from rulewright.importers.new_files import write_new
from rulewright.importers.to_yaml import import_tables
from rulewright.project.locate import locate, project_root
from rulewright.rules.load import load_rules
from rulewright.sources.files import BUNDLED, Files


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", nargs="+", type=Path)
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--book", metavar="BOOK", help="write a new file among this book's tables")
    where.add_argument(
        "--out", type=Path, metavar="PATH", help="write this new .yaml file, or one in this folder"
    )
    parser.add_argument("--encoding", help="for files that are not UTF-8, such as windows-1252")


def run(args: argparse.Namespace, report: Report) -> None:
    out: Path | None = args.out
    taken: set[str] = set()
    if args.book:
        location = locate(args.book, Path.cwd())
        if location.root != project_root(Path.cwd()) and location.root == BUNDLED:
            hint = f"copy it first: `rulewright new DIR --from {location.id}`"
            raise UsageError(f"`{location.id}` is a bundled game", hint)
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
    print(out)
