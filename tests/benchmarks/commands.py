"""Times every command and every Python function, on a small, a middling and a large book.

    python -m tests.benchmarks.commands

It prints Markdown tables of wall seconds. What can be repeated is the median of three.
"""

import compileall
import itertools
import os
import statistics
import subprocess
import tempfile
import time
from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path

from rulewright import api
from tests.benchmarks.build import REPEATS, RULEWRIGHT, timed, use_empty_cache
from tests.benchmarks.table_heavy_book import write_table_heavy_book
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


def median(measure, before=lambda: None):
    return statistics.median((before(), measure())[1] for _ in range(REPEATS))


def make_project(sample):
    if sample.id == "heavy":
        write_table_heavy_book(Path(sample.id).resolve())
    else:
        source = ["--from", sample.id] * (sample.id != "starter")
        subprocess.run([*RULEWRIGHT, "new", sample.id, *source], check=True, capture_output=True)
    git(sample.id, "init")
    commit(sample.id)


def measure(sample):
    """In the order of a day's work."""
    chapter = max(Path("content", sample.id).glob("*.md"), key=os.path.getsize)
    text, count = chapter.read_text(), itertools.count()

    def edit():
        chapter.write_text(f"{text}\n\nEdit {next(count)}.\n")

    def empty_cache():
        use_empty_cache(Path.cwd().parent)

    settings = [f"--set={name}={value}" for name, value in sample.options.items()]
    pdf, exported = f"build/{sample.id}/handbook.pdf", "exported.csv"
    yield "`table`", median(command("table", sample.id, sample.table))
    yield "`odds --book`", median(command("odds", "--book", sample.id, "3d6"))
    yield "`check`, with no cache", median(command("check"), empty_cache)
    yield "`diff`, with no cache", median(command("diff", *settings), empty_cache)
    empty_cache()
    yield "`build`, cold", command("build")()
    yield "`build`, after an edit", median(command("build"), edit)
    yield "`check`, after an edit", median(command("check"), edit)
    yield "`check`, with nothing changed", median(command("check"))
    yield "`diff`, after an edit", median(command("diff", *settings), edit)
    yield "`diff --report`", command("diff", "--report", *settings)()
    command("table", sample.id, sample.table, "--format", "csv", "--out", exported)()
    yield "`import`, of that table", median(command("import", exported))
    yield "`preflight`, of the handbook", median(command("preflight", pdf, "--preset", "home"))
    yield "`publish`", command("publish", sample.id)()
    yield "`api.table`, the first call", call(api.table, sample.id, sample.table)()
    yield "`api.table`, again", median(call(api.table, sample.id, sample.table))
    yield "`api.odds` with a book", median(call(api.odds, "chance(3d6 > 9)", sample.id))
    yield "`api.check`, after an edit", median(call(api.check), edit)
    yield "`api.diff`, after an edit", median(call(api.diff, options=sample.options), edit)
    yield "`api.build`, after an edit", median(call(api.build), edit)


def show(headings, rows):
    print("", f"| | {' | '.join(headings)} |", "|---" * (1 + len(headings)) + "|", sep="\n")
    for name, times in rows.items():
        figures = (
            f"{t:.{0 if t >= 10 else 1 if t >= 1 else 2 if t >= 0.01 else 3}f}" for t in times
        )
        print(f"| {name} | {' | '.join(figures)} |", flush=True)


def main():
    compileall.compile_dir(REPOSITORY / "src", quiet=1)  # As installing it would.
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        use_empty_cache(scratch)
        names = (f"new{number}" for number in itertools.count())
        bookless = {
            "`--help`": median(command("--help")),
            "`odds 3d6`": median(command("odds", "3d6")),
            "`odds 1000d6`": median(command("odds", "1000d6")),
            "`api.odds`": median(call(api.odds, "chance(4d6kh3 >= 15)")),
            "`new`": median(lambda: command("new", next(names))()),
            "`build`, cold: all four games": command("build", REPOSITORY, "--out", "games")(),
        }
        show(["Seconds"], {name: [seconds] for name, seconds in bookless.items()})
        rows = {}
        for sample in SAMPLES.values():
            make_project(sample)
            with chdir(sample.id):
                for name, seconds in measure(sample):
                    rows.setdefault(name, []).append(seconds)
        show(SAMPLES, rows)


if __name__ == "__main__":
    main()
