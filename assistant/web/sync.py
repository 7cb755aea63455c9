"""`POST /sync`, where a pocket exchanges parcels with its group.

It is answered before Flask, so no cookie is read or set and no page is drawn. The group's key, in
a header, is all that opens it. That is why a page of any origin may call it.
"""

import gzip
import logging
from collections.abc import Iterable
from contextlib import nullcontext, suppress
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask
from werkzeug import Request, Response
from werkzeug.exceptions import ClientDisconnected, RequestEntityTooLarge, ServiceUnavailable

from assistant.games.problems import Problem
from assistant.games.reasons import Reason
from assistant.services.group import groups
from assistant.services.library import Library
from assistant.services.sync import parcels, serving
from assistant.services.sync.parcels import Receipt
from assistant.store.failures import StoreFailure, explained
from assistant.store.quota import OverQuota
from assistant.web.hosts import Host
from assistant.web.http import protection
from assistant.web.http.long_work import LongWork

POLLS_PER_FORM = 4
"""A group may ask this many times as often as an address may post: enough for 50 open phones."""

_HEADERS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Expose-Headers": parcels.HEADER,
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
}
_PREFLIGHT = {
    "Access-Control-Allow-Methods": "POST",
    "Access-Control-Allow-Headers": f"Authorization, Content-Type, {parcels.HEADER}",
    "Access-Control-Max-Age": "86400",
}
_STATUS = {
    "link": 401,
    "erased": 410,
    "too-big": 413,
    "refused": 422,
    "server-older": 426,
    "busy": 429,
    "failing": 503,
    "full": 507,
}

log = logging.getLogger(__name__)


def install(app: Flask) -> None:
    app.wsgi_app = Sync(app)  # type: ignore[method-assign, assignment]


class Sync:
    def __init__(self, app: Flask) -> None:
        self._others = app.wsgi_app
        self._host: Host = app.extensions["host"]
        self._library: Library = app.extensions["library"]
        self._lanes: LongWork = app.extensions["long_work"]
        self._counter = serving.Counter(self._library)

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        if environ.get("PATH_INFO") != "/sync":
            return self._others(environ, start)
        response = self._respond(Request(environ))
        response.headers.update(_HEADERS)
        return response(environ, start)

    def _respond(self, request: Request) -> Response:
        if request.method == "OPTIONS":
            return Response(status=204, headers=_PREFLIGHT)
        if request.method != "POST":
            return Response(status=405, headers={"Allow": "OPTIONS, POST"})
        try:
            with explained(self._library.store.path):
                return self._exchange(request)
        except serving.OtherGroup:
            return _refuse("erased")
        except RequestEntityTooLarge:
            return _refuse("too-big")
        except OverQuota:
            return _refuse("full")
        except (ServiceUnavailable, ClientDisconnected):
            return _refuse("busy")
        except StoreFailure as failure:
            log.warning("Not saved: %s", failure.__cause__ or failure.code)
            return _refuse("busy" if failure.code == Reason.DATABASE_BUSY else "failing")
        except Problem as problem:
            return _refuse("server-older" if problem.code == Reason.NEWER_FORMAT else "refused")
        except Exception:
            log.exception("Error in POST /sync")
            return _refuse("failing")

    def _exchange(self, request: Request) -> Response:
        address, most = request.remote_addr or "", protection.PER_MINUTE
        scheme, _, key = request.headers.get("Authorization", "").partition(" ")
        group = groups.find(self._library, key) if scheme == "Bearer" else None
        if group is None:
            return _refuse("link" if self._host.allows("wrong link", address, most) else "busy")
        if not self._host.allows("sync", str(group.id), POLLS_PER_FORM * most):
            return _refuse("busy")
        slip = parcels.read_slip(parcels.Request, request.headers.get(parcels.HEADER, "{}"))
        request.max_content_length = parcels.MAX_PARCEL
        sent = request.get_data()
        if sent and not self._host.allows("parcel", address, most):
            return _refuse("busy")
        with suppress(StoreFailure):
            groups.note_use(self._library, group)
        lane = self._lanes.host if group.is_host else self._lanes.visitors
        with lane.turn() if sent else nullcontext():
            receipt, body = self._counter.exchange(group, slip, sent)
        response = Response(body, 200 if body else 204, mimetype="application/json")
        response.headers[parcels.HEADER] = parcels.write_slip(receipt)
        if body and request.accept_encodings["gzip"]:
            response.set_data(gzip.compress(body, 6, mtime=0))
            response.content_encoding = "gzip"
        return response


def _refuse(why: str) -> Response:
    """The phone has the words, in its own language."""
    headers = {parcels.HEADER: parcels.write_slip(Receipt(refusal=why))}
    return Response(status=_STATUS[why], headers=headers)
