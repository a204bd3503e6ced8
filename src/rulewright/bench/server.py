"""Serves the bench and the editor, and refuses requests that do not come from their own pages.

It has a port of its own, which makes it another origin than the preview. The preview shows a
book's own HTML, and the browser lets no page of that origin read the token here.
"""

from __future__ import annotations

import json
import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress
from http import HTTPStatus
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

import msgspec

from rulewright.bench.editor import Opening, Saving
from rulewright.bench.handler import LocalHandler, LocalServer
from rulewright.bench.service import Bench, Reply, Undoing
from rulewright.bench.workspace import BenchRequest
from rulewright.diagnostics import BookError, UsageError, describe_exception
from rulewright.sources.files import MAX_TEXT_BYTES

TOKEN_HEADER = "X-Rulewright-Token"
OWN_FILES = (
    "ask.js", "bench.css", "bench.js", "editor.css", "editor.js", "fields.js", "results.js",
)  # fmt: skip
POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:; font-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors "
)
ACTIONS: Mapping[str, tuple[type, Callable[[Bench, Any], Reply]]] = {
    "/answer": (BenchRequest, Bench.answer),
    "/answer-patiently": (BenchRequest, Bench.answer_patiently),
    "/check": (BenchRequest, Bench.check),
    "/keep": (BenchRequest, Bench.keep),
    "/undo": (Undoing, Bench.undo),
    "/open": (Opening, Bench.open),
    "/save": (Saving, Bench.save),
}


class BenchServer(LocalServer):
    def __init__(self, bench: Bench, preview_port: int) -> None:
        super().__init__(0, _BenchHandler)
        self.bench, self.preview_port, self.token = bench, preview_port, secrets.token_urlsafe()


class _BenchHandler(LocalHandler):
    server: BenchServer

    @property
    def _preview(self) -> str:
        return self.origin_at(self.server.preview_port)

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        path, assets = unquote(url.path).lstrip("/"), self.server.bench.assets
        with suppress(ConnectionError):
            if not self.is_for_localhost:
                self.send_error(HTTPStatus.FORBIDDEN, "The bench answers only to localhost")
            elif path in OWN_FILES:
                self._send(path, self.server.files.read_bytes(f"templates/bench/{path}"))
            elif path in assets:
                self._send(path, assets[path])
            elif path == "editor":
                page = self.render(
                    "bench/editor.html", token=self.server.token, preview=self._preview
                )
                self._send("html", page, framed_by=self._preview)
            elif not path:
                self._send_bench(dict(parse_qsl(url.query)))
            else:
                self.send_error(HTTPStatus.NOT_FOUND)

    def _send_bench(self, query: Mapping[str, str]) -> None:
        """For the `book` and `variant` that are named, or for those of the preview's `view`."""
        bench, view = self.server.bench, query.get("view", "")
        book, variant = query.get("book", ""), query.get("variant", "")
        if shown := bench.find_shown(view):
            book, variant = shown.location.id, shown.variant
        try:
            page = bench.page(
                book, variant, token=self.server.token, preview=self._preview, view=view
            )
        except Exception as error:
            failure = self.render(
                "bench/failure.html", message=_message(error), preview=self._preview
            )
            self._send("html", failure, HTTPStatus.CONFLICT)
        else:
            self._send("html", page.encode())

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        with suppress(ConnectionError):
            if not self._is_from_our_page():
                self.send_error(HTTPStatus.FORBIDDEN, "Only the bench's own pages may ask this")
            elif self.path not in ACTIONS:
                self.send_error(HTTPStatus.NOT_FOUND)
            elif not length.isdecimal() or len(length) > 9 or int(length) > 2 * MAX_TEXT_BYTES:
                self.send_error(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
            else:
                status, reply = self._act(self.rfile.read(int(length)))
                self._send("json", json.dumps(reply).encode(), status)

    def _is_from_our_page(self) -> bool:
        token = self.headers.get(TOKEN_HEADER, "")
        return (
            self.is_for_localhost
            and self.headers.get("Origin") == f"http://{self.host}"
            and secrets.compare_digest(token.encode(), self.server.token.encode())
        )

    def _act(self, body: bytes) -> tuple[HTTPStatus, Reply]:
        kind, action = ACTIONS[self.path]
        try:
            request: object = msgspec.json.decode(body, type=kind)
        except ValueError as error:
            return HTTPStatus.BAD_REQUEST, {"error": str(error)}
        try:
            return HTTPStatus.OK, action(self.server.bench, request)
        except Exception as error:
            return HTTPStatus.CONFLICT, {"error": _message(error)}

    def _send(
        self, name: str, data: bytes, status: HTTPStatus = HTTPStatus.OK, framed_by: str = "'none'"
    ) -> None:
        headers = {
            "Cache-Control": "no-store",
            "Content-Security-Policy": POLICY + framed_by,
            "Cross-Origin-Opener-Policy": "same-origin",
        }
        self.reply(name, data, status, headers)


def _message(error: Exception) -> str:
    if isinstance(error, BookError):
        diagnostics = error.diagnostics
    elif isinstance(error, UsageError):
        diagnostics = (error.diagnostic,)
    else:
        diagnostics = (describe_exception(error),)
    return "\n".join(str(each).removeprefix("rulewright: error: ") for each in diagnostics)
