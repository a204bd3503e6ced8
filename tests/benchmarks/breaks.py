"""Counts the flaws in a book's page breaks.

python -m tests.benchmarks.breaks [FOLDER] [options of `build`]
"""

import os
import sys
import tempfile
import time
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path
from unittest.mock import patch

from rulewright.cli.main import main as rulewright
from rulewright.typeset.makeup import exact, pagination
from rulewright.typeset.makeup.badness import flaws_of
from rulewright.typeset.makeup.tiers import NOTICED_HOLE, Columns
from tests.benchmarks.bestiary import write_bestiary

COUNTED = ["stranded_headings", "lone_lines", "split_tables", "split_entries"]
UNEVEN = 0.04
"""Of the page's height: about two lines."""


def main():
    found, seconds, best_pages, facts_of = [], [], pagination.best_pages, exact.facts_of

    def timed(*arguments):
        start = time.process_time()
        pages = best_pages(*arguments)
        seconds.append(time.process_time() - start)
        return pages

    def recorded(pages, flow):
        order = {block: index for index, block in enumerate(flow.blocks)}
        found.extend(flaws_of(page, Columns(flow, flow.area.height), order) for page in pages)
        return facts_of(pages, flow)

    with tempfile.TemporaryDirectory() as scratch:
        os.environ["RULEWRIGHT_CACHE"] = f"{scratch}/cache"
        words = sys.argv[1:]
        if not words or words[0].startswith("-"):
            write_bestiary(Path(scratch, "bestiary"))
            words = [f"{scratch}/bestiary", *words]
        options = ["--only", "handbook", "--jobs", "1", "--out", f"{scratch}/out"]
        with (
            patch.object(exact, "facts_of", recorded),
            patch.object(pagination, "best_pages", timed),
            redirect_stdout(StringIO()),
            redirect_stderr(said := StringIO()),
        ):
            status = rulewright(["build", *words, *options])
    if status:
        sys.exit(said.getvalue())
    empty = sum(page.emptiness > NOTICED_HOLE for page in found)
    print(f"{len(found)} pages, made up in {sum(seconds):.2f} s")
    print(f"over {NOTICED_HOLE:.0%} empty, chapter ends aside: {empty} ({empty / len(found):.1%})")
    uneven = sum(max(p.holes, default=0) - min(p.holes, default=0) > UNEVEN for p in found)
    print(f"columns out of level: {uneven}")
    for name in COUNTED:
        print(f"{name.replace('_', ' ')}: {sum(getattr(page, name) for page in found)}")


if __name__ == "__main__":
    main()
