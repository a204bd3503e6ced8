"""Show a formula's odds: a histogram for a roll, or a figure. Several are set side by side."""

from __future__ import annotations

import argparse
import json
import shutil
from dataclasses import replace
from pathlib import Path

from rulewright.cli.arguments import add_set
from rulewright.diagnostics import BookError, Diagnostic, Report, UsageError
from rulewright.formula.engine import Engine
from rulewright.formula.odds import Odds
from rulewright.formula.parse import parse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "formulas", nargs="+", metavar="FORMULA", help="in quotes, such as 'chance(2d6 >= 7)'"
    )
    parser.add_argument("--book", metavar="ID", help="use this book's tables, options, mechanics")
    add_set(parser)
    parser.add_argument("--all", action="store_true", help="give every result a row of its own")
    parser.add_argument("--json", action="store_true", help="print exact fractions as JSON")
    _allow_leading_minus(parser)


def _allow_leading_minus(parser: argparse.ArgumentParser) -> None:
    """Accept a formula such as `-d6`. argparse has no public way to say it is not an option."""
    as_option = parser._parse_optional
    parser._parse_optional = lambda word: (  # type: ignore[method-assign,assignment]
        as_option(word) if word.startswith("--") or word == "-h" else None
    )


def run(args: argparse.Namespace, report: Report) -> None:
    if any(text and not text.strip("+-*/<>=!") for text in args.formulas[1:-1]):
        whole = " ".join(args.formulas)
        raise UsageError("the shell has cut this formula at its spaces", f"quote it: '{whole}'")
    engine = _engine(args.book, dict(args.set), report)
    found = []
    for text in args.formulas:
        try:
            found.append(Odds.of(parse(text), engine))
        except BookError as error:
            report.add(
                *(error.diagnostics if args.book else map(_with_book_hint, error.diagnostics))
            )
    if report.errors:
        return
    if not args.json:
        from rulewright.cli.display.odds import format_odds

        print(format_odds(found, shutil.get_terminal_size().columns, every_result=args.all))
    elif len(found) == 1:
        print(json.dumps(found[0].as_json()))
    else:
        print(json.dumps([{"formula": odds.formula.text, **odds.as_json()} for odds in found]))


def _with_book_hint(problem: Diagnostic) -> Diagnostic:
    if problem.hint or not problem.message.startswith("unknown"):
        return problem
    return replace(problem, hint="if a book defines it, add `--book ID`")


def _engine(book: str | None, overrides: dict[str, str], report: Report) -> Engine:
    if book is None:
        if overrides:
            raise UsageError("`--set` changes an option of a book", "name it with `--book ID`")
        return Engine()
    from rulewright.project.locate import locate
    from rulewright.project.rules_only import load_rules_only

    return load_rules_only(locate(book, Path.cwd()), overrides, report).engine
