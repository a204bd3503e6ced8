"""Make the PDFs and web pages of the project's books, or of the targets named."""

from __future__ import annotations

import argparse
import sys
from functools import partial
from pathlib import Path

from rulewright.cli.arguments import (
    Once,
    add_jobs,
    add_list,
    add_out,
    add_set,
    add_strict,
    add_targets,
)
from rulewright.cli.display.progress import progress_bar, show_rebuild, show_written
from rulewright.cli.setup import offer_pango
from rulewright.diagnostics import Report
from rulewright.outputs.request import EDITIONS, ONLY_NAMES, Request
from rulewright.pipeline.build import build
from rulewright.pipeline.store import default_out
from rulewright.project.locate import locate_all


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_request(parser)
    parser.add_argument("--watch", action="store_true", help="build again whenever a file is saved")


def add_request(parser: argparse.ArgumentParser) -> None:
    add_targets(parser)
    option = parser.add_argument
    add_list(parser, "--only", f"some of {', '.join(ONLY_NAMES)}")
    option("--paper", help="a name such as a4 or half-letter, or a size such as 140x216mm")
    option("--columns", type=int, metavar="N", help="columns on a handbook's page")
    option("--theme", help="dungeon, tome, riso, manual, classic, ink, modern, or your own")
    option("--edition", action=Once, default="digital", metavar="NAME", help=", ".join(EDITIONS))
    option("--preset", metavar="PRINTER", help="the printer that the press edition is for")
    option("--variant", action=Once, metavar="NAME", help="build this variant alone")
    add_set(parser)
    add_out(parser)
    add_strict(parser)
    option("--draft", action="store_true", help="build despite errors, each marked on the page")
    add_jobs(parser)


def read_request(args: argparse.Namespace) -> Request:
    return Request(
        out=args.out or default_out(Path.cwd()),
        only=tuple(args.only or ()),
        paper=args.paper,
        columns=args.columns,
        theme=args.theme,
        edition=args.edition,
        preset=args.preset,
        options=dict(args.set),
        variant=args.variant,
        strict=args.strict,
        draft=args.draft,
        jobs=args.jobs,
    )


def run(args: argparse.Namespace, report: Report) -> None:
    request = read_request(args)
    find_books = partial(locate_all, args.targets, Path.cwd())
    locations = find_books()
    if request.wants("pdf"):
        offer_pango()
    if args.watch:
        from rulewright.preview.watch import keep_building
        from rulewright.typeset.pool.layout_pool import LayoutPool

        with LayoutPool(request.jobs) as layout_pool:
            keep_building(
                find_books, request, layout_pool, lambda *outcome: show_rebuild(*outcome[:2])
            )
        return
    with progress_bar(sys.stderr) as progress:
        result = build(locations, request, report, progress=progress)
    show_written(result)
