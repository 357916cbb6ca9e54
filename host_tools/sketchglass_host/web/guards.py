"""Keeps other web sites away from a listener, and the page away from other web sites."""

from collections.abc import Iterable

from aiohttp import web
from aiohttp.typedefs import Handler


def guarded_app(names: Iterable[str], port: int, most_bytes: int = 1 << 20) -> web.Application:
    """An application that answers only under these host names, and only to its own pages."""
    hosts = {name if port == 80 else f"{name}:{port}" for name in names}
    # Safari does not count a WebSocket to the same host as 'self'.
    sockets = " ".join(f"ws://{host}" for host in sorted(hosts))
    headers = {
        "Content-Security-Policy": (
            f"default-src 'self'; connect-src 'self' {sockets}; img-src 'self' data:; "
            "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
        ),
        "Cross-Origin-Resource-Policy": "same-origin",
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
        "Cache-Control": "no-store",
    }

    @web.middleware
    async def refuse_strangers(request: web.Request, handler: Handler) -> web.StreamResponse:
        # A site that points its own name at this address still sends that name as the host.
        host = request.headers.get("Host", "").lower()
        if host not in hosts:
            raise web.HTTPForbidden(text="Open the address that `sketchglass` printed.")
        if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            raise web.HTTPForbidden(text="Sketchglass answers only to its own page.")
        return await handler(request)

    async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(headers)

    app = web.Application(middlewares=[refuse_strangers], client_max_size=most_bytes)
    app.on_response_prepare.append(add_headers)
    return app
