"""Scan or paste: the one way in for whatever a code carries.

Each kind of code registers a handler with `takes`. A handler stores nothing. It shows a preview,
whose form posts the same `code` to a route of its own, which reads it with `posted`.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

from flask import Blueprint, Response, abort, request, url_for
from werkzeug import Response as AnyResponse

from assistant.formats.carried import MAX_UNPACKED, Carried, pack, unpack
from assistant.games.problems import Malformed, Problem
from assistant.games.reasons import Reason
from assistant.services.group import groups
from assistant.services.library import NoSuchTable
from assistant.services.table.table import Table
from assistant.web.hosts import current_host
from assistant.web.http import visitor
from assistant.web.http.links import for_other_phones
from assistant.web.http.pages import Notice, local_path, notify, render, see_other
from assistant.web.http.protection import count_against_limit
from assistant.web.settings import library
from assistant.words.language import _
from assistant.words.voice import explain, explain_file

blueprint = Blueprint("scan", __name__)

Handler = Callable[[Carried, str], AnyResponse]
_handlers: dict[str, Handler] = {}

_ADDRESS = re.compile(r"https?://[^\s<>\"]+", re.IGNORECASE)
_KEYED = re.compile(r"/([gt])/([0-9a-f]{32})")
_LONGEST_ADDRESS = 500


def takes(kind: str) -> Callable[[Handler], Handler]:
    """A `Problem` that the handler raises is shown on the scanner's screen."""

    def register(handler: Handler) -> Handler:
        _handlers[kind] = handler
        return handler

    return register


def link(kind: str, body: object) -> str:
    """It rides in the fragment, which no server is sent."""
    return f"{current_host().link_to(url_for('scan.scan'))}#{pack(kind, body)}"


def opened_from() -> Table | None:
    """The table whose screen opened the scanner, with `?table=<key>`."""
    with suppress(NoSuchTable):
        if "table" in request.args:
            count_against_limit("scan at a table")
            return library().table(request.args["table"])
    return None


def posted(*kinds: str) -> Carried:
    """What the form's `code` carries. Anything else ends the request on the scanner's screen."""
    try:
        carried = unpack(request.form.get("code", ""))
    except Malformed as problem:
        abort(refuse(explain(problem)))
    if kinds and carried.kind not in kinds:
        abort(refuse(explain(Malformed(Reason.NOT_A_CODE))))
    return carried


@contextmanager
def reading() -> Iterator[None]:
    """A problem with a code's body ends the request on the scanner's screen."""
    try:
        yield
    except Problem as problem:
        is_newer = problem.code in (Reason.NEWER_FORMAT, Reason.NEWER_CODE)
        cause = _("That code cannot be used: %(cause)s", cause=explain_file(problem))
        abort(refuse(explain(Malformed(Reason.NEWER_CODE)) if is_newer else cause))


def refuse(why: str) -> Response:
    """The scanner again, saying why, and with what was pasted."""
    notify(Notice(why))
    return _scanner(422)


@blueprint.route("/scan", methods=["GET", "POST"])
def scan() -> AnyResponse:
    if request.method != "POST":
        return _scanner()
    code = request.form.get("code", "")
    try:
        carried = unpack(code)
    except Malformed as problem:
        is_foreign = problem.code == Reason.NOT_A_CODE
        return (_address(code) if is_foreign else None) or refuse(explain(problem))
    if carried.kind not in _handlers:
        return refuse(explain(Malformed(Reason.NEWER_CODE)))
    with reading():
        return _handlers[carried.kind](carried, code)


@blueprint.errorhandler(413)
def _too_long(_error: Exception) -> Response:
    notify(Notice(explain(Malformed(Reason.CODE_TOO_BIG, kilobytes=MAX_UNPACKED // 1000))))
    return _scanner(413)


def _scanner(status: int = 200, outside: str = "") -> Response:
    table, back = request.args.get("table"), request.args.get("back")
    is_at_table = table and not back
    return render(
        "carrying/scan.html",
        status,
        here=url_for("scan.scan", table=table, back=back),
        back=url_for("table.screen", key=table) if is_at_table else local_path(back),
        code="" if status == 413 else request.form.get("code", ""),
        outside=outside,
    )


def _address(pasted: str) -> AnyResponse | None:
    """A group's or a table's link. Any other address is shown as text, and never followed."""
    found, keyed = _ADDRESS.search(pasted), _KEYED.search(pasted)
    address = found[0][:_LONGEST_ADDRESS] if found else ""
    if keyed and current_host().shares_links:
        if response := _on_this_server(*keyed.groups()):
            return response
        if not address or _is_ours(address):
            return refuse(_("That link no longer works. Ask for the code again."))
    elif (keyed := _KEYED.search(address)) and keyed[1] == "g":
        return current_host().group_link_scanned(address[: keyed.end()])
    return _scanner(422, address) if address else None


def _on_this_server(kind: str, key: str) -> AnyResponse | None:
    """The key decides, since a server may have several addresses."""
    count_against_limit("wrong link")
    if kind == "t":
        is_here = library().version(key)
        return see_other(url_for("table.screen", key=key)) if is_here else None
    if group := groups.find(library(), key):
        is_member = group.id == visitor.group_id()
        return render("carrying/group.html", key=key, is_member=is_member)
    return None


def _is_ours(address: str) -> bool:
    with suppress(ValueError):
        return urlsplit(address).netloc in (request.host, urlsplit(for_other_phones("")).netloc)
    return False
