"""Each player's colour and icon."""

from typing import NamedTuple

from sqlite_utils import Database


class SeatLook(NamedTuple):
    seat: int
    player_id: int | None
    colour: int | None
    icon: str | None


def at_table(db: Database, table_id: int) -> list[SeatLook]:
    sql = """SELECT seat, player_id, colour, icon FROM seats LEFT JOIN players ON id = player_id
        WHERE table_id = ? ORDER BY seat"""
    return list(map(SeatLook._make, db.execute(sql, [table_id])))


def of_group(db: Database, group_id: int) -> dict[int, tuple[int, str]]:
    """By player, for those who have one."""
    sql = """SELECT id, colour, icon FROM players
        WHERE group_id = ? AND colour IS NOT NULL AND icon IS NOT NULL"""
    return {player: (colour, icon) for player, colour, icon in db.execute(sql, [group_id])}


def save(db: Database, player_id: int, colour: int, icon: str) -> None:
    db.execute("UPDATE players SET colour = ?, icon = ? WHERE id = ?", [colour, icon, player_id])
    sql = """UPDATE tables SET news = news + 1
        WHERE status = 'open' AND id IN (SELECT table_id FROM seats WHERE player_id = ?)"""
    db.execute(sql, [player_id])
