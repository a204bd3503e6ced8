"""Preview the web edition and the PDF pages in a browser, rebuilding on every save."""

from __future__ import annotations

import argparse
from functools import partial
from pathlib import Path

from rulewright.cli.build import add_request, read_request
from rulewright.cli.display.progress import show_rebuild
from rulewright.cli.setup import offer_pango
from rulewright.diagnostics import Report
from rulewright.preview.serve import serve
from rulewright.project.locate import locate_all


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_request(parser)
    parser.add_argument("--port", type=int, default=8620, help="default: 8620; 0 picks a free one")


def run(args: argparse.Namespace, report: Report) -> None:
    find_books = partial(locate_all, args.targets, Path.cwd())
    request = read_request(args)
    if request.wants("pdf"):
        offer_pango()
    serve(find_books, request, args.port, lambda url: print(url, flush=True), show_rebuild)
