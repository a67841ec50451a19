"""The answer to each request. It has the feed and the page's own files, and no way to any other."""

from base64 import b64encode
from hashlib import sha256
from hmac import compare_digest
from pathlib import Path

from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from tui.web.feed import Feed

MOST_PAGES = 100
STATIC = Path(__file__).with_name("static")
# Whoever has a wrong link can load no file, so that page carries its own style.
_GONE = (STATIC / "gone.html").read_text(encoding="utf-8")
_GONE_STYLE = b64encode(sha256(_GONE.partition("<style>")[2].partition("</style>")[0].encode()).digest()).decode()
HEADERS = [
    (
        "Content-Security-Policy",
        f"default-src 'none'; script-src 'self'; style-src 'self' 'sha256-{_GONE_STYLE}'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'",
    ),
    ("Referrer-Policy", "no-referrer"),
    ("X-Content-Type-Options", "nosniff"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("Cache-Control", "no-store"),
]
# Not from mimetypes, which on Windows believes the registry.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_EVENTS = "text/event-stream"


class Site:
    def __init__(self, token: str, feed: Feed) -> None:
        self._token, self._feed = token, feed
        self._files = {
            one.name: (one.read_bytes(), _TYPES[one.suffix]) for one in STATIC.iterdir() if one.suffix in _TYPES
        }
        self._files[""] = self._files.pop("index.html")
        self._pages = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        response = self._answer(scope["method"], scope["path"])
        streams = isinstance(response, StreamingResponse)
        self._pages += streams
        try:
            await response(scope, receive, send)
        finally:
            self._pages -= streams

    def _answer(self, method: str, path: str) -> Response:
        token, slash, name = path.removeprefix("/").partition("/")
        if not compare_digest(token.encode(errors="replace"), self._token.encode()):
            return _not_found()
        if method not in ("GET", "HEAD"):
            return PlainTextResponse("This page can only be read.", 405, {"Allow": "GET, HEAD"})
        if not slash:  # the page finds its files from where it is
            return RedirectResponse(f"/{self._token}/")
        if name == "events":
            return self._events(method)
        if name == "state":
            state = self._feed.state
            return Response(state, media_type="application/json") if state else _later("There is nothing to show yet.")
        if name in self._files:
            content, media_type = self._files[name]
            return Response(content, media_type=media_type)
        return _not_found()

    def _events(self, method: str) -> Response:
        if self._pages >= MOST_PAGES:
            return _later(f"{MOST_PAGES} pages are open already.")
        return StreamingResponse(self._feed.events() if method == "GET" else (), media_type=_EVENTS)


def _not_found() -> Response:
    return HTMLResponse(_GONE, 404)


def _later(why: str) -> Response:
    return PlainTextResponse(why, 503, {"Retry-After": "2", "Connection": "close"})
