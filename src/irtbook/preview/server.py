"""Serves the site and its review copy, and no other file, to a browser on this machine."""

import hashlib
import json
import mimetypes
import re
import sys
from functools import lru_cache
from html import unescape
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote, unquote

from irtbook.course.layout import RESULTS
from irtbook.course.steps.pages import REVIEW_COPY
from irtbook.preview.rebuilding import Rebuilder, Status

SITE, REVIEW = RESULTS / "site", REVIEW_COPY.folder
# A request for any other host name comes from a foreign site that points its name at this machine.
_LOCAL_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?", re.IGNORECASE)
_SHOWN_FILE = re.compile(rb'<(?:img|link)\b[^<>]*? (?:src|href)="(?!\w+:)([^"?#]+)')
_PANEL = (
    '<link rel="stylesheet" href="/_preview/panel.css">'
    '<script src="/_preview/live.js" data-version="{version}" defer></script>'
)
_PLACEHOLDER = """<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Preview</title>
<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">
</head><body class="preview-placeholder">
<p>{text} <a href="/">Go to the start</a>.</p></body></html>"""
_NOT_BUILT = "This page has not been built. It will appear here once it is."
_NO_REVIEW = "Nothing here awaits review."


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
        path, _, query = self.path.partition("?")
        name, status = _file_name(path), self.server.rebuilder.status
        if not _LOCAL_HOST.fullmatch(self.headers.get("Host", "")):
            self.send_error(HTTPStatus.FORBIDDEN, "The preview answers only to 127.0.0.1")
        elif name == "_preview/state.json":
            self._send(name, json.dumps(self._state(_file_name(query), status)))
        elif name in ("_preview/live.js", "_preview/panel.css"):
            self._send(name, Path(__file__).with_name(Path(name).name).read_bytes())
        elif name == REVIEW.name:
            self.send_response(HTTPStatus.FOUND)
            self.send_header("Location", f"/{REVIEW.name}/")
            self.end_headers()
        elif name.endswith(".html"):
            page = _read(name, status)
            version = _version(name, page, status)
            head = f"{_PANEL.format(version=version)}</head>".encode()
            with_panel = (page or _placeholder(name)).replace(b"</head>", head, 1)
            self._send(name, with_panel, HTTPStatus.OK if page else HTTPStatus.NOT_FOUND)
        elif (content := _read(name, status)) is not None:
            self._send(name, content)
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def _state(self, name: str, status: Status) -> dict[str, Any]:
        """Return what the panel on the named page shows, and the version of that page."""
        run, page = self.server.rebuilder.snakemake, _read(name, status)
        if page is None:
            freshness = "missing"
        elif _is_in_review(name):
            freshness = "review"
        else:
            freshness = "current" if Path(name).stem in status.current_pages else "old"
        return {
            "building": status.building,
            "done": run.jobs_done if run else "",
            "running": run.running() if run else [],
            "waiting": status.waiting,
            "failure": status.failure,
            "notices": status.notices,
            "page": freshness,
            "review": _review_address(name),
            "version": _version(name, page, status),
        }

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


def _file_name(path: str) -> str:
    name = unquote(path).removeprefix("/")
    return f"{name}index.html" if not name or name.endswith("/") else name


def _is_in_review(name: str) -> bool:
    return name.startswith(f"{REVIEW.name}/")


def _read(name: str, status: Status) -> bytes | None:
    """Return a file's bytes, or None if it is in neither the site nor the review copy."""
    try:
        if latest := status.latest_files.get(name):
            return latest if isinstance(latest, bytes) else latest.read_bytes()
        folder, path = (REVIEW, RESULTS / name) if _is_in_review(name) else (SITE, SITE / name)
        return path.read_bytes() if path.resolve().is_relative_to(folder.resolve()) else None
    except (OSError, ValueError):
        return None


def _placeholder(name: str) -> bytes:
    is_review = _is_in_review(name)
    return _PLACEHOLDER.format(text=_NO_REVIEW if is_review else _NOT_BUILT).encode()


def _review_address(name: str) -> str | None:
    """Return where to review what has changed: this page's copy, or else the list of them all."""
    if _is_in_review(name) or not REVIEW_COPY.index.exists():
        return None
    copy = REVIEW_COPY.page(Path(name).stem)
    return f"/{REVIEW.name}/{quote(copy.name) if copy.exists() else ''}"


def _version(name: str, page: bytes | None, status: Status) -> str:
    """Return a digest of a page and of the images and style sheets that it names."""
    if page is None:
        return "missing"
    version, folder = hashlib.sha256(page), PurePosixPath(name).parent
    for address in _shown_files(page):
        version.update(_read(str(folder / unquote(address)), status) or b"")
    return version.hexdigest()[:16]


@lru_cache(maxsize=4)  # An open page asks for its version ten times a second.
def _shown_files(page: bytes) -> list[str]:
    return [unescape(address.decode()) for address in _SHOWN_FILE.findall(page)]
