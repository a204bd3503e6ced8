"""Start a project with a small, complete game to change, or with a copy of a bundled one."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from rulewright.diagnostics import Report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="no file in it is overwritten")
    parser.add_argument("--from", dest="book", metavar="BOOK", help="the bundled game to copy")
    parser.add_argument("--theme", metavar="NAME", help="in place of the game's own")


def run(args: argparse.Namespace, report: Report) -> None:
    from rulewright.importers.new_project import new_project

    print(*new_project(args.folder, args.book, args.theme), sep="\n")
    go = "" if args.folder.resolve() == Path.cwd().resolve() else f"go to {args.folder} and "
    print(f"next: {go}run `rulewright build`", file=sys.stderr)
