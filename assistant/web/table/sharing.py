"""What leaves a table, and what only its group may do to it."""

from flask import Blueprint, Response, abort, flash, render_template, url_for
from werkzeug import Response as AnyResponse

from assistant.games.base import Phase
from assistant.services.group import groups
from assistant.services.history import games
from assistant.services.transfer import exports
from assistant.web.http import visitor
from assistant.web.http.pages import download, see_other
from assistant.web.settings import library
from assistant.web.table.view import TableView
from assistant.words.language import _

blueprint = Blueprint("sharing", __name__, url_prefix="/t/<key>")


@blueprint.get("/record.json")
def record(key: str) -> Response:
    table = library().table(key)
    text = exports.record_text(library(), table.row)
    return download(text, "application/json", TableView(table).filename + ".json")


@blueprint.get("/result.txt")
def text(key: str) -> Response:
    t = _finished_or_404(key)
    return download(t.result_text, "text/plain", t.filename + ".txt")


@blueprint.get("/result.svg")
def picture(key: str) -> Response:
    svg = render_template("table/result.svg", t=_finished_or_404(key))
    return Response(svg, mimetype="image/svg+xml")


@blueprint.post("/relink")
def replace_link(key: str) -> AnyResponse:
    table = library().table(key)
    visitor.require_member(table)
    new_key = groups.replace_table_link(library(), table)
    flash(_("The old link no longer works."))
    return see_other(url_for("table.screen", key=new_key, panel="invite"))


@blueprint.post("/delete")
def delete(key: str) -> AnyResponse:
    table = library().table(key)
    visitor.require_member(table)
    games.delete(library(), table)
    return see_other(url_for("history.deleted"))


def _finished_or_404(key: str) -> TableView:
    table = library().table(key)
    return TableView(table) if table.state.phase is Phase.FINISHED else abort(404)
