"""The forms that are not about one table. `CSRFProtect` has checked the token of every one."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from flask import request
from flask_wtf import FlaskForm
from wtforms import (
    BooleanField,
    Field,
    HiddenField,
    SearchField,
    SelectChoice,
    SelectField,
    StringField,
)
from wtforms.validators import Length, Regexp, ValidationError

from assistant.formats.record import check_players
from assistant.games import GAMES
from assistant.games.game import AnyGame
from assistant.games.problems import Malformed
from assistant.games.values import NAME, Names, moved_up
from assistant.store.players import Player
from assistant.words.direction import isolated
from assistant.words.language import _, lazy_gettext
from assistant.words.voice import explain

LINK = r"/([gt])/([0-9a-f]{32})"
LONGEST_QUESTION = 200


class Form(FlaskForm):  # type: ignore[misc]
    class Meta:
        csrf = False


def whole_number(text: str | None) -> int | None:
    """For ids and counts that our own pages send. `int` alone would read 1_0, or overflow SQL."""
    return int(text) if text and text.isascii() and text.isdigit() and len(text) < 16 else None


class NumberField(Field):
    data: int | None = None

    def process_formdata(self, valuelist: Sequence[Any]) -> None:
        self.data = whole_number(valuelist[0]) if valuelist else None


class TimeField(NumberField):
    """Seconds since 1970, which a wrong clock may have made negative."""

    def process_formdata(self, valuelist: Sequence[Any]) -> None:
        super().process_formdata([text.removeprefix("-") for text in valuelist])
        if self.data and valuelist[0].startswith("-"):
            self.data = -self.data


class TextsField(Field):
    """Several inputs with one name."""

    data: list[str]

    def process_formdata(self, valuelist: Sequence[Any]) -> None:
        self.data = [text for text in valuelist if isinstance(text, str)]


@contextmanager
def engine_limits() -> Iterator[None]:
    """For a validator whose rule is the engine's."""
    try:
        yield
    except Malformed as problem:
        raise ValidationError(explain(problem)) from None


class PlayersForm(Form):
    name = TextsField(default=list)
    nonce = StringField()
    zone = StringField()
    count = NumberField()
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


class AgainForm(Form):
    own = BooleanField()
    """A guest does not wait for the group."""
    follow = BooleanField()
    """The button offered a game that was on, so it must not start another."""


class RenameForm(Form):
    name = StringField(lazy_gettext("Name"))
    merge = StringField()

    def validate_name(self, field: StringField) -> None:
        with engine_limits():
            NAME.clean(field.data or "")


class LinkForm(Form):
    link = StringField(
        validators=[
            Regexp(
                f"(?s).*{LINK}",
                message=lazy_gettext(
                    "That is not a Sobremesa link. A group’s link has /g/ and 32 characters."
                ),
            )
        ]
    )


class JoinForm(Form):
    bring = BooleanField()
    job = HiddenField()


class SearchForm(Form):
    q = SearchField(
        validators=[Length(max=LONGEST_QUESTION)],
        filters=[lambda text: (text or "")[:LONGEST_QUESTION]],
    )


def game_choices() -> list[SelectChoice]:
    return [SelectChoice(game.id, game.title) for game in GAMES.values()]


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
