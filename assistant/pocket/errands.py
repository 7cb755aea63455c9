"""The errands that static/pocket/sync.js runs.

A tap waits while Python is busy. So each request does one slice of the work, and answers 202 if
there is more.
"""

from flask import Blueprint, Flask, Response, abort, current_app, jsonify, request

from assistant.pocket.sync import phone
from assistant.services.sync import parcels
from assistant.services.sync.phone import Answer
from assistant.stepwise import Work, advance
from assistant.words.environment import macros

blueprint = Blueprint("errands", __name__, url_prefix="/pocket/errand")


def install(app: Flask) -> None:
    app.register_blueprint(blueprint)
    # After the app has set its own limit, which is a form's.
    app.before_request(_allow_a_parcel)


def _allow_a_parcel() -> None:
    if request.endpoint == "errands.answered":
        request.max_content_length = 2 * parcels.MAX_PARCEL


@blueprint.post("")
def next_errand() -> Response:
    return _slice_of(_errand())


@blueprint.post("/<errand_id>/<int:status>")
def answered(errand_id: str, status: int) -> Response:
    slip = request.headers.get(parcels.HEADER, "")
    return _slice_of(_news(errand_id, Answer(status, slip, request.get_data())))


@blueprint.post("/more")
def more() -> Response:
    """The work is gone if Python has started again, or a copy has been restored."""
    return _slice_of(current_app.extensions.get("unfinished") or abort(409))


def _slice_of(work: Work[Response]) -> Response:
    current_app.extensions["unfinished"] = None
    try:
        advance(work)
    except StopIteration as end:
        reply: Response = end.value
        return reply
    current_app.extensions["unfinished"] = work
    return Response(status=202)


def _errand() -> Work[Response]:
    """What to post to the server, with its address and its headers."""
    errand = yield from phone().next_errand()
    if errand is None:
        return Response(status=204)
    headers = {
        "Location": f"{errand.server.root}/sync",
        "Authorization": f"Bearer {errand.server.key}",
        parcels.HEADER: parcels.write_slip(errand.request),
        "X-Errand": errand.id,
        "X-Most": str(parcels.MAX_PARCEL),
    }
    return Response(errand.body, headers=headers, mimetype="application/json")


def _news(errand_id: str, answer: Answer) -> Work[Response]:
    """`news` differs whenever a screen that tells of games, or of the server, may.

    While there is more to do, `summary` is all of a screen that need change.
    """
    sync = phone()
    wait = yield from sync.answered(errand_id, answer)
    offered = sync.offer and (sync.offer.id, sync.offer.is_unanswered)
    status = sync.status()
    summary = macros("pocket/sync.html").summary(status) if status and not wait else ""
    return jsonify(wait=wait, news=repr((sync.arrivals, status, offered)), summary=summary)
