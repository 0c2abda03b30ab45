"""The routes. Each begins with a secret, and none serves a file."""

import asyncio
import secrets
import socket

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from hamlog.messages import LANGUAGES, Language
from hamlog.pages.rendering import render
from hamlog.web.addresses import Addresses
from hamlog.web.page import page
from hamlog.web.recorder import Recorder

# A way out sends a whole game back, which takes about 15 KiB.
MAX_BODY = 256 * 1024
_MOST_CONNECTIONS = 200
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class Site:
    def __init__(self, recorder: Recorder, origin: str, addresses: Addresses, language: Language) -> None:
        """A phone may ask for another `language`."""
        self._recorder, self._language = recorder, language
        self._scorekeepers, self._onlookers = addresses.scorekeepers, addresses.onlookers
        self.scorekeepers_address = f"{origin}/{self._scorekeepers}"
        self.onlookers_address = f"{origin}/{self._onlookers}"

    def serve(self, listener: socket.socket) -> None:
        """Until a signal ends it. Uvicorn's own log stays off, since every address holds a secret."""
        routes = [Route("/{secret}", self._page), Route("/{secret}/{path}", self._answer, methods=["GET", "POST"])]
        app = Starlette(routes=routes, exception_handlers={404: self._expired})
        app.router.redirect_slashes = False
        config = uvicorn.Config(
            app,
            log_level="error",
            access_log=False,
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            limit_concurrency=_MOST_CONNECTIONS,
            # So that a player's turn passes without a new connection.
            timeout_keep_alive=60,
            timeout_graceful_shutdown=3,
        )
        # The usual loop on Windows closes the listener if a phone drops while it is being accepted.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(uvicorn.Server(config).serve([listener]))

    def _keeps_score(self, request: Request) -> bool:
        """Without either secret, there is nothing here."""
        given = request.path_params["secret"].encode(errors="replace")
        keeps_score, looks_on = (
            secrets.compare_digest(given, one.encode()) for one in (self._scorekeepers, self._onlookers)
        )
        if not (keeps_score or looks_on):
            raise HTTPException(404)
        return keeps_score

    def _language_of(self, request: Request) -> Language:
        asked = request.query_params.get("lang")
        return next((language for language in LANGUAGES if language == asked), self._language)

    async def _expired(self, request: Request, _error: Exception) -> Response:
        return HTMLResponse(render("expired.html", self._language_of(request)), 404, _HEADERS)

    async def _page(self, request: Request) -> Response:
        to_share = self.onlookers_address if self._keeps_score(request) else None
        return HTMLResponse(await run_in_threadpool(page, self._language_of(request), to_share), headers=_HEADERS)

    async def _answer(self, request: Request) -> Response:
        path, query, language = request.path_params["path"], request.query_params, self._language_of(request)
        keeps_score = self._keeps_score(request)
        if not keeps_score and path != "view":
            raise HTTPException(403)
        body = await _body(request) if request.method == "POST" else b""
        # In a thread, since it may wait for the disk, for another writer or for a search.
        status, data = await run_in_threadpool(
            self._recorder.answer, path, query, body, language, keeps_score=keeps_score
        )
        return Response(data, status, _HEADERS, "application/json")


async def _body(request: Request) -> bytes:
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_BODY:
                raise HTTPException(413, headers={"Connection": "close"})
    except ClientDisconnect:
        raise HTTPException(400) from None
    return bytes(body)
