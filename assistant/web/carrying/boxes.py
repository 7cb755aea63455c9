"""A box goes to a friend, or to whoever scans the card in its lid."""

from flask import Blueprint, Response, flash, request, url_for
from werkzeug import Response as AnyResponse

from assistant.formats import box_text
from assistant.formats.carried import RELEASED_BOX, Carried
from assistant.games.box import Box
from assistant.games.game import AnyGame
from assistant.games.problems import Refusal
from assistant.services.group import boxes
from assistant.web.carrying import scan
from assistant.web.http import visitor
from assistant.web.http.links import qr_code
from assistant.web.http.pages import Notice, game_or_404, local_path, notify, render, see_other
from assistant.web.settings import library
from assistant.words.language import _
from assistant.words.voice import explain

blueprint = Blueprint("boxes", __name__)

# Where the links of boxes that were passed on as text lead.
blueprint.add_url_rule("/box/<game_id>/take", "released", lambda game_id: scan.scan())


@blueprint.get("/box/<game_id>/give")
def give(game_id: str) -> Response:
    game = game_or_404(game_id)
    return render("carrying/give.html", game=game, back=_back(game), link=_link(game, _ours(game)))


@blueprint.get("/box/<game_id>/lid")
def lid(game_id: str) -> Response:
    game = game_or_404(game_id)
    box = _ours(game)
    link = whole = _link(game, box)
    if not (drawn := qr_code(link)):
        drawn = qr_code(link := _link(game, box.without_cards()))
    return render(
        "carrying/lid.html",
        game=game,
        back=_back(game),
        link=link,
        drawn=drawn,
        is_whole=link == whole,
        is_empty=_is_empty(box),
    )


@blueprint.get("/box/<game_id>/ready")
def ready(game_id: str) -> Response:
    game = game_or_404(game_id)
    return render("carrying/ready.html", game=game, box=_ours(game), code=None)


@scan.takes("box")
@scan.takes(RELEASED_BOX)
def preview(carried: Carried, code: str) -> AnyResponse:
    """Whoever has no box is one tap from playing. Anyone else is asked first."""
    game, theirs = box_text.read_body(carried)
    if _is_empty(ours := _ours(game)):
        return render("carrying/ready.html", game=game, box=theirs, code=code)
    if ours.unsure(theirs):
        return _question("which", code, game, ours=ours, theirs=theirs)
    return _offer(code, game, ours, theirs)


@blueprint.post("/scan/box")
def take() -> AnyResponse:
    """With `then`, it stores the box and goes there. Without, it shows what the answers add."""
    with scan.reading():
        game, theirs = box_text.read_body(scan.posted("box", RELEASED_BOX))
    ours, code = _ours(game), request.form["code"]
    try:
        if "then" not in request.form:
            return _offer(code, game, ours, theirs)
        aligned = ours.aligned(theirs, _answers())
    except Refusal as refusal:
        notify(Notice(explain(refusal)))
        return _question("which", code, game, 422, ours=ours, theirs=theirs)
    if not _is_empty(theirs):
        boxes.take(library(), visitor.own_group().id, game, aligned)
    if not _is_empty(ours):
        flash(_("Those cards are now among the group’s."))
    return see_other(local_path(request.form["then"]))


def _offer(code: str, game: AnyGame, ours: Box, theirs: Box) -> AnyResponse:
    aligned = ours.aligned(theirs, _answers())
    merged, left_out = ours.merged(aligned), theirs.known_cards - aligned.known_cards
    if merged == ours and not left_out:
        flash(_("You already have these cards."))
        return see_other(url_for("boxes.ready", game_id=game.id))
    return _question("offer", code, game, ours=ours, box=merged, left_out=left_out)


def _question(
    name: str, code: str, game: AnyGame, status: int = 200, **context: object
) -> Response:
    return render(
        f"carrying/{name}.html",
        status,
        here=url_for("scan.scan"),
        game=game,
        code=code,
        answers=_answers(),
        **context,
    )


def _answers() -> dict[str, str]:
    """The form has `is-<their row>`, for each that was asked about."""
    fields = request.form.items()
    return {name.removeprefix("is-"): row for name, row in fields if name.startswith("is-")}


def _ours(game: AnyGame) -> Box:
    return boxes.current(library(), visitor.group_id(), game)


def _is_empty(box: Box) -> bool:
    return box.passed_on() == type(box)()


def _link(game: AnyGame, box: Box) -> str:
    return scan.link("box", box_text.write_body(game, box))


def _back(game: AnyGame) -> str:
    return url_for("box.box", game_id=game.id, back=request.args.get("back"))
