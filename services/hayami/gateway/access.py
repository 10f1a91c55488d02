"""Who may call: the holder of an API key or, where there are no keys, a program on this machine."""

import ipaddress
import re
import secrets

from starlette.datastructures import Headers

from hayami.settings import DEFAULT_TENANT, Settings
from hayami.types.refusals import Forbidden, Unauthorized

_HOST = re.compile(r"(?:\[(?P<v6>[^]]+)\]|(?P<name>[^:]+))(?::\d+)?")


def is_loopback(host: str) -> bool:
    """No name is looked up: whoever owns one can point it here, and later elsewhere."""
    try:
        return host.lower() == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def find_tenant(key: str | None, settings: Settings) -> str:
    if not settings.tenant_by_key:
        return DEFAULT_TENANT
    for known, tenant in settings.tenant_by_key.items():
        if secrets.compare_digest(known.encode(), (key or "").encode()):
            return tenant
    raise Unauthorized(
        "The API key is not known." if key else "This server needs an API key.",
        remedy="Send one of HAYAMI_API_KEYS as `Authorization: Bearer KEY`.",
    )


def check_local(method: str, headers: Headers) -> None:
    """Keeps other sites in the user's browser from a server that has no keys."""
    host = headers.get("host", "")
    match = _HOST.fullmatch(host)
    if not match or not is_loopback(match["v6"] or match["name"]):
        raise Forbidden(
            "A server without API keys answers only to localhost and loopback addresses.",
            code="foreign_host",
            value=host[:100],
            remedy="Use http://127.0.0.1, or set HAYAMI_API_KEYS.",
        )
    origin = headers.get("origin")
    is_foreign = headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
    follows_link = method == "GET" and headers.get("sec-fetch-dest") == "document"
    if origin not in (None, f"http://{host}", f"https://{host}") or (is_foreign and not follows_link):
        raise Forbidden(
            "A server without API keys does not answer other sites' pages.",
            code="foreign_origin",
            value=origin and origin[:100],
            remedy="Use this server's own page.",
        )
