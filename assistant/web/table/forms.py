"""What a table's forms hold besides a move: its envelope, the sheet's cells, a seat."""

import hashlib
import secrets

from flask import request
from wtforms import (
    BooleanField,
    StringField,
)

from assistant.services.table.sheet import CellEdit
from assistant.services.table.submissions import Submission, SubmissionId
from assistant.services.table.table import Table
from assistant.web.http.forms import Form, NumberField, whole_number
from assistant.web.table.move_forms import Fields

_LONGEST_ID = 80


class EnvelopeForm(Form):
    """What goes with every move: see `Submission`."""

    sid = StringField()
    nonce = StringField()
    edition = NumberField()
    seen = NumberField()
    step = StringField()
    late = BooleanField()
    queued = BooleanField()
    """It is late only because an earlier tap was still on its way."""
    withdraw = StringField(filters=[lambda sid: (sid or "")[:_LONGEST_ID]])
    """The `sid` of an entry that Undo took back before its reply came."""

    def submission(self, fields: Fields, seat: int | None) -> Submission:
        return Submission(
            SubmissionId((self.sid.data or self._digest())[:_LONGEST_ID]),
            self.seen.data,
            self.step.data or None,
            self.late.data,
            blind=self.late.data and not self.queued.data,
            edition=self.edition.data or 0,
            seat=seat,
            repair="repair" in fields,
            drop_totals="drop" in fields,
            # A correction that has waited on a phone since an earlier release says `ask`.
            fix="fix" in fields or "ask" in fields,
            by={"1": 1, "-1": -1}.get(fields.get("by", ""), 0),
            whose=whole_number(fields.get("whose")),
        )

    def _digest(self) -> str:
        """Without a script to number them, the same form sent twice is the same submission."""
        digest = hashlib.sha256(repr(list(request.form.lists())).encode()).hexdigest()[:16]
        return f"{self.nonce.data or secrets.token_hex(6)}.{digest}"


class SeatForm(Form):
    seat = NumberField()


def cell_name(seat: int, row: str) -> str:
    return f"c-{seat}-{row}"


def read_cells(fields: Fields, table: Table) -> list[CellEdit]:
    """`c-<seat>-<row>` is what was typed, and `was-<seat>-<row>` is what was there."""
    return [
        CellEdit(seat, row, fields[name], tuple(fields.getlist(f"was-{seat}-{row}")))
        for seat in table.state.order
        for row in table.game.rows
        if (name := cell_name(seat, row)) in fields
    ]


class AgainForm(Form):
    own = BooleanField()
    """A guest does not wait for the group."""
    follow = BooleanField()
    """The button offered a game that was on, so it must not start another."""
