"""Write out a book's chapters and wording to translate. Run it again to add what is new."""

from __future__ import annotations

import argparse
from pathlib import Path

from rulewright.diagnostics import Report
from rulewright.importers.new_translation import start_translations
from rulewright.project.locate import locate


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("book", metavar="BOOK")
    parser.add_argument("--language", metavar="CODE", help="this one alone, such as de or pt-BR")


def run(args: argparse.Namespace, report: Report) -> None:
    for started in start_translations(locate(args.book, Path.cwd()), args.language, report):
        count = f"{started.new_phrases:,} new phrase{'s' * (started.new_phrases != 1)}"
        print(*started.copied, f"{started.wording}  {count}", sep="\n")
