"""Roll on a table, and on the tables and dice that its result names."""

from __future__ import annotations

import argparse
from pathlib import Path

from rulewright.cli.arguments import add_set
from rulewright.diagnostics import Report
from rulewright.document.rolling.roller import roll_on
from rulewright.project.locate import locate


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("book", metavar="BOOK")
    parser.add_argument("table", metavar="TABLE", help="its id, its title or the heading above it")
    parser.add_argument("--times", type=int, default=1, metavar="N", help="one line for each roll")
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same rolls")
    parser.add_argument("--variant", metavar="NAME", help="roll in this copy, such as the GM's")
    add_set(parser)


def run(args: argparse.Namespace, report: Report) -> None:
    location, options = locate(args.book, Path.cwd()), dict(args.set)
    for rolled in roll_on(location, args.table, args.times, args.seed, options, args.variant):
        print(f"{rolled.number}: {rolled.text}")
