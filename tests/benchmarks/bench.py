"""Times the bench on the bundled games: `python -m tests.benchmarks.bench [GAME…]`.

Each option, and a number in each typed table, is changed in turn. The times are the processor's,
for all that the bench's processes do: reading the edited files, the engine and drawing.
"""

import gc
import json
import re
import sys
import time
from pathlib import Path
from statistics import median

from msgspec.structs import replace

from rulewright.bench.workspace import BenchRequest, answer, prepare_process, workspace_for
from rulewright.project.locate import book_ids, locate
from rulewright.sources.files import BUNDLED


def changes(baseline):
    for control in baseline.controls:
        others = [choice for choice in control.option.choices if choice != control.value]
        if others or control.kind == "number":
            yield control.field, others[0] if others else f"{float(control.value) + 1:g}"
    for grid in baseline.grids.values():
        cells = (field for row in grid.rows for cell in row[1:] for field in cell)
        if field := next((f for f in cells if re.fullmatch(r"\+?\d+", f.text)), None):
            yield field, str(int(field.text) + 1)


def timed(location, question):
    """Milliseconds until the first answer and until the last quick one, and the slow tables."""
    gc.collect()  # As the process does between changes.
    started, times, slow = time.process_time(), [], []
    while question.wanted != frozenset():
        reply = answer(location, question, is_patient=False)
        json.dumps(reply)
        times.append(1000 * (time.process_time() - started))
        slow += reply["slow"]
        question = replace(question, wanted=frozenset(reply["left"]))
    return times[0], times[-1], slow


def main(games):
    prepare_process()
    print("game     changes  first answer: median, most  all quick tables: median, most  slow")
    for game in games:
        location = locate(game, Path.cwd())
        baseline = workspace_for(location, "").baseline
        at_rest = BenchRequest(game, "", baseline.versions)
        _, opening, slow = timed(location, at_rest)
        results = {
            field.label: timed(location, replace(at_rest, values={field.id: value}))
            for field, value in changes(baseline)
        }
        first, whole, _ = zip(*results.values(), strict=True)
        figures = (f"{median(times):16.0f} {max(times):10.0f}" for times in (first, whole))
        print(f"{game:8} {len(results):7}", *figures, " ", ", ".join(slow))
        print(f"  opening: {opening:.0f}")
        for label, (_, total, _) in results.items():
            if total > 200:
                print(f"  {label}: {total:.0f}")


if __name__ == "__main__":
    main(sys.argv[1:] or book_ids(BUNDLED))
