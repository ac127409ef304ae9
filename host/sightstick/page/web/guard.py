"""Keeps other sites out. Any page that the user visits can send requests to loopback."""

from aiohttp import web
from aiohttp.typedefs import Handler

from sightstick.errors import SightstickError

LOOPBACK = "127.0.0.1"

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'self'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


@web.middleware
async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    port = request.get_extra_info("sockname", (None, None))[1]
    hosts = [name if port == 80 else f"{name}:{port}" for name in (LOOPBACK, "localhost")]
    host, origin = request.headers.get("Host", "").lower(), request.headers.get("Origin")
    foreign_site = request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
    following_a_link = request.headers.get("Sec-Fetch-Dest") == "document"
    if host not in hosts or origin not in (None, f"http://{host}") or (foreign_site and not following_a_link):
        raise web.HTTPForbidden(text="Sightstick answers only its own page, on this computer.")
    try:
        return await handler(request)
    except SightstickError as error:
        raise web.HTTPBadRequest(text=str(error)) from error


async def add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
