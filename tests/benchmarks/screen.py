"""Times a cold fit against laying the finished screen out once, and prints each panel's type size.

python -m tests.benchmarks.screen BOOK [more arguments of `rulewright build`]
"""

import sys
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

from rulewright.cli.main import main
from rulewright.outputs.screen.fit.tasks import LevellingTask, PlanningTask
from rulewright.sources.cache import Cache
from rulewright.typeset.batches import WholePart
from rulewright.typeset.galley import layout
from tests.outputs.screen.panel_stats import read_panels

ROUNDS = 3


def cold_fit(arguments, out):
    """The processor time of all fitting, the number of layouts, and the finished panels."""
    seconds, tried, finished = 0.0, [], []

    def timed(run):
        def timed_run(task):
            nonlocal seconds
            start = time.process_time()
            typeset = run(task)
            seconds += time.process_time() - start
            if typeset.page_count:
                finished.append(tried[-1])
            return typeset

        return timed_run

    def noted(part, lay_out=layout.lay_out):
        tried.append(part)
        return lay_out(part)

    with (
        patch.object(PlanningTask, "run", timed(PlanningTask.run)),
        patch.object(LevellingTask, "run", timed(LevellingTask.run)),
        patch.object(layout, "lay_out", noted),
        patch.object(Cache, "get", lambda *_: None),
    ):
        status = main(["build", *arguments, "--only", "screen,pdf", "--jobs", "1", "--out", out])
    if status:
        sys.exit(status)
    return seconds, len(tried), finished


def laid_out_once(parts):
    start = time.process_time()
    for part in parts:
        WholePart(part).run()
    return time.process_time() - start


def report(arguments):
    with tempfile.TemporaryDirectory() as out:
        fits, plain = [], []
        for _ in range(ROUNDS):
            seconds, layouts, finished = cold_fit(arguments, out)
            fits.append(seconds)
            plain.append(laid_out_once(finished))
        for path in sorted(Path(out).glob("*/*.pdf")):
            for number, stats in enumerate(read_panels(path), 1):
                print(
                    f"{path.parent.name}/{path.name} {number}: {stats.type_size:g} pt, "
                    f"{stats.fullness:.0%} full, level within {stats.unevenness:g} pt"
                )
    fit, once = min(fits), min(plain)
    print(f"cold fit {fit:.2f} s in {layouts} layouts of {len(finished)} pages")
    print(f"finished pages laid out once {once:.2f} s; ratio {fit / once:.1f}")


if __name__ == "__main__":
    report(sys.argv[1:])
