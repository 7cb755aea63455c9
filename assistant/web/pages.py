"""Rendering a screen: whole for a browser, or without its shell for htmx."""

import gzip
import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from flask import Response, g, get_flashed_messages, redirect, request, session
from markupsafe import Markup
from werkzeug import Response as AnyResponse

from assistant.games.problems import Problem
from assistant.web.signatures import csrf_token
from assistant.words.environment import environment
from assistant.words.language import language

_TOKEN = Markup('<input type="hidden" name="csrf_token" value="%s">')


@dataclass(frozen=True)
class Notice:
    text: str
    kind: str = "error"
    problem: Problem | None = None
    """With `act`, the move that it refused, so that the notice can offer the repair."""
    act: str = ""
    cell: str = ""
    typed: str = ""


def notify(notice: Notice) -> None:
    g.setdefault("notices", []).append(notice)


def has_notices() -> bool:
    return bool(g.get("notices") or get_flashed_messages())


def from_htmx() -> bool:
    return "HTTP_HX_REQUEST" in request.environ


def render(template: str | Sequence[str], status: int = 200, **context: Any) -> Response:
    if not session.get("_permanent"):
        session.permanent = True
    flashed = [Notice(str(text), "done") for text in get_flashed_messages()]
    here = context.pop("here", None) or request.full_path.removesuffix("?")
    names = [template] if isinstance(template, str) else template
    html = environment.select_template(names).render(
        context,
        partial=from_htmx(),
        here=here,
        notices=[*flashed, *g.get("notices", ())],
        token=_TOKEN % csrf_token(),
        nonce=secrets.token_hex(6),
        language=language.get(),
    )
    return Response(html, status)


def see_other(path: str) -> AnyResponse:
    return redirect(path, 303)


def local_path(path: str | None) -> str:
    """A path from a query, if it stays on this site."""
    if path and path.startswith("/") and path[1:2] not in ("/", "\\") and path.isprintable():
        return path
    return "/"


def download(content: str | Iterable[str], mimetype: str, filename: str) -> Response:
    """`filename` is always ours: nothing that a player typed goes in a header."""
    disposition = f'attachment; filename="{filename}"'
    return Response(content, mimetype=mimetype, headers={"Content-Disposition": disposition})


def compress(response: Response) -> Response:
    accepted = "gzip" in request.environ.get("HTTP_ACCEPT_ENCODING", "")
    if accepted and not response.is_streamed and (response.content_length or 0) > 500:
        response.set_data(gzip.compress(response.get_data(), 6, mtime=0))
        response.headers["Content-Encoding"] = "gzip"
    return response
