"""What every answer carries on its way out: safety headers, caching and compression."""

import gzip
import hashlib
from collections.abc import Callable

from flask import Flask, Response, request

from scorekeeper.store.folder import ROOT

COMPRESSIBLE = ("text/", "application/json", "application/manifest+json", "image/svg+xml")
WORTH_COMPRESSING = 500


def _digest() -> str:
    digest = hashlib.sha256()
    for path in sorted([*(ROOT / "static").rglob("*.*"), *(ROOT / "templates").rglob("*.*")]):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:8]


# In the path of every static file, so that one module's import of another is versioned too.
BUILD = _digest()
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; object-src 'none'; "
    "form-action 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    # Tells a page that the answer is ours, not a Wi-Fi portal's, and when it is out of date.
    "Scorekeeper-Build": BUILD,
}


def install(app: Flask) -> None:
    app.after_request(_finish)


def _finish(response: Response) -> Response:
    headers = response.headers
    headers.extend(HEADERS)
    # Not "no-store": Back should return the same form, with what was typed in it.
    headers.setdefault("Cache-Control", "private, no-cache")
    if response.status_code != 304 and response.content_type.startswith(COMPRESSIBLE):
        headers.add("Vary", "Accept-Encoding")
        if response.status_code != 206 and "gzip" in request.headers.get("Accept-Encoding", ""):
            _compress(response)
    return response


def _compress(response: Response) -> None:
    # A static file is fetched once, so it is worth squeezing harder than a page.
    level = 9 if response.direct_passthrough else 1
    response.direct_passthrough = False
    body = response.get_data()
    if len(body) >= WORTH_COMPRESSING:
        response.set_data(gzip.compress(body, level, mtime=0))
        response.headers["Content-Encoding"] = "gzip"


def etag(tag: str) -> str:
    return f'"{BUILD}-{tag}"'


def tagged(response: Response, tag: str) -> Response:
    response.headers["ETag"] = etag(tag)
    return response


def unless_unchanged(tag: str, make: Callable[[], Response]) -> Response:
    """A 304, without making the answer, for a client that already has this one."""
    known = request.headers.get("If-None-Match", "")
    unchanged = etag(tag) in known or known == "*"
    return tagged(Response(status=304) if unchanged else make(), tag)
