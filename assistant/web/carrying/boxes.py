"""A box goes to a friend, or to whoever scans the card in its lid."""

from flask import Blueprint, Response, flash, request, url_for
from werkzeug import Response as AnyResponse

from assistant.formats import box_text
from assistant.formats.carried import RELEASED_BOX, Carried
from assistant.services.group import boxes
from assistant.web.carrying import scan
from assistant.web.http import visitor
from assistant.web.http.pages import game_or_404, render, see_other
from assistant.web.settings import library
from assistant.words.language import _

blueprint = Blueprint("boxes", __name__)

# Where the links of boxes that were passed on as text lead.
blueprint.add_url_rule("/box/<game_id>/take", "released", lambda game_id: scan.scan())


@blueprint.get("/box/<game_id>/give")
def give(game_id: str) -> Response:
    game = game_or_404(game_id)
    box = boxes.current(library(), visitor.group_id(), game)
    return render(
        "group/give_box.html",
        game=game,
        back=url_for("box.box", game_id=game.id, back=request.args.get("back")),
        link=scan.link("box", box_text.write_body(game, box)),
    )


@scan.takes("box")
@scan.takes(RELEASED_BOX)
def preview(carried: Carried, code: str) -> Response:
    game, theirs = box_text.read_body(carried)
    ours = boxes.current(library(), visitor.group_id(), game)
    offer = {"theirs": theirs, "ours": ours, "merged": ours.merged(theirs)}
    back = url_for("box.box", game_id=game.id)
    return render("group/take_box.html", game=game, code=code, offer=offer, back=back)


@blueprint.post("/scan/box")
def take() -> AnyResponse:
    with scan.reading():
        game, theirs = box_text.read_body(scan.posted("box", RELEASED_BOX))
    boxes.take(library(), visitor.own_group().id, game, theirs)
    flash(_("Those cards are now among the group’s."))
    return see_other(url_for("box.box", game_id=game.id))
