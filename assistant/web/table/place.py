"""Which of a table's screens: its main one, or a panel, perhaps for one seat."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, quote, urlencode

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
        return self.under(url_for("table.screen", key=key))

    def under(self, table_url: str) -> str:
        if not self.panel:
            return table_url
        path = f"{table_url}/{quote(self.panel, safe='')}"
        path += "" if self.seat is None else f"/{self.seat}"
        return f"{path}?{urlencode(self.args)}" if self.args else path
