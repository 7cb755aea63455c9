"""The group's games, and those that it has deleted."""

from collections.abc import Sequence
from typing import Any

from flask import Blueprint, Response, flash, request, url_for
from werkzeug import Response as AnyResponse
from wtforms import (
    SelectChoice,
    SelectField,
)

from assistant.games import GAMES
from assistant.services.copies import versions
from assistant.services.group import erasing, players
from assistant.services.history import games
from assistant.store.players import Player
from assistant.web.http import visitor
from assistant.web.http.forms import Form, NumberField, game_choices, whole_number
from assistant.web.http.pages import local_path, render, see_other
from assistant.web.settings import library
from assistant.words.direction import isolated
from assistant.words.language import _

blueprint = Blueprint("history", __name__)


class TimeField(NumberField):
    """Seconds since 1970, which a wrong clock may have made negative."""

    def process_formdata(self, valuelist: Sequence[Any]) -> None:
        super().process_formdata([text.removeprefix("-") for text in valuelist])
        if self.data and valuelist[0].startswith("-"):
            self.data = -self.data


class HistoryFilter(Form):
    """From the query. `before` and `n` are the time and id of the last game on the page before."""

    game = SelectField()
    player = SelectField(coerce=lambda text: whole_number(str(text)))
    before = TimeField()
    n = NumberField()

    def __init__(self, players: Sequence[Player]) -> None:
        super().__init__(request.args)
        self.game.choices = [SelectChoice("", _("All games")), *game_choices()]
        self.player.choices = [
            SelectChoice("", _("Everyone")),
            *(SelectChoice(str(p.id), str(isolated(p.name))) for p in players),
        ]

    @property
    def after_game(self) -> tuple[int, int] | None:
        at, table_id = self.before.data, self.n.data
        return None if at is None or table_id is None else (at, table_id)


@blueprint.get("/history")
def index() -> Response:
    group_id = visitor.group_id()
    asked = whole_number(request.args.get("player"))
    everyone = players.all_players(library(), group_id)
    form = HistoryFilter([each for each in everyone if not each.put_away or each.id == asked])
    # A player who has since been merged away filters nothing, and the form says so.
    player_id = asked if any(each.id == asked for each in everyone) else None
    form.player.data = player_id
    game, before = GAMES.get(form.game.data or ""), form.after_game
    return render(
        "history/games.html",
        page=games.page(library(), group_id, game.id if game else None, player_id, before),
        form=form,
        chosen=game,
        player_id=player_id,
        in_group=bool(group_id),
        offers=versions.of_group(library(), group_id).total,
        offered_back=games.changed_meanwhile(library(), group_id),
    )


@blueprint.get("/history/deleted")
def deleted() -> Response:
    found = games.deleted(library(), visitor.group_id())
    changed = games.changed_meanwhile(library(), visitor.group_id())
    return render(
        "history/deleted.html", deleted=found, changed=changed, days=erasing.DAYS_KEPT_DELETED
    )


@blueprint.post("/history/deleted/<uid>")
def restore(uid: str) -> AnyResponse:
    games.restore(library(), visitor.group_id(), uid)
    flash(_("The game is back."))
    return see_other(local_path(request.form.get("back", url_for(".index"))))
