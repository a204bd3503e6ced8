"""Times cold builds and rebuilds beside other typesetters, in one run on the same content.

    python -m tests.benchmarks.build [FOLDER] [--papers a5 letter] [--chapters 30] [--no-peers]

With no folder of Markdown, it generates a table-heavy book. Chromium and Typst are used if they are
on the PATH, and Paged.js if RULEWRIGHT_PAGEDJS names its `paged.polyfill.js`.
"""

import argparse
import compileall
import itertools
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pikepdf

from tests.benchmarks.peers import peer_commands
from tests.benchmarks.table_heavy_book import write_table_heavy_book
from tests.support import REPOSITORY

RULEWRIGHT = [sys.executable, "-m", "rulewright"]
REPEATS = 3
SLOW_PEER = 15
"""A peer that takes more seconds than this is timed once."""


def use_empty_cache(scratch):
    os.environ["RULEWRIGHT_CACHE"] = tempfile.mkdtemp(dir=scratch)


def timed(command):
    """Wall seconds, and the peak megabytes of the largest process."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {command}")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def editor(project):
    """Changes one cell, or in a book of Markdown alone one sentence, anew at each call."""
    files = sorted(project.glob("tables/*/*.yaml")) or sorted(
        project.rglob("*.md"), key=os.path.getsize
    )
    file, count = files[len(files) // 2], itertools.count(1)
    text = file.read_text()
    is_table = file.suffix == ".yaml"
    return lambda: file.write_text(
        re.sub(r"\d+ gp", f"{next(count)} sp", text, count=1)
        if is_table
        else f"{text}\n\nEdit {next(count)}.\n"
    )


def after_saves(command, edit, output):
    """Under a command that keeps running, the median wait from a save to the new output."""
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    waits = []
    try:
        for _ in range(REPEATS + 1):
            time.sleep(8)  # For the watcher to start, or to finish with the last save.
            before = output.stat().st_ino
            start = time.perf_counter()
            edit()
            while output.stat().st_ino == before:
                if process.poll() is not None or time.perf_counter() - start > 120:
                    sys.exit(f"no new output from {command}")
                time.sleep(0.003)
            waits.append(time.perf_counter() - start)
    finally:
        process.terminate()
        process.wait()
    return statistics.median(waits[1:])


def describe(pdf):
    with pikepdf.open(pdf) as document:
        return f"{len(document.pages)} pages, {pdf.stat().st_size / 2**20:.2f} MB"


def measure(project, paper, scratch, with_peers):
    out = scratch / "out"
    options = [project, "--paper", paper, "--out", out]
    build, edit = [*RULEWRIGHT, "build", *options], editor(project)
    colds = []
    for _ in range(REPEATS):
        shutil.rmtree(out, ignore_errors=True)
        use_empty_cache(scratch)
        colds.append(timed(build))
    cold, memory = statistics.median_low(colds)
    [pdf] = out.glob("*/handbook.pdf")
    print(f"\n{paper}: {describe(pdf)}, {memory:.0f} MB in the largest process")
    ours = {
        "cold": cold,
        "unchanged": statistics.median(timed(build)[0] for _ in range(REPEATS)),
        "one edit": statistics.median((edit(), timed(build)[0])[1] for _ in range(REPEATS)),
        "one edit, --watch": after_saves([*build, "--watch"], edit, pdf),
        "save to HTML, serve": after_saves(
            [*RULEWRIGHT, "serve", *options, "--port", "0"], edit, pdf.parent / "web/index.html"
        ),
    }
    peers = {}
    for name, (command, output) in (
        peer_commands(project, paper, scratch).items() if with_peers else ()
    ):
        runs = [timed(command)]
        runs += [timed(command) for _ in range(REPEATS - 1) if runs[0][0] < SLOW_PEER]
        peers[name], memory = statistics.median_low(runs)
        print(f"{name}: {peers[name]:.2f} s, {describe(output)}, {memory:.0f} MB of memory")
    for name, seconds in ours.items():
        ratios = "".join(f"  {theirs / seconds:7.2f}× {peer}" for peer, theirs in peers.items())
        print(f"{name:<20}{seconds:7.2f} s {seconds / cold:6.1%} of cold{ratios}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--papers", nargs="+", default=["a5", "letter"])
    parser.add_argument("--chapters", type=int, default=30)
    parser.add_argument("--no-peers", action="store_true")
    args = parser.parse_args()
    compileall.compile_dir(REPOSITORY / "src", quiet=1)  # As installing it would.
    for paper in args.papers:
        with tempfile.TemporaryDirectory() as scratch:
            project = Path(scratch, "book")
            if args.folder:
                shutil.copytree(args.folder, project, copy_function=shutil.copyfile)
            else:
                write_table_heavy_book(project, args.chapters)
            measure(project, paper, Path(scratch), not args.no_peers)


if __name__ == "__main__":
    main()
