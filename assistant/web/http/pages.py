"""Answering with a screen: whole for a browser, or without its shell for htmx."""

import hashlib
import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from flask import (
    Response,
    abort,
    g,
    get_flashed_messages,
    redirect,
    render_template,
    request,
    session,
    url_for,
)
from flask_wtf.csrf import generate_csrf
from markupsafe import Markup
from werkzeug import Response as AnyResponse
from werkzeug.urls import iri_to_uri
from wtforms import Form

from assistant.games import GAMES
from assistant.games.game import AnyGame
from assistant.games.problems import Problem
from assistant.web.hosts import current_host
from assistant.words.language import language

_TOKEN = Markup('<input type="hidden" name="csrf_token" value="%s">')


@dataclass(frozen=True)
class Notice:
    text: str
    kind: str = "error"
    problem: Problem | None = None
    act: str = ""
    """The move that was refused, so that the notice can offer its repair."""
    cell: str = ""
    typed: str = ""


def notices() -> list[Notice]:
    """Those of this request."""
    found: list[Notice] = g.setdefault("notices", [])
    return found


def notify(notice: Notice) -> None:
    notices().append(notice)


def notify_errors(form: Form) -> None:
    """A form's errors show where all notices do: under the thumb."""
    for field in form:
        for error in field.errors:
            notify(Notice(error))


def from_htmx() -> bool:
    return "HX-Request" in request.headers


def render(template: str | Sequence[str], status: int = 200, **context: Any) -> Response:
    """`here`, if it is given, is the screen's own address where that is not the request's."""
    asked = iri_to_uri(request.script_root + request.full_path.removesuffix("?"))
    flashed = [Notice(str(text), "done") for text in get_flashed_messages()]
    context = {"here": asked, "notices": [*flashed, *notices()]} | context
    response = Response(draw(template, partial=from_htmx(), **context), status)
    # htmx adds a link's address to the history by itself. Any other screen takes the last's place.
    linked = "HX-Boosted" in request.headers and context["here"] == asked
    if from_htmx() and not linked and status in (200, 422):
        response.headers["HX-Replace-Url"] = context["here"]
    return response


def draw(template: str | Sequence[str], **context: Any) -> str:
    """With what every screen needs. `nonce` is new each time, to tell one drawing from another."""
    return render_template(
        template if isinstance(template, str) else list(template),
        token=_TOKEN % generate_csrf(),
        nonce=f"{this_phone()}-{secrets.token_hex(6)}",
        phone=this_phone(),
        language=language.get(),
        **context,
    )


def this_phone() -> str:
    """Tells this browser's entries from others', and gives nothing of its cookie away."""
    if not current_host().shares_links:
        return "only"
    if "phone" not in g:
        generate_csrf()
        g.phone = hashlib.sha256(session["csrf_token"].encode()).hexdigest()[:8]
    return str(g.phone)


def see_other(address: str) -> AnyResponse:
    return redirect(address, 303)


def local_path(path: str | None) -> str:
    """A path from a query, if it stays on this site, and otherwise the home page's."""
    if path and path.startswith("/") and path[1:2] not in ("/", "\\") and path.isprintable():
        return path
    return url_for("home.index")


def download(content: str | Iterable[str], mimetype: str, filename: str) -> Response:
    """`filename` is always ours: nothing that a player typed goes in a header."""
    disposition = f'attachment; filename="{filename}"'
    return Response(content, mimetype=mimetype, headers={"Content-Disposition": disposition})


def game_or_404(game_id: str) -> AnyGame:
    return GAMES.get(game_id) or abort(404)
