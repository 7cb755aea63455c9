"""The group's data, out and in."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice

from flask import Blueprint, Response, flash, request, stream_with_context, url_for
from werkzeug import Response as AnyResponse

from assistant.formats.backup import Contents
from assistant.formats.box_text import write_body
from assistant.formats.carried import pack, unpack
from assistant.formats.files import MAX_FILE, MAX_FILE_MB
from assistant.formats.kinds import read_any
from assistant.formats.past.plays import PastPlays
from assistant.games import GAMES
from assistant.games.problems import Problem
from assistant.services.copies import versions
from assistant.services.group import boxes, groups
from assistant.services.history import logbook
from assistant.services.transfer import exports, imports, names, past_plays, rescue, who_is_who
from assistant.services.transfer.report import Report
from assistant.store.database import Progress
from assistant.store.failures import StoreFailure
from assistant.web.carrying import boxes as carried_boxes
from assistant.web.http import long_work, visitor
from assistant.web.http.pages import Notice, download, notify, notify_errors, render, see_other
from assistant.web.http.protection import count_against_limit
from assistant.web.settings import library
from assistant.web.transfer import preview, who
from assistant.web.transfer.forms import ImportForm
from assistant.words import past_plays as said
from assistant.words.language import LANGUAGES, _, language
from assistant.words.sheets import group_csv, other_lines, verdict_words
from assistant.words.voice import explain_file

blueprint = Blueprint("transfer", __name__, url_prefix="/data")

_LISTED = 20
_NEEDS_A_LOOK = ("forked", "changed", "differs", "deleted")
_BY_INTEREST = (
    *_NEEDS_A_LOOK,
    "erased",
    "removed",
    "restored",
    "replaced",
    "updated",
    "added",
    "present",
    "gone",
)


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
def take_in() -> AnyResponse:
    form = ImportForm()
    if not form.is_submitted():
        return _page(form)
    count_against_limit("new table")
    try:
        if form.validate():
            with long_work.running(form.job.data) as progress:
                return _import(form, progress)
    except StoreFailure:
        raise
    except Problem as problem:
        notify(Notice(_("Nothing was imported. %(cause)s", cause=explain_file(problem))))
    notify_errors(form)
    return _page(form, status=422)


@blueprint.post("/imports/<batch>")
def take_back(batch: str) -> AnyResponse:
    with long_work.running():
        erased = past_plays.take_back(library(), visitor.group_id(), batch)
    flash(
        _(
            "The import was taken back. Games erased: %(number)s. "
            "Scores that it corrected in other games stay corrected.",
            number=erased,
        )
    )
    return see_other(url_for(".take_in"))


def _import(form: ImportForm, progress: Progress) -> AnyResponse:
    """Our own files go in once we know who is who. Past plays wait for their preview."""
    known = names.known(library(), visitor.group_id())
    group = visitor.group()
    source = rescue.as_backup(form.source, is_host=bool(group and group.is_host))
    found = read_any(source, form.answers(known))
    if not isinstance(found, PastPlays):
        groups.check_room(library(), group, bringing=found.count)
        return _merge(form, found, progress)
    matches = names.matches(found, known)
    called = form.called(known, matches[: preview.NAMES_OFFERED])
    plan = None
    if not found.doubts.open:
        plan = past_plays.plan(library(), visitor.group_id(), found, called, form.zone.data)
    if not form.confirm.data or plan is None or found.doubts.open:
        return preview.page(form, found, plan, matches, called)
    group_id, name = visitor.own_group().id, form.source_name
    games = past_plays.bring_in(
        library(), group_id, plan, name, progress, bring_back=form.bring_back.data
    )
    remarks = list(islice(said.report_lines(found, plan), preview.LISTED))
    return _page(form, Report(games), remarks=remarks)


def _merge(form: ImportForm, found: Contents, progress: Progress) -> AnyResponse:
    if found.kind == "box" and len(found.boxes) == 1:
        ((game_id, box),) = found.boxes.items()
        game = GAMES[game_id]
        if boxes.current(library(), visitor.group_id(), game).unsure(box):
            return carried_boxes.preview(unpack(code := pack("box", write_body(game, box))), code)
    asked = [] if form.confirm.data else who_is_who.strangers(library(), visitor.group_id(), found)
    if asked:
        strangers = asked[: preview.NAMES_OFFERED]
        return render("transfer/strangers.html", form=form, strangers=strangers, pieces=form.pieces)
    report = imports.take_in(
        library(),
        visitor.own_group().id,
        found,
        progress=progress,
        who=who.answers(request.form),
        bring_back=form.bring_back.data,
    )
    return _page(form, report)


def _page(
    form: ImportForm,
    report: Report | None = None,
    status: int = 200,
    remarks: Sequence[str] = (),
) -> Response:
    """A game that needs a look is listed first, and is never cut off."""
    games = sorted(report.games if report else [], key=lambda g: _BY_INTEREST.index(g.verdict))
    skipped = sum(game.verdict in _NEEDS_A_LOOK for game in games)
    listed = games[: skipped + _LISTED]
    return render(
        "transfer/data.html",
        status,
        here=url_for(".take_in"),
        form=form,
        in_group=visitor.group() is not None,
        from_history=request.args.get("from") == "history",
        short_day=said.short_day,
        report=report,
        verdicts=Counter(game.verdict for game in games),
        verdict_words=verdict_words(),
        listed=listed,
        unlisted=len(games) - len(listed),
        other_lines=list(other_lines(report)) if report else [],
        offers=versions.of_group(library(), visitor.group_id()).total if report else 0,
        remarks=remarks,
        batches=past_plays.latest_imports(library(), visitor.group_id()),
        zone=logbook.usual_zone(library(), visitor.group_id()),
        most_bytes=MAX_FILE,
        most_mb=MAX_FILE_MB,
    )
