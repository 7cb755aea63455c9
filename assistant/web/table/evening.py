"""A table's place in the evening, as one phone sees it. Templates know it as `evening(t)`."""

from functools import cached_property

from assistant.services.table import evening, tally
from assistant.web.hosts import current_host
from assistant.web.http import visitor
from assistant.web.settings import library
from assistant.web.table.view import TableView


class EveningView:
    def __init__(self, t: TableView) -> None:
        self.t = t
        self.row = t.table.row

    @cached_property
    def game_on(self) -> TableView | None:
        row = evening.game_on(library(), self.row, member=self.t.member)
        return TableView(library().load(row)) if row else None

    @property
    def leads_on(self) -> bool:
        return evening.leads_on(library(), self.row, member=self.t.member)

    @property
    def leaves_guests_behind(self) -> bool:
        """The evening goes on, but not for those who have only this table's link."""
        return bool(self.row.sealed and evening.head(library(), self.row))

    @property
    def tally(self) -> tally.Tally | None:
        only = None if self.t.member else {self.row.id, *visitor.been_at()}
        return tally.tonight(library(), self.t.table, only)

    @property
    def asks_who(self) -> bool:
        shared = self.row.shared and current_host().shares_links
        return bool(shared) and self.t.me is None and not visitor.wants_no_seat()

    @property
    def is_news(self) -> bool:
        """Another phone has started this game tonight, and this one has not been to it."""
        unseen = current_host().shares_links and self.row.id not in visitor.been_at()
        return unseen and self.row.status == "open" and evening.is_tonights(library(), self.row)
