"""Games that were played without the app, and what is learnt of any game afterwards."""

import secrets

from flask import Blueprint, flash, request, url_for
from werkzeug import Response as AnyResponse

from assistant import clock
from assistant.games import GAMES
from assistant.games.problems import Refusal
from assistant.games.reasons import Reason
from assistant.services.group import players
from assistant.services.history import logbook
from assistant.services.library import NoSuchTable
from assistant.web.history.logbook_forms import Carried, DetailsForm, LogForm
from assistant.web.http import visitor
from assistant.web.http.pages import Notice, notify, notify_errors, render, see_other
from assistant.web.http.protection import count_against_limit
from assistant.web.settings import library
from assistant.web.table.view import TableView
from assistant.words.direction import plain
from assistant.words.environment import day, macros
from assistant.words.language import _
from assistant.words.voice import explain

blueprint = Blueprint("logbook", __name__)

_NAMES_OFFERED = 12


@blueprint.route("/log", methods=["GET", "POST"])
def log() -> AnyResponse:
    form, group_id, after = LogForm(), visitor.group_id(), request.args.get("after")
    if not form.is_submitted():
        _start(form, after)
    elif form.add.data:
        form.seat(form.add.data)
    elif after and _is_untouched(form, after):
        flash(_("Nothing new was entered, so no further game was saved."))
        return see_other(url_for("history.index"))
    elif form.validate():
        return _save(form)
    notify_errors(form)
    return render(
        "history/log.html",
        422 if form.errors else 200,
        form=form,
        most=max(game.most for game in GAMES.values()),
        earlier=players.recent_names(library(), group_id)[:_NAMES_OFFERED],
        locations=logbook.locations(library(), group_id),
    )


@blueprint.route("/t/<key>/details", methods=["GET", "POST"])
def details(key: str) -> AnyResponse:
    t, form = TableView(library().table(key)), DetailsForm()
    is_merged = form.edition.data not in (None, t.table.row.edition)
    if is_merged:
        form.seen.data = None
        notify(Notice(explain(Refusal(Reason.MERGED), t)))
    shown = logbook.as_shown(t.table, form.seen.data)
    form.showing(shown, [t.name(seat) for seat in shown.totals], t.table.row.zone)
    if form.validate_on_submit() and not is_merged:
        try:
            logbook.change(library(), key, shown, form.wanted)
            return see_other(t.url())
        except Refusal as refusal:
            notify(Notice(explain(refusal, t)))
    notify_errors(form)
    return render(
        "history/details.html",
        422 if form.is_submitted() else 200,
        t=t,
        form=form,
        seats=list(shown.totals),
        # They tell of other games, so a guest gets none.
        locations=logbook.locations(library(), t.table.row.group_id) if t.member else [],
    )


def _start(form: LogForm, after: str | None) -> None:
    """Today, or else with the game, date, place and players of the game just logged."""
    if after is None:
        form.date.data = clock.today(logbook.usual_zone(library(), visitor.group_id()))
        return
    form.carry_over(_carried_from(after))


def _carried_from(key: str) -> Carried:
    table = library().table(key)
    last = logbook.details_of(table)
    return Carried(table.game.id, last.day, last.location, list(filter(None, table.state.names)))


def _is_untouched(form: LogForm, after: str) -> bool:
    try:
        return form.says_only(_carried_from(after))
    except NoSuchTable:
        return False


def _save(form: LogForm) -> AnyResponse:
    count_against_limit("new table")
    game, zone = GAMES[form.game.data], clock.zone_or_ours(form.zone.data)
    submission = form.nonce.data or secrets.token_hex(8)
    key = logbook.log_game(library(), visitor.own_group().id, game, form.play, zone, submission)
    if not form.another.data:
        return see_other(url_for("table.screen", key=key))
    t = TableView(library().table(key))
    result = plain(macros("words/status.html").winners(t, t.standings))
    flash(
        _(
            "Saved: %(game)s, %(date)s. %(result)s.",
            game=game.title,
            date=day(t.table.played_at, zone),
            result=result,
        )
    )
    return see_other(url_for(".log", after=key))
