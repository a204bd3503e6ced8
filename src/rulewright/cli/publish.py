"""Build every edition of a book, and zip them with pictures for a store page."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from rulewright.cli.arguments import Once, add_jobs, add_list, add_out, add_set, add_strict
from rulewright.cli.display.progress import progress_bar, short_path
from rulewright.cli.setup import offer_pango
from rulewright.diagnostics import Report
from rulewright.outputs.request import EDITIONS, Request
from rulewright.pipeline.store import default_out
from rulewright.project.locate import locate_all


def add_arguments(parser: argparse.ArgumentParser) -> None:
    option = parser.add_argument
    option("book", nargs="?", metavar="BOOK", help="default: each of the project's books")
    option(
        "--variant",
        action=Once,
        metavar="NAME",
        help="publish this variant in place of the main book",
    )
    add_list(parser, "--editions", f"default: {','.join(EDITIONS)}")
    option("--preset", metavar="PRINTER", help="the printer that the press edition is for")
    option(
        "--samples",
        action=Once,
        metavar="LIST",
        help="pages for the store, such as `6-7,12,Combat,screen`",
    )
    add_set(parser)
    add_out(parser)
    add_strict(parser)
    add_jobs(parser)


def run(args: argparse.Namespace, report: Report) -> None:
    from rulewright.pipeline.publish import publish

    here = Path.cwd()
    request = Request(
        out=args.out or default_out(here),
        preset=args.preset,
        options=dict(args.set),
        variant=args.variant,
        strict=args.strict,
        jobs=args.jobs,
    )
    editions = EDITIONS if args.editions is None else args.editions
    typed = args.samples
    samples = None if typed is None else [*filter(None, map(str.strip, typed.split(",")))]
    locations = locate_all([args.book] if args.book else [], here)
    offer_pango()
    for location in locations:
        with progress_bar(sys.stderr) as progress:
            archive = publish(location, request, report, editions, progress, samples)
        if archive:
            print(short_path(archive))
