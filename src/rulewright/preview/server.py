"""Serves the build's own files, and pictures of its PDF pages, to this machine alone."""

from __future__ import annotations

import json
import re
import threading
from contextlib import suppress
from http import HTTPStatus
from urllib.parse import parse_qs, quote, unquote, urlsplit

from rulewright.bench.handler import LocalHandler, LocalServer
from rulewright.preview.renderer import PageRenderer
from rulewright.preview.state import LONGEST_WAIT, PreviewState, Snapshot

MOST_WAITING = 3
"""Requests for news that are held open. A browser allows all its tabs six connections."""
OWN_FILES = {
    "_preview.js": "templates/preview/live.js",
    "_pages.js": "templates/preview/pages.js",
    "_blocks.js": "templates/preview/blocks.js",
    "_source.js": "templates/preview/source.js",
    "_preview.css": "templates/preview/live.css",
}
# The web edition's own policy, except that the preview's script may poll this server, and
# frame the editor.
POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data: blob:; font-src 'self' data:; base-uri 'none'; form-action 'none'; "
    "frame-src "
)
_POLICY_ELEMENT = re.compile(rb'<meta http-equiv="Content-Security-Policy"[^>]*>')


class PreviewServer(LocalServer):
    def __init__(
        self, port: int, state: PreviewState, first_book: str, renderer: PageRenderer
    ) -> None:
        super().__init__(port, _PreviewHandler)
        self.state, self.first_book, self.renderer = state, first_book, renderer
        self.waiting = threading.Semaphore(MOST_WAITING)
        self.bench_port = 0
        """Set before the first request."""

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.server_port}/"


class _PreviewHandler(LocalHandler):
    server: PreviewServer

    @property
    def _bench(self) -> str:
        return self.origin_at(self.server.bench_port)

    def do_GET(self) -> None:
        with suppress(ConnectionError):
            if self.is_for_localhost:
                self._route()
            else:
                self.send_error(HTTPStatus.FORBIDDEN, "The preview answers only to localhost")

    def _route(self) -> None:
        url = urlsplit(self.path)
        path, query = unquote(url.path).lstrip("/"), parse_qs(url.query, keep_blank_values=True)
        snapshot = self.server.state.snapshot
        if path in OWN_FILES:
            self._send(path, self.server.files.read_bytes(OWN_FILES[path]))
        elif path == "_state":
            self._send_news(query.get("view", [""])[0], query.get("after", [""])[0])
        elif path in snapshot.files:
            self._send_file(path, query, snapshot)
        elif not path and snapshot.views:
            self._open_first_view(snapshot)
        else:
            # This page polls too, so it is replaced as soon as a build makes the real one.
            ebooks = [name for name in snapshot.files if name.endswith(".epub")]
            page = self.render("preview/waiting.html", path=path, ebooks=ebooks)
            self._send_view(path, page, snapshot, HTTPStatus.NOT_FOUND if path else HTTPStatus.OK)

    def _send_news(self, view: str, tag: str) -> None:
        may_wait = self.server.waiting.acquire(blocking=False)
        snapshot = self.server.state.wait(view, tag, LONGEST_WAIT * may_wait)
        if may_wait:
            self.server.waiting.release()
        self._send("json", json.dumps(snapshot.status(view) | {"waited": may_wait}).encode())

    def _send_file(self, path: str, query: dict[str, list[str]], snapshot: Snapshot) -> None:
        file, page = snapshot.files[path], query.get("page", [""])[0]
        renderer, versions = self.server.renderer, file.page_versions
        if "pages" in query and file.pages:
            view = self.render(
                "preview/pages.html", path=path, sizes=renderer.sizes(file), versions=versions
            )
            self._send_view(path, view, snapshot)
        elif "areas" in query:
            self._send("json", json.dumps(file.sources()).encode())
        elif page.isdecimal() and file.pages:
            index = min(int(page[:9]), file.pages - 1)
            if query.get("version", [versions[index]]) == [versions[index]]:
                self._send("jpeg", renderer.jpeg(file, index))
            else:
                self.send_error(HTTPStatus.CONFLICT, "A later build has changed this page")
        elif path.endswith(".html"):
            self._send_view(path, file.with_places or file.data, snapshot)
        else:
            self._send(path, file.data)

    def _open_first_view(self, snapshot: Snapshot) -> None:
        def rank(view: str) -> tuple[bool, ...]:
            is_of_another_book = view.partition("/")[0] != self.server.first_book
            is_index, is_page = view.endswith("/index.html"), view.endswith(".html")
            return is_of_another_book, not is_index, not is_page, "/handbook" not in view

        first = min(snapshot.views, key=rank)
        self.send_response(HTTPStatus.FOUND)
        self.send_header("Location", f"/{quote(first)}{'?pages' * first.endswith('.pdf')}")
        self.end_headers()

    def _send_view(
        self, path: str, html: bytes, snapshot: Snapshot, status: HTTPStatus = HTTPStatus.OK
    ) -> None:
        live = self.render(
            "preview/live.html", view=path, version=snapshot.version(path), bench=self._bench
        )
        html = _POLICY_ELEMENT.sub(b"", html).replace(b"</head>", live + b"</head>", 1)
        self._send("html", html, status)

    def _send(self, name: str, data: bytes, status: HTTPStatus = HTTPStatus.OK) -> None:
        # The policy would block the browser's own PDF viewer.
        policy = {} if name.endswith(".pdf") else {"Content-Security-Policy": POLICY + self._bench}
        self.reply(name, data, status, {"Cache-Control": "no-cache", **policy})
