"""Times every command and every Python function, on a small, a middling and a large book.

    python -m tests.benchmarks.commands [starter] [osbdp] [heavy] [--rows WORD ...]

It prints Markdown tables of wall seconds. `--rows` keeps the rows whose names hold such a word.
"""

import argparse
import compileall
import itertools
import os
import subprocess
import tempfile
import time
from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path

from rulewright import api
from tests.benchmarks.table_heavy_book import write_table_heavy_book
from tests.benchmarks.timing import RULEWRIGHT, median, show, timed, use_empty_cache
from tests.diff.history import commit, git
from tests.support import REPOSITORY


@dataclass(frozen=True)
class Sample:
    id: str
    table: str
    options: dict[str, str]


SAMPLES = {
    "Starter": Sample("starter", "check_odds", {"pack_size": "8"}),
    "`osbdp`": Sample("osbdp", "hit_odds", {"hit_target": "11"}),
    "360 tables": Sample("heavy", "odds_7_1", {}),
}


def command(*words):
    return lambda: timed([*RULEWRIGHT, *words])[0]


def call(function, *args, **named):
    def seconds():
        start = time.perf_counter()
        function(*args, **named)
        return time.perf_counter() - start

    return seconds


def make_project(sample):
    if sample.id == "heavy":
        write_table_heavy_book(Path(sample.id).resolve())
    else:
        source = ["--from", sample.id] * (sample.id != "starter")
        subprocess.run([*RULEWRIGHT, "new", sample.id, *source], check=True, capture_output=True)
    git(sample.id, "init")
    commit(sample.id)


def rows_for(sample):
    """What times each row, in the order of a day's work."""
    chapter = max(Path("content", sample.id).glob("*.md"), key=os.path.getsize)
    text, count = chapter.read_text(), itertools.count()

    def edit():
        chapter.write_text(f"{text}\n\nEdit {next(count)}.\n")

    def empty_cache():
        use_empty_cache(Path.cwd().parent)

    settings = [f"--set={name}={value}" for name, value in sample.options.items()]
    pdf, exported = f"build/{sample.id}/handbook.pdf", "exported.csv"
    export = command("table", sample.id, sample.table, "--format", "csv", "--out", exported)
    table = call(api.table, sample.id, sample.table)
    return {
        "`table`": lambda: median(command("table", sample.id, sample.table)),
        "`odds --book`": lambda: median(command("odds", "--book", sample.id, "3d6")),
        "`check`, with no cache": lambda: median(command("check"), empty_cache),
        "`diff`, with no cache": lambda: median(command("diff", *settings), empty_cache),
        "`build`, cold": lambda: (empty_cache(), command("build")())[1],
        "`build`, after an edit": lambda: median(command("build"), edit),
        "`check`, after an edit": lambda: median(command("check"), edit),
        "`check`, with nothing changed": lambda: median(command("check")),
        "`diff`, after an edit": lambda: median(command("diff", *settings), edit),
        "`diff --report`": command("diff", "--report", *settings),
        "`import`, of that table": lambda: (export(), median(command("import", exported)))[1],
        "`preflight`, after `build`": lambda: median(command("preflight", pdf, "--preset", "home")),
        "`publish`": command("publish", sample.id),
        "`api.table`, the first call": table,
        "`api.table`, again": lambda: median(table),
        "`api.odds` with a book": lambda: median(call(api.odds, "chance(3d6 > 9)", sample.id)),
        "`api.check`, after an edit": lambda: median(call(api.check), edit),
        "`api.diff`, after an edit": lambda: median(call(api.diff, options=sample.options), edit),
        "`api.build`, after an edit": lambda: median(call(api.build), edit),
    }


def bookless_rows():
    names = (f"new{number}" for number in itertools.count())
    return {
        "`--help`": lambda: median(command("--help")),
        "`odds 3d6`": lambda: median(command("odds", "3d6")),
        "`odds 1000d6`": lambda: median(command("odds", "1000d6")),
        "`api.odds`": lambda: median(call(api.odds, "chance(4d6kh3 >= 15)")),
        "`new`": lambda: median(lambda: command("new", next(names))()),
        "`build`, cold: every game": command("build", REPOSITORY, "--out", "games"),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("books", nargs="*")
    parser.add_argument("--rows", nargs="+", default=[""])
    args = parser.parse_args()
    samples = {k: v for k, v in SAMPLES.items() if v.id in args.books or not args.books}

    def measured(rows):
        return {name: rows[name]() for name in rows if any(word in name for word in args.rows)}

    compileall.compile_dir(REPOSITORY / "src", quiet=1)  # As installing it would.
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        use_empty_cache(scratch)
        if not args.books:
            show(["Seconds"], {name: [own] for name, own in measured(bookless_rows()).items()})
        rows = {}
        for sample in samples.values():
            make_project(sample)
            with chdir(sample.id):
                for name, seconds in measured(rows_for(sample)).items():
                    rows.setdefault(name, []).append(seconds)
        show(samples, rows)


if __name__ == "__main__":
    main()
