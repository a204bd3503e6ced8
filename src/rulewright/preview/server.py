"""Serves the build's own files, and pictures of its PDF pages, to this machine alone."""

from __future__ import annotations

import json
import mimetypes
import re
from concurrent.futures import Executor
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, quote, unquote, urlsplit

from rulewright.preview.state import Snapshot, State
from rulewright.render.templates import Templates
from rulewright.sources.files import BUNDLED, Files

PAGE_PIXELS = 1400
OWN_FILES = {
    "_preview.js": "templates/preview/live.js",
    "_preview.css": "templates/preview/live.css",
}
# The web edition's own policy, but the preview's script may listen to this server.
POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data: blob:; font-src 'self' data:; base-uri 'none'; form-action 'none'"
)
_POLICY_ELEMENT = re.compile(rb'<meta http-equiv="Content-Security-Policy"[^>]*>')


class PreviewServer(ThreadingHTTPServer):
    """`painter` is another process: PDFium is not safe in threads, and builds use it too."""

    def __init__(self, port: int, state: State, books: list[str], painter: Executor) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.state, self.books, self.painter = state, books, painter
        # Ours alone: a book's templates have no say in the preview's pages.
        self.files = Files(BUNDLED)
        self.templates = Templates(self.files, {})
        self.hosts = {f"{name}:{self.server_port}" for name in ("127.0.0.1", "localhost")}

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.server_port}/"


class _Handler(BaseHTTPRequestHandler):
    server: PreviewServer

    def log_message(self, format: str, *args: object) -> None:
        """The terminal is for the book's diagnostics."""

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
        elif path == "_events":
            self._stream_events(query.get("view", [""])[0])
        elif not path:
            self._open_first_view(snapshot)
        elif path not in snapshot.files or not (place := self._place(path)):
            self.send_error(HTTPStatus.NOT_FOUND)
        elif "pages" in query and path.endswith(".pdf"):
            sizes = self.server.painter.submit(_page_sizes, place).result()
            self._send_view(
                path,
                self._render("pages.html", path=path, sizes=sizes, version=snapshot.version(path)),
                snapshot,
            )
        elif (page := query.get("page", [""])[0]).isdecimal() and int(page) < (
            snapshot.files[path].pages or 0
        ):
            self._send(
                "page.png", self.server.painter.submit(_page_picture, place, int(page)).result()
            )
        elif path.endswith(".html"):
            self._send_view(path, place.read_bytes(), snapshot)
        else:
            self._send(path, place.read_bytes())

    def _place(self, path: str) -> Path | None:
        out = self.server.state.store.out
        place = (out / path).resolve()
        return place if place.is_relative_to(out) and place.is_file() else None

    def _open_first_view(self, snapshot: Snapshot) -> None:
        views = [
            v for v in snapshot.message("")["views"] if v.partition("/")[0] in self.server.books
        ]
        views.sort(key=lambda view: (not view.endswith("/index.html"), not view.endswith(".html")))
        if len(self.server.books) > 1 and "index.html" in snapshot.files:
            views.insert(0, "index.html")
        if not views:
            self._send_view("", self._render("waiting.html"), snapshot)
            return
        self.send_response(HTTPStatus.FOUND)
        self.send_header("Location", f"/{quote(views[0])}{'?pages' * views[0].endswith('.pdf')}")
        self.end_headers()

    def _render(self, name: str, **values: object) -> bytes:
        return self.server.templates.render(f"preview/{name}", **values).encode()

    def _send_view(self, path: str, html: bytes, snapshot: Snapshot) -> None:
        live = self._render("live.html", view=path, version=snapshot.version(path))
        html = _POLICY_ELEMENT.sub(b"", html).replace(b"</head>", live + b"</head>", 1)
        self._send("view.html", html)

    def _send(self, name: str, data: bytes) -> None:
        self._start(mimetypes.guess_type(name)[0] or "application/octet-stream")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def _start(self, kind: str) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", kind + "; charset=utf-8" * kind.startswith("text/"))
        self.send_header("Cache-Control", "no-cache")
        self.send_header("Cross-Origin-Resource-Policy", "same-origin")
        self.send_header("X-Content-Type-Options", "nosniff")
        if kind != "application/pdf":  # It would stop the browser's own viewer.
            self.send_header("Content-Security-Policy", POLICY)

    def _stream_events(self, view: str) -> None:
        self._start("text/event-stream")
        self.end_headers()
        snapshot = None
        while True:
            # Sending again now and then is how a closed tab is noticed.
            snapshot = self.server.state.after(snapshot, seconds=15)
            self.wfile.write(f"data: {json.dumps(snapshot.message(view))}\n\n".encode())


def _page_sizes(pdf: Path) -> list[tuple[float, float]]:
    import pypdfium2

    with pypdfium2.PdfDocument(pdf.read_bytes()) as document:
        return [document.get_page_size(index) for index in range(len(document))]


def _page_picture(pdf: Path, index: int) -> bytes:
    from rulewright.pdf.pictures.page_pictures import open_pdf, page_picture, png

    with open_pdf(pdf.read_bytes()) as document:
        picture = page_picture(document, min(index, len(document) - 1), PAGE_PIXELS)
    return png(picture, compression=1)
