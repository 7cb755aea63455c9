"""The forms that are not moves. `CSRFProtect` has checked the token of every one."""

from collections.abc import Sequence
from typing import Any

from flask_wtf import FlaskForm
from flask_wtf.file import FileField
from wtforms import BooleanField, Field, StringField

from assistant.games.game import AnyGame
from assistant.games.problems import Malformed
from assistant.games.reasons import Reason
from assistant.games.values import NAME, Names, moved_up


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


class TextsField(Field):
    data: list[str]

    def process_formdata(self, valuelist: Sequence[Any]) -> None:
        self.data = [text for text in valuelist if isinstance(text, str)]


class SubmissionForm(Form):
    """What goes with every move: see `services.play.Submission`."""

    sid = StringField()
    nonce = StringField()
    seen = NumberField()
    step = StringField()
    late = BooleanField()


class PlayersForm(Form):
    name = TextsField(default=list)
    nonce = StringField()
    zone = StringField()
    count = NumberField()
    add = StringField()
    up = NumberField()
    remove = NumberField()

    @property
    def rows(self) -> list[str]:
        return [text for text in self.name.data if text.strip()]

    def rearranged(self, most: int) -> list[str] | None:
        """The rows after a button that edits them. None for a button that starts the game."""
        rows: list[str] = self.name.data[:most]
        order = tuple(range(len(rows)))
        if self.add.data:
            return [*self.rows, self.add.data][:most]
        if self.up.data in order:
            order = moved_up(tuple(i for i in order if rows[i] or i == self.up.data), self.up.data)
        elif self.remove.data in order:
            order = tuple(index for index in order if index != self.remove.data)
        else:
            return None
        return [rows[index] for index in order if rows[index].strip()]

    def seated(self, game: AnyGame) -> Names:
        """The names typed, then unnamed players up to the count, or to the fewest possible."""
        names = tuple(NAME.clean(text) for text in self.rows)
        count = self.count.data or max(game.fewest, len(names))
        if not len(names) <= count <= game.most:
            raise Malformed(
                Reason.PLAYER_COUNT, title=game.title, fewest=game.fewest, most=game.most
            )
        return names + (None,) * (count - len(names))


class SeatForm(Form):
    seat = NumberField()


class RenameForm(Form):
    name = StringField()
    merge = StringField()


class JoinForm(Form):
    link = StringField()
    bring = BooleanField()


class ImportForm(Form):
    file = FileField()
