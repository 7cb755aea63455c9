"""The server's side: it takes a phone's parcel in, and answers with one of its own."""

import re
from typing import NamedTuple

from assistant.services.group import groups
from assistant.services.library import Library
from assistant.services.sync import parcels
from assistant.services.sync.parcels import Receipt, Request
from assistant.services.transfer import imports
from assistant.stepwise import finish
from assistant.store import stamps
from assistant.store.groups import Group
from assistant.store.groups import uid as uid_of
from assistant.store.stamps import Mark


class OtherGroup(Exception):
    """The group that the phone agreed to merge with has been erased. Nothing was taken in."""


class Cursor(NamedTuple):
    group_uid: str
    mark: Mark
    """How far the server was, with all that the phone had sent."""
    through: int
    """How far the phone has been told."""

    def __str__(self) -> str:
        return f"{self.group_uid}.{self.mark.token}.{self.mark.last}.{self.through}"

    @classmethod
    def read(cls, text: str) -> "Cursor":
        parts = re.fullmatch(r"(.+)\.(\w+)\.(\d{1,15})\.(\d{1,15})", text, re.ASCII)
        if parts is None:
            raise OtherGroup
        return cls(parts[1], Mark(parts[2], int(parts[3])), int(parts[4]))


class Counter:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._packer = parcels.Packer(library)

    def exchange(self, group: Group, request: Request, body: bytes) -> tuple[Receipt, bytes]:
        library, db = self._library, self._library.store.db
        uid, after, restored = uid_of(db, group.id), 0, False
        if request.cursor:
            cursor = Cursor.read(request.cursor)
            if cursor.group_uid != uid:
                raise OtherGroup
            restored = not stamps.has_reached(db, group.id, cursor.mark)
            after = 0 if restored else cursor.through
        received = parcels.unpack(body) if body else None
        if received:
            # A parcel can also lengthen games that are here already.
            groups.check_room(library, group, bringing=received.count)
            imports.take_in(library, group.id, received, partial=True)
        parcel = finish(self._packer.pack(group.id, after, request.weight))
        receipt = Receipt(
            str(Cursor(uid, parcel.mark, parcel.through)),
            parcel.left,
            0 if request.cursor else stamps.count_games(db, group.id),
            restored,
        )
        if received and parcel.body:
            return receipt, parcels.without_games_of(parcel.body, received)
        return receipt, parcel.body
