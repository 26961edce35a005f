"""Serves the browser client's files from memory.

Pages request them under a hash of all their contents, so a browser can cache them permanently and
never mixes two releases.
"""

import gzip
import posixpath
import re
from hashlib import sha256
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from hearts.server.errors import NotFoundError

WEB_DIRECTORY = Path(__file__).parents[2] / "web"
IMMUTABLE_CACHE_CONTROL = "public, max-age=31536000, immutable"
STYLESHEET_BUNDLE = "styles/app.css"
# The modules of the first screen and the table, with their fetch priorities. Without preloading,
# each level of their imports would take a round trip.
PRELOADED_MODULES = {"main.js": "high", "screens/home.js": "high", "screens/table.js": "low"}

# Not from `mimetypes`, which on Windows reads the type of scripts from the registry.
MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}

_MODULE_IMPORT = re.compile(rb'^(?:import|export) \{[^;]*?\} from "([^"]+)";', re.MULTILINE)
_STYLESHEET_IMPORT = re.compile(rb'^@import "(.+)";', re.MULTILINE)
_DOC_COMMENT = re.compile(rb"/\*\*\s.*?\*/", re.DOTALL)


def _resolve_import(importer_path: str, specifier: bytes) -> str:
    return posixpath.normpath(f"{importer_path}/../{specifier.decode()}")


def _read_asset(path: Path) -> bytes:
    """Return a file's content. JSDoc, which only tools read, is reduced to its newlines."""
    content = path.read_bytes()
    if path.suffix != ".js":
        return content
    return _DOC_COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), content)


class StaticAssets:
    """The client's files. `build` is the hash of their contents."""

    def __init__(self) -> None:
        paths = sorted(path for path in WEB_DIRECTORY.rglob("*") if path.suffix in MEDIA_TYPES)
        files = {path.relative_to(WEB_DIRECTORY).as_posix(): _read_asset(path) for path in paths}
        self._files = files
        self._compressed_files: dict[str, bytes] = {}
        files[STYLESHEET_BUNDLE] = _STYLESHEET_IMPORT.sub(
            lambda match: files[_resolve_import(STYLESHEET_BUNDLE, match[1])],
            files[STYLESHEET_BUNDLE],
        )
        self.build = sha256(repr(files).encode()).hexdigest()[:12]
        page = files["index.html"].replace(b"</head>", self._format_preloads() + b"</head>")
        files["index.html"] = page.replace(b'"/static/', f'"/static/{self.build}/'.encode())

    def get_routes(self) -> list[Route]:
        """Return the routes. They must be last, as one of them matches every path."""
        return [
            Route("/static/{path:path}", self._serve_asset),
            Route("/sw.js", self._serve_service_worker),
            Route("/{path:path}", self._serve_page),
        ]

    def _format_preloads(self) -> bytes:
        priorities: dict[str, str] = {}
        for entry_path, priority in PRELOADED_MODULES.items():
            paths = [entry_path]
            for path in paths:
                if path not in priorities:
                    priorities[path] = priority
                    specifiers = _MODULE_IMPORT.findall(self._files[path])
                    paths += (_resolve_import(path, specifier) for specifier in specifiers)
        return "".join(
            f'<link rel="modulepreload" href="/static/{path}" fetchpriority="{priority}">'
            for path, priority in priorities.items()
        ).encode()

    async def _serve_asset(self, request: Request) -> Response:
        path = request.path_params["path"]
        if path.startswith(f"{self.build}/"):
            return self._build_response(request, path.partition("/")[2], IMMUTABLE_CACHE_CONTROL)
        return self._build_response(request, path)

    async def _serve_service_worker(self, request: Request) -> Response:
        return self._build_response(request, "sw.js")

    async def _serve_page(self, request: Request) -> Response:
        path = request.path_params["path"]
        if path.startswith(("api/", "ws/")) or "." in path:
            raise NotFoundError("There is nothing at this address.")
        return self._build_response(request, "index.html", "private, no-cache")

    def _build_response(
        self, request: Request, path: str, cache_control: str = "no-cache"
    ) -> Response:
        if path not in self._files:
            raise NotFoundError("There is no such file. If Hearts was upgraded, reload the page.")
        headers = {"cache-control": cache_control, "etag": f'W/"{self.build}"'}
        if request.headers.get("if-none-match") == headers["etag"]:
            return Response(status_code=304, headers=headers)
        content = self._files[path]
        media_type = MEDIA_TYPES[Path(path).suffix]
        # Compressed once here, instead of for each request by GZipMiddleware.
        if media_type != "image/png" and "gzip" in request.headers.get("accept-encoding", ""):
            if path not in self._compressed_files:
                self._compressed_files[path] = gzip.compress(content, compresslevel=9)
            content = self._compressed_files[path]
            headers |= {"content-encoding": "gzip", "vary": "accept-encoding"}
        return Response(content, headers=headers, media_type=media_type)
