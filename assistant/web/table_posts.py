"""A form posted to a table: its cells, then its move, then the screen that follows."""

import hashlib
import secrets

from flask import request
from werkzeug import Response as AnyResponse

from assistant import codec
from assistant.games.problems import Malformed, Problem, Refusal
from assistant.games.reasons import Reason
from assistant.services import boxes, play, sheet
from assistant.services.play import Submission
from assistant.services.table import Table
from assistant.web import visitor
from assistant.web.cell_forms import cell_name, read_cells
from assistant.web.forms import SubmissionForm
from assistant.web.move_forms import Fields, act_of, fields_of, read_move
from assistant.web.pages import Notice, from_htmx, notify, see_other
from assistant.web.settings import library
from assistant.web.table_screens import existing, show
from assistant.web.table_view import Place
from assistant.words.voice import Voice, explain, explain_field


def submit(table: Table, place: Place) -> AnyResponse:
    key, fields = table.row.key, fields_of(request.form)
    submission = _submission(fields)
    if edits := read_cells(fields, table):
        table, problems = sheet.write_cells(library(), key, edits, f"{submission.id}:cells")
        for edit, problem in problems.items():
            voice = Voice(table.timeline, table.box)
            text = f"{voice.name(edit.seat)}, " + voice.row(edit.row) + ": "
            cell = cell_name(edit.seat, edit.row)
            notify(Notice(text + explain(problem, voice), "error", problem, "", cell, edit.typed))
        if problems:
            return show(table, place, 422)
    if "do" in fields:
        try:
            table = _make_move(table, fields, submission)
        except (Malformed, Refusal):
            return show(library().table(key), place, 422)
    then = Place.parse(fields["then"]) if "then" in fields else place
    # For htmx the reply is the next screen itself, which saves a round trip.
    return show(table, then) if from_htmx() else see_other(existing(table, then).url(key))


def _make_move(table: Table, fields: Fields, submission: Submission) -> Table:
    game, key, move = table.game, table.row.key, None
    edits = {kind.do: kind for kind in game.box.edits}
    try:
        if fields["do"] in edits and visitor.is_member(table):
            boxes.edit(library(), table.row.group_id, game, read_move(fields, edits, {}))
            return library().table(key)
        if fields["do"] in edits.keys() - game.moves.keys():
            raise Refusal(Reason.MEMBERS_ONLY)
        move = read_move(fields, codec.entry_kinds(game), game.moves, lambda: play.draw_seat(table))
        return play.submit(library(), key, move, submission)
    except (Malformed, Refusal) as problem:
        then = {"then": fields["then"]} if "then" in fields else {}
        _refuse(library().table(key), problem, act_of(move, repair="1", **then) if move else "")
        raise


def _refuse(table: Table, problem: Problem, act: str) -> None:
    text = explain_field(problem, Voice(table.timeline, table.box))
    repairable = isinstance(problem, Refusal) and problem.repair
    notify(Notice(text, problem=problem, act=act if repairable else ""))


def _submission(fields: Fields) -> Submission:
    form = SubmissionForm()
    return Submission(
        (form.sid.data or _id_of_form(form.nonce.data))[:80],
        form.seen.data,
        form.step.data or None,
        form.late.data,
        "repair" in fields,
    )


def _id_of_form(nonce: str | None) -> str:
    """Without a script to number them, the same form sent twice is the same submission."""
    digest = hashlib.sha256(repr(list(request.form.lists())).encode()).hexdigest()[:16]
    return f"{nonce or secrets.token_hex(6)}.{digest}"
