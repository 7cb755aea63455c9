"""Erasing deleted games, or the whole group. Nothing undoes it, so each has a screen that asks."""

from flask import Blueprint, abort, flash, request, session, url_for
from werkzeug import Response as AnyResponse
from wtforms import HiddenField

from assistant.services.group import erasing, groups
from assistant.services.history import games
from assistant.web.hosts import current_host
from assistant.web.http import long_work, visitor
from assistant.web.http.forms import Form, NumberField
from assistant.web.http.pages import Notice, notify, render, see_other
from assistant.web.settings import library
from assistant.words.language import _

blueprint = Blueprint("erasing", __name__)


class EraseGroupForm(Form):
    sure = NumberField()
    """The group's id, so that a page left open cannot erase a group that was joined since."""
    job = HiddenField()


@blueprint.route("/history/erase", methods=["GET", "POST"])
@blueprint.route("/history/erase/<uid>", methods=["GET", "POST"])
def deleted_games(uid: str | None = None) -> AnyResponse:
    group_id = visitor.group_id()
    chosen = [past for past in games.deleted(library(), group_id) if uid in (None, past.uid)]
    if not chosen:
        return see_other(url_for("history.deleted"))
    if request.method == "POST":
        erasing.erase_deleted(library(), group_id, uid)
        flash(_("Erased."))
        return see_other(url_for("history.deleted"))
    return render(
        "history/erase.html",
        past=chosen[0],
        count=1 if uid else erasing.count_deleted(library(), group_id),
    )


@blueprint.route("/group/erase", methods=["GET", "POST"])
def group() -> AnyResponse:
    ours, form = visitor.group(), EraseGroupForm()
    if ours is None:
        return abort(403) if form.is_submitted() else see_other(url_for("group.group"))
    if form.is_submitted():
        if form.sure.data == ours.id:
            with long_work.running(form.job.data) as progress:
                erasing.erase_group(library(), ours, progress)
            current_host().group_erased(library())
            if not ours.is_host:
                session.pop("group")
            flash(_("Everything is erased."))
            return see_other(url_for("home.index"))
        notify(Notice(_("Nothing was erased. Turn on the switch first, to confirm.")))
    return render(
        "group/erase.html",
        422 if form.is_submitted() else 200,
        group=ours,
        count=groups.usage(library(), ours).games,
    )
