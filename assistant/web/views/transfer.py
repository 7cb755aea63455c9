"""The group's data, out and in."""

from collections import Counter

from flask import Blueprint, Response, request

from assistant.formats.backup import read_contents
from assistant.formats.files import MAX_FILE, MAX_FILE_MB, read_json
from assistant.games.problems import Problem
from assistant.services import exports, imports
from assistant.store.failures import StoreFailure
from assistant.web import visitor
from assistant.web.forms import ImportForm
from assistant.web.pages import Notice, download, notify, render
from assistant.web.protection import count_against_limit
from assistant.web.settings import library
from assistant.words.language import LANGUAGES, _, language
from assistant.words.sheets import box_line, group_csv, import_line
from assistant.words.voice import explain_file

blueprint = Blueprint("transfer", __name__, url_prefix="/data")

_LISTED = 20


@blueprint.get("/backup.json")
def backup() -> Response:
    text = "".join(exports.backup(library(), visitor.group_id()))
    return download(text, "application/json", "sobremesa-backup.json")


@blueprint.get("/results.csv")
def spreadsheet() -> Response:
    if request.args.get("for") in LANGUAGES:
        language.set(request.args["for"])
    text = "".join(group_csv(library(), visitor.group_id()))
    return download(text, "text/csv", "sobremesa-results.csv")


@blueprint.route("", methods=["GET", "POST"])
def take_in() -> Response:
    report, status = None, 200
    if request.method == "POST":
        count_against_limit("new table")
        report = _import()
        status = 200 if report else 422
    games = report.games if report else []
    return render(
        "group/data.html",
        status,
        report=report,
        verdicts=Counter(game.verdict for game in games),
        lines=[(import_line(game), game) for game in games[:_LISTED]],
        box_lines=[box_line(*box) for box in report.boxes.items()] if report else [],
        most_bytes=MAX_FILE,
        most_mb=MAX_FILE_MB,
    )


def _import() -> imports.Report | None:
    upload = ImportForm().file.data
    if not upload:
        notify(Notice(_("Choose a file first.")))
        return None
    try:
        contents = read_contents(read_json(upload.stream))
        return imports.take_in(library(), visitor.own_group().id, contents)
    except StoreFailure:
        raise
    except Problem as problem:
        notify(Notice(_("Nothing was imported. %(cause)s", cause=explain_file(problem))))
        return None
