"""What leaves a table, and what only its group may do to it."""

from flask import Blueprint, Response, abort, flash
from werkzeug import Response as AnyResponse

from assistant.games.values import Phase
from assistant.services import exports, groups, history
from assistant.services.table import Table
from assistant.web import visitor
from assistant.web.pages import download, see_other
from assistant.web.settings import library
from assistant.web.table_view import TableView
from assistant.words.environment import environment
from assistant.words.language import _

blueprint = Blueprint("sharing", __name__, url_prefix="/t/<key>")


@blueprint.get("/record.json")
def record(key: str) -> Response:
    table = library().table(key)
    text = exports.record_text(library(), table.row)
    return download(text, "application/json", TableView(table).filename + ".json")


@blueprint.get("/result.txt")
def text(key: str) -> Response:
    table = library().table(key)
    return download(_result(table, "text.txt"), "text/plain", TableView(table).filename + ".txt")


@blueprint.get("/result.svg")
def picture(key: str) -> Response:
    return Response(_result(library().table(key), "picture.svg"), mimetype="image/svg+xml")


@blueprint.post("/relink")
def replace_link(key: str) -> AnyResponse:
    table = library().table(key)
    visitor.require_member(table)
    new_key = groups.replace_table_link(library(), table)
    flash(_("The old link no longer works."))
    return see_other(f"/t/{new_key}/invite")


@blueprint.post("/delete")
def delete(key: str) -> AnyResponse:
    table = library().table(key)
    visitor.require_member(table)
    history.delete(library(), table)
    return see_other("/history/deleted")


def _result(table: Table, template: str) -> str:
    if table.state.phase is not Phase.FINISHED:
        abort(404)
    return environment.get_template(f"share/{template}").render(t=TableView(table))
