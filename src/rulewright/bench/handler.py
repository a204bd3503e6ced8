"""What the preview's server and the bench's have in common."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import TCPServer

from rulewright.sources.files import BUNDLED, Files
from rulewright.theme.templates import Templates

HOST_NAMES = ("127.0.0.1", "localhost")
# Not from `mimetypes`, which on Windows reads the registry, and that is often wrong.
MEDIA_TYPES = {
    "html": "text/html; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "txt": "text/plain; charset=utf-8",
    "json": "application/json",
    "pdf": "application/pdf",
    "epub": "application/epub+zip",
    "svg": "image/svg+xml",
    "jpg": "image/jpeg",
    **{kind: f"image/{kind}" for kind in ("png", "jpeg", "gif", "webp")},
}


class LocalServer(ThreadingHTTPServer):
    """Listens to this machine alone."""

    request_queue_size = 64
    # On Windows this would let two servers have the same port.
    allow_reuse_address = sys.platform != "win32"

    def __init__(self, port: int, handler: type[LocalHandler]) -> None:
        super().__init__(("127.0.0.1", port), handler)
        # Only the bundled files: a book may not override the server's own pages.
        self.files = Files(BUNDLED)

    def server_bind(self) -> None:
        """The base class looks up this machine's name, which can take a Mac half a minute."""
        TCPServer.server_bind(self)
        self.server_port = self.server_address[1]


class LocalHandler(BaseHTTPRequestHandler):
    server: LocalServer
    disable_nagle_algorithm = True

    def log_message(self, format: str, *args: object) -> None:
        """Log nothing: the terminal is for the book's diagnostics."""

    @property
    def host(self) -> str:
        return self.headers.get("Host", "").lower()

    @property
    def is_for_localhost(self) -> bool:
        """False if a web site has pointed its own name at this machine."""
        return self.host in {f"{name}:{self.server.server_port}" for name in HOST_NAMES}

    def origin_at(self, port: int) -> str:
        """The other server's origin, under the name by which the browser knows this machine."""
        return f"http://{self.host.partition(':')[0]}:{port}"

    def render(self, template: str, **values: object) -> bytes:
        return Templates(self.server.files, {}).render(template, **values).encode()

    def reply(self, name: str, data: bytes, status: HTTPStatus, headers: Mapping[str, str]) -> None:
        """`name`, a file's name or only its suffix, sets the media type."""
        self.send_response(status)
        media_type = MEDIA_TYPES.get(name.rpartition(".")[2], "application/octet-stream")
        self.send_header("Content-Type", media_type)
        self.send_header("Content-Length", str(len(data)))
        self.send_header("Cross-Origin-Resource-Policy", "same-origin")
        self.send_header("X-Content-Type-Options", "nosniff")
        for header, value in headers.items():
            self.send_header(header, value)
        self.end_headers()
        self.wfile.write(data)
