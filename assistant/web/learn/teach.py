"""The teach: a few screens for each game, to read aloud."""

from flask import Blueprint, Response, abort, request

from assistant.games import EXAMPLES
from assistant.games.game import AnyGame
from assistant.resources import TEMPLATES
from assistant.web.http.forms import whole_number
from assistant.web.http.pages import game_or_404, local_path, render

blueprint = Blueprint("learn", __name__)


def has_teach(game: AnyGame) -> bool:
    return (TEMPLATES / "games" / game.id / "teach.html").is_file()


@blueprint.get("/learn/<game_id>")
def teach(game_id: str) -> Response:
    game = game_or_404(game_id)
    if not has_teach(game):
        abort(404)
    back = local_path(request.args.get("back"))
    return render(
        f"games/{game.id}/teach.html",
        game=game,
        example=EXAMPLES.get(game.id),
        asked=whole_number(request.args.get("page")) or 1,
        back=back,
        from_a_table=back.startswith(f"{request.script_root}/t/"),
    )
