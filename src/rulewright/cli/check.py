"""Find a book's faults without laying out its pages. No output is written."""

from __future__ import annotations

import argparse
from pathlib import Path

from rulewright.cli.arguments import add_set, add_strict, add_targets
from rulewright.diagnostics import Report, UsageError
from rulewright.outputs.request import Request
from rulewright.pipeline.check import check
from rulewright.project.locate import locate_all


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_targets(parser)
    add_set(parser)
    add_strict(parser)
    parser.add_argument(
        "--against", type=Path, metavar="FILE", help="compare the book's tables with a document's"
    )
    parser.add_argument("--encoding", help="of that document, if it is a legacy one")


def run(args: argparse.Namespace, report: Report) -> None:
    locations = locate_all(args.targets, Path.cwd())
    if args.against and len(locations) > 1:
        raise UsageError("--against compares one book", f"name it, such as `{locations[0].id}`")
    options = dict(args.set)
    check(locations, Request(out=Path(), options=options, strict=args.strict), report)
    if args.against:
        from rulewright.importers.compare import compare_with_document
        from rulewright.project.load import load_book

        rules = load_book(locations[0], report, options).rules
        print(compare_with_document(rules, args.against, report, encoding=args.encoding))
    elif not report.errors:
        print(f"no errors in {', '.join(location.id for location in locations)}")
