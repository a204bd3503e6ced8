"""Arguments that several commands share."""

from __future__ import annotations

import argparse
from pathlib import Path


def add_set(parser: argparse.ArgumentParser) -> None:
    """Add `--set`. `dict(args.set)` is then the options to change."""
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        type=_assignment,
        metavar="NAME=VALUE",
        help="give one of the book's options another value",
    )


def add_list(parser: argparse.ArgumentParser, flag: str, help: str) -> None:
    """An option that takes names with commas between them, and may be repeated."""
    parser.add_argument(flag, action="extend", type=_names, metavar="LIST", help=help)


class Once(argparse.Action):
    """For an option that names what to make, where a second value would replace the first."""

    def __call__(
        self,
        parser: argparse.ArgumentParser,
        args: argparse.Namespace,
        value: object,
        option_string: str | None = None,
    ) -> None:
        if (first := vars(args).setdefault(f"first_{self.dest}", value)) != value:
            message = f"takes one name, not `{first}` and `{value}`; run the command for each"
            raise argparse.ArgumentError(self, message)
        setattr(args, self.dest, value)


def add_out(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="where to write (default: the project's build/)"
    )


def add_strict(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")


def add_jobs(parser: argparse.ArgumentParser) -> None:
    help = "layout processes (default: one for each core)"
    parser.add_argument("--jobs", type=int, metavar="N", help=help)


def _names(word: str) -> list[str]:
    return word.replace(",", " ").split()


def _assignment(word: str) -> tuple[str, str]:
    name, equals, value = word.partition("=")
    if not equals or not name.strip():
        raise argparse.ArgumentTypeError(f"write NAME=VALUE, not `{word}`")
    return name.strip(), value.strip()


def add_targets(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "targets",
        nargs="*",
        metavar="TARGET",
        help="a book's id, or any Markdown file or folder (default: the project's books)",
    )
