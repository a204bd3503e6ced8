"""Times commands, and the wait after a save under those that keep running."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager

RULEWRIGHT = [sys.executable, "-m", "rulewright"]
REPEATS, SAVES = 3, 5
SLOW = 4
"""What takes more seconds than this is timed once."""
AT_REST = 0.5
"""Seconds for a watcher to tidy up after a build, before the next save."""
WHEN_DRAWN = """() => {
  window.drawn = new Promise((resolve) => {
    const desk = document.querySelector(".preview-pages");
    const inSight = (img) => {
      const { top, bottom } = img.getBoundingClientRect();
      return bottom > 0 && top < innerHeight;
    };
    desk.addEventListener("load", ({ target }) => setTimeout(() => {
      if (inSight(target) && ![...desk.querySelectorAll(".stale")].some(inSight))
        target.decode().then(() => requestAnimationFrame(() => resolve(Date.now() / 1000)));
    }), true);
  });
}"""
VERSIONS = "[...document.images].map((img) => img.dataset.version)"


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


def median(measure, before=lambda: None):
    """Of what `measure` returns: seconds, or a tuple that starts with them."""
    results = []
    while len(results) < REPEATS:
        before()
        results.append(result := measure())
        if (result[0] if isinstance(result, tuple) else result) > SLOW:
            break
    return statistics.median_low(results)


@contextmanager
def watching(*words):
    """Yields the process, and a function that waits for its next build to end."""
    pipe = subprocess.PIPE
    with subprocess.Popen([*RULEWRIGHT, *words], stdout=pipe, stderr=pipe, text=True) as process:

        def settle():
            if not any(line.startswith("watching") for line in process.stderr):
                sys.exit(f"stopped: {words}")
            time.sleep(AT_REST)

        try:
            settle()
            yield process, settle
        finally:
            process.terminate()


def save_to_file(words, edits, output):
    """Under `--watch`: for each kind of edit, the median wait from a save to the new file."""
    with watching("build", *words, "--watch") as (_, settle):

        def wait(edit):
            before, start = output.stat().st_ino, time.perf_counter()
            edit()
            while output.stat().st_ino == before:
                if time.perf_counter() - start > 60:
                    sys.exit(f"no new {output}")
                time.sleep(0.003)
            seconds = time.perf_counter() - start
            settle()
            return seconds

        for _ in range(2):  # A new process has yet to read the book and load the fonts.
            wait(edits[0])
        return [statistics.median(wait(edit) for _ in range(SAVES)) for edit in edits]


def save_to_screen(words, edit, view):
    """Under `serve`: the median wait from a save until Chromium shows the changed pages."""
    from playwright.sync_api import sync_playwright

    with watching("serve", *words, "--port", "0") as (process, settle), sync_playwright() as driver:
        flags = ["--disable-background-networking"]
        browser = driver.chromium.launch(
            executable_path=shutil.which("chromium-headless-shell"), args=flags
        )
        page = browser.new_page(viewport={"width": 1440, "height": 900}, bypass_csp=True)
        page.goto(f"{process.stdout.readline().strip()}{view}?pages")
        for _ in range(2):  # The second save shows which page the edits change.
            before = page.evaluate(VERSIONS)
            edit()
            settle()
        pairs = zip(before, page.evaluate(VERSIONS), strict=False)
        changed = next(index for index, (old, new) in enumerate(pairs) if old != new)
        page.evaluate(f"document.images[{changed}].scrollIntoView()")
        time.sleep(1)

        def wait():
            page.evaluate(WHEN_DRAWN)
            start = time.time()
            edit()
            settle()
            return page.evaluate("Promise.race([window.drawn, NaN])") - start

        return statistics.median(wait() for _ in range(SAVES))


def show(headings, rows):
    """Print a Markdown table. Each row has a figure, or None, under each heading."""

    def cell(figure):
        if figure is None or isinstance(figure, str | int):
            return "" if figure is None else str(figure)
        decimals = sum(figure < limit for limit in (10, 1, 0.01))
        return f"{figure:.{decimals}f}"

    print("", f"| | {' | '.join(headings)} |", "|---" * (1 + len(headings)) + "|", sep="\n")
    for name, figures in rows.items():
        if any(figure is not None for figure in figures):
            print(f"| {name} | {' | '.join(map(cell, figures))} |", flush=True)
