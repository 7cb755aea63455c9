"""A helpful page for everything that can go wrong."""

import logging
from urllib.parse import urlsplit

from flask import Flask, Response, request, session
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException, TooManyRequests

from assistant.formats.files import MAX_FILE_MB
from assistant.services.history import games
from assistant.services.library import NoSuchTable
from assistant.store import quota
from assistant.store.failures import StoreFailure, explained
from assistant.web.http import visitor
from assistant.web.http.pages import render
from assistant.web.http.protection import count_against_limit
from assistant.web.settings import library
from assistant.words.voice import explain

log = logging.getLogger(__name__)


def install(app: Flask) -> None:
    app.register_error_handler(NoSuchTable, _wrong_link)
    app.register_error_handler(404, _wrong_link)
    app.register_error_handler(CSRFError, _stale_form)
    app.register_error_handler(quota.OverQuota, _no_room)
    app.register_error_handler(503, lambda error: _page(503, error.description, resend=True))
    app.register_error_handler(HTTPException, lambda error: _page(error.code))
    app.register_error_handler(Exception, _failure)


def _page(status: int, cause: str = "", *, resend: bool = False, full: str = "") -> Response:
    """With `resend`, it holds the form that failed, so that nothing typed is lost."""
    section, key, *_ = [*request.path.split("/")[1:], ""]
    is_lost = status == 404 and section == "t"
    deleted = games.deleted(library(), visitor.group_id()) if is_lost else []
    fields = list(request.form.items(multi=True)) if resend and not request.files else []
    response = render(
        "error.html",
        status,
        code=status,
        cause=cause,
        fields=fields,
        full=full,
        quota=quota,
        of_a_table=section == "t",
        was_here=(section, key) == ("t", session.get("table")),
        deleted=next((game for game in deleted if game.key == key), None),
        most_mb=MAX_FILE_MB,
    )
    if status in (429, 503):
        response.headers["Retry-After"] = "60" if status == 429 else "1"
    return response


def _wrong_link(_error: Exception) -> Response:
    try:
        if request.path.startswith(("/t/", "/g/")):
            count_against_limit("wrong link")
    except TooManyRequests:
        return _page(429)
    return _page(404)


def _no_room(error: quota.OverQuota) -> Response:
    is_upload = request.mimetype == "multipart/form-data"
    return _page(409, resend=not is_upload, full="server" if error.whole_server else "group")


def _stale_form(_error: CSRFError) -> Response:
    origin = request.headers.get("Origin", "")
    if origin and _host(origin) != request.host:
        # Another site's form comes without our cookie. A page would set a new one over it.
        return Response("Forbidden", 400, mimetype="text/plain")
    return _page(400, resend=bool(origin))


def _host(url: str) -> str:
    try:
        return urlsplit(url).netloc
    except ValueError:
        return ""


def _failure(error: Exception) -> Response:
    try:
        with explained(library().store.path):
            raise error
    except StoreFailure as failure:
        log.warning("Not saved: %s", failure.__cause__ or failure.code)
        return _page(503, explain(failure), resend=True)
    except Exception:
        log.exception("Error in %s %s", request.method, request.url_rule)
        return _page(500, resend=True)
