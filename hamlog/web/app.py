"""The routes. Each begins with a secret, and none serves a file."""

import asyncio
import secrets
import socket
from collections.abc import Awaitable, Callable
from functools import partial

import msgspec
import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from hamlog.messages import LANGUAGES, Language, Message, message
from hamlog.pages.rendering import render, sentence
from hamlog.recording.scorebook import Refused
from hamlog.web.addresses import Addresses
from hamlog.web.orders import Order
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
_ORDERS: msgspec.json.Decoder[Order] = msgspec.json.Decoder(Order)
_ENCODER = msgspec.json.Encoder(enc_hook=str)


class Site:
    def __init__(self, recorder: Recorder, origin: str, addresses: Addresses, language: Language) -> None:
        """A phone may ask for another `language`."""
        self._recorder, self._language = recorder, language
        self._scorekeepers, self._onlookers = addresses.scorekeepers, addresses.onlookers
        self.scorekeepers_address = f"{origin}/{self._scorekeepers}"
        self.onlookers_address = f"{origin}/{self._onlookers}"

    def serve(self, listener: socket.socket) -> None:
        """Until a signal ends it. Uvicorn's own log stays off, since every address holds a secret."""
        routes = [
            self._route("/orders", partial(self._order, self._recorder.carry_out), "POST"),
            self._route("/ways-out", partial(self._order, self._recorder.ways_out), "POST"),
            self._route("/view", self._view, for_onlookers=True),
            self._route("", self._page, for_onlookers=True),
            self._route("/moves", self._moves),
            self._route("/others", self._other_actions),
            self._route("/repairs", self._repairs),
        ]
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

    def _route(
        self,
        path: str,
        answer: Callable[[Request], Awaitable[Response]],
        method: str = "GET",
        *,
        for_onlookers: bool = False,
    ) -> Route:
        async def guarded(request: Request) -> Response:
            if not (self._keeps_score(request) or for_onlookers):
                raise HTTPException(403)
            try:
                return await answer(request)
            except Refused as error:
                return self._failure(request, error.said, 503)

        return Route(f"/{{secret}}{path}", guarded, methods=[method])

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

    def _failure(self, request: Request, why: Message, status: int) -> Response:
        """An onlooker is not told about the computer's files."""
        said = why if self._keeps_score(request) else message("phone.being-checked")
        return _json({"failure": sentence(said, self._language_of(request))}, status)

    async def _expired(self, request: Request, _error: Exception) -> Response:
        return HTMLResponse(render("expired.html", self._language_of(request)), 404, _HEADERS)

    async def _page(self, request: Request) -> Response:
        to_share = self.onlookers_address if self._keeps_score(request) else None
        return HTMLResponse(await run_in_threadpool(page, self._language_of(request), to_share), headers=_HEADERS)

    async def _view(self, request: Request) -> Response:
        if request.query_params.get("known") == await run_in_threadpool(self._recorder.version):
            return Response(status_code=204, headers=_HEADERS)
        if not self._keeps_score(request):
            return await _worked_out(partial(self._recorder.onlookers_view, self._language_of(request)))
        return await _worked_out(partial(self._recorder.view, self._language_of(request), _step_of(request)))

    async def _moves(self, request: Request) -> Response:
        return await _worked_out(partial(self._recorder.moves, self._language_of(request)))

    async def _other_actions(self, request: Request) -> Response:
        return await _worked_out(partial(self._recorder.other_actions, self._language_of(request), _step_of(request)))

    async def _repairs(self, request: Request) -> Response:
        return await _worked_out(partial(self._recorder.repairs, self._language_of(request)))

    async def _order(self, work: Callable[[Order, Language], object], request: Request) -> Response:
        try:
            order = _ORDERS.decode(await _body(request))
        except (ValueError, msgspec.DecodeError, RecursionError, ClientDisconnect):
            return self._failure(request, message("phone.bad-order"), 400)
        return await _worked_out(partial(work, order, self._language_of(request)))


async def _body(request: Request) -> bytearray:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BODY:
            raise HTTPException(413, headers={"Connection": "close"})
    return body


def _step_of(request: Request) -> int | None:
    text = request.query_params.get("step", "")
    return int(text) if text.isascii() and text.isdigit() and len(text) < 9 else None


async def _worked_out(work: Callable[[], object]) -> Response:
    """In a thread, since it may wait for the disk, for another writer or for a search."""
    return _json(await run_in_threadpool(work))


def _json(data: object, status: int = 200) -> Response:
    return Response(_ENCODER.encode(data), status, _HEADERS, "application/json")
