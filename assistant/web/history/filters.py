"""Which games the statistics are about, as a form in the query."""

from typing import Any

from flask import request, url_for
from wtforms import SelectChoice, SelectField, StringField

from assistant.games.game import AnyGame
from assistant.games.values import folded
from assistant.services.history.selection import Period, Selected, Selection
from assistant.web.http.forms import Form, NumberField, whole_number
from assistant.words.direction import isolated
from assistant.words.language import _

MOST_LOCATIONS = 50


class StatisticsFilter(Form):
    when = StringField()
    size = SelectField(coerce=lambda text: whole_number(str(text)))
    location = SelectField()
    player = NumberField()

    def __init__(self, game: AnyGame | None) -> None:
        super().__init__(request.args)
        self.selection = Selection(
            game,
            next((period for period in Period if period == self.when.data), Period.ALL),
            self.size.data or None,
            (self.location.data or "").strip(),
            self.player.data,
        )

    def offer(self, selected: Selected) -> None:
        """What these games have to choose from, and whatever is chosen even if they lack it."""
        size, location = self.selection.size, self.selection.location
        sizes = sorted({*selected.sizes, *([size] if size else [])})
        self.size.choices = [
            SelectChoice("", _("Any table size")),
            *(SelectChoice(str(each), _("%(number)s players", number=each)) for each in sizes),
        ]
        locations = {folded(each): each for each in selected.locations[:MOST_LOCATIONS]}
        if location:
            self.location.data = locations.setdefault(folded(location), location)
        self.location.choices = [
            SelectChoice("", _("Anywhere")),
            *(SelectChoice(each, str(isolated(each))) for each in locations.values()),
        ]

    def url(self, endpoint: str = "standings.stats", **changes: Any) -> str:
        """Of a page about the same games, but for `changes`."""
        chosen = self.selection
        values: dict[str, Any] = {
            "game_id": chosen.game.id if chosen.game else None,
            "when": chosen.period,
            "size": chosen.size,
            "location": chosen.location or None,
            "player": chosen.player_id,
        } | changes
        if values["when"] is Period.ALL:
            del values["when"]
        return url_for(endpoint, **values)
