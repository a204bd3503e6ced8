"""The live preview: a server, and builds that keep it up to date."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from http.server import HTTPServer

from rulewright.bench.server import BenchServer
from rulewright.bench.service import Bench, bench_processes
from rulewright.diagnostics import Report, UsageError
from rulewright.outputs.request import Request
from rulewright.pipeline.build import BuildResult
from rulewright.pipeline.first_look import first_look
from rulewright.preview.renderer import PageRenderer, load_pdfium
from rulewright.preview.server import PreviewServer
from rulewright.preview.state import PreviewState
from rulewright.preview.watch import FindBooks, keep_building
from rulewright.project.locate import Location
from rulewright.sources.cache import Cache
from rulewright.typeset.pool.layout_pool import LayoutPool
from rulewright.typeset.pool.worker import process_pool

DRAWING_SECONDS = 0.15
"""The build waits this long, while the changed pages are drawn and sent: it would slow that."""
STOP_SECONDS = 0.1
"""How often a server looks whether it is to stop."""


def serve(
    find_books: FindBooks,
    request: Request,
    port: int,
    on_start: Callable[[str], None],
    on_build: Callable[[BuildResult, Report], None],
) -> None:
    """Build and serve until interrupted. `on_start` is called with the server's URL."""
    first_book, state = find_books()[0].id, PreviewState()

    def begin_round(locations: Sequence[Location], cache: Cache) -> list[Request]:
        """Show what is in sight before all else is built."""
        for group in state.groups_in_sight():
            # Whatever goes wrong will go wrong again in the build, which reports it.
            with suppress(Exception):
                if artifacts := first_look(locations, request, group, layout_pool, cache):
                    state.show_early(artifacts)
                    time.sleep(DRAWING_SECONDS)
        is_web_wanted = not all(view.endswith(".pdf") for view in state.views_in_sight() or [""])
        if is_web_wanted and request.wants("web") and request.wants("pdf"):
            return [replace(request, pdfs_follow=True), request]
        return [request]

    def built(result: BuildResult, report: Report, done: Request) -> None:
        state.update(result, report, is_last=done is request)
        if done is request or (report.errors and not request.draft):
            on_build(result, report)

    with (
        LayoutPool(request.jobs) as layout_pool,
        process_pool(1, load_pdfium) as process,
        bench_processes() as processes,
    ):
        layout_pool.start()
        try:
            server = PreviewServer(port, state, first_book, PageRenderer(process))
        except (OSError, OverflowError) as error:
            raise UsageError(
                f"cannot use port {port}: {error}", "choose another with --port"
            ) from error
        bench = Bench(processes, find_books, lambda view: state.shown(view, find_books()))
        bench_server = BenchServer(bench, server.server_port)
        server.bench_port = bench_server.server_port
        with _running(server), _running(bench_server):
            on_start(server.url)
            keep_building(find_books, request, layout_pool, built, state.set_current, begin_round)


@contextmanager
def _running(server: HTTPServer) -> Iterator[None]:
    with server:
        threading.Thread(target=server.serve_forever, args=[STOP_SECONDS], daemon=True).start()
        try:
            yield
        finally:
            server.shutdown()
