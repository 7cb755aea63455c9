"""The form that logs a game afterwards, and the one that changes what is known of a game."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date, timedelta
from itertools import zip_longest
from typing import NamedTuple, Self

from wtforms import BooleanField, DateField, Field, HiddenField, RadioField, StringField
from wtforms.validators import ValidationError

from assistant import clock
from assistant.formats.past.dates import When
from assistant.formats.past.plays import PastPlay, PastSeat
from assistant.formats.past.values import read_minutes, read_score, tidy
from assistant.formats.record import check_players
from assistant.games import GAMES
from assistant.games.problems import Malformed
from assistant.games.values import LOCATION, MINUTES, NAME, NOTE, YEARS
from assistant.services.history.logbook import Details
from assistant.web.http.forms import Form, NumberField, TextsField, engine_limits, game_choices
from assistant.web.table.move_forms import as_field
from assistant.words.environment import joined, player_name
from assistant.words.language import _, lazy_gettext
from assistant.words.voice import explain


class Row(NamedTuple):
    """One player, as typed."""

    name: str = ""
    total: str = ""
    won: bool = False


class Carried(NamedTuple):
    """What "add another" keeps of the game before."""

    game: str
    day: date
    location: str
    names: list[str]


@contextmanager
def _about(label: object) -> Iterator[None]:
    """The engine's limits, with the name of what broke them."""
    try:
        yield
    except Malformed as problem:
        raise ValidationError(joined([str(label), explain(problem)], ": ")) from None


class GameForm(Form):
    date = DateField(lazy_gettext("Date"))
    total = TextsField(default=list)
    winner = TextsField(default=list)
    """The numbers of the rows that are ticked."""
    location = StringField(lazy_gettext("Location"), default="")
    minutes = StringField(lazy_gettext("Minutes"), default="")
    note = StringField(lazy_gettext("Note"), default="")

    def rows_of(self, names: Sequence[str]) -> list[Row]:
        typed = enumerate(zip_longest(names, self.total.data, fillvalue=""))
        return [Row(name, tidy(total), str(n) in self.winner.data) for n, (name, total) in typed]

    def check_date(self, zone: str) -> None:
        day = self.date.data
        if day is None or not YEARS.low <= day.year <= YEARS.high:
            self.date.errors = []
            raise ValidationError(_("Give the date on which the game was played."))
        # A day's grace, for a phone that is in another zone than we think.
        if day > clock.today(zone) + timedelta(days=1):
            raise ValidationError(_("That date is in the future."))

    def check_totals(self, rows: Sequence[Row]) -> None:
        for seat, row in enumerate(rows):
            with _about(player_name(row.name, seat)):
                read_score(row.total)

    def validate_location(self, field: Field) -> None:
        with _about(field.label.text):
            LOCATION.clean(field.data or "")

    def validate_note(self, field: Field) -> None:
        with _about(field.label.text):
            NOTE.clean(field.data or "")

    def validate_minutes(self, field: Field) -> None:
        minutes = read_minutes(tidy(field.data or ""))
        if minutes is None or minutes > MINUTES.high:
            message = _("The duration is a number of minutes, up to %(most)s.", most=MINUTES.high)
            raise ValidationError(message)

    def details(self, seats: Sequence[int], rows: Sequence[Row]) -> Details:
        """Of a form that is valid."""
        assert self.date.data
        seated = list(zip(seats, rows, strict=False))
        return Details(
            self.date.data,
            LOCATION.clean(self.location.data or ""),
            read_minutes(tidy(self.minutes.data or "")) or 0,
            NOTE.clean(self.note.data or ""),
            {seat: read_score(row.total) for seat, row in seated},
            tuple(seat for seat, row in seated if row.won),
        )


class LogForm(GameForm):
    game = RadioField(
        choices=game_choices,
        default=lambda: next(iter(GAMES)),
    )
    name = TextsField(default=list)
    add = StringField()
    another = BooleanField()
    nonce = HiddenField()
    zone = HiddenField()

    @property
    def rows(self) -> list[Row]:
        """A total or a tick with no name is a player without one."""
        rows = self.rows_of([name.strip() for name in self.name.data])
        return [row for row in rows if any(row)]

    def carry_over(self, last: Carried) -> None:
        self.game.data, self.date.data, self.location.data, self.name.data = last

    def says_only(self, last: Carried) -> bool:
        said = (self.game.data, self.date.data, self.location.data or "", self.rows)
        kept = (last.game, last.day, last.location, [Row(name) for name in last.names])
        return said == kept and not (self.note.data or self.minutes.data)

    def seat(self, name: str) -> None:
        names = [*self.name.data, ""]
        names[names.index("")] = name
        self.name.data = names

    def validate_date(self, _field: Field) -> None:
        self.check_date(clock.zone_or_ours(self.zone.data))

    def validate_total(self, _field: Field) -> None:
        self.check_totals(self.rows)

    def validate_name(self, _field: Field) -> None:
        with engine_limits():
            names = tuple(NAME.clean(row.name) if row.name else None for row in self.rows)
            if self.game.data in GAMES:
                check_players(GAMES[self.game.data], names)

    @property
    def play(self) -> PastPlay:
        said = self.details(range(len(self.rows)), self.rows)
        seats = tuple(
            PastSeat(NAME.clean(row.name) if row.name else None, said.totals[seat], row.won)
            for seat, row in enumerate(self.rows)
        )
        play = PastPlay(self.game.data, When(said.day), seats)
        play.location, play.minutes, play.note = said.location, said.minutes, said.note
        return play


class DetailsForm(GameForm):
    seen = NumberField()
    """How many entries the table had when the form was drawn."""
    edition = NumberField()

    def showing(self, shown: Details, names: Sequence[str], zone: str) -> Self:
        """`names` are those of the seats that have totals."""
        self._shown, self._names, self._zone = shown, names, zone
        if not self.is_submitted():
            self.date.data, self.location.data = shown.day, shown.location
            self.minutes.data, self.note.data = as_field(shown.minutes or None), shown.note
            self.total.data = list(map(as_field, shown.totals.values()))
            self.winner.data = [str(list(shown.totals).index(seat)) for seat in shown.winners]
        return self

    @property
    def rows(self) -> list[Row]:
        return self.rows_of(self._names)[: len(self._names)]

    @property
    def wanted(self) -> Details:
        # A form that brings no totals leaves them, and the winners, as they are.
        return self.details(list(self._shown.totals)[: len(self.total.data)], self.rows)

    def validate_date(self, field: Field) -> None:
        # A wrong clock may have given the game a date that nobody could type.
        if field.data != self._shown.day:
            self.check_date(self._zone)

    def validate_total(self, _field: Field) -> None:
        self.check_totals(self.rows)
