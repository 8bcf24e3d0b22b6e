"""Serves the built site, and no other file, to a browser on this machine."""

import hashlib
import json
import mimetypes
import re
import sys
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from irtbook.course.layout import RESULTS
from irtbook.preview.rebuilding import Rebuilder

SITE = RESULTS / "site"
# A request for any other host name comes from a foreign site that points its name at this machine.
_LOCAL_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?", re.IGNORECASE)
_EMPTY_PAGE = b"""<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Preview</title>
<link rel="icon" href="data:,"></head><body><p>This page has not been built. It will appear here
once it is. <a href="/">Go to the start</a>.</p></body></html>"""


class PreviewServer(ThreadingHTTPServer):
    """An HTTP server for the site and the state of its build, reachable only from this machine."""

    def __init__(self, port: int, rebuilder: Rebuilder) -> None:
        super().__init__(("127.0.0.1", port), _PreviewRequestHandler)
        self.rebuilder = rebuilder

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # A reload drops its requests.
            super().handle_error(request, client_address)


class _PreviewRequestHandler(BaseHTTPRequestHandler):
    server: PreviewServer

    def do_GET(self) -> None:
        name = unquote(self.path.partition("?")[0]).removeprefix("/") or "index.html"
        if not _LOCAL_HOST.fullmatch(self.headers.get("Host", "")):
            self.send_error(HTTPStatus.FORBIDDEN, "The preview answers only to 127.0.0.1")
        elif name == "_preview/state.json":
            build = self.server.rebuilder
            state = {"building": build.building, "progress": build.progress}
            self._send(
                name, json.dumps({**state, "failure": build.failure, "site": _site_version()})
            )
        elif name == "_preview/live.js":
            self._send(name, Path(__file__).with_name("live.js").read_bytes())
        elif name.endswith(".html"):
            script = (
                f'<script src="/_preview/live.js" data-site="{_site_version()}" defer></script>'
            )
            page = _read_site_file(name)
            with_script = (page or _EMPTY_PAGE).replace(b"</head>", f"{script}</head>".encode(), 1)
            self._send(name, with_script, HTTPStatus.OK if page else HTTPStatus.NOT_FOUND)
        elif (content := _read_site_file(name)) is not None:
            self._send(name, content)
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def _send(self, name: str, content: str | bytes, status: HTTPStatus = HTTPStatus.OK) -> None:
        body = content.encode() if isinstance(content, str) else content
        self.send_response(status)
        kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        # Other sites open in the browser could otherwise load the search index as a script.
        self.send_header("Cross-Origin-Resource-Policy", "same-origin")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: Any) -> None:
        pass


def _read_site_file(name: str) -> bytes | None:
    """Return a file's bytes, or None if it is missing or lies outside the site."""
    try:
        path = (SITE / name).resolve()
        return path.read_bytes() if path.is_relative_to(SITE.resolve()) else None
    except (OSError, ValueError):
        return None


def _site_version() -> str:
    """Return a digest that changes whenever a build replaces the site's files."""
    try:
        times = [(str(path), path.stat().st_mtime_ns) for path in sorted(SITE.rglob("*"))]
    except FileNotFoundError:  # A build is replacing the files right now.
        times = []
    return hashlib.sha256(repr(times).encode()).hexdigest()[:16]
