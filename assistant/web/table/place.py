"""Which of a table's screens: its main one, or a panel, perhaps for one seat."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, urlencode

from flask import url_for

from assistant.web.http.forms import whole_number


@dataclass(frozen=True)
class Place:
    panel: str = ""
    seat: int | None = None
    args: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def parse(cls, text: str) -> "Place":
        """From `panel/seat?args`. `table` is the main screen."""
        path, _, query = text.partition("?")
        panel, _, seat = path.partition("/")
        return cls("" if panel == "table" else panel, whole_number(seat), dict(parse_qsl(query)))

    def url(self, key: str) -> str:
        if not self.panel:
            return url_for("table.screen", key=key)
        path = url_for("table.screen", key=key, panel=self.panel, seat=self.seat)
        # The arguments may be a visitor's, so they must not be taken for url_for's own.
        return f"{path}?{urlencode(self.args)}" if self.args else path
