"""The sheet's cells in a form: `c-<seat>-<row>` is typed, and `was-<seat>-<row>` was there."""

from assistant.services.sheet import CellEdit
from assistant.services.table import Table
from assistant.web.move_forms import Fields


def cell_name(seat: int, row: str) -> str:
    return f"c-{seat}-{row}"


def read_cells(fields: Fields, table: Table) -> list[CellEdit]:
    return [
        CellEdit(seat, row, fields[name], tuple(fields.getlist(f"was-{seat}-{row}")))
        for seat in table.state.order
        for row in table.game.rows
        if (name := cell_name(seat, row)) in fields
    ]
