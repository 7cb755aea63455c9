"""How far a phone has got with its server.

It is stored with the games, so a restored copy goes on from where that copy was. The server's key
is not, since the database leaves the phone in a rescue file.
"""

from typing import NamedTuple

from sqlite_utils import Database


class Standing(NamedTuple):
    id: str
    """Tells which agreement this belongs to."""
    cursor: str = ""
    """The server's word for how much of its group the phone has."""
    sent: int = 0
    """The server has whatever has a stamp up to this."""
    in_step_at: int | None = None
    restored_at: int | None = None
    """When the server was last found to have gone back to an earlier copy."""
    trouble: str = ""


def read(db: Database) -> Standing | None:
    row = db.execute(f"SELECT {', '.join(Standing._fields)} FROM link").fetchone()
    return Standing._make(row) if row else None


def save(db: Database, standing: Standing) -> None:
    db.execute("DELETE FROM link")
    db.execute("INSERT INTO link VALUES (?, ?, ?, ?, ?, ?)", standing)
