"""Picks the command, runs it, prints its diagnostics and chooses the exit status."""

from __future__ import annotations

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from rulewright.cli.repeats import without_repeats
from rulewright.diagnostics import Report, UsageError, describe_exception, did_you_mean

SUCCESS, FAULT_IN_BOOK, WRONG_CALL, INTERRUPTED = 0, 1, 2, 130

# A command's module is imported only when it is called, which keeps start-up short.
COMMANDS = {
    "build": "make a book's PDFs and web pages",
    "check": "find faults, without laying out pages",
    "odds": "show the odds of a formula",
    "table": "print or export one table",
    "roll": "roll on a table, and on all that its result names",
    "diff": "show what a change did to the game",
    "serve": "preview in a browser, rebuilding on every save",
    "new": "start a project",
    "import": "turn a Word file into chapters, or other files' tables into YAML",
    "translate": "write out the chapters and wording to translate",
    "preflight": "check a finished PDF against a printer's preset",
    "publish": "zip every edition for a store page",
    "setup": "fetch Pango, which PDFs need, if this system has none",
}


def run() -> NoReturn:
    """The entry point of the `rulewright` program. Tests and other Python code call `main`."""
    # Skip the garbage collection at exit: the system frees the memory anyway.
    atexit.register(gc.freeze)
    # Most commands end before they have made enough garbage to be worth collecting.
    gc.set_threshold(1_000_000)
    # Pydantic's search for plugins reads the metadata of every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    sys.exit(main())


def main(argv: Sequence[str] | None = None) -> int:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    report = Report()
    status = SUCCESS
    try:
        with report.collecting():
            _dispatch(list(sys.argv[1:] if argv is None else argv), report)
        sys.stdout.flush()
    except SystemExit as stop:
        return int(stop.code or SUCCESS)
    except UsageError as error:
        report.add(error.diagnostic)
        status = WRONG_CALL
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader, such as `head`, has all it wants; Python would complain again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Exception as error:
        report.add(describe_exception(error))
    lists_all = "--strict" in (sys.argv if argv is None else argv)
    for diagnostic in report if lists_all else without_repeats(report):
        print(diagnostic, file=sys.stderr)
    return status or (FAULT_IN_BOOK if report.errors else SUCCESS)


def _dispatch(words: list[str], report: Report) -> None:
    if not words or words[0].startswith("-"):
        _overview(words)
        return
    name, *rest = words
    if name not in COMMANDS:
        raise UsageError(f"unknown command `{name}`", did_you_mean(name, COMMANDS))
    # `import` is a keyword, so its module cannot have that name.
    command = import_module(f"rulewright.cli.{'import_' if name == 'import' else name}")
    parser = argparse.ArgumentParser(f"rulewright {name}", description=command.__doc__)
    command.add_arguments(parser)
    command.run(parser.parse_intermixed_args(rest), report)


def _overview(words: list[str]) -> None:
    parser = argparse.ArgumentParser(
        "rulewright",
        usage="%(prog)s COMMAND [options]",
        description="Rulebooks, GM screens and character sheets, computed from the rules.",
        epilog="commands:\n"
        + "".join(f"  {name:<11}{summary}\n" for name, summary in COMMANDS.items())
        + "\n`rulewright COMMAND --help` lists a command's options.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    if not parser.parse_args(words).version:
        parser.print_help(sys.stderr)
        raise SystemExit(WRONG_CALL)
    from importlib.metadata import version

    print(f"rulewright {version('rulewright')}")
