"""A finished game goes to a friend."""

from collections.abc import Mapping

from flask import Blueprint, Response, abort, flash, request, url_for
from werkzeug import Response as AnyResponse

from assistant import clock
from assistant.formats import passed_game
from assistant.formats.backup import Contents
from assistant.formats.carried import Carried
from assistant.formats.record import Record, read_record
from assistant.games.base import Phase
from assistant.games.problems import Malformed
from assistant.games.standings import standings
from assistant.services.group import groups
from assistant.services.transfer import exports, imports, who_is_who
from assistant.web.carrying import scan
from assistant.web.http import visitor
from assistant.web.http.pages import Notice, notify, render, see_other
from assistant.web.http.protection import count_against_limit
from assistant.web.settings import library
from assistant.web.transfer import who
from assistant.words.language import _
from assistant.words.sheets import verdict_words
from assistant.words.voice import Voice

blueprint = Blueprint("result", __name__)


@blueprint.get("/t/<key>/send")
def send(key: str) -> Response:
    table = library().table(key)
    if table.state.phase is not Phase.FINISHED:
        abort(404)
    try:
        link = scan.link(
            passed_game.KIND, passed_game.write_game(exports.record(library(), table.row))
        )
    except Malformed:
        link = ""
    return render("carrying/send_game.html", key=key, game=table.game, link=link)


@scan.takes(passed_game.KIND)
def _show(carried: Carried, code: str) -> Response:
    return _preview(read_record(passed_game.as_record(carried.body)), code, {})


@blueprint.post("/scan/game")
def add() -> AnyResponse:
    count_against_limit("new table")
    with scan.reading():
        raw = passed_game.as_record(scan.posted(passed_game.KIND).body)
        record = read_record(raw)
    said = who.answers(request.form)
    ours = [player for player in said.values() if player]
    if len(set(ours)) < len(ours):
        notify(Notice(_("Two people in one game cannot be the same player.")))
        return _preview(record, request.form["code"], said, 422)
    groups.check_room(library(), visitor.group())
    report = imports.take_in(library(), visitor.own_group().id, Contents("record", [raw]), who=said)
    taken = report.games[0]
    flash(verdict_words()[taken.verdict] + ".")
    return see_other(url_for("table.screen", key=taken.key))


def _preview(record: Record, code: str, said: Mapping[str, str], status: int = 200) -> Response:
    t, group_id = Voice(record.called), visitor.group_id()
    zone = clock.zone_or_ours(record.zone)
    is_known = who_is_who.has_game(library(), group_id, record)
    return render(
        "carrying/game.html",
        status,
        here=url_for("scan.scan"),
        t=t,
        game=t.game,
        result=standings(t.game, t.state),
        played=(clock.moved_to(t.state.played_on, record.created_at or 0, zone), zone),
        code=code,
        is_known=is_known,
        strangers=[] if is_known else who_is_who.at_table(library(), group_id, record),
        said=said,
    )
