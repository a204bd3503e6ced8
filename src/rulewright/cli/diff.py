"""Show what a change did to the game: since a git revision, or with other options."""

from __future__ import annotations

import argparse
import json
import sys
from pathlib import Path

from rulewright.cli.arguments import add_jobs, add_out, add_set, add_targets
from rulewright.cli.display.progress import progress_bar
from rulewright.cli.setup import offer_pango
from rulewright.diagnostics import Report, UsageError
from rulewright.diff.as_data import as_json
from rulewright.diff.compare import comparing
from rulewright.outputs.request import Request
from rulewright.pipeline.store import default_out


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_targets(parser)
    option = parser.add_argument
    option(
        "--from",
        dest="since",
        metavar="REV",
        help="the git revision to compare with (default: HEAD; with --set, the files as they are)",
    )
    add_set(parser)
    option("--variant", metavar="NAME", help="compare this variant, not the main book")
    option("--all", action="store_true", help="list every change, not only the largest")
    option("--json", action="store_true", help="print every change, with exact values")
    option("--report", action="store_true", help="write it as a PDF and a web page too")
    option("--errata", action="store_true", help="write an errata sheet for players, as a PDF")
    add_out(parser)
    add_jobs(parser)


def run(args: argparse.Namespace, report: Report) -> None:
    if args.out and not (args.report or args.errata):
        raise UsageError("--out says where the report goes", "add --report or --errata")
    if args.report or args.errata:
        offer_pango()
    with comparing(args.targets, args.since, dict(args.set), args.variant, report) as comparisons:
        if not args.json:
            from rulewright.cli.display.changes import show_comparisons

            show_comparisons(comparisons, args.all)
        reports, errata = [], []
        if args.report and not report.errors:
            from rulewright.diff.report import write_reports

            with progress_bar(sys.stderr) as progress:
                reports = write_reports(comparisons, _request(args), report, progress)
        if args.errata and not report.errors:
            from rulewright.diff.errata.sheet import write_errata

            with progress_bar(sys.stderr) as progress:
                errata = write_errata(comparisons, _request(args), report, progress)
        if args.json and not report.errors:
            data = as_json(comparisons)
            if args.report:
                data["reports"] = [each.as_json() for each in reports]
            if args.errata:
                data["errata"] = [{**vars(each), "file": str(each.file)} for each in errata]
            print(json.dumps(data, ensure_ascii=False))
        elif reports or errata:
            from rulewright.cli.display.changes import show_errata, show_reports

            show_reports(reports)
            show_errata(errata)


def _request(args: argparse.Namespace) -> Request:
    return Request(args.out or default_out(Path.cwd()), jobs=args.jobs)
