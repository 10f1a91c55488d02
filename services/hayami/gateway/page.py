"""The review page: its static files, and the example documents that it offers."""

from html import escape
from pathlib import Path

from fastapi import APIRouter, Request
from fastapi.responses import FileResponse, HTMLResponse

from hayami.errors import NotFound

_STATIC = Path(__file__).with_name("static")
_PACKAGE = Path(__file__).parents[1]
# A wheel carries the examples inside the package; a checkout keeps them at its root.
_EXAMPLES = _PACKAGE / "examples" if (_PACKAGE / "examples").is_dir() else _PACKAGE.parents[1] / "examples"

# Listed here because the system's table may call .js plain text, which browsers refuse as a module.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".jsonl": "application/x-ndjson",
    ".svg": "image/svg+xml",
}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'self'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    # After an upgrade, a cached module must not meet a new one.
    "Cache-Control": "no-cache",
}

router = APIRouter(include_in_schema=False)


@router.get("/")
def page(request: Request) -> HTMLResponse:
    markup = (_STATIC / "index.html").read_text(encoding="utf-8")
    # Relative paths alone would lose a proxy's prefix when the address does not end in a slash.
    if prefix := request.scope.get("root_path"):
        markup = markup.replace("<head>", f'<head><base href="{escape(prefix)}/" />', 1)
    return HTMLResponse(markup, headers=_HEADERS)


@router.get("/static/{name}")
def static_file(name: str) -> FileResponse:
    return _file(_STATIC, name)


@router.get("/examples/{name}")
def example(name: str) -> FileResponse:
    return _file(_EXAMPLES, name)


def _file(folder: Path, name: str) -> FileResponse:
    # The name is compared with the folder's listing, never joined to a path.
    for path in folder.glob("*"):
        if path.name == name and path.suffix in _MEDIA_TYPES:
            return FileResponse(path, media_type=_MEDIA_TYPES[path.suffix], headers=_HEADERS)
    raise NotFound(f"The page has no file named {name[:100]!r}.", value=name[:100])
