"""The live preview: a server, and builds that keep it up to date."""

from __future__ import annotations

import threading
from collections.abc import Callable
from dataclasses import replace

from rulewright.diagnostics import Report, UsageError
from rulewright.outputs.request import Request
from rulewright.pipeline.build import BuildResult
from rulewright.preview.server import PreviewServer
from rulewright.preview.state import PreviewState
from rulewright.preview.watch import FindBooks, keep_building
from rulewright.typeset.pool.layout_pool import LayoutPool
from rulewright.typeset.pool.worker import process_pool


def serve(
    find_books: FindBooks,
    request: Request,
    port: int,
    on_start: Callable[[str], None],
    on_build: Callable[[BuildResult, Report], None],
) -> None:
    """Build and serve until interrupted. `on_start` is called with the server's URL."""
    first_book, requests = find_books()[0].id, [request]
    if request.wants("web") and request.wants("pdf"):
        # Build the web pages by themselves first, since they are ready long before the PDFs.
        requests.insert(0, replace(request, pdfs_follow=True))
    state = PreviewState()

    def built(result: BuildResult, report: Report, done: Request) -> None:
        state.update(result, report, is_last=done is request)
        if done is request or (report.errors and not request.draft):
            on_build(result, report)

    with LayoutPool(request.jobs) as layout_pool, process_pool(1) as renderer:
        layout_pool.start()
        try:
            server = PreviewServer(port, state, first_book, renderer)
        except (OSError, OverflowError) as error:
            raise UsageError(
                f"cannot use port {port}: {error}", "choose another with --port"
            ) from error
        with server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            on_start(server.url)
            try:
                keep_building(find_books, requests, layout_pool, built, state.set_current)
            finally:
                server.shutdown()
