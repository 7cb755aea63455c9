"""The group's data, out and in."""

from collections import Counter

from flask import Blueprint, Response, request, stream_with_context, url_for

from assistant.formats.backup import read_file
from assistant.formats.files import MAX_FILE, MAX_FILE_MB
from assistant.games.problems import Problem
from assistant.services import exports, imports
from assistant.store.failures import StoreFailure
from assistant.web import long_work, visitor
from assistant.web.forms import ImportForm
from assistant.web.pages import Notice, download, notify, notify_errors, render
from assistant.web.protection import count_against_limit
from assistant.web.settings import library
from assistant.words.language import LANGUAGES, _, language
from assistant.words.sheets import box_line, group_csv, verdict_words
from assistant.words.voice import explain_file

blueprint = Blueprint("transfer", __name__, url_prefix="/data")

_LISTED = 20
_NEEDS_A_LOOK = ("differs", "deleted")
_BY_INTEREST = (*_NEEDS_A_LOOK, "restored", "updated", "added", "present")


@blueprint.get("/backup.json")
def backup() -> Response:
    group = visitor.group()
    if group is None:
        return _page(ImportForm(), status=404)
    pieces = long_work.streamed(exports.backup(library(), group.id))
    return download(pieces, "application/json", "sobremesa-backup.json")


@blueprint.get("/results.csv")
def spreadsheet() -> Response:
    if request.args.get("for") in LANGUAGES:
        language.set(request.args["for"])
    pieces = long_work.streamed(group_csv(library(), visitor.group_id()))
    return download(stream_with_context(pieces), "text/csv", "sobremesa-results.csv")


@blueprint.route("", methods=["GET", "POST"])
def take_in() -> Response:
    form = ImportForm()
    if not form.is_submitted():
        return _page(form)
    count_against_limit("new table")
    report = _import(form) if form.validate() else None
    notify_errors(form)
    return _page(form, report, 200 if report else 422)


def _import(form: ImportForm) -> imports.Report | None:
    try:
        with long_work.running(form.job.data) as progress:
            contents = read_file(form.file.data.stream)
            return imports.take_in(library(), visitor.own_group().id, contents, progress=progress)
    except StoreFailure:
        raise
    except Problem as problem:
        notify(Notice(_("Nothing was imported. %(cause)s", cause=explain_file(problem))))
        return None


def _page(form: ImportForm, report: imports.Report | None = None, status: int = 200) -> Response:
    """A game that differs or was skipped is listed first, and is never cut off."""
    games = sorted(report.games if report else [], key=lambda g: _BY_INTEREST.index(g.verdict))
    skipped = sum(game.verdict in _NEEDS_A_LOOK for game in games)
    listed = games[: skipped + _LISTED]
    return render(
        "group/data.html",
        status,
        here=url_for(".take_in"),
        form=form,
        in_group=visitor.group() is not None,
        report=report,
        verdicts=Counter(game.verdict for game in games),
        verdict_words=verdict_words(),
        listed=listed,
        unlisted=len(games) - len(listed),
        box_lines=[box_line(*box) for box in report.boxes.items()] if report else [],
        most_bytes=MAX_FILE,
        most_mb=MAX_FILE_MB,
    )
