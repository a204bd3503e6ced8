"""Serves the build's own files, and pictures of its PDF pages, to this machine alone."""

from __future__ import annotations

import json
import re
import threading
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, quote, unquote, urlsplit

from rulewright.bench.server import HOST_NAMES
from rulewright.preview.renderer import PageRenderer
from rulewright.preview.state import LONGEST_WAIT, PreviewState, Snapshot
from rulewright.sources.files import BUNDLED, Files
from rulewright.theme.templates import Templates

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
# Not from `mimetypes`, which on Windows reads the registry, and that is often wrong.
MEDIA_TYPES = {
    "html": "text/html; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "txt": "text/plain; charset=utf-8",
    "json": "application/json",
    "pdf": "application/pdf",
    "svg": "image/svg+xml",
    "jpg": "image/jpeg",
    **{kind: f"image/{kind}" for kind in ("png", "jpeg", "gif", "webp")},
}
_POLICY_ELEMENT = re.compile(rb'<meta http-equiv="Content-Security-Policy"[^>]*>')


class PreviewServer(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(
        self, port: int, state: PreviewState, first_book: str, renderer: PageRenderer
    ) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.state, self.first_book, self.renderer = state, first_book, renderer
        self.waiting = threading.Semaphore(MOST_WAITING)
        # Only the bundled templates: a book may not override the preview's own pages.
        self.files = Files(BUNDLED)
        self.templates = Templates(self.files, {})
        self.hosts = {f"{name}:{self.server_port}" for name in HOST_NAMES}
        self.bench_port = 0
        """Set before the first request."""

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.server_port}/"


class _Handler(BaseHTTPRequestHandler):
    server: PreviewServer

    def log_message(self, format: str, *args: object) -> None:
        """Log nothing: the terminal is for the book's diagnostics."""

    @property
    def _bench(self) -> str:
        """Its origin, under the name by which the browser knows this machine."""
        return f"http://{self.headers['Host'].lower().partition(':')[0]}:{self.server.bench_port}"

    def do_GET(self) -> None:
        with suppress(ConnectionError):
            if self.headers.get("Host", "").lower() in self.server.hosts:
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
            page = self._render("waiting.html", path=path)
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
            view = self._render(
                "pages.html", path=path, sizes=renderer.sizes(file), versions=versions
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

    def _render(self, name: str, **values: object) -> bytes:
        return self.server.templates.render(f"preview/{name}", **values).encode()

    def _send_view(
        self, path: str, html: bytes, snapshot: Snapshot, status: HTTPStatus = HTTPStatus.OK
    ) -> None:
        live = self._render(
            "live.html", view=path, version=snapshot.version(path), bench=self._bench
        )
        html = _POLICY_ELEMENT.sub(b"", html).replace(b"</head>", live + b"</head>", 1)
        self._send("html", html, status)

    def _send(self, name: str, data: bytes, status: HTTPStatus = HTTPStatus.OK) -> None:
        """Send a response. `name`, a file's name or only its suffix, sets the media type."""
        suffix = name.rpartition(".")[2]
        self.send_response(status)
        self.send_header("Content-Type", MEDIA_TYPES.get(suffix, "application/octet-stream"))
        self.send_header("Content-Length", str(len(data)))
        self.send_header("Cache-Control", "no-cache")
        self.send_header("Cross-Origin-Resource-Policy", "same-origin")
        self.send_header("X-Content-Type-Options", "nosniff")
        if suffix != "pdf":  # The policy would block the browser's own PDF viewer.
            self.send_header("Content-Security-Policy", POLICY + self._bench)
        self.end_headers()
        self.wfile.write(data)
