"""Groups, and the links that open a group or a table."""

from sqlite_utils import Database

from assistant import clock
from assistant.formats.record import uid_from
from assistant.games import GAMES
from assistant.games.moves import (
    Abandon,
    PickStarter,
    Rename,
    SetOption,
    SitEarlier,
    Start,
    Tick,
    ToScoring,
)
from assistant.services.copies import deletions
from assistant.services.group import boxes
from assistant.services.library import Library, NoSuchTable
from assistant.services.table.table import Table
from assistant.store import groups, players, quota, replaced_links, results, tables
from assistant.store.database import Progress
from assistant.store.groups import Group
from assistant.store.tables import TableRow

_NO_PLAY = (Abandon, PickStarter, Rename, SetOption, SitEarlier, Start, Tick, ToScoring)


def find(library: Library, key: str) -> Group | None:
    return groups.by_key(library.store.db, key)


def host(library: Library) -> Group:
    """The group of whoever runs the server, made at first use."""
    if group := groups.host(library.store.db):
        return group
    with library.store.writing() as db:
        return groups.host(db) or groups.add(db, is_host=True)


def of_visitors(library: Library) -> dict[int, int]:
    return groups.of_visitors(library.store.db)


def create(library: Library) -> Group:
    with library.store.writing() as db:
        quota.check(db, None)
        group = groups.add(db)
        groups.note_use(db, group.id, clock.now())
        return group


def note_use(library: Library, group: Group) -> None:
    """Once a day, which keeps an empty group from expiring."""
    now, last = clock.now(), groups.used_at(library.store.db, group.id)
    if not group.is_host and (last is None or abs(now - last) >= 86_400):
        with library.store.writing() as db:
            groups.note_use(db, group.id, now)


def usage(library: Library, group: Group) -> quota.Usage:
    return quota.usage(library.store.db, group.id)


def check_room(library: Library, group: Group | None, bringing: int = 0) -> None:
    """Raises `OverQuota` if the group, or one yet to be made, could add no game.

    Or if a file is `bringing` more than could ever fit.
    """
    if not (group and group.is_host):
        if bringing > quota.MOST_GAMES:
            raise quota.OverQuota(whole_server=False)
        quota.check(library.store.db, group.id if group else None, adding=1)


def has_played(library: Library, group: Group) -> bool:
    """Whether any of its games has something in it."""
    db = library.store.db
    rows = (tables.by_id(db, table_id) for table_id in tables.ids_of_group(db, group.id))
    return any(row and not _is_empty(library, row) for row in rows)


def _is_empty(library: Library, row: TableRow) -> bool:
    """A table that was opened and perhaps set up, and no more."""
    if row.status == "finished":
        return False
    return all(isinstance(line.move, _NO_PLAY) for line in library.load(row).timeline.lines)


def replace_link(library: Library, group: Group) -> Group:
    with library.store.writing() as db:
        new = groups.replace_key(db, group, groups.new_key())
    replaced_links.note(library.store.folder, group.key, new.key)
    return new


def replace_table_link(library: Library, table: Table) -> str:
    key = groups.new_key()
    with library.store.writing() as db:
        if not tables.replace_key(db, table.row.key, key):
            raise NoSuchTable
    replaced_links.note(library.store.folder, table.row.key, key)
    return key


def bring_along(
    library: Library, source: Group, target: Group, *, progress: Progress | None = None
) -> None:
    """Move a group's games, with their links, into another, whose boxes learn from it.

    Empty tables stay behind. If it is cut short, each game is whole in one group or the other, and
    a second call goes on.
    """
    with library.store.writing() as db:
        for game in GAMES.values():
            boxes.merge(library, db, target.id, game, boxes.learn(library, db, source.id, game))
    library.store.write_each(
        tables.ids_of_group(library.store.db, source.id),
        lambda db, table_id: _move(library, db, table_id, source, target),
        progress,
    )


def _move(library: Library, db: Database, table_id: int, source: Group, target: Group) -> None:
    row = tables.by_id(db, table_id)
    if row is None or row.group_id != source.id or _is_empty(library, row):
        return
    if twin := tables.by_uid(db, target.id, row.uid):
        if twin.deleted_at is None:
            return
        # The deleted copy makes way, and can still be brought back.
        tables.replace_uid(db, twin.id, uid_from(twin.uid, twin.key))
    tables.move_to_group(db, row.id, target.id)
    for seat in results.seats_of(db, row.id):
        if seat.name is not None:
            players.seat_at(db, row.id, seat.seat, players.for_seat(db, target.id, seat.name))
    deletions.note(db, row._replace(group_id=target.id), None)
