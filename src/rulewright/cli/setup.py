"""Fetch a private copy of Pango, the library that PDFs need, if this system has none."""

from __future__ import annotations

import argparse
import os
import sys

from rulewright.diagnostics import Report
from rulewright.pango.libraries import find_pango, library_folder, private_prefix, require_pango


def add_arguments(parser: argparse.ArgumentParser) -> None:
    help = "fetch it even if the system has its own"
    parser.add_argument("--private", action="store_true", help=help)


def run(args: argparse.Namespace, report: Report) -> None:
    # With --private the system's is never loaded, since one process cannot hold both.
    if args.private or find_pango() is None:
        _fetch()
    pango = require_pango()
    is_private = pango.folder == library_folder(private_prefix())
    place = f"in {private_prefix()}" if is_private else "from this system"
    print(f"ready to make PDFs, with {pango.version} {place}")


def offer_pango() -> None:
    """For a command that is about to make PDFs. If the answer is no, the first page says why."""
    if find_pango() is None and (os.environ.get("RULEWRIGHT_FETCH_PANGO") == "yes" or _is_wanted()):
        _fetch()


def _is_wanted() -> bool:
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        return False
    question = "PDFs need the Pango library. Fetch it from conda-forge (about 40 MB)? [Y/n] "
    print(question, end="", file=sys.stderr, flush=True)
    answer = sys.stdin.readline()
    # The end of the input is not a yes.
    return bool(answer) and answer.strip().lower() in ("", "y", "yes")


def _fetch() -> None:
    from rulewright.pango.install import install_pango

    print(f"fetching Pango from conda-forge into {private_prefix()}", file=sys.stderr, flush=True)
    try:
        install_pango()
    except KeyboardInterrupt:
        print("\ninterrupted: nothing was installed", file=sys.stderr)
        raise
