"""The group's page, its link, and joining a group."""

import re

from flask import Blueprint, Response, abort, flash, request
from werkzeug import Response as AnyResponse

from assistant.services import groups, history
from assistant.web import visitor
from assistant.web.forms import JoinForm
from assistant.web.pages import Notice, notify, render, see_other
from assistant.web.settings import library
from assistant.words.language import _

blueprint = Blueprint("group", __name__)


@blueprint.get("/group")
def group(status: int = 200) -> Response:
    players = history.all_players(library(), visitor.group_id())
    return render("group/group.html", status, group=visitor.group(), players=players, here="/group")


@blueprint.post("/group/join")
def follow_link() -> AnyResponse:
    """For a home-screen app, which has no address bar to paste a link into."""
    if link := re.search(r"/[gt]/[0-9a-f]{32}", JoinForm().link.data or ""):
        return see_other(link.group())
    notify(Notice(_("That is not a Sobremesa link. A group’s link has /g/ and 32 characters.")))
    return group(422)


@blueprint.post("/group/relink")
def replace_link() -> AnyResponse:
    visitor.join(groups.replace_link(library(), visitor.group() or abort(403)))
    flash(_("The old link no longer works."))
    return see_other("/group")


@blueprint.route("/g/<key>", methods=["GET", "POST"])
def join(key: str) -> AnyResponse:
    new, old = groups.find(library(), key) or abort(404), visitor.group()
    if old and old.id != new.id and groups.has_games(library(), old):
        if request.method != "POST":
            return render("group/join.html", old=old)
        # The host's games belong to the server's own link, so they never move.
        if JoinForm().bring.data and not old.is_host:
            groups.bring_along(library(), old, new)
    visitor.join(new)
    return see_other("/")
