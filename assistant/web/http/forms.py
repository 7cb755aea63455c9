"""What our forms are made of. `CSRFProtect` has checked the token of every one."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from flask_wtf import FlaskForm
from wtforms import (
    Field,
    SelectChoice,
)
from wtforms.validators import ValidationError

from assistant.games import GAMES
from assistant.games.problems import Malformed
from assistant.words.voice import explain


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


def game_choices() -> list[SelectChoice]:
    return [SelectChoice(game.id, game.title) for game in GAMES.values()]
