"""What a backup carries of each player."""

import unicodedata
from typing import NamedTuple

from sqlite_utils import Database

from assistant.games.values import folded


class Profile(NamedTuple):
    uid: str
    name: str
    put_away: bool
    colour: int | None
    icon: str | None


def of_group(db: Database, group_id: int) -> list[Profile]:
    """Those who sit in a game that has not been deleted, put away or not, by name."""
    sql = """SELECT uid, name, put_away, colour, icon FROM players p WHERE group_id = ? AND EXISTS (
        SELECT 1 FROM seats JOIN tables t ON t.id = table_id
        WHERE player_id = p.id AND deleted_at IS NULL)"""
    found = [
        Profile(uid, name, bool(away), *look)
        for uid, name, away, *look in db.execute(sql, [group_id])
    ]
    return sorted(found, key=lambda player: unicodedata.normalize("NFD", folded(player.name)))


def fill_in(
    db: Database, group_id: int, name: str, put_away: bool, colour: int | None, icon: str | None
) -> None:
    """What the group has set for this player stays."""
    sql = """UPDATE players SET put_away = put_away OR ?, colour = coalesce(colour, ?),
        icon = coalesce(icon, ?) WHERE group_id = ? AND folded = ?"""
    db.execute(sql, [put_away, colour, icon, group_id, folded(name)])
