"""Keeping in step with a server: its screens."""

from flask import Blueprint, Flask, Response, current_app, flash, request, url_for
from werkzeug import Response as AnyResponse

from assistant import clock
from assistant.services.group import players
from assistant.services.sync import parcels
from assistant.services.sync.link import Server
from assistant.services.sync.phone import Phone, Status, Trouble
from assistant.services.transfer import who_is_who
from assistant.store import stamps
from assistant.web.carrying import scan
from assistant.web.http import visitor
from assistant.web.http.pages import render, see_other
from assistant.web.settings import library
from assistant.web.transfer import who
from assistant.words.environment import day, hour
from assistant.words.language import _

blueprint = Blueprint("sync", __name__, url_prefix="/pocket")


def install(app: Flask) -> None:
    app.extensions["sync"] = Phone(app.extensions["library"])
    app.register_blueprint(blueprint)


def phone() -> Phone:
    found: Phone = current_app.extensions["sync"]
    return found


@blueprint.app_template_global()
def sync_status() -> Status | None:
    return phone().status()


@blueprint.app_template_global()
def moment(seconds: int) -> str:
    zone = clock.zone_or_ours(None)
    return f"{day(seconds, zone)}, {hour(seconds, zone)}"


def consider(link: str) -> AnyResponse:
    if server := Server.of(link):
        phone().consider(server)
        return see_other(url_for("sync.offer"))
    return scan.refuse(_("That is not the address of a server."))


@blueprint.get("/server")
def server() -> Response:
    return render("pocket/server.html")


@blueprint.get("/link")
def offer() -> AnyResponse:
    found, group_id = phone().offer, visitor.group_id()
    if found is None:
        return see_other(url_for(".server"))
    contents = parcels.unpack_at_once(found.body) if found.receipt else None
    return render(
        "pocket/link.html",
        offer=found,
        their_players=[player.name for player in contents.players] if contents else [],
        strangers=who_is_who.strangers(library(), group_id, contents) if contents else [],
        our_games=stamps.count_games(library().store.db, group_id),
        our_players=[player.name for player in players.all_players(library(), group_id)],
    )


@blueprint.post("/link")
def agree() -> AnyResponse:
    """To the offer that the screen showed, and to no later one."""
    found = phone().offer
    if found and found.receipt and found.id == request.form.get("offer"):
        try:
            phone().agree(found, who.answers(request.form))
        except Trouble as trouble:
            found.receipt, found.trouble = None, trouble.code
    return see_other(url_for(".offer"))


@blueprint.post("/link/again")
def ask_again() -> AnyResponse:
    found = phone().offer if "offer" in request.form else phone()
    if found and found.server:
        phone().consider(found.server)
    return see_other(url_for(".offer"))


@blueprint.post("/unlink")
def unlink() -> AnyResponse:
    phone().unlink()
    flash(_("This phone is unlinked. Its games are still here."))
    return see_other(url_for(".server"))
