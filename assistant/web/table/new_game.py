"""Seating the players of a new game."""

import secrets

from flask import Blueprint, request, url_for
from werkzeug import Response as AnyResponse
from wtforms import BooleanField, Field, StringField
from wtforms.validators import ValidationError

from assistant.formats.record import check_players
from assistant.games.game import AnyGame
from assistant.games.values import NAME, Names, moved_up
from assistant.services.group import players
from assistant.services.history.games import latest_results
from assistant.services.table import evening, opening
from assistant.web.hosts import current_host
from assistant.web.http import visitor
from assistant.web.http.forms import Form, NumberField, TextsField, engine_limits
from assistant.web.http.pages import game_or_404, notify_errors, render, see_other
from assistant.web.http.protection import count_against_limit
from assistant.web.settings import library
from assistant.web.table.view import TableView
from assistant.words.language import _

blueprint = Blueprint("new", __name__)


class PlayersForm(Form):
    name = TextsField(default=list)
    nonce = StringField()
    zone = StringField()
    count = NumberField()
    same = BooleanField()
    """The players of the group's last game, in their places."""
    add = StringField()
    up = NumberField()
    remove = NumberField()
    invite = NumberField()
    """The id of the last table, if its phones are to be led to this one."""

    def __init__(self, game: AnyGame) -> None:
        super().__init__()
        self.game = game

    @property
    def rows(self) -> list[str]:
        return [text for text in self.name.data if text.strip()]

    @property
    def seated(self) -> Names:
        """The names typed, then unnamed players up to the count, or to the fewest possible."""
        names = tuple(NAME.clean(text) for text in self.rows)
        count = min(self.count.data or self.game.fewest, self.game.most + 1)
        return names + (None,) * (count - len(names))

    def validate_name(self, _field: Field) -> None:
        with engine_limits():
            check_players(self.game, self.seated)

    def validate_count(self, field: NumberField) -> None:
        if field.data and field.data < len(self.rows):
            raise ValidationError(_("There are more names than that."))

    def rearrange(self) -> bool:
        """Do what a button that edits the rows asks. False for one that starts the game."""
        rows: list[str] = self.name.data
        order = tuple(range(len(rows)))
        if self.add.data:
            self.name.data = [*rows, self.add.data]
        elif self.up.data in order:
            named = tuple(index for index in order if rows[index] or index == self.up.data)
            self.name.data = [rows[index] for index in moved_up(named, self.up.data)]
        elif self.remove.data in order:
            del rows[self.remove.data]
        else:
            return False
        return True


@blueprint.route("/new/<game_id>", methods=["GET", "POST"])
def new_game(game_id: str) -> AnyResponse:
    form, status = PlayersForm(game_or_404(game_id)), 200
    just_score = "score" in request.args
    regulars = _last_players(form.game)
    if form.same.data and regulars:
        form.name.data = regulars
    if form.is_submitted() and not form.rearrange():
        count_against_limit("new table")
        if form.validate():
            return _open_table(form, just_score=just_score)
        notify_errors(form)
        status = 422
    last = _last_table()
    return render(
        "table/new_game.html",
        status,
        game=form.game,
        form=form,
        earlier=players.recent_names(library(), visitor.group_id())[:12],
        just_score=just_score,
        regulars=regulars,
        last=last,
        has_company=last and evening.has_company(library(), last.table.row),
        invites=last and evening.follows_on(last.table.row, visitor.been_at()),
    )


def _last_players(game: AnyGame) -> list[str]:
    """Of the latest finished game whose players all have names, and are as many as may play."""
    for past in latest_results(library(), visitor.group_id(), 3):
        state = library().table(past.key).state
        names = [state.names[seat] for seat in state.present]
        if all(names) and game.fewest <= len(names) <= game.most:
            return names
    return []


def _last_table() -> TableView | None:
    if not current_host().shares_links:
        return None
    row = evening.last_table(library(), visitor.group_id(), visitor.been_at())
    return TableView(library().load(row)) if row else None


def _open_table(form: PlayersForm, *, just_score: bool) -> AnyResponse:
    key = opening.open_table(
        library(),
        visitor.own_group().id,
        form.game,
        form.seated,
        just_score=just_score,
        zone=form.zone.data,
        submission=form.nonce.data or secrets.token_hex(),
        invite=form.invite.data,
    )
    return see_other(url_for("table.screen", key=key))
