"""The group's page, its link, and joining a group."""

from flask import Blueprint, Response, abort, flash, request, url_for
from werkzeug import Response as AnyResponse
from wtforms import BooleanField, HiddenField

from assistant.services.group import erasing, groups, joining, players
from assistant.store import quota
from assistant.web.http import long_work, visitor
from assistant.web.http.forms import Form
from assistant.web.http.pages import from_htmx, render, see_other
from assistant.web.settings import library
from assistant.words.language import _

blueprint = Blueprint("group", __name__)


class JoinForm(Form):
    bring = BooleanField()
    job = HiddenField()


@blueprint.get("/group")
def group() -> Response:
    everyone = players.all_players(library(), visitor.group_id())
    return render(
        "group/group.html",
        group=visitor.group(),
        players=[player for player in everyone if not player.put_away],
        put_away=[player for player in everyone if player.put_away],
        quota=quota,
        days_empty=erasing.DAYS_KEPT_EMPTY,
    )


@blueprint.post("/group/relink")
def replace_link() -> AnyResponse:
    visitor.join(groups.replace_link(library(), visitor.group() or abort(403)))
    flash(_("The old link no longer works."))
    return see_other(url_for(".group"))


@blueprint.route("/g/<key>", methods=["GET", "POST"])
def join(key: str) -> AnyResponse:
    new, old, form = groups.find(library(), key), visitor.group(), JoinForm()
    if new is None:
        return see_other(url_for("home.index")) if old and visitor.once_held(key) else abort(404)
    if old and joining.leaves_games(library(), old, new):
        if request.method != "POST":
            return render("group/join.html", old=old, can_bring=joining.can_bring(old))
        if form.bring.data:
            with long_work.running(form.job.data) as progress:
                joining.bring_games(library(), old, new, progress)
    visitor.join(new)
    # The whole page is loaded again, since its manifest holds the group's link.
    home = url_for("home.index")
    return Response(headers={"HX-Redirect": home}) if from_htmx() else see_other(home)
